//! Adds up what workers have counted by themselves.

use crate::score::Score;

pub trait Merge: Default {
    fn merge(&mut self, other: Self);
}

#[inline]
pub fn raise(best: &mut Option<Score>, score: &Score) {
    if best.as_ref().is_none_or(|best| score > best) {
        *best = Some(score.clone());
    }
}

pub fn add_up<const N: usize>(sums: &mut [u64; N], other: [u64; N]) {
    sums.iter_mut().zip(other).for_each(|(sum, count)| *sum += count);
}
