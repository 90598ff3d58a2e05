//! Text for people: made safe, measured, aligned and coloured.

use std::borrow::Cow;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Lines keep within this many columns where they can.
pub const WIDTH: usize = 100;

/// Makes visible what could move a cursor, reverse a line or break an XML parser.
pub fn without_controls(text: &str) -> Cow<'_, str> {
    let is_unsafe = |sign: char| {
        sign.is_control()
            || matches!(sign, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    if is_plain(text) || !text.contains(is_unsafe) {
        return text.into();
    }
    let visible = |sign: char| {
        if is_unsafe(sign) { sign.escape_default().to_string() } else { sign.to_string() }
    };
    text.chars().map(visible).collect()
}

/// Also defuses what a CI runner obeys: `::` at the start of a line, and `##[`, `##vso[` or
/// `##teamcity[` anywhere.
pub fn safe(text: &str) -> Cow<'_, str> {
    if text.bytes().fold(true, |is_safe, byte| {
        is_safe & matches!(byte, b' '..=b'~') & (byte != b'#') & (byte != b':')
    }) {
        return text.into();
    }
    let mut text = without_controls(text);
    if text.contains("##") {
        let defused = |piece: &str| match piece.strip_suffix('[') {
            Some(before) if before.trim_end_matches(char::is_alphanumeric).ends_with("##") => {
                format!("{before}\\[")
            }
            _ => piece.to_owned(),
        };
        text = text.split_inclusive('[').map(defused).collect::<String>().into();
    }
    if text.trim_start().starts_with("::") {
        text = text.replacen("::", "\\::", 1).into();
    }
    text
}

/// Printable ASCII, in which each byte takes one column.
#[inline]
fn is_plain(text: &str) -> bool {
    text.bytes().fold(true, |is_plain, byte| is_plain & matches!(byte, b' '..=b'~'))
}

#[inline]
pub fn width(text: &str) -> usize {
    if is_plain(text) { text.len() } else { text.width() }
}

/// The text, cut short with `…` if it is wider than `columns`.
pub fn fit(text: &str, columns: usize) -> Cow<'_, str> {
    // Accents have no width, so a limit on columns alone would let any amount of them through.
    let most_signs = 8 * columns;
    if text.len() <= 4 * most_signs && width(text) <= columns {
        return text.into();
    }
    let mut used = 1;
    let fits = |sign: &char| {
        used += sign.width().unwrap_or(0);
        used <= columns
    };
    text.chars().take(most_signs).take_while(fits).chain(['…']).collect()
}

/// Breaks text at spaces into safe lines of at most `columns`. A longer word has a line to itself.
pub fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in safe(text).split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + 1 + width(word) <= columns => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.iter().map(|line| safe(line).into_owned()).collect()
}

/// A bar of up to `columns` cells for `value` out of `most`. Any value above 0 shows.
pub fn bar(value: u64, most: u64, columns: u64) -> String {
    let eighths = (8 * columns * value).div_ceil(most.max(1)) as usize;
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tone {
    #[default]
    Plain,
    Strong,
    Faint,
    Alarm,
    Caution,

    Green,
    Cyan,
    Inverse,
}

/// Whether output is coloured.
#[derive(Clone, Copy, Debug)]
pub struct Palette(pub bool);

impl Palette {
    pub fn paint(self, tone: Tone, text: &str) -> String {
        let style = match tone {
            _ if !self.0 || text.is_empty() => Style::new(),
            Tone::Plain => Style::new(),
            Tone::Strong => Style::new().bold(),
            Tone::Faint => Style::new().dimmed(),
            Tone::Alarm => AnsiColor::Red.on_default().bold(),
            Tone::Caution => AnsiColor::Yellow.on_default(),
            Tone::Green => AnsiColor::Green.on_default().bold(),
            Tone::Cyan => AnsiColor::Cyan.on_default().bold(),
            Tone::Inverse => Style::new().invert(),
        };
        format!("{style}{text}{style:#}")
    }

    /// Adds a cell to a line, padded to `columns`.
    pub fn cell(self, line: &mut String, tone: Tone, text: &str, align: Align, columns: usize) {
        let pad = |line: &mut String| {
            line.extend(std::iter::repeat_n(' ', columns.saturating_sub(width(text))))
        };
        let push = |line: &mut String| {
            if self.0 { line.push_str(&self.paint(tone, text)) } else { line.push_str(text) }
        };
        match align {
            Align::Left => (push(line), pad(line)),
            Align::Right => (pad(line), push(line)),
        };
    }

    /// Lays out a small table.
    pub fn grid(self, indent: &str, aligns: &[Align], rows: &[Vec<(Tone, String)>]) -> String {
        let mut text = Vec::new();
        self.write_grid(indent, aligns, || rows.iter().cloned(), &mut text)
            .expect("writing to memory cannot fail");
        String::from_utf8_lossy(&text).into_owned()
    }

    /// Lays out a table of any size, whose rows are made once to be measured and once to be written.
    /// Columns move closer if that keeps it within [`WIDTH`].
    pub fn write_grid<R: Iterator<Item = Vec<(Tone, String)>>>(
        self,
        indent: &str,
        aligns: &[Align],
        rows: impl Fn() -> R,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let mut widths = vec![0; aligns.len()];
        for row in rows() {
            widths
                .iter_mut()
                .zip(row)
                .for_each(|(most, (_, cell))| *most = width(&cell).max(*most));
        }
        let is_roomy =
            indent.len() + widths.iter().map(|width| width + 2).sum::<usize>() <= WIDTH + 2;
        rows().try_for_each(|row| {
            let mut line = indent.to_owned();
            for (((tone, cell), &align), &columns) in
                row.iter().zip(aligns).zip(&widths).filter(|(_, it)| **it > 0)
            {
                self.cell(&mut line, *tone, cell, align, columns);
                line += if is_roomy { "  " } else { " " };
            }
            writeln!(out, "{}", line.trim_end())
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Align {
    Left,
    Right,
}
