//! The page's table for each event: its standings, and each player's games round by round.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use maud::{Markup, html};

use super::link;
use super::players::{GameCounts, name_cell, sideways};
use super::shown::{player_name, text};
use crate::batch::{
    Conventions, Doubts, Key, KeyedGroup, Merge, Points, Standing, Standings, Summary, rank,
};
use crate::mirror::{Outcome, Player};
use crate::output::phrases;
use crate::output::stats::columns::{Column, STANDINGS};
use crate::output::stats::table::{mark, show};
use crate::problem::{Spot, clipped, counted, grouped};
use crate::record::names;
use crate::verdict::{Trace, Verdict};

/// These keep the page within its size.
pub const MAX_GAMES: usize = 5000;
const MAX_ROWS: usize = 1500;
const MAX_ROUNDS: usize = 40;
const MAX_CELLS: usize = 20_000;

const COLUMNS: [&str; 4] = ["rank", "points", "recorded_points", "games"];

#[derive(Default)]
pub struct Events {
    standings: Standings,
    /// The games that have a round. Past the limit none is shown, so no table has gaps.
    games: Vec<Pairing>,
    pub count: usize,
}

struct Pairing {
    event: String,
    round: String,
    id: String,
    key: String,
    players: [Option<String>; 2],
    results: [&'static str; 2],
}

/// By a player's name and a round, the games that they played in it, and on which side.
type Cells<'g> = HashMap<(String, &'g str), Vec<(&'g Pairing, Player)>>;

pub fn keys(conventions: Conventions) -> [Key; 2] {
    [Key::event(), Key::player(conventions)]
}

impl Events {
    /// With no `trace`, there are too many games already.
    pub fn add(&mut self, keys: &[Key; 2], verdict: &Verdict, trace: Option<&dyn Fn() -> Trace>) {
        self.standings.add(keys, verdict, &mut Doubts::default());
        let labels = verdict.labels;
        let Some(round) =
            labels.round.as_deref().filter(|&round| round != "-" && !labels.is_nameless())
        else {
            return;
        };
        self.count += 1;
        let result = |side| match verdict.winner {
            Some(Outcome::Win(winner)) if winner == side => "1",
            Some(Outcome::Draw) => "½",
            None if verdict.is_undecided() => "?",
            _ => "0",
        };
        self.games.extend(trace.map(|trace| {
            Pairing {
                event: names::composed(labels.event.as_deref().unwrap_or_default()).into_owned(),
                // PGN writes the board after the round, as in 3.1.
                round: round
                    .split_once('.')
                    .filter(|it| it.0.parse::<u32>().is_ok())
                    .map_or(round, |it| it.0)
                    .to_owned(),
                id: text(&phrases::game(verdict)),
                key: link::key(verdict, &trace()),
                players: Player::BOTH.map(|side| labels.player(side).map(str::to_owned)),
                results: Player::BOTH.map(result),
            }
        }));
    }

    pub fn add_voided(&mut self, keys: &[Key; 2], verdict: &Verdict, spot: Spot) {
        self.standings.add_voided(keys, verdict, spot);
    }

    pub fn sections(
        mut self,
        keys: &[Key; 2],
        points: Points,
        summary: &Summary,
        counts: &GameCounts,
    ) -> Markup {
        self.standings.settle(keys, summary);
        let mut rows = self.standings.sorted(keys);
        rows.retain(|(values, _)| !values[1].is_empty());
        rank(&mut rows, 1, points);
        let mut games = HashMap::<&str, Vec<&Pairing>>::new();
        self.games
            .iter()
            .filter(|_| self.count <= MAX_GAMES)
            .for_each(|game| games.entry(&game.event).or_default().push(game));
        let events: Vec<&mut [KeyedGroup<Standing>]> =
            rows.chunk_by_mut(|one, other| one.0[0] == other.0[0]).collect();
        let (all, mut room, mut tables) = (events.len(), (MAX_ROWS, MAX_CELLS), Vec::new());
        for players in events {
            let games = games.get(&*players[0].0[0]).map_or(&[][..], Vec::as_slice);
            let mut rounds =
                Vec::from_iter(games.iter().map(|game| &*game.round).collect::<BTreeSet<_>>());
            rounds.sort_by(|one, other| keys[0].order(one, other));
            if rounds.len() > MAX_ROUNDS || rounds.len() * players.len() > room.1 {
                rounds.clear();
            }
            if players.len() <= room.0 && (all > 1 || !rounds.is_empty()) {
                room = (room.0 - players.len(), room.1 - rounds.len() * players.len());
                players.sort_by_key(|(_, standing)| Reverse(standing.points()));
                tables.push(table(players, &rounds, games, &keys[1], all > 1, counts));
            }
        }
        html! {
            @for table in &tables { (table) }
            @if all > 1 && tables.len() < all { p.where { "Left out for lack of room: the standings of " (counted((all - tables.len()) as u64, "event")) "." } }
            @if self.count > MAX_GAMES { p.where { "Games are shown round by round only where there are at most " (grouped(MAX_GAMES as u64)) "." } }
        }
    }
}

fn table(
    players: &[KeyedGroup<Standing>],
    rounds: &[&str],
    games: &[&Pairing],
    player: &Key,
    is_one_of_several: bool,
    counts: &GameCounts,
) -> Markup {
    let mut cells = Cells::new();
    for (game, side) in games.iter().flat_map(|&game| Player::BOTH.map(|side| (game, side))) {
        let name = game.players[side.index()].as_deref().map(|name| player.lookup_form(name));
        name.into_iter()
            .for_each(|name| cells.entry((name, &game.round)).or_default().push((game, side)));
    }
    let heading = match players.first().map_or("", |(values, _)| &values[0]) {
        _ if !is_one_of_several => "Round by round".to_owned(),
        "" => "Games with no event".to_owned(),
        event => text(&clipped(event)),
    };
    let columns: Vec<_> =
        COLUMNS.iter().filter_map(|&name| STANDINGS.iter().find(|it| it.0 == name)).collect();
    html! {
        section.event {
            h2 { (heading) }
            (sideways())
            div.scroll tabindex="0" role="region" aria-label=(heading) { table.players {
                thead { tr {
                    th scope="col" { "player" }
                    @for Column(_, short, _) in &columns { th scope="col" { (short) } }
                    @for round in rounds { th.round scope="col" { (text(&phrases::round(round))) } }
                } }
                tbody { @for (values, standing) in players { tr {
                    (name_cell(&values[1..], counts))
                    @for Column(name, _, value) in &columns {
                        @let sign = mark(standing, name);
                        td.corrected[!sign.is_empty()] { (sign) (show(value(standing))) }
                    }
                    @for &round in rounds { td.round {
                        @for (game, side) in cells.get(&(player.lookup_form(&values[1]), round)).into_iter().flatten() {
                            a data-game=(game.id) data-key=(game.key) {
                                b { (game.results[side.index()]) } " " (game.players[side.opponent().index()].as_deref().map_or("bye".to_owned(), player_name))
                            }
                        }
                    } }
                } } }
            } }
            @if !rounds.is_empty() { p.where { "Each round has the player's result and opponent: 1 is a win, ½ a draw, 0 a loss and ? undecided." } }
        }
    }
}

impl Merge for Events {
    fn merge(&mut self, mut other: Events) {
        self.standings.merge(other.standings);
        self.count += other.count;
        self.games.append(&mut other.games);
        self.games.truncate(MAX_GAMES);
    }
}
