//! What a format makes of the head of a file: the way to read the rest.

use crate::input::fields::join::Rows;
use crate::input::framing::{Block, Framer};

pub struct Plan {
    pub framer: Box<dyn Framer>,
    /// For a file whose records are moves, and must be joined into games.
    pub splitter: Option<Box<dyn Splitter>>,
}

/// Splits records that are moves into their values.
pub trait Splitter: Send + Sync {
    fn split(&self, block: &Block, rows: &mut Rows);

    /// Whether every move must give its turn.
    fn demands_turns(&self) -> bool;
}
