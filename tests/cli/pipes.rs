//! Input that arrives in its own time.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use crate::support::*;

fn spawn(command: &mut Command) -> Child {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

#[test]
fn whole_records_are_written_while_the_pipe_stays_open() {
    for (command, first, second) in [
        ("check", MISSED, MISSED),
        ("report", MISSED, MISSED),
        ("check", "id,size,moves\nm,5,a1 a1\n", "m,5,a1 a1\n"),
        ("report --format csv", "[GameId \"m\"]\n1. e4 e5 *\n", "\n[GameId \"m\"]\n1. d4 1-0\n"),
        ("report --format jsonl", "(;GN[m]PB[Zoë];B[aa])\n", "(;GN[m];B[bb])\n"),
    ] {
        let mut child =
            spawn(Command::new(BINARY).args(command.split(' ')).arg("--duplicates=off"));
        let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, lines) = mpsc::channel();
        std::thread::spawn(move || {
            let of_the_game =
                |line: &String| line.split([' ', ',', ':', '"']).any(|word| word == "m");
            BufReader::new(output)
                .lines()
                .map(Result::unwrap)
                .filter(of_the_game)
                .try_for_each(|line| sender.send(line))
        });
        for piece in [first, second] {
            input.write_all(piece.as_bytes()).unwrap();
            assert!(lines.recv_timeout(Duration::from_secs(60)).is_ok(), "{command}: {piece}");
        }
        drop(input);
        child.wait().unwrap();
    }
}

#[test]
fn a_pause_anywhere_changes_nothing() {
    let pieces = ["Sample Open, round 1\n", "id,size,mo", "ves\na,5,a1\nb,5,a1 ", "b2\n"];
    let mut child = spawn(Command::new(BINARY).args(["report", "--format=csv"]));
    for piece in pieces {
        child.stdin.as_mut().unwrap().write_all(piece.as_bytes()).unwrap();
        std::thread::sleep(Duration::from_millis(500));
    }
    assert_eq!(
        child.wait_with_output().unwrap().stdout,
        run("report --format csv", pieces.concat()).out.as_bytes()
    );
}

#[test]
fn a_pause_does_not_change_the_base() {
    let lines = [[0, 1], [5, 1], [5, 2], [5, 3]]
        .map(|[x, y]| format!("{{\"size\":5,\"moves\":[[{x},{y}]]}}\n"));
    let mut child = spawn(Command::new(BINARY).args(["report", "--format=csv"]));
    for line in &lines {
        child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap();
        std::thread::sleep(Duration::from_millis(400));
    }
    let (slow, fast) =
        (child.wait_with_output().unwrap(), run("report --format csv", lines.concat()));
    assert_eq!((slow.status.code(), slow.stdout), (Some(fast.code), fast.out.into_bytes()));
}

#[cfg(unix)]
#[test]
fn a_run_under_nohup_outlives_a_hangup() {
    let folder = Folder::with(&[]);
    let mut child = spawn(
        Command::new("nohup")
            .args([BINARY, "report", "--duplicates=off", "-o", "out.csv"])
            .current_dir(&folder.0),
    );
    // The pipe holds far less than this, so the audit is under way when the write returns.
    child.stdin.as_mut().unwrap().write_all(GOOD.repeat(50_000).as_bytes()).unwrap();
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -HUP {}", child.id())])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(child.wait().unwrap().code(), Some(0));
    assert_eq!(folder.read("out.csv").lines().count(), 50_001);
}
