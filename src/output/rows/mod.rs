//! Writes rows of named values as CSV, JSON Lines, a JSON list or a workbook.
//!
//! Whatever has a row's [`Content`] hands its values to a [`RowSink`], of which `csv`, `json` and `workbook` each
//! have their own. An [`Enclosure`] puts the header or the brackets round the rows.

mod csv;
mod json;
mod sink;
mod workbook;

use std::io::{self, Write};

pub use sink::{Content, CsvStyle, RowSink};

#[derive(Clone, Copy, Debug)]
pub enum RowFormat {
    Csv(CsvStyle),
    JsonLines,
    Json,
    Workbook,
}

impl RowFormat {
    #[inline]
    pub fn write(self, content: &impl Content, out: &mut Vec<u8>) {
        match self {
            RowFormat::Csv(style) => csv::write_row(content, style, out),
            RowFormat::Workbook => workbook::pack(content, out),
            RowFormat::JsonLines => {
                json::write_object(content, out);
                out.push(b'\n');
            }
            RowFormat::Json => {
                out.extend_from_slice(b",\n");
                json::write_object(content, out);
            }
        }
    }
}

/// What stands round the rows: the header of CSV, and the brackets of a JSON list.
#[derive(Default)]
pub struct Enclosure {
    is_open: bool,
    sheet: Option<Box<workbook::Sheet>>,
}

impl Enclosure {
    pub fn write(
        &mut self,
        format: RowFormat,
        header: impl FnOnce() -> Vec<String>,
        rows: &[u8],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if let RowFormat::Workbook = format {
            let sheet = self.take_sheet(header)?;
            return self.sheet.insert(sheet).add(rows);
        }
        if rows.is_empty() || std::mem::replace(&mut self.is_open, true) {
            return out.write_all(rows);
        }
        match format {
            RowFormat::Csv(style) => {
                out.write_all(&csv::header(&header(), style)).and_then(|()| out.write_all(rows))
            }
            RowFormat::JsonLines | RowFormat::Workbook => out.write_all(rows),
            // The bracket takes the place of the first row's comma.
            RowFormat::Json => out.write_all(b"[").and_then(|()| out.write_all(&rows[1..])),
        }
    }

    fn take_sheet(
        &mut self,
        header: impl FnOnce() -> Vec<String>,
    ) -> io::Result<Box<workbook::Sheet>> {
        self.sheet.take().map_or_else(|| workbook::Sheet::new(&header()).map(Box::new), Ok)
    }

    pub fn finish(
        &mut self,
        format: RowFormat,
        header: impl FnOnce() -> Vec<String>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        match (format, self.is_open) {
            (RowFormat::Csv(style), false) => out.write_all(&csv::header(&header(), style)),
            (RowFormat::Workbook, _) => self.take_sheet(header)?.finish(out),
            (RowFormat::Json, false) => out.write_all(b"[]\n"),
            (RowFormat::Json, true) => out.write_all(b"\n]\n"),
            _ => Ok(()),
        }
    }
}
