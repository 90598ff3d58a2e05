//! `screen`, against a slow reference that multiplies exact fractions over every stretch.

use std::cmp::Reverse;
use std::collections::HashMap;

use mirror_audit::{Cell, Symmetry};
use num_bigint::BigUint;
use proptest::prelude::*;
use serde_json::json;

use crate::support::*;

type Stones = HashMap<Cell, usize>;

/// A side, its stone or pass, the opponent's stone that it answers, and the board before it.
struct Turn(usize, Option<Cell>, Option<Cell>, Stones);

fn remove_if_dead(stones: &mut Stones, start: Cell, size: u8) {
    let (mut group, mut next) = (vec![start], 0);
    while let Some(&cell) = group.get(next) {
        next += 1;
        for near in around(cell, size) {
            match stones.get(&near) {
                None => return,
                Some(&side) if side == stones[&start] && !group.contains(&near) => group.push(near),
                _ => {}
            }
        }
    }
    stones.retain(|cell, _| !group.contains(cell));
}

fn around(Cell { x, y }: Cell, size: u8) -> impl Iterator<Item = Cell> {
    let cells = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
    cells.into_iter().filter(move |&(x, y)| x < size && y < size).map(|(x, y)| Cell::new(x, y))
}

/// Two bots that often copy. In Go they also capture, pass and move twice.
fn play(seed: u64, size: u8, is_go: bool) -> Vec<Turn> {
    let (mut rng, mut stones, mut turns) =
        (fastrand::Rng::with_seed(seed), Stones::new(), Vec::<Turn>::new());
    let habits = [(); 2].map(|()| (Symmetry::ALL[rng.usize(..7)], rng.f64()));
    for _ in 0..rng.u8(8..=size * size) * if is_go { 2 } else { 1 } {
        let side = turns
            .last()
            .map_or(0, |last| if is_go && rng.u8(..20) == 0 { last.0 } else { 1 - last.0 });
        let lead = turns.last().filter(|last| last.0 != side).and_then(|last| last.1);
        let free: Vec<_> = (0..size * size)
            .map(|it| Cell::new(it % size, it / size))
            .filter(|it| !stones.contains_key(it))
            .collect();
        let twin = lead
            .and_then(|lead| habits[side].0.twin(lead, size))
            .filter(|it| free.contains(it) && rng.f64() < habits[side].1);
        let cell = twin.or(rng.choice(free)).filter(|_| !is_go || rng.u8(..20) > 0);
        turns.push(Turn(side, cell, lead, stones.clone()));
        stones.extend(cell.map(|cell| (cell, side)));
        if let Some(cell) = cell.filter(|_| is_go) {
            for near in around(cell, size) {
                if stones.get(&near) == Some(&(1 - side)) {
                    remove_if_dead(&mut stones, near, size);
                }
            }
            remove_if_dead(&mut stones, cell, size);
        }
    }
    turns
}

fn written(turns: &[Turn], size: u8, is_go: bool, view: Option<Symmetry>) -> String {
    let seen = |cell: Cell| view.map_or(cell, |view| view.twin(cell, size).unwrap());
    if !is_go {
        let moves: Vec<_> =
            turns.iter().map(|turn| seen(turn.1.unwrap())).map(|it| [it.x, it.y]).collect();
        return json!({"size": size, "moves": moves}).to_string();
    }
    let point =
        |cell: Cell| [cell.x, cell.y].map(|it| char::from(b'a' + it)).iter().collect::<String>();
    let node = |turn: &Turn| {
        format!(";{}[{}]", ["B", "W"][turn.0], turn.1.map(seen).map(point).unwrap_or_default())
    };
    format!("(;SZ[{size}]{})", turns.iter().map(node).collect::<String>())
}

/// A side's row, if its evidence is 1 or more. Every product is scaled by 2 for each of the side's turns.
fn reference(turns: &[Turn], size: u8, side: usize) -> Option<String> {
    let own: Vec<_> = (1..).zip(turns).filter(|(_, turn)| turn.0 == side).collect();
    let mut best = None;
    for symmetry in Symmetry::ALL {
        for first in 0..own.len() {
            let (mut product, mut copied, mut playable) = (BigUint::from(1_u8) << own.len(), 0, 0);
            for (last, (_, Turn(_, cell, lead, stones))) in own.iter().enumerate().skip(first) {
                if let Some(twin) = lead
                    .and_then(|it| symmetry.twin(it, size))
                    .filter(|it| !stones.contains_key(it))
                {
                    let is_copy = *cell == Some(twin);
                    product = product
                        * if is_copy { usize::from(size * size) - stones.len() + 1 } else { 1 }
                        / 2_u8;
                    (copied, playable) = (copied + usize::from(is_copy), playable + 1);
                }
                best = best.max(Some((
                    product.clone(),
                    Reverse((last - first, first, symmetry)),
                    copied,
                    playable,
                )));
            }
        }
    }
    let (product, Reverse((more, first, symmetry)), copied, playable) = best?;
    let base = BigUint::from(7 * own.len()) << own.len();
    let [above, below] = [&product, &base].map(|it| it.to_string().parse::<f64>().unwrap());
    let (start, end, evidence): (u32, u32, _) =
        (own[first].0, own[first + more].0, (above / below).log10());
    (product >= base * 10_u8).then(|| {
        format!("p{},{symmetry},{start},{end},{copied},{playable},{evidence:.1}", side + 1)
    })
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn evidence_equals_the_reference_however_the_board_lies(seed: u64, size in 4..8_u8, is_go: bool, view in 0..7_usize) {
        let turns = play(seed, size, is_go);
        let [plain, turned] = [None, Some(Symmetry::ALL[view])]
            .map(|view| run("screen --games --evidence 1 --format csv", written(&turns, size, is_go, view)).csv().split_off(1));
        let expected: Vec<_> = (0..2).filter_map(|side| reference(&turns, size, side)).collect();
        prop_assert_eq!(plain.iter().map(|row| row[5..].join(",")).collect::<Vec<_>>(), expected);
        let evidence = |rows: &[Vec<String>]| rows.iter().map(|row| row[11].clone()).collect::<Vec<_>>();
        prop_assert_eq!(evidence(&plain), evidence(&turned));
    }
}

#[test]
fn it_says_why_there_is_nothing_to_show() {
    let ran = run("screen - fixtures/chess", "{\"size\":4,\"moves\":\"a1 d1 b2 c2\"}\n");
    assert_eq!((ran.code, ran.out.as_str()), (0, "Nothing is flagged in 1 screened game.\n"));
    assert_has(&ran.err, "4×4 are too small");
    assert_has(&ran.err, "chess games, as screening covers only");
    assert!(!run("screen", GOOD).err.contains("too small"));
}

#[test]
fn a_game_that_is_logged_twice_is_no_further_evidence() {
    let once = fixture("server/games.jsonl");
    assert_eq!(
        run("screen --format csv", once.repeat(2)).out,
        run("screen --format csv", once).out
    );
}

#[test]
fn show_states_marks_and_draws_the_stretch() {
    let text = run("show fixtures/cases/screen/server.jsonl --id g23", "").out;
    assert_has(&text, "copied 11 of 15 playable twins under rotate-90, turns 2 to 36");
    assert_eq!((text.matches(" copied\n").count(), text.matches("skipped").count()), (11, 4));
    let picture = run("show fixtures/cases/screen/server.jsonl --id g23 --format svg", "").out;
    assert_eq!(
        (picture.matches("data-turn").count(), picture.matches("r=\"20\"").count()),
        (15, 4)
    );
}

#[test]
fn show_says_how_far_a_forfeits_copying_went() {
    for (more, words) in [
        ("", "no reply follows"),
        (" a3 e5", "did not continue"),
        (" a3 c1 e5 b2", "1 more pair after the forfeit, to turn 8"),
    ] {
        assert_has(
            &run("show", json!({"size": 5, "moves": format!("{MIRRORED}{more}")}).to_string()).out,
            words,
        );
    }
}

#[test]
fn the_threshold_can_be_a_setting() {
    let folder = Folder::with(&[
        ("g.jsonl", &fixture("server/games.jsonl")),
        ("mirror-audit.toml", b"evidence = 6.5\n"),
    ]);
    let listed =
        |options: &str| folder.run(&format!("screen g.jsonl --games --format csv {options}")).csv();
    assert_eq!(listed(""), listed("--no-config --evidence 6.5"));
    assert!(listed("").len() < listed("--no-config").len());
}
