//! A row as CSV.
//!
//! The csv crate writes the header, and every row with a cell that needs more care than a pair of quotes
//! round its commas. The other rows have a fast version that only copies, and a property test holds the two equal.

use std::borrow::Cow;

use super::sink::{Content, CsvStyle, RowSink, needs_no_care, push_list, push_number};
use crate::output::terminal::without_controls;
use crate::verdict::{ColumnSink, Datum};

pub fn header(names: &[String], style: CsvStyle) -> Vec<u8> {
    let mut out = Vec::from(if style.bom { "\u{feff}" } else { "" });
    write_record(&names.iter().map(|name| guarded(name, style).into_owned()).collect(), &mut out);
    out
}

#[inline]
pub fn write_row(content: &impl Content, style: CsvStyle, out: &mut Vec<u8>) {
    let start = out.len();
    if !write_fast(content, out) {
        out.truncate(start);
        write_slow(content, style, out);
    }
}

/// False if the row needs care, and what was written is of no use.
#[inline]
fn write_fast(content: &impl Content, out: &mut Vec<u8>) -> bool {
    let mut row = FastRow { out, needs_care: false };
    content.write(&mut row);
    row.out.pop();
    row.out.push(b'\n');
    !row.needs_care
}

#[inline(never)]
fn write_slow(content: &impl Content, style: CsvStyle, out: &mut Vec<u8>) {
    let mut row =
        SlowRow { cells: csv::ByteRecord::with_capacity(256, 32), scratch: Vec::new(), style };
    content.write(&mut row);
    write_record(&row.cells, out);
}

fn write_record(cells: &csv::ByteRecord, out: &mut Vec<u8>) {
    // The crate quotes a cell that holds its comment sign. Naming `;` as that keeps a cell whole in a
    // spreadsheet that splits there.
    let mut writer =
        csv::WriterBuilder::new().comment(Some(b';')).buffer_capacity(1000).from_writer(out);
    writer.write_byte_record(cells).expect("writing to memory cannot fail");
}

struct FastRow<'a> {
    out: &'a mut Vec<u8>,
    needs_care: bool,
}

impl RowSink for FastRow<'_> {}

impl ColumnSink for FastRow<'_> {
    #[inline(always)]
    fn put(&mut self, _: &'static str, datum: Datum) {
        match datum {
            Datum::Text(Some(text)) => self.put_text(text),
            _ => push_cell(datum, self.out),
        }
        self.out.push(b',');
    }
}

impl FastRow<'_> {
    #[inline]
    fn put_text(&mut self, text: &str) {
        self.needs_care |=
            !text.starts_with(|sign: char| sign.is_ascii_alphanumeric()) && starts_formula(text);
        if needs_no_care(text) {
            return self.out.extend_from_slice(text.as_bytes());
        }
        // As in PGN's `Surname, Name`.
        self.needs_care |= !text.as_bytes().split(|&byte| byte == b',').all(needs_no_care);
        [b"\"", text.as_bytes(), b"\""].iter().for_each(|part| self.out.extend_from_slice(part));
    }
}

struct SlowRow {
    cells: csv::ByteRecord,
    scratch: Vec<u8>,
    style: CsvStyle,
}

impl RowSink for SlowRow {}

impl ColumnSink for SlowRow {
    #[inline]
    fn put(&mut self, _: &'static str, datum: Datum) {
        if let Datum::Text(Some(text)) = datum {
            return self.cells.push_field(guarded(text, self.style).as_bytes());
        }
        self.scratch.clear();
        push_cell(datum, &mut self.scratch);
        self.cells.push_field(&self.scratch);
    }
}

#[inline(always)]
fn push_cell(datum: Datum, out: &mut Vec<u8>) {
    match datum {
        Datum::Text(Some(text)) | Datum::Word(Some(text)) => out.extend_from_slice(text.as_bytes()),
        _ if push_number(datum, out) => {}
        _ => push_list(datum, b"", b'|', out),
    }
}

/// Text that neither a spreadsheet nor a terminal will obey.
fn guarded(text: &str, style: CsvStyle) -> Cow<'_, str> {
    let mut text = Cow::Borrowed(text);
    if !style.raw_text && text != "-" && (starts_formula(&text) || text.contains(SPLITS)) {
        let mut guarded = String::from(if starts_formula(&text) { "'" } else { "" });
        for (place, piece) in text.split_inclusive(SPLITS).enumerate() {
            guarded.extend([if place > 0 && starts_with_sign(piece) { "'" } else { "" }, piece]);
        }
        text = guarded.into();
    }
    if style.on_terminal { without_controls(&text).into_owned().into() } else { text }
}

/// A spreadsheet may start a new cell after any of these, by its locale and whatever the quotes.
const SPLITS: [char; 4] = [';', '\t', '\n', '\r'];

#[inline]
fn starts_formula(text: &str) -> bool {
    starts_with_sign(text) || text.starts_with(['\t', '\n', '\r'])
}

#[inline]
fn starts_with_sign(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    impl Content for (String, Option<u64>) {
        fn write(&self, row: &mut impl RowSink) {
            row.put("text", Datum::Text(Some(&self.0)));
            row.put("number", Datum::Number(self.1));
        }
    }

    #[test]
    fn an_ordinary_row_takes_the_fast_path() {
        let mut out = Vec::new();
        assert!(write_fast(&("Sample Oak".to_owned(), Some(7)), &mut out));
        assert_eq!(out, b"Sample Oak,7\n");
    }

    proptest! {
        #![proptest_config(crate::seeded(4000))]

        #[test]
        fn a_fast_row_equals_a_slow_one(text in "[a1 ,;\"'=+@#|\t\r\né\u{85}\u{202e}＝-]{0,3}", number: Option<u64>, on_terminal: bool) {
            let (content, mut fast, mut slow) = ((text, number), Vec::new(), Vec::new());
            write_slow(&content, CsvStyle { on_terminal, ..CsvStyle::default() }, &mut slow);
            prop_assert!(!write_fast(&content, &mut fast) || fast == slow, "{:?}", content);
        }
    }
}
