//! Totals are right or refused, and each refusal's cure works.

use crate::reading::{ods, ods_table};
use crate::support::*;

const TOTALS: [(&str, &str); 5] = [
    ("stats", "old.csv"),
    ("stats --by player", "old.csv"),
    ("screen", "old.csv"),
    ("screen --games", "old.csv"),
    ("report", "old.html"),
];
const OLD: &str = "the last totals";
const PAIR: &str = r#""size":5,"p1":"Sample Oak","p2":"Sample Elm""#;
const PLAIN: &str = "a1 c2 e4 b5 d1 a3";

fn logs(files: &[(&str, &[u8])]) -> Folder {
    let folder = Folder::with(&[]);
    files.iter().for_each(|(name, bytes)| folder.write(&format!("logs/{name}"), bytes));
    folder
}

fn workbook(rows: &[&str]) -> Vec<u8> {
    ods(&ods_table("table:name=\"Sheet1\"", "", rows))
}

/// A line of JSON for each, with the size and the players.
fn records(members: &[&str]) -> Vec<u8> {
    members.iter().flat_map(|members| format!("{{{PAIR},{members}}}\n").into_bytes()).collect()
}

#[track_caller]
fn assert_refused_by(totals: &[(&str, &str)], folder: &Folder, words: &[&str]) {
    for (command, file) in totals {
        let printed = folder.run(&format!(
            "{command} logs {}",
            if *command == "report" { "--format html" } else { "" }
        ));
        assert_eq!((printed.code, printed.out.as_str()), (2, ""), "{command}: {}", printed.err);
        words.iter().for_each(|word| assert_has(&printed.err, word));
        folder.write(file, OLD.as_bytes());
        assert_eq!(folder.run(&format!("{command} logs -o {file}")).code, 2, "{command}");
        assert_eq!(folder.read(file), OLD, "{command}");
    }
}

/// `words` are the place and the cures that the message must name.
#[track_caller]
fn assert_refused(folder: &Folder, words: &[&str]) {
    assert_refused_by(&TOTALS, folder, words);
}

/// `games` gives the turns of each game that then counts.
#[track_caller]
fn assert_cured(folder: &Folder, cure: &str, games: &str) {
    for (command, file) in TOTALS {
        folder.write(file, OLD.as_bytes());
        let run = folder.run(&format!("{command} logs -q -o {file} {cure}"));
        let complains = run.err.lines().any(|line| !line.starts_with("note:"));
        assert!(run.code == 0 && !complains, "{command} {cure}: {run:?}");
        assert_ne!(folder.read(file), OLD, "{command} {cure}");
    }
    let rows = folder.run(&format!("report logs --format jsonl {cure}")).rows();
    assert!(rows.iter().all(|row| row["status"] != "invalid"), "{rows:#?}");
    assert_eq!(brief(&rows, "turns"), games, "{cure}");
}

#[test]
fn text_that_is_not_utf8() {
    let folder = logs(&[(
        "a.csv",
        b"size,p1,p2,moves\n5,Sample Oak,Sample Elm,a1\n5,Sample Zo\xeb,Sample Elm,a1 b3\n",
    )]);
    assert_refused(&folder, &["a.csv:3", "--encoding", "windows-1252", "CSV UTF-8"]);
    assert_cured(&folder, "--encoding windows-1252", "1; 2");

    folder.write("logs/b.jsonl", &records(&[r#""moves":"c3""#]));
    assert_refused(&folder, &["[[input]]", "path = \"logs/a.csv\""]);
    folder.write(
        "mirror-audit.toml",
        b"[[input]]\npath = \"logs/a.csv\"\nencoding = \"windows-1252\"\n",
    );
    assert_cured(&folder, "", "1; 2; 1");
}

#[test]
fn a_file_that_may_hold_games_and_is_not_read() {
    let mut linked = tar::Builder::new(Vec::new());
    let mut header = tar::Header::new_gnu();
    header.set_size(0);
    header.set_entry_type(tar::EntryType::Link);
    linked.append_link(&mut header, "b.jsonl", "._hidden").unwrap();
    for (name, bytes) in [
        ("games.sqlite", &b"SQLite format 3\0"[..]),
        ("games.7z", b"7z\xbc\xaf\x27\x1c\0\x04"),
        ("games.jsonl.1.lz4", b"\x04\x22\x4d\x18\x64\x40\xa7\0\0\0\0"),
        ("games.ods", &workbook(&["p1,p2,Zugfolge", "Sample Oak,Sample Elm,a1 b2 c3 d4"])),
        ("games.tar", &linked.into_inner().unwrap()),
    ] {
        let folder = logs(&[("a.jsonl", &records(&[r#""moves":"c3""#])), (name, bytes)]);
        assert_refused(&folder, &[name, "--exclude"]);
        assert_eq!(folder.run("report logs --format jsonl").rows().len(), 1, "{name}");
        assert_cured(&folder, &format!("--exclude {name}"), "1");
    }
}

#[test]
fn moves_outside_the_list_of_games() {
    let text = format!(
        r#"{{"games":[{{{PAIR},"moves":"a1"}}],"adjourned":[{{{PAIR},"moves":"a1 c2"}}]}}"#
    );
    let folder = logs(&[("a.json", text.as_bytes())]);
    assert_refused(&folder, &["a.json", "--field games="]);
    assert_cured(&folder, "--field games=games", "1");
    assert_cured(&folder, "--field games=adjourned", "2");
}

#[test]
fn a_base_that_nothing_shows() {
    // They are twins across the middle column only if the columns count from 1.
    let folder =
        logs(&[("a.jsonl", &records(&[r#""moves":[[2,1],[4,1],[2,2],[4,2],[2,3],[4,3]]"#]))]);
    assert_refused(&folder, &["a.jsonl", "--base 0", "--base 1"]);
    for (base, forfeits) in [(0, 0), (1, 1)] {
        assert_cured(&folder, &format!("--base {base}"), "6");
        assert_eq!(
            folder.run(&format!("stats logs --format jsonl --base {base}")).rows()[0]["forfeits"],
            forfeits
        );
    }
}

#[test]
fn a_file_with_no_zero_beside_one_that_counts_from_one() {
    let folder = logs(&[
        ("a.jsonl", &records(&[r#""moves":[[2,1],[3,3],[1,4]]"#])),
        ("b.jsonl", &records(&[r#""moves":[[5,1]]"#, r#""moves":[[1,5],[2,2]]"#])),
    ]);
    assert_refused(&folder, &["a.jsonl", "--base 1", "[[input]]"]);
    assert_cured(&folder, "--base 1", "3; 1; 2");
    folder.write("mirror-audit.toml", b"[[input]]\npath = \"a.jsonl\"\nbase = 0\n");
    assert_cured(&folder, "", "3; 1; 2");
}

fn table(columns: &str, rows: &str) -> Folder {
    let rows: String =
        rows.split(' ').map(|row| format!("5,Sample Oak,Sample Elm,{row}\n")).collect();
    logs(&[("a.csv", format!("size,p1,p2,{columns}\n{rows}").as_bytes())])
}

#[test]
fn rows_that_are_plainly_moves() {
    let folder = table("id,moves", "g,a1 g,c2 g,e4 h,b2 h,d5");
    assert_refused(&folder, &["a.csv", "--field move=", "--field id="]);
    assert_cured(&folder, "--field move=moves", "3; 2");
    assert_cured(&folder, "--field id=", "1; 1; 1; 1; 1");
}

#[test]
fn rows_that_are_plainly_pairs() {
    let folder = table("id,round,move", "g,1,a1 g,1,c2 g,2,e4 g,2,b5 g,3,d1 g,3,a3");
    assert_refused(&folder, &["a.csv", "--field round="]);
    assert_cured(&folder, "--field round=", "6");
}

#[test]
fn moves_of_one_id_in_two_files() {
    let moves = |cells: [&str; 2]| {
        records(
            &cells
                .map(|cell| format!(r#""id":"g","move":"{cell}""#))
                .each_ref()
                .map(String::as_str),
        )
    };
    let folder = logs(&[("a.jsonl", &moves(["a1", "c2"])), ("b.jsonl", &moves(["e4", "b5"]))]);
    assert_refused(&folder, &["a.jsonl", "b.jsonl", "--join all", "--join files"]);
    assert_cured(&folder, "--join all", "4");
    assert_cured(&folder, "--join files --duplicates off", "2; 2");
}

#[test]
fn a_move_that_fits_two_games() {
    let first = r#""id":"g","round":1,"turn":1,"move":"a1""#;
    let second = r#""id":"g","round":2,"turn":1,"move":"c2""#;
    let later = r#""id":"g","round":1,"turn":2,"move":"d4""#;
    let stray = r#""id":"g","turn":2,"move":"e4""#;
    let folder = logs(&[("a.jsonl", &records(&[first, second, later, stray]))]);
    assert_refused(&folder, &["a.jsonl"]);
    folder
        .write("logs/a.jsonl", &records(&[first, second, later, &format!("\"round\":2,{stray}")]));
    assert_cured(&folder, "", "2; 2");
}

#[test]
fn events_whose_kinds_leave_the_board_in_doubt() {
    for (rows, kind, cures) in [
        ("g,move,a1 g,hover,c2 g,move,e4", "hover", [("ignore", "2"), ("move", "3")]),
        (
            "g,move,a1 g,move,c2 g,undo_requested,",
            "undo_requested",
            [("ignore", "2"), ("undo", "1")],
        ),
        (
            "g,move,a1 g,move,c2 g,move,e4 g,undo, g,takeback,",
            "takeback",
            [("ignore", "2"), ("undo", "1")],
        ),
    ] {
        let folder = table("id,type,move", rows);
        assert_refused(&folder, &["a.csv", kind, "--kind"]);
        for (action, turns) in cures {
            assert_cured(&folder, &format!("--kind {kind}={action}"), turns);
        }
        folder.write("mirror-audit.toml", format!("[kind]\n{kind} = \"ignore\"\n").as_bytes());
        assert_cured(&folder, "", "2");
    }
}

#[test]
fn duplicates_that_may_be_one_game_or_two() {
    let game = |round| format!(r#""round":{round},"moves":"{PLAIN}""#);
    let folder = logs(&[("a.jsonl", &records(&[&game(1)])), ("b.jsonl", &records(&[&game(2)]))]);
    // `screen` skips twins unless it is told otherwise.
    let totals = [TOTALS[0], TOTALS[1], TOTALS[4]];
    assert_refused_by(
        &totals,
        &folder,
        &["a.jsonl:1", "b.jsonl:1", "--duplicates skip", "--duplicates warn"],
    );
    assert_cured(&folder, "--duplicates skip", "6");
    assert_cured(&folder, "--duplicates off", "6; 6");
    let warned = folder.run("stats logs --format jsonl --duplicates warn");
    assert_eq!((warned.code, brief(&warned.rows(), "games").as_str()), (0, "2"));
    assert_has(&warned.err, "warning");
}

#[test]
fn two_spellings_that_meet_in_one_game() {
    let folder = logs(&[("a.csv", b"size,p1,p2,moves\n5,Sample Oak,SAMPLE OAK,a1 c2\n")]);
    assert_refused(&folder, &["a.csv:2", "--names exact"]);
    assert_cured(&folder, "--names exact", "2");
}

#[test]
fn rulings_that_are_too_wide_or_disagree() {
    let folder = table("id,moves", "g,a1 h,c2");
    let ruling = |test, result| format!("[[ruling]]\ngame = [\"{test}\"]\nresult = \"{result}\"\n");
    for wrong in [ruling("p1=Sample Oak", "p1"), ruling("id=g", "p1") + &ruling("id=g", "p2")] {
        folder.write("mirror-audit.toml", wrong.as_bytes());
        assert_refused(&folder, &["mirror-audit.toml:", "a.csv:2"]);
    }
    folder.write("mirror-audit.toml", ruling("id=g", "p1").as_bytes());
    assert_cured(&folder, "", "1; 1");
}

#[test]
fn one_code_fills_at_most_five_lines() {
    // `#` is the number of the file.
    for (name, text) in [
        ("#.sqlite", "SQLite format 3\0"),
        ("#.csv", "size,p1,p2,moves\n5,Sample ~ #,Sample Elm,a1\n"),
        ("#.csv", "size,p1,p2,moves\n5,Sample #,SAMPLE #,a1\n"),
        ("#.csv", "size,id,type,move\n5,#,move,a1\n5,#,redo_#,\n"),
        ("#.csv", "size,id,move\n5,g,a1\n5,g,c2\n5,h#,a1\n"),
        ("#.csv", "size,id,moves\n5,#,a1\n5,#,c2\n5,#,e4\n"),
        ("#.jsonl", "{\"id\":#,\"size\":5,\"moves\":[[2,1],[4,1],[2,2],[4,2],[2,3],[4,3]]}\n"),
        ("#.json", "{\"games\":[{\"size\":5,\"moves\":\"a1\"}],\"more\":[{\"moves\":\"a1 b2\"}]}"),
        (
            "#.csv",
            "size,round,p1,moves\n5,1,Sample #,a1 c2 e4 b5 d1 a3\n5,2,Sample #,a1 c2 e4 b5 d1 a3\n",
        ),
    ] {
        let folder = Folder::with(&[]);
        for number in (10..40).map(|number| number.to_string()) {
            let bytes = text.replace('#', &number).into_bytes();
            let bytes: Vec<u8> =
                bytes.into_iter().map(|it| if it == b'~' { 0xeb } else { it }).collect();
            folder.write(&name.replace('#', &number), &bytes);
        }
        let run = folder.run("stats -q .");
        let placed = run.err.lines().filter(|line| line.contains(&name[1..])).count();
        assert_eq!(run.code, 2, "{text}");
        assert!((1..=5).contains(&placed) && run.err.lines().count() <= 7, "{}", run.err);
    }
}

#[test]
fn an_untidy_folder_gives_the_right_standings_on_the_first_command() {
    const HEADER: &str = "event,round,id,size,p1,p2,moves,result,reason\n";
    let first_round = format!(
        "{HEADER}Sample Open 2026,1,1,5,Sample Oak,Sample Elm,{PLAIN},1-0,\n\
         Sample Open 2026,1,2,5,Sample Fir,Sample Ash,b2 e5 a4 c1 d3 a5,½,\n\
         Sample Open 2026,1,3,5,Sample Yew,-,,1-0,\n"
    );
    let exported = format!(
        r#"[{{"round":1,"id":3,"size":5,"p1":"Sample Yew","p2":"-","moves":[],"result":"p1"}},
            {{"round":1,"id":1,{PAIR},"moves":"{PLAIN}","result":"p1"}},
            {{"round":1,"id":2,"size":5,"p1":"Sample Fir","p2":"Sample Ash","moves":"b2 e5 a4 c1 d3 a5","result":"draw"}}]"#
    )
    .replace("{\"round", "{\"event\":\"Sample Open 2026\",\"round");
    // Yew mirrors, and was given the win.
    let from_one = r#"{"round":2,"id":1,"size":5,"p1":"Sample Elm","p2":"Sample Fir","moves":[[1,1],[5,4],[2,3]],"result":"p2"}
        {"round":2,"id":2,"size":5,"p1":"Sample Ash","p2":"Sample Yew","moves":[[1,1],[5,1],[1,2],[5,2],[1,3],[5,3]],"result":"p2"}
        {"round":2,"id":3,"size":5,"p1":"Sample Oak","p2":"-","moves":[],"result":"1-0"}"#;
    // On this full board each side has only single stones, so the board does not give p2 the win.
    let full = "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2 a3 b3 c3 d3 e3 a4 b4 c4 d4 e4 a5 b5 c5 d5 e5";
    let third_round = format!(
        "{HEADER}Sample Open 2026,3,1,5,SAMPLE OAK,Sample Fir,a1 c2 e44 b5 d1 a3,0-1,\n\
         Sample Open 2026,3,2,5,Sample Yew,Sample  Elm,{full},0-1,lost on time\n\
         Sample Open 2026,3,3,5,Sample Ash,-,,1/2,\n"
    );
    let last_season = format!(
        "{HEADER}Sample Open 2025,1,1,5,Sample Oak,Sample Elm,c3 a1 e2 b4 d5 a2,0-1 resigned,\n\
         Sample Open 2025,1,3,5,Sample Yew,-,,1-0,\n"
    );
    let folder = Folder::with(&[
        ("2025/results.ods", &workbook(&last_season.lines().collect::<Vec<_>>())),
        ("2026/round 1.csv", first_round.as_bytes()),
        ("2026/round 1 (export).json", exported.as_bytes()),
        ("2026/round 2.txt", from_one.as_bytes()),
        (
            "2026/round 3.zip",
            &zip(&[("round 3.csv", third_round.as_bytes()), ("photo.jpg", b"\xff\xd8\xff")]),
        ),
        ("2026/entrants.ods", &workbook(&["name,club", "Sample Oak,Sample Club"])),
        ("2026/notes.txt", b"Bring the spare clocks.\n"),
    ]);
    let run = folder.run("stats . --by player --format jsonl");
    // The game with the typo is invalid, and keeps its result.
    assert_eq!(run.code, 1, "{}", run.err);
    assert_eq!(
        brief(&run.rows(), "player games wins draws losses points undecided rank"),
        "Sample Ash 3 1 2 0 2.0 0 2; Sample Elm 4 2 0 2 2.0 0 2; Sample Fir 3 2 1 0 2.5 0 1; \
         Sample Oak 4 2 0 2 2.0 0 2; Sample Yew 4 2 0 2 2.0 0 2"
    );
    assert!(!run.err.contains("warning"), "{}", run.err);
}

#[test]
fn skipping_a_copied_file_skips_its_byes_too_although_they_have_no_labels() {
    let round = format!(
        "green,cyan,size,result,moves\nSample Oak,Sample Elm,5,1-0,{PLAIN}\nSample Ash,,5,1-0,\n"
    );
    let folder = logs(&[("r5.csv", round.as_bytes()), ("r5 (1).csv", round.as_bytes())]);
    assert_refused_by(&TOTALS[..2], &folder, &["--duplicates skip"]);
    assert_cured(&folder, "--duplicates skip", "6; 0");
}

#[test]
fn the_result_bye_is_a_win_for_the_one_player_on_either_side() {
    let text = "green,cyan,result,moves\nSample Oak,,bye,\n,Sample Elm,BYE,\n";
    assert_eq!(brief(&rows("", text), "winner findings"), "p1 []; p2 []");
    assert_eq!(brief(&rows("--result bye=draw", text), "winner"), "draw; draw");
}

#[test]
fn a_loss_on_time_stands_against_a_full_board_in_all_its_words() {
    for reason in ["flag fell", "Timed out", "time_expired", "time loss"] {
        let text = format!("size,result,reason,moves\n2,0-1,{reason},a1 b1 a2 b2\n");
        assert_eq!(brief(&rows("", text), "winner findings"), "p2 []", "{reason}");
    }
}
