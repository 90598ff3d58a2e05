//! Whole positions: painted patterns, the highest scores, and groups of given sizes.

mod islands;
mod packing;

pub use islands::islands;
pub use packing::{groups_of_three, grow};

use super::answer::{Move, cell};
use super::dice::Dice;
use crate::mirror::{Cell, Player};

/// The stones of `p1` and of `p2`.
pub type Stones = [Vec<Cell>; 2];

/// Right, down, left and up.
pub const STEPS: [Move; 4] = [[1, 0], [0, 1], [-1, 0], [0, -1]];

/// Every cell, row by row.
pub fn cells(size: u8) -> impl Iterator<Item = Cell> {
    (0..size).flat_map(move |y| (0..size).map(move |x| Cell::new(x, y)))
}

/// A cell's place among [`cells`].
pub fn index(cell: Cell, size: u8) -> usize {
    usize::from(cell.y) * usize::from(size) + usize::from(cell.x)
}

/// The cell that is `step` away, if it is on the board.
pub fn shifted(from: Cell, [dx, dy]: Move, size: u8) -> Option<Cell> {
    cell([i32::from(from.x) + dx, i32::from(from.y) + dy]).filter(|to| to.x < size && to.y < size)
}

pub fn neighbours(cell: Cell, size: u8) -> impl Iterator<Item = Cell> {
    STEPS.into_iter().filter_map(move |step| shifted(cell, step, size))
}

/// The sizes of the groups among one player's stones, from the smallest.
pub fn group_sizes(own: &[Cell], size: u8) -> Vec<u32> {
    let mut is_left = marked(own, size);
    let mut sizes = Vec::new();
    let mut pending = Vec::new();
    for &first in own {
        let mut stones = 0;
        pending.push(first);
        while let Some(cell) = pending.pop() {
            if std::mem::take(&mut is_left[index(cell, size)]) {
                stones += 1;
                pending.extend(neighbours(cell, size));
            }
        }
        sizes.extend((stones > 0).then_some(stones));
    }
    sizes.sort_unstable();
    sizes
}

/// For each of [`cells`], whether it is one of these.
fn marked(chosen: &[Cell], size: u8) -> Vec<bool> {
    let mut marks = vec![false; usize::from(size).pow(2)];
    for &cell in chosen {
        marks[index(cell, size)] = true;
    }
    marks
}

/// How many stones a player has on a full board.
pub fn share(player: Player, size: u8) -> usize {
    (usize::from(size).pow(2) + 1 - player.index()) / 2
}

/// A full board in a pattern. If that gives a player too many cells, the last go to the other.
pub fn painted(size: u8, is_of_p1: impl Fn(Cell) -> bool) -> Stones {
    let (mut p1, mut p2): (Vec<Cell>, Vec<Cell>) = cells(size).partition(|&cell| is_of_p1(cell));
    p2.extend(p1.split_off(share(Player::P1, size).min(p1.len())));
    p1.extend(p2.split_off(share(Player::P2, size).min(p2.len())));
    [p1, p2]
}

/// Whether a cell is in one half of a wall of bricks, three cells long. Both halves score highly.
pub fn is_brick(cell: Cell) -> bool {
    (cell.x / 3 + cell.y).is_multiple_of(2)
}

/// A position in which `player` has just played the last of `own`, and the other's stones lie anywhere.
pub fn around(own: &[Cell], player: Player, size: u8, dice: &mut Dice) -> Stones {
    let is_own = marked(own, size);
    let mut others: Vec<Cell> = cells(size).filter(|&cell| !is_own[index(cell, size)]).collect();
    dice.shuffle(&mut others);
    others.truncate((own.len() + player.index()).saturating_sub(1));
    let mut stones = [own.to_vec(), others];
    stones.rotate_left(player.index());
    stones
}

/// Exchanges the owners of a few stones.
pub fn disturbed(stones: &Stones, dice: &mut Dice) -> Stones {
    let [mut p1, mut p2] = stones.clone();
    dice.shuffle(&mut p1);
    dice.shuffle(&mut p2);
    for (one, other) in p1.iter_mut().zip(&mut p2).take(dice.below(4)) {
        std::mem::swap(one, other);
    }
    [p1, p2]
}
