//! The columns of `stats`, and its output as CSV or JSON.
//!
//! Names and order are a promise to users. New columns go at the end.

pub mod table;

use std::io::{self, Write};

use super::rows::{Framing, Row, RowFormat, Value};
use super::{Output, Palette};
use crate::batch::{Groups, Key, Merge, Standing, Summary, Totals};
use crate::verdict::{Finding, Trace, Verdict};

/// A column's name, its shorter name in a table, and its value.
pub struct Column<T>(pub &'static str, pub &'static str, pub fn(&T) -> Value<'_>);

pub const TOTALS: [Column<Totals>; 13] = [
    Column("games", "games", |it| count(it.games)),
    Column("forfeits", "forfeits", |it| count(it.count(Finding::Forfeit))),
    Column("forfeit_rate", "rate", |it| rate(it.count(Finding::Forfeit), it.games)),
    Column("missed_forfeits", "missed", |it| count(it.count(Finding::MissedForfeit))),
    Column("wrongful_forfeits", "wrong", |it| count(it.count(Finding::WrongfulForfeit))),
    Column("p1_wins", "p1", |it| count(it.wins[0])),
    Column("p2_wins", "p2", |it| count(it.wins[1])),
    Column("draws", "draws", |it| count(it.draws)),
    Column("unfinished", "unfin.", |it| count(it.unfinished)),
    Column("invalid", "invalid", |it| count(it.count(Finding::Invalid))),
    Column("mismatches", "mism.", |it| count(it.count(Finding::Mismatch))),
    Column("echoes", "echoes", |it| count(it.count(Finding::Echo))),
    Column("best_score", "best", |it| Value::Score(it.best_score.as_ref())),
];

pub const STANDINGS: [Column<Standing>; 12] = [
    Column("games", "games", |it| count(it.games())),
    Column("as_p1", "p1", |it| count(it.games_as[0])),
    Column("as_p2", "p2", |it| count(it.games_as[1])),
    Column("wins", "won", |it| count(it.wins)),
    Column("losses", "lost", |it| count(it.losses)),
    Column("draws", "drawn", |it| count(it.draws)),
    Column("points", "points", |it| points(it.half_points())),
    Column("recorded_points", "recorded", |it| points(it.recorded_half_points)),
    Column("forfeits", "forfeits", |it| count(it.forfeits)),
    Column("forfeit_rate", "rate", |it| rate(it.forfeits, it.games_as[1])),
    Column("echoes", "echoes", |it| count(it.echoes)),
    Column("best_score", "best", |it| Value::Score(it.best_score.as_ref())),
];

pub const RATE_DECIMALS: usize = 4;

fn count(count: u64) -> Value<'static> {
    Value::Number(Some(count))
}

fn rate(part: u64, whole: u64) -> Value<'static> {
    Value::Decimal((whole > 0).then(|| part as f64 / whole as f64), RATE_DECIMALS)
}

fn points(half_points: u64) -> Value<'static> {
    Value::Decimal(Some(half_points as f64 / 2.0), 1)
}

pub struct Stats {
    pub key: Key,
    /// A table, if there is none.
    pub format: Option<RowFormat>,
    pub palette: Palette,
}

#[derive(Default)]
pub struct Tally {
    groups: Groups<Totals>,
    players: Groups<Standing>,
}

impl Output for Stats {
    type Part = Tally;
    type State = Tally;

    fn add(&self, part: &mut Tally, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        match self.key {
            Key::Player => part.players.add(verdict),
            key => part.groups.add(key, verdict),
        }
    }

    fn write(&self, tally: &mut Tally, part: Tally, _: &mut dyn Write) -> io::Result<()> {
        tally.groups.merge(part.groups);
        tally.players.merge(part.players);
        Ok(())
    }

    fn finish(&self, tally: &mut Tally, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        let Tally { groups, players } = std::mem::take(tally);
        let (key, palette) = (self.key, self.palette);
        let table = match (self.format, key) {
            (Some(format), Key::Batch) => {
                return self.rows(
                    format,
                    &TOTALS,
                    &[("all".to_owned(), summary.totals.clone())],
                    out,
                );
            }
            (Some(format), Key::Player) => {
                return self.rows(format, &STANDINGS, &players.sorted(key), out);
            }
            (Some(format), _) => return self.rows(format, &TOTALS, &groups.sorted(key), out),
            (None, Key::Batch) => table::batch(&summary.totals, palette),
            (None, Key::Player) => table::players(&players.sorted(key), palette),
            (None, _) => table::groups(key, &groups.sorted(key), palette),
        };
        out.write_all(table.as_bytes())
    }
}

impl Stats {
    fn rows<T>(
        &self,
        format: RowFormat,
        columns: &[Column<T>],
        rows: &[(String, T)],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let header = || {
            [self.key.name()]
                .into_iter()
                .chain(columns.iter().map(|it| it.0))
                .map(str::to_owned)
                .collect()
        };
        let (mut framing, mut bytes) = (Framing::default(), Vec::new());
        for (value, group) in rows {
            bytes.clear();
            let mut row = Row::start(format, &mut bytes);
            row.put(
                self.key.name(),
                match self.key {
                    Key::Size => Value::Number(value.parse().ok()),
                    _ => Value::Text(Some(value.as_str()).filter(|value| !value.is_empty())),
                },
            );
            columns.iter().for_each(|Column(name, _, value)| row.put(name, value(group)));
            row.end();
            framing.write(format, header, &bytes, out)?;
        }
        framing.finish(format, header, out)
    }
}
