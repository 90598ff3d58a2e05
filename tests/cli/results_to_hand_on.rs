//! Workbooks, the chart and the picture.

use calamine::{Data, Reader};

use crate::support::*;

fn sheet(folder: &Folder, name: &str) -> Vec<Vec<Data>> {
    let mut book: calamine::Xlsx<_> = calamine::open_workbook(folder.path(name)).unwrap();
    assert!(book.worksheet_formula("Sheet1").unwrap().is_empty());
    book.worksheet_range("Sheet1").unwrap().rows().map(<[Data]>::to_vec).collect()
}

#[test]
fn a_workbook_has_the_cells_of_the_csv() {
    let folder = Folder::copy_of("server");
    for command in [
        "report",
        "stats --by date:month",
        "stats --by player --sort rank",
        "screen",
        "screen --games",
    ] {
        let csv = folder.run(&format!("{command} . --format csv --raw-text")).csv();
        assert_eq!(folder.run(&format!("{command} . -o out.xlsx")).code, 0, "{command}");
        let cells = sheet(&folder, "out.xlsx");
        assert!(cells.len() == csv.len() && csv.len() > 1, "{command}");
        for (cell, text) in cells.iter().flatten().zip(csv.iter().flatten()) {
            let is_same = text
                .parse::<f64>()
                .map_or(cell.to_string() == *text, |number| *cell == Data::Float(number));
            assert!(
                is_same || *cell == Data::String(text.clone()),
                "{command}: {cell:?} for {text}"
            );
        }
        std::fs::remove_file(folder.path("out.xlsx")).unwrap();
    }
}

#[test]
fn in_a_workbook_numbers_are_numbers_and_text_stays_text() {
    let folder = Folder::with(&[
        (
            "a.jsonl",
            MISSED
                .replace("\"m\"", "\"007\"")
                .replace("Ada", "=1+1")
                .replace("Ben", "2026-01-05")
                .as_bytes(),
        ),
        ("b.jsonl", &fixture("cases/jelmata/rule.jsonl")),
    ]);
    folder.run("report a.jsonl b.jsonl -o out.xlsx");
    let cells = sheet(&folder, "out.xlsx");
    let text = |text: &str| Data::String(text.to_owned());
    assert_eq!(
        [3, 7, 8, 9, 28].map(|column| cells[1][column].clone()),
        [text("007"), Data::Float(5.0), text("=1+1"), text("2026-01-05"), Data::Bool(false)]
    );
    assert!(cells.iter().any(|row| row[14] == text("58149737003040059690390169")));
}

#[test]
fn standings_in_a_workbook_go_by_rank_and_a_scan_knows_it_for_a_report() {
    let folder = Folder::copy_of("tournament");
    for _ in 0..2 {
        assert_eq!(folder.run("stats . --by player -o standings.xlsx").code, 0);
    }
    assert_eq!(sheet(&folder, "standings.xlsx")[1][0], Data::String("Sample Maple".into()));
    assert_has(&folder.run("stats .").err, "earlier report");
    folder.write("games.xlsx", &fixture("open.xlsx"));
    assert_has(&folder.run("stats round-1.jsonl -o games.xlsx").err, "holds game records");
}

#[test]
fn the_chart_gives_each_rate_with_its_wilson_interval() {
    let chart = run("stats fixtures/server --by date:month --format svg", "").out;
    let document = roxmltree::Document::parse(&chart).unwrap();
    let titles: Vec<_> = document
        .descendants()
        .filter(|it| it.has_tag_name("title"))
        .filter_map(|it| it.text())
        .collect();
    assert_eq!(titles[1], "2026-10: 19.6% (11 of 56), 95% interval 11.3% to 31.8%");
    assert_eq!(titles[3], "2026-12: 5.4% (3 of 56, 2 missed), 95% interval 1.8% to 14.6%");
    assert_eq!(run("stats fixtures/server --format svg", "").code, 2);
}

#[test]
fn the_chart_publishes_no_address_folder_or_markup() {
    let log = MISSED.replace("Ada", "ada@example.org").replace("Ben", "<script>");
    let folder = Folder::with(&[("private/a.jsonl", log.as_bytes())]);
    for key in ["player", "p1", "file"] {
        let chart = folder.run(&format!("stats private --by {key} --format svg")).out;
        roxmltree::Document::parse(&chart).unwrap();
        assert!(
            !["example.org", "private", "<script"].iter().any(|text| chart.contains(text)),
            "{chart}"
        );
    }
}

#[test]
fn the_picture_of_a_missed_forfeit_shows_its_turn_and_only_unusual_rules() {
    let picture = |options: &str| {
        run(&format!("show fixtures/tournament --id r1-b4 --format svg {options}"), "").out
    };
    assert_eq!(picture("").matches("class=\"man\"").count(), 6);
    assert!(!picture("").contains("--") && !picture("").contains("Here"));
    assert_has(&picture("--pairs 2"), "the rule trips after 2 pairs");
}

#[test]
fn the_page_speaks_of_no_command() {
    let unexplained = "{\"size\":5,\"p1\":\"A\",\"p2\":\"B\",\"moves\":\"a2 b1 b4 d2 c5 a1\",\"result\":\"p1\"}\n";
    let log =
        unexplained.repeat(2) + "{\"p1\":\"A\",\"p2\":\"C\",\"moves\":\"a1\",\"result\":\"p1\"}\n";
    let page = crate::published::unpacked(
        &run("report --format html --duplicates warn --pairs 3", log).out,
    );
    let shown = &page[page.find("<body>").unwrap()..page.find("<div id=\"spellings\"").unwrap()];
    assert!(
        shown.contains("the same game as")
            && !shown.contains(" --")
            && !shown.contains("mirror-audit"),
        "{shown}"
    );
}
