//! Writes the cells of one sheet as CSV, with exactly one line for each row.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use crate::limits::MAX_UNPACKED_BYTES;
use crate::problem::Cause;

/// Stands for a line break inside a cell, which would else count as a row.
pub const LINE_BREAK: char = '\u{b}';
/// Stands for the value of a formula that was never computed.
pub const NO_VALUE: &str = "\u{1}";

/// Those of the largest sheet that spreadsheet programs can hold.
pub const ROWS: u32 = 1 << 24;
pub const COLUMNS: u32 = 1 << 14;

/// Takes a sheet's name, and a function that fills a table with its cells.
pub type EachSheet<'a> =
    &'a mut dyn FnMut(&str, &mut dyn FnMut(&mut Table) -> io::Result<()>) -> io::Result<()>;

pub struct Table<'a> {
    writer: csv::Writer<&'a mut dyn Write>,
    /// The rows that have been written, which is also the number from 0 of the next.
    written: u32,
    bytes: u64,
    row: u32,
    /// The cells of that row: each one's column, and where it ends in `text`.
    cells: Vec<(u32, usize)>,
    text: String,
    /// By first row and column, the last row of each merged cell.
    merged: HashMap<(u32, u32), u32>,
    /// By column, the value of a merged cell that reaches further down, and its last row.
    reaching: BTreeMap<u32, (String, u32)>,
}

impl Table<'_> {
    pub fn write(
        out: &mut dyn Write,
        fill: &mut dyn FnMut(&mut Table) -> io::Result<()>,
    ) -> io::Result<()> {
        let writer =
            csv::WriterBuilder::new().flexible(true).buffer_capacity(32 << 10).from_writer(out);
        let (cells, text, merged, reaching) = Default::default();
        let mut table =
            Table { writer, written: 0, bytes: 0, row: 0, cells, text, merged, reaching };
        fill(&mut table)?;
        table.end_row()?;
        table.writer.flush()
    }

    /// Says that a cell, which is still to be put, is merged with those below it.
    pub fn merge(&mut self, (row, column): (u32, u32), last_row: u32) {
        if last_row > row {
            self.merged.insert((row, column), last_row);
        }
    }

    /// Takes cells row by row, from the left.
    pub fn put(&mut self, (row, column): (u32, u32), value: &str) -> io::Result<()> {
        if value.trim().is_empty() {
            return Ok(());
        }
        if row > self.row {
            self.end_row()?;
            self.row = row;
        }
        if row < self.row
            || row >= ROWS
            || column >= COLUMNS
            || self.cells.last().is_some_and(|last| last.0 >= column)
        {
            return Err(io::Error::other("a cell is out of its place"));
        }
        let start = self.text.len();
        match memchr::memchr2(b'\n', b'\r', value.as_bytes()) {
            None => self.text += value,
            Some(_) => self.text.extend(
                value
                    .replace("\r\n", "\n")
                    .chars()
                    .map(|it| if matches!(it, '\n' | '\r') { LINE_BREAK } else { it }),
            ),
        }
        self.cells.push((column, self.text.len()));
        if !self.merged.is_empty()
            && let Some(last_row) = self.merged.remove(&(row, column))
        {
            self.reaching.insert(column, (self.text[start..].to_owned(), last_row));
        }
        Ok(())
    }

    fn end_row(&mut self) -> io::Result<()> {
        let Some(&(last, _)) = self.cells.last() else { return Ok(()) };
        (self.written..self.row)
            .try_for_each(|_| self.writer.write_record([""]).map_err(io_error))?;
        self.written = self.row + 1;
        self.reaching.retain(|_, (_, last_row)| *last_row >= self.row);
        let (mut cells, mut start) = (self.cells.drain(..).peekable(), 0);
        for column in 0..=last.max(self.reaching.keys().next_back().copied().unwrap_or(0)) {
            let value = match cells.next_if(|cell| cell.0 == column) {
                Some((_, end)) => &self.text[std::mem::replace(&mut start, end)..end],
                None => self.reaching.get(&column).map_or("", |(value, _)| value),
            };
            // Far-off, repeated and merged cells can make a sheet much larger than its file.
            self.bytes += value.len() as u64 + 1;
            if self.bytes > MAX_UNPACKED_BYTES {
                return Err(Cause::WorkbookTooLarge.into());
            }
            self.writer.write_field(value).map_err(io_error)?;
        }
        self.text.clear();
        self.writer.write_record(None::<&[u8]>).map_err(io_error)
    }
}

fn io_error(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(error) => error,
        other => io::Error::other(format!("{other:?}")),
    }
}
