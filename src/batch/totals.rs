//! The counts over some games.

use super::groups::Group;
use super::merge::{Merge, add_up, raise};
use crate::mirror::{Outcome, Player};
use crate::problem::Finding;
use crate::score::Score;
use crate::verdict::{Status, Verdict};

#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub games: u64,
    findings: [u64; Finding::ALL.len()],
    pub wins: [u64; 2],
    pub draws: u64,
    /// Of the games that have moves, those that `p1` won and those with any winner or a draw.
    pub played: [u64; 2],
    pub unfinished: u64,
    /// The invalid games whose recorded result counts.
    pub invalid_with_a_result: u64,
    pub best_score: Option<Score>,
    /// The games that the rate of forfeits is out of, if they are more than these.
    pub rate_base: Option<u64>,
}

impl Totals {
    #[inline]
    pub fn add(&mut self, verdict: &Verdict) {
        self.games += 1;
        if !verdict.findings.is_empty() {
            verdict.findings.iter().for_each(|finding| self.findings[finding as usize] += 1);
            self.invalid_with_a_result += u64::from(
                verdict.status == Status::Invalid
                    && verdict.winner.is_some()
                    && verdict.ruling.is_none(),
            );
        }
        for player in Player::BOTH {
            self.wins[player.index()] += u64::from(verdict.winner == Some(Outcome::Win(player)));
        }
        self.draws += u64::from(verdict.winner == Some(Outcome::Draw));
        let winner = verdict.winner.filter(|_| verdict.has_moves());
        add_up(
            &mut self.played,
            [winner == Some(Outcome::Win(Player::P1)), winner.is_some()].map(u64::from),
        );
        self.unfinished += u64::from(verdict.status == Status::Unfinished);
        verdict.replay.scores.iter().flatten().for_each(|score| raise(&mut self.best_score, score));
    }

    pub fn count(&self, finding: Finding) -> u64 {
        self.findings[finding as usize]
    }
}

impl Group for Totals {
    fn add_game(&mut self, verdict: &Verdict, _: Option<Player>) {
        self.add(verdict);
    }

    fn games(&self) -> u64 {
        self.games
    }

    fn rate_out_of(&mut self, whole: &Totals) {
        self.rate_base = Some(whole.games);
    }
}

impl Merge for Totals {
    fn merge(&mut self, other: Totals) {
        self.games += other.games;
        add_up(&mut self.findings, other.findings);
        add_up(&mut self.wins, other.wins);
        self.draws += other.draws;
        add_up(&mut self.played, other.played);
        self.unfinished += other.unfinished;
        self.invalid_with_a_result += other.invalid_with_a_result;
        self.best_score = self.best_score.take().max(other.best_score);
    }
}
