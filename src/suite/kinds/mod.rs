//! The kinds of game, a file for each topic. Each adds its games to a chapter.

mod arithmetic;
mod draws;
mod endings;
mod forfeits;
mod groups;
mod illegal;
mod near_misses;

use super::chapter::Chapter;

/// How many kinds of game a board gets.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Depth {
    /// Those whose answers depend most on the board's size.
    Sample,
    Thorough,
}

type Kind = fn(&mut Chapter);

/// Each kind with the least depth that has it. Simple games come first, so that an engine's first
/// failure is the easiest to understand.
const KINDS: &[(Kind, Depth)] = &[
    (groups::first_stones, Depth::Thorough),
    (groups::shapes, Depth::Thorough),
    (forfeits::each_symmetry, Depth::Sample),
    (forfeits::in_each_region, Depth::Thorough),
    (forfeits::from_the_origin, Depth::Thorough),
    (forfeits::several_symmetries, Depth::Thorough),
    (near_misses::too_short, Depth::Thorough),
    (near_misses::one_cell_off, Depth::Thorough),
    (near_misses::mixed, Depth::Thorough),
    (near_misses::bridged, Depth::Thorough),
    (near_misses::false_symmetries, Depth::Thorough),
    (near_misses::out_of_order, Depth::Thorough),
    (near_misses::resumed, Depth::Thorough),
    (near_misses::copied_by_p1, Depth::Thorough),
    (near_misses::own_twin, Depth::Thorough),
    (near_misses::taken_twin, Depth::Thorough),
    (illegal::past_each_edge, Depth::Sample),
    (illegal::far_off, Depth::Thorough),
    (illegal::taken, Depth::Thorough),
    (illegal::deciding_reply, Depth::Thorough),
    (illegal::after_forfeit, Depth::Sample),
    (illegal::at_the_end, Depth::Sample),
    (endings::each_result, Depth::Sample),
    (endings::patterns, Depth::Sample),
    (endings::misleading, Depth::Thorough),
    (endings::under_way, Depth::Thorough),
    (draws::equal_products, Depth::Thorough),
    (draws::unlike_groups, Depth::Thorough),
    (arithmetic::close_products, Depth::Sample),
    (arithmetic::high_scores, Depth::Sample),
];

pub fn write(chapter: &mut Chapter, depth: Depth) {
    for &(kind, least) in KINDS {
        if depth >= least {
            kind(chapter);
        }
    }
}

/// The pairs of an opening at which something is made to happen, from 1: the first two and the last two.
fn telling_pairs(pairs: usize) -> Vec<usize> {
    (1..=pairs).filter(|&pair| pair <= 2 || pair + 1 >= pairs).collect()
}
