//! However a file is reached, it is audited once and never destroyed.
#![cfg(unix)]

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::support::*;

#[test]
fn a_log_is_not_replaced_however_it_is_reached() {
    for (name, log) in [
        ("x.jsonl", MISSED.as_bytes()),
        ("x.jsonl", &gzip(MISSED)),
        ("x.jsonl", b"{\"stones\":\"x\"}"),
        ("x.txt", b"id;moves\n1;\n"),
        ("x.txt", b"1. e4 e5 *"),
        ("x", b"(;B[aa])"),
        ("x.out", b"SQLite format 3\0"),
    ] {
        let path = format!("store/{name}");
        let folder = Folder::with(&[(&path, log), ("logs/a.jsonl", GOOD.as_bytes())]);
        symlink("../store", folder.path("logs/sub")).unwrap();
        let mut inputs = vec!["logs"];
        inputs.extend((!log.starts_with(b"{\"stones")).then_some("logs/a.jsonl"));
        for input in inputs {
            let run = folder.run(&format!("check {input} -o {path}"));
            assert_has(&run.err, "-o will not overwrite it");
            assert_eq!((run.code, &fs::read(folder.path(&path)).unwrap()[..]), (2, log));
        }
    }
}

#[test]
fn every_kind_of_earlier_output_can_be_replaced() {
    let folder = Folder::with(&[]);
    let inputs = format!("{ROOT}/fixtures/tournament {ROOT}/fixtures/chess {ROOT}/fixtures/go");
    for command in [
        "report",
        "report --format html",
        "report --format csv --bom --keep moves",
        "report --format json --keep moves",
        "check --all",
        "check --all --format junit",
        "check --all --format github",
        "stats --by player",
        "show --id mate",
        "show --id tengen --format svg",
    ] {
        let codes = [(); 2].map(|()| folder.run(&format!("{command} {inputs} -o out")).code);
        assert!(codes[0] < 2 && codes[0] == codes[1], "{command}");
    }
}

#[test]
fn a_log_whose_name_starts_with_a_dash_is_a_path() {
    let folder =
        Folder::with(&[("-old.jsonl", MISSED.as_bytes()), ("ld.jsonl", b""), ("empty.jsonl", b"")]);
    let hook = fs::read_to_string(format!("{ROOT}/.pre-commit-hooks.yaml")).unwrap();
    let entry =
        hook.lines().find_map(|line| line.trim().strip_prefix("entry: mirror-audit ")).unwrap();
    let run = folder.run(&format!("{entry} -old.jsonl"));
    assert!(run.code == 1 && run.out.starts_with("./-old.jsonl:1: missed-forfeit"), "{run:?}");
    assert_eq!(folder.run(&format!("{entry} --strict --allow-empty empty.jsonl")).code, 0);
}

#[test]
fn a_file_with_two_paths_is_audited_under_the_first() {
    let folder = Folder::with(&[("logs/b/x.jsonl", GOOD.as_bytes())]);
    symlink("b/x.jsonl", folder.path("logs/a.jsonl")).unwrap();
    symlink("b", folder.path("logs/c")).unwrap();
    fs::hard_link(folder.path("logs/b/x.jsonl"), folder.path("logs/d.jsonl")).unwrap();
    let run = folder.run("report --format jsonl logs logs ./logs/b/x.jsonl");
    assert_eq!(brief(&run.rows(), "file"), "logs/a.jsonl");
    assert_has(
        &run.err,
        "passed over 5 paths to what another path has reached: logs/b/x.jsonl, logs/c,",
    );
}

#[test]
fn redirected_output_is_not_read() {
    let folder = Folder::with(&[("a.jsonl", GOOD.repeat(5000).as_bytes())]);
    let run = |path: &str, out: File| {
        Command::new(BINARY)
            .args(["report", "-q", "-j1", "--format=jsonl", "--duplicates=off", path])
            .current_dir(&folder.0)
            .stdout(out)
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(run(".", File::create(folder.path("out.jsonl")).unwrap()), Some(0));
    assert_eq!(folder.read("out.jsonl").lines().count(), 5000);
    assert_eq!(
        run("a.jsonl", File::options().append(true).open(folder.path("a.jsonl")).unwrap()),
        Some(2)
    );
    assert_eq!(folder.read("a.jsonl"), GOOD.repeat(5000));
}

#[test]
fn a_check_that_finds_no_game_leaves_no_passing_report() {
    let folder = Folder::with(&[("a.jsonl", GOOD.as_bytes()), ("none/notes.txt", b"")]);
    for (output, failure) in
        [("junit.xml", "<error "), ("out.jsonl", "\"finding\""), ("out.txt", ": no ")]
    {
        for wrong in ["nope", "none"] {
            assert_eq!(folder.run(&format!("check a.jsonl -o {output}")).code, 0);
            assert_eq!(folder.run(&format!("check {wrong} -o {output}")).code, 2);
            assert_has(&folder.read(output), failure);
        }
    }
}
