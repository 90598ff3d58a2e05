//! Finds the groups in a player's stones, given as a word of bits for each row.

use std::hint::select_unpredictable;

/// The largest board that fits one word.
pub const SMALL_SIZE: u8 = 8;

/// The product of each player's group sizes, on a board of up to [`SMALL_SIZE`]. A group grows in all
/// directions at once. Nobody can foresee when it is whole, so there is no branch on that.
pub fn small_products(rows: [&[u64]; 2]) -> [u64; 2] {
    const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
    let around =
        |set: u64| ((set << 1) & !LEFT_EDGE) | ((set & !LEFT_EDGE) >> 1) | (set << 8) | (set >> 8);
    let first = |set: u64| set & set.wrapping_neg();
    let stones = rows.map(|rows| rows.iter().rev().fold(0, |board, row| (board << 8) | row));
    let mut products = stones.map(|stones| u64::from(stones != 0));
    let mut left = stones.map(|stones| stones & around(stones));
    let mut groups = left.map(first);
    while left != [0, 0] {
        for ((left, group), product) in left.iter_mut().zip(&mut groups).zip(&mut products) {
            let grow = |group: u64| (group | around(group)) & *left;
            let nearly = grow(grow(grow(*group)));
            let grown = grow(nearly);
            let whole = select_unpredictable(grown == nearly, grown, 0);
            *product *= u64::from(whole.count_ones().max(1));
            *left ^= whole;
            *group = select_unpredictable(grown == nearly, first(*left), grown);
        }
    }
    products
}

/// Calls `found` with the size of each group, in no particular order. Single stones, which are common and
/// change no product, are left out. This is union-find over each row's runs of adjacent stones.
pub fn for_each(rows: &[u64], mut found: impl FnMut(u32)) {
    let starts = |row: u64| row & !(row << 1);
    // Each run's parent and, while it is its own parent, the size of its group. Else that is 0.
    let mut runs: Vec<(u16, u16)> = Vec::with_capacity(rows.len() * rows.len().div_ceil(2));
    // The number of the run that starts in each column, for odd and even rows.
    let mut numbers = [[0_u16; 64]; 2];
    let mut above = 0;
    for (y, &row) in rows.iter().enumerate() {
        let (mut firsts, mut lasts) = (starts(row), row & !(row >> 1));
        while firsts != 0 {
            let (first, number) = (firsts.trailing_zeros(), runs.len() as u16);
            numbers[y % 2][first as usize] = number;
            runs.push((number, (lasts.trailing_zeros() + 1 - first) as u16));
            (firsts, lasts) = (firsts & (firsts - 1), lasts & (lasts - 1));
        }
        let mut contacts = starts(row & above);
        while contacts != 0 {
            let start_in =
                |row: u64| ((starts(row) & (contacts ^ (contacts - 1))) | 1).ilog2() as usize;
            // Contacts come from the left and the lower run becomes the root, so it is one already.
            let upper = root(&mut runs, numbers[1 - y % 2][start_in(above)]);
            let lower = numbers[y % 2][start_in(row)];
            let size = std::mem::replace(&mut runs[usize::from(upper)], (lower, 0)).1;
            runs[usize::from(lower)].1 += size;
            contacts &= contacts - 1;
        }
        above = row;
    }
    let mut groups = 0;
    for run in 0..runs.len() {
        runs[groups] = runs[run];
        groups += usize::from(runs[run].1 > 1);
    }
    runs[..groups].iter().for_each(|&(_, size)| found(size.into()));
}

#[inline]
fn root(runs: &mut [(u16, u16)], run: u16) -> u16 {
    let parent = |run: u16| runs[usize::from(run)].0;
    let mut root = parent(parent(run));
    while parent(root) != root {
        root = parent(root);
    }
    runs[usize::from(run)].0 = root;
    root
}
