//! What every run counts, whatever its output.

use super::merge::{Merge, add_up};
use super::query::Doubts;
use super::repeats::Repeats;
use super::signs::Signs;
use super::totals::Totals;
use crate::mirror::{Symmetries, Symmetry};
use crate::problem::Cause;
use crate::verdict::Verdict;

#[derive(Debug, Default)]
pub struct Summary {
    pub totals: Totals,
    pub forfeits_by_symmetry: [u64; Symmetry::ALL.len()],
    pub signs: Signs,
    pub repeats: Repeats,
    /// The games that `--where` left out, and the values that it could not read.
    pub left_out: u64,
    pub doubts: Doubts,
    pub skipped_duplicates: u64,
    /// Those among them that name no player, and so may be other people's games.
    pub skipped_nameless: u64,
    // Only the review counts the rest.
    pub files: u64,
    pub unreadable: u64,
    pub warnings: u64,
}

impl Summary {
    #[inline]
    pub fn add(&mut self, verdict: &Verdict) {
        self.totals.add(verdict);
        self.repeats.add(verdict);
        let tripped =
            verdict.replay.mirror.forfeit.map_or(Symmetries::NONE, |forfeit| forfeit.symmetries);
        tripped.iter().for_each(|symmetry| self.forfeits_by_symmetry[symmetry as usize] += 1);
    }
}

impl Summary {
    /// What keeps games out of the points of standings.
    pub fn limits_of_standings(&self) -> impl Iterator<Item = Cause> {
        let lacks_results = !self.signs.has_result && self.totals.unfinished > 0;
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
        self.signs.merge(other.signs);
        self.repeats.merge(other.repeats);
        self.left_out += other.left_out;
        self.doubts.merge(other.doubts);
        self.skipped_duplicates += other.skipped_duplicates;
        self.skipped_nameless += other.skipped_nameless;
    }
}
