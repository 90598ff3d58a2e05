//! Games that are in a batch twice.

use mirror_audit::{Cell, Symmetry};
use serde_json::json;

use crate::support::*;

fn game(cells: &[(u8, u8)], p1: &str, result: &str) -> String {
    format!("{}\n", json!({"size": 9, "p1": p1, "p2": "B", "moves": cells, "result": result}))
}

/// A game that no other number gives, however the board lies.
fn numbered(number: usize) -> String {
    let mut cells = vec![(1, 0), (2, 0)];
    cells.extend((0..6).map(|row| ((number / 9_usize.pow(row) % 9) as u8, row as u8 + 1)));
    game(&cells, "A", "")
}

fn counted(options: &str, input: &str) -> usize {
    rows(&format!("--duplicates skip {options}"), input).len()
}

#[test]
fn a_turned_or_flipped_game_is_the_same_game() {
    let cells = [(4, 4), (0, 0), (1, 1), (0, 3), (5, 2), (7, 7)];
    let turned = |symmetry: Symmetry| {
        cells.map(|(x, y)| symmetry.twin(Cell::new(x, y), 9).map(|it| (it.x, it.y)).unwrap())
    };
    let input =
        game(&cells, "A", "") + &Symmetry::ALL.map(|it| game(&turned(it), "A", "")).concat();
    assert_eq!(counted("", &input), 1);
    assert_eq!(counted("", &(game(&cells, "A", "") + &game(&cells, "C", ""))), 2);
    assert_eq!(counted("--alias C=A", &(game(&cells, "A", "") + &game(&cells, "C", ""))), 1);
    assert_eq!(counted("", &game(&cells[..5], "A", "").repeat(2)), 2);
    assert_eq!(
        counted("", &["p1", "", "p2", "p2"].map(|result| game(&cells, "A", result)).concat()),
        2
    );
}

#[test]
fn in_go_the_start_counts_and_its_notation_does_not() {
    let go = |setup: &str, moves: &str| format!("(;SZ[9]{setup}{moves})");
    let (moves, flipped) =
        (";W[aa];B[bb];W[cc];B[dd];W[ee];B[ff]", ";W[ia];B[hb];W[gc];B[fd];W[ee];B[df]");
    let same = [
        go("AB[ah][bh]", moves),
        go("AB[ah:bh]", moves),
        go("AB[ih][hh]", flipped),
        go("AB[hb][ha]", moves),
    ];
    assert_eq!(counted("", &same.concat()), 1);
    assert_eq!(counted("", &[go("AB[ah]", moves), go("AW[ah]", moves), go("", moves)].concat()), 3);
}

#[test]
fn chess_moves_in_another_order_are_another_game() {
    let games = "1. Nf3 Nf6 2. Nc3 Nc6 3. e4 e5 *\n\n1. Nc3 Nc6 2. Nf3 Nf6 3. e4 e5 *\n\n1. b1c3 b8c6 2. g1f3 g8f6 3. e2e4 e7e5 *\n";
    assert_eq!(counted("--input-format pgn", games), 2);
}

#[test]
fn the_outcome_is_the_same_for_any_number_of_threads() {
    let input: String = (0..12_000).map(|place| numbered(place * 7 % 5000)).collect();
    for handling in ["warn", "skip"] {
        let [one, many] = [1, 5].map(|threads| {
            run(&format!("report --format csv --duplicates {handling} -j {threads}"), &*input)
        });
        assert!((&one.out, &one.err) == (&many.out, &many.err));
        assert_eq!(one.csv().len() - 1, if handling == "skip" { 5000 } else { 12_000 });
        assert_has(
            &one.err,
            if handling == "skip" {
                "skipped 7,000 duplicates"
            } else {
                "-:5001: duplicate: A vs B is the same game as -:1;"
            },
        );
    }
}

#[test]
fn a_duplicate_is_found_however_many_games_lie_between() {
    let input: String = (0..200_001).chain([0]).map(numbered).collect();
    let run = run("stats", input);
    assert_eq!((run.code, run.out.as_str()), (2, ""));
    assert_has(&run.err, "-:200002: duplicate");
}

#[test]
fn a_baseline_excuses_an_old_duplicate_and_no_new_one() {
    let folder = Folder::with(&[("a.jsonl", numbered(1).repeat(2).as_bytes())]);
    folder.run("check a.jsonl --strict --baseline b.baseline --update-baseline");
    folder.write("a.jsonl", (numbered(3) + &numbered(1).repeat(2)).as_bytes());
    assert_eq!(folder.run("check a.jsonl --strict --baseline b.baseline").code, 0);
    folder.write("a.jsonl", (numbered(2).repeat(2) + &numbered(1)).as_bytes());
    assert_eq!(folder.run("check a.jsonl --strict --baseline b.baseline").code, 1);
}

#[test]
fn games_with_no_players_are_not_called_duplicates_without_a_doubt() {
    let log = format!("First,Second,size,moves\nA,B,5,{MIRRORED}\nC,D,5,{MIRRORED}\n");
    assert!(!run("stats", &*log).err.contains("duplicate"));
    assert_has(
        &run("stats --duplicates skip", &*log).err,
        "no players were read in 1 skipped duplicate",
    );
    let named = run("stats --duplicates skip --field p1=First --field p2=Second", log);
    assert!(named.err.starts_with("2 games") && !named.err.contains("duplicate"), "{}", named.err);
}
