//! Seeded properties of the rules, and the binary and the library against the slow reference.

use std::collections::BTreeSet;

use fastrand::Rng;
use mirror_audit::{Cell, Game, IllegalMove, Player};
use proptest::prelude::*;

use crate::reference::{self, NAMES, Options, Point, twin};
use crate::support::*;

type Record = (i32, Vec<Point>);

const STATUS: usize = 0;
const FORFEIT_TURN: usize = 3;
const SCORES: std::ops::Range<usize> = 4..6;
const WINNER: usize = 6;

/// A legal game in which the players take to copying for a while, and leave off again.
fn random_game(rng: &mut Rng) -> Record {
    let size =
        if rng.u8(..40) == 0 { rng.i32(17..=64) } else { rng.i32(2..=16).min(rng.i32(2..=20)) };
    let mut order: Vec<Point> = (0..size).flat_map(|x| (0..size).map(move |y| (x, y))).collect();
    rng.shuffle(&mut order);
    let length = if rng.bool() { order.len() } else { rng.usize(..=order.len()) };
    let (mut moves, mut taken) = (Vec::<Point>::new(), BTreeSet::new());
    let mut copying = rng.bool().then(|| (1, rng.usize(..7)));
    while moves.len() < length {
        if rng.u8(..14) == 0 {
            copying = rng.bool().then(|| (rng.usize(..2), rng.usize(..7)));
        }
        let copy = copying.filter(|(side, _)| moves.len() % 2 == *side).zip(moves.last());
        let wanted =
            copy.map(|((_, symmetry), &lead)| twin(symmetry, lead, size)).or_else(|| order.pop());
        let point = wanted
            .into_iter()
            .chain(std::iter::from_fn(|| order.pop()))
            .find(|&it| taken.insert(it));
        moves.push(point.unwrap());
    }
    (size, moves)
}

/// The columns from `status` to `run_copier`.
fn audit(games: &[Record], options: &str) -> Vec<Vec<String>> {
    let log: String = games
        .iter()
        .map(|(size, moves)| format!("{}\n", serde_json::json!({"size": size, "moves": moves})))
        .collect();
    let rows = run(&format!("report --format csv {options}"), log).csv();
    assert_eq!(rows.len(), games.len() + 1);
    rows[1..].iter().map(|row| row[10..26].to_vec()).collect()
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_field_equals_the_reference(seed: u64, pairs in 1_usize..5, echo_pairs in 1_usize..7, all: bool, some in 1_u8..128) {
        let mut rng = Rng::with_seed(seed);
        let mut games: Vec<Record> = (0..300).map(|_| random_game(&mut rng)).collect();
        for (size, moves) in games.iter_mut().step_by(5) {
            moves.insert(rng.usize(..=moves.len()), (rng.i32(-1..=*size), rng.i32(-1..=*size)));
        }
        let symmetries: Vec<usize> = (0..7).filter(|bit| all || some >> bit & 1 == 1).collect();
        let names = symmetries.iter().map(|&it| NAMES[it]).collect::<Vec<_>>().join(",");
        let rows = audit(&games, &format!("--pairs {pairs} --echo-pairs {echo_pairs} --symmetries {names}"));
        let options = Options { pairs, echo_pairs, symmetries };
        for ((size, moves), row) in games.iter().zip(rows) {
            prop_assert_eq!(row, reference::columns(*size, moves, &options), "{} {:?}", size, moves);
        }
    }

    #[test]
    fn turning_or_flipping_a_game_changes_neither_forfeit_nor_scores(seed: u64, symmetry in 0_usize..7) {
        let mut rng = Rng::with_seed(seed);
        let games: Vec<Record> = (0..200).map(|_| random_game(&mut rng)).collect();
        let turn = |(size, moves): &Record| (*size, moves.iter().map(|&it| twin(symmetry, it, *size)).collect());
        let (before, after) = (audit(&games, ""), audit(&games.iter().map(turn).collect::<Vec<_>>(), ""));
        prop_assert!(before.iter().any(|row| row[STATUS] == "forfeit"));
        for (before, after) in before.iter().zip(&after) {
            prop_assert_eq!(&before[FORFEIT_TURN..=WINNER], &after[FORFEIT_TURN..=WINNER]);
        }
    }

    #[test]
    fn a_fully_mirrored_game_ties(seed: u64, half in 1_i32..=32, symmetry in prop::sample::select(vec![0, 1, 5])) {
        let size = 2 * half;
        let mut order: Vec<Point> = (0..size).flat_map(|x| (0..size).map(move |y| (x, y))).collect();
        Rng::with_seed(seed).shuffle(&mut order);
        let mut taken = BTreeSet::new();
        let moves = order.into_iter().flat_map(|it| [it, twin(symmetry, it, size)]).filter(|&it| taken.insert(it));
        let row = &audit(&[(size, moves.collect())], "--pairs 9999")[0];
        prop_assert_eq!((&row[SCORES][0], row[WINNER].as_str()), (&row[SCORES][1], "draw"));
    }

    /// After a first pair that fits nothing, one side copies for as long as it can.
    #[test]
    fn p1_never_forfeits_and_a_broken_mirror_never_trips_the_rule(seed: u64, p1_copies: bool) {
        let mut leads: Vec<Point> = (0..4).flat_map(|x| (2..8).map(move |y| (x, y))).collect();
        Rng::with_seed(seed).shuffle(&mut leads);
        let mut moves = if p1_copies { vec![(0, 0)] } else { vec![(0, 0), (2, 1)] };
        moves.extend(leads.into_iter().filter(|&it| it != (0, 7)).flat_map(|it| [it, twin(0, it, 8)]));
        let row = &audit(&[(8, moves)], "--pairs 1")[0];
        let copier = if p1_copies { "p1" } else { "p2" };
        prop_assert_eq!([STATUS, 8, 12, 15].map(|column| row[column].as_str()), ["unfinished", "echo", "23", copier]);
    }

    #[test]
    fn the_library_stops_a_game_where_the_reference_does(seed: u64) {
        let mut rng = Rng::with_seed(seed);
        for (size, mut moves) in (0..100).map(|_| random_game(&mut rng)) {
            let mut game = Game::new(size as u8).unwrap();
            let options = Options { pairs: 3, echo_pairs: 5, symmetries: (0..7).collect() };
            let forfeit_turn = reference::columns(size, &moves, &options)[FORFEIT_TURN].parse().ok();
            let last_turn = forfeit_turn.unwrap_or((size * size) as usize);
            for (&(x, y), turn) in moves.iter().zip(1..) {
                let refusal = game.play(Cell::new(x as u8, y as u8)).err();
                prop_assert_eq!(refusal, (turn > last_turn).then_some(IllegalMove::GameOver));
            }
            moves.truncate(last_turn);
            prop_assert_eq!(game.turns() as usize, moves.len());
            let expected = reference::columns(size, &moves, &options);
            let symmetries = game.forfeit().map_or(String::new(), |it| it.symmetries.to_string().replace(", ", "|"));
            prop_assert_eq!(&symmetries, &expected[2]);
            prop_assert_eq!(&[Player::P1, Player::P2].map(|side| game.score(side).to_string()), &expected[SCORES]);
            prop_assert_eq!(game.outcome().is_some(), !expected[WINNER].is_empty());
        }
    }
}

#[test]
fn a_reason_in_the_logs_own_words_counts_once_its_meaning_is_given() {
    let game = |moves: &str, reason: &str| {
        format!(r#"{{"size":2,"moves":"{moves}","result":"p1","reason":"{reason}"}}"#)
    };
    let told = |options: &str, game: &str| brief(&rows(options, game), "status winner findings");
    let on_the_clock = game("a1 b1 a2 b2", "Clock");
    assert_eq!(told("", &on_the_clock), told("", &game("a1 b1 a2 b2", "")));
    assert_has(&run("check", &*on_the_clock).out, "\"Clock\" is not known as a loss on time");
    assert_ne!(told("--reason clock=time", &on_the_clock), told("", &on_the_clock));
    for (ending, usual) in
        [("time", "timeout"), ("mirror", "mirror"), ("forfeit", "disqualified"), ("none", "")]
    {
        for moves in ["a1 b1 a2 b2", "a1 b1"] {
            let option = format!("--reason penalty={ending}");
            assert_eq!(told(&option, &game(moves, "Penalty")), told("", &game(moves, usual)));
        }
    }
}
