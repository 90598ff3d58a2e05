//! A Jelmata game as a line of JSON in the manual's plain spelling.

use crate::input::fields::{Field, with_folded};
use crate::mirror::{Outcome, Player};
use crate::output::Selection;
use crate::output::rows::{Content, RowSink};
use crate::problem::{Cause, Finding, Severity};
use crate::record::{GivingUp, JelmataMoves, Record, names};
use crate::verdict::{Datum, Verdict};

pub struct GameObject<'a>(pub &'a Verdict<'a>, pub &'a JelmataMoves, pub &'a Selection);

impl Content for GameObject<'_> {
    fn write(&self, row: &mut impl RowSink) {
        let GameObject(verdict, moves, selection) = *self;
        let (labels, claims) = (verdict.labels, verdict.claims);
        let ids = labels
            .player_ids
            .as_ref()
            .map_or([None, None], |it| it.ids.each_ref().map(Option::as_deref));
        let rematch = labels.rematch();
        let texts = [
            (Field::Id, labels.id.as_deref()),
            (Field::Event, labels.event.as_deref()),
            (Field::Round, labels.round.as_deref()),
            (Field::Date, labels.date.as_deref()),
            (Field::Rematch, rematch.as_deref()),
            (Field::P1, labels.player(Player::P1)),
            (Field::P2, labels.player(Player::P2)),
            (Field::P1Id, ids[0]),
            (Field::P2Id, ids[1]),
        ];
        let mut put = |field: Field, datum| row.put(field.name(), datum);
        texts
            .into_iter()
            .filter(|it| it.1.is_some())
            .for_each(|(field, text)| put(field, Datum::Text(text)));
        moves.size.into_iter().for_each(|size| put(Field::Size, Datum::Number(Some(size.into()))));
        let (list, has_a_zero) = list_of(moves, claims.last_move);
        put(Field::Moves, Datum::Literal(&list));
        if !has_a_zero && !moves.points.is_empty() {
            put(Field::CountsFrom, Datum::Number(Some(0)));
        }
        result_of(verdict.record)
            .into_iter()
            .for_each(|result| put(Field::Result, Datum::Word(Some(result))));
        for (field, score) in [Field::P1Score, Field::P2Score].into_iter().zip(&claims.scores) {
            score.iter().for_each(|digits| put(field, Datum::Literal(digits)));
        }
        claims.reason.iter().for_each(|reason| put(Field::Reason, Datum::Text(Some(reason))));
        claims
            .symmetries
            .into_iter()
            .for_each(|set| put(Field::ForfeitSymmetries, Datum::Symmetries(set)));
        claims
            .turn
            .into_iter()
            .for_each(|turn| put(Field::ForfeitTurn, Datum::Number(Some(turn.into()))));
        ambiguous_claims(verdict.record)
            .for_each(|(field, written)| put(field, Datum::Text(Some(written))));

        // A kept name that the audit knows would be read as a field of the game.
        let is_known = |name: &str| with_folded(name, Field::spelled_in_an_event).is_some();
        let kept = || selection.kept(verdict).filter(|it| it.1.is_some());
        kept()
            .filter(|it| !is_known(it.0))
            .for_each(|(name, text)| row.put_named(name, Datum::Text(text)));
        if kept().any(|it| is_known(it.0)) {
            row.put_group("kept", kept().filter(|it| is_known(it.0)));
        }
    }
}

/// The moves as pairs from 0 at the top left, and whether any has a 0.
#[inline]
fn list_of(moves: &JelmataMoves, last_move: Option<GivingUp>) -> (String, bool) {
    let mut list = String::with_capacity(8 * moves.points.len() + 2);
    let push = |list: &mut String, number: i16| match u8::try_from(number) {
        Ok(digit @ 0..10) => list.push(char::from(b'0' + digit)),
        _ => list.push_str(itoa::Buffer::new().format(number)),
    };
    let (last_row, mut has_a_zero) = (i16::from(moves.size.unwrap_or(0)) - 1, false);
    list.push('[');
    for point in &moves.points {
        let y = if moves.spelling.coordinates.upward { last_row - point.y } else { point.y };
        has_a_zero |= point.x == 0 || y == 0;
        list.push('[');
        push(&mut list, point.x);
        list.push(',');
        push(&mut list, y);
        list.push_str("],");
    }
    match last_move {
        Some(GivingUp::Resignation) => list.push_str("\"resign\""),
        Some(GivingUp::Timeout) => list.push_str("\"timeout\""),
        None => list.truncate(list.trim_end_matches(',').len()),
    }
    list.push(']');
    (list, has_a_zero)
}

/// The first spelling that is no player's name.
fn result_of(record: &Record) -> Option<&'static str> {
    let claims = &record.claims;
    let spellings = match (claims.outcome, claims.is_a_forfeit) {
        (Some(Outcome::Win(Player::P1)), false) => ["p1", "1-0", "1:0"],
        (Some(Outcome::Win(Player::P2)), false) => ["p2", "0-1", "0:1"],
        (Some(Outcome::Draw), false) => ["draw", "1/2-1/2", "tie"],
        (Some(Outcome::Win(Player::P1)), true) => ["+/-", "1F-0F", "+:-"],
        (Some(Outcome::Win(Player::P2)), true) => ["-/+", "0F-1F", "-:+"],
        (Some(Outcome::Draw), true) => ["1/2-1/2 ff"; 3],
        (None, false) if claims.no_winner => ["0-0", "0:0", "0 - 0"],
        (None, true) if claims.no_winner => ["-/-", "0F-0F", "-:-"],
        (None, _) => return None,
    };
    spellings
        .into_iter()
        .find(|word| !record.labels.players.iter().flatten().any(|name| names::is_same(name, word)))
}

/// The claims that have no one meaning, as they were written. An audit of the export then finds them again.
fn ambiguous_claims<'r>(record: &'r Record) -> impl Iterator<Item = (Field, &'r str)> {
    let mut open_scores = [Field::P1Score, Field::P2Score]
        .into_iter()
        .zip(&record.claims.scores)
        .filter(|it| it.1.is_none());
    record.problems.of(Severity::Finding(Finding::Mismatch)).filter_map(move |problem| {
        match &problem.cause {
            Cause::UnknownResult { written, .. }
            | Cause::ResultNamesBoth { written }
            | Cause::ResultIsAlsoAName { written } => Some((Field::Result, written.as_str())),
            Cause::OutcomeDiffers { meaning, .. } => Some((Field::Outcome, *meaning)),
            Cause::InexactScore { written, .. } => Some((open_scores.next()?.0, written.as_str())),
            Cause::NotTwoScores { written } => Some((Field::Scores, written.as_str())),
            _ => None,
        }
    })
}
