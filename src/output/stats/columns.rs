//! The columns of `stats`.
//!
//! Names and order are a promise to users. New columns go at the end.

use crate::batch::{Group, Standing, Totals};
use crate::problem::Finding;
use crate::verdict::Datum;

/// A column's name, its shorter name in a table, and its value.
pub struct Column<T>(pub &'static str, pub &'static str, pub fn(&T) -> Datum<'_>);

pub const TOTALS: [Column<Totals>; 14] = [
    Column("games", "games", |it| count(it.games)),
    Column("forfeits", "forfeits", |it| count(it.count(Finding::Forfeit))),
    Column("forfeit_rate", "rate", |it| {
        rate(it.count(Finding::Forfeit), it.rate_base.unwrap_or(it.games))
    }),
    Column("missed_forfeits", "missed", |it| count(it.count(Finding::MissedForfeit))),
    Column("wrongful_forfeits", "wrong", |it| count(it.count(Finding::WrongfulForfeit))),
    Column("p1_wins", "p1", |it| count(it.wins[0])),
    Column("p2_wins", "p2", |it| count(it.wins[1])),
    Column("draws", "draws", |it| count(it.draws)),
    Column("unfinished", "unfin.", |it| count(it.unfinished)),
    Column("invalid", "invalid", |it| count(it.count(Finding::Invalid))),
    Column("mismatches", "mism.", |it| count(it.count(Finding::Mismatch))),
    Column("echoes", "echoes", |it| count(it.count(Finding::Echo))),
    Column("best_score", "best", |it| Datum::Score(it.best_score.as_ref())),
    Column("p1_win_rate", "p1 rate", |it| rate(it.played[0], it.played[1])),
];

pub const STANDINGS: [Column<Standing>; 15] = [
    Column("games", "games", |it| count(it.games())),
    Column("as_p1", "p1", |it| count(it.games_as[0])),
    Column("as_p2", "p2", |it| count(it.games_as[1])),
    Column("wins", "won", |it| count(it.results[0])),
    Column("losses", "lost", |it| count(it.results[2])),
    Column("draws", "drawn", |it| count(it.results[1])),
    Column("points", "points", |it| points(it, it.results)),
    Column("recorded_points", "recorded", |it| points(it, it.recorded_results)),
    Column("forfeits", "forfeits", |it| count(it.forfeits)),
    Column("forfeit_rate", "rate", |it| rate(it.forfeits, it.rate_base.unwrap_or(it.games_as[1]))),
    Column("echoes", "echoes", |it| count(it.echoes)),
    Column("best_score", "best", |it| Datum::Score(it.best_score.as_ref())),
    Column("corrected", "corr.", |it| count(it.corrected)),
    Column("undecided", "undec.", |it| count(it.undecided)),
    Column("rank", "rank", |it| Datum::Number(it.rank)),
];

pub const RATE_DECIMALS: usize = 4;

fn count(count: u64) -> Datum<'static> {
    Datum::Number(Some(count))
}

fn rate(part: u64, whole: u64) -> Datum<'static> {
    Datum::Decimal((whole > 0).then(|| part as f64 / whole as f64), RATE_DECIMALS)
}

fn points(standing: &Standing, results: [u64; 3]) -> Datum<'static> {
    Datum::Decimal(Some(standing.worth.of(results) as f64 / 1000.0), standing.worth.decimals())
}
