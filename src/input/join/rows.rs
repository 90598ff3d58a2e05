//! Packs the values of one block's records, on any worker.

use xxhash_rust::xxh3::xxh3_128;

use super::{order, packed};
use crate::input::fields::{Field, Shape, Target, Targets, Value};
use crate::input::raw::FULL_RECORDS;
use crate::input::text;
use crate::problem::{Cause, quoted};
use crate::record::names;

#[derive(Default)]
pub struct Rows {
    /// What each row says about the whole game, which most often repeats the game's row before.
    pub(super) facts: Vec<u8>,
    /// They are kept only where the facts change.
    pub(super) dates: Vec<u8>,
    /// What each says about its own move and moment.
    pub(super) steps: Vec<u8>,
    pub(super) rows: Vec<Row>,
    /// For a file that shows no move: what is said, or what is read as games, if its rows meet none elsewhere.
    pub refusal: Option<Cause>,
    pub originals: Vec<Original>,
    pub names_players_or_moves: bool,
}

/// A record as its file has it.
pub struct Original {
    pub text: String,
    pub line: u64,
    pub number: u64,
}

/// Among a billion ids, two share these 96 bits in one run of 10¹¹.
pub(super) type IdHash = [u32; 3];

pub(super) struct Row {
    pub line: u64,
    pub id: IdHash,
    /// Where its facts, its date and its step end among those of its [`Rows`].
    pub ends: [u32; 3],
    pub outline: Outline,
    /// It may be a move, and belongs to no known game.
    pub is_stray: bool,
    pub fault: Option<Box<Cause>>,
}

/// What joining needs to know of a step.
#[derive(Clone, Copy, Default)]
pub(super) struct Outline {
    pub has_move: bool,
    /// It has an empty cell or key where a move would stand.
    pub lacks_a_move: bool,
    pub turn: Option<u32>,
}

impl Outline {
    #[inline]
    pub fn number(self) -> u64 {
        let turn = self.turn.map_or(0, |turn| u64::from(turn) + 1);
        turn << 2 | u64::from(self.lacks_a_move) << 1 | u64::from(self.has_move)
    }

    #[inline]
    pub fn of_number(number: u64) -> Outline {
        let turn = (number >> 2).checked_sub(1).map(|turn| turn as u32);
        Outline { has_move: number & 1 != 0, lacks_a_move: number & 2 != 0, turn }
    }
}

impl Rows {
    pub fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn shows_no_move(&self) -> bool {
        self.refusal.is_some() || !self.originals.is_empty()
    }

    /// Adds a record, unless it is sound and has neither an id nor a move. A fault spoils its game.
    #[inline]
    pub fn add(
        &mut self,
        (shape, cells): (&Shape, &[Value]),
        line: u64,
        mut fault: Option<Box<Cause>>,
        is_of_a_table: bool,
        met: &mut Targets,
    ) -> bool {
        let Rows { facts, dates, steps, rows, .. } = self;
        if rows.len() == 32 {
            // Past the size of a small file, a block is likely to become full.
            rows.reserve(FULL_RECORDS);
            [&mut *facts, &mut *steps]
                .into_iter()
                .for_each(|it| it.reserve(it.len().min(4096) * 64));
        }
        let starts = [facts.len(), dates.len(), steps.len()];
        let mut id = 0..0;
        let mut time = None;
        let mut has_move = false;
        let mut has_a_place_for_one = false;
        let mut has_turn = false;
        let mut turn = None;
        shape.read_noting(
            cells,
            met,
            #[inline(always)]
            |target, value| {
                let written = value.as_str();
                let packed = match target.field() {
                    Some(Field::Move | Field::X | Field::Y) => {
                        has_a_place_for_one = true;
                        has_move |= !written.is_empty();
                        &mut *steps
                    }
                    Some(Field::Turn) => {
                        has_turn |= !written.is_empty();
                        turn = turn.or(text::small_number(written));
                        &mut *steps
                    }
                    Some(Field::Time) => return time = time.take().or(value.clone().present()),
                    Some(Field::Date) => &mut *dates,
                    // Scores may be running ones, and a kept value may be a move's own.
                    None | Some(Field::Scores | Field::P1Score | Field::P2Score) => &mut *steps,
                    Some(field) if field.is_of_a_move() => &mut *steps,
                    Some(_) => &mut *facts,
                };
                if !written.is_empty() {
                    packed::push_value(packed, target, written, matches!(value, Value::Nested(_)));
                    if target == Target::Field(Field::Id) && id.is_empty() {
                        id = packed.len() - written.len()..packed.len();
                    }
                }
            },
        );
        let is_stray = id.is_empty() && (has_move || fault.is_some());
        if id.is_empty() && !is_stray && !is_of_a_table {
            [facts, dates, steps]
                .into_iter()
                .zip(starts)
                .for_each(|(all, start)| all.truncate(start));
            return false;
        }
        self.names_players_or_moves |=
            has_move || shape.has(Field::P2) || shape.has(Field::Players);
        // An empty value says that there should have been one.
        let lacks_a_move = has_a_place_for_one && !has_move;
        if lacks_a_move {
            packed::push_value(steps, Target::Field(Field::Move), "", false);
        }
        if !has_turn && is_of_a_table && shape.has(Field::Turn) {
            packed::push_value(steps, Target::Field(Field::Turn), "", false);
        }
        if let Some(moment) = time.filter(|_| !has_turn).and_then(|it| order::moment(&it)) {
            let mut digits = Vec::new();
            packed::push_number(&mut digits, moment);
            packed::push_value(steps, Target::Field(Field::Time), packed::as_text(&digits), false);
        }
        let id = &facts[id];
        if fault.is_none() && id.is_empty() {
            fault = Some(Box::new(Cause::MoveWithNoId));
        } else if fault.is_none() && is_rounded(id) {
            fault = Some(Box::new(Cause::RoundedId { written: quoted(packed::as_text(id)) }));
        }
        let ends = [facts.len(), dates.len(), steps.len()].map(|end| end as u32);
        let outline = Outline { has_move, lacks_a_move, turn };
        rows.push(Row { line, id: hash(id), ends, outline, is_stray, fault });
        true
    }
}

#[inline]
fn hash(id: &[u8]) -> IdHash {
    let hash = match id.is_ascii() {
        true => xxh3_128(id),
        false => xxh3_128(names::composed(packed::as_text(id)).as_bytes()),
    };
    [0, 32, 64].map(|shift| (hash >> shift) as u32)
}

/// Whether a spreadsheet has written a long number as `1.59502E+18`, which many ids may have become.
#[inline]
fn is_rounded(id: &[u8]) -> bool {
    let [b'1'..=b'9', fraction @ .., b'E' | b'e', b'+', b'0'..=b'9', b'0'..=b'9'] = id else {
        return false;
    };
    matches!(fraction, [] | [b'.' | b',', ..]) && fraction.iter().skip(1).all(u8::is_ascii_digit)
}
