//! How one log writes its Jelmata games. It can show that all of them are misread, although each is in order.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_64;

use super::merge::Merge;
use crate::games::{self, Rules};
use crate::problem::{Cause, Finding};
use crate::record::{Base, JelmataMoves, Moves, Style};
use crate::verdict::Verdict;

#[derive(Debug, Default)]
pub struct Habits {
    pub is_joined: bool,
    /// Moves are written as numbers, and nothing says what those count from.
    has_no_base: bool,
    has_zero: bool,
    counts_from_one: bool,
    trips_from_one: bool,
    /// The most moves of any game.
    longest: usize,
    /// While every game is short, the hashes of their ids.
    ids: HashSet<u64>,
    repeated_ids: u64,
}

/// A pair of moves.
const SHORT: usize = 2;
/// One repeat may be a board that two rounds share.
const REPEATS: u64 = 2;

impl Habits {
    #[inline]
    pub fn add(&mut self, verdict: &Verdict, rules: &Rules) {
        let Moves::Jelmata(moves) = &verdict.record.moves else { return };
        if moves.points.is_empty() {
            return;
        }
        self.longest = self.longest.max(moves.points.len());
        if let Some(id) = verdict.labels.id.as_deref().filter(|_| self.longest <= SHORT) {
            let is_plainly_a_game = verdict.claims.has_result() || verdict.record.is_announced;
            let is_repeated = !is_plainly_a_game && !self.ids.insert(xxh3_64(id.as_bytes()));
            self.repeated_ids += u64::from(is_repeated);
        }
        if !self.has_zero && moves.spelling.style != Style::Name {
            self.add_numbers(moves, verdict, rules);
        }
    }

    fn add_numbers(&mut self, moves: &JelmataMoves, verdict: &Verdict, rules: &Rules) {
        let base = moves.spelling.coordinates.base;
        self.counts_from_one |= base.number() == 1;
        self.has_zero =
            base.number() == 0 && moves.points.iter().any(|&point| moves.spelling.is_lowest(point));
        if base == Base::Unstated {
            self.has_no_base = true;
            let may_trip = !(self.has_zero
                || self.trips_from_one
                || verdict.findings.contains(Finding::Forfeit));
            self.trips_from_one |=
                may_trip && games::forfeits_counted_from_one(verdict.record, rules);
        }
    }

    /// `of_run` are those of all logs together.
    pub fn refusal(&self, of_run: &Habits) -> Option<Cause> {
        let ids_repeat = self.repeated_ids >= REPEATS;
        match self.longest {
            1 if ids_repeat => return Some(Cause::OneMoveGames),
            SHORT if ids_repeat && self.is_joined => return Some(Cause::TwoRowGames),
            _ => {}
        }
        let another_is_from_one = of_run.counts_from_one;
        let is_in_doubt = another_is_from_one || (self.trips_from_one && !of_run.has_zero);
        (self.has_no_base && !self.has_zero && is_in_doubt)
            .then_some(Cause::BaseInDoubt { another_is_from_one })
    }

    pub fn is_empty(&self) -> bool {
        self.longest == 0
    }

    /// Takes in what another log shows of its base.
    pub fn note_base_of(&mut self, log: &Habits) {
        self.has_zero |= log.has_zero;
        self.counts_from_one |= log.counts_from_one;
    }
}

impl Merge for Habits {
    fn merge(&mut self, other: Habits) {
        self.note_base_of(&other);
        self.is_joined |= other.is_joined;
        self.has_no_base |= other.has_no_base;
        self.trips_from_one |= other.trips_from_one;
        self.longest = self.longest.max(other.longest);
        self.repeated_ids += other.repeated_ids + self.ids.intersection(&other.ids).count() as u64;
        match self.longest <= SHORT && self.repeated_ids < REPEATS {
            true => self.ids.extend(other.ids),
            false => self.ids = HashSet::new(),
        }
    }
}
