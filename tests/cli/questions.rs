//! Keys, `--where`, `--sort` and `--alias`.

use std::collections::BTreeMap;

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::*;

/// A short game for each value of the field `v`, with its place as its id.
fn log(values: &[&str]) -> String {
    let game =
        |(id, value)| format!("{}\n", json!({"id": id, "size": 5, "moves": "a1 b3", "v": value}));
    values.iter().enumerate().map(game).collect()
}

fn kept(test: &str, values: &[&str]) -> String {
    let rows = run_in(ROOT, &["report", "--format", "jsonl", "--where", test], log(values)).rows();
    rows.iter().map(|row| row["id"].as_str().unwrap()).collect()
}

fn bucket(options: &str, value: &str) -> String {
    let ran = run(&format!("stats --format csv --by v:{options}"), log(&[value]));
    ran.csv()[1][0].clone()
}

#[test]
fn every_spelling_of_a_date_gives_its_day() {
    for date in [
        "2026-12-25",
        "2026-12-25T23:30:00-08:00",
        "2026.12.25",
        "2026/12/25",
        "20261225",
        "20261225T1030Z",
        "25.12.2026",
        "25 Dec 2026",
        "Dec 25, 2026",
        "Fri, 25 Dec 2026 10:00:00 GMT",
        "25th December 2026",
        "25-Dec-2026",
        "25-26 Dec 2026",
        "25/12/2026",
        "12/25/2026",
        "1798200000",
        "1798200000.5",
        "1798200000000",
        "2026-12-25,26",
        "2026-12-25..2027-01-02",
        "2026-W52-5",
    ] {
        assert_eq!(bucket("day", date), "2026-12-25", "{date}");
    }
    assert_eq!(bucket("week", "2027-01-01"), "2026-W53");
    assert_eq!(
        [bucket("month", "2026.12.??"), bucket("day", "2026.12.??"), bucket("year", "1929-1930")],
        ["2026-12", "", "1929"]
    );
    assert_eq!(
        [bucket("month --dates dmy", "03/04/2026"), bucket("month --dates mdy", "03/04/2026")],
        ["2026-04", "2026-03"]
    );
}

#[test]
fn a_part_out_of_range_makes_no_partial_date() {
    for text in ["2026-13-01", "2026-12-32", "2026-02-30", "2026-W99", "2026-W52-9", "25.12.26"] {
        assert_eq!(bucket("year", text), "", "{text}");
    }
    assert_eq!(bucket("month", "2026-12-00"), "2026-12");
}

#[test]
fn a_band_is_its_lower_bound() {
    let huge = "123456789012345678901234567891";
    let bounds =
        [bucket("200", "1999.5"), bucket("200", "-1"), bucket("0.1", "0.3"), bucket("10", huge)];
    assert_eq!(bounds, ["1800", "-200", "0.3", "123456789012345678901234567890"]);
}

#[test]
fn unreadable_values_give_one_warning_that_counts_them() {
    let ran = run(
        "stats --by v:month --format csv",
        log(&["soon", "2026-02-30", "????.??.??", "2026-02-03"]),
    );
    assert_has(&ran.err, "v:month: 2 values could not be read as a date");
    assert_eq!(ran.csv()[2][..2], ["", "3"]);
}

#[test]
fn tests_compare_by_kind() {
    assert_eq!(kept("v>9", &["10", "9", "9.5", ""]), "02");
    assert_eq!(kept("v>9007199254740992", &["9007199254740993", "9007199254740992"]), "0");
    assert_eq!(kept("v!=1.10", &["1.1", "2", ""]), "12");
    let dates = ["2026-12-25T09:00", "25 Dec 2026 3:00 pm", "2026-12-26", "2026.12.??", "1929"];
    assert_eq!(kept("v=2026-12-25", &dates), "01");
    assert_eq!(kept("v<2026-12-25", &dates), "4");
    assert_eq!(kept("v>2026-12-25 12:00", &dates), "12");
    assert_eq!(kept("v=2026-12", &dates), "0123");
    let rounds = "id,round,size,moves\na,1.1,5,a1 b3\nb,1.10,5,a1 b3\n";
    assert_eq!(brief(&rows("--where round=1.1", rounds), "id"), "a");
}

#[test]
fn a_test_compares_like_with_like() {
    assert_eq!(kept("v>=1800", &["unrated", "1900"]), "1");
    assert_eq!(kept("v>=2027-01-01", &["1767225600", "1798761600", "soon"]), "1");
    assert_eq!(kept("v>=m", &["a", "z"]), "1");
    let neither = run("report --where v>=1,800", log(&["1700", "1900"]));
    assert_eq!(neither.code, 2);
    assert_has(&neither.err, "v>={1,800}");
    assert!(!run("report --where v>=1800", log(&["900", "?", "2100"])).err.contains("warning"));
    assert_eq!(kept("v>=2026-01-01", &["????.??.??", "2026.02.??"]), "1");
    assert_eq!(kept("v=1800", &["1800+30", "1800"]), "1");
    assert_has(&run("stats --by player,v:month", log(&["soon"])).err, "1 value could not");
    assert_has(&run("stats --by player", GOOD).err, "--field p1=NAME");
}

#[test]
fn a_record_whose_players_cannot_be_read_is_kept() {
    let unread =
        r#"{"size":5,"moves":"a1","players":{"first":{"username":"A"},"second":{"username":"B"}}}"#;
    assert_eq!(run("check --where player=A", unread).code, 1);
}

#[test]
fn a_question_with_no_sure_answer_is_exit_2_with_its_cure() {
    for (args, cure) in [
        ("report --where size", "size>=6"),
        ("report --where size==6", "size>=6"),
        ("report --where size=>6", "size>=6"),
        ("report --where findings=missed", "missed-forfeit"),
        ("report --where status=FORFEIT", "unfinished"),
        ("report --where v>01/02/2026", "--dates"),
        ("stats --where v>2026-01-01", "--dates"),
        ("stats --by v:quarter", "date:month"),
        ("stats --by v:0", "rating:200"),
        ("stats --by size,size", "two columns"),
        ("stats --by size --sort points", "forfeit_rate"),
        ("stats --alias Oak", "S. Oak=Sample Oak"),
        ("check --where size=9", "--allow-empty"),
    ] {
        let ran = run(args, log(&["03/04/2026"]));
        assert_eq!((ran.code, ran.out.as_str()), (2, ""), "{args}");
        assert_has(&ran.err, cure);
    }
}

#[test]
fn a_fields_test_adds_no_column_and_counts_what_it_leaves_out() {
    let ran = run("report --format csv --where v=a", log(&["a", "b"]));
    assert_eq!(ran.csv()[0].last().unwrap(), "ruling");
    assert_has(&ran.err, "--where left out 1 game");
}

#[test]
fn similar_names_stay_apart_until_the_offered_alias_joins_them() {
    let games = "p1,p2,size,moves,result\nMüller,Oak,5,a1,Müller\nMüller,Elm,5,a2,p1\nmuller,Oak,5,a3,muller\n";
    assert_has(&run("stats --by player", games).err, "muller=Müller");
    let joined = run("stats --by player --sort points --format csv --alias muller=Müller", games);
    assert_eq!([&joined.csv()[1][0], &joined.csv()[1][7]], ["Müller", "3.0"]);
    assert!(!joined.err.contains("similar-names"));
}

#[test]
fn a_game_left_out_keeps_its_entry_in_a_baseline() {
    let folder = Folder::with(&[("a.jsonl", format!("{GOOD}{MISSED}").as_bytes())]);
    folder.run("check a.jsonl --baseline b.baseline --update-baseline");
    let before = folder.read("b.baseline");
    assert_has(&before, "missed-forfeit");
    assert_eq!(
        folder.run("check a.jsonl --baseline b.baseline --update-baseline --where id=good").code,
        0
    );
    assert_eq!(folder.read("b.baseline"), before);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn stats_is_a_regrouping_of_the_reports_rows(
        games in prop::collection::vec((5..8u8, 1..4u8, prop::option::of(900..2100u64), any::<bool>(), 0..3u8), 1..60),
        floor in 900..1800u64,
    ) {
        let line = |&(size, month, rating, mirrors, p2): &(u8, u8, Option<u64>, bool, u8)| {
            let moves = if mirrors { MIRRORED } else { "a1 b3" };
            format!("{}\n", json!({"size": size, "moves": moves, "day": format!("2026-0{month}-14"), "rating": rating, "p2": format!("n{p2}")}))
        };
        let input: String = games.iter().map(line).collect();
        let mut expected: BTreeMap<(String, u64, u64), (u64, u64)> = BTreeMap::new();
        for row in rows("--keep day,rating", input.clone()) {
            let rating = row["kept"]["rating"].as_str().map(|it| it.parse::<u64>().unwrap());
            if let Some(rating) = rating.filter(|&it| it >= floor && row["p2"] != "n0") {
                let key = (row["kept"]["day"].as_str().unwrap()[..7].to_owned(), row["size"].as_u64().unwrap(), rating / 300 * 300);
                let group = expected.entry(key).or_default();
                *group = (group.0 + 1, group.1 + u64::from(row["status"] == "forfeit"));
            }
        }
        let ran = run(&format!("stats --format jsonl --duplicates off --by day:month,size,rating:300 --where rating>={floor} --where player!=n0"), input);
        let figures = |row: &Value| json!([row["day:month"], row["size"], row["rating:300"], row["games"], row["forfeits"]]);
        let expected: Vec<_> = expected.into_iter().map(|((a, b, c), (d, e))| json!([a, b, c, d, e])).collect();
        prop_assert_eq!(ran.rows().iter().map(figures).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_number_is_tested_only_against_one_number_and_na_is_absent() {
    for test in ["size=5,6", "size>5&size<8", "elo:1<rival"] {
        let run = run(&format!("stats --where {test}"), GOOD);
        assert!(run.code == 2 && run.err.contains("compares with one number"), "{run:?}");
    }
    let log = "id,size,moves,elo\na,5,a1,NA\nb,5,a1,1900\n";
    assert_eq!(
        ["elo>=1800", "elo=", "elo=NA"]
            .map(|test| brief(&rows(&format!("--where {test}"), log), "id")),
        ["b", "a", "a"]
    );
}

#[test]
fn the_key_date_follows_field_date_and_games_that_lack_it_are_counted() {
    let text = r#"{"id":1,"size":5,"moves":"a1","date":"2025-03-01"}
{"id":2,"size":5,"moves":"a1","timestamp":1767225600}
"#;
    let months = run("stats --format jsonl --by date:month --field date=timestamp", text);
    assert_eq!(brief(&months.rows(), "date:month games"), "2025-03 1; 2026-01 1");
    assert_has(&run("stats --where date>=2025", text).err, "1 game, 1 of them for lack of a field");
}
