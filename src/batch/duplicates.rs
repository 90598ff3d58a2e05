//! Finds games that are in the batch twice. It is shown every game in input order.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use foldhash::HashMap;

use crate::limits::MAX_GAMES_COMPARED;
use crate::mirror::Outcome;
use crate::problem::{Cause, Spot};
use crate::verdict::Verdict;

/// What becomes of a duplicate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handling {
    Warn,
    Skip,
    Off,
}

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub handling: Handling,
    pub is_capped: bool,
}

/// What a worker notes of a game.
pub struct Sighting {
    /// Among a billion games, two different ones share 96 bits in one batch of 10¹¹.
    identity: [u32; 3],
    pub line: u64,
    pub record: u64,
    /// A bit for the recorded winner, or none.
    winner: u8,
    is_nameless: bool,
}

impl Sighting {
    pub fn new(identity: u128, verdict: &Verdict) -> Sighting {
        let winner = verdict.claims.outcome.map_or(0, |outcome| match outcome {
            Outcome::Win(player) => 1 << player.index(),
            Outcome::Draw => 4,
        });
        let identity = [0, 32, 64].map(|shift| (identity >> shift) as u32);
        let (place, is_nameless) = (verdict.place, verdict.labels.is_nameless());
        Sighting { identity, line: place.line, record: place.record, winner, is_nameless }
    }
}

/// Where a game was first seen. With its identity it takes 24 bytes.
struct Original {
    file: u32,
    line: u32,
    winners: u8,
}

pub enum Ruling {
    Skip,
    Warn(Cause),
}

pub struct Duplicates {
    policy: Policy,
    /// Many small tables, as one would need twice its memory while it grows.
    originals: Vec<HashMap<[u32; 3], Original>>,
    files: Vec<Arc<str>>,
    distinct: usize,
    /// The cap is reached.
    pub has_stopped: bool,
}

impl Duplicates {
    pub fn new(policy: Policy) -> Duplicates {
        let originals = (0..64).map(|_| HashMap::default()).collect();
        Duplicates { policy, originals, files: Vec::new(), distinct: 0, has_stopped: false }
    }

    /// `None` for a game that is new, or that comes after the cap.
    pub fn rule(&mut self, file: &Arc<str>, game: &Sighting) -> Option<Ruling> {
        if self.has_stopped {
            return None;
        }
        let table = game.identity[0] as usize % self.originals.len();
        match self.originals[table].entry(game.identity) {
            Entry::Occupied(entry) => {
                let original = entry.into_mut();
                let has_another_winner = game.winner & !original.winners != 0;
                original.winners |= game.winner;
                if self.policy.handling == Handling::Skip && !has_another_winner {
                    return Some(Ruling::Skip);
                }
                let file = self.files[original.file as usize].clone();
                return Some(Ruling::Warn(Cause::Duplicate {
                    first: Spot { file, line: original.line.into() },
                    has_another_winner,
                    is_nameless: game.is_nameless,
                }));
            }
            Entry::Vacant(_) if self.policy.is_capped && self.distinct == MAX_GAMES_COMPARED => {
                self.has_stopped = true
            }
            Entry::Vacant(entry) => {
                if self.files.last().is_none_or(|last| !Arc::ptr_eq(last, file)) {
                    self.files.push(Arc::clone(file));
                }
                let line = game.line.try_into().unwrap_or(u32::MAX);
                entry.insert(Original {
                    file: self.files.len() as u32 - 1,
                    line,
                    winners: game.winner,
                });
                self.distinct += 1;
            }
        }
        None
    }
}
