//! The ways in which the rows of a table may each give one move, and what else they say of it.

use super::setting::Choice;
use super::table::{Column, Table, is_most, is_nearly_all, whole_number};
use crate::input::Options;
use crate::input::fields::{Field, MoveParts, Purpose, Value, read_place};
use crate::record::Point;

/// More columns of small numbers than this are not paired up.
const MAX_NUMERIC: usize = 12;

/// How the cells are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Notation {
    Names,
    Pairs,
    /// One number for a cell. Until the size is known, that stands as a point's `x`.
    Numbers,
}

/// One way to read a cell from each row.
pub struct Cells {
    /// The column of each field that it needs.
    pub sources: Vec<(Field, usize)>,
    pub notation: Notation,
    pub points: Vec<Option<Point>>,
    /// The options read the cells in this way already.
    pub is_usual: bool,
}

impl Cells {
    /// The usual way comes first, and then the plainer ones.
    pub fn all(table: &Table, options: &Options, purpose: Purpose) -> Vec<Cells> {
        let columns = || table.columns.iter().enumerate();
        let numbers_below = |limit: u32| {
            let is_small = move |(_, column): &(usize, &Column)| {
                column.is_mostly(|it| whole_number(it).is_some_and(|it| it < limit))
            };
            columns().filter(is_small).map(|(place, _)| place).take(MAX_NUMERIC)
        };
        let number = |column: usize, row: usize| {
            whole_number(table.columns[column].get(row)).and_then(|it| i16::try_from(it).ok())
        };
        let reading = |sources, notation, point: &dyn Fn(usize) -> Option<Point>| Cells {
            sources,
            notation,
            points: (0..table.rows).map(point).collect(),
            is_usual: false,
        };
        let mut all = Vec::new();
        for (place, column) in
            columns().filter(|(_, column)| column.is_mostly(|value| cell_in(value).is_some()))
        {
            let notation = column
                .present()
                .find_map(cell_in)
                .map_or(Notation::Pairs, |(_, notation)| notation);
            all.push(reading(vec![(Field::Move, place)], notation, &|row| {
                Some(cell_in(column.get(row))?.0)
            }));
        }
        let [usual_x, usual_y, usual_move] =
            [Field::X, Field::Y, Field::Move].map(|it| table.source_of(it, options, purpose));
        for (x, y) in numbers_below(66)
            .flat_map(|x| numbers_below(66).map(move |y| (x, y)))
            .filter(|(x, y)| x < y)
        {
            let (x, y) = if usual_x == Some(y) || usual_y == Some(x) { (y, x) } else { (x, y) };
            all.push(reading(vec![(Field::X, x), (Field::Y, y)], Notation::Pairs, &|row| {
                Some(Point { x: number(x, row)?, y: number(y, row)? })
            }));
        }
        for place in numbers_below(4098) {
            all.push(reading(vec![(Field::Move, place)], Notation::Numbers, &|row| {
                Some(Point { x: number(place, row)?, y: 0 })
            }));
        }
        // Where a row gives its cell in two ways, one is chosen, as they may count from different corners.
        let usual: Vec<_> = [(Field::X, usual_x), (Field::Y, usual_y), (Field::Move, usual_move)]
            .into_iter()
            .filter_map(|(field, it)| Some((field, it?)))
            .collect();
        all.iter_mut().for_each(|cells| cells.is_usual = cells.sources == usual);
        all.sort_by_key(|cells| !cells.is_usual);
        all
    }

    pub fn choices(&self, table: &Table) -> Vec<Choice> {
        let named = self.sources.iter().filter(|_| !self.is_usual);
        named.map(|&(field, column)| Choice::field(field, &table.columns[column].path)).collect()
    }

    /// The cells of some games, each of which is given as its rows.
    pub fn of_games(&self, games: &[Vec<usize>]) -> Vec<Vec<Point>> {
        games.iter().map(|rows| rows.iter().filter_map(|&row| self.points[row]).collect()).collect()
    }
}

fn cell_in(value: &str) -> Option<(Point, Notation)> {
    let is_json = value.starts_with(['[', '{'])
        && serde_json::from_str::<serde::de::IgnoredAny>(value).is_ok();
    let value =
        [(Field::Move, if is_json { Value::Nested(value) } else { Value::Text(value.into()) })];
    let list = read_place(&MoveParts::of(&value), &Options::default());
    let notation =
        if list.style == crate::record::Style::Name { Notation::Names } else { Notation::Pairs };
    let point = list.points.first().filter(|it| list.fault.is_none() && it.x.max(it.y) < 66)?;
    Some((*point, notation))
}

/// Whether a column counts the turns of some games, each of which is given as the rows of its moves.
pub fn counts_turns(column: &Column, games: &[Vec<usize>]) -> bool {
    let number = |row: usize| whole_number(column.get(row)).map(u64::from);
    let steps = || games.iter().flat_map(|rows| rows.windows(2));
    let rising = steps()
        .filter(|two| number(two[0]).is_some_and(|turn| number(two[1]) == Some(turn + 1)))
        .count();
    let from_the_start = games
        .iter()
        .filter(|rows| rows.first().and_then(|&row| number(row)).is_some_and(|turn| turn <= 1));
    is_most(rising, steps().count()) && is_most(from_the_start.count(), games.len())
}

/// Whether two values take turns in a column, as the players do.
pub fn alternates(column: &Column, games: &[Vec<usize>]) -> bool {
    let triples = || {
        games
            .iter()
            .flat_map(|rows| rows.windows(3))
            .map(|three| [0, 1, 2].map(|at| column.get(three[at])))
    };
    let filled = triples().filter(|[first, ..]| !first.is_empty()).count();
    is_nearly_all(filled, triples().count())
        && is_most(
            triples().filter(|[first, second, third]| first == third && first != second).count(),
            filled,
        )
}
