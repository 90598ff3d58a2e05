//! Damaged input costs only what is damaged, and never passes in silence.

use crate::support::*;

#[test]
fn a_damaged_json_record_spoils_its_line_or_ends_its_list() {
    let good = GOOD.trim_end();
    for (bad, is_json) in [
        (r#"{"id":"bad","size":5,"moves":[[0,1],[1,"#, false),
        (r#"{"id":"bad","size":5,"moves":[[0,1]]"#, false),
        (r#"{"id":"bad","size":5,"moves":[[0,1]}"#, false),
        (r#"{"id":"bad,"size":5,"moves":[[0,1]]}"#, false),
        (r#"{"id":"bad","size":5,"moves":[{"x":0,"y":1},"#, false),
        (r#"{"id":"bad","size":5,"moves":[],}"#, false),
        (r#"{"id":"ba"#, false),
        ("null", true),
        ("[1,2]", true),
        ("\"text\"", true),
    ] {
        let in_a_list = if is_json { (1, "2; 0; 2; 2") } else { (2, "2") };
        for (log, expected) in [
            (format!("{good}\n{bad}\n{good}\n{good}\n"), (1, "2; 0; 2; 2")),
            (format!("[\n{good},\n{bad},\n{good},\n{good}\n]"), in_a_list),
            (format!("[{good},{bad},{good},{good}]"), in_a_list),
            (format!("{{\"games\":[{good},{bad},{good},{good}]}}"), in_a_list),
        ] {
            let run = run("report --format jsonl --duplicates off", log.clone());
            assert_eq!((run.code, brief(&run.rows(), "turns").as_str()), expected, "{log}");
        }
    }
}

#[test]
fn stray_lines_are_rows_of_their_own() {
    let log = format!("[INFO] started\n{GOOD}{{\"id\":\"cut\",\"mo\nserver restarted\n{GOOD}");
    assert_eq!(
        brief(&rows("", log), "line id status"),
        "1 null invalid; 2 good unfinished; 3 cut invalid; 4 null invalid; 5 good unfinished"
    );
}

#[test]
fn a_list_that_is_never_closed_is_an_incomplete_audit() {
    let run = run("report --format jsonl", format!("[\n{GOOD},"));
    assert_eq!((run.code, run.rows().len()), (2, 1));
    assert_has(&run.err, "cut off");
}

#[test]
fn an_open_quote_does_not_swallow_later_rows() {
    for later in ["b,5,\"Ben\",a1\nc,5,Cy,a1", "b,5,Ben,a1\nc,5,Cy\",a1", "b,5,Ben,a1\nc,5,Cy,a1"] {
        let rows = rows("", format!("id,size,p1,moves\na,5,\"Ada,a1\n{later}\n"));
        assert_eq!(brief(&rows, "line id turns"), "2 a 0; 3 b 1; 4 c 1");
        assert_invalid(&rows[0], "quote is never closed");
    }
    assert_eq!(
        brief(&rows("", "id,size,note,moves\na,5,\"one\ntwo\",a1\nb,5,,a1\n"), "line turns"),
        "2 1; 4 1"
    );
}

#[test]
fn a_cut_archive_keeps_its_whole_games_and_names_the_rest() {
    let log: String = (0..30_000).map(|id| format!("{id},5,a1 b2 c3\n")).collect();
    let log = format!("id,size,moves\n{log}");
    for (kind, packed) in
        [("gzip", gzip(&log)), ("zstd", zstd::encode_all(log.as_bytes(), 1).unwrap())]
    {
        let run = run("report --format jsonl", &packed[..packed.len() * 3 / 4]);
        let rows = run.rows();
        assert!(run.code == 2 && rows.len() > 10_000 && rows.iter().all(|row| row["turns"] == 3));
        assert_has(
            &run.err,
            &format!(
                "the {kind} archive is cut off; nothing from line {} on was audited",
                rows.len() + 2
            ),
        );
    }
}

#[test]
fn an_archive_with_a_long_window_is_read() {
    let mut encoder = zstd::Encoder::new(Vec::new(), 1).unwrap();
    encoder.window_log(28).unwrap();
    std::io::Write::write_all(&mut encoder, GOOD.as_bytes()).unwrap();
    assert_eq!(row("", encoder.finish().unwrap())["turns"], 2);
}

#[test]
fn a_bad_file_does_not_stop_the_others() {
    let noise: Vec<u8> =
        (0..4000_u32).map(|at| (at.wrapping_mul(2_654_435_761) >> 13) as u8).collect();
    let folder = Folder::with(&[
        ("good.jsonl", GOOD.as_bytes()),
        ("next.jsonl", GOOD.as_bytes()),
        ("noise.jsonl", &noise),
        ("zeros.csv", &[0; 600]),
        ("book.xlsx", b"PK\x03\x04\x14\0"),
        ("book.csv", b"\xd0\xcf\x11\xe0\xa1\xb1"),
        ("prose.txt", b"Dear arbiter"),
        ("header.csv", b"id,size,notes\n1,5,a1\n"),
    ]);
    for (file, cause) in [
        ("missing.jsonl", "missing.jsonl: "),
        ("noise.jsonl", "binary"),
        ("zeros.csv", "binary"),
        ("book.xlsx", "is damaged"),
        ("book.csv", "the workbook is"),
        ("prose.txt", "--input-format"),
        (
            "header.csv",
            "(found: id, size, notes); name the column of the moves with --field moves=COLUMN",
        ),
    ] {
        let run = folder.run(&format!("report --format jsonl good.jsonl {file} next.jsonl"));
        assert_eq!((run.code, run.rows().len()), (2, 2), "{file}");
        assert_has(&run.err, cause);
    }
}

#[test]
fn an_empty_batch_fails_unless_it_is_allowed() {
    let folder = Folder::with(&[
        ("logs/empty.jsonl", b""),
        ("logs/header.csv", b"id,moves\n"),
        ("logs/none.json", b"{\"games\":[]}"),
    ]);
    for command in ["report", "check", "stats", "show"] {
        let run = folder.run(&format!("{command} logs"));
        assert_eq!(run.code, 2);
        assert_has(&run.err, "--allow-empty");
        assert_eq!(folder.run(&format!("{command} logs --allow-empty")).code, 0);
    }
}

#[cfg(unix)]
#[test]
fn a_link_loop_is_passed_over_and_a_dangling_log_is_reported() {
    let folder = Folder::with(&[("logs/a/good.jsonl", GOOD.as_bytes())]);
    std::os::unix::fs::symlink("..", folder.0.path().join("logs/a/up")).unwrap();
    let run = folder.run("report --format jsonl logs");
    assert_eq!((run.code, run.rows().len()), (0, 1));
    assert_has(&run.err, "loop");
    std::os::unix::fs::symlink("nowhere", folder.0.path().join("logs/gone.jsonl")).unwrap();
    assert_eq!(folder.run("report logs").code, 2);
}

#[test]
fn a_300_mb_line_is_one_invalid_row() {
    let rows =
        rows("", format!("{{\"id\":\"huge\",\"note\":\"{}\"}}\n{GOOD}", "x".repeat(300_000_000)));
    assert_eq!(brief(&rows, "line id turns"), "1 huge 0; 2 good 2");
    assert_invalid(&rows[0], "16 MiB");
}

#[test]
fn an_oversized_record_spoils_only_itself_in_every_format() {
    let filler = "x".repeat(18 << 20);
    for log in [
        format!("[{{\"note\":\"{filler}\"}},\n\n{GOOD}]"),
        format!("id,size,moves\n{filler}\nb,5,a1 b2\n"),
        format!("1. e4 {{{filler}}} *\n\n[Event \"b\"]\n1. e4 e5 *"),
        format!("(;GN[a]C[{filler}])\n\n(;GN[b];B[aa];W[bb])"),
    ] {
        let rows = rows("", log);
        assert_eq!(brief(&rows[1..], "line turns"), "3 2");
        assert_invalid(&rows[0], "16 MiB");
    }
}

#[test]
fn no_depth_of_nesting_costs_the_next_line() {
    let nested = format!("{}{}", "[".repeat(200_000), "]".repeat(200_000));
    for deep in [
        format!("{{\"size\":5,\"moves\":[],\"x\":{nested}}}"),
        format!("{{\"size\":5,\"moves\":{nested}}}"),
        "[".repeat(200_000),
        "{\"a\":".repeat(200_000),
    ] {
        let rows = rows("", format!("{GOOD}{deep}\n{GOOD}"));
        assert_eq!(brief(&rows, "line turns"), "1 2; 2 0; 3 2");
    }
}

#[test]
fn thousands_of_records_that_never_close_are_each_one_row() {
    for (before, record) in [
        ("", "(;B[aa];W[bb]\n"),
        ("", "[Event \"a\"]\n1. e4 {oops *\n"),
        ("{}\n", "{\"size\":5,\"moves\":[\n"),
    ] {
        let mut rows = rows("", before.to_owned() + &record.repeat(20_000));
        rows.drain(..before.lines().count());
        assert!(
            rows.len() == 20_000 && rows.iter().all(|row| row["status"] == "invalid"),
            "{record}: {}",
            rows.len()
        );
    }
}

/// Three games in each format and layout, with the text of the middle one apart.
fn batches() -> Vec<(&'static str, [String; 3])> {
    let json =
        |id| format!(r#"{{"id":"{id}","size":5,"p1":{{"name":"A"}},"moves":[[0,1],[1,0]]}}"#);
    let csv = |id| format!("{id},5,\"A, B\",\"0,1 1,0\"\n");
    let pgn = |id| format!("[Event \"e\"]\n[GameId \"{id}\"]\n\n1. e4 {{ok}} (1. d4) e5 *\n\n");
    let sgf = |id| format!("(;GM[1]GN[{id}];B[cd]C[ok](;W[qp])(;W[aa]))\n");
    vec![
        ("jsonl", [json("a") + "\n", json("b"), format!("\n{}\n", json("c"))]),
        (
            "csv",
            [
                format!("id,size,p1,moves\n{}", csv("a")),
                csv("b").trim_end().into(),
                format!("\n{}", csv("c")),
            ],
        ),
        ("pgn", [pgn("a"), pgn("b").trim_end().into(), format!("\n\n{}", pgn("c"))]),
        ("sgf", [sgf("a"), sgf("b").trim_end().into(), format!("\n{}", sgf("c"))]),
    ]
}

#[test]
fn no_cut_or_lost_byte_in_one_game_costs_its_neighbours() {
    for (extension, [before, middle, after]) in batches() {
        let folder = Folder::with(&[]);
        let mut logs = Vec::new();
        for at in 0..middle.len() {
            for rest in ["", &middle[at + 1..]] {
                let (name, log) = (
                    format!("{}.{extension}", logs.len()),
                    [&before, &middle[..at], rest, &after].concat(),
                );
                folder.write(&name, log.as_bytes());
                logs.push((name, log));
            }
        }
        let rows = folder.run("report . --format jsonl --duplicates off").rows();
        for (name, log) in logs {
            let is_neighbour = |row: &&serde_json::Value| {
                row["file"].as_str().unwrap()[2..] == name && (row["id"] == "a" || row["id"] == "c")
            };
            let neighbours: Vec<_> = rows.iter().filter(is_neighbour).cloned().collect();
            assert_eq!(brief(&neighbours, "id turns findings"), "a 2 []; c 2 []", "{log}");
        }
    }
}
