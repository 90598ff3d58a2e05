//! Makes a record of one game's rows.

use std::ops::Range;

use super::packed::{self, Item, Unpacker};
use super::reasons::Reasons;
use crate::input::fields::{
    Draft, Field, MoveList, MoveParts, Options, Target, Targets, Value, push_move,
};
use crate::input::text;
use crate::problem::{Cause, quoted};
use crate::record::Record;

#[derive(Default)]
struct MoveRow<'a> {
    parts: MoveParts<'a>,
    /// It lies in a table that has a column of turns.
    is_numbered: bool,
    /// Where its scores stand among those of its game.
    scores: Range<usize>,
}

/// `has_a_fault` says that the joiner has found the game invalid.
pub fn parse<'a>(
    packed: &'a str,
    has_a_fault: bool,
    options: &Options,
    met: &mut Targets,
) -> Record<'a> {
    let mut draft = Draft::new(options, met);
    let mut rows = Vec::with_capacity(packed.len() / 8 + 1);
    let mut row = rows.push_mut(MoveRow::default());
    let mut scores = Vec::new();
    let mut closing_scores = 0..0;
    let (mut has_moves, mut is_announced) = (false, false);
    let mut reasons = Reasons::default();
    for item in Unpacker::new(packed) {
        match item {
            Item::Value { target: Target::Field(field), text, is_nested }
                if field.is_of_a_move() =>
            {
                row.is_numbered |= field == Field::Turn;
                if !text.is_empty() {
                    row.parts.set(field, text, is_nested);
                }
            }
            Item::Value { target, text, is_nested } if is_of_a_score(target) => {
                row.scores = scores.len() - row.scores.len()..scores.len() + 1;
                scores.push((target, packed::value(text, is_nested)));
            }
            Item::Value { target, text, is_nested } => {
                match target.field() {
                    Some(Field::Reason) => reasons.take(text),
                    Some(Field::Result) => reasons.note_a_result(),
                    _ => {}
                }
                draft.set(target, packed::value(text, is_nested))
            }
            Item::EndOfRow { is_a_move: true } => {
                reasons.end_record(true);
                closing_scores = if row.scores.is_empty() { closing_scores } else { 0..0 };
                has_moves = true;
                row = rows.push_mut(MoveRow::default());
            }
            Item::EndOfRow { is_a_move: false } => {
                reasons.end_record(false);
                is_announced |= !has_moves;
                // Before the first move, scores are not those of the end.
                let own = std::mem::take(row).scores;
                closing_scores = if own.is_empty() || !has_moves { closing_scores } else { own };
            }
        }
    }
    rows.pop();
    match number(&rows) {
        Ok(mut numbered) => {
            numbered.sort_by_key(|&(turn, _)| turn);
            // Scores may be running ones, so those of the last row that has any are the record's.
            let of_rows = numbered.iter().rev().map(|(_, row)| row.scores.clone());
            let last = [closing_scores]
                .into_iter()
                .chain(of_rows)
                .find(|it| scores.is_empty() || !it.is_empty());
            scores.drain(last.unwrap_or(0..0)).for_each(|(target, value)| draft.set(target, value));
            while numbered.pop_if(|(_, row)| row.parts.is_empty()).is_some() {}
            match numbered.is_empty() {
                true => draft.set(Target::Field(Field::Moves), Value::Text("".into())),
                false => draft.set_moves(in_order(&numbered, options)),
            }
        }
        Err(cause) => draft.overrule(cause),
    }
    let mut record = draft.finish();
    reasons.settle(&mut record);
    record.is_announced = is_announced;
    let is_invalid = has_a_fault || record.problems.fault().is_some();
    record.labels.may_be_other_text =
        !record.shows_play() && (record.labels.is_nameless() || is_invalid);
    if is_invalid || record.problems.has_a_finding() {
        record.source = words(packed).into_bytes().into();
    }
    record
}

fn is_of_a_score(target: Target) -> bool {
    matches!(target.field(), Some(Field::Scores | Field::P1Score | Field::P2Score))
}

/// The values that a fingerprint holds: row by row, the facts if they have changed, and then the step.
#[cold]
fn words(packed: &str) -> String {
    let mut words = String::new();
    let [mut facts, mut earlier_facts, mut step] = [const { String::new() }; 3];
    for item in Unpacker::new(packed) {
        let Item::Value { target, text, .. } = item else {
            if !facts.is_empty() && facts != earlier_facts {
                words += &facts;
                earlier_facts.clone_from(&facts);
            }
            words += &step;
            facts.clear();
            step.clear();
            continue;
        };
        let part = match target {
            Target::Field(Field::Kind | Field::Time | Field::Date) => continue,
            Target::Field(Field::ForfeitSymmetries | Field::ForfeitTurn) => continue,
            Target::Field(field) if !field.is_of_a_move() && !is_of_a_score(target) => &mut facts,
            _ => &mut step,
        };
        part.extend([text, " "]);
    }
    words
}

/// Gives each row its turn: by its number, else by its place. A row with neither a turn nor a move
/// only says something about the game, and goes last.
fn number<'r, 'a>(rows: &'r [MoveRow<'a>]) -> Result<Vec<(u64, &'r MoveRow<'a>)>, Cause> {
    let has_turns = rows.iter().any(|row| row.is_numbered);
    let mut numbered = Vec::with_capacity(rows.len());
    for (row, place) in rows.iter().zip(1..) {
        let turn = match row
            .parts
            .get(Field::Turn)
            .map(|written| (written, text::small_number(written)))
        {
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
        push_move(&mut list, &row.parts, options);
    }
    list
}
