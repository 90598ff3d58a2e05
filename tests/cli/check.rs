use crate::support::*;

fn enforced() -> String {
    MISSED.replace(" a1\"", "\",\"result\":\"p1\",\"reason\":\"mirror rule\"")
}

#[test]
fn a_healthy_log_passes_and_says_how_to_be_stricter() {
    let healthy = run("check", enforced() + GOOD);
    assert_eq!((healthy.code, healthy.out.as_str()), (0, ""));
    assert_has(
        &healthy.err,
        "1 properly enforced forfeit did not fail the check; --fail-on forfeit",
    );
    assert_eq!(run("check --fail-on forfeit", enforced()).code, 1);
    let all = run("check --all", enforced());
    assert!(all.code == 0 && all.out.starts_with("-:1: forfeit: "));
}

#[test]
fn a_missed_or_invented_forfeit_fails_with_players_symmetry_and_turn() {
    let run = run("check", format!("{MISSED}{}", enforced().replace("e3", "e5")));
    assert_eq!(run.code, 1);
    assert_eq!(
        run.out.lines().collect::<Vec<_>>(),
        [
            "-:1: missed-forfeit: game m, Ada vs Ben: the rule tripped on turn 6 (main-diagonal), but the record goes on to turn 7",
            "-:2: wrongful-forfeit: game m, Ada vs Ben: the record claims a mirror forfeit (\"mirror rule\"), but the mirror \
         (main-diagonal) broke on turn 6, with 2 of the 3 pairs needed",
        ]
    );
}

#[cfg(unix)]
#[test]
fn github_gets_errors_for_failures_and_warnings_for_the_rest() {
    let folder = Folder::with(&[("a,b:c%.jsonl", MISSED.replace("Ada", "100%\\nAda").as_bytes())]);
    let out = folder.run("check --all --format github a,b:c%.jsonl").out;
    let [warning, error] = out.lines().collect::<Vec<_>>()[..] else { panic!("{out}") };
    assert!(warning.starts_with("::warning file=a%2Cb%3Ac%25.jsonl,line=1,title=forfeit::"));
    assert!(error.starts_with("::error file=a%2Cb%3Ac%25.jsonl,line=1,title=missed-forfeit::"));
    assert_has(error, "100%25%0AAda vs Ben");
}

/// Each case as `class/name/kind`, once the suite's counts are checked.
fn junit_cases(xml: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let count = |tag: &str| {
        document.descendants().filter(|node| node.has_tag_name(tag)).count().to_string()
    };
    for (attribute, tag) in [("tests", "testcase"), ("failures", "failure"), ("errors", "error")] {
        assert_eq!(document.root_element().attribute(attribute), Some(count(tag).as_str()));
    }
    let describe = |case: roxmltree::Node| {
        let kind = case.first_element_child().map_or("pass", |child| child.tag_name().name());
        format!(
            "{}/{}/{kind}",
            case.attribute("classname").unwrap(),
            case.attribute("name").unwrap()
        )
    };
    document.descendants().filter(|node| node.has_tag_name("testcase")).map(describe).collect()
}

#[test]
fn junit_has_a_case_for_each_finding_and_each_clean_file() {
    let twice = format!("[{0},{0}]", MISSED.trim_end());
    let folder = Folder::with(&[("a.json", twice.as_bytes()), ("b.jsonl", enforced().as_bytes())]);
    assert_eq!(
        junit_cases(
            &folder.run("check --format junit --duplicates off a.json b.jsonl c.jsonl").out
        ),
        [
            "a_json/record 1, line 1: missed-forfeit/failure",
            "a_json/record 2, line 1: missed-forfeit/failure",
            "b_jsonl/no failing finding/pass",
            "c_jsonl/unreadable/error",
        ]
    );
    assert_has(&junit_cases(&run("check --format junit", "").out).concat(), "empty batch/error");
}

#[test]
fn junit_stays_under_the_size_that_gitlab_takes() {
    let out = run("check --format junit --duplicates off", MISSED.repeat(100_000)).out;
    let cases = junit_cases(&out);
    assert!(out.len() < 30_000_000);
    let left_out = 100_000 - (cases.len() - 1);
    assert_eq!(
        cases.last().unwrap().replace(',', ""),
        format!("mirror-audit/{left_out} more failing cases/failure")
    );
}

#[test]
fn an_unreadable_file_shows_in_every_format() {
    for (format, line) in [
        ("text", "nope.jsonl: unreadable: "),
        ("github", "::error file=nope.jsonl,title=unreadable::"),
        (
            "jsonl",
            r#"{"file":"nope.jsonl","line":null,"record":null,"id":null,"finding":"unreadable","message":"#,
        ),
    ] {
        let run = run(&format!("check - nope.jsonl --format {format}"), GOOD);
        assert!(run.code == 2 && run.out.starts_with(line), "{run:?}");
    }
}
