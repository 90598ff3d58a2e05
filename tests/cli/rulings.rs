//! Settling a tournament: rulings, corrected results, points and ranks.

use crate::support::*;

/// Elm mirrors in game 2 and was given the win. Game 3 was never finished, and game 4 has a typo and no result.
const GAMES: &str = "id,event,size,p1,p2,moves,result\n\
    1,Spring,5,Sample Oak,Sample Fir,a1 c2 e4 b5 d1 a3 e5,1-0\n\
    2,Spring,5,Sample Ash,Sample Elm,a2 b1 b4 d2 c5 e3,0-1\n\
    3,Spring,5,Sample Oak,Sample Elm,b2 e5 a4,\n\
    4,Autumn,5,Sample Fir,Sample Ash,a1 z99,\n\
    5,Autumn,5,Sample Elm,Sample Fir,c3 a1 e2,1/2\n\
    6,Autumn,5,Sample Elm,Sample Oak,d3 a1 e2,0-1\n";

fn ruling(id: u32, result: &str) -> String {
    format!("[[ruling]]\ngame = [\"id={id}\"]\nresult = \"{result}\"\n")
}

fn tournament(settings: &str) -> Folder {
    Folder::with(&[("games.csv", GAMES.as_bytes()), ("mirror-audit.toml", settings.as_bytes())])
}

#[track_caller]
fn ask(folder: &Folder, command: &str, fields: &str) -> String {
    let run = folder.run(&format!("{command} games.csv --format jsonl"));
    assert!(run.code < 2, "{run:?}");
    brief(&run.rows(), fields)
}

#[test]
fn a_ruling_sets_the_winner_and_changes_no_finding() {
    for (id, result, expected) in [
        (1, "p1", "complete p1 p1 [] false p1"),
        (1, "p2", "complete p2 p1 [] true p2"),
        (1, "draw", "complete draw p1 [] true draw"),
        (1, "none", "complete null p1 [] true none"),
        (2, "p2", "forfeit p2 p2 [forfeit,missed-forfeit] false p2"),
        (3, "draw", "complete draw null [] false draw"),
        (3, "none", "complete null null [] false none"),
        (4, "p1", "invalid p1 null [invalid] false p1"),
    ] {
        let fields = "status winner recorded_winner findings corrected ruling";
        let folder = tournament(&ruling(id, result));
        assert_eq!(ask(&folder, &format!("report --where id={id}"), fields), expected);
    }
}

#[test]
fn rulings_count_in_the_standings() {
    let fields = "games wins draws points undecided rank";
    // Ash, Elm, Fir and Oak.
    assert_eq!(
        ask(&tournament(""), "stats --by player", fields),
        "2 1 0 1.0 1 2; 4 0 1 0.5 1 3; 3 0 1 0.5 1 3; 3 2 0 2.0 1 1"
    );
    let folder = tournament(&(ruling(1, "void") + &ruling(3, "none") + &ruling(4, "p1")));
    assert_eq!(
        ask(&folder, "stats --by player", fields),
        "2 1 0 1.0 0 2; 4 0 1 0.5 0 4; 2 1 1 1.5 0 1; 2 1 0 1.0 0 2"
    );
    assert_eq!(ask(&folder, "report", "id"), "2; 3; 4; 5; 6");
}

#[test]
fn a_ruling_comes_before_where() {
    let folder = tournament(&ruling(1, "draw"));
    assert_eq!(ask(&folder, "report --where winner=draw", "id"), "1; 5");
    let elsewhere = folder.run("stats games.csv -q --where event=Autumn");
    assert!(!elsewhere.err.contains("ruling"), "{elsewhere:?}");
}

#[test]
fn a_ruling_that_makes_no_sense_is_an_error_on_its_line() {
    // The second ruling takes lines 4 to 6.
    for wrong in [
        "game = [\"id=2\"]\nresult = \"white\"",
        "game = []\nresult = \"p1\"",
        "result = \"p1\"",
        "game = [\"id=2\"]",
        "game = [\"id\"]\nresult = \"p1\"",
        "game = [\"id=2\"]\nresults = \"p1\"",
        "game = [\"event=Autumn\"]\nresult = \"p1\"",
        "game = [\"p1=Sample Oak\", \"p2=Sample Fir\"]\nresult = \"p2\"",
        "game = [\"id=1\"]\nresult = \"void\"",
    ] {
        let run = tournament(&format!("{}[[ruling]]\n{wrong}\n", ruling(1, "draw")))
            .run("stats games.csv");
        assert_eq!((run.code, run.out.as_str()), (2, ""), "{wrong}");
        let names = |line| run.err.contains(&format!("mirror-audit.toml:{line}"));
        assert!((4..=6).any(names), "{wrong}: {}", run.err);
    }
}

#[test]
fn two_rulings_that_agree_are_no_error() {
    assert_eq!(ask(&tournament(&ruling(1, "draw").repeat(2)), "stats", "draws"), "2");
}

#[test]
fn a_ruling_holds_for_a_game_and_its_copies() {
    for (result, games) in [("draw", "1 0 1"), ("void", "0 0 0")] {
        let folder = tournament(&ruling(1, result));
        folder.write("copy.csv", GAMES.as_bytes());
        let run = folder.run("stats . --format jsonl --where id=1 --allow-empty");
        assert_eq!(
            (run.code, brief(&run.rows(), "games p1_wins draws").as_str()),
            (0, games),
            "{run:?}"
        );
    }
}

#[test]
fn a_ruling_for_no_game_is_a_warning() {
    let folder = tournament(&(ruling(1, "draw") + &ruling(9, "p1")));
    let run = folder.run("stats games.csv --where event=Spring");
    assert_eq!(run.code, 0);
    assert_has(&run.err, "mirror-audit.toml:4");
    assert_has(&folder.run("check games.csv --all --format jsonl").out, "unused-ruling");
    assert_eq!(folder.run("check games.csv --where id=1").code, 0);
    assert_eq!(folder.run("check games.csv --where id=1 --strict").code, 1);
}

#[test]
fn the_corrected_games_are_listed_with_what_changed_and_why() {
    let folder =
        tournament(&(ruling(3, "p1") + &ruling(6, "draw") + "note = \"agreed on appeal\"\n"));
    assert_eq!(
        ask(&folder, "report --only corrected", "id recorded_winner winner ruling"),
        "2 p2 p1 null; 6 p2 draw agreed on appeal"
    );
    let header = folder.run("report games.csv --format csv").csv().remove(0);
    assert_eq!(header[header.len() - 2..], ["corrected", "ruling"]);
    let listed = folder.run("report games.csv --only corrected").out;
    ["agreed on appeal", "draw", "forfeit"].iter().for_each(|part| assert_has(&listed, part));
    assert!(!listed.contains("Sample Fir"), "{listed}");
    assert_has(&folder.run("show games.csv --id 6").out, "agreed on appeal");
    assert!(!folder.run("show games.csv --id 5").out.contains("appeal"));
}

#[test]
fn points_are_those_that_are_set_and_byes_earn_them_too() {
    let folder = tournament("");
    assert_eq!(
        ask(&folder, "stats --by player --points 3,1,0", "points rank"),
        "3.0 2; 1.0 3; 1.0 3; 6.0 1"
    );
    // An undecided game is no loss.
    assert_eq!(
        ask(&folder, "stats --by player --points 3,2,1", "points rank"),
        "3.0 3; 4.0 2; 3.0 3; 6.0 1"
    );
    let byes = "round,size,p1,p2,moves,result\n1,5,Sample Ash,-,,1\n1,5,Sample Elm,-,,½\n";
    let standings = run("stats --by player --format jsonl --points 3,1,0", byes).rows();
    assert_eq!(brief(&standings, "player points"), "Sample Ash 3.0; Sample Elm 1.0");
    for wrong in ["3,1", "3,1,0,0", "a,b,c", "inf,1,0", "nan,1,0"] {
        assert_eq!(
            folder.run(&format!("stats games.csv --by player --points {wrong}")).code,
            2,
            "{wrong}"
        );
    }
}

#[test]
fn equal_sums_of_tenths_share_a_rank() {
    let games = "id,size,p1,p2,moves,result\n1,5,Sample Ash,-,,1\n2,5,Sample Elm,-,,½\n3,5,Sample Elm,-,,½\n4,5,Sample Elm,-,,½\n";
    assert_eq!(
        brief(&run("stats --by player --format jsonl --points 0.3,0.1,0", games).rows(), "rank"),
        "1; 1"
    );
}

#[test]
fn ranks_are_counted_among_the_rows_whose_other_keys_are_the_same() {
    for keys in ["event,player", "player,event"] {
        let ranks = ask(&tournament(""), &format!("stats --by {keys}"), "event player rank");
        let mut ranks: Vec<_> = ranks.split("; ").map(|row| row.replace("Sample ", "")).collect();
        ranks.sort();
        assert_eq!(
            ranks.join(", "),
            "Autumn Ash 4, Autumn Elm 2, Autumn Fir 2, Autumn Oak 1, Spring Ash 1, Spring Elm 3, Spring Fir 3, Spring Oak 1"
        );
    }
}

#[test]
fn the_table_is_in_the_order_of_rank_and_sort_takes_several_columns() {
    let folder = tournament("");
    let table = folder.run("stats games.csv --by player").out;
    let places = ["Oak", "Ash", "Elm", "Fir"].map(|name| table.find(name).unwrap());
    assert!(places.is_sorted(), "{table}");
    for (columns, order) in [
        ("rank", "Oak; Ash; Elm; Fir"),
        ("draws,points", "Elm; Fir; Oak; Ash"),
        ("points,as_p2", "Oak; Ash; Elm; Fir"),
        ("undecided,games,rank", "Elm; Oak; Fir; Ash"),
    ] {
        let sorted = ask(&folder, &format!("stats --by player --sort {columns}"), "player");
        assert_eq!(sorted.replace("Sample ", ""), order, "{columns}");
    }
}

#[test]
fn the_rate_of_p1_wins_is_among_the_games_that_were_won_or_drawn() {
    let folder = tournament("");
    assert_eq!(ask(&folder, "stats", "p1_win_rate"), "0.5");
    assert_eq!(ask(&folder, "stats --by event", "event p1_win_rate"), "Autumn 0.0; Spring 1.0");
    assert_eq!(ask(&folder, "stats --where id=3", "p1_win_rate"), "null");
}

#[test]
fn a_rulings_note_stays_text() {
    let folder =
        tournament(&(ruling(1, "draw") + r#"note = "=1+1, \"<img src=x>\"\u001b[31m\nforged""#));
    let note = "=1+1, \"<img src=x>\"\u{1b}[31m\nforged";
    assert_eq!(ask(&folder, "report --where id=1", "ruling"), note);
    let cells = folder.run("report games.csv --where id=1 --format csv").csv();
    assert_eq!(cells.len(), 2);
    assert!(cells[1].last().unwrap().starts_with("'=1+1, \"<img"), "{cells:?}");
    for command in ["report --only corrected", "show --id 1", "stats --by ruling"] {
        let out = folder.run(&format!("{command} games.csv")).out;
        assert_has(&out, "=1+1");
        assert!(!out.contains('\u{1b}') && !out.contains("\nforged"), "{out}");
    }
    for command in ["report --format html", "show --id 1 --format svg"] {
        let run = folder.run(&format!("{command} games.csv"));
        assert!(run.out.contains("Sample Oak") && !run.out.contains("<img"), "{command}");
    }
}
