//! Each player's games.

use std::collections::HashMap;

use super::groups::{Group, Groups, KeyedGroup};
use super::merge::{Merge, add_up, raise};
use super::points::Points;
use super::query::{Doubts, Key};
use super::summary::Summary;
use crate::mirror::{Outcome, Player};
use crate::problem::{Cause, Finding, Spot};
use crate::score::Score;
use crate::verdict::Verdict;

#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub games_as: [u64; 2],
    /// Wins, draws and losses, after the audit and as they were recorded.
    pub results: [u64; 3],
    pub recorded_results: [u64; 3],
    pub undecided: u64,
    pub forfeits: u64,
    pub missed_forfeits: u64,
    pub echoes: u64,
    pub best_score: Option<Score>,
    /// Games whose recorded win or draw has changed, and those that a ruling voided.
    pub corrected: u64,
    /// The games that the rate of forfeits is out of, if they are more than those as `p2`.
    pub rate_base: Option<u64>,
    /// These two are set by [`rank`], once every game is counted.
    pub worth: Points,
    pub rank: Option<u64>,
}

impl Group for Standing {
    fn add_game(&mut self, verdict: &Verdict, side: Option<Player>) {
        let Some(side) = side else { return };
        add_up(&mut self.recorded_results, result_of(side, verdict.claims.outcome));
        if verdict.is_void() {
            self.corrected += 1;
            return;
        }
        self.corrected += u64::from(verdict.is_corrected() && verdict.claims.outcome.is_some());
        self.undecided += u64::from(verdict.is_undecided());
        self.games_as[side.index()] += 1;
        add_up(&mut self.results, result_of(side, verdict.winner));
        self.forfeits +=
            u64::from(side == Player::P2 && verdict.findings.contains(Finding::Forfeit));
        self.missed_forfeits +=
            u64::from(side == Player::P2 && verdict.findings.contains(Finding::MissedForfeit));
        self.echoes += u64::from(verdict.echo().is_some_and(|run| run.copier == side));
        if let Some(scores) = &verdict.replay.scores {
            raise(&mut self.best_score, &scores[side.index()]);
        }
    }

    fn games(&self) -> u64 {
        self.games_as[0] + self.games_as[1]
    }

    fn rate_out_of(&mut self, whole: &Standing) {
        self.rate_base = Some(whole.games_as[1]);
    }
}

/// The standings of a run.
#[derive(Default)]
pub struct Standings {
    players: Groups<Standing>,
    /// A later record may show that a voided one counts nowhere, so each waits here until the run ends.
    voided: Vec<(Spot, Groups<Standing>)>,
}

impl Standings {
    pub fn add(&mut self, keys: &[Key], verdict: &Verdict, doubts: &mut Doubts) {
        self.players.add(keys, verdict, doubts);
    }

    /// `spot` is where the record is, by the whole path of its file.
    pub fn add_voided(&mut self, keys: &[Key], verdict: &Verdict, spot: Spot) {
        self.voided.push_mut((spot, Groups::default())).1.add(
            keys,
            verdict,
            &mut Doubts::default(),
        );
    }

    /// Counts the voided games, and then does what [`Groups::settle_names`] does.
    pub fn settle(
        &mut self,
        keys: &[Key],
        summary: &Summary,
    ) -> (Vec<(String, String)>, Vec<Cause>) {
        let counted = self.voided.drain(..).filter(|(spot, _)| !summary.superseded.contains(spot));
        counted.for_each(|(_, players)| self.players.merge(players));
        self.players.settle_names(keys)
    }

    /// A player who has only voided games has no row.
    pub fn sorted(self, keys: &[Key]) -> Vec<KeyedGroup<Standing>> {
        let mut rows = self.players.sorted(keys);
        rows.retain(|(_, standing)| standing.games() > 0);
        rows
    }
}

impl Merge for Standings {
    fn merge(&mut self, mut other: Standings) {
        self.players.merge(other.players);
        self.voided.append(&mut other.voided);
    }
}

fn result_of(side: Player, outcome: Option<Outcome>) -> [u64; 3] {
    [Outcome::Win(side), Outcome::Draw, Outcome::Win(side.opponent())]
        .map(|it| u64::from(outcome == Some(it)))
}

/// Ranks the named players by points, among the rows whose other keys are the same. Equals share a rank.
pub fn rank(rows: &mut [KeyedGroup<Standing>], player_key: usize, worth: Points) {
    let mut tables: HashMap<_, Vec<&mut Standing>> = HashMap::new();
    for (values, standing) in rows {
        standing.worth = worth;
        if !values[player_key].is_empty() {
            tables
                .entry((&values[..player_key], &values[player_key + 1..]))
                .or_default()
                .push(standing);
        }
    }
    for mut table in tables.into_values() {
        table.sort_by_key(|standing| -standing.points());
        let mut rank = 1;
        for equals in table.chunk_by_mut(|a, b| a.points() == b.points()) {
            equals.iter_mut().for_each(|standing| standing.rank = Some(rank));
            rank += equals.len() as u64;
        }
    }
}

impl Standing {
    /// In thousandths.
    pub fn points(&self) -> i64 {
        self.worth.of(self.results)
    }

    pub fn is_corrected(&self) -> bool {
        self.corrected > 0
    }
}

impl Merge for Standing {
    fn merge(&mut self, other: Standing) {
        add_up(&mut self.games_as, other.games_as);
        add_up(&mut self.results, other.results);
        add_up(&mut self.recorded_results, other.recorded_results);
        self.undecided += other.undecided;
        self.forfeits += other.forfeits;
        self.missed_forfeits += other.missed_forfeits;
        self.echoes += other.echoes;
        self.corrected += other.corrected;
        self.best_score = self.best_score.take().max(other.best_score);
    }
}
