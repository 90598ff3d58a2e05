use crate::support::*;

#[test]
fn a_forfeit_is_explained_pair_by_pair() {
    let out = run(
        "show",
        r#"{"size":4,"moves":"a1 d1 a2 d2 a3 d3 c4 b1 c3","result":"p2","scores":[6,4]}"#,
    )
    .out;
    for part in [
        "  1  [1] (8)  ·  (2)\n",
        "     1    1-2  a1    d1     vertical, rotate-90\n",
        "     3    5-6  a3    d3     vertical             the rule trips\n",
        "     4    7-8  c4    b1     none                 the mirror breaks\n",
        "the twin would have been b4",
        "Groups at the forfeit, after turn 6\n  p1  3 = 3\n",
        "Groups at the end, after turn 9\n  p1  3 × 2 = 6\n  p2  3 × 1 = 3\n",
        "  winner    p2      p1\n",
        "  p2 score  4       3\n",
        "--pairs 3, --echo-pairs 5, all symmetries, --base 0, --axes col-row, --origin top-left",
    ] {
        assert_has(&out, part);
    }
    let coloured = run("show --color always", MISSED).out;
    assert!(coloured.contains("\x1b[32m[1]") && coloured.contains("\x1b[36m(2)"));
}

#[test]
fn the_picture_has_numbered_stones_the_axis_and_the_pairs() {
    let count = |input: &str, options: &str, test: &dyn Fn(&roxmltree::Node) -> bool| {
        let svg = run(&format!("show --format svg {options}"), input).out;
        roxmltree::Document::parse(&svg).unwrap().descendants().filter(test).count()
    };
    let class = |node: &roxmltree::Node, name: &str| node.attribute("class") == Some(name);
    // The picture shows the turn of the forfeit, although the game went on.
    for turn in 1..=7 {
        let is_stone =
            |node: &roxmltree::Node| node.is_text() && node.ancestors().any(|it| class(&it, "men"));
        assert_eq!(
            count(MISSED, "", &|node| is_stone(node) && node.text() == Some(&turn.to_string())),
            usize::from(turn <= 6)
        );
    }
    assert_eq!(count(MISSED, "", &|node| class(node, "axis")), 1);
    assert_eq!(count(MISSED, "", &|node| node.has_attribute("data-turn")), 3);
    assert_eq!(count("", "fixtures/go --id tengen", &|node| class(node, "centre")), 1);
}

#[test]
fn a_missing_or_repeated_id_lists_the_lines_to_choose_from() {
    let log = format!("{MISSED}{GOOD}{MISSED}");
    let repeated = run("show --id m", log.clone());
    assert!(repeated.code == 2 && repeated.out.is_empty() && !repeated.err.contains("line 2"));
    assert!(repeated.err.contains("line 1") && repeated.err.contains("line 3"));
    for options in ["--id nope", ""] {
        assert_has(
            &run(&format!("show {options}"), log.clone()).err,
            "line 2, record 2: game good",
        );
    }
    for options in ["--id good", "--line 2", "--record 2"] {
        assert!(run(&format!("show {options}"), log.clone()).out.starts_with("Game good"));
    }
}

#[test]
fn only_the_game_that_is_shown_decides_the_exit_code() {
    let log = format!("{GOOD}not a game\n");
    assert_eq!([1, 2].map(|line| run(&format!("show --line {line}"), log.clone()).code), [0, 1]);
}

#[test]
fn every_kind_of_game_can_be_shown() {
    for file in [
        "jelmata/rule.jsonl",
        "chess/standard.pgn",
        "chess/variants.pgn",
        "go/collection.sgf",
        "files/stray-line.jsonl",
    ] {
        for row in rows(&format!("fixtures/cases/{file}"), "") {
            let show = |format: &str| {
                run(
                    &format!(
                        "show fixtures/cases/{file} --record {} --format {format}",
                        row["record"]
                    ),
                    "",
                )
            };
            assert_has(&show("text").out, &format!("Verdict: {}", row["status"].as_str().unwrap()));
            roxmltree::Document::parse(&show("svg").out).unwrap();
        }
    }
}

#[test]
fn only_free_twins_are_offered() {
    assert_has(
        &run("show --id #1", r#"{"size":3,"moves":"a1 b2"}"#).out,
        "would have been c1 or a3 or c3\n",
    );
    assert_has(
        &run("show", r#"{"size":3,"moves":"b2 a1"}"#).out,
        "would have been b2, where a stone stood",
    );
}

#[test]
fn the_picture_of_a_wrongful_forfeit_holds_all_the_evidence() {
    let log =
        r#"{"size":5,"p1":"Ada","moves":"a2 b1 b4 d3 c5 e3","result":"p1","reason":"mirror"}"#;
    let svg = run("show --format svg", log).out;
    for part in ["Verdict: unfinished", "the twin would have been d2"] {
        assert_has(&svg, part);
    }
    // Only the two stones after the break are pale.
    assert_eq!(svg.matches(r#"opacity=".45""#).count(), 2);
}
