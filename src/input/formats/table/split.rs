//! Packs the rows of a table that has a row per move, to be joined into games.

use super::cells::Cells;
use super::parse::TableParser;
use crate::input::fields::join::{OpenRow, Rows, Slot};
use crate::input::fields::{Field, Value, paths};
use crate::input::formats::plan::Splitter;
use crate::input::framing::{Block, Frame};
use crate::problem::Cause;

impl Splitter for TableParser {
    fn split(&self, block: &Block, rows: &mut Rows) {
        let columns = self.columns();
        for (frame, text) in block.texts() {
            let columns = columns.as_ref().filter(|_| frame.damage.is_none());
            if columns.and_then(|columns| columns.add_fast(text, frame.line, rows)).is_none() {
                self.add_slow(text, frame, rows);
            }
        }
    }

    fn demands_turns(&self) -> bool {
        self.layout.has(Field::Turn)
    }
}

impl TableParser {
    #[inline(never)]
    fn add_slow(&self, text: &str, frame: &Frame, rows: &mut Rows) {
        let damage = frame.damage.as_deref();
        // Without its quotes, a damaged row can still say which game it spoils.
        let spoilt =
            damage.filter(|it| it.is_invalid()).map(|it| (&it.cause, text.replace('"', "")));
        let (text, mut values) = (
            spoilt.as_ref().map_or(text, |(_, unquoted)| unquoted),
            Vec::with_capacity(self.layout.roles.len()),
        );
        let fault = match (&spoilt, self.read_row(text, |role, value| values.push((role, value)))) {
            (Some((Cause::CutOff, _)), _) => Some(Cause::UnclosedQuote),
            (Some((cause, _)), _) => Some((*cause).clone()),
            (None, read) => {
                let warnings = read
                    .clone()
                    .ok()
                    .flatten()
                    .into_iter()
                    .chain(damage.map(|it| it.cause.clone()));
                rows.problems.extend(warnings.map(|warning| warning.on_line(frame.line)));
                read.err()
            }
        };
        paths::resolve(&mut values, &self.options.schema);
        rows.start_with(&values).finish(frame.line, fault);
    }

    /// `None` if the table is a sheet, or has a column with several uses or with a path into it.
    fn columns(&self) -> Option<Columns> {
        let separator = Some(self.layout.separator).filter(|_| self.sheet.is_none())?;
        let slots =
            self.layout.roles.iter().map(|&role| Slot::only_of(role)).collect::<Option<_>>()?;
        let ends_a_cell =
            std::array::from_fn(|byte| [separator, b'\n', b'\r'].contains(&(byte as u8)));
        Some(Columns { slots, separator, ends_a_cell })
    }
}

/// What the fast twin knows of a table.
struct Columns {
    slots: Vec<Slot>,
    separator: u8,
    ends_a_cell: [bool; 256],
}

impl Columns {
    /// Adds a row that has one cell for each column, and then its line break.
    #[inline(never)]
    fn add_fast(&self, text: &str, line: u64, rows: &mut Rows) -> Option<()> {
        /// Neither padding nor a quote, nor the start of `="007"`, `NULL` or `\N`.
        const NEEDS_NO_CARE: [bool; 256] =
            crate::byte_table!(b'!' | b'#'..=b'<' | b'>'..=b'M' | b'O'..=b'[' | b']'..=b'~');
        let (mut row, mut rest, mut end) = (rows.start(), text.as_bytes(), self.separator);
        for &slot in &self.slots {
            let mut len = rest.iter().position(|&byte| self.ends_a_cell[usize::from(byte)])?;
            match &rest[..len] {
                _ if end != self.separator => return None,
                cell @ ([first, .., last] | [first @ last])
                    if NEEDS_NO_CARE[usize::from(*first)] && last.is_ascii_graphic() =>
                {
                    row.put_trimmed(slot, cell)
                }
                [] => {}
                _ => {
                    len =
                        self.put_with_care(text.get(text.len() - rest.len()..)?, slot, &mut row)?
                }
            }
            (end, rest) = (*rest.get(len)?, &rest[len + 1..]);
        }
        (end != self.separator).then(|| _ = row.finish(line, None))
    }

    /// Takes the cell with which the text starts, and returns its length.
    #[inline(never)]
    fn put_with_care(&self, text: &str, slot: Slot, row: &mut OpenRow) -> Option<usize> {
        let mut cells = Cells::new(text.as_bytes(), self.separator);
        row.put(slot, &Value::Text(cells.next()?.text(text)));
        Some(cells.end_of_last())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use proptest::prelude::*;

    use super::super::Layout;
    use super::*;
    use crate::input::fields::Options;

    proptest! {
        #![proptest_config(crate::seeded(6000))]

        #[test]
        fn a_fast_row_equals_a_slow_one(
            names in prop::collection::vec(prop::sample::select(&["id", "round", "p1", "turn", "x", "move", "scores", "note"][..]), 3),
            cells in prop::collection::vec(r#"[a7]{0,3}|[a7]{0,3}|NULL|\\N|="7"|1E\+18|"[a,;\n" ]{0,3}"|[a7 \t\x00\u{a0}é="N]{0,4}"#, 2..5),
            separator in prop::sample::select(&[",", ";", "\t"][..]),
            end in prop::sample::select(&["\n", "\n", "\r", ""][..]),
        ) {
            let options = Arc::new(Options::default());
            let layout = Layout::read(names.join(separator).as_bytes(), separator.as_bytes()[0], &options.schema);
            let parser = TableParser { sheet: None, layout: Arc::new(layout), options };
            let (text, [mut fast, mut slow]) = (cells.join(separator) + end, [(); 2].map(|()| Rows::default()));
            parser.add_slow(&text, &Frame::new(0..0, 1, 1, None), &mut slow);
            match parser.columns().unwrap().add_fast(&text, 1, &mut fast) {
                Some(()) => prop_assert_eq!(fast, slow, "{:?}", text),
                None => prop_assert!(cells.len() != 3 || end.is_empty() || text.contains(['"', '\t']), "{:?}", text),
            }
        }
    }
}
