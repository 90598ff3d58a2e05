//! Every file in `fixtures/cases` against the answer beside it.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::*;

fn check_folder(name: &str, count: usize) {
    let folder = Path::new(ROOT).join("fixtures/cases").join(name);
    let names = fs::read_dir(&folder)
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let cases: Vec<String> =
        names.filter_map(|name| name.strip_suffix(".expected.json").map(str::to_owned)).collect();
    assert!(cases.len() >= count);
    for case in cases {
        let expected: Value = serde_json::from_slice(
            &fs::read(folder.join(format!("{case}.expected.json"))).unwrap(),
        )
        .unwrap();
        let words = |key: &str| {
            expected[key].as_array().into_iter().flatten().map(|word| word.as_str().unwrap())
        };
        let args: Vec<&str> =
            ["report", "--format", "jsonl", &case].into_iter().chain(words("args")).collect();
        let run = run_in(&folder, &args, "");
        let (rows, wanted) = (run.rows(), expected["rows"].as_array().unwrap());
        assert_eq!(
            (Value::from(run.code), rows.len()),
            (expected["exit"].clone(), wanted.len()),
            "{case}"
        );
        for ((row, wanted), line) in rows.iter().zip(wanted).zip(run.out.lines()) {
            for (key, value) in wanted.as_object().unwrap() {
                assert_eq!(&row[key], value, "{case}: {key} in {line}");
            }
        }
        words("mentions").for_each(|word| {
            assert_has(&format!("{}{}", run.out, run.err).to_lowercase(), &word.to_lowercase())
        });
    }
}

#[test]
fn jelmata() {
    check_folder("jelmata", 3);
}

#[test]
fn files() {
    check_folder("files", 33);
}

#[test]
fn chess() {
    check_folder("chess", 21);
}

#[test]
fn go() {
    check_folder("go", 19);
}

/// A JSON reader rounds these, so they are compared as text.
#[test]
fn large_scores_have_every_digit() {
    let out = run("report --format jsonl fixtures/cases/jelmata/rule.jsonl", "").out;
    assert_has(&out, "\"p1_score\":58149737003040059690390169,");
    assert_has(
        &out,
        "\"p2_score\":369988485035126972924700782451696644186473100389722973815184405301748249,",
    );
}
