//! Packs the values of one block's records, on any worker.

use std::ops::Range;

use super::{order, packed};
use crate::input::fields::{Field, Shape, Target, Targets, Value};
use crate::problem::{Cause, quoted};
use crate::record::names;

#[derive(Default)]
pub struct Rows {
    pub(super) text: String,
    pub(super) rows: Vec<Row>,
    /// For a file that shows no move: what is said, or what is read as games, if its rows meet none elsewhere.
    pub refusal: Option<Cause>,
    pub originals: Vec<Original>,
    pub names_players_or_moves: bool,
    step: String,
    date: String,
}

/// A record as its file has it.
pub struct Original {
    pub text: String,
    pub line: u64,
    pub number: u64,
}

/// Its parts are spans of the text of its [`Rows`].
pub(super) struct Row {
    pub line: u64,
    pub id: Range<usize>,
    /// What it says about the whole game, which most often repeats the row before.
    pub facts: Range<usize>,
    /// It follows the facts, and is kept only where they change.
    pub date_len: usize,
    /// What it says about its own move and moment.
    pub step: Range<usize>,
    /// It may be a move, and belongs to no known game.
    pub is_stray: bool,
    pub fault: Option<Box<Cause>>,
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
        mut fault: Option<Cause>,
        is_of_a_table: bool,
        met: &mut Targets,
    ) -> bool {
        let Rows { text, rows, step, date, .. } = self;
        let start = text.len();
        step.clear();
        date.clear();
        let mut id = 0..0;
        let mut time = None;
        let [mut has_move, mut has_a_place_for_one, mut has_turn] = [false; 3];
        shape.read(cells, |target, value| {
            met.insert(target);
            let written = value.as_str();
            let packed = match target.field() {
                Some(Field::Move | Field::X | Field::Y) => {
                    has_a_place_for_one = true;
                    has_move |= !written.is_empty();
                    &mut *step
                }
                Some(Field::Turn) => {
                    has_turn |= !written.is_empty();
                    &mut *step
                }
                Some(Field::Time) => return time = time.take().or(value.clone().present()),
                Some(Field::Date) => &mut *date,
                // Scores may be running ones, and a kept value may be a move's own.
                None | Some(Field::Scores | Field::P1Score | Field::P2Score) => &mut *step,
                Some(field) if field.is_of_a_move() => &mut *step,
                Some(_) => &mut *text,
            };
            if !written.is_empty() {
                packed::push_value(packed, target, written, matches!(value, Value::Nested(_)));
                if target == Target::Field(Field::Id) && id.is_empty() {
                    id = packed.len() - written.len()..packed.len();
                }
            }
        });
        let is_stray = id.is_empty() && (has_move || fault.is_some());
        if id.is_empty() && !is_stray && !is_of_a_table {
            text.truncate(start);
            return false;
        }
        self.names_players_or_moves |=
            has_move || shape.has(Field::P2) || shape.has(Field::Players);
        // An empty value says that there should have been one.
        if has_a_place_for_one && !has_move {
            packed::push_value(step, Target::Field(Field::Move), "", false);
        }
        if !has_turn && is_of_a_table && shape.has(Field::Turn) {
            packed::push_value(step, Target::Field(Field::Turn), "", false);
        }
        if let Some(moment) = time.filter(|_| !has_turn).and_then(|it| order::moment(&it)) {
            let mut digits = String::new();
            packed::push_number(&mut digits, moment);
            packed::push_value(step, Target::Field(Field::Time), &digits, false);
        }
        let facts = start..text.len();
        text.push_str(date);
        text.push_str(step);
        let step = facts.end + date.len()..text.len();
        match &text[id.clone()] {
            "" => fault = fault.or(Some(Cause::MoveWithNoId)),
            written if is_rounded(written) => {
                fault = fault.or(Some(Cause::RoundedId { written: quoted(written) }))
            }
            written if !written.is_ascii() => {
                let composed = names::composed(written).into_owned();
                id = text.len()..text.len() + composed.len();
                text.push_str(&composed);
            }
            _ => {}
        }
        rows.push(Row {
            line,
            id,
            facts,
            date_len: date.len(),
            step,
            is_stray,
            fault: fault.map(Box::new),
        });
        true
    }
}

/// Whether a spreadsheet has written a long number as `1.59502E+18`, which many ids may have become.
#[inline]
fn is_rounded(id: &str) -> bool {
    let [b'1'..=b'9', fraction @ .., b'E' | b'e', b'+', b'0'..=b'9', b'0'..=b'9'] = id.as_bytes()
    else {
        return false;
    };
    matches!(fraction, [] | [b'.' | b',', ..]) && fraction.iter().skip(1).all(u8::is_ascii_digit)
}
