//! Rows as a workbook. Workers pack each row's cells, and the ordered step puts them on the sheet.

use std::io::{self, Write};

use rust_xlsxwriter::{Format, Workbook, Worksheet, XlsxError};

use super::sink::{Content, RowSink, push_list, push_number};
use crate::problem::grouped;
use crate::verdict::{ColumnSink, Datum};

/// The limits of a sheet. Its first row is the header.
const MAX_ROWS: u32 = 1_048_575;
const MAX_CHARACTERS: usize = 32_767;
/// A spreadsheet rounds a number with more digits.
const MAX_DIGITS: usize = 15;
const COLUMN_WIDTHS: std::ops::RangeInclusive<usize> = 8..=40;

/// A packed cell is one of these, its text, and then `CELL_END`. No text has those last bytes.
const TEXT: u8 = b't';
const VALUE: u8 = b'v';
const CELL_END: u8 = 0xff;
const ROW_END: u8 = 0xfe;

struct PackedRow<'a>(&'a mut Vec<u8>);

pub fn pack(content: &impl Content, out: &mut Vec<u8>) {
    content.write(&mut PackedRow(out));
    out.push(ROW_END);
}

impl RowSink for PackedRow<'_> {}

impl ColumnSink for PackedRow<'_> {
    fn put(&mut self, _: &'static str, datum: Datum) {
        let start = self.0.len();
        self.0.push(TEXT);
        match datum {
            Datum::Text(Some(text)) | Datum::Word(Some(text)) => {
                self.0.extend_from_slice(text.as_bytes())
            }
            _ if push_number(datum, self.0) => {
                let digits = self.0[start..].iter().filter(|byte| byte.is_ascii_digit()).count();
                self.0[start] = if digits > MAX_DIGITS { TEXT } else { VALUE };
            }
            _ => push_list(datum, b"", b'|', self.0),
        }
        self.0.push(CELL_END);
    }
}

/// The one sheet of a workbook. Its rows wait in a temporary file.
pub struct Sheet {
    book: Workbook,
    rows: u32,
    /// How many characters the widest cell of each column has.
    widths: Vec<usize>,
}

impl Sheet {
    pub fn new(header: &[String]) -> io::Result<Sheet> {
        let mut book = Workbook::new();
        let sheet = book.add_worksheet_with_constant_memory().map_err(io::Error::other)?;
        sheet.set_freeze_panes(1, 0).map_err(io::Error::other)?;
        sheet
            .write_row_with_format(0, 0, header, &Format::new().set_bold())
            .map_err(io::Error::other)?;
        // The filter's button takes some room.
        Ok(Sheet {
            book,
            rows: 0,
            widths: header.iter().map(|name| name.chars().count() + 3).collect(),
        })
    }

    pub fn add(&mut self, packed: &[u8]) -> io::Result<()> {
        guarded(|| self.add_rows(packed))
    }

    fn add_rows(&mut self, packed: &[u8]) -> io::Result<()> {
        let sheet = self.book.worksheet_from_index(0).map_err(io::Error::other)?;
        for row in packed.split(|&byte| byte == ROW_END).filter(|row| !row.is_empty()) {
            if self.rows == MAX_ROWS {
                let limit = grouped(MAX_ROWS.into());
                return Err(io::Error::other(format!(
                    "a sheet holds {limit} rows; write CSV, or choose fewer with --where or --only"
                )));
            }
            self.rows += 1;
            for ((cell, width), column) in
                row.split(|&byte| byte == CELL_END).zip(&mut self.widths).zip(0..)
            {
                *width = cell.len().max(*width);
                write_cell(sheet, self.rows, column, cell).map_err(io::Error::other)?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self, out: &mut dyn Write) -> io::Result<()> {
        let mut file = tempfile::tempfile()?;
        guarded(|| self.save(&file).map_err(io::Error::other))?;
        io::Seek::rewind(&mut file)?;
        io::copy(&mut file, out).map(drop)
    }

    fn save(&mut self, file: &std::fs::File) -> Result<(), XlsxError> {
        let sheet = self.book.worksheet_from_index(0)?;
        for (&width, column) in self.widths.iter().zip(0..) {
            sheet.set_column_width(
                column,
                width.clamp(*COLUMN_WIDTHS.start(), *COLUMN_WIDTHS.end()) as f64,
            )?;
        }
        sheet.autofilter(0, 0, self.rows, self.widths.len().saturating_sub(1) as u16)?;
        let mut buffered = io::BufWriter::new(file);
        self.book.save_to_writer(&mut buffered)?;
        Ok(buffered.flush()?)
    }
}

fn write_cell(sheet: &mut Worksheet, row: u32, column: u16, cell: &[u8]) -> Result<(), XlsxError> {
    let Some((&kind, text)) = cell.split_first().filter(|(_, text)| !text.is_empty()) else {
        return Ok(());
    };
    let text = String::from_utf8_lossy(text);
    match kind {
        VALUE if let Ok(truth) = text.parse::<bool>() => sheet.write_boolean(row, column, truth),
        VALUE if let Ok(number) = text.parse::<f64>() => sheet.write_number(row, column, number),
        _ if text.len() > MAX_CHARACTERS => sheet.write_string(row, column, fitted(&text)),
        _ => sheet.write_string(row, column, text),
    }
    .map(drop)
}

/// As much of a text as a cell holds. Excel counts a character outside the basic plane as two.
fn fitted(text: &str) -> String {
    let units: Vec<u16> = text.encode_utf16().collect();
    if units.len() <= MAX_CHARACTERS {
        return text.to_owned();
    }
    let start = char::decode_utf16(units.into_iter().take(MAX_CHARACTERS - 1)).flatten();
    start.chain(['…']).collect()
}

/// rust_xlsxwriter panics if it cannot write to its temporary file.
fn guarded(write: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    crate::panics::catch(write).unwrap_or_else(|| {
        Err(io::Error::other(
            "the workbook's rows could not be kept in the temporary folder; is its disk full?",
        ))
    })
}
