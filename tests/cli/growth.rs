//! Inputs that would cost far more than their size. Each is large enough that quadratic time would
//! never end within the runner's limit.

use crate::support::*;

#[test]
fn time_grows_no_faster_than_the_input() {
    for (log, games) in [
        (format!("{{{}\"games\":[{GOOD}]}}", "\"games\":[],".repeat(400_000)), 1),
        (format!("{{\"games\":[{GOOD}],\"x\":\"{}\"}}", "\\\"moves\\\":[".repeat(400_000)), 1),
        (
            format!(
                "{{\"size\":5,\"moves\":[],\"games\":[{}0{}]}}",
                "{\"moves\":[".repeat(60),
                "]}".repeat(60)
            )
            .repeat(5000),
            5000,
        ),
        (format!("{}1. e4 *", "[a \"b\"]".repeat(2_000_000)), 1),
        ("[Event \"a\"] 1. e4 { e5 * ".repeat(100_000), 100_000),
        ("1. e4 e5 (\n\n".repeat(200_000), 200_000),
        ("(;B[aa];W[bb]\n".repeat(200_000), 200_000),
        ("(;B[aa\n".repeat(200_000), 200_000),
        ("(;C[a\\]\n".repeat(200_000) + "]", 200_000),
    ] {
        assert_eq!(run("stats --format jsonl", &*log).rows()[0]["games"], games, "{}", &log[..30]);
    }
}

#[test]
fn a_deep_folder_is_read() {
    let folder = Folder::with(&[(&format!("{}a.jsonl", "d/".repeat(400)), GOOD.as_bytes())]);
    assert_eq!(folder.run("report --format jsonl d").rows().len(), 1);
}

#[test]
fn a_board_that_is_set_up_again_and_again_is_drawn_only_so_far() {
    let sgf = format!("(;SZ[52]{})", ";B[]AB[aa:ZZ]".repeat(400));
    assert!(
        run("report --format html --pairs 1", format!("{})", sgf.replace(')', ";B[aa]"))).out.len()
            < 500_000
    );
    assert_has(&run("show", sgf).out, "as far as games are drawn");
}

#[test]
fn a_name_of_nothing_but_accents_is_cut_short_for_people() {
    let log = GOOD.replace("\"id\"", &format!("\"p1\":\"a{}\",\"id\"", "\u{301}".repeat(500_000)));
    for command in ["report", "stats --by player"] {
        assert!(run(command, &*log).out.len() < 3000, "{command}");
    }
}
