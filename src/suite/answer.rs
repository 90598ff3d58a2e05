//! What the referee says of a list of moves.

use super::Rule;
use crate::games::jelmata::Game;
use crate::mirror::{Cell, Forfeit, Outcome, Player};
use crate::score::Score;

/// `[x, y]`, on the board or off it.
pub type Move = [i32; 2];

pub struct Answer {
    pub illegal_turn: Option<usize>,
    pub forfeit: Option<Forfeit>,
    pub scores: [Score; 2],
    pub result: Option<Outcome>,
}

impl Answer {
    /// `None` if a move before the last is illegal.
    pub fn of(size: u8, rule: Rule, moves: &[Move]) -> Option<Answer> {
        let mut game = Game::with_rule(size, rule.pairs, rule.symmetries).ok()?;
        let refused = moves.iter().position(|&it| cell(it).is_none_or(|at| game.play(at).is_err()));
        let illegal_turn = refused.map(|index| index + 1);
        if illegal_turn.is_some_and(|turn| turn < moves.len()) {
            return None;
        }
        Some(Answer {
            illegal_turn,
            forfeit: game.forfeit(),
            scores: Player::BOTH.map(|player| game.score(player)),
            result: game.outcome(),
        })
    }

    pub fn is_forfeit(&self) -> bool {
        self.illegal_turn.is_none() && self.forfeit.is_some()
    }

    /// Whether all moves are legal and the rule does not trip.
    pub fn is_fair(&self) -> bool {
        self.illegal_turn.is_none() && self.forfeit.is_none()
    }

    /// Whether the last move is refused, in a game that nobody has forfeited.
    pub fn is_refusal(&self) -> bool {
        self.illegal_turn.is_some() && self.forfeit.is_none()
    }

    /// Whether the board is full and the scores give this result.
    pub fn ends_in(&self, outcome: Outcome) -> bool {
        self.is_fair() && self.result == Some(outcome)
    }
}

pub fn cell([x, y]: Move) -> Option<Cell> {
    Some(Cell::new(x.try_into().ok()?, y.try_into().ok()?))
}

pub fn as_move(cell: Cell) -> Move {
    [cell.x.into(), cell.y.into()]
}
