//! One player's games.

use super::groups::Group;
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
    /// Games whose recorded winner the audit changes.
    pub corrected: u64,
    /// The games that the rate of forfeits is out of, if they are more than those as `p2`.
    pub rate_base: Option<u64>,
}

impl Group for Standing {
    fn add_game(&mut self, verdict: &Verdict, side: Option<Player>) {
        let Some(side) = side else { return };
        self.corrected +=
            u64::from(verdict.claims.outcome.is_some_and(|it| Some(it) != verdict.winner));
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

impl Standing {
    pub fn half_points(&self) -> u64 {
        2 * self.wins + self.draws
    }

    pub fn is_corrected(&self) -> bool {
        self.corrected > 0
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
        self.corrected += other.corrected;
        self.best_score = self.best_score.take().max(other.best_score);
    }
}
