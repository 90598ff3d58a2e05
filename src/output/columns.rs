//! The one list of a verdict's columns, and the report that writes them as CSV or JSON.
//!
//! Names and order are a promise to users. New columns go at the end.

use std::io::{self, Write};

use super::rows::{Framing, Row, RowFormat, Value};
use super::{Output, Selection};
use crate::batch::Summary;
use crate::mirror::{Outcome, Player, Symmetries};
use crate::verdict::{Trace, Verdict};

/// Defines the names and the writing of a row together. Spelled out like this, each column's kind of
/// value is known when it is compiled, which a table of functions would hide.
macro_rules! columns {
    (|$verdict:ident, $mirror:ident| $($name:literal => $value:expr,)*) => {
        const NAMES: &[&str] = &[$($name),*];

        #[inline]
        fn write_columns($verdict: &Verdict, row: &mut Row) {
            let $mirror = &$verdict.replay.mirror;
            $(row.put($name, $value);)*
        }
    };
}

columns! { |verdict, mirror|
    "file" => Value::Text(Some(verdict.place.file)),
    "line" => Value::Number(Some(verdict.place.line)),
    "record" => Value::Number(Some(verdict.place.record)),
    "id" => Value::Text(verdict.labels.id.as_deref()),
    "event" => Value::Text(verdict.labels.event.as_deref()),
    "round" => Value::Text(verdict.labels.round.as_deref()),
    "ruleset" => Value::Word(Some(verdict.replay.ruleset.name())),
    "size" => Value::Number(verdict.replay.size.map(u64::from)),
    "p1" => Value::Text(verdict.labels.player(Player::P1)),
    "p2" => Value::Text(verdict.labels.player(Player::P2)),
    "status" => Value::Word(Some(verdict.status.name())),
    "turns" => Value::Number(Some(mirror.turns.into())),
    "forfeit_symmetries" => Value::Symmetries(mirror.forfeit.map_or(Symmetries::NONE, |it| it.symmetries)),
    "forfeit_turn" => Value::Number(mirror.forfeit.map(|forfeit| forfeit.turn.into())),
    "p1_score" => Value::Score(verdict.replay.scores.as_ref().map(|[p1, _]| p1)),
    "p2_score" => Value::Score(verdict.replay.scores.as_ref().map(|[_, p2]| p2)),
    "winner" => Value::Word(verdict.winner.map(Outcome::name)),
    "recorded_winner" => Value::Word(verdict.claims.outcome.map(Outcome::name)),
    "findings" => Value::Findings(verdict.findings),
    "opening_pairs" => Value::Number(Some(mirror.opening_pairs.into())),
    "break_turn" => Value::Number(mirror.broke.map(|broke| broke.turn.into())),
    "break_reason" => Value::Word(mirror.broke.map(|broke| broke.reason.name())),
    "run_pairs" => Value::Number(Some(mirror.run.map_or(0, |run| run.pairs.into()))),
    "run_start" => Value::Number(mirror.run.map(|run| run.start.into())),
    "run_symmetries" => Value::Symmetries(mirror.run.map_or(Symmetries::NONE, |run| run.symmetries)),
    "run_copier" => Value::Word(mirror.run.map(|run| run.copier.name())),
    "last_symmetric_turn" => Value::Number(verdict.replay.last_symmetric_turn.map(u64::from)),
    "message" => Value::Text(verdict.message().as_deref()),
}

pub struct Report {
    pub format: RowFormat,
    pub selection: Selection,
}

impl Report {
    fn header(&self) -> Vec<String> {
        let kept = self.selection.kept_names.iter().map(|name| format!("kept_{name}"));
        NAMES.iter().map(|&name| name.to_owned()).chain(kept).collect()
    }
}

impl Output for Report {
    type Part = Vec<u8>;
    type State = Framing;

    fn add(&self, part: &mut Vec<u8>, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        if self.selection.includes(verdict) {
            let mut row = Row::start(self.format, part);
            write_columns(verdict, &mut row);
            if !self.selection.kept_names.is_empty() {
                row.put_group("kept", self.selection.kept(verdict));
            }
            row.end();
        }
    }

    fn write(&self, framing: &mut Framing, rows: Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
        framing.write(self.format, || self.header(), &rows, out)
    }

    fn finish(&self, framing: &mut Framing, _: &Summary, out: &mut dyn Write) -> io::Result<()> {
        framing.finish(self.format, || self.header(), out)
    }
}
