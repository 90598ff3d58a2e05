//! `check --strict`, and what a folder holds that is not read.

use crate::support::*;

#[test]
fn every_warning_fails_in_every_format_with_no_cap() {
    for (format, line) in [
        ("text", "-:2: duplicate: "),
        ("github", "::error file=-,line=2,title=duplicate::"),
        ("jsonl", "\"line\":2,\"record\":null,\"id\":null,\"finding\":\"duplicate\""),
        ("junit", "<failure type=\"duplicate\""),
    ] {
        let run = run(&format!("check --strict --format {format}"), GOOD.repeat(251));
        assert_eq!(
            (run.code, run.out.lines().filter(|it| it.contains("duplicate")).count()),
            (1, 250)
        );
        assert_has(&run.out, line);
        assert_has(&run.err, "check failed on 250 findings");
    }
}

#[test]
fn junit_carries_a_warning_without_failing_on_it() {
    let run = run("check --all --format junit", GOOD.repeat(2));
    assert_eq!(run.code, 0);
    assert_has(&run.out, "failures=\"0\" errors=\"0\"");
    assert_has(&run.out, "<system-out>-:2: duplicate: ");
}

#[test]
fn what_may_hold_games_is_read_or_refused_and_the_rest_is_counted() {
    let folder = Folder::with(&[
        ("a.jsonl", GOOD.as_bytes()),
        ("chess.txt", b"1. e4 e5 2. Nf3 *"),
        ("games.7z", b"7z\xbc\xaf\x27\x1c"),
        ("server.out", &gzip(MISSED)),
        ("store", b"SQLite format 3\0"),
        ("agenda.txt", b"1. Welcome, and thanks\n2. Round 1 (see below); then lunch"),
        ("index.html", b"<pre>(;B[aa])</pre>"),
        ("photo.png", b"\x89PNG\r\n\x1a\n\0\0\0\r"),
        ("README.md", MISSED.as_bytes()),
    ]);
    let run = folder.run("check --strict --format jsonl .");
    assert_eq!(
        brief(&run.rows(), "file finding").replace("./", "").replace(" unread-file", ""),
        "games.7z; server.out missed-forfeit; store"
    );
    assert_has(&run.err, "passed over 4 files");
    assert_has(&run.err, "3 games in 3 files");
}

#[test]
fn an_invalid_record_sets_off_no_warning() {
    for log in [
        "1. e5 *".to_owned(),
        "{\"size\":5,\"moves\":[[1,1],[1,1]]}\n".repeat(30),
        "id,move\na,a1\na,a2\nb,a1\nb,a2\nc,a1\n".into(),
    ] {
        let run = run("report -q", log);
        assert_eq!((run.code, run.err.as_str()), (1, ""));
    }
}
