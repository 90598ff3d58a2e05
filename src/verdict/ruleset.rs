//! The rule sets, and the words in which each names its sides and turns.

use crate::mirror::{Outcome, Player};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ruleset {
    #[default]
    Jelmata,
    Chess,
    Missoum,
    Howe,
    Go,
}

impl Ruleset {
    pub fn name(self) -> &'static str {
        match self {
            Ruleset::Jelmata => "jelmata",
            Ruleset::Chess => "chess",
            Ruleset::Missoum => "chess-missoum",
            Ruleset::Howe => "chess-howe",
            Ruleset::Go => "go",
        }
    }

    pub fn is_chess(self) -> bool {
        matches!(self, Ruleset::Chess | Ruleset::Missoum | Ruleset::Howe)
    }

    /// What people call a player's side.
    pub fn side(self, player: Player) -> &'static str {
        match self {
            Ruleset::Jelmata => player.name(),
            Ruleset::Go => ["Black", "White"][player.index()],
            Ruleset::Chess | Ruleset::Missoum | Ruleset::Howe => ["White", "Black"][player.index()],
        }
    }

    /// `a win for White`, or `a draw`.
    pub fn outcome(self, outcome: Outcome) -> String {
        match outcome {
            Outcome::Win(player) => format!("a win for {}", self.side(player)),
            Outcome::Draw => "a draw".to_owned(),
        }
    }
}

/// How people count the turns of a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Numbering {
    #[default]
    Turns,
    /// Chess moves. `skipped` half-moves came before the record's first.
    Chess { skipped: u32 },
    /// Howe's variant: after White's first, each side moves twice.
    Howe { skipped: u32 },
}

impl Numbering {
    /// The move number, as chess counts it, and the side that moves.
    pub fn locate(self, turn: u32) -> (u32, Player) {
        let half_moves = match self {
            Numbering::Turns => return (turn, Player::after(turn as usize + 1)),
            Numbering::Chess { skipped } => skipped + turn.saturating_sub(1),
            Numbering::Howe { skipped } => skipped + turn / 2,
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
