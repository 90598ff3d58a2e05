//! `suite`: its answers, its strength against planted mistakes, and its options.

mod engine;
mod mistakes;

use std::collections::BTreeSet;
use std::process::{Command, Stdio};
use std::sync::LazyLock;

use num_bigint::BigUint;
use serde::Deserialize;

use crate::reference::{self, NAMES, Point};
use crate::support::*;
use engine::{Answer, Engine, Rule};

static DEFAULT: LazyLock<String> = LazyLock::new(|| written(""));

#[derive(Deserialize)]
struct Case {
    id: String,
    about: String,
    size: i32,
    moves: Vec<Point>,
    forfeit_symmetries: Vec<String>,
    #[serde(flatten)]
    answer: Answer,
}

fn written(options: &str) -> String {
    let ran = run(&format!("suite {options}"), "");
    assert_eq!(ran.code, 0, "{}", ran.err);
    ran.out
}

fn parsed(suite: &str) -> Vec<Case> {
    suite.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn suite_for(sizes: &str, rule: &Rule) -> Vec<Case> {
    let names: Vec<&str> = rule.symmetries.iter().map(|&it| NAMES[it]).collect();
    parsed(&written(&format!("{sizes} --pairs {} --symmetries {}", rule.pairs, names.join(","))))
}

/// The published rule first.
fn rules() -> Vec<Rule> {
    let some = |pairs, symmetries: &[usize]| Rule { pairs, symmetries: symmetries.to_vec() };
    let all = |pairs| some(pairs, &[0, 1, 2, 3, 4, 5, 6]);
    vec![all(3), all(1), all(2), all(5), some(3, &[4]), some(3, &[0, 5]), some(4, &[2, 3, 6])]
}

fn published() -> Rule {
    rules().remove(0)
}

fn survivors(cases: &[Case], rule: &Rule) -> Vec<Engine> {
    let passes = |engine: &Engine| {
        cases.iter().all(|case| engine.replay(case.size, rule, &case.moves) == case.answer)
    };
    mistakes::all().into_iter().filter(passes).collect()
}

fn names(engines: &[Engine]) -> Vec<&str> {
    engines.iter().map(|engine| engine.mistake.as_str()).collect()
}

fn assert_the_reference_agrees(case: &Case, rule: &Rule) {
    let options = reference::Options {
        pairs: rule.pairs,
        echo_pairs: 5,
        symmetries: rule.symmetries.clone(),
    };
    let legal = &case.moves[..case.moves.len() - usize::from(case.answer.illegal_turn.is_some())];
    let columns = reference::columns(case.size, legal, &options);
    let answer = &case.answer;
    let claimed = [
        legal.len().to_string(),
        case.forfeit_symmetries.join("|"),
        answer.forfeit_turn.map(|turn| turn.to_string()).unwrap_or_default(),
        answer.scores[0].clone(),
        answer.scores[1].clone(),
        answer.result.clone().unwrap_or_default(),
    ];
    assert_eq!(claimed, columns[1..7], "{}", case.id);
    assert!(answer.forfeit_turn.is_none_or(|turn| turn == legal.len()), "{}", case.id);
    if let Some(turn) = answer.illegal_turn {
        assert_eq!(turn, case.moves.len(), "{}", case.id);
        let is_refused = answer.result.is_some()
            || reference::columns(case.size, &case.moves, &options)[0] == "invalid";
        assert!(is_refused, "{}", case.id);
    }
}

#[test]
fn the_slow_reference_gives_every_answer() {
    for case in parsed(&DEFAULT) {
        assert_the_reference_agrees(&case, &published());
    }
    for rule in rules() {
        for case in suite_for("--size 2,3,4,7,10", &rule) {
            assert_the_reference_agrees(&case, &rule);
        }
    }
}

#[test]
fn the_default_is_small_varied_and_the_same_on_every_run() {
    assert!(*DEFAULT == written(""));
    let cases = parsed(&DEFAULT);
    assert!(cases.len() <= 1000);
    let ids: BTreeSet<&str> = cases.iter().map(|case| case.id.as_str()).collect();
    assert_eq!(ids.len(), cases.len());
    assert!(cases.iter().all(|case| case.about.ends_with('.')));
    assert!([2, 5, 6, 64].iter().all(|&size| cases.iter().any(|case| case.size == size)));
}

#[test]
fn a_game_is_the_same_whichever_sizes_are_chosen() {
    let chosen = written("--size 9,5,9");
    assert_eq!(chosen, written("--size 5") + &written("--size 9"));
    let on_nine = DEFAULT.lines().filter(|line| line.contains("\"size\":9,"));
    assert!(on_nine.map(|line| chosen.contains(line)).reduce(|a, b| a && b).unwrap());
}

#[test]
fn the_test_engine_passes_when_no_mistake_is_planted() {
    let rule = published();
    for case in parsed(&DEFAULT) {
        let answer = Engine::right().replay(case.size, &rule, &case.moves);
        assert_eq!(answer, case.answer, "{}", case.id);
    }
}

#[test]
fn every_planted_mistake_fails_the_default_suite() {
    assert_eq!(names(&survivors(&parsed(&DEFAULT), &published())), [""; 0]);
}

#[test]
fn one_large_board_catches_all_that_its_parity_can_show() {
    let rule = published();
    for (size, unseen) in [(63, "on even boards"), (64, "on odd boards")] {
        let left = survivors(&suite_for(&format!("--size {size}"), &rule), &rule);
        let mut left = names(&left);
        left.retain(|name| !name.ends_with(unseen));
        assert_eq!(left, [""; 0], "size {size}");
    }
}

/// A game in which either player may copy, mostly under one symmetry, and which may end illegally.
fn random_game(size: i32, dice: &mut fastrand::Rng) -> Vec<Point> {
    let mut free: Vec<Point> = (0..size * size).map(|it| (it % size, it / size)).collect();
    dice.shuffle(&mut free);
    let length = if dice.bool() { free.len() } else { dice.usize(..=free.len()) };
    let favourite = dice.usize(..7);
    let copier = usize::from(dice.u8(..5) > 0);
    let mut moves: Vec<Point> = Vec::new();
    while moves.len() < length {
        let symmetry = if dice.u8(..5) > 0 { favourite } else { dice.usize(..7) };
        let copies = moves.len() % 2 == copier && dice.u8(..8) > 0;
        let twin = moves.last().map(|&lead| reference::twin(symmetry, lead, size));
        let place = free.iter().position(|&cell| copies && Some(cell) == twin);
        moves.push(free.remove(place.unwrap_or(0)));
    }
    moves.extend(dice.bool().then(|| (dice.i32(-1..=size), dice.i32(-1..=size))));
    moves
}

/// The mistakes that pass the suite of one size, although a random game of that size shows them.
fn missed(size: i32, rule: &Rule, games: usize) -> Vec<String> {
    let mut hidden = survivors(&suite_for(&format!("--size {size}"), rule), rule);
    let mut missed = Vec::new();
    let mut dice = fastrand::Rng::with_seed(7);
    let right = Engine::right();
    for _ in 0..games {
        let moves = random_game(size, &mut dice);
        let answer = right.replay(size, rule, &moves);
        let shown = hidden.extract_if(.., |engine| engine.replay(size, rule, &moves) != answer);
        missed.extend(shown.map(|engine| format!("size {size}, {rule:?}: {}", engine.mistake)));
    }
    missed
}

#[test]
fn a_small_board_catches_all_that_random_games_show() {
    let missed: Vec<String> = (2..=8).flat_map(|size| missed(size, &published(), 3000)).collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn under_other_rules_a_board_catches_all_that_random_games_show() {
    let on_two_boards = |rule: &Rule| [missed(7, rule, 500), missed(8, rule, 500)].concat();
    let missed: Vec<String> = rules().iter().skip(1).flat_map(on_two_boards).collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn each_number_type_fails_on_the_smallest_board_that_can_overflow_it() {
    // No score is higher than that of groups of three, with one of two or four for the rest.
    let highest = |size: u32| {
        let stones = size.pow(2).div_ceil(2);
        let rest = [3_u32, 4, 2][stones as usize % 3];
        BigUint::from(3_u8).pow((stones - rest) / 3) * rest
    };
    let rule = published();
    let types = [("u8", 8), ("i16", 15), ("u16", 16), ("f32", 24), ("i32", 31), ("u32", 32)];
    let wide = [("f64", 53), ("i64", 63), ("u64", 64), ("i128", 127), ("u128", 128)];
    for (name, bits) in types.into_iter().chain(wide) {
        let size = (2..).find(|&size| highest(size).bits() > bits).unwrap();
        let left = survivors(&suite_for(&format!("--size {size}"), &rule), &rule);
        let prefix = format!("scores in {name}");
        assert!(!names(&left).iter().any(|it| it.starts_with(&prefix)), "{name} on size {size}");
    }
}

#[test]
fn report_reads_the_suite_and_disputes_no_answer() {
    let table = run("report --format csv", DEFAULT.as_str()).csv();
    let (header, rows) = table.split_first().unwrap();
    let column = |name: &str| header.iter().position(|it| it == name).unwrap();
    let cases = parsed(&DEFAULT);
    assert_eq!(rows.len(), cases.len());
    for (row, case) in rows.iter().zip(cases) {
        assert_eq!(row[column("forfeit_turn")].parse().ok(), case.answer.forfeit_turn);
        let findings = &row[column("findings")];
        let is_faulted = findings.contains("invalid") || findings.contains("missed-forfeit");
        assert_eq!(is_faulted, case.answer.illegal_turn.is_some(), "{row:?}");
        assert!(!findings.contains("mismatch"), "{row:?}");
    }
}

#[test]
fn nonsense_is_refused_by_the_name_of_its_option() {
    let sizes = ["--size=1", "--size=65", "--size=-5", "--size=5,", "--size=five"];
    let others = ["--pairs=0", "--pairs=2049", "--symmetries=up", "--symmetries="];
    for option in sizes.into_iter().chain(others) {
        let ran = run(&format!("suite {option}"), "");
        assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{option}");
        assert_has(&ran.err, option.split('=').next().unwrap());
    }
}

#[test]
fn a_board_too_small_to_forfeit_on_gets_its_other_games_and_a_warning() {
    let ran = run("suite --size 2", "");
    assert_eq!(ran.code, 0);
    assert!(parsed(&ran.out).iter().any(|case| case.answer.result.is_some()));
    assert_has(&ran.err, "--size");
    assert_eq!(run("suite --size 2 --pairs 2", "").err, "");
}

#[test]
fn the_output_replaces_an_earlier_suite_and_never_a_log() {
    let folder = Folder::with(&[("log.jsonl", GOOD.as_bytes())]);
    for size in ["--size 3", "--size 4"] {
        assert_eq!(folder.run(&format!("suite {size} -o suite.jsonl")).code, 0);
        assert_eq!(folder.read("suite.jsonl"), written(size));
    }
    assert_eq!(folder.run("suite --size 3 -o log.jsonl").code, 2);
    assert_eq!(folder.read("log.jsonl"), GOOD);
    assert_eq!(folder.run("suite --size 3 -o missing/suite.jsonl").code, 2);
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut command = Command::new(BINARY);
    command.arg("suite").stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

/// Runs the manual's harness in one language on the sample engine, and on one that lacks a symmetry.
fn try_harness(
    language: &str,
    program: &str,
    [harness_name, engine_name]: [&str; 2],
    last_twin: &str,
) {
    let page = std::fs::read_to_string(format!("{ROOT}/docs/suite.md")).unwrap();
    let harness =
        page.split(&format!("```{language}\n")).nth(1).unwrap().split("```").next().unwrap();
    let right = String::from_utf8(fixture(&format!("suite/{engine_name}"))).unwrap();
    let wrong = right.replace(last_twin, "]");
    for (engine, code) in [(right, 0), (wrong, 1)] {
        let folder =
            Folder::with(&[(harness_name, harness.as_bytes()), (engine_name, engine.as_bytes())]);
        folder.write("suite.jsonl", DEFAULT.as_bytes());
        let mut command = assert_cmd::Command::new(program);
        let output = command.arg(harness_name).current_dir(&folder.0).output().expect(program);
        assert_eq!(output.status.code(), Some(code), "{output:?}");
        let said = String::from_utf8(output.stdout).unwrap();
        assert_eq!(said.contains("forfeit-rotate-270"), code == 1);
    }
}

#[test]
fn the_manuals_harness_passes_a_right_engine_and_names_a_wrong_ones_fault() {
    let python = if cfg!(windows) { "python" } else { "python3" };
    try_harness("python", python, ["harness.py", "engine.py"], ", (y, m - x)]");
}

#[test]
#[ignore = "needs Node.js; .ci/run runs it"]
fn so_does_the_harness_in_javascript() {
    try_harness("js", "node", ["harness.mjs", "engine.mjs"], ", [y, m - x]]");
}
