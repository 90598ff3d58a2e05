//! Writes rows of named values as CSV, JSON Lines or a JSON list.
//!
//! The header is left to the csv crate. Rows are put together here, as nearly all text needs no escaping
//! and is simply copied. The tests read every format back with csv and serde_json.

use std::io::{self, Write};

use super::terminal::without_controls;
use crate::mirror::{Symmetries, Symmetry};
use crate::score::Score;
use crate::verdict::{Finding, Findings};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    Csv,
    JsonLines,
    Json,
}

#[derive(Clone, Copy, Debug)]
pub struct RowFormat {
    pub syntax: Syntax,
    /// Leaves CSV cells that a spreadsheet would take for formulas as they are.
    pub raw_text: bool,
    /// CSV has no escapes, so on a terminal its control characters are made visible instead.
    pub on_terminal: bool,
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    /// Anything that a log or a user wrote.
    Text(Option<&'a str>),
    /// One of this program's own words.
    Word(Option<&'static str>),
    Number(Option<u64>),
    Score(Option<&'a Score>),
    /// A fraction, and the number of decimals to give.
    Decimal(Option<f64>, usize),
    Symmetries(Symmetries),
    Findings(Findings),
}

/// Every value is followed by a comma, and the end of the row takes the place of the last.
pub struct Row<'a> {
    format: RowFormat,
    out: &'a mut Vec<u8>,
}

impl<'a> Row<'a> {
    #[inline]
    pub fn start(format: RowFormat, out: &'a mut Vec<u8>) -> Self {
        match format.syntax {
            Syntax::Csv => {}
            Syntax::JsonLines => out.push(b'{'),
            Syntax::Json => out.extend_from_slice(b",\n{"),
        }
        Row { format, out }
    }

    #[inline(always)]
    pub fn put(&mut self, name: &'static str, value: Value) {
        let is_json = self.is_json();
        if is_json {
            self.out.push(b'"');
            self.push(name);
            self.push("\":");
        }
        match value {
            Value::Text(Some(text)) => self.text(text),
            Value::Word(Some(word)) => self.word(word),
            Value::Number(Some(number)) => self.number(number),
            Value::Score(Some(score)) => match score.to_u64() {
                Some(number) => self.number(number),
                None => self.push(&score.to_string()),
            },
            Value::Decimal(Some(number), decimals) => self.push(&format!("{number:.decimals$}")),
            Value::Symmetries(set) if set.is_empty() && !is_json => {}
            Value::Findings(set) if set.is_empty() && !is_json => {}
            Value::Symmetries(set) => self.list(set.iter().map(Symmetry::name)),
            Value::Findings(set) => self.list(set.iter().map(Finding::name)),
            _ if is_json => self.push("null"),
            _ => {}
        }
        self.out.push(b',');
    }

    /// Texts under names of the user's: an object in JSON, and more cells in CSV.
    pub fn put_group<'t>(
        &mut self,
        name: &'static str,
        texts: impl Iterator<Item = (&'t str, Option<&'t str>)>,
    ) {
        if !self.is_json() {
            return texts.for_each(|(_, text)| self.put(name, Value::Text(text)));
        }
        self.word(name);
        self.push(":{");
        for (key, text) in texts {
            self.text(key);
            self.push(":");
            match text {
                Some(text) => self.text(text),
                None => self.push("null"),
            }
            self.push(",");
        }
        self.close_with("},");
    }

    #[inline]
    pub fn end(mut self) {
        self.close_with(match self.format.syntax {
            Syntax::Csv => "\n",
            Syntax::JsonLines => "}\n",
            Syntax::Json => "}",
        });
    }

    fn is_json(&self) -> bool {
        self.format.syntax != Syntax::Csv
    }

    #[inline(always)]
    fn push(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    #[inline]
    fn close_with(&mut self, end: &str) {
        self.out.pop();
        self.push(end);
    }

    #[inline]
    fn number(&mut self, number: u64) {
        match u8::try_from(number) {
            Ok(digit @ 0..10) => self.out.push(b'0' + digit),
            _ => self.out.extend(itoa::Buffer::new().format(number).bytes()),
        }
    }

    #[inline]
    fn word(&mut self, word: &str) {
        if self.is_json() {
            self.out.push(b'"');
            self.push(word);
            self.out.push(b'"');
        } else {
            self.push(word);
        }
    }

    #[inline]
    fn list(&mut self, words: impl Iterator<Item = &'static str>) {
        let is_json = self.is_json();
        self.out.extend(is_json.then_some(b'['));
        for (place, word) in words.enumerate() {
            self.out.extend((place > 0).then_some(if is_json { b',' } else { b'|' }));
            self.word(word);
        }
        self.out.extend(is_json.then_some(b']'));
    }

    #[inline]
    fn text(&mut self, text: &str) {
        let is_plain =
            text.bytes().fold(true, |plain, byte| plain & !NEEDS_CARE[usize::from(byte)]);
        match () {
            () if is_plain && !starts_formula(text) => self.word(text),
            () if self.is_json() => self.json_text(text),
            () => self.csv_text(text),
        }
    }

    /// Also escapes what JSON allows but a terminal or a CI runner would obey.
    fn json_text(&mut self, text: &str) {
        let escaped = serde_json::Value::from(text).to_string();
        let mut rest = escaped.as_str();
        while let Some((at, sign)) = rest
            .char_indices()
            .find(|&(at, sign)| sign.is_control() || rest[at..].starts_with("##"))
        {
            self.push(&rest[..at]);
            self.push(&format!("\\u{:04x}", u32::from(sign)));
            rest = &rest[at + sign.len_utf8()..];
        }
        self.push(rest);
    }

    fn csv_text(&mut self, text: &str) {
        let guard =
            if starts_formula(text) && text != "-" && !self.format.raw_text { "'" } else { "" };
        let text = if self.format.on_terminal { without_controls(text) } else { text.into() };
        // A spreadsheet may split at these too, by its locale, and so start a cell with a formula.
        let quoted =
            text.bytes().any(|byte| matches!(byte, b',' | b'"' | b'\n' | b'\r' | b';' | b'\t'));
        self.out.extend(quoted.then_some(b'"'));
        self.push(guard);
        for (place, piece) in text.split('"').enumerate() {
            self.push(if place > 0 { "\"\"" } else { "" });
            self.push(piece);
        }
        self.out.extend(quoted.then_some(b'"'));
    }
}

/// The last two start the C1 controls, and the direction marks that CSV on a terminal must not print.
const NEEDS_CARE: [bool; 256] =
    crate::byte_table!(0..0x20 | b'"' | b'\\' | b',' | b';' | b'#' | 0x7f | 0xc2 | 0xe2);

#[inline]
fn starts_formula(text: &str) -> bool {
    matches!(text.as_bytes(), [b'=' | b'+' | b'-' | b'@' | b'\t' | b'\n' | b'\r', ..])
}

/// What stands round the rows: the header of CSV, and the brackets of a JSON list.
#[derive(Default)]
pub struct Framing {
    started: bool,
}

impl Framing {
    pub fn write(
        &mut self,
        format: RowFormat,
        header: impl FnOnce() -> Vec<String>,
        rows: &[u8],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if rows.is_empty() || std::mem::replace(&mut self.started, true) {
            return out.write_all(rows);
        }
        match format.syntax {
            Syntax::Csv => write_header(&header(), out).and_then(|()| out.write_all(rows)),
            Syntax::JsonLines => out.write_all(rows),
            Syntax::Json => out.write_all(b"[").and_then(|()| out.write_all(&rows[1..])),
        }
    }

    pub fn finish(
        &self,
        format: RowFormat,
        header: impl FnOnce() -> Vec<String>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match (format.syntax, self.started) {
            (Syntax::Csv, false) => write_header(&header(), out),
            (Syntax::Json, false) => out.write_all(b"[]\n"),
            (Syntax::Json, true) => out.write_all(b"\n]\n"),
            _ => Ok(()),
        }
    }
}

fn write_header(names: &[String], out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(names)?;
    out.write_all(&writer.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
