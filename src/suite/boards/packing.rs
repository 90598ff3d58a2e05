//! The highest score that a board holds, or nearly. Groups of three give the most for their stones.

use std::collections::BTreeSet;

use super::{cells, index, is_brick, neighbours, shifted};
use crate::mirror::Cell;
use crate::suite::dice::Dice;

/// On these boards only a score close to the highest overflows a number type: 32 bits, and 128 with a sign.
const CLOSE_CALLS: [u8; 2] = [11, 22];
const LONG_SEARCH: usize = 3_000_000;
const SHORT_SEARCH: usize = 60_000;

type Group = [Cell; 3];

/// Groups that do not touch. Each cell holds the group that covers it.
struct Packing {
    size: u8,
    covers: Vec<Option<Group>>,
    groups: usize,
}

/// The stones of as many separate groups of three as can be found, up to `most` stones.
///
/// It starts from a wall of bricks. A random group is then put in whenever it displaces one at most.
pub fn groups_of_three(size: u8, most: usize) -> Vec<Cell> {
    let board: Vec<Cell> = cells(size).collect();
    let mut packing = Packing { size, covers: vec![None; board.len()], groups: 0 };
    let starts = cells(size).filter(|&cell| cell.x.is_multiple_of(3) && is_brick(cell));
    let bricks = starts.filter_map(|start| {
        Some([start, shifted(start, [1, 0], size)?, shifted(start, [2, 0], size)?])
    });
    let mut dice = Dice::named("groups of three");
    let steps = if CLOSE_CALLS.contains(&size) { LONG_SEARCH } else { SHORT_SEARCH };
    let random = (0..steps).filter_map(|_| {
        let middle = *board.get(dice.below(board.len()))?;
        let one = neighbours(middle, size).nth(dice.below(4))?;
        let other = neighbours(middle, size).filter(|&cell| cell != one).nth(dice.below(3))?;
        Some([one, middle, other])
    });
    for group in bricks.chain(random) {
        if packing.groups == most / 3 {
            break;
        }
        packing.offer(group);
    }
    cells(size).filter(|&cell| packing.cover(cell).is_some()).collect()
}

/// Adds stones until there are `count`, where they lengthen a group and join none if that can be.
pub fn grow(stones: &[Cell], count: usize, size: u8) -> Vec<Cell> {
    let mut own: BTreeSet<usize> = stones.iter().map(|&cell| index(cell, size)).collect();
    for contacts in [1..=1, 0..=1, 0..=4] {
        for cell in cells(size) {
            let touched = neighbours(cell, size).filter(|&it| own.contains(&index(it, size)));
            if own.len() < count && contacts.contains(&touched.count()) {
                own.insert(index(cell, size));
            }
        }
    }
    cells(size).filter(|&cell| own.contains(&index(cell, size))).collect()
}

impl Packing {
    fn offer(&mut self, group: Group) {
        // Each cell of a group is a neighbour of another, so this finds overlaps too.
        let near = group.into_iter().flat_map(|cell| neighbours(cell, self.size));
        let mut touched = near.filter_map(|cell| self.cover(cell));
        let displaced = touched.next();
        if touched.any(|other| Some(other) != displaced) {
            return;
        }
        match displaced {
            Some(old) => self.set(old, None),
            None => self.groups += 1,
        }
        self.set(group, Some(group));
    }

    fn cover(&self, cell: Cell) -> Option<Group> {
        self.covers[index(cell, self.size)]
    }

    fn set(&mut self, group: Group, cover: Option<Group>) {
        for cell in group {
            self.covers[index(cell, self.size)] = cover;
        }
    }
}
