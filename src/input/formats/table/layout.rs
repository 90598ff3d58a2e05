//! What a table's columns are, and whether a row reads as a game under them.

use crate::input::fields::{
    Field, FieldMap, MoveList, MoveParts, Options, Purpose, Schema, Target, Value, fold,
    read_moves, read_place,
};
use crate::input::text::{self, CELL_GAP};
use crate::problem::Cause;

#[derive(Debug, Default, PartialEq)]
pub enum Holds {
    #[default]
    Nothing,
    Games,
    Moves,
    /// Games with no moves, and what is said if no other file has those.
    Facts(Cause),
}

#[derive(Debug, Default)]
pub struct Layout {
    pub names: Vec<String>,
    pub field_map: FieldMap,
    pub holds: Holds,
    /// A row must reach the columns with its moves. Spreadsheets leave out empty cells after them.
    pub needed: usize,
    /// How many cells a row may have: as many as the header, or as most rows.
    pub width: usize,
    pub is_of_a_sheet: bool,
    /// That of every row, if no column gives it.
    pub round: Option<String>,
}

/// The cells of a row.
#[inline]
pub fn cells(row: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(row);
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let (cell, later) = rest?.split_at(first_cell_len(rest?.as_bytes()));
            rest = later.strip_prefix(char::from(CELL_GAP));
            Some(cell)
        },
    )
}

/// Most cells are too short for `memchr` to pay.
#[inline(always)]
pub fn first_cell_len(row: &[u8]) -> usize {
    const SHORT: usize = 16;
    let is_a_gap = |&byte: &u8| byte == CELL_GAP;
    let gap = match row.first_chunk::<SHORT>() {
        Some(start) => start.iter().position(is_a_gap).or_else(|| memchr::memchr(CELL_GAP, row)),
        None => row.iter().position(is_a_gap),
    };
    gap.unwrap_or(row.len())
}

#[inline(always)]
fn value(cell: &str) -> Value<'_> {
    const MAY_BE_DISGUISED: [bool; 256] = crate::byte_table!(b'=' | b'N' | b'\\' | b' ');
    let is_plain = cell.bytes().next().is_none_or(|first| !MAY_BE_DISGUISED[usize::from(first)]);
    Value::Text(if is_plain { cell } else { undisguised(cell) }.into())
}

#[inline(never)]
fn undisguised(cell: &str) -> &str {
    match cell.as_bytes() {
        // `="007"` keeps a spreadsheet from taking text for a number.
        [b'=', b'"', inside @ .., b'"'] if !inside.contains(&b'"') => &cell[2..cell.len() - 1],
        // How databases export null.
        _ if matches!(cell.trim_matches(' '), "NULL" | "\\N") => "",
        _ => cell,
    }
}

pub fn values(row: &str) -> Vec<Value<'_>> {
    let mut values = Vec::new();
    push_values(row, &mut values);
    values
}

#[inline(never)]
pub fn push_values<'a>(row: &'a str, values: &mut Vec<Value<'a>>) {
    for cell in cells(row) {
        values.push(value(cell));
    }
}

impl Layout {
    /// Takes a row for a header.
    pub fn of(row: &str, schema: &Schema) -> Layout {
        let names: Vec<String> =
            cells(row).take(16_384).map(|name| text::trim(name).to_owned()).collect();
        let of_games = FieldMap::new(&names, schema, Purpose::Game);
        let has_a_move = of_games.has(Field::Move) || of_games.has(Field::X);
        let mut layout =
            Layout { width: names.len(), names, field_map: of_games, ..Layout::default() };
        let mut needed: &[Field] = &[Field::Moves];
        layout.holds = Holds::Games;
        if !layout.field_map.has(Field::Moves) || (has_a_move && schema.asks_for_single_moves()) {
            let has_game_id = !schema.has_source(Field::Id)
                && layout.names.iter().any(|it| it.len() < 16 && fold(it) == "gameid");
            let purpose = Purpose::Event { is_json: false, has_game_id };
            layout.field_map = FieldMap::new(&layout.names, schema, purpose).without(Field::Moves);
            layout.holds = if layout.fits_a_row_per_move() { Holds::Moves } else { Holds::Nothing };
            needed = &[Field::Id, Field::X, Field::Y, Field::Move];
        }
        let last_needed =
            layout.fields().filter(|(_, field)| needed.contains(field)).map(|it| it.0).max();
        layout.needed = last_needed.map_or(0, |column| column + 1);
        layout
    }

    /// Each column that is a field of a game or of a move.
    pub fn fields(&self) -> impl Iterator<Item = (usize, Field)> {
        self.field_map.targets().filter_map(|(column, target)| match target {
            Target::Field(Field::Date | Field::Kind | Field::Time) => None,
            Target::Field(Field::Message | Field::Accepted | Field::Error) => None,
            Target::Field(field) => Some((column, field)),
            _ => None,
        })
    }

    /// The number of columns whose names are those of a log's fields, and not just everyday words.
    pub fn known(&self) -> usize {
        let is_everyday = |field| {
            matches!(field, Field::Games | Field::MoveNumber | Field::Sequence | Field::Colour)
        };
        let mut columns: Vec<usize> =
            self.fields().filter(|it| !is_everyday(it.1)).map(|it| it.0).collect();
        columns.dedup();
        columns.len()
    }

    /// A title or a line of export details may happen to hold one field's name, but not two.
    pub fn is_surely_header(&self) -> bool {
        self.holds != Holds::Nothing && self.known() > 1
    }

    pub fn fits_a_row_per_move(&self) -> bool {
        self.field_map.has(Field::Id) && self.has_one_move()
    }

    pub fn has_one_move(&self) -> bool {
        self.field_map.has(Field::Move)
            || (self.field_map.has(Field::X) && self.field_map.has(Field::Y))
    }

    pub fn has_both_players(&self) -> bool {
        self.field_map.has(Field::Players)
            || (self.field_map.has(Field::P1) && self.field_map.has(Field::P2))
    }

    /// The value that a row gives a field, if any.
    pub fn get<'a>(&self, field: Field, values: &'a [Value]) -> Option<&'a str> {
        Some(values.get(self.field_map.column(field)?)?.as_str()).filter(|it| !it.is_empty())
    }

    pub fn is_game_row(&self, row: &str, options: &Options) -> bool {
        self.count_moves(row, options) > Some(0)
    }

    /// `None` unless the row reaches its moves, and has none that is unreadable. A bye has 0.
    pub fn count_moves(&self, row: &str, options: &Options) -> Option<usize> {
        let values = values(row);
        let mut moves = MoveList::default();
        let mut parts = Vec::new();
        self.field_map.read(&values, |target, value| match target.field() {
            Some(Field::Moves) => moves = read_moves(value.as_str(), options),
            field => parts.extend(field.map(|field| (field, value.clone()))),
        });
        let parts = MoveParts::of(&parts);
        if self.holds == Holds::Moves && !parts.is_empty() {
            moves = read_place(&parts, options);
        }
        let overflows = values.iter().skip(self.names.len()).any(|it| !it.as_str().is_empty());
        (moves.fault.is_none() && values.len() >= self.needed && !overflows)
            .then_some(moves.points.len())
    }
}

/// Whether text reads as at least this many moves.
pub fn reads_as_moves(text: &str, count: usize, options: &Options) -> bool {
    read_moves(text::trim(text), options).points.len() >= count
}
