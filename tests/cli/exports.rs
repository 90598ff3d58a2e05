//! Paths, objects that stand for lists, and the values that other programs write.

use crate::support::*;

const GAME: &str = r#"{"size":5,"moves":{"1":"a2","2":"b1"}}"#;

#[test]
fn a_literal_or_exact_name_wins() {
    for (options, fields, id) in [
        ("--field id=a.b", r#""a":{"b":"path"},"a.b":"literal""#, "literal"),
        ("--field id=a.b", r#""a.b":null,"A":{"B":"path"}"#, "path"),
        ("--field id=a.1.b", r#""a":"[0,{\"b\":\"in text\"}]""#, "in text"),
        ("--field id=Board", r#""board":"folded","Board":"exact""#, "exact"),
        ("--field id=_id.$oid", r#""_id":{"$oid":"f0"}"#, "f0"),
        ("", r#""_id":"mongo","id":"""#, "mongo"),
    ] {
        assert_eq!(
            brief(&rows(options, format!(r#"{{{fields},"moves":[]}}"#)), "id findings"),
            format!("{id} []")
        );
    }
    assert_eq!(brief(&rows("", "_id,game_id,moves\n1,g,\n"), "id findings"), "g []");
    assert_eq!(
        row("--field moves=state.moves --size 5", "id\tstate\n1\t{\"moves\":[[0,1]]}\n")["turns"],
        1
    );
}

#[test]
fn the_path_to_the_games_may_lead_through_lists_and_pages() {
    let page = format!(
        r#"{{"n":1,"rounds":[{{"games":[]}},{{"by":{{}},"games":{{"k":{GAME}}},"z":[1]}}],"next":null}}"#
    );
    let run = run(
        "report --format jsonl -q --duplicates off --field games=rounds.1.games",
        [&page, "\n", &page].concat(),
    );
    assert_eq!(
        (brief(&run.rows(), "line id turns").as_str(), run.err.as_str()),
        ("1 k 2; 2 k 2", "")
    );
}

#[test]
fn a_bad_record_of_an_object_is_never_passed_over_in_silence() {
    let game = r#"{"size":5,"moves":{"a":{"x":0,"y":1},"b":{"x":1,"y":0}}}"#;
    let lost = (0..game.len()).map(|at| [&game[..at], &game[at + 1..]].concat());
    for bad in lost.chain((0..game.len()).map(|at| game[..at].to_owned())) {
        let log =
            format!(r#"{{"games":{{"a":{game},"b":{game},"c":{bad},"d":{game},"e":{game}}}}}"#);
        let run = run("report --format jsonl", &*log);
        let read = brief(&run.rows(), "id turns findings");
        let is_whole = read.contains("; d 2 []; e 2 []") && run.rows().len() == 5;
        assert!(read.starts_with("a 2 []; b 2 []") && (is_whole || run.code == 2), "{log}: {read}");
    }
}

#[test]
fn moves_under_numbers_must_have_no_gap() {
    for keys in [["1", "3"], ["2", "3"], ["1", "01"]] {
        assert_invalid(
            &row(
                "",
                GAME.replacen("\"1\"", "\"K\"", 1)
                    .replace("\"2\"", &format!("{:?}", keys[1]))
                    .replace('K', keys[0]),
            ),
            "a move is missing",
        );
    }
}

#[test]
fn cell_numbers_take_the_base_and_the_origin() {
    for (options, moves, symmetry) in [
        ("", "[5,1]", "[main-diagonal]"),
        ("--base 1", "\"1. 6 2\"", "[main-diagonal]"),
        ("--origin bottom-left", "\"[ 5  1]\"", "[anti-diagonal]"),
        ("", "[{\"move\":5},{\"move\":\"1\"}]", "[main-diagonal]"),
    ] {
        let row =
            row(&format!("--cell-index {options}"), format!(r#"{{"moves":{moves},"size":5}}"#));
        assert_eq!(brief(&[row], "run_symmetries findings"), format!("{symmetry} []"));
    }
    assert_invalid(
        &row("--cell-index", r#"{"size":5,"moves":[1,25]}"#),
        "cell 25 is off the 5×5 board; the game fits if it is counted from 1",
    );
}

#[test]
fn double_forfeits_and_byes_give_the_right_points() {
    let table = "p1,p2,size,moves,result\nAda,Bye,,,1\nBen,,,,0.5\nCy,BYE,,,0\nAda,Ben,,,-/-\nBen,Cy,,,+:- (no show)\nAda,Cy,2,a1 a2 b1 b2,0-0\n";
    assert_eq!(
        brief(&run("stats --by player --format jsonl", table).rows(), "player games points"),
        "Ada 3 1.5; Ben 3 1.5; Cy 3 0.5"
    );
    assert_eq!(
        brief(&rows("", table)[2..], "status findings"),
        "complete []; complete []; complete []; complete [mismatch]"
    );
    assert_eq!(
        brief(&rows("", "[White \"Ada\"]\n[Black \"bye\"]\n[Result \"1\"]\n\n*"), "p2 winner"),
        "null p1"
    );
    assert_eq!(
        brief(&rows("", "p1,p2,size,moves,result\nAda,Bye,5,a1,1\n"), "p2 findings"),
        "Bye [mismatch]"
    );
}

#[test]
fn only_a_win_is_read_from_a_result_in_words() {
    let winners = ["黒中押し勝ち", "黑超时，白胜", "白中盘负", "黑白無勝負"]
        .map(|it| brief(&rows("", format!("(;RE[{it}];B[aa])")), "winner"));
    assert_eq!(winners, ["p1", "p2", "null", "null"]);
}

#[test]
fn the_rest_of_a_record_is_no_prefix() {
    for junk in ["1],[1,0]] ", "\"result\":\"p2\"} ", "2026-01-05 10:00:00 \"moves\":\"a1\", "] {
        assert_eq!(
            brief(&rows("", format!("{GOOD}{junk}{GOOD}")), "status"),
            "unfinished; invalid"
        );
    }
}

#[test]
#[ignore = "needs sqlite3; .ci/run runs it"]
fn the_manuals_recipe_reads_a_database() {
    let folder = Folder::with(&[]);
    let manual = std::fs::read_to_string(format!("{ROOT}/docs/input.md")).unwrap();
    let recipe = manual.lines().find(|line| line.starts_with("sqlite3 -json")).unwrap();
    let tables = "CREATE TABLE games(game_id, size, p1, p2, result); CREATE TABLE moves(game_id, ply, x, y); \
        INSERT INTO games VALUES (7, 5, 'Ada', 'Ben', 'p2'), (8, 5, 'Cy', 'BYE', '1'); \
        INSERT INTO moves VALUES (7,6,4,2), (7,1,0,1), (7,2,1,0), (7,3,1,3), (7,4,3,1), (7,5,2,4);";
    let script = format!(
        "sqlite3 games.db \"{tables}\" && {} --format jsonl",
        recipe.replace("mirror-audit", BINARY)
    );
    let out = std::process::Command::new("sh")
        .args(["-c", &script])
        .current_dir(&folder.0)
        .output()
        .unwrap()
        .stdout;
    let run = Run { code: 0, out: String::from_utf8(out).unwrap(), err: String::new() };
    assert_eq!(brief(&run.rows(), "id winner findings"), "7 p1 [forfeit,missed-forfeit]; 8 p1 []");
}
