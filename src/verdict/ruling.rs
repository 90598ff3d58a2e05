//! What an arbiter decided about a game.

use super::{Status, Verdict};
use crate::mirror::{Outcome, Player};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Decision {
    Outcome(Outcome),
    BothLost,
    /// The game is left out of the batch.
    Void,
}

impl Decision {
    pub const ALL: [Decision; 5] = [
        Decision::Outcome(Outcome::Win(Player::P1)),
        Decision::Outcome(Outcome::Win(Player::P2)),
        Decision::Outcome(Outcome::Draw),
        Decision::BothLost,
        Decision::Void,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Decision::Outcome(outcome) => outcome.name(),
            Decision::BothLost => "none",
            Decision::Void => "void",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Ruling {
    pub decision: Decision,
    pub note: Option<String>,
}

impl Ruling {
    pub fn note_or_decision(&self) -> &str {
        self.note.as_deref().unwrap_or(self.decision.name())
    }
}

impl<'a> Verdict<'a> {
    /// The findings stay as they are.
    pub fn follow(&mut self, ruling: &'a Ruling) {
        self.ruling = Some(ruling);
        self.winner = match ruling.decision {
            Decision::Outcome(outcome) => Some(outcome),
            Decision::BothLost | Decision::Void => None,
        };
        if self.status == Status::Unfinished {
            self.status = Status::Complete;
        }
    }
}
