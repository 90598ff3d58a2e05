//! What every run counts, whatever its output.

use std::collections::HashSet;

use super::grounds::Grounds;
use super::merge::{Merge, add_up};
use super::namesakes::Namesakes;
use super::query::Doubts;
use super::repeats::Repeats;
use super::totals::Totals;
use crate::mirror::{Symmetries, Symmetry};
use crate::problem::{Cause, Spot};
use crate::verdict::Verdict;

#[derive(Debug, Default)]
pub struct Summary {
    pub totals: Totals,
    pub forfeits_by_symmetry: [u64; Symmetry::ALL.len()],
    pub grounds: Grounds,
    pub repeats: Repeats,
    /// The games that `--where` left out, and the values that it could not read.
    pub left_out: u64,
    pub doubts: Doubts,
    /// Those among them that lack a field which it tests.
    pub left_out_untested: u64,
    pub corrected: u64,
    /// The games that count and have a ruling, and those that a ruling left out.
    pub ruled: u64,
    pub void: u64,
    /// The voided records that count nowhere, as another record stands for their game.
    pub superseded: HashSet<Spot>,
    pub namesakes: Namesakes,
    pub skipped_duplicates: u64,
    /// Those among them that name no player, and so may be other people's games.
    pub skipped_nameless: u64,
    // Only the review counts the rest.
    pub files: u64,
    pub unreadable: u64,
    pub refusals: u64,
    pub warnings: u64,
}

impl Summary {
    #[inline]
    pub fn add(&mut self, verdict: &Verdict) {
        self.totals.add(verdict);
        self.repeats.add(verdict);
        self.grounds.add(verdict);
        self.corrected += u64::from(verdict.is_corrected());
        self.ruled += u64::from(verdict.ruling.is_some());
        let tripped =
            verdict.replay.mirror.forfeit.map_or(Symmetries::NONE, |forfeit| forfeit.symmetries);
        tripped.iter().for_each(|symmetry| self.forfeits_by_symmetry[symmetry as usize] += 1);
    }

    /// Whether games may be missing, misread or counted twice.
    pub fn has_errors(&self) -> bool {
        self.unreadable + self.refusals > 0
    }

    /// What the points of standings rest on, where that is not the audit.
    pub fn limits_of_standings(&self) -> impl Iterator<Item = Cause> {
        let lacks_results = self.grounds.with_a_result == 0 && self.totals.unfinished > 0;
        let invalid = Some(self.totals.invalid_with_a_result).filter(|&games| games > 0);
        lacks_results
            .then_some(Cause::NoResults)
            .into_iter()
            .chain(invalid.map(|games| Cause::InvalidInStandings { games }))
    }
}

impl Merge for Summary {
    fn merge(&mut self, other: Summary) {
        self.totals.merge(other.totals);
        add_up(&mut self.forfeits_by_symmetry, other.forfeits_by_symmetry);
        self.grounds.merge(other.grounds);
        self.corrected += other.corrected;
        self.ruled += other.ruled;
        self.void += other.void;
        self.superseded.extend(other.superseded);
        self.namesakes.merge(other.namesakes);
        self.repeats.merge(other.repeats);
        self.left_out += other.left_out;
        self.left_out_untested += other.left_out_untested;
        self.doubts.merge(other.doubts);
        self.skipped_duplicates += other.skipped_duplicates;
        self.skipped_nameless += other.skipped_nameless;
    }
}
