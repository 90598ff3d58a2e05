//! Splits a row into cells.
//!
//! The csv crate is no use here: it takes `a, "b, c"` for three cells, and reads on without a word
//! when a quote is never closed, which swallows the games after it. On RFC 4180 files the two agree,
//! and a property test holds them to that.

use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Debug)]
pub struct Cell {
    /// Without its quotes, or the blanks round them.
    pub span: Range<usize>,
    quoted: bool,
}

impl Cell {
    #[inline(always)]
    pub fn text<'a>(&self, row: &'a str) -> Cow<'a, str> {
        match row.get(self.span.clone()).unwrap_or_default() {
            inside if self.quoted && inside.contains('"') => {
                let text = inside.replace("\"\"", "\"");
                guarded_text(&text).map(str::to_owned).unwrap_or(text).into()
            }
            inside if let Some(text) = guarded_text(inside) => text.into(),
            // How databases export null.
            "NULL" | "\\N" if !self.quoted => "".into(),
            inside => inside.into(),
        }
    }
}

/// The inside of `="007"`, which keeps a spreadsheet from taking text for a number.
#[inline]
fn guarded_text(cell: &str) -> Option<&str> {
    cell.strip_prefix("=\"")?.strip_suffix('"').filter(|inside| !inside.contains('"'))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BadQuote {
    /// The data ends inside it.
    Open,
    /// The next quote does not end a cell, so it is not this one's partner.
    Unmatched,
}

/// The cells of the row at the start of some data. They end at a bad quote.
pub struct Cells<'a> {
    data: &'a [u8],
    separator: u8,
    /// Where the next cell starts or, after the last, where the row ends, before its line break.
    pub at: usize,
    done: bool,
    pub bad_quote: Option<BadQuote>,
}

impl<'a> Cells<'a> {
    #[inline]
    pub fn new(data: &'a [u8], separator: u8) -> Self {
        Cells { data, separator, at: 0, done: false, bad_quote: None }
    }

    /// Where the cell that was read last ends, before its separator.
    pub fn end_of_last(&self) -> usize {
        self.at - usize::from(!self.done)
    }

    #[inline]
    fn is_blank(&self, at: usize) -> bool {
        self.data
            .get(at)
            .is_some_and(|&byte| (byte == b' ' || byte == b'\t') && byte != self.separator)
    }

    #[inline]
    fn after_blanks(&self, mut at: usize) -> usize {
        while self.is_blank(at) {
            at += 1;
        }
        at
    }

    #[inline(always)]
    fn next_boundary(&self, from: usize) -> usize {
        // Most cells are too short to be worth a call to memchr.
        let near = self.data.len().min(from + 16);
        let mut at = from;
        while at < near {
            let byte = self.data[at];
            if byte == self.separator || (byte <= b'\r' && matches!(byte, b'\n' | b'\r')) {
                return at;
            }
            at += 1;
        }
        let far = &self.data[near..];
        near + memchr::memchr3(self.separator, b'\n', b'\r', far).unwrap_or(far.len())
    }

    /// The cell that starts at `start`, and where it ends.
    #[inline(always)]
    fn unquoted(&self, start: usize) -> (Cell, usize) {
        let end = self.next_boundary(start);
        let mut trimmed = end;
        while trimmed > start && self.is_blank(trimmed - 1) {
            trimmed -= 1;
        }
        (Cell { span: start..trimmed, quoted: false }, end)
    }

    /// The next cell and where it ends, unless it has a bad quote.
    #[inline]
    fn any_cell(&mut self) -> Option<(Cell, usize)> {
        let start = self.after_blanks(self.at);
        if self.data.get(start) != Some(&b'"') {
            return Some(self.unquoted(start));
        }
        self.quoted(start).map_err(|bad| (self.done, self.bad_quote) = (true, Some(bad))).ok()
    }

    fn quoted(&self, start: usize) -> Result<(Cell, usize), BadQuote> {
        let mut close = start + 1;
        loop {
            close += memchr::memchr(b'"', &self.data[close..]).ok_or(BadQuote::Open)?;
            if self.data.get(close + 1) != Some(&b'"') {
                break;
            }
            close += 2;
        }
        let end = self.after_blanks(close + 1);
        if self
            .data
            .get(end)
            .is_none_or(|&byte| byte == self.separator || byte == b'\n' || byte == b'\r')
        {
            return Ok((Cell { span: start + 1..close, quoted: true }, end));
        }
        // As in `"Ace" Smith`, where the quotes are part of the text.
        Some(self.unquoted(start)).filter(|&(_, end)| end > close).ok_or(BadQuote::Unmatched)
    }
}

impl Iterator for Cells<'_> {
    type Item = Cell;

    #[inline(always)]
    fn next(&mut self) -> Option<Cell> {
        if self.done {
            return None;
        }
        let (cell, end) = match self.data.get(self.at) {
            // Neither a blank nor a quote.
            Some(b'#'..) => self.unquoted(self.at),
            _ => self.any_cell()?,
        };
        self.done = self.data.get(end) != Some(&self.separator);
        self.at = end + usize::from(!self.done);
        Some(cell)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(512))]

        #[test]
        fn reads_what_the_csv_crate_writes(row in prop::collection::vec("[ab,;\"\r\né]{0,6}", 2..6), always: bool) {
            let style = if always { csv::QuoteStyle::Always } else { csv::QuoteStyle::Necessary };
            let mut writer = csv::WriterBuilder::new().quote_style(style).from_writer(Vec::new());
            writer.write_record(&row).unwrap();
            let written = String::from_utf8(writer.into_inner().unwrap()).unwrap();
            let read: Vec<_> = Cells::new(written.as_bytes(), b',').map(|cell| cell.text(&written)).collect();
            prop_assert_eq!(read, row);
        }
    }
}
