//! Totals that merge across workers.

mod groups;
mod signs;
mod warnings;

pub use groups::{Groups, Key};
pub use signs::Signs;
pub use warnings::{Warning, Warnings};

use crate::mirror::{Outcome, Player, Symmetries};
use crate::score::Score;
use crate::verdict::{Finding, Status, Verdict};

pub trait Merge: Default {
    fn merge(&mut self, other: Self);
}

/// The counts over some games.
#[derive(Clone, Debug, Default)]
pub struct Totals {
    pub games: u64,
    findings: [u64; Finding::ALL.len()],
    pub wins: [u64; 2],
    pub draws: u64,
    pub unfinished: u64,
    pub best_score: Option<Score>,
}

impl Totals {
    #[inline]
    pub fn add(&mut self, verdict: &Verdict) {
        self.games += 1;
        if !verdict.findings.is_empty() {
            verdict.findings.iter().for_each(|finding| self.findings[finding as usize] += 1);
        }
        for player in Player::BOTH {
            self.wins[player.index()] += u64::from(verdict.winner == Some(Outcome::Win(player)));
        }
        self.draws += u64::from(verdict.winner == Some(Outcome::Draw));
        self.unfinished += u64::from(verdict.status == Status::Unfinished);
        verdict.replay.scores.iter().flatten().for_each(|score| raise(&mut self.best_score, score));
    }

    pub fn count(&self, finding: Finding) -> u64 {
        self.findings[finding as usize]
    }
}

impl Merge for Totals {
    fn merge(&mut self, other: Totals) {
        self.games += other.games;
        add_up(&mut self.findings, other.findings);
        add_up(&mut self.wins, other.wins);
        self.draws += other.draws;
        self.unfinished += other.unfinished;
        self.best_score = self.best_score.take().max(other.best_score);
    }
}

/// One player's games.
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

/// What every run counts, whatever its output.
#[derive(Debug, Default)]
pub struct Summary {
    pub totals: Totals,
    pub forfeits_by_symmetry: [u64; 7],
    pub files: u64,
    pub unreadable: u64,
    /// These two depend on whole files, so only the ordered step fills them.
    pub signs: Signs,
    pub warnings: Warnings,
}

impl Summary {
    #[inline]
    pub fn add(&mut self, verdict: &Verdict) {
        self.totals.add(verdict);
        let tripped =
            verdict.replay.mirror.forfeit.map_or(Symmetries::NONE, |forfeit| forfeit.symmetries);
        tripped.iter().for_each(|symmetry| self.forfeits_by_symmetry[symmetry as usize] += 1);
    }
}

impl Merge for Summary {
    fn merge(&mut self, other: Summary) {
        self.totals.merge(other.totals);
        add_up(&mut self.forfeits_by_symmetry, other.forfeits_by_symmetry);
        self.files += other.files;
        self.unreadable += other.unreadable;
    }
}

#[inline]
fn raise(best: &mut Option<Score>, score: &Score) {
    if best.as_ref().is_none_or(|best| score > best) {
        *best = Some(score.clone());
    }
}

fn add_up<const N: usize>(sums: &mut [u64; N], other: [u64; N]) {
    sums.iter_mut().zip(other).for_each(|(sum, count)| *sum += count);
}
