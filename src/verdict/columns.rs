//! The one list of a verdict's columns.
//!
//! Names and order are a promise to users. New columns go at the end.

use super::Verdict;
use crate::mirror::{Outcome, Player, Symmetries};
use crate::problem::Findings;
use crate::score::Score;

/// The value of one column in one row.
#[derive(Clone, Copy)]
pub enum Datum<'a> {
    /// Anything that a log or a user wrote.
    Text(Option<&'a str>),
    /// One of this program's own words, which needs no escaping.
    Word(Option<&'static str>),
    Number(Option<u64>),
    Score(Option<&'a Score>),
    /// A number or a truth value that is already written out.
    Literal(&'a str),
    /// A fraction, and the number of decimals to give.
    Decimal(Option<f64>, usize),
    Symmetries(Symmetries),
    Findings(Findings),
}

pub trait ColumnSink {
    fn put(&mut self, name: &'static str, datum: Datum);
}

/// Defines the names and the writing of a row together. Spelled out like this, each column's kind of
/// value is known when it is compiled, which a table of functions would hide.
macro_rules! columns {
    (|$verdict:ident, $mirror:ident| $($name:literal => $value:expr,)*) => {
        pub const COLUMN_NAMES: &[&str] = &[$($name),*];

        /// For each column, a function that hands over its value alone.
        #[allow(unused_variables)]
        pub const COLUMN_READERS: &[fn(&Verdict, &mut dyn FnMut(Datum))] = &[$(|$verdict, take| {
            let $mirror = &$verdict.replay.mirror;
            take($value)
        }),*];

        #[inline]
        pub fn write_columns($verdict: &Verdict, row: &mut impl ColumnSink) {
            let $mirror = &$verdict.replay.mirror;
            $(row.put($name, $value);)*
        }
    };
}

columns! { |verdict, mirror|
    "file" => Datum::Text(Some(verdict.place.file)),
    "line" => Datum::Number(Some(verdict.place.line)),
    "record" => Datum::Number(Some(verdict.place.record)),
    "id" => Datum::Text(verdict.labels.id.as_deref()),
    "event" => Datum::Text(verdict.labels.event.as_deref()),
    "round" => Datum::Text(verdict.labels.round.as_deref()),
    "ruleset" => Datum::Word(Some(verdict.replay.ruleset.name)),
    "size" => Datum::Number(verdict.replay.size.map(u64::from)),
    "p1" => Datum::Text(verdict.labels.player(Player::P1)),
    "p2" => Datum::Text(verdict.labels.player(Player::P2)),
    "status" => Datum::Word(Some(verdict.status.name())),
    "turns" => Datum::Number(Some(mirror.turns.into())),
    "forfeit_symmetries" => Datum::Symmetries(mirror.forfeit.map_or(Symmetries::NONE, |it| it.symmetries)),
    "forfeit_turn" => Datum::Number(mirror.forfeit.map(|forfeit| forfeit.turn.into())),
    "p1_score" => Datum::Score(verdict.replay.scores.as_ref().map(|[p1, _]| p1)),
    "p2_score" => Datum::Score(verdict.replay.scores.as_ref().map(|[_, p2]| p2)),
    "winner" => Datum::Word(verdict.winner.map(Outcome::name)),
    "recorded_winner" => Datum::Word(verdict.claims.outcome.map(Outcome::name)),
    "findings" => Datum::Findings(verdict.findings),
    "opening_pairs" => Datum::Number(Some(mirror.opening_pairs.into())),
    "break_turn" => Datum::Number(mirror.broke.map(|broke| broke.turn.into())),
    "break_reason" => Datum::Word(mirror.broke.map(|broke| broke.reason.name())),
    "run_pairs" => Datum::Number(Some(mirror.run.map_or(0, |run| run.pairs.into()))),
    "run_start" => Datum::Number(mirror.run.map(|run| run.start.into())),
    "run_symmetries" => Datum::Symmetries(mirror.run.map_or(Symmetries::NONE, |run| run.symmetries)),
    "run_copier" => Datum::Word(mirror.run.map(|run| run.copier.name())),
    "last_symmetric_turn" => Datum::Number(verdict.replay.last_symmetric_turn.map(u64::from)),
    "message" => Datum::Text(verdict.message().as_deref()),
}
