//! The audit guesses nothing: it says what it saw, and names the option and `init`.

use crate::support::*;

#[test]
fn an_unknown_shape_is_told_with_its_keys_and_no_guess() {
    for (log, said) in [
        (
            r#"{"size":5,"stones":"a1 a2 a3"}"#,
            "no moves field (found: size, stones); name it with --field moves=NAME",
        ),
        (r#"{"team":{"size":4},"moves":"a1 b2"}"#, "no board size (found: team, moves)"),
        (r#"{"size":5,"moves":12}"#, "if it counts the moves"),
        ("Board,size,Stones\n1,5,a1 b2 c3\n", "no usable header (found: Board, size, Stones)"),
    ] {
        let run = run("check", log);
        [said, "`mirror-audit init`"].into_iter().for_each(|words| assert_has(&run.out, words));
    }
}

#[test]
fn a_chess_or_go_sites_export_is_named_as_that() {
    for (log, said) in [
        (r#"{"white":"a","black":"b","moves":"e4 e5 d4 d5 c4 c5"}"#, "download the games as PGN"),
        ("white_id,black_id,moves\na,b,e4 e5 Nf3 Nc6\n", "download the games as PGN"),
        (r#"{"games":[{"pgn":"1. e4","white":{"username":"a"}}]}"#, "download the games as PGN"),
        (r#"{"width":19,"komi":6.5,"moves":[[3,3],[15,15]]}"#, "download the games as SGF"),
        ("id,size,move\ng,5,1\ng,5,2\ng,5,3\n", "only counts the moves"),
    ] {
        assert_has(&run("check", log).out, said);
    }
}

#[test]
fn an_unknown_key_is_told_with_those_that_exist() {
    for options in ["--by hal", "--where hal=1"] {
        assert_has(
            &run(&format!("stats {options}"), "size,moves,Hall\n5,a1,North\n").err,
            "(found: Hall, moves, size)",
        );
    }
}

#[test]
fn a_cause_that_repeats_is_said_once_with_its_cure() {
    let err = run(
        "check",
        GOOD.to_owned() + &"{\"cfg\":{\"boardSize\":5},\"moves\":\"a1\"}\n".repeat(9000),
    )
    .err;
    assert_has(
        &err,
        "9,000 records have a cause like -:2: the record gives no board size (found: cfg, moves)",
    );
}

#[test]
fn a_logs_own_words_for_the_winner_can_be_named() {
    let game = |p2: &str, moves: &str, result: &str| format!("A,{p2},5,{moves},{result}\n");
    let header = "p1,p2,size,moves,result\n".to_owned();
    let forfeit = header.clone() + &game("B", MIRRORED, "away team");
    let unread = run("check", &*forfeit);
    assert_has(&unread.out, "--result 'away team=WINNER'");
    assert!(!unread.err.contains("no recorded result"), "{}", unread.err);
    assert_has(
        &run_in(ROOT, &["check", "--result", "Away Team=p2"], forfeit).out,
        "missed-forfeit",
    );

    let games = [
        ("B", "a1", "1.0"),
        ("B", "a1", "0 (time)"),
        ("B", "a1", "="),
        ("B", "a1", "-1.0"),
        ("B", "a1", "void"),
        ("BYE", "", "0"),
        ("1", "a1", "1"),
        ("B", "a1", "2"),
    ];
    let log = header + &games.map(|(p2, moves, result)| game(p2, moves, result)).concat();
    assert_eq!(
        brief(
            &rows(
                "--result 1=p2 --result 1=p1 --result 0=p2 --result ==draw --result -1=unknown --result void=none",
                log
            ),
            "status winner findings"
        ),
        "complete p1 []; complete p2 []; complete draw []; unfinished null []; complete null []; complete null []; unfinished null [mismatch]; unfinished null [mismatch]"
    );
    assert_eq!(row("--result 1-0=p2", "(;RE[1-0];B[aa])")["winner"], "p2");
    assert_eq!(row("--result 0=p2", "(;RE[0];B[aa])")["winner"], "p2");
    assert_eq!(row("--result 1-0=p2", "[Result \"1-0\"]\n1. e4")["winner"], "p2");
    assert_eq!(
        brief(&rows("--result home=p1", "(;PW[home]RE[home];B[aa])"), "findings"),
        "[mismatch]"
    );
    assert_eq!(brief(&rows("--result 0=draw", "p1,p2,moves,result\nA,BYE,,0\n"), "winner"), "null");
    assert_eq!(row("--result W=p1", "[Result \"W\"]\n1. e4")["winner"], "p1");
    assert_eq!(run("report --result 1=green", GOOD).code, 2);

    let folder = Folder::with(&[
        ("mirror-audit.toml", b"[result]\n1 = \"p2\"\n"),
        ("a.jsonl", br#"{"size":5,"moves":"a1","winner":1}"#),
    ]);
    assert_eq!(brief(&folder.run("report a.jsonl --format jsonl").rows(), "winner"), "p2");
}

#[test]
fn neither_a_title_nor_a_game_is_quoted_as_the_header() {
    for table in [
        "who,stones\nP1,a1 b2 c3\nP2,a1 b2 c4\n",
        "Open,\nwho,stones\nA,a1 b2 c3\n",
        "Played,2026-05-01\nwho,stones\nA,a1 b2 c3\n",
    ] {
        assert_has(&run("report --input-format csv", table).err, "(found: who, stones)");
    }
}
