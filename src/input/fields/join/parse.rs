//! Makes a record of one game's rows.

use std::ops::Range;

use super::packed::{Item, Items};
use super::slot::Slot;
use crate::input::fields::{Draft, Field, MoveList, MoveParts, Options, Role, Value};
use crate::input::text;
use crate::problem::{Cause, quoted};
use crate::record::Record;

/// More than a full board of the largest size, so the game is invalid whatever follows.
const MAX_ROWS: usize = 20_000;

#[derive(Default)]
struct MoveRow<'a> {
    parts: MoveParts<'a>,
    /// Where its scores stand among those of its game.
    scores: Range<usize>,
}

/// What the whole file shows of its turn numbers.
#[derive(Clone, Copy)]
pub struct Turns {
    /// A move with no number is a fault, even in a game where no other has one.
    pub are_demanded: bool,
    pub start_at_zero: bool,
}

/// The rows of one game. Its room is used again for the next.
#[derive(Default)]
pub struct GameRows<'a> {
    rows: Vec<MoveRow<'a>>,
    scores: Vec<(Role, Value<'a>)>,
}

impl<'a> GameRows<'a> {
    pub fn parse(&mut self, packed: &'a str, turns: Turns, options: &Options) -> Record<'a> {
        let mut draft = Draft::new(options);
        let read = self.unpack(packed, &mut draft);
        if let Err(cause) = read
            .and_then(|closing_scores| self.set_moves(closing_scores, turns, &mut draft, options))
        {
            draft.overrule(cause);
        }
        let mut record = draft.finish();
        record.labels.may_be_other_text = !record.shows_play()
            && (record.labels.is_nameless() || record.problems.fault().is_some());
        record
    }

    /// Hands what is about the whole game to the draft. Returns the scores of a remark that comes after
    /// the last row with any.
    fn unpack(
        &mut self,
        packed: &'a str,
        draft: &mut Draft<'a, '_>,
    ) -> Result<Range<usize>, Cause> {
        let (GameRows { rows, scores }, mut closing_scores) = (self, 0..0);
        rows.clear();
        scores.clear();
        let (mut row, mut ended) = (rows.push_mut(MoveRow::default()), 0);
        // Whether the row has a result, and how many rows there were when a remark first gave one after a move.
        let (mut has_result, mut rows_at_result) = (false, None);
        for item in Items(packed) {
            match item {
                Item::Value { slot, text, is_nested } if !row.parts.set(slot, text, is_nested) => {
                    let (role, value) = (
                        Slot::role_of(slot),
                        if is_nested { Value::Nested(text) } else { Value::Text(text.into()) },
                    );
                    if role.is_any(Role::OF_A_SCORE) {
                        row.scores = scores.len() - row.scores.len()..scores.len() + 1;
                        scores.push((role, value));
                    } else {
                        has_result |= role.is(Field::Result);
                        draft.set(role, value);
                    }
                }
                Item::Value { .. } => {}
                Item::EndOfRow if ended == MAX_ROWS => return Err(Cause::TooManyRows),
                Item::EndOfRow => {
                    if !row.scores.is_empty() {
                        closing_scores = 0..0;
                    }
                    (row, ended, has_result) =
                        (rows.push_mut(MoveRow::default()), ended + 1, false);
                }
                Item::EndOfRemark => {
                    // Before the first move, neither scores nor a result end the game.
                    let (scores, is_an_end) =
                        (std::mem::take(row).scores, std::mem::take(&mut has_result));
                    if ended > 0 {
                        rows_at_result = rows_at_result.or(is_an_end.then_some(ended));
                        closing_scores = if scores.is_empty() { closing_scores } else { scores };
                    }
                }
            }
        }
        rows.pop();
        let is_unnumbered_move =
            |row: &MoveRow| row.parts.turn().is_none() && !row.parts.is_empty();
        if rows_at_result.is_some_and(|count| rows[count..].iter().any(is_unnumbered_move)) {
            draft.report(Cause::MovesAfterTheResult);
        }
        Ok(closing_scores)
    }

    fn set_moves(
        &self,
        closing_scores: Range<usize>,
        turns: Turns,
        draft: &mut Draft<'a, '_>,
        options: &Options,
    ) -> Result<(), Cause> {
        let mut numbered = number(&self.rows, turns.are_demanded)?;
        numbered.sort_by_key(|&(turn, _)| turn);
        // Scores may be running ones, so those of the last row that has any are the record's.
        let of_rows = numbered.iter().rev().map(|(_, row)| row.scores.clone());
        if !self.scores.is_empty()
            && let Some(last) =
                [closing_scores].into_iter().chain(of_rows).find(|it| !it.is_empty())
        {
            self.scores[last].iter().for_each(|(role, value)| draft.set(*role, value.clone()));
        }
        while numbered.pop_if(|(_, row)| row.parts.is_empty()).is_some() {}
        if turns.start_at_zero
            && numbered.first().is_some_and(|(_, row)| row.parts.turn() == Some("1"))
        {
            draft.report(Cause::LateFirstTurn);
        }
        match numbered.is_empty() {
            // A remark may list the moves instead.
            true => draft.set(Role::of(Field::Moves), Value::Text("".into())),
            false => draft.set_moves(in_order(&numbered, options)),
        }
        Ok(())
    }
}

/// Gives each row its turn: by its number, else by its place. A row with neither a turn nor a move
/// only says something about the game, and goes last.
fn number<'r, 'a>(
    rows: &'r [MoveRow<'a>],
    demands_turns: bool,
) -> Result<Vec<(u64, &'r MoveRow<'a>)>, Cause> {
    let has_turns = demands_turns || rows.iter().any(|row| row.parts.turn().is_some());
    let mut numbered = Vec::with_capacity(rows.len());
    for (row, place) in rows.iter().zip(1..) {
        let turn = match row.parts.turn().map(|written| (written, text::small_number(written))) {
            None if !has_turns => place,
            None | Some(("0", _)) if row.parts.is_empty() => u64::MAX,
            None => return Err(Cause::NoTurnNumber),
            Some((_, Some(turn))) => turn.into(),
            Some((written, None)) => return Err(Cause::BadTurnNumber { written: quoted(written) }),
        };
        numbered.push((turn, row));
    }
    Ok(numbered)
}

fn in_order(rows: &[(u64, &MoveRow)], options: &Options) -> MoveList {
    let mut list = MoveList::default();
    list.points.reserve(rows.len());
    let counts_from = |first: u32| {
        rows.iter().zip(first..).all(|((_, row), due)| row.parts.bare_number() == Some(due))
    };
    if rows.len() > 1 && !options.coordinates.cell_index && (counts_from(0) || counts_from(1)) {
        list.fail(Cause::MoveIsACount);
    }
    let first = rows.first().map_or(1, |&(turn, _)| turn.min(1));
    for (place, ((turn, row), due)) in rows.iter().zip(first..).enumerate() {
        if *turn != due {
            list.fail(Cause::TurnGap { due });
        } else if rows.get(place + 1).is_some_and(|(next, _)| next == turn) {
            list.fail(Cause::TurnRepeat { due });
        }
        if list.fault.is_some() {
            break;
        }
        row.parts.push_to(&mut list, options);
    }
    list
}
