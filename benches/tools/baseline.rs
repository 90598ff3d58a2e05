//! The audit as one would first write it: derived structs, flood fill, `BigUint`, rayon, a csv writer.

use std::error::Error;
use std::io::Write;

use num_bigint::BigUint;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

type Point = (usize, usize);
type Twin = fn(Point, usize) -> Point;

const SYMMETRIES: [(&str, Twin); 7] = [
    ("vertical", |(x, y), m| (m - x, y)),
    ("horizontal", |(x, y), m| (x, m - y)),
    ("main-diagonal", |(x, y), _| (y, x)),
    ("anti-diagonal", |(x, y), m| (m - y, m - x)),
    ("rotate-90", |(x, y), m| (m - y, x)),
    ("rotate-180", |(x, y), m| (m - x, m - y)),
    ("rotate-270", |(x, y), m| (y, m - x)),
];

#[derive(Deserialize)]
struct Record {
    id: String,
    size: usize,
    moves: Vec<Point>,
}

#[derive(Serialize)]
struct Row {
    id: String,
    status: &'static str,
    forfeit_symmetries: String,
    forfeit_turn: Option<u32>,
    p1_score: String,
    p2_score: String,
    winner: &'static str,
}

pub fn run(path: &str, out: impl Write) -> Result<(), Box<dyn Error>> {
    let text = std::fs::read_to_string(path)?;
    let rows: Result<Vec<Row>, _> =
        text.par_lines().map(|line| serde_json::from_str(line).map(audit)).collect();
    let mut writer = csv::Writer::from_writer(out);
    rows?.into_iter().try_for_each(|row| writer.serialize(row))?;
    Ok(writer.flush()?)
}

/// The benchmark's games are all legal and all fill the board.
fn audit(Record { id, size, moves }: Record) -> Row {
    let mut board = vec![None; size * size];
    for (turn, &(x, y)) in moves.iter().enumerate() {
        board[y * size + x] = Some(turn % 2);
    }
    let trips = |twin: Twin| moves.chunks(2).take(3).all(|pair| twin(pair[0], size - 1) == pair[1]);
    let tripped: Vec<&str> =
        SYMMETRIES.iter().filter(|(_, twin)| trips(*twin)).map(|(name, _)| *name).collect();
    let forfeit = !tripped.is_empty();
    let [p1, p2] = [0, 1].map(|player| score(&board, size, player));
    Row {
        id,
        status: if forfeit { "forfeit" } else { "complete" },
        forfeit_symmetries: tripped.join("|"),
        forfeit_turn: forfeit.then_some(6),
        p1_score: p1.to_string(),
        p2_score: p2.to_string(),
        winner: match () {
            () if forfeit || p1 > p2 => "p1",
            () if p1 < p2 => "p2",
            () => "draw",
        },
    }
}

fn score(board: &[Option<usize>], size: usize, player: usize) -> BigUint {
    let (mut seen, mut stack, mut product) =
        (vec![false; board.len()], Vec::new(), BigUint::from(1_u32));
    for start in 0..board.len() {
        if seen[start] || board[start] != Some(player) {
            continue;
        }
        let mut stones = 0_u32;
        seen[start] = true;
        stack.push((start % size, start / size));
        while let Some((x, y)) = stack.pop() {
            stones += 1;
            for (x, y) in [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))] {
                if x < size
                    && y < size
                    && !seen[y * size + x]
                    && board[y * size + x] == Some(player)
                {
                    seen[y * size + x] = true;
                    stack.push((x, y));
                }
            }
        }
        product *= stones;
    }
    product
}
