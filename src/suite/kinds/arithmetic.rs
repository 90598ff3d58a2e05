//! Scores that are nearly equal, or too high for the usual number types.

use std::cmp::Ordering;

use crate::mirror::{Outcome, Player};
use crate::score::Score;
use crate::suite::answer::Answer;
use crate::suite::boards::{
    around, disturbed, groups_of_three, grow, is_brick, islands, painted, share,
};
use crate::suite::chapter::Chapter;

/// A power of two, and two lists of group sizes whose products differ by less than one part in it. They
/// are short vectors of the lattice of the primes' logarithms, so that they need few stones.
#[rustfmt::skip]
const CLOSE: [(u8, [&[u8]; 2]); 5] = [
    (11, [&[3, 3, 3, 7, 11], &[4, 4, 2, 5, 13]]),
    (27, [&[7, 7, 7, 7, 7, 19, 29, 31], &[3, 5, 11, 11, 13, 23, 23, 23]]),
    (31, [&[2, 5, 5, 5, 5, 5, 5, 5, 5, 5, 11, 11, 31, 53],
          &[9, 9, 9, 7, 7, 7, 13, 13, 17, 23, 47]]),
    (45, [&[4, 4, 4, 4, 4, 4, 4, 4, 2, 13, 13, 13, 13, 13, 13, 13, 13, 37, 37],
          &[9, 5, 5, 7, 7, 7, 7, 7, 7, 7, 7, 11, 11, 23, 23, 41, 43]]),
    (57, [&[3, 3, 3, 5, 5, 5, 5, 5, 13, 13, 13, 13, 13, 13, 13, 13, 17, 17, 17, 17, 17, 17, 17, 17,
            17, 17, 43, 43, 43, 43, 53],
          &[4, 8, 7, 7, 7, 7, 7, 7, 7, 11, 11, 11, 11, 11, 11, 11, 11, 11, 19, 19, 19, 19, 29, 29,
            31, 31, 37, 47, 47, 47]]),
];

/// Only the closest that fits, as whatever mistakes a wider gap for a draw mistakes that one too.
pub fn close_products(chapter: &mut Chapter) {
    let size = chapter.size;
    let fits = |&(_, [one, other]): &(u8, [&[u8]; 2])| {
        islands(size, [one, other]).is_some() && islands(size, [other, one]).is_some()
    };
    let Some((bits, [one, other])) = CLOSE.into_iter().rfind(fits) else { return };
    for (number, groups) in (1..).zip([[one, other], [other, one]]) {
        chapter.add(
            &format!("close-scores-{number}"),
            &format!("The scores differ by less than one part in 2^{bits}, which is no draw."),
            |answer| answer.is_fair() && round_alike(&answer.scores, bits.into()),
            |draft| {
                // Even close scores may round apart. A factor that both share moves them along.
                let factor = 1 + draft.dice.below(5) as u8;
                let [p1, p2] = groups.map(|sizes| [sizes, &[factor]].concat());
                draft.place_shuffled(islands(size, [&p1, &p2]).or_else(|| islands(size, groups))?)
            },
        );
    }
}

/// Whether the scores are one number in each float type that has fewer than `bits` bits of precision.
fn round_alike(scores: &[Score; 2], bits: u32) -> bool {
    let [p1, p2] = scores.each_ref().map(Score::to_string);
    let as_f32 = bits <= f32::MANTISSA_DIGITS || p1.parse::<f32>() == p2.parse();
    let as_f64 = bits <= f64::MANTISSA_DIGITS || p1.parse::<f64>() == p2.parse();
    as_f32 && as_f64
}

pub fn high_scores(chapter: &mut Chapter) {
    let size = chapter.size;
    // Smaller boards overflow not even a byte.
    if size < 6 {
        return;
    }
    for player in Player::BOTH {
        let name = player.name();
        let threes = groups_of_three(size, share(player, size));
        chapter.add(
            &format!("power-of-three-{name}"),
            &format!("{name} scores a high power of 3, which rounding or overflow would change."),
            Answer::is_fair,
            |draft| {
                let stones = around(&threes, player, size, &mut draft.dice);
                draft.place_shuffled(stones)
            },
        );
        let own = grow(&threes, share(player, size), size);
        let board = painted(size, |cell| own.contains(&cell) == (player == Player::P1));
        chapter.add(
            &format!("high-score-{name}"),
            &format!("{name} scores about as much as this board allows, and every digit counts."),
            Answer::is_fair,
            |draft| draft.place_shuffled(board.clone()),
        );
    }
    high_results(chapter);
}

/// For an engine that writes exact scores, but compares them in a narrower type.
fn high_results(chapter: &mut Chapter) {
    let size = chapter.size;
    let wall = painted(size, is_brick);
    let mut add = |name: &str, about: &str, aim: &dyn Fn(&Answer) -> bool| {
        chapter.add(name, about, aim, |draft| {
            let stones = disturbed(&wall, &mut draft.dice);
            draft.place_shuffled(stones)
        });
    };
    for outcome in [Outcome::Win(Player::P1), Outcome::Win(Player::P2), Outcome::Draw] {
        add(
            &format!("both-high-{}", outcome.name()),
            "Both scores are high, so a type that stops at its limit cannot compare them.",
            &|answer| answer.ends_in(outcome),
        );
    }
    // A stone is worth little more than half a bit, and a player has half of the cells.
    let most_bits = u32::from(size).pow(2) * 4 / 15;
    for bits in [32, 64, 128].into_iter().filter(|&bits| bits <= most_bits) {
        for (name, is_signed) in [("signed", true), ("unsigned", false)] {
            add(
                &format!("wraps-{name}-{bits}"),
                &format!("The result changes if the scores wrap round in {bits} bits, {name}."),
                &|answer| {
                    let [p1, p2] = &answer.scores;
                    answer.is_fair() && wrapped_order(&answer.scores, bits, is_signed) != p1.cmp(p2)
                },
            );
        }
    }
}

fn wrapped_order(scores: &[Score; 2], bits: u32, is_signed: bool) -> Ordering {
    let [p1, p2] = scores.each_ref().map(|score| {
        let append =
            |low: u128, digit: u8| low.wrapping_mul(10).wrapping_add((digit - b'0').into());
        score.to_string().bytes().fold(0, append) << (u128::BITS - bits)
    });
    if is_signed { p1.cast_signed().cmp(&p2.cast_signed()) } else { p1.cmp(&p2) }
}
