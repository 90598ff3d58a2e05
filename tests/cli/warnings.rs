//! What the format allows but may be a misreading gets a warning, and a sound file gets none.

use crate::support::*;

#[test]
fn a_doubtful_reading_fails_and_is_named() {
    for (log, code, said) in [
        (
            "id,size,turn,move\na,5,0,a1\na,5,1,b1\nb,5,1,b1\nb,5,2,b4\n",
            1,
            "-:4: invalid: game b: its turns start at 1",
        ),
        (
            "id,size,moves\ng,5,a2\ng,5,b1\ng,5,b4\n",
            2,
            "-: short-games: no game has more than one move",
        ),
        (
            "round,id,size,move\n1,g,5,a1\n1,g,5,a2\n2,g,5,a3\n2,g,5,a4\n3,g,5,a5\n",
            2,
            "--field round=",
        ),
        (r#"{"size":6,"moves":"2,2 5,5 2,3 5,4 3,3 4,4"}"#, 2, "--base 1"),
        (
            r#"{"games":[{"moves":[]}],"rounds":[{"games":[{"moves":"a1"}]}]}"#,
            2,
            "moves outside the list",
        ),
        (r#"{"best":{"history":[[0,0]]},"games":[{"moves":[]}]}"#, 2, "moves outside the list"),
        (r#"{"games":[{"moves":[]}],"size":5,"moves":"a1"}"#, 2, "moves outside the list"),
        ("[White \"A\"]\n1. e4 e5 1. Nf3 Nf6 *", 1, "the moves start again"),
        ("e2e4 e7e5\n\ng1f3 g8f6\n", 1, "the moves start again"),
        ("1. e4 e5 {cut\n[Event \"b\"]\n\n1. d4 {ok} d5 0-1", 1, "comment"),
        ("1. e4 e5 2. Nc3 {good Nc6 {also} 1-0", 1, "seems to be missing"),
        ("[Result \"1-0\"]\n1. e4 0-1", 1, "the Result tag and the mark after the moves disagree"),
        ("(;SZ[9](;PB[a];B[aa])(;PB[c];B[ab]))", 1, "a variation has players of its own"),
    ] {
        let run = run("check", log);
        assert_eq!(run.code, code, "{log}: {run:?}");
        assert_has(&run.out, said);
    }
}

#[test]
fn sound_files_get_no_warning() {
    assert_eq!(run("report -q fixtures/tournament fixtures/chess fixtures/go", "").err, "");
    for (options, log) in [
        ("--base 0", r#"{"size":6,"moves":"2,2 5,5 2,3 5,4 3,3 4,4"}"#),
        ("", r#"{"history":["opened"],"moves":1,"games":[{"size":5,"moves":"a1"}]}"#),
        ("", "id,size,turn,move\na,5,0,\na,5,1,a1\nb,5,1,b1\n"),
        (
            "--duplicates off",
            &format!(
                "id,type,size,move,result\n{}",
                "g,start,5,,\ng,move,,a1,\ng,end,,,p1\n".repeat(4)
            ),
        ),
        ("", "1. e4 e5\n\n2. Nf3 {see\n[%clk 0:01:00]} 2... Nf6 {or 3. d4 {sharp} 3. Nc3 *"),
        ("", "(;PB[a];B[aa](;W[bb])(;W[cc]C[PB]))"),
    ] {
        let run = run(&format!("report -q {options}"), log);
        assert_eq!((run.code, run.err.as_str()), (0, ""), "{log}");
    }
}

#[test]
fn each_file_is_judged_by_itself_and_a_workbook_is_not_passed_over_in_silence() {
    let folder = Folder::with(&[
        ("logs/a.jsonl", GOOD.as_bytes()),
        ("logs/b.csv", b"id,size,moves\ng,5,a1\ng,5,a2\ng,5,a3\n"),
        ("logs/c.XLSX", b"PK"),
    ]);
    let err = folder.run("report logs").err.replace('\\', "/");
    assert_has(&err, "logs/b.csv: short-games: no game has more than one move");
    assert_has(&err, "error: logs/c.XLSX: ");
}

#[test]
fn warnings_reach_github_and_the_page() {
    let out = run("check --format github --field id=Nope", GOOD).out;
    assert!(
        out.starts_with("::warning title=unknown-field::unknown-field: --field id=Nope: no record"),
        "{out}"
    );
    assert_has(
        &run("report --format html --duplicates warn", GOOD.repeat(2)).out,
        "<li>-:2: duplicate: ",
    );
}

#[test]
fn a_flood_of_warnings_is_counted() {
    let log: String = (0..5000)
        .map(|player| MISSED.replace("Ada", &format!("Sample {player}")).repeat(2))
        .collect();
    let err = run("report --duplicates warn -j 2", log.clone()).err;
    assert_eq!(err.matches("duplicate: ").count(), 5);
    assert_has(&err, "4,996 more");
    assert_has(&err, "; 5,000 warnings");
    assert_eq!(err, run("report --duplicates warn -j 1", log).err);
}

#[test]
fn check_says_what_the_records_gave_it_no_means_to_test() {
    let with_result = "{\"size\":5,\"moves\":\"a1 b3\",\"result\":\"p1\"}\n";
    let err = run("check", MISSED.replace(" a1", "") + with_result).err;
    assert_has(&err, "only the moves were checked in 1 forfeit with no recorded result");
    assert_has(&err, "no record gives a reason");
    assert!(!err.contains("properly"));
    assert!(!run("check fixtures/tournament", "").err.contains("reads one"));
}

#[test]
fn a_game_that_fills_a_smaller_board_shows_that_the_size_is_wrong() {
    let cells: Vec<String> = (0..16).map(|cell| format!("{},{}", cell % 4, cell / 4)).collect();
    let log = format!("dim,moves\n4,\"{}\"\n", cells.join(" "));
    assert_invalid(&row("--size 6", &*log), "stones fill exactly 4×4");
    assert_eq!(row("--field size=dim", &*log)["status"], "complete");
    assert_eq!(row("--size 6", log.replace("3,3", "4,3"))["status"], "unfinished");
}

#[test]
fn standings_say_what_points_rest_on_and_a_remark_is_no_silent_game() {
    let table = "id,p1,p2,size,Res.,moves\n1,A,B,5,1-0,sheet lost\n2,C,BYE,,1,bye\n3,D,E,5,0-1,-\nNext round at 2,,,,,\n";
    assert_has(&run("stats --by player", table).err, "no game records a result");
    let read = run("stats --by player --field result=Res. --format jsonl", table);
    assert_has(&read.err, "in 1 invalid game, the recorded result counts");
    assert_has(&read.err, "passed over 1 row of remarks or totals: -:5");
    assert_eq!(brief(&read.rows(), "player points"), "A 1.0; B 0.0; C 1.0; D 0.0; E 1.0");
}
