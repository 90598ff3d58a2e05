//! Full boards, and boards that are not yet full.

use crate::mirror::{Cell, Outcome, Player, Symmetry};
use crate::suite::answer::Answer;
use crate::suite::boards::{index, islands, painted, share};
use crate::suite::chapter::Chapter;

/// Past this size, a random board is seldom a draw.
const SMALL: u8 = 8;

pub fn each_result(chapter: &mut Chapter) {
    let cells = chapter.cells();
    for player in Player::BOTH {
        chapter.add(
            &format!("{}-wins", player.name()),
            &format!("The board is full, and {} wins with the higher score.", player.name()),
            |answer| answer.ends_in(Outcome::Win(player)),
            |draft| draft.place_anywhere(cells),
        );
    }
    let size = chapter.size;
    chapter.add(
        "draw",
        "The board is full, and equal scores draw.",
        |answer| answer.ends_in(Outcome::Draw),
        |draft| {
            if size <= SMALL {
                return draft.place_anywhere(cells);
            }
            draft.place_shuffled(islands(size, [&[3], &[3]])?)
        },
    );
    chapter.add(
        "one-cell-left",
        "One cell is still free, so there is no result.",
        Answer::is_fair,
        |draft| draft.place_anywhere(cells - 1),
    );
}

/// Whether a cell is `p1`'s, on a board of this size.
type Pattern = fn(Cell, u8) -> bool;

const PATTERNS: [(&str, &str, Pattern); 6] = [
    ("chequers", "No stones join, so both score 1", |cell, _| (cell.x + cell.y).is_multiple_of(2)),
    ("halves", "Each player has one group, of half the board", |cell, size| {
        index(cell, size) < share(Player::P1, size)
    }),
    ("rows", "Groups run from the left edge to the right", |cell, _| cell.y.is_multiple_of(2)),
    ("combs", "Long columns join only at their feet", |cell, size| {
        cell.y == size - 1 || (cell.y > 0 && cell.x.is_multiple_of(2))
    }),
    ("snake", "A thin group of p1 winds down the board", |cell, size| match cell.y % 4 {
        1 => cell.x == size - 1,
        3 => cell.x == 0,
        _ => true,
    }),
    ("rings", "Groups lie inside one another", |cell, size| {
        let margin = cell.x.min(cell.y).min(size - 1 - cell.x.max(cell.y));
        margin.is_multiple_of(2)
    }),
];

pub fn patterns(chapter: &mut Chapter) {
    let size = chapter.size;
    for (name, about, pattern) in PATTERNS {
        // The others need room to take their shape.
        if size < 4 && name != "chequers" {
            continue;
        }
        chapter.add(name, &format!("{about}."), Answer::is_fair, |draft| {
            draft.place_shuffled(painted(size, |cell| pattern(cell, size)))
        });
    }
}

/// Boards on which something other than the scores suggests a result.
pub fn misleading(chapter: &mut Chapter) {
    let size = chapter.size;
    let cells = chapter.cells();
    for winner in Player::BOTH {
        let name = winner.name();
        let wins = |answer: &Answer| answer.ends_in(Outcome::Win(winner));
        chapter.add(
            &format!("{name}-wins-by-a-digit"),
            &format!("{name} has the higher score, but the lower if they are compared as text."),
            |answer| {
                let digits = |player: Player| answer.scores[player.index()].to_string();
                wins(answer) && digits(winner) < digits(winner.opponent())
            },
            |draft| draft.place_anywhere(cells),
        );
        let duels: [(&str, &str, [&[u8]; 2]); 2] = [
            ("fewer", "fewer groups", [&[4], &[2]]),
            ("smaller", "more and smaller groups", [&[2, 2, 2], &[6]]),
        ];
        for (duel, words, mut groups) in duels {
            groups.rotate_left(winner.index());
            chapter.add(
                &format!("{name}-wins-with-{duel}-groups"),
                &format!("{name} wins with {words}, as only the product counts."),
                wins,
                |draft| draft.place_shuffled(islands(size, groups)?),
            );
        }
    }
    chapter.add(
        "mirrored-to-the-end",
        "p2 breaks the mirror at once and then copies to the end, so the scores decide.",
        Answer::is_fair,
        |draft| {
            draft.mirror(Symmetry::Rotate180, cells / 2)?;
            draft.moves.get(3)?;
            draft.moves.swap(1, 3);
            draft.place_anywhere(cells % 2)
        },
    );
}

/// Irregular groups, for whatever the planned shapes have missed.
pub fn under_way(chapter: &mut Chapter) {
    let cells = chapter.cells();
    for tenths in [3, 5, 7, 8, 9] {
        chapter.add(
            &format!("{tenths}0-percent-full"),
            "Scattered stones merge in no set order, and the game has no result yet.",
            Answer::is_fair,
            |draft| draft.place_anywhere(cells * tenths / 10),
        );
    }
    for number in 1..=6 {
        chapter.add(
            &format!("scattered-{number}"),
            "Scattered stones merge in no set order until the board is full.",
            Answer::is_fair,
            |draft| draft.place_anywhere(cells),
        );
    }
}
