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

#[test]
fn many_input_tables_each_find_their_own_file() {
    let table = |place: usize| {
        format!("[[input]]\npath = 'logs/{place}.jsonl'\nsize = {}\n", 5 + place % 2)
    };
    let folder =
        Folder::with(&[("mirror-audit.toml", (0..5000).map(table).collect::<String>().as_bytes())]);
    (0..5000)
        .for_each(|place| folder.write(&format!("logs/{place}.jsonl"), b"{\"moves\":\"a1\"}\n"));
    assert_eq!(
        brief(&folder.run("stats logs --by size --format jsonl").rows(), "size games"),
        "5 2500; 6 2500"
    );
}

#[test]
fn many_rulings_with_no_id_each_find_their_own_game() {
    let ruling = |place: usize| {
        format!("[[ruling]]\ngame = ['round=1', 'p1=Sample {place}']\nresult = 'draw'\n")
    };
    let game = |place: usize| format!("1,Sample {place},Sample Oak,5,a1\n");
    let games = "round,p1,p2,size,moves\n".to_owned() + &(0..100_000).map(game).collect::<String>();
    let rulings: String = (0..20_000).map(ruling).collect();
    let folder =
        Folder::with(&[("mirror-audit.toml", rulings.as_bytes()), ("a.csv", games.as_bytes())]);
    assert_eq!(brief(&folder.run("stats a.csv --format jsonl").rows(), "draws"), "20000");
}
