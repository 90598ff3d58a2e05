//! An export is a log that needs no option, and gives the verdicts of the one that it came from.

use std::path::Path;

use serde_json::Value;

use crate::support::*;

/// The options that say how games are judged, and not how they are read. Each takes a value.
const OF_THE_RULES: [&str; 4] = ["--pairs", "--echo-pairs", "--symmetries", "--rules"];

fn verdicts(run: &Run) -> Vec<Value> {
    let mut rows = run.rows();
    for row in &mut rows {
        row.as_object_mut()
            .unwrap()
            .retain(|name, _| !["file", "line", "record", "message"].contains(&name.as_str()));
    }
    rows.sort_by_key(Value::to_string);
    rows
}

#[test]
fn the_export_of_every_case_has_its_verdicts() {
    let mut compared = 0;
    let files = walkdir::WalkDir::new(Path::new(ROOT).join("fixtures/cases"))
        .into_iter()
        .map(Result::unwrap);
    for file in files {
        let Some(case) = file.file_name().to_str().unwrap().strip_suffix(".expected.json") else {
            continue;
        };
        let expected: Value = serde_json::from_slice(&std::fs::read(file.path()).unwrap()).unwrap();
        let options: Vec<&str> = expected["args"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|it| it.as_str().unwrap())
            .collect();
        let on_the_case = |command: &[&str]| {
            run_in(
                file.path().parent().unwrap(),
                &[command, &[expected["input"].as_str().unwrap_or(case)], &options].concat(),
                "",
            )
        };
        let (original, export) =
            (on_the_case(&["report", "--format", "jsonl"]), on_the_case(&["export"]));
        if export.code == 2 {
            assert!(
                export.out.is_empty()
                    && (original.code == 2 || export.err.contains("mixed-formats")),
                "{case}: {export:?}"
            );
            continue;
        }
        // Rulings stay in the settings, and chess and Go keep their own text, whatever the options made of it.
        let is_reread = !export.out.starts_with('{')
            && options.iter().any(|it| ["--field", "--result"].contains(it));
        if is_reread || options.contains(&"--config") || original.out.contains("an undo that takes")
        {
            continue;
        }
        let kept = options
            .windows(2)
            .filter(|two| {
                OF_THE_RULES.contains(&two[0]) || ["--keep", "--duplicates"].contains(&two[0])
            })
            .flatten();
        let again = run_in(
            ROOT,
            &["report", "--format", "jsonl", "--allow-empty"]
                .iter()
                .chain(kept)
                .copied()
                .collect::<Vec<_>>(),
            &*export.out,
        );
        let (mut unmet, exported) = (verdicts(&original), verdicts(&again));
        for row in &exported {
            let place = unmet.iter().position(|it| it == row);
            assert!(place.is_some(), "{case}: {row}\nis not among {unmet:#?}\n{}", export.out);
            unmet.remove(place.unwrap());
        }
        assert!(
            unmet.iter().all(|row| row["findings"].to_string().contains("invalid")),
            "{case}: lost {unmet:#?}"
        );
        assert_eq!(
            (unmet.is_empty(), export.code),
            (!export.err.contains("could not be read;"), original.code),
            "{case}"
        );
        compared += exported.len();
    }
    assert!(compared > 500, "{compared}");
}

#[test]
fn a_game_is_written_in_the_plain_spelling_whatever_it_was_read_from() {
    let table = "Board,Hall,turn,p1,p2,moves,result,reason\n7,North,x,Ada,Ben,\"1,5 2,4 resign\",Ben,gave up\n";
    let run = run(
        "export --size 5 --base 1 --origin bottom-left --field id=Board --keep Hall,turn",
        table,
    );
    let expected = r#"{"id":"7","p1":"Ada","p2":"Ben","size":5,"moves":[[0,0],[1,1],"resign"],"result":"p2","reason":"gave up","Hall":"North","kept":{"turn":"x"}}"#;
    assert_eq!(run.out.trim_end(), expected);
}

#[test]
fn games_are_chosen_as_in_a_report_and_an_export_is_never_replaced() {
    let folder = Folder::copy_of("tournament");
    assert_eq!(folder.run("export round-1.jsonl --only missed-forfeit -o missed.jsonl").code, 0);
    assert_eq!(brief(&folder.run("report missed.jsonl --format jsonl").rows(), "id"), "r1-b4");
    assert_has(&folder.run("export round-2.jsonl -o missed.jsonl").err, "holds game records");
}

#[test]
fn games_of_two_formats_are_refused_and_nothing_is_written() {
    let mixed = run("export fixtures/tournament fixtures/chess", "");
    assert_eq!((mixed.code, mixed.out.as_str()), (2, ""));
    assert_has(&mixed.err, "--where ruleset=jelmata");
    assert_eq!(
        run("export fixtures/tournament fixtures/chess --where ruleset=jelmata", "")
            .out
            .lines()
            .count(),
        30
    );
    let folder = Folder::with(&[("a.jsonl", GOOD.as_bytes())]);
    assert_eq!(
        (folder.run("export a.jsonl -o b.pgn").code, folder.path("b.pgn").exists()),
        (2, false)
    );
}

#[test]
fn rematches_under_one_id_stay_apart() {
    let game = "{\"game_id\":1,\"type\":\"start\",\"size\":5,\"p1\":\"A\",\"p2\":\"B\"}\n{\"game_id\":1,\"move\":\"b2\"}\n{\"game_id\":1,\"result\":\"p2\"}\n";
    let export = run("export", game.repeat(2) + &game.replace("b2", "c3"));
    assert_eq!(brief(&run("stats --format jsonl", export.out).rows(), "games"), "3");
}

#[test]
fn what_only_looks_like_a_mark_or_a_charset_is_left_as_text() {
    let pgn = "[Result \"1-0\"]\n\n1. e4 e5 2. Nf3 {nearly 0-1 *}\n\n1. d4 d5 2. c4 {1-0?}\n";
    assert_eq!(
        run("export --input-format pgn", pgn).out,
        "[Result \"1-0\"]\n\n1. e4 e5 2. Nf3 {nearly 0-1 *}\n1-0\n\n1. d4 d5 2. c4 {1-0?}\n*\n\n"
    );
    let sgf = b"(;C[as in ;CA[x\\] here]CA [ISO-8859-1]PB[Sample \xc5]SZ[9];B[aa])";
    assert_eq!(
        run("export", &sgf[..]).out,
        "(;C[as in ;CA[x\\] here]CA[UTF-8]PB[Sample Å]SZ[9];B[aa])\n"
    );
}
