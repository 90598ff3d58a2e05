//! Makes rows of a sheet's cells.

use std::collections::{BTreeMap, HashMap};
use std::io;

use crate::input::source::pipe::Outlet;
use crate::input::text::CELL_GAP;
use crate::limits::{MAX_RECORD_BYTES, MAX_UNPACKED_BYTES};
use crate::problem::Cause;

/// Stands for the value of a formula that was never computed.
pub const NO_VALUE: &str = "\u{1}";

/// Those of the largest sheet that spreadsheet programs can hold.
pub const ROWS: u32 = 1 << 24;
pub const COLUMNS: u32 = 1 << 14;
const BATCH_BYTES: usize = 16 << 10;

#[derive(Clone, Default)]
pub struct SheetRow {
    /// From 1.
    pub number: u64,
    /// With [`CELL_GAP`] between them.
    pub cells: Vec<u8>,
}

pub struct Grid<'a> {
    outlet: &'a Outlet<Vec<SheetRow>>,
    batch: Vec<SheetRow>,
    /// How many bytes all rows so far have, and those that were sent.
    bytes: usize,
    sent_bytes: usize,
    /// The row that is being filled, from 0, and the cells that it has so far.
    row: u32,
    columns: u32,
    cells: Vec<u8>,
    /// By first row and column, the last row of each merged cell.
    merged: HashMap<(u32, u32), u32>,
    /// By column, the value of a merged cell that reaches further down, and its last row.
    reaching: BTreeMap<u32, (String, u32)>,
}

impl<'a> Grid<'a> {
    pub fn new(outlet: &'a Outlet<Vec<SheetRow>>) -> Self {
        Grid {
            outlet,
            batch: Vec::new(),
            bytes: 0,
            sent_bytes: 0,
            row: 0,
            columns: 0,
            cells: Vec::new(),
            merged: HashMap::new(),
            reaching: BTreeMap::new(),
        }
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
            self.reaching.retain(|_, (_, last_row)| *last_row >= row);
        }
        if !(self.row..ROWS).contains(&row) || !(self.columns..COLUMNS).contains(&column) {
            return Err(io::Error::other("a cell is out of its place"));
        }
        // A cell that a merged one covers may still hold what it had before.
        if self.reaching.contains_key(&column) {
            return Ok(());
        }
        self.fill_up_to(column)?;
        if let Some(last_row) = self.merged.remove(&(row, column)) {
            self.reaching.insert(column, (value.to_owned(), last_row));
        }
        self.columns += 1;
        push_cell(&mut self.cells, value)
    }

    /// Sends the rows that are whole, also after an error.
    pub fn finish(mut self, read: io::Result<()>) -> io::Result<()> {
        let ended = read.and_then(|()| self.end_row());
        self.outlet.send(self.batch).and(ended)
    }

    fn fill_up_to(&mut self, end: u32) -> io::Result<()> {
        while self.columns < end {
            push_cell(
                &mut self.cells,
                self.reaching.get(&self.columns).map_or("", |(value, _)| value),
            )?;
            self.columns += 1;
        }
        Ok(())
    }

    fn end_row(&mut self) -> io::Result<()> {
        if self.columns == 0 {
            return Ok(());
        }
        self.fill_up_to(self.reaching.keys().next_back().map_or(0, |last| last + 1))?;
        self.bytes += self.cells.len();
        // Far-off, repeated and merged cells can make a sheet much larger than its file.
        if self.bytes as u64 > MAX_UNPACKED_BYTES {
            return Err(Cause::WorkbookTooLarge.into());
        }
        self.cells.pop();
        self.batch.push(SheetRow { number: u64::from(self.row) + 1, cells: self.cells.clone() });
        self.cells.clear();
        self.columns = 0;
        if self.bytes - self.sent_bytes >= BATCH_BYTES {
            self.sent_bytes = self.bytes;
            self.outlet.send(std::mem::take(&mut self.batch))?;
        }
        Ok(())
    }
}

fn push_cell(cells: &mut Vec<u8>, value: &str) -> io::Result<()> {
    if cells.len() + value.len() > MAX_RECORD_BYTES {
        return Err(Cause::RowTooLarge.into());
    }
    cells.extend(value.bytes().map(|byte| if byte == CELL_GAP { b' ' } else { byte }));
    cells.push(CELL_GAP);
    Ok(())
}
