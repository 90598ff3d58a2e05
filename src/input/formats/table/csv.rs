//! Makes rows of text. The csv crate's engine reads each that is not plainly written. It never reports a quote that is
//! out of place, so the bytes that it took for each cell are checked.

use std::io;

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

use super::header::{Header, SEPARATORS};
use super::layout::{self, Holds, Layout};
use super::records::{Row, Rows};
use crate::input::fields::{Field, Options};
use crate::input::raw::{Damage, Raw};
use crate::input::source::Window;
use crate::input::text::{self, CELL_GAP};
use crate::limits::MAX_RECORD_BYTES;
use crate::problem::Cause;

/// Past this many cells of several lines in one row, a quote must be out of place.
const MAX_SPANNING_CELLS: usize = 64;

/// The separator under which the head of a file comes closest to having a header, with those rows.
pub fn head(window: &Window, options: &Options) -> Option<(u8, Vec<Row>, Header)> {
    let text = window.head();
    // A spreadsheet is told the separator by a first line such as `sep=;`.
    let separators = match text[text::padding(text)..]
        .strip_prefix(b"\"")
        .unwrap_or(&text[text::padding(text)..])
    {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', declared @ (..=b'!' | b'#'..=b'~'), ..] => {
            vec![*declared]
        }
        _ => SEPARATORS.into_iter().rev().filter(|it| *it == b',' || text.contains(it)).collect(),
    };
    let readings = separators.into_iter().filter_map(|separator| {
        let mut reader = CsvRows::new(window.on_head(), separator);
        let mut rows = Vec::new();
        let mut row = Row::default();
        while let Ok(true) = reader.next(&mut row, &Layout::default(), options) {
            rows.push(std::mem::take(&mut row));
        }
        Header::find(&rows, options).map(|header| (separator, rows, header))
    });
    readings.max_by_key(|(.., header)| (header.merit(), header.layout.names.len()))
}

enum Split {
    /// The length of a row that is one line with nothing odd in it, without its line break.
    Plain(usize),
    /// The same for any other row.
    Whole(usize),
    /// The cell at this offset has a quote that is never closed, or is closed in mid-cell.
    BadQuote(usize),
}

struct Splitter {
    separator: u8,
    engine: Option<Box<Reader>>,
    cell: Vec<u8>,
}

impl Splitter {
    /// Splits the row with which the text starts. `None` if it may go on past the text.
    #[inline]
    fn split(&mut self, text: &[u8], is_last: bool, cells: &mut Vec<u8>) -> Option<Split> {
        cells.clear();
        let line = &text[..text::line_end(text, is_last)?];
        let separator = self.separator;
        let needs_care = match separator {
            b'\t' => memchr::memchr2(b'"', CELL_GAP, line),
            _ => memchr::memchr3(b'"', CELL_GAP, b'\t', line),
        };
        // The engine would pass over a blank line, and go on to the next.
        if needs_care.is_none() || line.trim_ascii().is_empty() {
            push_unquoted(line, separator, cells);
        } else if split_well_quoted(line, separator, cells).is_none() {
            return self.split_with_care(text, is_last, cells);
        }
        Some(Split::Plain(line.len()))
    }

    fn split_with_care(
        &mut self,
        text: &[u8],
        is_last: bool,
        cells: &mut Vec<u8>,
    ) -> Option<Split> {
        let separator = self.separator;
        let engine = self
            .engine
            .get_or_insert_with(|| Box::new(ReaderBuilder::new().delimiter(separator).build()));
        let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t') && **byte != separator;
        engine.reset();
        cells.clear();
        self.cell.resize(self.cell.len().max(text.len()), 0);
        let mut spanning = 0;
        let mut start = 0;
        loop {
            start += text[start..].iter().take_while(is_blank).count();
            let (result, read, written) = engine.read_field(&text[start..], &mut self.cell);
            let is_ended = matches!(result, ReadFieldResult::Field { .. }) && read > 0;
            if !is_ended && !is_last {
                return None;
            }
            let end = start + read - usize::from(is_ended);
            let padding = text[start..end].iter().rev().take_while(is_blank).count();
            let raw = &text[start..end - padding];
            let mut cell = &self.cell[..written.saturating_sub(padding)];
            let quotes = |bytes: &[u8]| memchr::memchr_iter(b'"', bytes).count();
            let spans_lines = text::line_end(raw, false).is_some();
            spanning += usize::from(spans_lines);
            if raw.starts_with(b"\"")
                && !(raw.ends_with(b"\"") && quotes(raw) == 2 + 2 * quotes(cell))
            {
                // As in `"Ace" Smith`, where the quotes are a part of the text.
                if spans_lines || quotes(raw) < 2 || raw.contains(&separator) {
                    return Some(Split::BadQuote(start));
                }
                cell = raw;
            } else if spanning > MAX_SPANNING_CELLS {
                return Some(Split::BadQuote(start));
            } else if matches!(raw, b"\"NULL\"" | b"\"\\N\"") {
                // In quotes, that is text.
                cells.push(b'=');
                cell = raw;
            }
            cells.extend(cell.iter().map(|&byte| if byte == CELL_GAP { b' ' } else { byte }));
            if text.get(end) != Some(&separator) {
                return Some(Split::Whole(end));
            }
            cells.push(CELL_GAP);
            start = end + 1;
        }
    }

    /// How many moves a line has as a row, either as it stands or without its quotes.
    fn count_moves(&mut self, line: &[u8], layout: &Layout, options: &Options) -> Option<usize> {
        let mut cells = Vec::new();
        let mut count = |line: &[u8]| {
            self.split(line, true, &mut cells);
            layout.count_moves(&text::decode(&cells), options)
        };
        count(line).max(count(&without_quotes(line)))
    }
}

#[inline]
fn push_unquoted(text: &[u8], separator: u8, cells: &mut Vec<u8>) {
    cells.extend(text.iter().map(|&byte| if byte == separator { CELL_GAP } else { byte }));
}

/// Splits a line whose quotes stand round whole cells or are doubled inside them. `None` for any other line.
/// Rows are found in order on one thread, where the engine would take a third of the whole run.
fn split_well_quoted(line: &[u8], separator: u8, cells: &mut Vec<u8>) -> Option<()> {
    let tab = if separator == b'\t' { CELL_GAP } else { b'\t' };
    memchr::memchr3(b'\\', CELL_GAP, tab, line).is_none().then_some(())?;
    let mut rest = line;
    while let Some(quote) = memchr::memchr(b'"', rest) {
        let opens_a_cell = rest[..quote].last().is_none_or(|&it| it == separator);
        (opens_a_cell && !rest[quote..].starts_with(b"\"NULL\"")).then_some(())?;
        push_unquoted(&rest[..quote], separator, cells);
        rest = &rest[quote..];
        while let [b'"', inside @ ..] = rest {
            let end = memchr::memchr(b'"', inside)?;
            rest = &inside[end + 1..];
            cells.extend_from_slice(&inside[..end + usize::from(rest.starts_with(b"\""))]);
        }
        rest.first().is_none_or(|&it| it == separator).then_some(())?;
    }
    push_unquoted(rest, separator, cells);
    Some(())
}

fn without_quotes(line: &[u8]) -> Vec<u8> {
    line.iter().copied().filter(|&byte| byte != b'"').collect()
}

pub struct CsvRows {
    window: Window,
    splitter: Splitter,
    /// The offset at which a cell ends that holds rows. Its other lines are no rows.
    cell_end: u64,
}

impl CsvRows {
    pub fn new(window: Window, separator: u8) -> CsvRows {
        CsvRows {
            window,
            splitter: Splitter { separator, engine: None, cell: Vec::new() },
            cell_end: 0,
        }
    }

    /// Takes a row that has quotes or ends the file, and returns what is wrong with it.
    fn take_with_care(
        &mut self,
        row: &mut Row,
        len: usize,
        layout: &Layout,
        options: &Options,
    ) -> io::Result<Option<Damage>> {
        let first_line = text::first_line(self.window.rest()).len();
        let within = if len > first_line {
            self.rows_within(row, len, layout, options)
        } else {
            Within::Nothing
        };
        Ok(match within {
            Within::OtherRows => Some(self.take_with_a_bad_quote(row, layout)?),
            Within::SomeRows => {
                self.cell_end = self.window.offset + len as u64;
                self.window.take(first_line);
                Some(Damage::Doubt(Cause::RowInACell))
            }
            Within::Nothing => {
                let lacks_its_line_break = len == self.window.rest().len();
                self.window.take(len);
                let escapes = self.escapes_quotes(len, layout);
                let escapes =
                    escapes.filter(|_| layout.count_moves(&row.text(), options).is_none());
                escapes
                    .or_else(|| cut_off(row, layout).filter(|_| lacks_its_line_break))
                    .map(|it| Damage::Fault(it.into()))
            }
        })
    }

    /// A row with a bad quote ends with its line.
    #[cold]
    fn take_with_a_bad_quote(&mut self, row: &mut Row, layout: &Layout) -> io::Result<Damage> {
        let Some(len) = self.window.look(text::line_end)?.filter(|&len| len <= MAX_RECORD_BYTES)
        else {
            let passed = self.window.pass_oversized(|text| text::later_lines(text).next())?;
            let Raw { bytes, damage, .. } = Raw::oversized(passed, row.line);
            self.splitter.split(&bytes, true, &mut row.cells);
            return Ok(damage.map_or(Damage::Cut, |it| *it));
        };
        let line = self.window.take(len);
        if layout.holds != Holds::Games {
            // Without its quotes, it can still say which game it spoils.
            self.splitter.split(&without_quotes(line), true, &mut row.cells);
        } else if let Some(Split::BadQuote(start)) = self.splitter.split(line, true, &mut row.cells)
        {
            // Its rest lies under no column.
            let read = row.cells.iter().filter(|&&byte| byte == CELL_GAP).count();
            row.cells
                .extend(std::iter::repeat_n(CELL_GAP, layout.names.len().saturating_sub(read)));
            row.cells
                .extend(line[start..].iter().map(|&byte| if byte == b'"' { b'\'' } else { byte }));
        }
        Ok(Damage::Fault(self.escapes_quotes(len, layout).unwrap_or(Cause::UnclosedQuote).into()))
    }

    /// Whether a row of several lines has a first or middle line that reads as a row, and whether its last does.
    #[cold]
    fn rows_within(&mut self, row: &Row, len: usize, layout: &Layout, options: &Options) -> Within {
        let cells = row.text();
        let mut spanning =
            layout::cells(&cells).enumerate().filter(|(_, cell)| cell.contains(['\n', '\r']));
        let only_moves_span =
            spanning.all(|(column, _)| Some(column) == layout.field_map.column(Field::Moves));
        if only_moves_span && layout.is_game_row(&cells, options) {
            return Within::Nothing;
        }
        let lines = text::lines(&self.window.rest()[..len]).take(1000);
        let counts: Vec<_> =
            lines.map(|line| self.splitter.count_moves(line, layout, options)).collect();
        let [first, middle @ .., last] = &counts[..] else { return Within::Nothing };
        // The last line alone proves nothing, as it has the rest of the row's own cells.
        match (middle.iter().any(|count| *count > Some(0)), *last > Some(0)) {
            (true, true) => Within::OtherRows,
            (false, true) if first.is_some() => Within::OtherRows,
            (true, false) => Within::SomeRows,
            (false, _) => Within::Nothing,
        }
    }

    /// The fault of the row that was just taken, if it fits the header once `\"` is a quote inside a cell.
    fn escapes_quotes(&self, len: usize, layout: &Layout) -> Option<Cause> {
        let line = self.window.taken(len);
        memchr::memmem::find(line, b"\\\"")?;
        let mut reader = csv::ReaderBuilder::new();
        reader.has_headers(false).delimiter(self.splitter.separator).escape(Some(b'\\'));
        let cells = reader.from_reader(line).into_byte_records().next()?.ok()?;
        (cells.len() == layout.names.len()).then_some(Cause::BackslashEscapes)
    }
}

enum Within {
    Nothing,
    /// A cell holds lines that read as rows.
    SomeRows,
    /// A quote that was left open has paired up with a stray one further down.
    OtherRows,
}

impl Rows for CsvRows {
    #[inline]
    fn next(&mut self, row: &mut Row, layout: &Layout, options: &Options) -> io::Result<bool> {
        let is_break = |byte: &&u8| matches!(byte, b'\n' | b'\r' | 0);
        let gap = |text: &[u8]| {
            let breaks = text.iter().take_while(is_break).count();
            breaks + if text[breaks..].starts_with(text::BOM) { text::BOM.len() } else { 0 }
        };
        if !self.window.skip(gap)? {
            return Ok(false);
        }
        row.line = self.window.line;
        if self.window.offset < self.cell_end {
            let line = text::first_line(self.window.rest());
            if self.splitter.count_moves(line, layout, options) <= Some(0) {
                self.window.take(line.len());
                row.cells.clear();
                return Ok(true);
            }
        }
        let split =
            self.window.look(|text, is_last| self.splitter.split(text, is_last, &mut row.cells))?;
        match split {
            Some(Split::Plain(len @ ..=MAX_RECORD_BYTES)) if len < self.window.rest().len() => {
                self.window.take_line(len + 1);
            }
            Some(Split::Plain(len) | Split::Whole(len)) if len <= MAX_RECORD_BYTES => {
                row.damage = self.take_with_care(row, len, layout, options)?.map(Box::new);
            }
            _ => row.damage = Some(Box::new(self.take_with_a_bad_quote(row, layout)?)),
        }
        Ok(true)
    }

    fn line(&self) -> u64 {
        self.window.line
    }
}

/// The fault of a last row that lacks a field's cell, if it also lacks its line break.
fn cut_off(row: &Row, layout: &Layout) -> Option<Cause> {
    let cells = 1 + memchr::memchr_iter(CELL_GAP, &row.cells).count();
    let is_due = |field: Field| layout.holds != Holds::Games || !field.is_of_a_move();
    let lacks_fields = layout.fields().any(|(column, field)| column >= cells && is_due(field));
    (lacks_fields && cells >= layout.needed)
        .then_some(Cause::LastRowCutOff { cells: cells as u64, columns: layout.names.len() })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn trimmed(cells: &[u8]) -> Vec<&[u8]> {
        cells.split(|&byte| byte == CELL_GAP).map(<[u8]>::trim_ascii).collect()
    }

    #[test]
    fn a_row_from_pandas_needs_no_care() {
        let mut cells = Vec::new();
        split_well_quoted(br#"g1,"[[0, 1], ""a1""]",5"#, b',', &mut cells).unwrap();
        assert_eq!(trimmed(&cells), [&b"g1"[..], br#"[[0, 1], "a1"]"#, b"5"]);
    }

    proptest! {
        #![proptest_config(crate::seeded(3000))]

        #[test]
        fn a_well_quoted_line_has_the_cells_that_the_engine_finds(line in r#"(a|,|"|""|,"|",| |NULL){1,8}"#) {
            let [mut fast, mut slow] = [Vec::new(), Vec::new()];
            if line.contains('"') && split_well_quoted(line.as_bytes(), b',', &mut fast).is_some() {
                let mut splitter = Splitter { separator: b',', engine: None, cell: Vec::new() };
                let split = splitter.split_with_care(format!("{line}\n").as_bytes(), true, &mut slow);
                prop_assert!(matches!(split, Some(Split::Whole(len)) if len == line.len()));
                prop_assert_eq!(trimmed(&fast), trimmed(&slow));
            }
        }
    }
}
