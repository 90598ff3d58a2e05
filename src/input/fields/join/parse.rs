//! Makes a record of one game's rows.

use super::packed::{self, Item};
use crate::input::fields::{Draft, Field, MoveList, MoveParts, Options, Role, Value};
use crate::input::text;
use crate::problem::{Cause, quoted};
use crate::record::Record;

/// More than a full board of the largest size, so the game is invalid whatever follows.
const MAX_ROWS: usize = 20_000;

#[derive(Default)]
struct MoveRow<'a> {
    parts: MoveParts<'a>,
    scores: Vec<(Role, Value<'a>)>,
}

/// What the whole file shows of its turn numbers.
#[derive(Clone, Copy)]
pub struct Turns {
    /// A move with no number is a fault, even in a game where no other has one.
    pub are_demanded: bool,
    pub start_at_zero: bool,
}

pub fn parse<'a>(packed: &'a str, turns: Turns, options: &Options) -> Record<'a> {
    let mut draft = Draft::new(options);
    if let Err(cause) = read_moves(packed, turns, &mut draft, options) {
        draft.overrule(cause);
    }
    draft.finish()
}

fn read_moves<'a>(
    packed: &'a str,
    turns: Turns,
    draft: &mut Draft<'a, '_>,
    options: &Options,
) -> Result<(), Cause> {
    let (mut rows, mut row) = (Vec::new(), MoveRow::default());
    // Those of a remark after the last row that has any.
    let mut closing_scores = Vec::new();
    for item in packed::items(packed) {
        match item {
            Item::EndOfRow if rows.len() == MAX_ROWS => return Err(Cause::TooManyRows),
            Item::EndOfRow => {
                closing_scores.retain(|_| row.scores.is_empty());
                rows.push(std::mem::take(&mut row));
            }
            // Scores before the first move are no result.
            Item::EndOfRemark => match std::mem::take(&mut row).scores {
                scores if !scores.is_empty() && !rows.is_empty() => closing_scores = scores,
                _ => {}
            },
            Item::Value(role, value) if role.fields().any(Field::is_of_a_move) => {
                row.parts.set(role, &value)
            }
            Item::Value(role, value) if role.fields().any(Field::is_a_score) => {
                row.scores.push((role, value))
            }
            Item::Value(role, value) => draft.set(role, value),
        }
    }
    let mut numbered = number(&rows, turns.are_demanded)?;
    numbered.sort_by_key(|&(turn, _)| turn);
    // Scores may be running ones, so those of the last row that has any are the record's.
    let last_scored = [&closing_scores]
        .into_iter()
        .chain(numbered.iter().rev().map(|(_, row)| &row.scores))
        .find(|scores| !scores.is_empty());
    last_scored.into_iter().flatten().for_each(|(role, value)| draft.set(*role, value.clone()));
    while numbered.pop_if(|(_, row)| row.parts.is_empty()).is_some() {}
    if turns.start_at_zero && numbered.first().is_some_and(|(_, row)| row.parts.turn() == Some("1"))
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

/// Gives each row its turn: by its number, else by its place. A row with neither a turn nor a move
/// only says something about the game, and goes last.
fn number<'r, 'a>(
    rows: &'r [MoveRow<'a>],
    demands_turns: bool,
) -> Result<Vec<(u64, &'r MoveRow<'a>)>, Cause> {
    let has_turns = demands_turns || rows.iter().any(|row| row.parts.turn().is_some());
    let turn = |row: &MoveRow, place: u64| match row.parts.turn() {
        None if !has_turns => Ok(place),
        None | Some("0") if row.parts.is_empty() => Ok(u64::MAX),
        None => Err(Cause::NoTurnNumber),
        Some(written) => (text::small_number(written).map(u64::from))
            .ok_or_else(|| Cause::BadTurnNumber { written: quoted(written) }),
    };
    rows.iter().zip(1..).map(|(row, place)| Ok((turn(row, place)?, row))).collect()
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
