//! The page and the picture show nothing of the input but labels, players, moves, results and reasons.

use std::io::Read;

use base64::Engine;

use crate::support::*;

/// In no letter case may this be published.
const MARKER: &str = "zqzq";

/// Logs with the marker in every part that is not to be shown. A marker never follows a label directly, as
/// one lost sign would then make it a part of that label.
const LOGS: [(&str, &str); 7] = [
    (
        "lines.jsonl",
        r#"{"id":"a","size":5,"token":"zqzq","zqzq":1,"p1":{"name":"Ada","mail":"zqzq"},"p2":"Ben","moves":[{"x":0,"y":1,"ip":"zqzq"}],"more":["zqzq"]}
token=zqzq
2026-01-05T10:00:00Z zqzq {"id":"b","size":5,"moves":"a1 b2","note":"zqzq"}
{"id":{"key":"zqzq"},"event":{"name":"Open","mail":"zqzq"},"size":5,"p1":{"mail":"zqzq"},"p2":["Ben","zqzq"],"moves":"a1"}
{"id":"c","size":5,"reason":{"why":"mirror","by":"zqzq"},"moves":"a1 c2"}
{"event":"zqzq","id":"zqzq","zqzq":{"stones":"a1 b2 c3"}}
{"id":"d","size":"zqzq","moves":"a1"}
{"id":"e","size":5,"moves":"a1 zqzq"}
{"id":"f","size":5,"moves":"a1","result":"zqzq","scores":"zqzq"}
"#,
    ),
    (
        "list.json",
        r#"{"by":"zqzq","games":[{"id":"a","size":5,"moves":"a1","note":"zqzq"},"zqzq"]}"#,
    ),
    (
        "events.jsonl",
        r#"{"event":"start","game_id":"a","size":5,"token":"zqzq"}
{"event":"move","game_id":"a","x":0,"y":1,"ip":"zqzq"}
{"event":"move","game_id":"a","x":1,"y":1,"ip":"zqzq"}
"#,
    ),
    (
        "games.csv",
        "zqzq\nid,p1,p2,size,moves,result,phone,zqzq\na,Ada,Ben,5,a1 b2,1-0,zqzq,\"zqzq\"\nb,Ada,Ben,5,a1 c2,0-1,zqzq,zqzq\n\
         zqzq,,,,,,,\nCall,zqzqa,zqzqb,zqzqc,zqzqd,zqzqe,,\nzqzq,zqzq\n",
    ),
    (
        "moves.csv",
        "id,size,x,y,phone\na,5,0,1,zqzq\na,5,1,1,zqzq\nzqzq,,,,\nzqzqa,zqzqb,zqzqc,zqzqd,\n",
    ),
    (
        "chess.pgn",
        "[White \"Ada\"] [Mail \"zqzq\"]\n[zqzq \"x\"]\n\n1. e4 {zqzq} e5 (1... zqzq) ; zqzq\n*\n\ntoken=zqzq\n\n[Mail zqzq\"]\n1. d4 *\n\n\
         [Variant \"zqzq\"]\n1. d4 *\n\n[FEN \"zqzq\"]\n1. d4 *\n",
    ),
    (
        "go.sgf",
        "zqzq\n(;GM[1]SZ[9]PB[Ada]US[zqzq]ZQZQ[x]C[zqzq];B[cc]C[zqzq];W[gg])\n(;GM[zqzq])\n(;SZ[9];B[zqzq])\n",
    ),
];

/// The page with its games unpacked.
pub fn unpacked(page: &str) -> String {
    let mut pieces = page.split("data-card=\"");
    let mut text = pieces.next().unwrap().to_owned();
    for piece in pieces {
        let (card, rest) = piece.split_once('"').unwrap();
        let packed = base64::engine::general_purpose::STANDARD.decode(card).unwrap();
        flate2::read::ZlibDecoder::new(&packed[..]).read_to_string(&mut text).unwrap();
        text += rest;
    }
    text
}

#[track_caller]
fn assert_has_no_marker(published: &str, log: &str) {
    let published = published.to_lowercase();
    if let Some(at) = published.find(MARKER) {
        let around = &published[published.floor_char_boundary(at.saturating_sub(150))..at + 4];
        panic!("{around}\nwas published of\n{log}");
    }
}

/// The log as it is, with each sign lost, and cut off at each sign.
fn damaged(log: &str) -> Vec<String> {
    let signs = log.match_indices(['"', ',', ':', '[', ']', '{', '}', '(', ')', ';', '\n']);
    let each =
        signs.flat_map(|(at, _)| [[&log[..at], &log[at + 1..]].concat(), log[..at].to_owned()]);
    [log.to_owned()].into_iter().chain(each).collect()
}

#[test]
fn no_other_text_of_a_log_is_published_however_it_is_damaged() {
    for (name, log) in LOGS {
        let (folder, mut pages) = (Folder::with(&[]), 0);
        let path = format!("zqzq/{name}");
        for log in damaged(log) {
            folder.write(&path, log.as_bytes());
            let page = folder.run("report zqzq --format html --duplicates warn -j 1").out;
            pages += usize::from(page.contains("data-card"));
            assert_has_no_marker(&unpacked(&page), &log);
        }
        assert!(pages > 0, "{name}");
        folder.write(&path, log.as_bytes());
        for row in folder.run("report zqzq --format jsonl").rows() {
            let picture =
                folder.run(&format!("show zqzq --format svg --record {}", row["record"])).out;
            assert_has(&picture, "<svg");
            assert_has_no_marker(&picture, log);
        }
    }
}

#[test]
fn no_option_is_published_as_it_was_typed() {
    let folder = Folder::with(&[("zqzq/a.jsonl", MISSED.repeat(2).as_bytes())]);
    let options = "zqzq --where file!=/home/zqzq --where zqzq1= --field round=zqzq2 --result zqzq=p1 --duplicates warn";
    let page = folder.run(&format!("report --format html {options}"));
    assert_has(&page.err, "--field round=zqzq2");
    assert_has(&page.out, "unknown-field");
    assert_has_no_marker(&unpacked(&page.out), options);
    assert_has_no_marker(
        &folder.run(&format!("show --format svg --line 1 {options}")).out,
        options,
    );
}

#[test]
fn a_game_is_still_named_and_its_fault_explained() {
    let log = r#"{"id":"g7","size":5,"p1":"Ada [KC]","p2":"Ben","hall":"East","moves":"a1 a1"}
{"size":5,"p1":"{'mail': 'zqzq'}","moves":"a1"}
{"id":"g8","size":5,"p1":"Cy","moves":[[0,"#;
    let page = unpacked(&run("report --format html --keep hall", log).out);
    assert_has_no_marker(&page, log);
    for shown in
        ["g7", "Ada [KC] vs Ben", "East", "a1 was already taken on turn 1", "g8", "Cy", "cut off"]
    {
        assert_has(&page, shown);
    }
}
