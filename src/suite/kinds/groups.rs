//! Small shapes that show how stones join and score.

use crate::mirror::{Cell, Player};
use crate::suite::answer::Answer;
use crate::suite::boards::around;
use crate::suite::chapter::Chapter;

pub fn first_stones(chapter: &mut Chapter) {
    let openings = [
        ("no-stones", "With no stones, both players score 0."),
        ("one-stone", "One stone scores 1, and a player with none scores 0."),
        ("one-stone-each", "Each player's single stone scores 1."),
    ];
    for (turns, (name, about)) in openings.into_iter().enumerate() {
        chapter.add(name, about, Answer::is_fair, |draft| draft.place_anywhere(turns));
    }
}

/// A name, what it shows, and one player's stones in the order of play. -1 is the last row or column.
type Pattern = (&'static str, &'static str, &'static [[i8; 2]]);

#[rustfmt::skip]
const SHAPES: &[Pattern] = &[
    ("row", "Stones join along a row", &[[0, 0], [1, 0]]),
    ("column", "Stones join along a column", &[[0, 0], [0, 1]]),
    ("last-corner", "Stones join along the last row and column", &[[-1, -1], [-2, -1], [-1, -2]]),
    ("falling-diagonal", "Stones do not join along a diagonal", &[[0, 0], [1, 1]]),
    ("rising-diagonal", "Stones do not join along an anti-diagonal", &[[1, 0], [0, 1]]),
    ("gaps", "Stones do not join across a cell", &[[0, 0], [2, 0], [0, 2]]),
    ("row-ends", "The two ends of a row do not join", &[[0, 1], [-1, 1]]),
    ("column-ends", "The two ends of a column do not join", &[[1, 0], [1, -1]]),
    ("next-row", "The end of a row does not join the start of the next", &[[-1, 0], [0, 1]]),
    ("next-column", "The end of a column does not join the start of the next", &[[0, -1], [1, 0]]),
    ("product", "Groups of 2 and 3 score their product", &[[0, 0], [1, 0], [0, 2], [1, 2], [2, 2]]),
    ("equal-groups", "Two groups of 3 both count", &[[0, 0], [1, 0], [2, 0], [0, 2], [1, 2], [2, 2]]),
    ("merge-two", "The last stone merges two groups", &[[0, 0], [0, 1], [2, 0], [2, 1], [1, 1]]),
    ("merge-four", "The last stone merges four groups", &[[1, 0], [0, 1], [2, 1], [1, 2], [1, 1]]),
    ("square", "The last stone touches one group twice", &[[0, 0], [1, 0], [0, 1], [1, 1]]),
    ("ring", "A ring is one group, and the cell inside is no part of it",
        &[[0, 0], [1, 0], [2, 0], [2, 1], [2, 2], [1, 2], [0, 2], [0, 1]]),
];

pub fn shapes(chapter: &mut Chapter) {
    let size = chapter.size;
    let coordinate =
        |at: i8| if at < 0 { size.saturating_add_signed(at) } else { at.unsigned_abs() };
    for &(name, about, shape) in SHAPES {
        // On the smallest board, opposite edges do touch.
        if size == 2 && name.ends_with("-ends") {
            continue;
        }
        let own: Vec<Cell> =
            shape.iter().map(|&[x, y]| Cell::new(coordinate(x), coordinate(y))).collect();
        if own.iter().any(|cell| cell.x >= size || cell.y >= size) {
            continue;
        }
        for player in Player::BOTH {
            chapter.add(
                &format!("{name}-{}", player.name()),
                &format!("{about}, as {}'s score shows.", player.name()),
                Answer::is_fair,
                |draft| {
                    let stones = around(&own, player, size, &mut draft.dice);
                    draft.place_in_order(&stones)
                },
            );
        }
    }
}
