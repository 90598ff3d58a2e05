//! Finds a table's header and separator, and gives each column its role.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::cells::Cells;
use crate::input::fields::{
    Field, MoveList, MoveParts, Options, Role, Schema, Value, advice, paths, results,
};
use crate::input::{fields, text};
use crate::problem::{Cause, clipped};

pub const SEPARATORS: [u8; 4] = *b",;\t|";

#[derive(Debug, PartialEq)]
pub struct Layout {
    pub separator: u8,
    pub names: Vec<String>,
    pub roles: Vec<Role>,
    pub per_move: bool,
    /// A row must reach the columns with its moves. Spreadsheets leave out empty cells after them.
    pub needed: usize,
    /// The column after the moves has no name, as when a sheet has a cell for each move.
    pub may_spill: bool,
    /// How many cells a row may have: as many as the header, or as most rows.
    pub width: usize,
}

impl Layout {
    /// The first usable header in the head of a file, and its offset.
    pub fn find(
        head: &[u8],
        separators: &[u8],
        options: &Options,
    ) -> Result<(Layout, usize), Cause> {
        let schema = &options.schema;
        let declared = declared_separator(text::first_line(&head[text::padding(head)..]));
        let separators = declared.as_ref().map_or(separators, std::slice::from_ref);
        let starts = std::iter::once(0).chain(text::later_lines(head)).take(200);
        let (mut closest, mut has_passed_a_game) = (None::<(Layout, usize)>, false);
        for start in starts {
            let row = &head[start..];
            let row = row.strip_prefix(text::BOM).unwrap_or(row);
            let readings =
                separators.iter().rev().map(|&separator| Layout::read(row, separator, schema));
            let Some(layout) = readings.max_by_key(|layout| (layout.merit(), layout.names.len()))
            else {
                continue;
            };
            if layout.is_surely_header() {
                return Ok((layout, start));
            }
            // A value such as `P1` makes a game's row look like a header, and a title has fewer words than
            // a header.
            has_passed_a_game |= layout.names.iter().any(|name| reads_as_moves(name, 3, options));
            let rank = |it: &Layout| {
                (
                    it.merit(),
                    it.names.iter().filter(|name| name.starts_with(char::is_alphabetic)).count(),
                )
            };
            let is_closer = |(best, _): &(Layout, usize)| {
                rank(&layout) > rank(best) && (layout.is_usable() || !has_passed_a_game)
            };
            if closest.as_ref().is_none_or(is_closer) {
                closest = Some((layout, start));
            }
        }
        match closest {
            Some((layout, start)) if layout.is_usable() => Ok((layout, start)),

            Some((layout, start)) => Err(layout.flaw(&head[start..], options)),
            None => Err(Cause::NoHeader { found: Vec::new(), cure: None }),
        }
    }

    /// Takes a row for a header.
    pub fn read(row: &[u8], separator: u8, schema: &Schema) -> Layout {
        let name = |cell: super::cells::Cell| text::trim(&text::decode(&row[cell.span])).to_owned();
        let names: Vec<String> = Cells::new(row, separator).take(16_384).map(name).collect();
        let mut roles: Vec<Role> = names.iter().map(|name| schema.role(name)).collect();
        if schema.asks_for_single_moves()
            && roles.iter().any(|role| role.reaches(Field::Move) || role.reaches(Field::X))
        {
            roles.iter_mut().for_each(|role| *role = role.without(Field::Moves));
        }
        Role::settle(roles.iter_mut());
        let mut layout = Layout {
            width: names.len(),
            separator,
            names,
            roles,
            per_move: false,
            needed: 0,
            may_spill: false,
        };
        layout.per_move = !layout.has(Field::Moves);
        let needed: &[Field] = if layout.per_move {
            &[Field::Id, Field::X, Field::Y, Field::Move]
        } else {
            &[Field::Moves]
        };
        let last_needed =
            layout.roles.iter().rposition(|role| needed.iter().any(|&field| role.reaches(field)));
        layout.needed = last_needed.map_or(0, |column| column + 1);
        layout.may_spill =
            !layout.per_move && layout.names.get(layout.needed).is_some_and(String::is_empty);
        layout
    }

    /// Learns from the rows under the header whether they end in empty cells as a rule.
    pub fn measure(&mut self, table: &[u8]) {
        let mut rows_by_width = BTreeMap::new();
        for row in text::lines(table).skip(1).filter(|row| !row.trim_ascii().is_empty()).take(200) {
            *rows_by_width.entry(Cells::new(row, self.separator).count()).or_insert(0) += 1;
        }
        // A single row makes no rule.
        let has_others = rows_by_width.values().sum::<usize>() > 1;
        let usual = rows_by_width.into_iter().max_by_key(|&(width, rows)| (rows, Reverse(width)));
        self.width = self.width.max(usual.filter(|_| has_others).map_or(0, |(width, _)| width));
    }

    /// Whether a line has a game's values in their columns, as a bye or an unreadable game does.
    pub fn has_the_shape_of_a_game(&self, line: &str, options: &Options) -> bool {
        let cells: Vec<_> = Cells::new(line.as_bytes(), self.separator).zip(&self.roles).collect();
        let value = |field| {
            let (cell, _) = cells.iter().find(|(_, role)| role.is(field))?;
            text::present(cell.text(line))
        };
        let [p1, p2] = [Field::P1, Field::P2].map(value);
        let has_moves =
            [Field::Moves, Field::Move, Field::X].into_iter().any(|field| value(field).is_some());
        let has_size = value(Field::Size).is_some_and(|size| fields::size(&size).is_ok());
        let has_result = value(Field::Result).is_some_and(|result| {
            results::is_a_result(&result, &options.result_words)
                || [&p1, &p2].into_iter().flatten().any(|name| *name == result)
        });
        let is_bye = [&p1, &p2].into_iter().flatten().any(|name| name.eq_ignore_ascii_case("bye"));
        let has_a_player = p1.is_some() || p2.is_some();
        is_bye
            || ((has_size || has_result) && (has_a_player || has_moves))
            || (p1.is_some()
                && p2.is_some()
                && has_moves
                && cells.len() == self.roles.len()
                && !self.is_like_a_header(line))
    }

    /// As a row of units or of translated names above the header is.
    fn is_like_a_header(&self, line: &str) -> bool {
        !line.contains(|sign: char| sign.is_ascii_digit() && !matches!(sign, '1' | '2'))
    }

    pub fn has(&self, field: Field) -> bool {
        self.roles.iter().any(|role| role.reaches(field))
    }

    pub fn column(&self, field: Field) -> Option<usize> {
        self.roles.iter().position(|role| role.is(field))
    }

    /// A title or a line of export details may happen to hold one field's name, but not two.
    pub fn is_surely_header(&self) -> bool {
        self.is_usable() && self.known() > 1
    }

    fn is_usable(&self) -> bool {
        !self.per_move || self.fits_a_row_per_move()
    }

    pub fn fits_a_row_per_move(&self) -> bool {
        self.has(Field::Id) && self.has_one_move()
    }

    /// The number of columns whose names are those of a log's fields, and not just everyday words.
    fn known(&self) -> usize {
        let tells = |field| {
            !matches!(field, Field::Games | Field::MoveNumber | Field::Sequence | Field::Colour)
        };
        self.roles
            .iter()
            .filter(|role| role.fields().any(tells) || role.reaches(Field::Moves))
            .count()
    }

    /// Whether text is a row with readable moves, either as it stands or without its quotes.
    pub fn is_game_row(&self, row: &[u8], options: &Options) -> bool {
        self.count_moves(row, options).is_some_and(|count| count > 0)
    }

    /// Whether text is a row that reaches its moves, and has none that is unreadable. A bye is one.
    pub fn is_whole_row(&self, row: &[u8], options: &Options) -> bool {
        self.count_moves(row, options).is_some()
    }

    fn count_moves(&self, row: &[u8], options: &Options) -> Option<usize> {
        let row = text::decode(row);
        self.count_moves_as_written(&row, options)
            .max(self.count_moves_as_written(&row.replace('"', ""), options))
    }

    fn count_moves_as_written(&self, row: &str, options: &Options) -> Option<usize> {
        let (mut values, mut moves, mut cells) = (Vec::new(), MoveList::default(), 0);
        for cell in Cells::new(row.as_bytes(), self.separator) {
            let value = Value::Text(cell.text(row));
            match self.roles.get(cells) {
                Some(role) if role.is(Field::Moves) => moves = MoveList::read(&value, options),
                Some(&role) if let Some(inner) = role.inner => {
                    paths::follow(inner, &value, &options.schema, &mut |role, found| match role
                        .is(Field::Moves)
                    {
                        true => moves = MoveList::read(&found, options),
                        false => values.push((role, found)),
                    })
                }
                Some(&role) => values.push((role, value)),
                None if cell.span.is_empty() => {}
                None => return None,
            }
            cells += 1;
        }
        let parts = MoveParts::of(&values);
        if self.per_move && !parts.is_empty() {
            parts.push_place_to(&mut moves, options);
        }
        (moves.fault.is_none() && cells >= self.needed).then_some(moves.points.len())
    }

    /// A row's cells under their columns' names, to look for advice in.
    pub fn leaves<'a>(&self, row: &'a str) -> Vec<advice::Leaf<'a>> {
        let cells =
            Cells::new(row.as_bytes(), self.separator).map(|cell| Value::Text(cell.text(row)));
        advice::leaves(self.names.iter().cloned().zip(cells))
    }

    /// Why this header, with which `table` starts, is of no use.
    fn flaw(&self, table: &[u8], options: &Options) -> Cause {
        let found = self.names.iter().take(20).map(|name| clipped(name).into_owned()).collect();
        if self.has_one_move() {
            return Cause::NoIdColumn { found };
        }
        let cure = text::later_lines(table).take(5).find_map(|start| {
            advice::options_for(&self.leaves(&text::decode(&table[start..])), options)
        });
        Cause::NoHeader { found, cure: cure.map(Into::into) }
    }

    fn has_one_move(&self) -> bool {
        self.has(Field::Move) || (self.has(Field::X) && self.has(Field::Y))
    }

    fn merit(&self) -> (bool, usize) {
        (self.is_usable(), self.known())
    }
}

/// Whether text reads as at least this many moves.
pub fn reads_as_moves(text: &str, count: usize, options: &Options) -> bool {
    MoveList::read(&Value::Text(text.into()), options).points.len() >= count
}

/// The `sep=;` with which a file tells a spreadsheet its separator.
#[inline]
pub fn declared_separator(line: &[u8]) -> Option<u8> {
    let line = line.strip_prefix(b"\"").unwrap_or(line);
    match *line {
        [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, ref rest @ ..]
            if separator.is_ascii() && separator != b'"' =>
        {
            rest.iter()
                .all(|&byte| byte == separator || b"\" ".contains(&byte))
                .then_some(separator)
        }
        _ => None,
    }
}
