//! Every hint works when it is followed, and none leads to a wrong verdict.

use crate::support::*;

/// Runs `check` with the exact options that its messages name, until they name no more.
fn follow(log: &str) -> (String, Run) {
    let mut options: Vec<String> = Vec::new();
    loop {
        let args: Vec<&str> =
            ["check"].into_iter().chain(options.iter().map(String::as_str)).collect();
        let run = run_in(ROOT, &args, log);
        let (said, before) = (format!("{}{}", run.out, run.err), options.len());
        for hint in said.split("--").skip(1) {
            let option = match hint.strip_prefix("field ") {
                Some(rest) if rest.starts_with('\'') => {
                    format!("--field={}", rest.split('\'').nth(1).unwrap())
                }
                Some(rest) => {
                    format!("--field={}", rest.split([' ', '\n', ',', ';']).next().unwrap())
                }
                None if hint.starts_with("cell-index") => "--cell-index".to_owned(),
                None => continue,
            };
            if !option.ends_with("NAME")
                && !option.ends_with("COLUMN")
                && !options.contains(&option)
            {
                options.push(option);
            }
        }
        if options.len() == before {
            return (options.join(" ").replace("--field=", ""), run);
        }
    }
}

#[test]
fn following_the_hints_finds_the_missed_forfeit() {
    let moves = "[[0,1],[1,0],[1,3],[3,1],[2,4],[4,2]]";
    let nested = format!(
        r#"{{"config":{{"boardSize":5}},"page":{{"size":20}},"state":{{"stones":{moves},"winner":"p2"}}}}"#
    );
    let events: String = MIRRORED
        .split(' ')
        .chain(["a1"])
        .map(|it| format!("{{\"size\":5,\"data\":{{\"gameId\":1,\"move\":\"{it}\"}}}}\n"))
        .collect();
    let within = "moves=state.stones size=config.boardSize result=state.winner";
    for (log, expected) in [
        (nested.clone(), within.to_owned()),
        (
            format!(r#"{{"ok":true,"data":{{"matches":[{nested},{nested}]}}}}"#),
            format!("games=data.matches {within}"),
        ),
        (
            format!(r#"{{"v":1,"matches":{{"-Ma":{nested},"-Mb":{nested}}}}}"#),
            format!("games=matches {within}"),
        ),
        (
            format!(
                r#"{{"data":[{}{}]}}"#,
                format!("{},", MISSED.trim()).repeat(260_000),
                MISSED.trim()
            ),
            "games=data".to_owned(),
        ),
        (format!(r#"{{"size":5,"moves":6,"log":{moves},"result":"p2"}}"#), "moves=log".to_owned()),
        (
            r#"{"grid":"5x5","moves":[5,1,16,8,22,14,0]}"#.to_owned(),
            "--cell-index size=grid".to_owned(),
        ),
        (
            format!("Board,size,Stones played\n1,5,{MIRRORED} a1\n"),
            "moves=Stones played".to_owned(),
        ),
        (events, "id=data.gameId move=data.move".to_owned()),
    ] {
        let (options, run) = follow(&log);
        assert_eq!(options, expected);
        assert!(
            run.out.lines().count() > 0
                && run.out.lines().all(|line| line.contains(": missed-forfeit: ")),
            "{expected}: {}",
            run.err
        );
    }
}

#[test]
fn no_hint_is_given_where_it_could_mislead() {
    for (log, said) in [
        (r#"{"white":"a","black":"b","moves":"e4 e5 d4 d5 c4 c5"}"#, "download the games as PGN"),
        ("white_id,black_id,moves\na,b,e4 e5 Nf3 Nc6\n", "download the games as PGN"),
        (r#"{"games":[{"pgn":"1. e4","white":{"username":"a"}}]}"#, "download the games as PGN"),
        (r#"{"width":19,"komi":6.5,"moves":[[3,3],[15,15]]}"#, "download the games as SGF"),
        (r#"{"size":5,"green_moves":"a1 a2 a3","cyan_moves":"e1 e2 e3"}"#, "--field moves=NAME"),
        (r#"{"size":5,"moves":12}"#, "if it counts the moves"),
        (r#"{"team":{"size":4},"moves":"a1 b2"}"#, "--size N"),
        ("id,size,move\ng,5,1\ng,5,2\ng,5,3\n", "only counts the moves"),
    ] {
        let (options, run) = follow(log);
        assert_eq!(options, "", "{log}");
        assert_has(&run.out, said);
    }
}

#[test]
fn check_names_the_options_for_unread_scores() {
    let (options, run) = follow(
        "size,moves,Score of green,Score of cyan,end_reason\n5,a1,9,0,\n5,a1 c3,1,1,mirror\n",
    );
    assert_eq!(options, "p1_score=Score of green p2_score=Score of cyan");
    assert!(run.out.contains(":2: mismatch") && run.out.contains(":3: wrongful-forfeit"));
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
        "9,000 records have a cause like -:2: the record gives no board size; use --field size=cfg.boardSize\n",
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
        assert_has(
            &run("report --input-format csv", table).err,
            "--field moves=stones (found: who, stones)",
        );
    }
}
