//! What a game says about itself: its limits, and the words in which it names its sides and turns.

use std::num::NonZeroU32;

use super::Look;
use crate::mirror::{Outcome, Player, Symmetries};

/// Nothing here has a default, so a new game that leaves out a part does not compile.
#[derive(Debug)]
pub struct Ruleset {
    /// The value of the `ruleset` column.
    pub name: &'static str,
    /// A sentence on its rules, where its games would look misplayed without one.
    pub explanation: Option<&'static str>,
    /// What people call `p1` and `p2`.
    pub sides: [&'static str; 2],
    /// Those under which a move can have a twin.
    pub symmetries: Symmetries,
    pub forfeit_pairs: Limit,
    pub echo_pairs: Limit,
    /// The rules make every reply a twin, so that mirroring is no choice.
    pub demands_twins: bool,
    /// The board always has the same size, which then goes without saying.
    pub has_one_size: bool,
    pub has_scores: bool,

    /// `--base`, `--axes` and `--origin` bear on its moves.
    pub takes_coordinates: bool,
    pub look: &'static Look,
}

/// A number of pairs at which something happens, and which an option can set.
#[derive(Clone, Copy, Debug)]
pub enum Limit {
    Never,
    OnlyIfAsked,
    ByDefault(u32),
}

impl Limit {
    #[inline]
    pub fn given(self, asked: Option<NonZeroU32>) -> Option<NonZeroU32> {
        match self {
            Limit::Never => None,
            Limit::OnlyIfAsked => asked,
            Limit::ByDefault(pairs) => asked.or(NonZeroU32::new(pairs)),
        }
    }
}

impl Ruleset {
    pub fn side(&self, player: Player) -> &'static str {
        self.sides[player.index()]
    }

    /// `a win for White`, or `a draw`.
    pub fn outcome(&self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Win(player) => format!("a win for {}", self.side(player)),
            Outcome::Draw => "a draw".to_owned(),
        }
    }
}

/// How people count the turns of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbering {
    Turns,
    /// A number for each two turns, as in chess. `skipped` half-moves came before the record's first.
    Moves {
        skipped: u32,
    },
    /// The same where, after the first turn, each side moves twice.
    DoubleMoves {
        skipped: u32,
    },
}

impl Numbering {
    /// Whether a move's name holds its number, as `6...Bxf2+` does.
    pub fn is_in_names(self) -> bool {
        self != Numbering::Turns
    }

    /// The move number, as chess counts it, and the side that moves.
    pub fn locate(self, turn: u32) -> (u32, Player) {
        let half_moves = match self {
            Numbering::Turns => return (turn, Player::after(turn as usize + 1)),
            Numbering::Moves { skipped } => skipped + turn.saturating_sub(1),
            Numbering::DoubleMoves { skipped } => skipped + turn / 2,
        };
        (half_moves / 2 + 1, Player::after(half_moves as usize))
    }

    /// `turn 12`, or `move 6` in chess.
    pub fn name(self, turn: u32) -> String {
        format!(
            "{} {}",
            if self == Numbering::Turns { "turn" } else { "move" },
            self.locate(turn).0
        )
    }

    /// A chess move with its number: `6. Bxf7+` or `6...Bxf2+`.
    pub fn number(self, turn: u32, written: &str) -> String {
        match self.locate(turn) {
            (number, Player::P1) => format!("{number}. {written}"),
            (number, Player::P2) => format!("{number}...{written}"),
        }
    }
}
