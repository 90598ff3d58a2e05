//! The one list of a verdict's columns.
//!
//! Names and order are a promise to users. New columns go at the end.

use super::{Ruling, Verdict};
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

/// The variant of [`Datum`] that a column holds.
#[derive(Clone, Copy, PartialEq)]
pub enum ColumnKind {
    Text,
    Word,
    Number,
    Score,
    Literal,
    Symmetries,
    Findings,
}

pub trait ColumnSink {
    fn put(&mut self, name: &'static str, datum: Datum);
}

/// Defines the names and the writing of a row together. Spelled out like this, each column's kind of
/// value is known when it is compiled, which a table of functions would hide.
macro_rules! columns {
    (|$verdict:ident, $mirror:ident| $($name:literal => $kind:ident($value:expr),)*) => {
        pub const COLUMN_NAMES: &[&str] = &[$($name),*];
        pub const COLUMN_KINDS: &[ColumnKind] = &[$(ColumnKind::$kind),*];

        /// For each column, a function that hands over its value alone.
        #[allow(unused_variables)]
        pub const COLUMN_READERS: &[fn(&Verdict, &mut dyn FnMut(Datum))] = &[$(|$verdict, take| {
            let $mirror = &$verdict.replay.mirror;
            take(Datum::$kind($value))
        }),*];

        /// `write_kept` is called where the kept fields stand.
        #[inline]
        pub fn write_columns<R: ColumnSink>($verdict: &Verdict, row: &mut R, write_kept: impl Fn(&mut R)) {
            let $mirror = &$verdict.replay.mirror;
            $(
                if $name == LAST_COLUMNS[0] {
                    write_kept(row);
                }
                row.put($name, Datum::$kind($value));
            )*
        }
    };
}

/// The columns that follow the kept fields.
pub const LAST_COLUMNS: &[&str] = COLUMN_NAMES.split_at(28).1;

columns! { |verdict, mirror|
    "file" => Text(Some(verdict.place.file)),
    "line" => Number(Some(verdict.place.line)),
    "record" => Number(Some(verdict.place.record)),
    "id" => Text(verdict.labels.id.as_deref()),
    "event" => Text(verdict.labels.event.as_deref()),
    "round" => Text(verdict.labels.round.as_deref()),
    "ruleset" => Word(Some(verdict.replay.ruleset.name)),
    "size" => Number(verdict.replay.size.map(u64::from)),
    "p1" => Text(verdict.labels.player(Player::P1)),
    "p2" => Text(verdict.labels.player(Player::P2)),
    "status" => Word(Some(verdict.status.name())),
    "turns" => Number(Some(mirror.turns.into())),
    "forfeit_symmetries" => Symmetries(mirror.forfeit.map_or(Symmetries::NONE, |it| it.symmetries)),
    "forfeit_turn" => Number(mirror.forfeit.map(|forfeit| forfeit.turn.into())),
    "p1_score" => Score(verdict.replay.scores.as_ref().map(|[p1, _]| p1)),
    "p2_score" => Score(verdict.replay.scores.as_ref().map(|[_, p2]| p2)),
    "winner" => Word(verdict.winner.map(Outcome::name)),
    "recorded_winner" => Word(verdict.claims.outcome.map(Outcome::name)),
    "findings" => Findings(verdict.findings),
    "opening_pairs" => Number(Some(mirror.opening_pairs.into())),
    "break_turn" => Number(mirror.broke.map(|broke| broke.turn.into())),
    "break_reason" => Word(mirror.broke.map(|broke| broke.reason.name())),
    "run_pairs" => Number(Some(mirror.run.map_or(0, |run| run.pairs.into()))),
    "run_start" => Number(mirror.run.map(|run| run.start.into())),
    "run_symmetries" => Symmetries(mirror.run.map_or(Symmetries::NONE, |run| run.symmetries)),
    "run_copier" => Word(mirror.run.map(|run| run.copier.name())),
    "last_symmetric_turn" => Number(verdict.replay.last_symmetric_turn.map(u64::from)),
    "message" => Text(verdict.message().as_deref()),
    "corrected" => Literal(if verdict.is_corrected() { "true" } else { "false" }),
    "ruling" => Text(verdict.ruling.map(Ruling::note_or_decision)),
}
