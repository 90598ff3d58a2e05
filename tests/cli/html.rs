//! What the page holds. How it behaves is tested in a browser, in `tests/browser`.

use crate::support::*;

#[test]
fn the_page_draws_the_games_with_findings_and_needs_no_network() {
    let page = run("report --format html fixtures/tournament fixtures/chess fixtures/go", "").out;
    assert_eq!(page.matches("<article").count(), 10);
    assert!(!page.contains("http:") && !page.contains("https:") && !page.contains(" src="));
    assert_eq!(
        run("report --format html --only echo fixtures/tournament", "")
            .out
            .matches("<article")
            .count(),
        2
    );
}

#[test]
fn the_page_stops_at_500_games_and_says_how_many_more() {
    let page = run("report --format html", MISSED.repeat(12_500)).out;
    assert_eq!(page.matches("<article").count(), 500);
    assert_has(&page, "12,000 more games");
    assert!(page.contains("-:500<") && !page.contains("-:501<"));
}

#[test]
fn the_page_says_when_the_audit_is_incomplete() {
    assert_has(&run("report --format html - nope.csv", GOOD).out, "1 file could not be read");
}

#[test]
fn the_page_states_the_options_of_each_rule_set_in_the_batch() {
    let page = run("report --format html --pairs 4 - fixtures/go", GOOD).out;
    assert_has(&page, "jelmata: --pairs 4, --echo-pairs 5, all symmetries, --base 0");
    assert_has(&page, "go: --pairs 4, --echo-pairs 8");
    assert!(!page.contains("chess: "));
}
