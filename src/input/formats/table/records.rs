//! Gives the rows of a table that may hold a game, and passes over the others.

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use super::layout::{self, Holds, Layout, reads_as_moves};
use crate::input::fields::{Field, Options, Purpose};
use crate::input::formats::parts::{Item, Plan, Records};
use crate::input::raw::{Damage, Raw};
use crate::input::source::SheetRows;
use crate::input::text::{self, CELL_GAP};
use crate::problem::{Cause, Passed};

#[derive(Default)]
pub struct Row {
    pub line: u64,
    /// With [`CELL_GAP`] between them.
    pub cells: Vec<u8>,
    pub damage: Option<Box<Damage>>,
}

impl Row {
    #[inline]
    fn first_cell(&self) -> &[u8] {
        &self.cells[..layout::first_cell_len(&self.cells)]
    }

    pub fn text(&self) -> Cow<'_, str> {
        text::decode(&self.cells)
    }
}

pub trait Rows: Send {
    /// Fills in the next row, which has no damage yet. False at the end.
    fn next(&mut self, row: &mut Row, layout: &Layout, options: &Options) -> io::Result<bool>;

    fn line(&self) -> u64;
}

/// With the number of the next row.
impl Rows for (SheetRows, u64) {
    fn next(&mut self, row: &mut Row, _: &Layout, _: &Options) -> io::Result<bool> {
        let Some(next) = self.0.next().transpose()? else { return Ok(false) };
        *row = Row { line: next.number, cells: next.cells, damage: None };
        self.1 = row.line + 1;
        Ok(true)
    }

    fn line(&self) -> u64 {
        self.1
    }
}

pub struct TableRecords<R> {
    rows: R,
    row: Row,
    layout: Arc<Layout>,
    titles: Vec<Vec<u8>>,
    options: Arc<Options>,
    /// Whether every name that a header may start with has at most one digit, as most ids have not.
    are_names_words: bool,
}

impl<R: Rows + 'static> TableRecords<R> {
    pub fn plan(rows: R, layout: Layout, titles: Vec<Vec<u8>>, options: &Arc<Options>) -> Plan {
        let mut names =
            layout.names.iter().chain(options.schema.asked.iter().map(|asked| &asked.name));
        let are_names_words = !names.any(|name| has_two_digits(name.as_bytes()));
        let layout = Arc::new(layout);
        let options = options.clone();
        let records = TableRecords {
            rows,
            row: Row::default(),
            layout: layout.clone(),
            titles,
            options,
            are_names_words,
        };
        Plan { records: Box::new(records), syntax: layout }
    }

    /// Titles, and what a program or a person has put round the table.
    fn is_decoration(&self) -> bool {
        let row = &self.row.cells[..];
        let is_only =
            |signs: &[u8]| row.iter().all(|byte| *byte == CELL_GAP || signs.contains(byte));
        let is_a_row_count =
            || row[1..].trim_ascii_end().ends_with(b" rows)") || row.starts_with(b"(1 row)");
        // A remark to the right of a sheet's table.
        let is_aside = || {
            let is_right_of_it =
                row.iter().take_while(|&&byte| byte == CELL_GAP).count() >= self.layout.names.len();
            is_right_of_it
                && !layout::cells(&self.row.text())
                    .any(|cell| reads_as_moves(cell, 2, &self.options))
        };
        self.titles.iter().any(|title| title == row)
            || match row {
                [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', rest @ ..] => {
                    rest.iter().skip(1).all(|&it| it == CELL_GAP)
                }
                [b'-', b'-', ..] => is_only(b"-+|: "),
                [b'(', b'0'..=b'9', ..] => is_a_row_count() && !row.contains(&CELL_GAP),
                [b'`', ..] => text::is_fence(row),
                [b'!'..=u8::MAX, ..] => false,
                _ => is_only(b" \t\"\0\x1a") || (self.layout.is_of_a_sheet && is_aside()),
            }
    }

    /// A repeated header, a new one or a row of totals, all known by their first cell.
    #[inline(never)]
    fn other_than_a_game(&mut self) -> io::Result<Option<Item<'static>>> {
        let first = text::decode(self.row.first_cell());
        let first = text::trim(&first);
        if ["total", "totals", "sum"].iter().any(|word| first.eq_ignore_ascii_case(word)) {
            return Ok(self.has_only_sums().then(|| {
                Item::Other(Some(Passed::OtherRow.once().on_line(self.row.line).into()))
            }));
        }
        let mut is_a_name = self.layout.names.iter().any(|name| name.eq_ignore_ascii_case(first));
        self.options
            .schema
            .for_each_use(first, Purpose::Game, |it| is_a_name |= it.target.field().is_some());
        if !is_a_name {
            return Ok(None);
        }
        let row = self.row.text();
        let mut layout = Layout::of(&row, &self.options.schema);
        if layout.field_map == self.layout.field_map {
            return Ok(Some(Item::Other(None)));
        }
        if !layout.is_surely_header() || self.layout.is_game_row(&row, &self.options) {
            return Ok(None);
        }
        if layout.holds != Holds::Games || self.layout.holds != Holds::Games {
            return Err(Cause::SecondHeader.into());
        }
        layout.width += self.layout.width - self.layout.names.len();
        layout.is_of_a_sheet = self.layout.is_of_a_sheet;
        layout.round.clone_from(&self.layout.round);
        self.are_names_words &= !layout.names.iter().any(|name| has_two_digits(name.as_bytes()));
        self.layout = Arc::new(layout);
        Ok(Some(Item::Header(self.layout.clone())))
    }

    fn has_only_sums(&self) -> bool {
        const TELLING: [Field; 6] =
            [Field::Moves, Field::Move, Field::P1, Field::P2, Field::Players, Field::Result];
        let row = self.row.text();
        let values = layout::values(&row);
        let tells = |&(column, field): &(usize, Field)| column > 0 && TELLING.contains(&field);
        let is_blank = |(column, _): (usize, Field)| {
            values.get(column).is_none_or(|it| it.as_str().is_empty())
        };
        // The sums of x and y read as a move. Only the missing players tell them from one.
        self.layout.fields().filter(tells).all(is_blank)
            && (self.layout.field_map.has(Field::P1)
                || !self.layout.is_game_row(&row, &self.options))
    }
}

fn has_two_digits(text: &[u8]) -> bool {
    text.iter().filter(|byte| byte.is_ascii_digit()).nth(1).is_some()
}

impl<R: Rows + 'static> Records for TableRecords<R> {
    fn next(&mut self) -> io::Result<Option<Item<'_>>> {
        if !self.rows.next(&mut self.row, &self.layout, &self.options)? {
            return Ok(None);
        }
        let damage = self.row.damage.take();
        if self.is_decoration() {
            return Ok(Some(Item::Other(None)));
        }
        if !(self.are_names_words && has_two_digits(self.row.first_cell()))
            && let Some(item) = self.other_than_a_game()?
        {
            return Ok(Some(item));
        }
        let bytes = Cow::Borrowed(&self.row.cells[..]);
        Ok(Some(Item::Record(Raw { prefix: &[], bytes, line: self.row.line, damage })))
    }

    fn line(&self) -> u64 {
        self.rows.line()
    }
}
