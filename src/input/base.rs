//! What the first games of a log show of its base.

use crate::record::{Base, Moves, Record};

/// How many games are looked at.
const SAMPLE: u32 = 1000;

/// It takes games that were read as counting from 0.
#[derive(Clone, Copy, Default)]
pub struct BaseTally {
    pub games: u32,
    with_zero: u32,
    /// Those with a number that only a count from 1 reaches.
    with_size: u32,
}

impl BaseTally {
    pub fn add(&mut self, record: &Record) {
        let Moves::Jelmata(moves) = &record.moves else { return };
        if self.is_full() || !moves.were_given || moves.spelling.coordinates.base != Base::Unstated
        {
            return;
        }
        self.games += 1;
        let size = moves.size.unwrap_or(0);
        self.with_zero += u32::from(moves.points.iter().any(|&it| moves.spelling.is_lowest(it)));
        self.with_size +=
            u32::from(moves.points.iter().any(|&it| moves.spelling.is_just_past(it, size)));
    }

    pub fn is_full(&self) -> bool {
        self.games == SAMPLE
    }

    pub fn counts_from_one(&self) -> bool {
        self.with_size >= 2 && self.with_size > self.with_zero
    }
}
