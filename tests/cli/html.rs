//! What the page holds. How it behaves is tested in a browser, in `tests/browser`.

use serde_json::json;

use crate::support::*;

fn listed(page: &str) -> usize {
    page.matches("<details class=\"game\"").count()
}

#[test]
fn the_page_lists_every_game_and_needs_no_network() {
    let page = run("report --format html fixtures/tournament", "").out;
    assert_eq!(listed(&page), 30);
    assert!(!page.contains("http:") && !page.contains("https:") && !page.contains(" src="));
    assert_eq!(listed(&run("report --format html --only echo fixtures/tournament", "").out), 2);
}

#[test]
fn past_its_caps_the_page_keeps_what_matters_and_says_what_it_left_out() {
    let enforced = |n| {
        format!(
            "{}\n",
            json!({"size": 5, "moves": MIRRORED, "p1": format!("a{n}"), "p2": format!("b{n}")})
        )
    };
    let missed = json!({"id": "late", "size": 5, "moves": MIRRORED, "p1": "Winner", "p2": "Wronged", "result": "p2"});
    let input = (0..6000).map(enforced).collect::<String>() + &missed.to_string();
    let page = run("report --format html", &*input).out;
    assert_has(&page, "data-id=\"late\"");
    assert_has(&page, ">Wronged</a>");
    assert_has(&page, &format!("{} games with an enforced forfeit", grouped(6001 - listed(&page))));
    assert_has(&page, "11,002 players, 0 of them corrected");
    assert!(page.len() < 10_000_000 && page == run("report --format html -j 1", input).out);
}

fn grouped(count: usize) -> String {
    format!("{},{:03}", count / 1000, count % 1000)
}

#[test]
fn the_largest_boards_stay_under_ten_megabytes() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut cells: Vec<_> = (0..4096).map(|cell| [cell % 64, cell / 64]).collect();
    let game = |_| {
        rng.shuffle(&mut cells);
        format!("{}\n", json!({"size": 64, "moves": cells}))
    };
    let page = run("report --format html", (0..320).map(game).collect::<String>()).out;
    assert!(page.len() < 10_000_000 && (50..320).contains(&listed(&page)), "{}", listed(&page));
}

#[test]
fn no_page_is_written_of_an_incomplete_audit() {
    let run = run("report --format html - nope.csv", GOOD);
    assert_eq!((run.code, run.out.as_str()), (2, ""));
}

#[test]
fn the_page_states_the_options_of_each_rule_set_in_the_batch() {
    let page = run("report --format html --pairs 4 - fixtures/go", GOOD).out;
    assert_has(&page, "In jelmata, the rule trips after 4 pairs.");
    assert_has(&page, "In go, the rule trips after 4 pairs.");
    assert!(!page.contains("In chess") && !page.contains("Forfeits by symmetry"));
}

#[test]
fn the_page_names_its_event_but_no_test_and_no_folder() {
    let page = run(
        "report --format html fixtures/tournament - --duplicates warn --where round<3",
        fixture("tournament/round-1.jsonl"),
    )
    .out;
    assert_has(&page, "<title>Mirror audit: Sample Open</title>");
    assert_has(&page, "A filter left out 18 games.");
    assert_has(&page, "is the same game as round-1.jsonl:1");
    assert!(!page.contains("fixtures/"));
}

#[test]
fn a_duplicate_is_no_further_evidence_on_the_page() {
    let screening = |copies| {
        let page = run("report --format html", fixture("server/games.jsonl").repeat(copies)).out;
        let (_, section) = page.split_once("id=\"screening\"").unwrap();
        let (table, _) = section.split_once("</table>").unwrap();
        let (_, figures) = table.split_once("Sample Ivy").unwrap();
        figures.to_owned()
    };
    assert_eq!(screening(1), screening(2));
}

#[test]
fn a_title_names_the_page_unless_it_is_blank() {
    let page = |title| run_in(".", &["report", "--format=html", "--title", title], GOOD).out;
    assert_has(&page("Sample <Cup>"), "<title>Sample &lt;Cup&gt;</title>");
    assert_has(&page(" "), "<title>Mirror audit</title>");
}

#[test]
fn members_of_one_name_are_told_apart_by_no_more_than_it_takes() {
    let archive = zip(&[("r1/a.jsonl", GOOD.as_bytes()), ("r2/a.jsonl", MISSED.as_bytes())]);
    let folder = Folder::with(&[("private/logs.zip", &archive)]);
    let page = folder.run("report --format html private/logs.zip").out;
    assert_has(&page, "data-file=\"logs.zip!r1/a.jsonl\"");
    assert_has(&page, "data-file=\"logs.zip!r2/a.jsonl\"");
    assert!(!page.contains("private"));
}
