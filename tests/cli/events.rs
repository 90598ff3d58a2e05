//! JSON with a record per move.

use crate::support::*;

/// One line for each piece of `kind game fields`.
fn log(events: &[&str]) -> String {
    let line = |event: &&str| match event.splitn(3, ' ').collect::<Vec<_>>()[..] {
        [kind, game, fields] => {
            format!("{{\"event\":\"{kind}\",\"game_id\":\"{game}\",{fields}}}\n")
        }
        _ => format!("{event}\n"),
    };
    events.iter().map(line).collect()
}

#[test]
fn a_label_that_only_a_remark_gives_holds_for_its_game() {
    let events = log(&[
        r#"start b1 "round":1,"tournament":"Open","size":5,"moves":[],"scores":[0,0]"#,
        r#"move b1 "move":"a1""#,
        r#"chat b1 "text":"hi""#,
        r#"move b1 "move":{"x":2,"y":2}"#,
        r#"end b1 "winner":"p2","moves":2,"scores":[1,1]"#,
        r#"start b1 "round":2,"size":6"#,
        r#"move b1 "move":"a1""#,
        r#"end b1 "ply":1,"winner":"p1""#,
    ]);
    assert_eq!(
        brief(&rows("", events), "line event round size turns winner findings"),
        "1 Open 1 5 2 p2 []; 6 null 2 6 1 p1 []"
    );
}

#[test]
fn a_remark_in_mid_game_does_not_split_it() {
    let (first, chat) = (r#"move a "round":1,"size":5,"move":"a1""#, r#"chat a "text":"hi""#);
    let second = r#"move a "round":1,"size":5,"move":"b3""#;
    assert_eq!(brief(&rows("", log(&[first, chat, second])), "id turns"), "a 2");
}

#[test]
fn the_move_after_a_remark_stays_with_the_later_moves_of_its_game() {
    let events = log(&[
        r#"start a "round":1,"size":5"#,
        r#"chat a "text":"hi""#,
        r#"move a "move":"a1""#,
        r#"start b "size":5"#,
        r#"move b "move":"a1""#,
        r#"move a "move":"b3""#,
    ]);
    assert_eq!(brief(&rows("", events), "id turns"), "a 2; b 1");
}

#[test]
fn a_lost_repeated_or_out_of_turn_move_is_never_replayed_with_the_players_swapped() {
    let (start, first, third) =
        (r#"start g "size":5"#, r#"move g "move":"a1""#, r#"move g "move":"c3""#);
    for (events, cause) in [
        ([start, first, r#"move g "move":null"#, third], "the move is missing"),
        (
            [start, first, r#"{"event":"move","move":"b2"}"#, third],
            "line 3: this line is damaged or has no id",
        ),
        (
            [start, first, r#"{"event":"move","gam"#, third],
            "line 3: this line is damaged or has no id",
        ),
        ([start, first, r#"{"event":"move","game_id":"g","mo"#, third], "line 3: "),
        ([start, first, first, third], "already taken"),
        (
            [
                start,
                r#"move g "ply":1,"move":"a1""#,
                r#"move g "ply":2,"move":"b2""#,
                r#"move g "ply":2,"move":"c3""#,
            ],
            "repeat",
        ),
        ([start, first, r#"move g "player":"p1","move":"b2""#, third], "it is p2's turn"),
    ] {
        assert_invalid(
            rows("", log(&events)).iter().find(|row| row["id"] == "g" && row["line"] == 1).unwrap(),
            cause,
        );
    }
}

#[test]
fn other_events_are_counted_and_an_undo_must_name_a_standing_move() {
    let run = run(
        "report",
        log(&[
            r#"{"event":"login"}"#,
            r#"move g "size":5,"x":0,"y":0"#,
            r#"undo g "x":1,"y":1"#,
            r#"{"id":7}"#,
        ]),
    );
    assert_has(&run.err, "passed over 2 records with no game's id and no move: -:1");
    assert_has(&run.out, "takes back a move that does not stand");
}

#[test]
fn a_dumped_table_that_breaks_off_leaves_no_game_whole() {
    let moves = [("a", 1, 0), ("b", 1, 0), ("a", 2, 1), ("b", 2, 1)]
        .map(|(id, ply, x)| format!(r#"{{"game_id":"{id}","ply":{ply},"x":{x},"y":0}}"#));
    let dump = format!("[{}]", moves.join(",\n")).replacen("\"x\":1,\"y\":0}", "\"x\":", 1);
    assert_eq!(brief(&rows("--size 5", dump), "id status"), "a invalid; b invalid");
}

#[test]
fn a_game_that_a_rotation_cuts_in_two_is_joined() {
    let moves = |cells: &str| {
        cells.split(' ').map(|it| log(&[&format!(r#"move g "move":"{it}""#)])).collect::<String>()
    };
    let (older, newer) =
        (moves("a2 b1 b4 d2"), moves("c5 e3 a1") + &log(&[r#"end g "winner":"p2""#]));
    let check = |files: [&str; 2]| {
        let folder =
            Folder::with(&[("e.jsonl.1", files[0].as_bytes()), ("e.jsonl", files[1].as_bytes())]);
        brief(&folder.run("check . --size 5 --strict --format jsonl").rows(), "file finding")
    };
    let piped =
        |log: String| brief(&run("check --size 5 --strict --format jsonl", log).rows(), "finding");
    assert_eq!(check([&older, &newer]), "./e.jsonl.1 missed-forfeit");
    assert_eq!(piped(newer.clone() + &older), "invalid");
    assert_eq!(piped(older.clone() + &newer), "missed-forfeit");

    let folder = Folder::with(&[
        ("private/a.jsonl", older.as_bytes()),
        ("private/b.jsonl", newer.as_bytes()),
    ]);
    assert_has(
        &folder.run("report private --size 5").err,
        "b.jsonl:1 has records under the same id",
    );
    assert_has(&folder.run("check private --size 5 --join all").out, "missed-forfeit");
}

#[test]
fn a_move_that_is_an_object_inside_an_event_is_read_by_its_path() {
    let events = log(&[r#"move g "size":5,"data":{"cell":{"row":3,"col":1}}"#]);
    assert_invalid(&row("--field moves=data.cell --cell-index", &*events), "--field move=NAME");
    assert_eq!(brief(&rows("--field move=data.cell", events), "status turns"), "unfinished 1");
}
