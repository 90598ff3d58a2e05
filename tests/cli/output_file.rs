//! `-o`, and output that cannot be written.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::support::*;

#[test]
fn the_extension_chooses_the_format() {
    let folder = Folder::with(&[("a.jsonl", MISSED.as_bytes())]);
    for (args, file, start) in [
        ("report", "upper.CSV", "file,line"),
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
        &folder.run("stats a.jsonl -o out.pdf").err,
        "its formats are table, csv, jsonl, json",
    );
    assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 1);
    for (options, code) in
        [("-o out.pgn", 2), ("-o out.log", 2), ("-o out.txt", 0), ("-o out.log --format csv", 0)]
    {
        assert_eq!(folder.run(&format!("stats a.jsonl {options}")).code, code, "{options}");
    }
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
fn a_run_that_is_stopped_leaves_the_old_file_and_nothing_else() {
    for signal in ["TERM", "KILL"] {
        let folder = Folder::with(&[("out.csv", b"old")]);
        // As under `nohup`, and in a shell's background job.
        let script = "trap '' HUP INT; exec \"$0\" report -o out.csv";
        let mut command = Command::new("sh");
        command.args(["-c", script, BINARY]).current_dir(&folder.0).stdin(Stdio::piped());
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        // The pipe holds far less than this, so the audit is under way when the write returns.
        let mut input = child.stdin.take().unwrap();
        input.write_all(GOOD.repeat(50_000).as_bytes()).unwrap();
        // The second signal ends a run that was started with the first one ignored.
        let kill = format!("kill -{signal} {0}; kill -KILL {0}", child.id());
        Command::new("sh").args(["-c", &kill]).output().unwrap();
        assert!(!child.wait().unwrap().success());
        assert_eq!(folder.read("out.csv"), "old");
        assert_eq!(std::fs::read_dir(&folder.0).unwrap().count(), 1);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn whatever_a_run_reads_or_keeps_is_refused_as_its_output() {
    let folder = Folder::with(&[
        ("logs/a.jsonl", MISSED.as_bytes()),
        ("mirror-audit.toml", b"size = 5\n"),
        ("other.toml", b"size = 5\n"),
    ]);
    std::fs::hard_link(folder.path("mirror-audit.toml"), folder.path("linked")).unwrap();
    std::os::unix::fs::symlink("known", folder.path("to-known")).unwrap();
    for args in [
        "report logs -o mirror-audit.toml",
        "report logs -o mirror-audit.toml --no-config",
        "report logs -o linked",
        "report logs -o logs/../other.toml --config other.toml",
        "report logs >> mirror-audit.toml",
        "report logs/a.jsonl -o /proc/self/cwd/logs/a.jsonl",
        "report logs -o /dev/fd/3 3>> logs/a.jsonl",
        "check logs --baseline known --update-baseline -o ./known",
        "check logs --baseline known --update-baseline -o to-known",
    ] {
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("\"$0\" {args}"), BINARY]).current_dir(&folder.0);
        let ran = shell.output().unwrap();
        assert_eq!(ran.status.code(), Some(2), "{args}");
        assert_has(&String::from_utf8_lossy(&ran.stderr), "will not overwrite");
    }
    assert_eq!(folder.read("logs/a.jsonl"), MISSED);
    assert_eq!(
        folder.read("mirror-audit.toml") + &folder.read("other.toml"),
        "size = 5\n".repeat(2)
    );
    assert!(!folder.path("known").exists());

    for _ in 0..2 {
        folder.run("report logs -o /proc/self/cwd/out.jsonl");
    }
    assert_eq!(folder.read("out.jsonl").lines().count(), 1);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_owner_its_permissions_and_its_links() {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
    let folder = Folder::with(&[("a.jsonl", GOOD.as_bytes()), ("real.csv", b"old")]);
    let path = |name: &str| folder.0.path().join(name);
    let mode = |name: &str| path(name).metadata().unwrap().permissions().mode() & 0o777;
    std::fs::set_permissions(path("real.csv"), PermissionsExt::from_mode(0o640)).unwrap();
    let owner = || path("real.csv").metadata().map(|it| (it.uid(), it.gid())).unwrap();
    // Only root may give a file away. For anyone else, the owner to keep is their own.
    let _ = chown(path("real.csv"), Some(4321), Some(4322));
    let old_owner = owner();
    symlink("real.csv", path("link.csv")).unwrap();
    folder.run("report a.jsonl -o link.csv");
    folder.run("report a.jsonl -o new.csv");
    assert!(path("link.csv").is_symlink() && folder.read("real.csv").starts_with("file,"));
    assert_eq!((mode("real.csv"), mode("new.csv")), (0o640, mode("a.jsonl")));
    assert_eq!(owner(), old_owner);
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
