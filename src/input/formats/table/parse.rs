//! Reads the cells of a row, and hands them to a draft if the row is a game.

use std::sync::Arc;

use super::cells::Cells;
use super::layout::{Layout, reads_as_moves};
use crate::input::fields::{Draft, Field, Options, Role, Value, advice};
use crate::input::framing::{Block, Parser, Take};
use crate::input::source::{LINE_BREAK, NO_VALUE, Sheet};
use crate::problem::{Cause, quoted};
use crate::record::{Moves, Record};

pub struct TableParser {
    pub sheet: Option<Sheet>,
    pub layout: Arc<Layout>,
    pub options: Arc<Options>,
}

impl Parser for TableParser {
    fn parse<'b>(&self, block: &'b Block, take: Take<'_, 'b>) {
        for (frame, row) in block.texts() {
            let mut draft = Draft::new(&self.options);
            let read = self.read_row(row, |role, value| draft.set(role, value));
            let is_regular = read == Ok(None) && frame.damage.is_none();
            match read.and_then(|warning| self.check_spill(row).map(|()| warning)) {
                Ok(None) => {}
                Ok(Some(warning)) => draft.report(warning),
                Err(fault) => draft.overrule(fault),
            }
            let mut record = draft.finish();
            if record.problems.fault().is_some() {
                self.advise(&mut record, row);
            } else if record.labels.is_nameless() && self.layout.has(Field::P1) && is_bare(&record)
            {
                record.problems.add(Cause::BareRow);
            }
            let is_doubtful = record.labels.is_nameless() || record.problems != Default::default();
            record.labels.may_be_other_text = !is_regular || (is_doubtful && !record.shows_play());
            take(&mut record, frame);
        }
    }
}

impl TableParser {
    /// Fails with the row's fault, and else returns any warning.
    #[inline]
    pub fn read_row<'a>(
        &self,
        row: &'a str,
        mut take: impl FnMut(Role, Value<'a>),
    ) -> Result<Option<Cause>, Cause> {
        if let Some(sheet) = &self.sheet {
            return self.read_sheet_row(row, sheet, &mut take).map(|()| None);
        }
        let layout = &*self.layout;
        let mut cells = Cells::new(row.as_bytes(), layout.separator);
        let (mut count, mut overflows) = (0, false);
        for cell in cells.by_ref() {
            match layout.roles.get(count) {
                Some(&role) => take(role, Value::Text(cell.text(row))),
                None => overflows |= !cell.span.is_empty(),
            }
            count += 1;
        }
        let (columns, has_line_break) = (layout.roles.len(), cells.at < row.len());
        let lacks_fields = || {
            let mut missing = layout.roles.iter().skip(count).flat_map(|role| role.fields());
            missing.any(|field| layout.per_move || !field.is_of_a_move())
        };
        match count as u64 {
            _ if cells.bad_quote.is_some() => Err(Cause::UnclosedQuote),
            cells if overflows => Err(Cause::LongRow { cells, columns }),
            cells if count < layout.needed => Err(Cause::ShortRow { cells, columns }),
            cells if !has_line_break && lacks_fields() => {
                Err(Cause::LastRowCutOff { cells, columns })
            }
            cells => {
                Ok((count > layout.width)
                    .then_some(Cause::ExtraCell { cells, usual: layout.width }))
            }
        }
    }

    #[cold]
    fn advise(&self, record: &mut Record, row: &str) {
        if row.contains("\\\"") && self.fits_with_backslash_escapes(row) {
            record.problems.overrule(Cause::BackslashEscapes);
        } else if advice::may_help(record) {
            advice::advise(record, &self.layout.leaves(row), &self.options);
        }
    }

    /// Whether the row has the header's number of cells if `\"` is a quote inside a cell, and that is
    /// another reading than the usual.
    fn fits_with_backslash_escapes(&self, row: &str) -> bool {
        let [usual, escaped] = [None, Some(b'\\')].map(|escape| {
            let mut reader = csv::ReaderBuilder::new();
            reader.has_headers(false).delimiter(self.layout.separator).escape(escape);
            reader.from_reader(row.as_bytes()).into_byte_records().next()?.ok()
        });
        usual != escaped && escaped.is_some_and(|cells| cells.len() == self.layout.names.len())
    }

    /// A sheet's row has no length of its own: it has empty cells as far as the eye can see.
    fn read_sheet_row<'a>(
        &self,
        row: &'a str,
        sheet: &Sheet,
        take: &mut dyn FnMut(Role, Value<'a>),
    ) -> Result<(), Cause> {
        let (layout, mut read) = (&*self.layout, Ok(()));
        let mut cells = Cells::new(row.as_bytes(), layout.separator);
        for (&role, name) in layout.roles.iter().zip(&layout.names) {
            match cells.next().map(|cell| cell.text(row)).unwrap_or_default() {
                _ if role == Role::default() => {}
                text if text == NO_VALUE => {
                    read = read.and(Err(Cause::FormulaWithNoValue { column: quoted(name) }))
                }
                text if text.contains(LINE_BREAK) => {
                    take(role, Value::Text(text.replace(LINE_BREAK, "\n").into()))
                }
                text => take(role, Value::Text(text)),
            }
        }
        let lacks_a_round = !layout.has(Field::Round) && !self.options.schema.ignores(Field::Round);
        if let Some(round) = sheet.round.as_deref().filter(|_| lacks_a_round) {
            take(Role::of(Field::Round), Value::Text(round.to_owned().into()));
        }
        read
    }

    #[inline]
    fn check_spill(&self, row: &str) -> Result<(), Cause> {
        let layout = &*self.layout;
        let next_cell = || Cells::new(row.as_bytes(), layout.separator).nth(layout.needed);
        let ends_the_sheet = self.sheet.is_some() && layout.needed == layout.names.len();
        let spills = (layout.may_spill || ends_the_sheet)
            && next_cell().is_some_and(|cell| reads_as_moves(&cell.text(row), 1, &self.options));
        if spills { Err(Cause::MovesSpill) } else { Ok(()) }
    }
}

/// Whether a record says nothing of how a game went, as a line of text under a table does.
fn is_bare(record: &Record) -> bool {
    record.claims == Default::default()
        && matches!(&record.moves, Moves::Jelmata(moves) if moves.points.is_empty())
}
