//! Users' text stays text in every format.

use crate::support::*;

const HOSTILE: &str = "::error::\u{1b}[2J\u{9b}\u{202e}\n##[x]</script><b a=\"&\0\u{ffff}";

fn log(text: &str) -> String {
    let moves = format!("{MIRRORED} a1 {text}");
    let fields = serde_json::json!({"id": text, "event": text, "p1": text, "p2": text, "reason": text, "size": 5, "moves": moves});
    fields.to_string()
}

#[test]
fn nothing_reaches_a_terminal_or_a_ci_runner_as_a_command() {
    for command in [
        "report --keep reason",
        "check --all",
        "stats --by player",
        "stats --by event",
        "show",
        "show --id x",
    ] {
        let run = run(command, log(HOSTILE));
        let all = run.out + &run.err;
        assert_has(&all, "\\u{1b}[2J");
        assert!(
            !all.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\0']) && !all.contains("##["),
            "{all}"
        );
        assert!(all.lines().all(|line| !line.trim_start().starts_with("::")), "{all}");
    }
    let annotations = run("check --all --format github", log(HOSTILE)).out;
    assert!(
        annotations.lines().count() == 3
            && !annotations.contains("##[")
            && !annotations.contains('\u{1b}')
    );
}

#[test]
fn the_commands_of_every_ci_runner_are_broken_up() {
    for name in ["##teamcity[buildStatus]", "##vso[task.complete]", "###[group]"] {
        for command in [
            "report",
            "check",
            "check --format github",
            "check --format junit",
            "stats --by player",
            "show",
        ] {
            let out = run(command, log(name)).out;
            assert_has(&out, &name.replace('[', "\\[")[..10]);
            assert!(!out.contains(name), "{out}");
        }
    }
}

#[test]
fn markup_is_escaped() {
    for command in ["check --format junit", "show --format svg"] {
        let xml = run(command, log(HOSTILE)).out;
        let document = roxmltree::Document::parse(&xml).unwrap();
        assert!(
            document
                .descendants()
                .any(|node| node.text().is_some_and(|text| text.contains("</script><b")))
        );
    }
    let page = run("report --format html --keep reason", log(HOSTILE)).out;
    assert!(page.contains("&lt;/script&gt;&lt;b") && !page.contains("<b a="));
}

#[test]
fn json_keeps_every_character_but_prints_no_control() {
    let run = run("report --format jsonl", log(HOSTILE));
    assert_eq!(run.rows()[0]["p1"], HOSTILE);
    assert!(!run.out.contains(['\u{1b}', '\u{9b}']) && !run.out.contains("##["));
}

#[test]
fn no_csv_cell_is_a_formula_unless_that_is_asked_for() {
    for text in ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "\r\nx", "=a,\"b\""] {
        let cell = |command: &str, column: usize| {
            run(&format!("{command} --format csv"), log(text)).csv()[1][column].clone()
        };
        assert_eq!(
            [cell("report", 3), cell("report --keep reason", 28), cell("stats --by player", 0)],
            [0; 3].map(|_| format!("'{text}"))
        );
        assert_eq!(
            [cell("report --raw-text", 3), cell("stats --by player --raw-text", 0)],
            [text; 2]
        );
    }
    assert_eq!(run("report --format csv", log("-")).csv()[1][3], "-");
}

#[test]
fn no_formula_starts_where_a_spreadsheet_may_split_a_cell() {
    for (text, guarded) in [
        ("a;=1", "a;'=1"),
        ("a\t+1\n@b", "a\t'+1\n'@b"),
        ("＝1;－2", "'＝1;'－2"),
        ("a-b;c", "a-b;c"),
    ] {
        assert_eq!(run("report --format csv", log(text)).csv()[1][3], guarded);
        assert_eq!(run("report --format csv --raw-text", log(text)).csv()[1][3], text);
    }
}

#[test]
fn bom_starts_csv_with_a_byte_order_mark() {
    for (command, start) in [
        ("report", "\u{feff}file,"),
        ("stats", "\u{feff}batch,"),
        ("report --only echo", "\u{feff}file,"),
    ] {
        assert!(run(&format!("{command} --format csv --bom"), GOOD).out.starts_with(start));
    }
}
