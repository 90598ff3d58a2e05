//! The page's tables of people: the standings, and who stands out in screening.

use std::cmp::Reverse;
use std::collections::HashMap;

use maud::{Markup, html};

use super::shown::{player_name, text};
use crate::batch::{KeyedGroup, Merge, Points, Screened, Standing, rank};
use crate::mirror::Player;
use crate::output::stats::columns::{Column, STANDINGS};
use crate::output::stats::table::{legend, mark, show};
use crate::output::{phrases, screen};
use crate::problem::{Cause, Fact, counted, grouped};
use crate::record::Labels;
use crate::verdict::Datum;

const MAX_PLAYERS: usize = 1000;
const MAX_STANDING_OUT: usize = 100;

/// Each player's games, listed or not. A game against oneself is one game, where the standings count two sides.
#[derive(Default)]
pub struct GameCounts(HashMap<String, u64>);

impl GameCounts {
    pub fn add(&mut self, labels: &Labels) {
        let [p1, p2] = Player::BOTH.map(|side| labels.player(side).map(player_name));
        let opponent = p2.filter(|name| Some(name) != p1.as_ref());
        for name in p1.into_iter().chain(opponent) {
            *self.0.entry(name).or_default() += 1;
        }
    }

    pub fn rename(&mut self, spellings: &[(String, String)]) {
        for (rarer, usual) in spellings {
            let games = self.0.remove(&player_name(rarer)).unwrap_or(0);
            *self.0.entry(player_name(usual)).or_default() += games;
        }
    }
}

impl Merge for GameCounts {
    fn merge(&mut self, other: GameCounts) {
        for (name, games) in other.0 {
            *self.0.entry(name).or_default() += games;
        }
    }
}

/// `limits` are the run's notes on what the points rest on.
pub fn standings(
    mut players: Vec<KeyedGroup<Standing>>,
    points: Points,
    limits: impl Iterator<Item = Cause>,
    counts: &GameCounts,
) -> Markup {
    let notes = html! { @for cause in limits { p.note { strong { "Note: " } (text(phrases::without_cure(&cause.published().to_string()))) } } };
    players.retain(|(name, _)| name != &[""]);
    rank(&mut players, 0, points);
    let corrected = |players: &[KeyedGroup<Standing>]| {
        players.iter().filter(|(_, it)| it.is_corrected()).count()
    };
    let (all, all_corrected) = (players.len(), corrected(&players));
    if all > MAX_PLAYERS {
        players.sort_by_key(|(_, standing)| Reverse((standing.is_corrected(), standing.points())));
        players.truncate(MAX_PLAYERS);
    }
    players.sort_by_key(|(_, standing)| Reverse(standing.points()));
    // A phone shows only the first few columns.
    let mut columns = STANDINGS.each_ref();
    columns.sort_by_key(|Column(name, ..)| {
        (*name != "rank", !name.ends_with("points"), !matches!(*name, "corrected" | "undecided"))
    });
    let head = |name: &str| html! { th scope="col" { button type="button" value=(name) { (name.replace('_', " ")) } span.on-paper { (name.replace('_', " ")) } } };
    html! {
        @if players.is_empty() {
            (notes)
        } @else {
            section #players data-left-out=(all - players.len()) {
                h2 #players-heading { "Players" }
                (notes)
                div.filter { label { "Find a player" input #name type="search" autocomplete="off"; } }
                p #players-count .where role="status" {}
                (sideways())
                div.scroll tabindex="0" role="region" aria-labelledby="players-heading" {
                    table.players {
                        thead { tr { (head("player")) @for Column(name, ..) in columns { (head(name)) } } }
                        tbody {
                            @for (player, standing) in &players {
                                tr {
                                    (name_cell(player, counts))
                                    @for Column(name, _, value) in columns {
                                        @let sign = mark(standing, name);
                                        td.corrected[!sign.is_empty()] data-value=[exact(value(standing))] { (sign) (show(value(standing))) }
                                    }
                                }
                            }
                        }
                    }
                }
                p.where {
                    @let [win, draw, loss] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|result| points.of(result) as f64 / 1000.0);
                    "The points for a win, a draw and a loss are " (win) ", " (draw) " and " (loss) ". They follow the audit and the rulings, with no tie-breaks."
                    @for meaning in legend(&players) { " " (meaning) }
                    @if all > MAX_PLAYERS {
                        " Corrected players come first, then those with most points. Left out: "
                        (counted((all - MAX_PLAYERS) as u64, "player")) ", " (grouped((all_corrected - corrected(&players)) as u64)) " of them corrected."
                    }
                }
            }
        }
    }
}

/// Only those who stand out are named, since a flagged game alone says little about anyone.
pub fn screening(mut screened: Screened, counts: &GameCounts) -> Markup {
    let mut players = screened.take_comparisons();
    players.retain(|(_, player)| player.stands_out());
    html! {
        @if screened.flagged > 0 {
            section #screening {
                h2 #screening-heading { "Screening for copying" }
                @if players.is_empty() {
                    p { (counted(screened.flagged, "side")) " with many twin moves, marked \"worth a look\" below. No player stands out from the others." }
                } @else {
                    (sideways())
                    div.scroll tabindex="0" role="region" aria-labelledby="screening-heading" { table.players {
                        thead { tr { @for head in ["stands out", "games", "flagged", "expected", "evidence"] { th scope="col" { (head) } } } }
                        tbody {
                            @for (name, player) in players.iter().take(MAX_STANDING_OUT) {
                                tr { (name_cell(name, counts)) @for column in &screen::PLAYER_COLUMNS[..4] { td { (show(column.2(player))) } } }
                            }
                        }
                    } }
                    @if players.len() > MAX_STANDING_OUT { p { "Left out: " (counted((players.len() - MAX_STANDING_OUT) as u64, "player")) " with less evidence." } }
                    p.where { (screen::meaning()) }
                }
            }
        }
    }
}

/// Stands before a table. The script hides it while the table fits.
pub fn sideways() -> Markup {
    html! { p.where.sideways.on-screen { "Scroll the table sideways for more columns →" } }
}

/// The script makes the name a link to that player's games.
pub fn name_cell(name: &[String], counts: &GameCounts) -> Markup {
    let name = player_name(&name.concat());
    html! { th scope="row" { a data-player data-games=[counts.0.get(&name)] { (name) } } }
}

/// What a cell is sorted by, where its text is rounded.
fn exact(value: Datum) -> Option<String> {
    match value {
        Datum::Decimal(Some(number), decimals) if decimals > 1 => Some(format!("{number:.4}")),
        Datum::Score(Some(score)) if score.to_u64().is_none_or(|it| it > 999_999_999) => {
            let digits = score.to_string();
            Some(format!("0.{}e{}", &digits[..9], digits.len()))
        }
        _ => None,
    }
}
