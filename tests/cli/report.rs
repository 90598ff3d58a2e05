use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use crate::support::*;

#[test]
fn the_sample_tournament_shows_its_forfeits_within_100_columns() {
    let run = run("report fixtures/tournament", "");
    assert_eq!((run.code, run.out.matches("FORFEIT").count()), (0, 6));
    assert_has(&run.out, "mirrored 3 pairs under main-diagonal and forfeits on turn 6");
    assert_eq!(run.err, "30 games in 5 files: 6 forfeits, 1 missed forfeit, 2 echoes\n");
    assert!(run.out.lines().all(|line| line.width() <= 100 && !line.contains('\x1b')));
}

#[test]
fn the_table_stays_aligned_and_narrow_with_long_and_wide_names() {
    let names = ["山田太郎", "Zoe\u{308}", &"long ".repeat(30)];
    let log = names
        .map(|name| {
            format!(r#"{{"id":"{name}","size":5,"p1":"{name}","p2":"{name}","moves":"a1"}}"#)
        })
        .join("\n");
    let out = run("report", log).out;
    let starts: Vec<usize> =
        out.lines().filter_map(|line| Some(line.split_once("unfinished")?.0.width())).collect();
    assert_eq!(starts, [starts[0]; 3]);
    assert!(out.lines().all(|line| line.width() <= 100), "{out}");
}

#[test]
fn csv_json_and_json_lines_say_the_same() {
    let report = |format: &str| {
        run(&format!("report fixtures/tournament fixtures/chess fixtures/go --format {format}"), "")
    };
    let (lines, csv) = (report("jsonl").rows(), report("csv").csv());
    assert_eq!(serde_json::from_str::<Vec<Value>>(&report("json").out).unwrap(), lines);
    assert_eq!(csv.len(), lines.len() + 1);
    for (row, cells) in lines.iter().zip(&csv[1..]) {
        for (name, cell) in csv[0].iter().zip(cells) {
            let expected = match &row[name] {
                Value::Null => String::new(),
                Value::Array(list) => {
                    list.iter().filter_map(Value::as_str).collect::<Vec<_>>().join("|")
                }
                value => value.as_str().map_or(value.to_string(), str::to_owned),
            };
            assert_eq!(*cell, expected);
        }
    }
}

#[test]
fn only_keeps_rows_but_the_exit_code_counts_all() {
    assert_eq!(
        brief(&rows("fixtures/tournament --only echo,missed-forfeit", ""), "id"),
        "r1-b4; r1-b6; r5-b2"
    );
    let run = run("report --only echo --format json", "{}");
    assert_eq!((run.code, run.out.as_str()), (1, "[]\n"));
}

#[test]
fn keep_carries_fields_through_and_warns_of_one_never_met() {
    let log = r#"{"size":5,"moves":[],"hall":"B","elo":1500.0,"tags":["a"]}"#;
    let json = run("report --format jsonl --keep Hall,elo,tags,nope", log);
    assert_has(
        &json.out,
        r#""kept":{"Hall":"B","elo":"1500.0","tags":"[\"a\"]","nope":null},"corrected""#,
    );
    assert_has(&json.err, "--keep nope: no record has");
    let csv = run("report --format csv --keep hall,size", log).csv();
    assert_eq!(
        (&csv[0][28..30], &csv[1][28..30]),
        (&["kept_hall", "kept_size"].map(String::from)[..], &["B", "5"].map(String::from)[..])
    );
}

#[test]
fn folders_are_read_in_order_without_hidden_files() {
    let good = GOOD.as_bytes();
    let folder = Folder::with(&[
        ("logs/b.JSONL", good),
        ("logs/a/z.json.gz", &gzip(GOOD)),
        ("logs/c.ndjson", good),
        ("logs/.hidden.jsonl", good),
        ("logs/.git/x.jsonl", good),
        ("logs/notes.txt", good),
    ]);
    let run = folder.run("report --format jsonl logs");
    assert_eq!(
        brief(&run.rows(), "file").replace('\\', "/"),
        "logs/a/z.json.gz; logs/b.JSONL; logs/c.ndjson; logs/notes.txt"
    );
}

#[test]
fn output_is_the_same_for_any_number_of_threads() {
    let mixed =
        std::fs::read_to_string(format!("{ROOT}/fixtures/cases/jelmata/mixed.jsonl")).unwrap();
    let folder = Folder::with(&[
        ("in/large.jsonl", mixed.repeat(25).as_bytes()),
        ("in/m.jsonl.gz", &gzip(&GOOD.repeat(20_000))),
    ]);
    for (number, line) in mixed.lines().enumerate() {
        folder.write(&format!("in/{}{number}.jsonl", ["a", "z"][number % 2]), line.as_bytes());
    }
    for command in [
        "report",
        "report --format json",
        "report --format html",
        "check --all --format junit",
        "stats --by player",
    ] {
        let [one, others @ ..] = [1, 2, 7]
            .map(|threads| folder.run(&format!("{command} in --duplicates warn -j {threads}")));
        assert!(
            one.out.len() > 1000
                && others.iter().all(|other| other.out == one.out && other.err == one.err),
            "{command}"
        );
    }
    let places = folder.run("report --format csv in/large.jsonl --duplicates off -j 7").csv();
    assert!(
        places[1..]
            .iter()
            .zip(1..)
            .all(|(row, place)| row[1] == place.to_string() && row[2] == row[1])
    );
}

#[test]
fn colour_and_quiet_are_obeyed() {
    assert_has(&run("report --color always", MISSED).out, "\x1b[1m\x1b[31mFORFEIT");
    assert_eq!(run("report -q", MISSED).err, "");
}
