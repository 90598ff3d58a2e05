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
    /// The step of the row that is being added, until its facts are written.
    step: String,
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
        let (start, mut has_move, mut first) = (self.text.len(), false, [None; 4]);
        self.step.clear();
        for (role, value) in values.iter() {
            let text = value.as_str();
            if text.is_empty() {
                continue;
            }
            has_move |= role.is(Field::Move) | role.is(Field::X) | role.is(Field::Y);
            for (found, field) in
                first.iter_mut().zip([Field::Id, Field::Event, Field::Round, Field::Turn])
            {
                if role.is(field) {
                    found.get_or_insert(text);
                }
            }
            role.slots().for_each(|slot| {
                let packed = if OF_THE_STEP.get(slot) == Some(&false) {
                    &mut self.text
                } else {
                    &mut self.step
                };
                packed::push(packed, slot, text, matches!(value, Value::Nested(_)));
            });
        }
        let facts = start..self.text.len();
        self.text += &self.step;
        let (step, [id, event, round, turn]) = (facts.end..self.text.len(), first);
        for label in [id, event, round] {
            label.inspect(|label| self.text += &names::composed(label));
            self.text.push(GAP);
        }
        let (key, turn) = (step.end..self.text.len(), turn.and_then(text::small_number));
        let fault = fault.or_else(|| match id {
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

/// By slot, whether a field is of one move. Scores may be running ones. The slots after these hold kept
/// values, which may be a move's time.
const OF_THE_STEP: [bool; Field::ALL.len()] = {
    let (mut table, mut slot) = ([false; Field::ALL.len()], 0);
    while slot < table.len() {
        let field = Field::ALL[table.len() - 1 - slot].0;
        table[slot] = field.is_of_a_move() || field.is_a_score();
        slot += 1;
    }
    table
};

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
