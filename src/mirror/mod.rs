//! Mirror play on a square board, whatever the game: the symmetries, the opening rule and runs.

mod symmetry;
mod tracker;

pub use symmetry::{Cell, Symmetries, Symmetry, UnknownSymmetry};
pub use tracker::Forfeit;
pub(crate) use tracker::{BreakReason, Mirror, Tracker};

/// One of the two sides of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Moves first: green in Jelmata.
    P1,
    /// Replies, and is the only one who can forfeit: cyan in Jelmata.
    P2,
}

impl Player {
    pub(crate) const BOTH: [Player; 2] = [Player::P1, Player::P2];

    /// The other side.
    #[must_use]
    pub fn opponent(self) -> Player {
        match self {
            Player::P1 => Player::P2,
            Player::P2 => Player::P1,
        }
    }

    /// Who moves next when `turns` alternating turns have been played.
    pub(crate) fn after(turns: usize) -> Player {
        Player::BOTH[turns % 2]
    }

    pub(crate) fn index(self) -> usize {
        self as usize
    }

    pub(crate) fn name(self) -> &'static str {
        ["p1", "p2"][self.index()]
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This player won.
    Win(Player),
    /// Neither player won.
    Draw,
}

impl Outcome {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Outcome::Win(player) => player.name(),
            Outcome::Draw => "draw",
        }
    }
}
