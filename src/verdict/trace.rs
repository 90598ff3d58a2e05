//! A replay turn by turn, with all that is needed to draw it without knowing the rules.

use crate::mirror::{Cell, Player, Symmetries};

/// Something that stands on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Man {
    pub owner: Player,
    pub figure: Figure,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// A stone and the turn that placed it, which is 0 for a setup stone.
    Stone(u32),
    /// A piece by its capital letter, and by its sign for pictures.
    Piece { letter: char, glyph: char },
}

pub type Change = (Cell, Option<Man>);

#[derive(Clone, Debug)]
pub struct Step {
    /// The move as people of that game write it.
    pub name: String,
    /// Where the stone or piece went. A pass has no cell.
    pub cell: Option<Cell>,
    pub changes: Vec<Change>,
    /// The symmetries that this turn fits as a reply to the one before.
    pub fits: Symmetries,
    /// The symmetries that fit every pair from turn 1, after this turn.
    pub surviving: Symmetries,
}

#[derive(Clone, Debug, Default)]
pub struct Trace {
    /// The names of the columns from the left, and of the rows from the top. Empty with no board.
    pub axes: [Vec<String>; 2],
    pub start: Vec<Change>,
    /// One step a turn, for as long as the trace has room.
    pub steps: Vec<Step>,
    /// The twins that would have kept the opening mirror, by name.
    pub twins_at_break: Vec<String>,
    /// In a game with scores, the factors of each player's, at the forfeit and at the end.
    pub groups_at_forfeit: Option<[Vec<u32>; 2]>,
    pub groups_at_end: Option<[Vec<u32>; 2]>,
    /// How many cells setup stones have changed after the first turn.
    pub late_setups: usize,
}

impl Trace {
    /// A full 64×64 board. Only contrived chess and Go records are longer.
    pub const MAX_STEPS: usize = crate::limits::MAX_CELLS;

    /// A few boards' worth. A short record can fill and clear the board any number of times.
    const MAX_LATE_SETUPS: usize = 2 * Trace::MAX_STEPS;

    pub fn size(&self) -> u8 {
        self.axes[0].len() as u8
    }

    pub fn has_room(&self) -> bool {
        self.steps.len() < Trace::MAX_STEPS && self.late_setups < Trace::MAX_LATE_SETUPS
    }

    /// The step of a turn counted from 1.
    pub fn step(&self, turn: u32) -> Option<&Step> {
        self.steps.get(turn.checked_sub(1)? as usize)
    }

    /// The board after `turns` turns, row by row.
    pub fn position(&self, turns: u32) -> Vec<Vec<Option<Man>>> {
        let size = usize::from(self.size());
        let mut rows = vec![vec![None; size]; size];
        let played = self.steps.iter().take(turns as usize).flat_map(|step| &step.changes);
        for &(cell, man) in self.start.iter().chain(played) {
            rows[usize::from(cell.y)][usize::from(cell.x)] = man;
        }
        rows
    }
}
