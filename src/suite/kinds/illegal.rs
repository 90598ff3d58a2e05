//! Games whose last move must be refused.

use crate::mirror::{Cell, Player, Symmetry};
use crate::suite::answer::{Answer, Move, as_move};
use crate::suite::boards::neighbours;
use crate::suite::chapter::Chapter;

/// An engine that wraps or clamps one of these moves finds a free cell, as the board is empty.
pub fn past_each_edge(chapter: &mut Chapter) {
    let size = i32::from(chapter.size);
    let edges = [("left", [-1, 1]), ("right", [size, 0]), ("top", [1, -1]), ("bottom", [0, size])];
    for (edge, illegal) in edges {
        chapter.add(
            &format!("off-{edge}"),
            &format!("The first move is one cell past the {edge} edge."),
            Answer::is_refusal,
            |draft| draft.offend(illegal),
        );
    }
}

pub fn far_off(chapter: &mut Chapter) {
    let size = i32::from(chapter.size);
    let places: [(&str, &str, Move); 6] = [
        ("top-left", "past the top left corner", [-1, -1]),
        ("bottom-right", "past the bottom right corner", [size, size]),
        ("column-256", "in column 256, which is 0 in a byte", [256, 1]),
        ("row-256", "in row 256, which is 0 in a byte", [1, 256]),
        ("column-65536", "in column 65536, which is 0 in 16 bits", [65536, 1]),
        ("row-65536", "in row 65536, which is 0 in 16 bits", [1, 65536]),
    ];
    for (name, place, illegal) in places {
        let about = format!("p2's first move is {place}.");
        chapter.add(&format!("off-{name}"), &about, Answer::is_refusal, |draft| {
            draft.place_where(|cell| cell.x > 0 && cell.y > 0)?;
            draft.offend(illegal)
        });
    }
}

pub fn taken(chapter: &mut Chapter) {
    for (before, repeated) in [(2, 1), (2, 2), (3, 2), (1, 1), (6, 2), (7, 2)] {
        let mover = Player::after(before).name();
        let owner = Player::after(repeated - 1).name();
        chapter.add(
            &format!("turn-{}-repeats-{repeated}", before + 1),
            &format!("{mover} plays on the stone that {owner} placed on turn {repeated}."),
            Answer::is_refusal,
            |draft| {
                draft.place_anywhere(before)?;
                draft.offend(as_move(draft.played(repeated)?))
            },
        );
    }
    let last = chapter.size - 1;
    for (name, corner) in [("first", 0), ("last", last)] {
        chapter.add(
            &format!("{name}-cell-twice"),
            &format!("Both players play ({corner}, {corner}), the {name} cell of the board."),
            Answer::is_refusal,
            |draft| {
                let cell = draft.place_where(|cell| cell.x == corner && cell.y == corner)?;
                draft.offend(as_move(cell))
            },
        );
    }
}

/// The twin that would trip the rule has a stone on it.
pub fn deciding_reply(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    let size = chapter.size;
    for symmetry in chapter.counted.iter() {
        let is_quarter_turn = matches!(symmetry, Symmetry::Rotate90 | Symmetry::Rotate270);
        chapter.add(
            &format!("illegal-twin-{symmetry}"),
            &format!("The deciding reply is the {symmetry} twin, but that is taken: no forfeit."),
            Answer::is_refusal,
            |draft| {
                draft.mirror(symmetry, pairs - 1)?;
                let first = draft.played(1).filter(|_| is_quarter_turn);
                let lead =
                    draft.place_where(|lead| symmetry.twin(lead, size) == first.or(Some(lead)))?;
                draft.offend(as_move(symmetry.twin(lead, size)?))
            },
        );
    }
}

/// An audit plays on after a forfeit, and would dispute the scores if the extra stone changed them. So
/// it stands alone wherever there is room.
pub fn after_forfeit(chapter: &mut Chapter) {
    let name = "after-forfeit";
    let pairs = chapter.pairs;
    let size = chapter.size;
    let counted = chapter.counted;
    for may_join in [false, true] {
        if chapter.has(name) {
            return;
        }
        chapter.add(
            name,
            "p1 plays a free cell after the forfeit has ended the game.",
            |answer| answer.illegal_turn.is_some() && answer.forfeit.is_some(),
            |draft| {
                let symmetry = draft.dice.choose(counted)?;
                draft.mirror(symmetry, pairs)?;
                let leads = (0..pairs).filter_map(|pair| draft.played(2 * pair + 1));
                let joined: Vec<Cell> = leads.flat_map(|lead| neighbours(lead, size)).collect();
                draft.place_where(|cell| may_join || !joined.contains(&cell)).map(drop)
            },
        );
    }
}

pub fn at_the_end(chapter: &mut Chapter) {
    let cells = chapter.cells();
    let endings = [
        ("last-turn-taken", "With one cell left, a move on a taken cell ends nothing.", cells - 1),
        ("after-full-board", "A move on a full board is refused, and the result stands.", cells),
    ];
    for (name, about, legal) in endings {
        chapter.add(name, about, Answer::is_refusal, |draft| {
            draft.place_anywhere(legal)?;
            draft.offend(as_move(draft.played(1)?))
        });
    }
}
