//! Choices that look random, and are the same on every run and every machine.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::mirror::{Symmetries, Symmetry};

pub struct Dice {
    seed: u64,
    throws: u64,
}

impl Dice {
    pub fn named(name: &str) -> Dice {
        Dice { seed: xxh3_64(name.as_bytes()), throws: 0 }
    }

    /// A number under `bound`, or 0 if there is none.
    pub fn below(&mut self, bound: usize) -> usize {
        self.throws += 1;
        let throw = xxh3_64_with_seed(&self.throws.to_le_bytes(), self.seed);
        throw.checked_rem(bound as u64).unwrap_or(0) as usize
    }

    pub fn choose(&mut self, symmetries: Symmetries) -> Option<Symmetry> {
        symmetries.iter().nth(self.below(symmetries.iter().count()))
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in 1..items.len() {
            items.swap(last, self.below(last + 1));
        }
    }
}
