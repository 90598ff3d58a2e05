//! Mirror play on a square board, whatever the game: the symmetries, the opening rule and runs.
//!
//! A game says which [`Symmetries`] each turn fits as a reply to the one before. The `Tracker` makes
//! the opening mirror, the forfeit and the longest run of that.

#[cfg(feature = "cli")]
mod evidence;
mod symmetry;
mod tracker;

#[cfg(feature = "cli")]
pub(crate) use evidence::{Chance, Sieve, Stretch};
pub use symmetry::{Cell, Symmetries, Symmetry, UnknownSymmetry};
pub use tracker::Forfeit;
pub(crate) use tracker::{BreakReason, Mirror, Run, Tracker};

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
    ///
    /// ```
    /// # use mirror_audit::Player;
    /// assert_eq!(Player::P1.opponent(), Player::P2);
    /// ```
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
///
/// ```
/// # use mirror_audit::{Cell, Game, Outcome, Player};
/// let mut game = Game::new(5)?;
/// for (x, y) in [(0, 1), (1, 0), (1, 3), (3, 1), (2, 4), (4, 2)] {
///     game.play(Cell::new(x, y))?;
/// }
/// assert_eq!(game.outcome(), Some(Outcome::Win(Player::P1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
