//! One player's games.

use super::merge::{Merge, add_up, raise};
use crate::mirror::{Outcome, Player};
use crate::problem::Finding;
use crate::score::Score;
use crate::verdict::Verdict;

#[derive(Clone, Debug, Default)]
pub struct Standing {
    pub games_as: [u64; 2],
    pub wins: u64,
    pub losses: u64,
    pub draws: u64,
    pub recorded_half_points: u64,
    pub forfeits: u64,
    pub echoes: u64,
    pub best_score: Option<Score>,
}

impl Standing {
    pub fn add(&mut self, verdict: &Verdict, side: Player) {
        self.games_as[side.index()] += 1;
        self.wins += u64::from(verdict.winner == Some(Outcome::Win(side)));
        self.losses += u64::from(verdict.winner == Some(Outcome::Win(side.opponent())));
        self.draws += u64::from(verdict.winner == Some(Outcome::Draw));
        self.recorded_half_points += match verdict.claims.outcome {
            Some(Outcome::Win(winner)) if winner == side => 2,
            Some(Outcome::Draw) => 1,
            _ => 0,
        };
        self.forfeits +=
            u64::from(side == Player::P2 && verdict.findings.contains(Finding::Forfeit));
        let copied = verdict.replay.mirror.run.is_some_and(|run| run.copier == side);
        self.echoes += u64::from(copied && verdict.findings.contains(Finding::Echo));
        if let Some(scores) = &verdict.replay.scores {
            raise(&mut self.best_score, &scores[side.index()]);
        }
    }

    pub fn games(&self) -> u64 {
        self.games_as[0] + self.games_as[1]
    }

    pub fn half_points(&self) -> u64 {
        2 * self.wins + self.draws
    }

    /// Whether the audit gives other points than the records do.
    pub fn is_corrected(&self) -> bool {
        self.half_points() != self.recorded_half_points
    }
}

impl Merge for Standing {
    fn merge(&mut self, other: Standing) {
        add_up(&mut self.games_as, other.games_as);
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
        self.recorded_half_points += other.recorded_half_points;
        self.forfeits += other.forfeits;
        self.echoes += other.echoes;
        self.best_score = self.best_score.take().max(other.best_score);
    }
}
