//! Finds the header among the first rows of a table.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::layout::{Holds, Layout, cells, reads_as_moves, values};
use super::records::Row;
use crate::input::fields::signs::{self, Sign};
use crate::input::fields::{self, Field, Options, results};
use crate::problem::{Cause, Keys};

pub const SEPARATORS: [u8; 4] = *b",;\t|";
const MAX_TITLES: usize = 200;

/// The row that comes closest to a header.
pub struct Header {
    pub layout: Layout,
    place: usize,
    line: u64,
}

impl Header {
    pub fn find(rows: &[Row], options: &Options) -> Option<Header> {
        let mut closest: Option<Header> = None;
        let mut has_passed_a_game = false;
        for (place, row) in rows.iter().enumerate().take(MAX_TITLES) {
            let header =
                Header { layout: Layout::of(&row.text(), &options.schema), place, line: row.line };
            if header.layout.is_surely_header() {
                return Some(header);
            }
            // A value such as `P1` makes a game's row look like a header.
            has_passed_a_game |=
                header.layout.names.iter().any(|name| reads_as_moves(name, 3, options));
            let may_be_it = header.layout.holds != Holds::Nothing || !has_passed_a_game;
            if closest.as_ref().is_none_or(|best| may_be_it && header.merit() > best.merit()) {
                closest = Some(header);
            }
        }
        closest
    }

    /// A title has fewer words than a header.
    pub fn merit(&self) -> impl Ord + use<> {
        let layout = &self.layout;
        let words =
            layout.names.iter().filter(|name| name.starts_with(char::is_alphabetic)).count();
        let is_sure = layout.is_surely_header().then_some(Reverse(self.line));
        (is_sure, layout.holds != Holds::Nothing, layout.known(), words)
    }

    /// How many rows reach to the first below the header, if that one leaves nothing for later rows to show.
    pub fn rows_that_settle_it(&self, rows: &[Row]) -> Option<usize> {
        let layout = &self.layout;
        let is_regular = cells(&rows.get(self.place + 1)?.text()).count() <= layout.names.len();
        let has_one_reading = layout.holds != Holds::Games || !layout.fits_a_row_per_move();
        (is_regular && has_one_reading && layout.is_surely_header()).then_some(self.place + 2)
    }

    /// The table's layout, and the rows above its header. Exports that were joined have those again further down.
    pub fn settle(self, rows: &[Row], options: &Options) -> Result<(Layout, Vec<Vec<u8>>), Cause> {
        let Header { mut layout, place, .. } = self;
        let (above, table) = rows.split_at(place);
        let below = || table.iter().filter(|row| row.cells != table[0].cells);
        if layout.holds == Holds::Nothing {
            match flaw(&layout, below(), options) {
                why @ Cause::NoHeader { shows_moves: false, .. }
                    if layout.field_map.has(Field::Id) && layout.has_both_players() =>
                {
                    layout.holds = Holds::Facts(why)
                }
                why => return Err(why),
            }
        }
        let fits_both = layout.holds == Holds::Games && layout.fits_a_row_per_move();
        if fits_both && !options.schema.has_source(Field::Moves) && repeats_a_game(&layout, below())
        {
            return Err(Cause::TwoLayouts);
        }
        layout.width = layout.width.max(usual_width(below()));
        // Sorting a sheet can put games above its header, and so can joining it to another table.
        let titles = above.iter().take_while(|row| !may_be_a_game(&row.text(), &layout, options));
        let titles = titles.map(|row| row.cells.clone()).collect();
        Ok((layout, titles))
    }
}

/// Why a header is of no use.
fn flaw<'r>(layout: &Layout, below: impl Iterator<Item = &'r Row>, options: &Options) -> Cause {
    let is_garbled = layout.names.iter().any(|name| name.contains(char::REPLACEMENT_CHARACTER));
    if is_garbled && options.schema.asked.iter().any(|asked| !asked.name.is_ascii()) {
        return Cause::not_utf8();
    }
    let keys = Keys::new(&layout.names);
    if layout.has_one_move() {
        return Cause::NoIdColumn { keys };
    }
    let has_moves =
        |row: &Row| signs::in_record(&layout.names, &values(&row.text()), options) >= Sign::Move;
    Cause::NoHeader { keys, shows_moves: below.take(5).any(has_moves) }
}

/// How many cells most rows have. A single row makes no rule.
fn usual_width<'r>(rows: impl Iterator<Item = &'r Row>) -> usize {
    let mut rows_by_width = BTreeMap::new();
    for row in rows.take(200) {
        *rows_by_width.entry(cells(&row.text()).count()).or_insert(0) += 1;
    }
    let has_several = rows_by_width.values().sum::<usize>() > 1;
    let usual = rows_by_width.into_iter().max_by_key(|&(width, rows)| (rows, Reverse(width)));
    usual.filter(|_| has_several).map_or(0, |(width, _)| width)
}

/// Whether two rows have the same event, round and id.
fn repeats_a_game<'r>(layout: &Layout, mut rows: impl Iterator<Item = &'r Row>) -> bool {
    let mut seen = HashSet::new();
    rows.any(|row| {
        let text = row.text();
        let values = values(&text);
        let key = [Field::Id, Field::Event, Field::Round]
            .map(|it| layout.get(it, &values).map(str::to_owned));
        key[0].is_some() && !seen.insert(key)
    })
}

/// Whether a row has moves, or a game's other values in their columns, as a bye or an unreadable game does.
fn may_be_a_game(row: &str, layout: &Layout, options: &Options) -> bool {
    if layout.is_game_row(row, options) || cells(row).any(|cell| reads_as_moves(cell, 2, options)) {
        return true;
    }
    let values = values(row);
    let value = |field| layout.get(field, &values);
    let players: Vec<&str> = [Field::P1, Field::P2].into_iter().filter_map(value).collect();
    let has_moves = [Field::Moves, Field::Move, Field::X].into_iter().any(|it| value(it).is_some());
    let has_size = value(Field::Size).is_some_and(|size| fields::size(size).is_ok());
    let has_result = value(Field::Result).is_some_and(|result| {
        results::is_a_result(result, &options.result_words) || players.contains(&result)
    });
    // A row of units or of translated names has no other digits than those of `Player 1`.
    let has_figures =
        row.contains(|sign: char| sign.is_ascii_digit() && !matches!(sign, '1' | '2'));
    players.iter().any(|name| name.eq_ignore_ascii_case("bye"))
        || ((has_size || has_result) && (!players.is_empty() || has_moves))
        || (players.len() == 2 && has_moves && values.len() >= layout.names.len() && has_figures)
}
