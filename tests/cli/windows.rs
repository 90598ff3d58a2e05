//! What differs on Windows. On Linux, `.ci/wine` runs these against the Windows binary.

use crate::support::*;

fn logs() -> Folder {
    Folder::with(&[("logs/a.jsonl", MISSED.as_bytes()), ("logs/b.jsonl", GOOD.as_bytes())])
}

#[test]
#[cfg_attr(not(windows), ignore = "needs the Windows binary")]
fn a_star_is_expanded_as_no_shell_does_it() {
    assert_eq!(brief(&logs().run(r"report logs\*.jsonl --format jsonl").rows(), "id"), "m; good");
}

#[test]
#[cfg_attr(not(windows), ignore = "needs the Windows binary")]
fn one_settings_file_serves_both_systems() {
    let folder = logs();
    let chosen = folder.run("report logs --where file=logs/a.jsonl --format jsonl");
    assert_eq!(brief(&chosen.rows(), "id"), "m");
    folder.write(
        "mirror-audit.toml",
        b"[[ruling]]\ngame = [\"file=logs/a.jsonl\"]\nresult = \"draw\"\n",
    );
    assert_eq!(brief(&folder.run("report logs --format jsonl").rows(), "winner"), "draw; null");
}

#[test]
#[cfg_attr(not(windows), ignore = "needs the Windows binary")]
fn an_input_table_applies_in_any_letter_case() {
    let folder = logs();
    folder.write("mirror-audit.toml", b"[[input]]\npath = \"logs\"\nevent = \"Open\"\n");
    assert_eq!(brief(&folder.run("report LOGS --format jsonl").rows(), "event"), "Open; Open");
}

#[test]
#[cfg_attr(not(windows), ignore = "needs the Windows binary")]
fn output_can_be_thrown_away() {
    let run = logs().run("report logs -o NUL");
    assert_eq!((run.code, run.out.as_str()), (0, ""), "{run:?}");
}
