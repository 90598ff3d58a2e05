//! Finds the groups in one player's stones, given as a word of bits for each row.

/// Calls `found` with the size of each group, in no particular order.
#[inline]
pub fn for_each(rows: &[u64], found: impl FnMut(u32)) {
    if rows.len() <= 8 { flood_in_one_word(rows, found) } else { join_runs(rows, found) }
}

/// Up to 8×8 the whole board fits one word, and a group grows in all directions at once.
fn flood_in_one_word(rows: &[u64], mut found: impl FnMut(u32)) {
    const LEFT_EDGE: u64 = 0x0101_0101_0101_0101;
    let around =
        |set: u64| ((set << 1) & !LEFT_EDGE) | ((set & !LEFT_EDGE) >> 1) | (set << 8) | (set >> 8);
    let mut left = rows.iter().rev().fold(0, |board, row| (board << 8) | row);
    while left != 0 {
        let mut group = left & left.wrapping_neg();
        loop {
            let grown = (group | around(group)) & left;
            if grown == group {
                break;
            }
            group = grown;
        }
        left ^= group;
        found(group.count_ones());
    }
}

/// Union-find over each row's runs of adjacent stones.
fn join_runs(rows: &[u64], mut found: impl FnMut(u32)) {
    let starts = |row: u64| row & !(row << 1);
    // Each run's parent and, while it is its own parent, the size of its group.
    let mut runs: Vec<(usize, u32)> = Vec::with_capacity(rows.len() * rows.len().div_ceil(2));
    let (mut above, mut first_above) = (0, 0);
    for &row in rows {
        let first = runs.len();
        let mut left = row;
        while left != 0 {
            let rest = left & left.wrapping_add(left & left.wrapping_neg());
            runs.push((runs.len(), (left ^ rest).count_ones()));
            left = rest;
        }
        let mut contacts = starts(row & above);
        while contacts != 0 {
            let up_to_contact = contacts ^ (contacts - 1);
            let run_in = |row: u64| (starts(row) & up_to_contact).count_ones() as usize - 1;
            let upper = root(&mut runs, first_above + run_in(above));
            let lower = root(&mut runs, first + run_in(row));
            if upper != lower {
                runs[upper].0 = lower;
                runs[lower].1 += runs[upper].1;
            }
            contacts &= contacts - 1;
        }
        (above, first_above) = (row, first);
    }
    for (run, &(parent, size)) in runs.iter().enumerate() {
        if parent == run {
            found(size);
        }
    }
}

fn root(runs: &mut [(usize, u32)], mut run: usize) -> usize {
    while runs[run].0 != run {
        runs[run].0 = runs[runs[run].0].0;
        run = runs[run].0;
    }
    run
}
