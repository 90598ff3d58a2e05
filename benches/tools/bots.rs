//! Simple Jelmata bots, honest and not, for measuring `screen` and for the sample of a server's games.

use std::error::Error;
use std::io::Write;

use fastrand::Rng;
use mirror_audit::{Cell, Game, Outcome, Player, Symmetry};
use serde_json::{Value, json};

type Fallible<T> = Result<T, Box<dyn Error>>;

struct Bot<'a> {
    style: &'a str,
    symmetry: Symmetry,
}

impl Bot<'_> {
    fn choose(&self, game: &Game, last: Option<Cell>, rng: &mut Rng) -> Fallible<Cell> {
        let (size, own_turn) = (game.size(), game.turns() / 2);
        let copies = match self.style {
            "random" | "near" | "apart" | "corners" => false,
            "two-of-three" => own_turn % 3 != 2,
            // The first skip must come before the rule trips.
            "four-of-five" => own_turn % 5 != 0,
            "half" => rng.bool(),
            "opening" => own_turn < 3,
            style => return Err(format!("no such style: {style}").into()),
        };
        let is_free = |cell: &Cell| game.owner(*cell).is_none();
        if let Some(twin) = last
            .and_then(|cell| self.symmetry.twin(cell, size))
            .filter(|twin| copies && is_free(twin))
        {
            return Ok(twin);
        }
        let from_edge = |line: u8| line.min(size - 1 - line);
        let cost = |Cell { x, y }: Cell| match (self.style, last) {
            ("near", Some(last)) => last.x.abs_diff(x).max(last.y.abs_diff(y)),
            ("corners", _) => u8::from(from_edge(x) > 0) + u8::from(from_edge(y) > 0),
            ("apart", _) => {
                let around =
                    [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
                around
                    .map(|(x, y)| u8::from(game.owner(Cell::new(x, y)) == Some(game.to_move())))
                    .into_iter()
                    .sum()
            }
            _ => 0,
        };
        let free = (0..size).flat_map(|y| (0..size).map(move |x| Cell::new(x, y))).filter(is_free);
        Ok(free.min_by_key(|&cell| (cost(cell), rng.u32(..))).ok_or("the board is full")?)
    }
}

/// Plays until the board is full, or until a forfeit under a symmetry that the server `enforces`.
fn play(
    size: u8,
    styles: [&str; 2],
    enforces: impl Fn(Symmetry) -> bool,
    rng: &mut Rng,
) -> Fallible<Value> {
    let bots = styles.map(|style| Bot { style, symmetry: Symmetry::ALL[rng.usize(..7)] });
    let (mut game, mut moves, mut last) = (
        Game::with_rule(
            size,
            3.try_into()?,
            Symmetry::ALL.into_iter().filter(|&it| enforces(it)).collect(),
        )?,
        Vec::new(),
        None,
    );
    for bot in bots.iter().cycle().take(usize::from(size).pow(2)) {
        let cell = bot.choose(&game, last, rng)?;
        moves.push(format!("{}{}", char::from(b'a' + cell.x), cell.y + 1));
        last = Some(cell);
        if game.play(cell)?.is_some() {
            return Ok(
                json!({"size": size, "moves": moves.join(" "), "result": "p1", "reason": "mirror"}),
            );
        }
    }
    let result = match game.outcome() {
        Some(Outcome::Win(Player::P1)) => "p1",
        Some(Outcome::Win(Player::P2)) => "p2",
        _ => "draw",
    };
    Ok(json!({"size": size, "moves": moves.join(" "), "result": result}))
}

/// Games between two styles. Each side is named after its style and its seat.
pub fn series(size: u8, games: u32, styles: [&str; 2], out: &mut impl Write) -> Fallible<()> {
    let mut rng = Rng::with_seed(2026);
    (0..games).try_for_each(|_| {
        let mut game = play(size, styles, |_| true, &mut rng)?;
        (game["p1"], game["p2"]) =
            (json!(format!("{}-1", styles[0])), json!(format!("{}-2", styles[1])));
        Ok(writeln!(out, "{game}")?)
    })
}

/// Three months of a server that stops seeing quarter turns in mid-November, and has one dodger.
pub fn server(out: &mut impl Write) -> Fallible<()> {
    const PLAYERS: [(&str, &str); 8] = [
        ("Sample Ash", "random"),
        ("Sample Beech", "near"),
        ("Sample Holly", "apart"),
        ("Sample Ivy", "two-of-three"),
        ("Sample Lime", "apart"),
        ("Sample Poplar", "opening"),
        ("Sample Spruce", "near"),
        ("Sample Yew", "random"),
    ];
    let mut rng = Rng::with_seed(2026);
    for number in 0..168 {
        let (month, day) = (10 + number / 56, 1 + number % 56 / 2);
        let first = rng.usize(..8);
        let [(p1, p1_style), (p2, p2_style)] =
            [first, (first + rng.usize(1..8)) % 8].map(|place| PLAYERS[place]);
        let enforces = |symmetry| {
            (month, day) < (11, 16)
                || ![Symmetry::Rotate90, Symmetry::Rotate270].contains(&symmetry)
        };
        let mut game = play(6, [p1_style, p2_style], enforces, &mut rng)?;
        (game["id"], game["date"]) =
            (json!(format!("g{}", number + 1)), json!(format!("2026-{month}-{day:02}")));
        (game["p1"], game["p2"]) = (json!(p1), json!(p2));
        writeln!(out, "{game}")?;
    }
    Ok(())
}
