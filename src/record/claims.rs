//! What a record says of how its game ended.

use super::Text;
use super::endings::{GivingUp, may_name_the_rule};
use crate::mirror::{Outcome, Symmetries};

/// Past this length, reasons that are read together take only one that claims a mirror forfeit.
const MAX_REASON_BYTES: usize = 4096;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claims<'a> {
    pub outcome: Option<Outcome>,
    /// The game is over and has no outcome: both lost, or a bye gave no points.
    pub no_winner: bool,
    /// The result is written as a forfeit, as `+/-` is.
    pub is_a_forfeit: bool,
    /// The moves end with `resign` or `timeout`.
    pub last_move: Option<GivingUp>,
    /// The log takes back the move on which the rule tripped, and the game goes on without it.
    pub is_forfeit_undone: bool,
    /// Digits with no leading zero.
    pub scores: [Text<'a>; 2],
    pub reason: Text<'a>,
    /// Those under which the mirror rule is said to have tripped, and the turn.
    pub symmetries: Option<Symmetries>,
    pub turn: Option<u32>,
}

impl<'a> Claims<'a> {
    /// Whether it says that the game is over, with or without a winner.
    #[inline]
    pub fn has_result(&self) -> bool {
        self.outcome.is_some() || self.no_winner
    }

    #[inline]
    pub fn add_reason(&mut self, reason: Text<'a>) {
        let Some(reason) = reason else { return };
        match &mut self.reason {
            None => self.reason = Some(reason),
            Some(all) if all.len() > MAX_REASON_BYTES && !may_name_the_rule(&reason) => {}
            Some(all) if all.len() > 2 * MAX_REASON_BYTES => {}
            Some(all) if all.split("; ").any(|known| known == reason) => {}
            Some(all) => *all = format!("{all}; {reason}").into(),
        }
    }
}
