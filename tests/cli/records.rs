//! What the fields of a Jelmata record mean, above all where a guess would be a silent misread.

use crate::support::*;

fn record(fields: &str) -> serde_json::Value {
    row("", format!("{{\"size\":5,{fields}}}"))
}

#[test]
fn results_are_read_or_called_ambiguous() {
    for (fields, expected) in [
        (r#""result":"PLAYER 2""#, "p2 []"),
        (r#""p1":"Zoe\u0308","winner":"ZOË""#, "p1 []"),
        (r#""p1":"Ada","result":"1-0","winner":"ada""#, "p1 []"),
        (r#""result":"*","winner":"tie""#, "draw []"),
        (r#""result":1"#, "null [mismatch]"),
        (r#""result":"black""#, "null [mismatch]"),
        (r#""p2":"Green","result":"green""#, "null [mismatch]"),
        (r#""p1":"Ada","p2":"Ada","result":"Ada""#, "null [mismatch]"),
        (r#""scores":"1-0""#, "null []"),
        (r#""p1_score":"01","score2":0.0"#, "null []"),
        (r#""scores":[1e0,0]"#, "null [mismatch]"),
        (r#""scores":[1,0,0]"#, "null [mismatch]"),
        (r#""p2_score":4"#, "null [mismatch]"),
    ] {
        assert_eq!(
            brief(&[record(&format!("\"moves\":\"a1\",{fields}"))], "recorded_winner findings"),
            expected,
            "{fields}"
        );
    }
}

#[test]
fn numbers_and_names_are_read_as_spreadsheets_write_them() {
    let sheet = std::fs::read_to_string(format!("{ROOT}/fixtures/tournament/round-5.csv")).unwrap();
    for (score, findings) in
        [("\"2,100\"", "[]"), ("2.100", "[]"), ("2\u{a0}100", "[]"), ("2.1E+03", "[mismatch]")]
    {
        assert_eq!(
            brief(&rows("", sheet.replace(",2100,", &format!(",{score},")))[..1], "findings"),
            findings
        );
    }
    assert_has(
        record(r#""moves":"a1","score1":"1.000""#)["message"].as_str().unwrap(),
        "ambiguous",
    );
    let table = "id,event,size,p1,turn,x,y\ng,É,5E+00,Zoë,1E+00,0,1.0E+00\ng,E\u{301},5,ZOE\u{308},2,1,0\nTotal,,10,,3,1,1\n";
    assert_eq!(brief(&rows("", table), "turns opening_pairs findings"), "2 1 []");
}

#[test]
fn giving_up_is_no_turn_and_loses_for_the_player_to_move() {
    let verdict = |fields: &str| brief(&[record(fields)], "turns status recorded_winner findings");
    assert_eq!(verdict(r#""moves":"a1 resign""#), "1 complete p1 []");
    assert_eq!(verdict(r#""moves":[[0,0],[1,2],"Timeout"]"#), "2 complete p2 []");
    assert_eq!(verdict(r#""moves":"a1 resign","result":"p2""#), "1 complete p2 [mismatch]");
    assert_eq!(verdict(r#""moves":"a1 resign b2 c3""#), "1 invalid null [invalid]");
    assert_eq!(
        verdict(&format!(r#""moves":"{MIRRORED} resign""#)),
        "6 forfeit p2 [forfeit,missed-forfeit]"
    );
    assert_eq!(
        verdict(&format!(r#""moves":"{MIRRORED} ???""#)),
        "6 forfeit null [forfeit,missed-forfeit,invalid]"
    );
}

#[test]
fn what_cannot_be_read_is_invalid_with_its_cause() {
    for (fields, cause) in [
        (r#""id":1"#, "no moves field"),
        (r#""moves":[],"id":1,"game_id":2"#, "--field id="),
        (r#""moves":[],"board_size":6"#, "--field size="),
        (r#""moves":[],"result":"p1","winner":"p2""#, "--field result="),
        (r#""moves":"a1","history":"a2""#, "--field moves="),
        (r#""moves":[],"board_size":"6x8""#, "not square"),
        (r#""moves":[],"board_size":65"#, "between 2 and 64"),
        (r#""moves":[3,17]"#, "turn 1: \"3\" is not a move"),
        (r#""moves":[[0,1,2]]"#, "is not a move"),
        (r#""moves":[[0,1.5]]"#, "not a whole number"),
        (r#""moves":[[0,0],null]"#, "turn 2"),
        (r#""moves":["a1 b2"]"#, "turn 1"),
        (r#""moves":"0,1,1,0""#, "is not a move"),
        (r#""moves":"[[0,1],[1,0]""#, "is not a move"),
        (r#""moves":[[0,65536]]"#, "off the board"),
        (r#""moves":[{"x":0}]"#, "only one of its two"),
        (r#""moves":[{"x":0,"col":1,"y":0}]"#, "two values for x"),
        (r#""moves":"a1 b2 c5 d1 a1""#, "turn 5: a1 was already taken on turn 1"),
        (r#""moves":[{"x":0,"y":0,"player":"cyan"}]"#, "it is p1's turn"),
        (
            r#""p1":"Ada","moves":[{"x":0,"y":0,"player":"Ada"},{"x":1,"y":0,"player":"Ada"}]"#,
            "turn 2",
        ),
        (r#""moves":[{"x":0,"y":0,"player":7},{"x":1,"y":0,"player":7}]"#, "turn 2"),
    ] {
        assert_invalid(&record(fields), cause);
    }
}

#[test]
fn field_overrides_the_usual_spellings() {
    let log = r#"{"id":1,"game_id":2,"size":5,"moves":3,"stones":"a1","green":"A","cyan":"B"}"#;
    let row = row("--field id=game-id --field moves=Stones --field p1=cyan --field p2=green", log);
    assert_eq!(brief(&[row], "id turns p1 p2"), "2 1 B A");
}

#[test]
fn coordinate_options_reach_names_and_labels_only_where_they_should() {
    let symmetry = |options: &str, moves: &str| {
        brief(&rows(options, format!(r#"{{"size":6,"moves":{moves}}}"#)), "run_symmetries")
    };
    assert_eq!(symmetry("--axes row-col", "[[0,1],[5,1]]"), "[horizontal]");
    assert_eq!(symmetry("--axes row-col", r#"[{"x":0,"y":1},{"x":5,"y":1}]"#), "[vertical]");
    assert_eq!(symmetry("--axes row-col --base 1", r#""a2 f2""#), "[vertical]");
    assert_eq!(symmetry("--origin bottom-left", r#""a2 b1""#), "[anti-diagonal]");
    assert_invalid(
        &row("--base 1", GOOD),
        "(0, 0) is off the 5×5 board; the game fits if it is counted from 0",
    );
    assert_eq!(row("--size 9", GOOD)["size"], 5);
}

#[test]
fn rows_of_the_wrong_length_are_read_only_where_that_is_safe() {
    let rows =
        rows("", "id,size,moves,result\na,5,a1 b2\nb,5\nc,5,0,1 1,0,p1\nd,5,a1,p1,,\ne,5,a1 b2");
    assert_eq!(
        brief(&rows, "id status"),
        "a unfinished; b invalid; c invalid; d invalid; e invalid"
    );
    assert_invalid(&rows[4], "cut off");
}

#[test]
fn joined_and_sorted_sheets_keep_every_game() {
    let sheet = "a,5,Ada,Ben,a1\nid,size,p1,p2,moves\nb,5,Ada,Ben,a1\nTotal,10,,,\nid,size,p2,p1,moves\nc,5,Ada,Ben,a1\n";
    assert_eq!(brief(&rows("", sheet), "line record id p1"), "1 1 a Ada; 3 2 b Ada; 6 3 c Ben");
}

#[test]
fn a_row_per_move_game_must_be_whole() {
    for (table, cause) in [
        ("id,turn,move\ng,1,a1\ng,3,b2\n", "gap"),
        ("id,turn,move\ng,2,a1\ng,3,b2\n", "began before the oldest file"),
        ("id,turn,move\ng,1,a1\ng,2,b2\ng,2,c3\n", "repeat"),
        ("id,turn,move\ng,1,a1\ng,,b2\n", "no turn number"),
        ("id,move\ng,a1\ng,\ng,b2\n", "line 3: the move is missing"),
        ("id,move\ng,a1\ng,\"b2\ng,c3\n", "line 3: a quote is never closed"),
        ("id,player,move\ng,p1,a1\ng,p1,b2\n", "p2's turn"),
        ("id,move\n,a1\n", "no id"),
    ] {
        assert_invalid(&rows("--size 5", table)[0], cause);
    }
    let running_scores = "id,move,score1,score2\ng,a1,1,0\ng,c3,1,1\ng,a2,2,1\n";
    assert_eq!(brief(&rows("--size 5", running_scores), "turns findings"), "3 []");
}

#[test]
fn the_content_or_the_option_decides_the_format() {
    for (log, ruleset) in [
        ("size;moves\n5;a1", "jelmata"),
        ("e2e4 e7e5", "chess"),
        ("{hi}\n1. e4 *", "chess"),
        ("Re: (1)\n(;B[aa])", "go"),
    ] {
        assert_eq!(row("", log)["ruleset"], ruleset, "{log}");
    }
    let folder = Folder::with(&[("games.csv", GOOD.as_bytes())]);
    assert_eq!(folder.run("report games.csv").code, 2);
    assert_eq!(folder.run("report games.csv --input-format jsonl").code, 0);
}

#[test]
fn moves_that_say_their_order_or_colour_are_held_to_it() {
    assert_invalid(
        &record(r#""moves":[{"turn":2,"x":0,"y":0},{"turn":1,"x":1,"y":0}]"#),
        "not in the order",
    );
    assert_invalid(
        &record(r#""moves":[{"color":"green","x":0,"y":0},{"color":"green","x":1,"y":0}]"#),
        "p2's turn",
    );
    let table = "id,move_number,move\ng,2,a1\ng,1,b2\n";
    assert_invalid(&row("--size 5", table), "--field turn=NAME");
    assert_eq!(row("--size 5 --field turn=move_number", table)["turns"], 2);
    assert_eq!(
        row("--size 5", "id,move_no,color,move\ng,1,black,a1\ng,1,white,b2\ng,2,black,c3\n")["turns"],
        3
    );
    let players =
        r#""moves":[],"players":[{"name":"Ben","color":"cyan"},{"name":"Ada","color":"green"}]"#;
    assert_eq!(brief(&[record(players)], "p1 p2"), "Ada Ben");
}

#[test]
fn a_note_after_a_forfeit_is_no_further_move() {
    for note in ["1-0", "(forfeit)"] {
        assert_eq!(
            brief(&[record(&format!(r#""moves":"{MIRRORED} {note}""#))], "findings"),
            "[forfeit,invalid]"
        );
    }
}

#[test]
fn a_list_of_games_is_told_from_a_game() {
    for (options, log, turns) in [
        ("", r#"{"history":[],"games":[{"size":5,"moves":"a1"}],"moves":2}"#, "1"),
        ("", r#"{"games":[],"size":5,"moves":"a1 b2"}"#, "2"),
        ("", r#"{"games":[{"won":3}],"size":5,"moves":"a1 b2"}"#, "2"),
        ("--field games=data", r#"{"data":[{"size":5,"moves":"a1"},{"moves":null}]}"#, "1; 0"),
    ] {
        assert_eq!(brief(&rows(options, log), "turns"), turns, "{log}");
    }
}

#[test]
fn no_row_with_a_game_is_passed_over() {
    for (table, expected) in [
        ("Board,stones\n1,a1 b2\nid,size,moves\n2,5,a1\n", "2 invalid; 4 unfinished"),
        ("class,p1,p2,size,moves\nHistory,Green,Ben,5,a1\n", "2 unfinished"),
        ("p1,p2,size,moves,result\nSum,,,,p1\n", "2 complete"),
        (
            "id,size,moves,note,result\na,5,a1,\"oops\nb,5,a1\nc,5,a1,12\"\n",
            "2 invalid; 3 unfinished; 4 unfinished",
        ),
        ("id,note,size,moves\na,\"Late.\nWarned, then resumed\",5,a1\n", "2 unfinished"),
        ("moves,size\n\"a1 b1\nc1 d1\ne1\",5\n", "2 unfinished"),
        ("id,size,moves,,\na,5,a2,b1,b4\nb,5,a2 b1,late,\n", "2 invalid; 3 unfinished"),
        ("event,id,size,move\nOpen,1,5,a1\nOpen,1,5,b1\n,1,5,c1\n,1,5,c2\n", "2 unfinished"),
        ("event,id,size,turn,move\nOpen,1,5,1,a1\n,1,5,1,c1\n", "2 unfinished; 3 unfinished"),
        ("event,id,size,turn,move\nOpen,1,5,0,a1\n,1,5,1,c1\n", "2 unfinished"),
        ("id,size,note,moves\na,5,\"no show,\nb,5,board 12\",a1\n", "2 invalid; 3 unfinished"),
        ("id,size,moves,note\na,5,,\"no show\nb,5,a1,board 12\"\n", "2 invalid; 3 unfinished"),
        ("moves,size\n\"\na1 b1\nc1\",5\n", "2 unfinished"),
        (" id | size | moves\n----+------+------\n a  | 5    | a1\n", "3 unfinished"),
    ] {
        assert_eq!(brief(&rows("", table), "line status"), expected, "{table}");
    }
}

#[test]
fn a_lost_move_shows_in_the_moves_own_numbers() {
    let numbered = |name: &str, numbers: &[u32]| {
        let moves = numbers
            .iter()
            .zip(0..)
            .map(|(number, x)| format!(r#"{{"{name}":{number},"x":{x},"y":0}}"#));
        let rows = numbers.iter().zip(0..).map(|(number, x)| format!("g,5,{number},{x},0\n"));
        let in_json = record(&format!(r#""moves":[{}]"#, moves.collect::<Vec<_>>().join(",")));
        let in_csv = row("", format!("id,size,{name},x,y\n{}", rows.collect::<String>()));
        brief(&[in_json, in_csv], "turns status")
    };
    for name in ["move_number", "move"] {
        for sound in [[1, 2, 3, 4], [0, 1, 2, 3], [1, 1, 2, 2], [0, 1, 0, 1]] {
            assert_eq!(numbered(name, &sound), "4 unfinished; 4 unfinished");
        }
        for (lost, legal) in
            [([1, 2, 3, 5], 3), ([2, 3, 4, 5], 0), ([1, 1, 2, 3], 3), ([1, 1, 1, 2], 2)]
        {
            assert_eq!(numbered(name, &lost), format!("{legal} invalid; {legal} invalid"));
        }
    }
    assert_eq!(numbered("turn", &[1, 2, 4]), "2 invalid; 2 invalid");
    assert_eq!(numbered("seq", &[7, 9, 12]), "3 unfinished; 3 unfinished");
    assert_eq!(
        row("--field move_number=", "id,size,move_no,move\ng,5,7,a1\n")["status"],
        "unfinished"
    );

    for sound in ["1. a2 b1 2. b4 d2", "1. a2 2. b1 3. b4 4. d2", "1. a2 1... b1 2.b4 2...d2"] {
        assert_eq!(brief(&[record(&format!(r#""moves":"{sound}""#))], "turns findings"), "4 []");
    }
    for lost in ["1. a2 b1 3. c5 e3", "1. a2 b1 2. b4 3. c5 e3", "2. b4 d2"] {
        assert_invalid(&record(&format!(r#""moves":"{lost}""#)), "a move is missing");
    }
}

#[test]
fn a_header_that_fits_both_layouts_is_refused_if_ids_repeat() {
    let table = "id,size,move,history\ng,5,a2,\ng,5,b1,a2\n";
    let refused = run("report", table);
    assert_eq!(refused.code, 2);
    assert_has(&refused.err, "fits both");
    assert_eq!(brief(&rows("--field move=move", table), "turns"), "2");
    assert_eq!(brief(&rows("--field moves=history", table), "turns"), "0; 1");
    assert_eq!(
        brief(&rows("", "id,size,row,col,moves\na,5,1,1,a1\nb,5,1,2,a1 a2\n"), "turns"),
        "1; 2"
    );
}

#[test]
fn a_game_inside_another_is_never_lost_in_silence() {
    let inner = r#"{"size":5,"moves":"a1"}"#;
    for outer in [r#""history":[],"games":[null,"#, r#""size":5,"moves":"a1 b2","games":["#] {
        let log = format!("{{{outer}{inner}]}}");
        assert_invalid(&row("", log.clone()), "holds other games");
        assert_eq!(row("--field games=", log)["status"], "unfinished");
    }
    assert_eq!(record(r#""moves":"a1 b2","games":[{"moves":[]}]"#)["turns"], 2);
    let pages = format!("{{\"history\":[],\"data\":[{inner}]}}\n").repeat(3);
    assert_eq!(brief(&rows("--field games=data", pages), "turns"), "1; 1; 1");
}

#[test]
fn a_player_may_be_an_object() {
    let players = r#""moves":[],"p1":{"id":7,"userName":"ann"},"p2":{"username":"b","Name":"Ben"}"#;
    assert_eq!(brief(&[record(players)], "p1 p2"), "ann Ben");
}

#[test]
fn a_header_is_known_again_although_its_first_name_has_digits() {
    let tables =
        "id,size,moves\na,5,a1 b2\nsize,ts10x,moves\n5,q,a1 b2\nts10x,moves,size\nq,a1 b2,5\n";
    assert_eq!(brief(&rows("", tables), "line turns"), "2 2; 4 2; 6 2");
}

#[test]
fn a_remark_does_not_hide_the_mirror_forfeit_that_a_result_claims() {
    let log = "size,moves,result,reason\n5,a1 b3,1-0 (mirror),appealed\n";
    assert_eq!(brief(&rows("", log), "findings"), "[wrongful-forfeit]");
}

#[test]
fn a_bare_nan_before_the_moves_does_not_hide_a_record() {
    let game = r#"{"elo":NaN,"gain":-Infinity,"size":5,"moves":"a1 b2"}"#;
    for log in [
        format!(r#"{{"a":{game},"b":{game}}}"#),
        format!(r#"{{"mean":NaN,"games":[{game},{game}]}}"#),
    ] {
        assert_eq!(brief(&rows("", log), "turns"), "2; 2");
    }
}
