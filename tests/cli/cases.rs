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
        let (command, input) =
            (expected["command"].as_str(), expected["input"].as_str().unwrap_or(&case));
        let args: Vec<&str> = [command.unwrap_or("report"), "--format", "jsonl", input]
            .into_iter()
            .chain(words("args"))
            .collect();
        let run = run_in(&folder, &args, "");
        let exit = &expected["exit"];
        assert!(
            *exit == run.code || exit.as_array().is_some_and(|it| it.contains(&run.code.into())),
            "{case}: {run:?}"
        );
        let rows = run.rows();
        if let Some(wanted) = expected["rows"].as_array() {
            assert_eq!(rows.len(), wanted.len(), "{case}: {run:?}");
            for (row, wanted) in rows.iter().zip(wanted) {
                for (key, value) in wanted.as_object().unwrap() {
                    let is_same_number = value.is_number()
                        && row[key].as_f64() == value.as_f64()
                        && !(value.is_u64() && row[key].is_u64());
                    // Windows joins a folder and its file with a backslash.
                    let is_same_path = key == "file"
                        && row[key].as_str().is_some_and(|it| it.replace('\\', "/") == *value);
                    assert!(
                        &row[key] == value || is_same_number || is_same_path,
                        "{case}: {key} is not {value} in {row}"
                    );
                }
            }
        }
        let messages: String = rows.iter().filter_map(|row| row["message"].as_str()).collect();
        let said = (messages + &run.err).replace(input, "").to_lowercase();
        words("mentions").for_each(|word| assert_has(&said, &word.to_lowercase()));
        words("omits")
            .for_each(|word| assert!(!said.contains(&word.to_lowercase()), "{case}: {said}"));
    }
}

macro_rules! folders {
    ($($name:ident: $count:literal),*) => {
        $(#[test]
        fn $name() {
            check_folder(stringify!($name), $count);
        })*
    };
}

folders!(batch: 25, chess: 21, claims: 4, containers: 16, damage: 22, defaults: 48, endings: 7, exports: 29, files: 33,
    go: 19, jelmata: 3, overlooked: 24, reading: 21, screen: 3, server: 30, standings: 10, versions: 26, witnesses: 33);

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
