use crate::support::*;

#[test]
fn every_help_has_an_example() {
    for command in ["", "report", "check", "stats", "show", "suite", "completions", "man"] {
        assert_has(
            &run(&format!("{command} --help"), "").out,
            &format!("Examples:\n  mirror-audit {command}"),
        );
    }
}

#[test]
fn a_path_with_no_command_gets_a_hint() {
    for path in ["fixtures", "games.pgn", "-"] {
        let run = run(path, "");
        assert_eq!(run.code, 2);
        assert_has(&run.err, &format!("mirror-audit report {path}"));
    }
}

#[test]
fn wrong_usage_exits_2() {
    for options in [
        "--pairs 0",
        "--echo-pairs 0",
        "-j 0",
        "--size 65",
        "--base 2",
        "--symmetries up",
        "--only x",
        "--field a=b",
        "--field id",
    ] {
        let run = run(&format!("report {options}"), GOOD);
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{options}");
    }
}

#[test]
fn completions_and_the_manual_cover_the_commands_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert_has(&run(&format!("completions {shell}"), "").out, "fail-on");
    }
    let manual = run("man", "").out;
    assert!(
        manual.contains(".TH mirror-audit")
            && manual.contains("\\-\\-fail\\-on")
            && manual.contains("Exit codes")
    );
}
