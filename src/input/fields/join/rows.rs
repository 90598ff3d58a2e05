//! Packs the rows of one block, and works out which game each belongs to.

use std::collections::BTreeSet;
use std::ops::Range;

use super::packed;
use crate::input::fields::{Field, Role, Schema, Value, paths};
use crate::input::text;
use crate::problem::{Cause, Problem, quoted};
use crate::record::names;

/// Stands between the id, the event and the round in a key.
pub const GAP: char = '\0';

#[derive(Default)]
pub struct Rows {
    pub(super) text: String,
    pub(super) rows: Vec<Row>,
    /// Warnings and notes about the rows.
    pub problems: Vec<Problem>,
    /// A few of the kinds of event that have carried a move.
    pub kinds: BTreeSet<String>,
}

/// Its parts are spans of the text of its [`Rows`].
pub struct Row {
    pub line: u64,
    /// The id, the event and the round.
    pub key: Range<usize>,
    /// What it says about the whole game, which most often repeats the row before.
    pub facts: Range<usize>,
    /// What it says about its own move and moment.
    pub step: Range<usize>,
    pub has_move: bool,
    /// It is about the game, and is meant to be no move.
    pub is_remark: bool,
    pub turn: Option<u32>,
    pub fault: Option<Box<Cause>>,
}

impl Rows {
    /// Adds a row. One with a fault spoils the game that it belongs to.
    pub fn add(
        &mut self,
        line: u64,
        values: &mut Vec<(Role, Value)>,
        schema: &Schema,
        fault: Option<Cause>,
    ) {
        paths::resolve(values, schema);
        let present = || values.iter().filter(|(_, value)| !value.as_str().is_empty());
        let first = |field| present().find(|(role, _)| role.is(field)).map(|(_, it)| it.as_str());
        let start = self.text.len();
        for field in [Field::Id, Field::Event, Field::Round] {
            self.text += &names::composed(first(field).unwrap_or_default());
            self.text.push(GAP);
        }
        let key = start..self.text.len();
        let [facts, step] = [false, true].map(|of_the_step| {
            let start = self.text.len();
            for (role, value) in present() {
                for slot in
                    role.slots().filter(|&slot| is_of_the_step(Role::of_slot(slot)) == of_the_step)
                {
                    packed::push(&mut self.text, slot, value);
                }
            }
            start..self.text.len()
        });
        let has_move = first(Field::Move).or(first(Field::X)).or(first(Field::Y)).is_some();
        let turn = first(Field::Turn).and_then(text::small_number);
        let fault = fault.or_else(|| match first(Field::Id) {
            None => Some(Cause::MoveWithNoId),
            Some(id) => is_rounded(id).then(|| Cause::RoundedId { written: quoted(id) }),
        });
        self.rows.push(Row {
            line,
            key,
            facts,
            step,
            has_move,
            is_remark: false,
            turn,
            fault: fault.map(Box::new),
        });
    }

    /// Says that the last row is no move that lacks its place, but only about its game.
    pub fn mark_as_remark(&mut self) {
        self.rows.last_mut().into_iter().for_each(|row| row.is_remark = true);
    }
}

/// Keeps the first few kinds in the alphabet, which are the same wherever blocks are cut.
pub fn note_kind(kinds: &mut BTreeSet<String>, kind: String) {
    if kinds.insert(kind) && kinds.len() > 5 {
        kinds.pop_last();
    }
}

/// Scores may be running ones, and a kept value may be a move's time.
fn is_of_the_step(role: Role) -> bool {
    role.fields().all(|field| field.is_of_a_move() || field.is_a_score())
}

/// Whether a spreadsheet has written a long number as `1.59502E+18`, which many ids may have become.
#[inline]
fn is_rounded(id: &str) -> bool {
    let [b'1'..=b'9', ref fraction @ .., b'E' | b'e', b'+', b'0'..=b'9', b'0'..=b'9'] =
        *id.as_bytes()
    else {
        return false;
    };
    matches!(fraction, [] | [b'.' | b',', ..]) && fraction.iter().skip(1).all(u8::is_ascii_digit)
}
