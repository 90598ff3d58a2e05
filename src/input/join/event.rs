//! One record of a log of moves, as a few numbers.

use super::timestamp::Time;
use crate::input::fields::Field;
use crate::record::{GivingUp, Point, Style};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Event {
    /// The place of its file among those that have given events.
    pub file: u32,
    pub line: u64,
    pub time: Time,
    /// The number that the record gives itself, and the field that holds it.
    pub number: Option<(Field, u32)>,
    pub play: Play,
    /// The places of two entries in the table of details. The first has its kind, its player and what it says of
    /// its game. The second has the values that are only carried along, which never tell two records apart.
    pub facts: u32,
    pub extras: u32,
}

/// What stands where a record has its move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Play {
    #[default]
    Absent,
    /// The record has a cell or a key for a move, and that is empty.
    Blank,
    Stone(Point, Style),
    GivesUp(GivingUp),
    /// The table of faults has the cause.
    Unreadable,
}

impl Event {
    pub fn has_move(&self) -> bool {
        !matches!(self.play, Play::Absent | Play::Blank)
    }

    pub fn turn(&self) -> Option<u32> {
        self.number.filter(|&(field, _)| field == Field::Turn).map(|(_, turn)| turn)
    }

    pub fn cell(&self) -> Option<Point> {
        if let Play::Stone(point, _) = self.play { Some(point) } else { None }
    }

    /// Whether the two put a stone on one cell, however they write it, or else do the same.
    pub fn plays_like(&self, other: &Event) -> bool {
        self.play == other.play || self.cell().is_some_and(|cell| other.cell() == Some(cell))
    }
}
