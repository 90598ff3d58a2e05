//! Openings that come close to the rule and do not trip it.

use super::telling_pairs;
use crate::mirror::{Cell, Symmetries, Symmetry};
use crate::suite::answer::{Answer, Move};
use crate::suite::boards::{STEPS, shifted};
use crate::suite::chapter::Chapter;

pub fn too_short(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    let Some(symmetry) = chapter.counted.iter().next() else { return };
    chapter.add(
        "one-pair-short",
        "The game stops one mirrored pair short of a forfeit.",
        Answer::is_fair,
        |draft| draft.mirror(symmetry, pairs - 1),
    );
    chapter.add(
        "one-reply-short",
        "The game stops just before the reply that could forfeit it.",
        Answer::is_fair,
        |draft| {
            draft.mirror(symmetry, pairs - 1)?;
            draft.place_anywhere(1)
        },
    );
}

pub fn one_cell_off(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    let size = chapter.size;
    let sides = STEPS.into_iter().zip(["right of", "below", "left of", "above"]);
    let mut places = telling_pairs(pairs).into_iter().cycle();
    for symmetry in chapter.counted.iter() {
        for ((step, side), pair) in sides.clone().zip(&mut places) {
            chapter.add(
                &format!("{}-twin-{symmetry}", side.replace(' ', "-")),
                &format!(
                    "Reply {pair} is one cell {side} its {symmetry} twin, so nobody forfeits."
                ),
                Answer::is_fair,
                |draft| {
                    draft.mirror(symmetry, pair - 1)?;
                    draft.pair(|lead| shifted(symmetry.twin(lead, size)?, step, size))?;
                    draft.mirror(symmetry, pairs - pair)
                },
            );
        }
    }
}

/// Each two symmetries meet in one game.
pub fn mixed(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    let counted = chapter.counted;
    let mut places = telling_pairs(pairs).into_iter().cycle();
    for most in counted.iter() {
        for (odd, pair) in counted.iter().filter(|&odd| odd > most).zip(&mut places) {
            chapter.add(
                &format!("mixed-{most}-{odd}"),
                &format!(
                    "Pair {pair} fits {odd} and the others {most}, so no one symmetry fits all."
                ),
                Answer::is_fair,
                |draft| {
                    draft.mirror(most, pair - 1)?;
                    draft.mirror(odd, 1)?;
                    draft.mirror(most, pairs - pair)
                },
            );
        }
    }
    chapter.add(
        "mixed-all",
        "The symmetry changes with every pair, so nobody forfeits.",
        Answer::is_fair,
        |draft| {
            let mut order: Vec<Symmetry> = counted.iter().collect();
            draft.dice.shuffle(&mut order);
            order.into_iter().cycle().take(pairs).try_for_each(|it| draft.mirror(it, 1))
        },
    );
}

/// One pair shares a symmetry with each of the others, which share none among themselves.
pub fn bridged(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    let counted = chapter.counted;
    for bridge in telling_pairs(pairs) {
        chapter.add(
            &format!("bridged-by-pair-{bridge}"),
            &format!(
                "Pair {bridge} fits two symmetries and each other pair one of them, so none fits all."
            ),
            Answer::is_fair,
            |draft| {
                let mut order: Vec<Symmetry> = counted.iter().collect();
                draft.dice.shuffle(&mut order);
                let &[early, late] = order.first_chunk()?;
                let last = if bridge == pairs { pairs - 1 } else { pairs };
                (1..=pairs).try_for_each(|pair| {
                    if pair == bridge {
                        return draft.mirror_if(early, |fits| fits.contains(late));
                    }
                    draft.mirror(if pair == last { late } else { early }, 1)
                })
            },
        );
    }
}

pub fn false_symmetries(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    let size = chapter.size;
    let half = i32::from(size.div_ceil(2));
    let shifts: [(&str, &str, Option<Symmetry>, Move); 8] = [
        ("right", "is one cell right of its lead", None, [1, 0]),
        ("down", "is one cell below its lead", None, [0, 1]),
        ("aslant", "is one cell right of and below its lead", None, [1, 1]),
        ("half-right", "is half a board right of its lead", None, [half, 0]),
        ("half-down", "is half a board below its lead", None, [0, half]),
        ("vertical", "to (x, y) is (size-x, y)", Some(Symmetry::Vertical), [1, 0]),
        ("horizontal", "to (x, y) is (x, size-y)", Some(Symmetry::Horizontal), [0, 1]),
        ("rotate-180", "to (x, y) is (size-x, size-y)", Some(Symmetry::Rotate180), [1, 1]),
    ];
    for (name, words, symmetry, step) in shifts {
        let reply = |lead: Cell| {
            let image = symmetry.map_or(Some(lead), |it| it.twin(lead, size))?;
            shifted(image, step, size)
        };
        chapter.add(
            &format!("shifted-{name}"),
            &format!("Every reply {words}, which is no symmetry."),
            Answer::is_fair,
            |draft| (0..pairs).try_for_each(|_| draft.pair(reply)),
        );
    }
}

pub fn out_of_order(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    for symmetry in chapter.counted.iter() {
        chapter.add(
            &format!("out-of-order-{symmetry}"),
            &format!("p2 plays every {symmetry} twin but two change places, so nobody forfeits."),
            Answer::is_fair,
            |draft| {
                draft.mirror(symmetry, pairs)?;
                let first = 2 * draft.dice.below(pairs - 1) + 1;
                draft.moves.swap(first, 2 * pairs - 1);
                draft.mirror_up_to(symmetry, 1);
                Some(())
            },
        );
    }
}

pub fn resumed(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    let counted = chapter.counted;
    let places = telling_pairs(pairs);
    // Every symmetry starts late once, and the later breaks take the symmetries by turns.
    let late = counted.iter().map(|symmetry| (1, symmetry));
    let broken = places.into_iter().skip(1).zip(Vec::from_iter(counted.iter()).into_iter().cycle());
    for (pair, symmetry) in late.chain(broken) {
        chapter.add(
            &format!("resumed-{symmetry}-after-pair-{pair}"),
            &format!("Pair {pair} fits nothing, so no later run under {symmetry} trips the rule."),
            Answer::is_fair,
            |draft| {
                draft.mirror(symmetry, pair - 1)?;
                draft.stray_pair()?;
                draft.mirror(symmetry, pairs - pair + 1)?;
                draft.mirror_up_to(symmetry, pairs);
                Some(())
            },
        );
    }
}

pub fn copied_by_p1(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    for symmetry in chapter.counted.iter() {
        chapter.add(
            &format!("p1-copies-{symmetry}"),
            &format!("p1 mirrors p2 under {symmetry}, and p1 never forfeits."),
            Answer::is_fair,
            |draft| {
                draft.place_anywhere(1)?;
                draft.mirror(symmetry, pairs)?;
                draft.mirror_up_to(symmetry, 1);
                Some(())
            },
        );
    }
}

/// No reply can fit a lead that is its own twin. Such a pair is neither a match nor passed over.
pub fn own_twin(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    let size = chapter.size;
    for symmetry in chapter.counted.iter() {
        let is_own_twin = |cell: Cell| symmetry.twin(cell, size) == Some(cell);
        for pair in telling_pairs(pairs) {
            chapter.add(
                &format!("own-twin-{symmetry}-pair-{pair}"),
                &format!("Lead {pair} is its own {symmetry} twin, which ends the mirror for good."),
                Answer::is_fair,
                |draft| {
                    draft.mirror(symmetry, pair - 1)?;
                    draft.place_where(is_own_twin)?;
                    // A reply on the axis too leaves the whole board looking mirrored.
                    draft.place_where(is_own_twin).or_else(|| draft.place_where(|_| true))?;
                    draft.mirror(symmetry, pairs - pair)?;
                    draft.mirror_up_to(symmetry, 1);
                    Some(())
                },
            );
        }
    }
}

/// Only under a quarter turn can a free cell's twin be taken while the mirror lasts.
pub fn taken_twin(chapter: &mut Chapter) {
    let pairs = chapter.pairs;
    let size = chapter.size;
    let quarter_turns = Symmetries::from_iter([Symmetry::Rotate90, Symmetry::Rotate270]);
    for symmetry in (chapter.counted & quarter_turns).iter() {
        chapter.add(
            &format!("taken-twin-{symmetry}"),
            &format!("A lead's {symmetry} twin is already taken, which ends the mirror for good."),
            Answer::is_fair,
            |draft| {
                draft.mirror(symmetry, pairs - 1)?;
                let first = draft.played(1)?;
                draft.place_where(|lead| symmetry.twin(lead, size) == Some(first))?;
                draft.place_anywhere(1)?;
                draft.mirror_up_to(symmetry, 1);
                Some(())
            },
        );
    }
}
