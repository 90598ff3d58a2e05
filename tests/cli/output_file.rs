//! `-o`, and output that cannot be written.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::support::*;

#[test]
fn the_extension_chooses_the_format() {
    let folder = Folder::with(&[("a.jsonl", MISSED.as_bytes())]);
    for (args, file, start) in [
        ("report", "out.CSV", "file,line"),
        ("report", "out.json", "[\n{"),
        ("report", "out.html", "<!DOCTYPE"),
        ("report --format jsonl", "out.csv", "{\"file\""),
        ("check", "out.xml", "<?xml"),
        ("stats", "out.csv", "batch,games"),
        ("show", "out.svg", "<svg"),
    ] {
        assert_eq!(folder.run(&format!("{args} a.jsonl -o {file}")).out, "");
        assert!(folder.read(file).starts_with(start), "{args} -o {file}");
    }
}

#[test]
fn an_input_is_never_overwritten() {
    let folder = Folder::with(&[("logs/a.jsonl", GOOD.as_bytes())]);
    for args in ["logs/a.jsonl -o logs/../logs/a.jsonl", "logs -o logs/a.jsonl"] {
        let run = folder.run(&format!("report {args}"));
        assert_eq!((run.code, folder.read("logs/a.jsonl").as_str()), (2, GOOD));
        assert_has(&run.err, "is an input");
    }
}

#[test]
fn a_log_that_cannot_be_read_yet_is_an_input_too() {
    for (name, log) in [
        ("a.jsonl", "{\"moves\":\"a1\"}"),
        ("a.jsonl", "{\"stones\":\"a1\"}"),
        ("a.csv", "Board,size,Stones\n1,5,a1\n"),
        ("a.csv", "forfeit_symmetries,size,moves\n,5,a1\n"),
    ] {
        let path = format!("logs/{name}");
        let folder = Folder::with(&[(&path, log.as_bytes()), ("logs/b.jsonl", GOOD.as_bytes())]);
        assert_has(&folder.run(&format!("report logs -o {path}")).err, "is an input");
        assert_eq!(folder.read(&path), log);
    }
}

#[test]
fn an_extension_that_promises_another_format_is_refused() {
    let folder = Folder::with(&[("a.jsonl", GOOD.as_bytes())]);
    assert_has(
        &folder.run("stats a.jsonl -o out.xlsx").err,
        "its formats are table, csv, jsonl, json",
    );
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 1);
    assert_eq!(folder.run("stats a.jsonl -o out.log").code, 0);
}

#[test]
fn a_folder_scan_passes_over_the_output() {
    let folder = Folder::with(&[("logs/a.jsonl", GOOD.as_bytes())]);
    for _ in 0..2 {
        assert_eq!(folder.run("report logs -o logs/out.jsonl").code, 0);
        assert_eq!(folder.read("logs/out.jsonl").lines().count(), 1);
    }
}

#[test]
fn an_earlier_report_among_the_logs_is_replaced() {
    for args in ["report", "report --only echo", "stats", "stats --by player", "check --all"] {
        let extensions =
            if args.starts_with("check") { &["jsonl"][..] } else { &["csv", "json", "jsonl"] };
        for extension in extensions {
            let folder = Folder::with(&[("logs/a.jsonl", MISSED.replace(" a1", "").as_bytes())]);
            let codes =
                [(); 2].map(|()| folder.run(&format!("{args} logs -o logs/out.{extension}")).code);
            assert_eq!(codes, [0, 0], "{args} {extension}");
        }
    }
}

#[test]
fn a_run_that_finds_nothing_leaves_the_old_file() {
    let folder =
        Folder::with(&[("empty.jsonl", b""), ("a.jsonl", GOOD.as_bytes()), ("out.csv", b"old")]);
    for args in
        ["report empty.jsonl", "stats missing.jsonl", "show a.jsonl --id nope --format text"]
    {
        assert_eq!(
            (folder.run(&format!("{args} -o out.csv")).code, folder.read("out.csv").as_str()),
            (2, "old")
        );
    }
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 3);
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_the_old_file_and_nothing_else() {
    let folder = Folder::with(&[("out.csv", b"old")]);
    let mut command = Command::new(BINARY);
    let mut child = command
        .args(["report", "-o", "out.csv"])
        .current_dir(&folder.0)
        .stdin(Stdio::piped())
        .spawn()
        .unwrap();
    // The pipe holds far less than this, so the audit is under way when the write returns.
    let mut input = child.stdin.take().unwrap();
    input.write_all(GOOD.repeat(50_000).as_bytes()).unwrap();
    // A shell's background job ignores the signal. The test must then fail, and not wait for ever.
    std::thread::spawn(move || {
        std::thread::sleep(std::time::Duration::from_secs(30));
        drop(input);
    });
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(
        (folder.read("out.csv").as_str(), std::fs::read_dir(&folder.0).unwrap().count()),
        ("old", 1)
    );
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions_and_its_links() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = Folder::with(&[("a.jsonl", GOOD.as_bytes()), ("real.csv", b"old")]);
    let path = |name: &str| folder.0.path().join(name);
    let mode = |name: &str| path(name).metadata().unwrap().permissions().mode() & 0o777;
    std::fs::set_permissions(path("real.csv"), PermissionsExt::from_mode(0o640)).unwrap();
    symlink("real.csv", path("link.csv")).unwrap();
    folder.run("report a.jsonl -o link.csv");
    folder.run("report a.jsonl -o new.csv");
    assert!(path("link.csv").is_symlink() && folder.read("real.csv").starts_with("file,"));
    assert_eq!((mode("real.csv"), mode("new.csv")), (0o640, mode("a.jsonl")));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error_and_a_device_is_written_to() {
    for command in ["report", "check", "stats", "show"] {
        let run = run(&format!("{command} -o /dev/full"), MISSED);
        assert_eq!(run.code, 2);
        assert_has(&run.err, "cannot write /dev/full: no space left");
    }
    assert_has(&run("report -o /dev/stdout", MISSED).out, "FORFEIT");
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_and_cannot_pass_a_failing_check() {
    let enforced = MISSED.replace(" a1", "");
    let folder = Folder::with(&[("a.jsonl", (enforced.repeat(30_000) + MISSED).as_bytes())]);
    for (args, code) in [(["report", "--format=csv"], 0), (["check", "--all"], 1)] {
        let mut command = Command::new(BINARY);
        command
            .args(args)
            .args(["a.jsonl", "--duplicates=off"])
            .current_dir(&folder.0)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(code), Vec::new()));
    }
}
