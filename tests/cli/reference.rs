//! The rules of Jelmata, written to be obviously right and with no thought for speed.

use std::collections::BTreeSet;

use num_bigint::BigUint;

pub type Point = (i32, i32);

pub const NAMES: [&str; 7] = [
    "vertical",
    "horizontal",
    "main-diagonal",
    "anti-diagonal",
    "rotate-90",
    "rotate-180",
    "rotate-270",
];

pub fn twin(symmetry: usize, (x, y): Point, size: i32) -> Point {
    let m = size - 1;
    [(m - x, y), (x, m - y), (y, x), (m - y, m - x), (m - y, x), (m - x, m - y), (y, m - x)]
        [symmetry]
}

pub fn score(stones: impl Iterator<Item = Point>) -> BigUint {
    let mut left: BTreeSet<Point> = stones.collect();
    let mut product = BigUint::from(u8::from(!left.is_empty()));
    while let Some(first) = left.pop_first() {
        let mut group = vec![first];
        let mut next = 0;
        while let Some(&(x, y)) = group.get(next) {
            group.extend(
                [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
                    .into_iter()
                    .filter(|point| left.remove(point)),
            );
            next += 1;
        }
        product *= group.len();
    }
    product
}

pub struct Options {
    pub pairs: usize,
    pub echo_pairs: usize,
    pub symmetries: Vec<usize>,
}

/// The report's columns from `status` to `run_copier`, for a record that claims nothing.
pub fn columns(size: i32, all: &[Point], options: &Options) -> Vec<String> {
    let on_board = |(x, y): Point| (0..size).contains(&x) && (0..size).contains(&y);
    let turns = (0..all.len())
        .find(|&turn| !on_board(all[turn]) || all[..turn].contains(&all[turn]))
        .unwrap_or(all.len());
    let (moves, invalid, full) = (&all[..turns], turns < all.len(), turns as i32 == size * size);
    let length = |symmetry: usize, start: usize| {
        moves[start..]
            .chunks_exact(2)
            .take_while(|pair| twin(symmetry, pair[0], size) == pair[1])
            .count()
    };
    let longest = |start: usize| {
        options.symmetries.iter().map(|&symmetry| length(symmetry, start)).max().unwrap()
    };
    let fitting = |start: usize, pairs: usize| {
        options.symmetries.iter().copied().filter(move |&it| length(it, start) >= pairs)
    };
    let list = |start: usize, pairs: usize| {
        fitting(start, pairs).map(|it| NAMES[it]).collect::<Vec<_>>().join("|")
    };

    let opening = longest(0);
    let forfeit = opening >= options.pairs;
    let reply = 2 * opening + 1;
    let playable = || {
        fitting(0, opening).any(|it| !moves[..reply].contains(&twin(it, moves[reply - 1], size)))
    };
    let broke = turns > reply || (turns == reply && !full && !playable());
    let run = (0..turns).map(longest).max().unwrap_or(0);
    let start = (0..turns).find(|&start| run > 0 && longest(start) == run);
    let scores = [0, 1].map(|side| score(moves.iter().copied().skip(side).step_by(2)));

    let findings = [
        (forfeit, "forfeit"),
        (forfeit && all.len() > 2 * options.pairs, "missed-forfeit"),
        (invalid, "invalid"),
        (!forfeit && run >= options.echo_pairs, "echo"),
    ];
    let (status, winner) = match () {
        () if forfeit => ("forfeit", "p1"),
        () if invalid => ("invalid", ""),
        () if full => {
            ("complete", ["p2", "draw", "p1"][(scores[0].cmp(&scores[1]) as i8 + 1) as usize])
        }
        () => ("unfinished", ""),
    };
    let when = |holds: bool, text: &dyn Fn() -> String| if holds { text() } else { String::new() };
    vec![
        status.to_owned(),
        turns.to_string(),
        when(forfeit, &|| list(0, options.pairs)),
        when(forfeit, &|| (2 * options.pairs).to_string()),
        when(!invalid, &|| scores[0].to_string()),
        when(!invalid, &|| scores[1].to_string()),
        winner.to_owned(),
        String::new(),
        findings
            .iter()
            .filter(|(holds, _)| *holds)
            .map(|(_, name)| *name)
            .collect::<Vec<_>>()
            .join("|"),
        opening.to_string(),
        when(broke, &|| (reply + 1).to_string()),
        when(broke, &|| if playable() { "choice" } else { "blocked" }.to_owned()),
        run.to_string(),
        start.map_or(String::new(), |start| (start + 1).to_string()),
        start.map_or(String::new(), |start| list(start, run)),
        start.map_or(String::new(), |start| ["p2", "p1"][start % 2].to_owned()),
    ]
}
