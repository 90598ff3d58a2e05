//! Mistakes in working out the scores, and in comparing them.

use num_bigint::BigInt;

use super::List;
use crate::suite::engine::product;

/// Each with the bits that it has for a positive number.
const INTEGERS: [(&str, u32); 9] = [
    ("u8", 8),
    ("i16", 15),
    ("u16", 16),
    ("i32", 31),
    ("u32", 32),
    ("i64", 63),
    ("u64", 64),
    ("i128", 127),
    ("u128", 128),
];

fn exact(sizes: &[usize]) -> BigInt {
    product(sizes).into()
}

fn wrapped(sizes: &[usize], bits: u32) -> BigInt {
    let span = BigInt::from(1) << bits.next_power_of_two();
    let low: BigInt = exact(sizes) % &span;
    if low.bits() > bits.into() { low - span } else { low }
}

fn saturated(sizes: &[usize], bits: u32) -> BigInt {
    exact(sizes).min((BigInt::from(1) << bits) - 1)
}

/// To the nearest number with so many significant bits, as a float that never overflows would hold it.
fn rounded(sizes: &[usize], bits: u64) -> BigInt {
    let score = exact(sizes);
    let lost = score.bits().saturating_sub(bits);
    ((score + (BigInt::from(1) << lost >> 1)) >> lost) << lost
}

fn sum(sizes: &[usize]) -> usize {
    sizes.iter().sum()
}

fn float(sizes: &[usize]) -> f64 {
    product(sizes).to_string().parse().unwrap()
}

/// Summed from the smallest. Another order rounds otherwise, and no suite can foresee them all.
fn logarithm(sizes: &[usize]) -> f64 {
    let mut sizes = sizes.to_vec();
    sizes.sort_unstable();
    sizes.iter().map(|&size| (size as f64).ln()).sum()
}

pub fn plant(list: &mut List) {
    plant_in_scores(list);
    plant_in_comparisons(list);
}

fn plant_in_scores(list: &mut List) {
    list.score("sizes are added", |sizes| sum(sizes).into());
    list.score("groups are counted", |sizes| sizes.len().into());
    list.score("only the largest group counts", |sizes| (*sizes.iter().max().unwrap_or(&0)).into());
    list.score("no stones score 1", |sizes| exact(sizes).max(1.into()));
    list.score("a lone group scores 0", |sizes| exact(if sizes.len() == 1 { &[] } else { sizes }));
    list.score("the last group is left out", |it| exact(&it[..it.len().saturating_sub(1)]));
    for (name, bits) in INTEGERS {
        list.score(&format!("scores in {name} wrap"), move |sizes| wrapped(sizes, bits));
        list.score(&format!("scores in {name} saturate"), move |sizes| saturated(sizes, bits));
    }
    for (name, bits) in [("f32", 24), ("f64", 53)] {
        list.score(&format!("scores in {name} round"), move |sizes| rounded(sizes, bits));
        list.compare(&format!("compared as {name}"), move |p1, p2| {
            rounded(p1, bits).cmp(&rounded(p2, bits))
        });
    }
}

fn plant_in_comparisons(list: &mut List) {
    use std::cmp::Ordering::{Equal, Greater, Less};
    let by_score = |p1: &[usize], p2: &[usize]| product(p1).cmp(&product(p2));
    let digits = |sizes: &[usize]| product(sizes).to_string();
    list.compare("the lower score wins", move |p1, p2| by_score(p2, p1));
    list.compare("p1 wins a tie", move |p1, p2| by_score(p1, p2).then(Greater));
    list.compare("p2 wins a tie", move |p1, p2| by_score(p1, p2).then(Less));
    list.compare("more groups break a tie", move |p1, p2| {
        by_score(p1, p2).then(p1.len().cmp(&p2.len()))
    });
    list.compare("the largest group breaks a tie", move |p1, p2| {
        by_score(p1, p2).then(p1.iter().max().cmp(&p2.iter().max()))
    });
    list.compare("more stones break a tie on odd boards", move |p1, p2| {
        by_score(p1, p2).then(sum(p1).cmp(&sum(p2)))
    });
    list.compare("more stones win", |p1, p2| sum(p1).cmp(&sum(p2)));
    list.compare("more groups win", |p1, p2| p1.len().cmp(&p2.len()));
    list.compare("the largest group wins", |p1, p2| p1.iter().max().cmp(&p2.iter().max()));
    list.compare("compared as text", move |p1, p2| digits(p1).cmp(&digits(p2)));
    list.compare("compared by length", move |p1, p2| digits(p1).len().cmp(&digits(p2).len()));
    list.compare("compared as logarithms", |p1, p2| logarithm(p1).total_cmp(&logarithm(p2)));
    list.compare("compared as logarithms, within 1e-9", move |p1, p2| {
        if (logarithm(p1) - logarithm(p2)).abs() < 1e-9 { Equal } else { by_score(p1, p2) }
    });
    list.compare("two infinite floats draw", move |p1, p2| {
        if float(p1).min(float(p2)).is_infinite() { Equal } else { by_score(p1, p2) }
    });
    for (name, bits) in INTEGERS.into_iter().filter(|&(_, bits)| bits > 16) {
        list.compare(&format!("compared as wrapped {name}"), move |p1, p2| {
            wrapped(p1, bits).cmp(&wrapped(p2, bits))
        });
        list.compare(&format!("compared as saturated {name}"), move |p1, p2| {
            saturated(p1, bits).cmp(&saturated(p2, bits))
        });
    }
}
