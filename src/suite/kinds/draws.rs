//! Draws between different groups, which tempt an engine to break the tie.

use crate::mirror::{Cell, Outcome};
use crate::score::Score;
use crate::suite::boards::{Stones, cells, group_sizes, islands};
use crate::suite::chapter::Chapter;
use crate::suite::dice::Dice;

/// Group sizes of `p1` and of `p2`.
const EQUAL: [[&[u8]; 2]; 5] = [
    [&[4], &[2, 2]],
    [&[2, 3], &[6]],
    [&[9], &[3, 3]],
    [&[2, 5, 6], &[3, 4, 5]],
    [&[7, 10, 15], &[5, 14, 15]],
];

pub fn equal_products(chapter: &mut Chapter) {
    let size = chapter.size;
    for (number, groups) in (1..).zip(EQUAL) {
        let [p1, p2] = groups;
        chapter.add(
            &format!("equal-products-{number}"),
            &format!("Groups of {p1:?} and of {p2:?} have one product, so the game is drawn."),
            |answer| answer.ends_in(Outcome::Draw),
            |draft| draft.place_shuffled(islands(size, groups)?),
        );
    }
}

/// Holds `p1`'s group sizes against `p2`'s, each from the smallest.
type Contrast = fn(&[u32], &[u32]) -> bool;

const CONTRASTS: [(&str, &str, Contrast); 6] = [
    ("p1-largest", "p1 has the largest group", |p1, p2| p1.last() > p2.last()),
    ("p2-largest", "p2 has the largest group", |p1, p2| p1.last() < p2.last()),
    ("p1-most", "p1 has more groups", |p1, p2| p1.len() > p2.len()),
    ("p2-most", "p2 has more groups", |p1, p2| p1.len() < p2.len()),
    ("p1-logarithms", "rounded logarithms favour p1", |p1, p2| logarithm(p1) > logarithm(p2)),
    ("p2-logarithms", "rounded logarithms favour p2", |p1, p2| logarithm(p1) < logarithm(p2)),
];

/// Few boards are such draws, so each draft looks at several.
const BOARDS_PER_DRAFT: usize = 40;

pub fn unlike_groups(chapter: &mut Chapter) {
    let size = chapter.size;
    for (name, words, contrast) in CONTRASTS {
        let is_wanted = |stones: &Stones| {
            let [p1, p2] = stones.each_ref().map(|own| group_sizes(own, size));
            Score::product(&p1) == Score::product(&p2) && contrast(&p1, &p2)
        };
        chapter.add(
            &format!("draw-{name}"),
            &format!("Equal scores draw, although {words}."),
            |answer| answer.ends_in(Outcome::Draw),
            |draft| {
                let mut boards = (0..BOARDS_PER_DRAFT).map(|_| stirred(size, &mut draft.dice));
                let stones = boards.find(is_wanted)?;
                draft.place_shuffled(stones)
            },
        );
    }
}

/// A chequered board with one corner shuffled. Its scores stay low, and so are often equal.
fn stirred(size: u8, dice: &mut Dice) -> Stones {
    let reach = 4 + dice.below(2) as u8;
    let is_in_corner = |cell: &Cell| cell.x < reach && cell.y < reach;
    let mut shuffled: Vec<Cell> = cells(size.min(reach)).collect();
    dice.shuffle(&mut shuffled);
    let mut stones = Stones::default();
    for cell in cells(size) {
        let moved = if is_in_corner(&cell) { shuffled.pop() } else { Some(cell) };
        stones[usize::from((cell.x + cell.y) % 2)].extend(moved);
    }
    stones
}

fn logarithm(sizes: &[u32]) -> f64 {
    sizes.iter().map(|&size| libm::log(size.into())).sum()
}
