//! Signs that a batch as a whole is being misread, although each record is in order.

use super::Merge;
use crate::record::{Moves, Record, Style};

#[derive(Debug, Default)]
pub struct Signs {
    pub jelmata_games: u64,
    has_numbers: bool,
    has_lowest: bool,
    pub has_result: bool,
}

impl Signs {
    #[inline]
    pub fn add(&mut self, record: &Record) {
        self.has_result |= record.claims.outcome.is_some() || !record.claims.ambiguities.is_empty();
        if let Moves::Jelmata(moves) = &record.moves {
            self.jelmata_games += 1;
            if !self.has_lowest && moves.spelling.style != Style::Name && !moves.points.is_empty() {
                self.has_numbers = true;
                self.has_lowest = moves.points.iter().any(|point| point.x == 0 || point.y == 0);
            }
        }
    }

    /// With 20 games and never a stone in the first row or column, the log most likely counts from 1.
    pub fn suggest_another_base(&self) -> bool {
        self.jelmata_games >= 20 && self.has_numbers && !self.has_lowest
    }
}

impl Merge for Signs {
    fn merge(&mut self, other: Signs) {
        self.jelmata_games += other.jelmata_games;
        self.has_numbers |= other.has_numbers;
        self.has_lowest |= other.has_lowest;
        self.has_result |= other.has_result;
    }
}
