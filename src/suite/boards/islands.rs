//! A full board whose scores stand in a chosen ratio.
//!
//! The upper half is one group of `p2`, a sea, with islands of `p1` in it. The lower half is the reverse.
//! Single stones are added until both seas have one size, so the islands alone decide the game.

use super::{Stones, cells, index, shifted};
use crate::mirror::{Cell, Symmetry};

/// A board on which each player has groups of these sizes and a sea. `None` if they do not fit.
pub fn islands(size: u8, [of_p1, of_p2]: [&[u8]; 2]) -> Option<Stones> {
    let total = |sizes: &[u8]| sizes.iter().copied().map(usize::from).sum::<usize>();
    // On an odd board, `p1` has the odd stone and the upper half has the odd cell.
    let odd = usize::from(size % 2);
    let land = total(of_p2).max(total(of_p1).saturating_sub(odd));
    let upper = lay_out(size, of_p1, land + odd - total(of_p1))?;
    let lower = lay_out(size, of_p2, land - total(of_p2))?;
    let mut stones = Stones::default();
    for cell in cells(size) {
        let opposite = index(Symmetry::Rotate180.twin(cell, size)?, size);
        let place = index(cell, size);
        let is_of_p1 = if place <= opposite { upper[place] } else { !lower[opposite] };
        stones[usize::from(!is_of_p1)].push(cell);
    }
    Some(stones)
}

/// Which cells of the upper half are land. No islands touch, even at a corner, and the half's last
/// whole row stays clear, so the sea is in one piece.
fn lay_out(size: u8, sizes: &[u8], singles: usize) -> Option<Vec<bool>> {
    let mut is_land = vec![false; usize::from(size).pow(2)];
    let mut is_shore = is_land.clone();
    let mut sizes = [sizes, &vec![1; singles]].concat();
    sizes.sort_unstable_by(|a, b| b.cmp(a));
    for stones in sizes {
        let is_open = |cell: &Cell| cell.y + 1 < size / 2 && !is_shore[index(*cell, size)];
        let island = (stones.isqrt()..size).find_map(|width| {
            cells(size).filter(is_open).find_map(|corner| {
                let steps = (0..stones).map(|stone| [stone % width, stone / width].map(i32::from));
                let island = steps.map(|step| shifted(corner, step, size).filter(is_open));
                island.collect::<Option<Vec<Cell>>>()
            })
        })?;
        for cell in island {
            is_land[index(cell, size)] = true;
            let steps = (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| [dx, dy]));
            for near in steps.filter_map(|step| shifted(cell, step, size)) {
                is_shore[index(near, size)] = true;
            }
        }
    }
    Some(is_land)
}
