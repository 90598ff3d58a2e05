//! Each game counts once, however many versions of it there are.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::server::random_moves;
use crate::support::*;

const HEADER: &str = "round,size,p1,p2,moves,result\n";
const FIRST: &str = "Round 4,6,Sample Oak,Sample Elm,c4 d2 b1 e2 f1 a5 a3 e6 a1 c1,p1\n";

fn sheets(later: &str) -> Folder {
    let [first, later] = [FIRST, later].map(|row| format!("{HEADER}{row}"));
    Folder::with(&[
        ("mirror-audit.toml", b""),
        ("logs/a.csv", first.as_bytes()),
        ("logs/b.csv", later.as_bytes()),
    ])
}

fn ruling_in(message: &str) -> String {
    message
        .lines()
        .skip_while(|line| !line.contains("[[ruling]]"))
        .take(3)
        .map(|line| format!("{line}\n"))
        .collect()
}

#[test]
fn the_message_shows_both_records_and_a_ruling_that_works_from_any_folder() {
    let swapped = FIRST.replace("Sample Oak,Sample Elm", "Sample Elm,Sample Oak");
    for (later, said) in [
        (
            FIRST.replace("a1 c1", "c1 a1"),
            [
                "differ from turn 9 on",
                "a.csv:2: 10 turns, a1 on turn 9",
                "b.csv:2: 10 turns, c1 on turn 9",
            ],
        ),
        (
            FIRST.replace(" a1 c1", ""),
            ["differ from turn 9 on", "a.csv:2: 10 turns", "b.csv:2: 8 turns"],
        ),
        (
            FIRST.replace("p1\n", "p2\n"),
            ["recorded result differs", "a.csv:2: recorded: p1", "b.csv:2: recorded: p2"],
        ),
        (swapped, ["sides swapped", "a.csv:2", "b.csv:2"]),
    ] {
        let folder = sheets(&later);
        let refused = run_in(folder.path("logs"), &["stats", "."], "");
        assert_eq!((refused.code, refused.out.as_str()), (2, ""));
        said.into_iter().for_each(|words| assert_has(&refused.err, words));
        assert_eq!(folder.run("check logs --strict").code, 1);
        folder.write("mirror-audit.toml", ruling_in(&refused.err).as_bytes());
        let whole_path = folder.path("logs").display().to_string();
        for (from, path) in [("", "logs"), ("", "./logs/"), ("logs", "."), ("", &whole_path)] {
            let settled = run_in(
                folder.path(from),
                &["stats", "--by", "player", "--format", "jsonl", "-q", path],
                "",
            );
            assert_eq!(
                (brief(&settled.rows(), "games corrected"), settled.err),
                ("1 0; 1 0".into(), String::new()),
                "{later}"
            );
        }
    }
}

#[test]
fn versions_on_one_line_are_told_apart_by_their_places() {
    let game = |moves: &str| json!({"id": 1, "size": 5, "p1": "A", "p2": "B", "moves": moves});
    let list = json!([game("a1 b3"), game("a1 c3")]).to_string();
    let folder = Folder::with(&[("a.json", list.as_bytes())]);
    folder.write("mirror-audit.toml", ruling_in(&folder.run("stats a.json").err).as_bytes());
    assert_eq!(brief(&folder.run("stats a.json --format jsonl").rows(), "games"), "1");
}

#[test]
fn voiding_one_of_three_versions_leaves_the_others_in_doubt() {
    let folder = sheets(&(FIRST.replace("a1 c1", "a1") + &FIRST.replace("a1 c1", "c1")));
    folder.write(
        "mirror-audit.toml",
        b"[[ruling]]\ngame = ['file=logs/b.csv', 'line=2']\nresult = 'void'\n",
    );
    assert_has(
        &folder.run("stats logs").err,
        "b.csv:3: duplicate: Sample Oak vs Sample Elm is the same game as logs/a.csv:2",
    );
}

#[test]
fn screen_counts_every_version_with_a_warning() {
    let run = sheets(&FIRST.replace("a1 c1", "c1 a1")).run("screen logs");
    assert_eq!((run.code, run.out.as_str()), (0, "Nothing is flagged in 2 screened games.\n"));
    assert_has(&run.err, "warning: logs/b.csv:2: duplicate");
}

#[test]
fn a_ruling_that_fits_no_game_is_shown_the_nearest_values() {
    let folder = sheets(&FIRST.replace("Round 4", "Round 14").replace("Elm", "Fir"));
    for (tests, hint) in [
        ("'round=4'", "no game has the round \"4\", and the nearest are \"Round 4\""),
        ("'p2=Sampel Fir'", "the nearest are \"Sample Fir\""),
        ("'round=Round 4', 'p2=Sample Fir'", "but not in one game"),
        ("'id=7'", "no game has any id"),
    ] {
        folder.write(
            "mirror-audit.toml",
            format!("[[ruling]]\ngame = [{tests}]\nresult = 'draw'\n").as_bytes(),
        );
        assert_has(&folder.run("stats logs").err, hint);
    }
}

#[test]
fn show_explains_a_voided_game() {
    let settings = b"[[ruling]]\ngame = ['id=m']\nresult = 'void'\nnote = 'wrong board'\n";
    let run = Folder::with(&[("mirror-audit.toml", settings), ("a.jsonl", MISSED.as_bytes())])
        .run("show a.jsonl --id m");
    assert_eq!(run.code, 0, "{run:?}");
    ["Verdict: void", "ruling: void (wrong board)", "missed-forfeit"]
        .into_iter()
        .for_each(|it| assert_has(&run.out, it));
}

#[test]
fn namesakes_are_refused_and_the_options_that_are_named_part_them() {
    let guest = |id: u8| json!({"id": id, "name": "Guest"});
    let json =
        |members: fn(Value) -> Value| [1, 2].map(|id| format!("{}\n", members(guest(id)))).concat();
    let pgn = |id: u8| {
        format!(
            "[White \"Guest\"]\n[Black \"B\"]\n[WhiteFideId \"{id}\"]\n[BlackFideId \"0\"]\n1. e4 1-0\n\n"
        )
    };
    for log in [
        json(|guest| json!({"size": 5, "moves": "a1", "p1": guest, "p2": {"id": 9, "name": "B"}})),
        json(|guest| json!({"size": 5, "moves": "a1", "players": [guest, {"id": 9, "name": "B"}]})),
        "size,moves,p1,p1_id,p2,p2_id\n5,a1,Guest,1,B,9\n5,a1,Guest,2,B,9\n".to_owned(),
        pgn(1) + &pgn(2),
    ] {
        let refused = run("stats --by player", &*log);
        assert_eq!(refused.code, 2, "{log}");
        let options = refused.err.split_once("ids with ").unwrap().1.split(',').next().unwrap();
        let players = |options: &str| {
            run(&format!("stats --by player --format jsonl {options}"), &*log).rows().len()
        };
        assert_eq!([players(options), players("--names exact")], [3, 2], "{log}");
        assert_eq!(run("stats", &*log).code, 0);
    }
}

#[test]
fn the_starter_takes_the_first_side_with_the_scores_and_the_result() {
    let moves = json!([{"move": "a1", "player": "B"}, {"move": "c3", "player": "A"}, {"move": "a2", "player": "B"}, "resign"]);
    let game = json!({"size": 5, "p1": "A", "p2": "B", "starter": "p2", "moves": moves, "scores": [1, 2], "result": "0-1"});
    assert_eq!(brief(&rows("", game.to_string()), "p1 p2 winner findings"), "B A p1 []");
}

#[test]
fn an_alias_makes_a_bye_whose_result_is_its_points() {
    let table = "round,p1,p2,moves,result\n1,Sample Oak,free,,1\n";
    assert_eq!(brief(&rows("--alias free=BYE", table), "p2 winner findings"), "null p1 []");
}

#[test]
fn an_event_from_the_settings_keeps_two_logs_of_moves_apart() {
    let settings = b"[[input]]\npath = 'a.csv'\nevent = 'Spring'\n[[input]]\npath = 'b.csv'\nevent = 'Autumn'\n";
    let table = |rows: &str| format!("game_id,size,turn,move\n{rows}");
    let (a, b) = (table("1,5,1,a1\n"), table("1,5,1,a1\n1,5,2,c3\n"));
    let folder = Folder::with(&[
        ("mirror-audit.toml", settings),
        ("a.csv", a.as_bytes()),
        ("b.csv", b.as_bytes()),
    ]);
    assert_eq!(
        brief(&folder.run("report a.csv b.csv --format jsonl").rows(), "event turns"),
        "Spring 1; Autumn 2"
    );
}

/// A file for each round, and some that hold a game again: whole, with less said of it, or changed.
fn league(rng: &mut Rng) -> Vec<String> {
    let (mut files, mut games) = (Vec::new(), Vec::new());
    let has_ids = rng.bool();
    for round in 1..4 {
        let mut players = ["Oak", "Elm", "Fir", "Ash", "Yew"].map(|name| format!("Sample {name}"));
        rng.shuffle(&mut players);
        let first = games.len();
        for (board, pair) in players.chunks(2).enumerate() {
            let moves = if pair.len() == 2 { random_moves(rng, 5) } else { Vec::new() };
            let id = has_ids.then(|| format!("{round}-{board}"));
            let result = rng.choice(["p1", "p2", "draw"]);
            games.push(json!({"id": id, "round": round, "size": 5, "p1": pair[0], "p2": pair.get(1), "moves": moves, "result": result}));
        }
        files.push(games[first..].iter().map(|game| format!("{game}\n")).collect());
    }
    for _ in 0..rng.u8(..3) {
        let mut game = rng.choice(&games).unwrap().clone();
        match rng.u8(..8) {
            0 => game["result"] = Value::Null,
            1 => game["id"] = Value::Null,
            2 => game["round"] = Value::Null,
            3 => game["reason"] = json!("on time"),
            4 => game["scores"] = json!([7, 7]),
            5 => _ = game["moves"].as_array_mut().unwrap().pop(),
            _ => {}
        }
        files.push(format!("{game}\n"));
    }
    files
}

#[test]
fn totals_depend_neither_on_the_order_of_files_nor_on_a_copy_of_one() {
    let mut settled = 0;
    for seed in 0..60 {
        let mut rng = Rng::with_seed(seed);
        let (files, folder) = (league(&mut rng), Folder::with(&[]));
        let mut names: Vec<String> =
            (0..files.len()).map(|place| format!("{place}.jsonl")).collect();
        names.iter().zip(&files).for_each(|(name, text)| folder.write(name, text.as_bytes()));
        folder.write("copy.jsonl", rng.choice(&files).unwrap().as_bytes());
        for by in ["", "--by player", "--by round"] {
            let totals = |names: &[String], more: &str| {
                folder.run(&format!("stats --format csv {by} {} {more}", names.join(" "))).out
            };
            let first = totals(&names, "");
            rng.shuffle(&mut names);
            assert_eq!(totals(&names, ""), first, "seed {seed}, {by}, {names:?}");
            let with_a_copy = totals(&names, "copy.jsonl");
            assert!(with_a_copy.is_empty() || with_a_copy == first, "seed {seed}, {by}");
            settled += usize::from(!with_a_copy.is_empty());
        }
    }
    assert!(settled > 60, "{settled}");
}
