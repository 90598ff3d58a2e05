//! A repository through the life of its baseline.

use std::fs;

use crate::support::*;

const BASELINE: &str = "mirror-audit.baseline";

fn game(id: &str) -> String {
    MISSED.replace("\"m\"", &format!("\"{id}\""))
}

fn adopted() -> Folder {
    let folder = Folder::with(&[
        ("mirror-audit.toml", b"[check]\nstrict = true\nbaseline = \"mirror-audit.baseline\"\n"),
        (
            "logs/a.jsonl",
            (game("a1") + &game("a2").replace("Ada", "Cy") + "{\"id\":\"a3\",\"moves\":[1]}\n")
                .as_bytes(),
        ),
        ("logs/b.jsonl", (game("b1").replace("Ben", "Dee") + GOOD).as_bytes()),
        ("logs/c.pgn", b"[Result \"1-0\"]\n1. e4 0-1\n"),
    ]);
    let missing = folder.run("check .");
    assert!(missing.code == 2 && missing.err.contains("create it with --update-baseline"));
    assert_eq!(folder.run("check . --update-baseline").code, 0);
    folder
}

/// The exit code, what fails, and how many entries are stale.
fn check(folder: &Folder, paths: &str) -> String {
    let run = folder.run(&format!("check --format jsonl {paths}"));
    format!(
        "{} [{}] {}",
        run.code,
        brief(&run.rows(), "id finding"),
        run.err.matches("stale entry").count()
    )
}

#[test]
fn a_repository_adopts_the_gate_and_lives_with_it() {
    let folder = adopted();
    assert_eq!(check(&folder, "."), "0 [] 0");
    assert_has(&folder.run("check logs").err, "excused 5 findings");
    let noted = folder.read(BASELINE).replacen(
        "\n\"logs/b",
        " agreed with the arbiter\n# see the minutes\n\"logs/b",
        1,
    );
    folder.write(BASELINE, noted.replace('\n', "\r\n").as_bytes());

    // Another path, moved lines, other line ends, another indent, another name.
    let mut lines: Vec<String> =
        folder.read("logs/a.jsonl").lines().map(|it| it.replace(',', ",\r\n  ")).collect();
    lines.reverse();
    fs::remove_file(folder.path("logs/a.jsonl")).unwrap();
    folder.write("logs/z/first.json", format!("[{}]", lines.join(",\r\n")).as_bytes());
    assert_eq!(check(&folder, &folder.path("logs/../logs").to_string_lossy()), "0 [] 0");
    assert_eq!(folder.run("check logs/z --update-baseline").code, 0);
    let moved = folder.read(BASELINE);
    assert!(
        !moved.contains("a.jsonl") && moved.matches("\"logs/z/first.json\"").count() == 3,
        "{moved}"
    );
    assert!(
        moved.contains(" agreed with the arbiter\n")
            && moved.contains("# see the minutes\n\"logs/b")
    );

    // A new finding, and a copy of an old one, whether or not its own file is in the run.
    let b = folder.read("logs/b.jsonl");
    folder.write("logs/a.jsonl", (game("new").replace("Ada", "Eve") + &b).as_bytes());
    assert_eq!(check(&folder, "logs/a.jsonl"), "1 [new missed-forfeit; b1 missed-forfeit] 0");
    assert_has(&folder.run("check logs").out, "the baseline excuses another copy of this game");

    // A game moves to another file, and is then edited, and then mended.
    folder.write("logs/a.jsonl", b.as_bytes());
    folder.write("logs/b.jsonl", GOOD.replace("good", "other").as_bytes());
    assert_eq!(check(&folder, "logs"), "0 [] 0");
    fs::rename(folder.path("logs/a.jsonl"), folder.path("logs/b.jsonl")).unwrap();
    for edited in
        [b.replace("e3 a1", "e3 a3"), b.replacen("\"size\"", "\"result\":\"p2\",\"size\"", 1)]
    {
        folder.write("logs/b.jsonl", edited.as_bytes());
        assert_eq!(check(&folder, "logs"), "1 [b1 missed-forfeit] 1");
        assert_has(&folder.run("check logs").out, "as it was before an edit");
    }
    folder.write("logs/b.jsonl", b.replace("e3 a1", "e3").as_bytes());
    assert_eq!(
        [
            check(&folder, "logs"),
            check(&folder, "logs/c.pgn"),
            check(&folder, "logs --exclude b.jsonl")
        ],
        ["0 [] 1", "0 [] 0", "0 [] 0"]
    );
    assert_has(
        &folder.run("check logs --format github").out,
        "::warning file=mirror-audit.baseline,line=4,title=stale-entry::",
    );
    assert_has(&folder.run("check logs --format junit").out, "failures=\"0\" errors=\"0\"");

    // An update from one file drops its stale entry, and keeps those of the others.
    assert_has(
        &folder.run("check logs/b.jsonl --update-baseline").err,
        "added 0 entries, dropped 1 as stale",
    );
    assert_eq!(check(&folder, "logs"), "0 [] 0");
    assert_eq!(folder.read(BASELINE).matches("\n\"").count(), 4);
}

#[test]
fn the_same_findings_give_the_same_bytes() {
    let (folder, other) = (adopted(), adopted());
    fs::remove_file(other.path(BASELINE)).unwrap();
    run_in(
        other.path("logs"),
        &["check", "-j", "5", "--update-baseline", "c.pgn", "./b.jsonl", "../logs/a.jsonl"],
        "",
    );
    assert_eq!(folder.read(BASELINE), other.read(BASELINE));
}

#[test]
fn a_damaged_baseline_or_an_incomplete_audit_leaves_the_file_as_it_was() {
    let folder = adopted();
    let good = folder.read(BASELINE);
    for (text, paths, said) in [
        (
            good.replacen("\n\"logs/b", "\n<<<<<<< HEAD\n\"logs/b", 1),
            "logs",
            "mirror-audit.baseline:6: this is the mark of a merge conflict",
        ),
        (
            good.replacen("baseline 2", "baseline 3", 1),
            "logs",
            "mirror-audit.baseline:1: this baseline is of version 3",
        ),
        (good[..good.len() - 9].to_owned(), "logs", "mirror-audit.baseline:7: this is no entry"),
        (GOOD.to_owned(), "logs", "this is no baseline"),
        (good.clone(), "logs nope.jsonl", "was left as it was"),
        (good.clone(), "logs -o mirror-audit.baseline", "is a baseline"),
    ] {
        folder.write(BASELINE, text.as_bytes());
        let run = folder.run(&format!("check --update-baseline {paths}"));
        assert_eq!((run.code, folder.read(BASELINE)), (2, text));
        assert_has(&run.err, said);
    }
}

#[test]
fn entries_follow_the_members_of_an_archive() {
    let (a, b) = (game("a"), game("b").replace("Ada", "Cy"));
    let folder =
        Folder::with(&[("x.zip", &zip(&[("a.jsonl", a.as_bytes()), ("b.jsonl", b.as_bytes())]))]);
    let options = "x.zip --baseline known.csv";
    folder.run(&format!("check {options} --update-baseline"));
    assert_eq!(check(&folder, &format!("{options} --exclude b.jsonl")), "0 [] 0");
    folder.write("x.zip", &zip(&[("renamed.jsonl", a.as_bytes())]));
    assert_eq!(check(&folder, options), "0 [] 1");
    assert_eq!(folder.run("report . --containers").code, 0);
}

#[test]
fn a_moved_game_is_said_to_have_moved_and_an_unread_file_excuses_no_other() {
    let folder = adopted();
    fs::rename(folder.path("logs/b.jsonl"), folder.path("logs/d.jsonl")).unwrap();
    assert_has(&folder.run("check logs").err, "1 finding had moved to another file");

    folder.write("logs/old.zip", &zip(&[("a.jsonl", GOOD.as_bytes())]));
    assert_has(
        &folder.run("check logs --update-baseline").err,
        "added 1 entry, dropped 0 as stale, moved 1",
    );
    fs::rename(folder.path("logs"), folder.path("games")).unwrap();
    assert_eq!(check(&folder, "games"), "0 [] 0");
    fs::remove_file(folder.path("games/old.zip")).unwrap();
    folder.write("games/new.txt", game("new").as_bytes());
    assert_eq!(check(&folder, "."), "1 [new missed-forfeit; new duplicate] 1");
}

#[test]
fn only_what_a_run_went_through_has_stale_entries() {
    let packed = zip(&[("a.jsonl", game("packed").as_bytes())]);
    let folder = Folder::with(&[
        ("logs/x.zip", &packed),
        ("logs/good.jsonl", GOOD.as_bytes()),
        ("mounted/b.jsonl", game("mounted").as_bytes()),
        ("elsewhere/c.jsonl", game("elsewhere").as_bytes()),
    ]);
    let update = |paths: &str| {
        let run = folder.run(&format!("check --baseline known --update-baseline {paths}"));
        assert_eq!(run.code, 0, "{run:?}");
        folder.read("known").matches(" a note\n").count()
    };
    update("logs/x.zip mounted elsewhere");
    let noted =
        |line: &str| format!("{line}{}\n", if line.starts_with('#') { "" } else { " a note" });
    folder.write("known", folder.read("known").lines().map(noted).collect::<String>().as_bytes());

    assert_eq!(update("logs"), 3);
    fs::remove_dir_all(folder.path("elsewhere")).unwrap();
    assert_eq!(update("logs --containers"), 3);
    #[cfg(unix)]
    {
        fs::remove_dir_all(folder.path("mounted")).unwrap();
        std::os::unix::fs::symlink("/no/such/disk", folder.path("mounted")).unwrap();
        assert_eq!(update(". --exclude elsewhere"), 3);
    }
    assert_eq!(update("."), 2);
    fs::remove_file(folder.path("logs/x.zip")).unwrap();
    assert_eq!(update("logs"), 1);
}

#[test]
fn of_two_updates_at_once_neither_is_lost() {
    use std::io::Write;
    use std::process::{Command, Stdio};

    for is_new in [true, false] {
        let folder =
            Folder::with(&[("a.jsonl", game("a").as_bytes()), ("good.jsonl", GOOD.as_bytes())]);
        let update = "check --baseline known --update-baseline";
        if !is_new {
            folder.run(&format!("{update} good.jsonl"));
        }
        let mut command = Command::new(BINARY);
        command.args(update.split(' ')).current_dir(&folder.0);
        let mut slow = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // The pipe holds far less than this, so the baseline has been read when the write returns.
        let log = game("piped") + &GOOD.repeat(50_000);
        slow.stdin.as_ref().unwrap().write_all(log.as_bytes()).unwrap();
        assert_eq!(folder.run(&format!("{update} a.jsonl")).code, 0);
        drop(slow.stdin.take());
        let ended = slow.wait_with_output().unwrap();
        assert_eq!(ended.status.code(), Some(2));
        assert_has(&String::from_utf8_lossy(&ended.stderr), "run this command again");

        assert_eq!(run_in(&folder.0, &update.split(' ').collect::<Vec<_>>(), log).code, 0);
        assert_eq!(folder.read("known").matches("missed-forfeit").count(), 2);
    }
}

/// In quadratic time this would outlast the patience of `run`.
#[test]
fn many_identical_findings_follow_their_renamed_log() {
    let folder = Folder::with(&[("logs/a.jsonl", MISSED.repeat(200_000).as_bytes())]);
    let check = "check logs --baseline known --duplicates off --fail-on forfeit,missed-forfeit";
    folder.run(&format!("{check} --update-baseline"));
    fs::rename(folder.path("logs/a.jsonl"), folder.path("logs/b.jsonl")).unwrap();
    let run = folder.run(check);
    assert_eq!(run.code, 0);
    assert_has(&run.err, "400,000 findings had moved");
}
