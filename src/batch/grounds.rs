//! What the records gave the audit to compare, and so what a pass rests on.

use super::merge::Merge;
use crate::mirror::{Outcome, Player};
use crate::problem::Finding;
use crate::record::Moves;
use crate::verdict::Verdict;

#[derive(Debug, Default)]
pub struct Grounds {
    pub with_a_result: u64,
    pub with_scores: u64,
    pub with_a_reason: u64,
    /// Forfeits whose record ends at the right move, and gives `p1` the win.
    pub enforced_forfeits: u64,
    /// Those that end at the right move, and give no result at all.
    pub unproven_forfeits: u64,
    /// The Jelmata games that could be replayed, and so could have tripped the rule.
    pub jelmata_games: u64,
    /// `p1` has won a game before its end, as by a forfeit.
    pub has_an_early_win: bool,
}

impl Grounds {
    #[inline]
    pub fn add(&mut self, verdict: &Verdict) {
        let Verdict { claims, findings, replay, .. } = verdict;
        self.with_a_result += u64::from(claims.has_result());
        self.with_scores += u64::from(claims.scores != [None, None]);
        self.with_a_reason += u64::from(claims.reason.is_some() || claims.symmetries.is_some());
        let is_jelmata = matches!(verdict.record.moves, Moves::Jelmata(_));
        self.jelmata_games += u64::from(
            is_jelmata && replay.mirror.turns > 0 && !findings.contains(Finding::Invalid),
        );
        let ends_rightly =
            findings.contains(Finding::Forfeit) && !findings.contains(Finding::MissedForfeit);
        let is_ambiguous = || verdict.problems.iter().any(|it| it.cause.is_an_ambiguous_result());
        self.unproven_forfeits +=
            u64::from(ends_rightly && claims.outcome.is_none() && !is_ambiguous());
        if claims.outcome == Some(Outcome::Win(Player::P1)) {
            self.enforced_forfeits += u64::from(ends_rightly);
            self.has_an_early_win |= is_jelmata
                && findings.is_empty()
                && replay.ending.is_none()
                && replay.mirror.turns > 0;
        }
    }
}

impl Merge for Grounds {
    fn merge(&mut self, other: Grounds) {
        self.with_a_result += other.with_a_result;
        self.with_scores += other.with_scores;
        self.with_a_reason += other.with_a_reason;
        self.enforced_forfeits += other.enforced_forfeits;
        self.unproven_forfeits += other.unproven_forfeits;
        self.jelmata_games += other.jelmata_games;
        self.has_an_early_win |= other.has_an_early_win;
    }
}
