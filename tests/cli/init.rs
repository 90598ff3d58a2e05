//! After `init`, logs under any names give the verdicts of the same games in the plain spelling.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::*;

const SETTINGS: &str = "mirror-audit.toml";
const VERDICT: &str = "p1 p2 size turns winner recorded_winner findings";

struct Game {
    id: String,
    players: [String; 2],
    size: usize,
    cells: Vec<[usize; 2]>,
    /// 0 for `p1`, 1 for `p2` and 2 for a draw.
    winner: usize,
    reason: &'static str,
}

impl Game {
    fn names(&self) -> Vec<String> {
        self.cells
            .iter()
            .map(|[x, y]| format!("{}{}", char::from(b'a' + *x as u8), y + 1))
            .collect()
    }

    fn plain(&self) -> Value {
        let [p1, p2] = &self.players;
        let result = ["p1", "p2", "draw"][self.winner];
        json!({"id": self.id, "size": self.size, "p1": p1, "p2": p2, "moves": self.cells, "result": result, "reason": self.reason})
    }

    fn winners_name(&self) -> &str {
        self.players.get(self.winner).map_or("nobody", String::as_str)
    }
}

/// Full boards, and a forfeit in every sixth game. The binary itself says who wins.
fn games(seed: u64, count: usize, size: usize) -> Vec<Game> {
    let mut rng = Rng::with_seed(seed);
    let game = |place: usize| {
        let mut cells: Vec<_> = (0..size * size).map(|it| [it % size, it / size]).collect();
        rng.shuffle(&mut cells);
        let is_forfeit = place.is_multiple_of(6);
        if is_forfeit {
            cells = cells
                .iter()
                .filter(|[x, y]| x < y)
                .take(3)
                .flat_map(|&[x, y]| [[x, y], [y, x]])
                .collect();
        }
        let mut names = ["Oak", "Elm", "Fir", "Ash", "Yew", "Pine"];
        rng.shuffle(&mut names);
        let players = [0, 1].map(|it| format!("Sample {}", names[it]));
        Game {
            id: format!("s{seed}-{place}"),
            players,
            size,
            cells,
            winner: 0,
            reason: if is_forfeit { "mirror" } else { "full" },
        }
    };
    let mut games: Vec<Game> = (0..count).map(game).collect();
    let winners = rows("", lines(games.iter().map(Game::plain)));
    games.iter_mut().zip(winners).for_each(|(game, row)| {
        game.winner = ["p1", "p2", "draw"].iter().position(|it| row["winner"] == *it).unwrap()
    });
    games
}

fn lines(records: impl Iterator<Item = Value>) -> String {
    records.map(|record| format!("{record}\n")).collect()
}

fn sorted(rows: &[Value]) -> Vec<String> {
    let mut verdicts: Vec<String> = rows.chunks(1).map(|row| brief(row, VERDICT)).collect();
    verdicts.sort();
    verdicts
}

/// Returns the settings.
#[track_caller]
fn assert_learned(folder: &Folder, games: &[Game]) -> String {
    let init = folder.run("init logs");
    assert_eq!(init.code, 0, "{}{}", init.out, init.err);
    let (read, settings) = (folder.run("report logs --format jsonl").rows(), folder.read(SETTINGS));
    assert_eq!(
        sorted(&read),
        sorted(&rows("", lines(games.iter().map(Game::plain)))),
        "{settings}"
    );
    let again = folder.run("init logs");
    assert_eq!((again.code, folder.read(SETTINGS)), (0, settings.clone()), "{}", again.out);
    settings
}

fn logs(name: &str, text: &str) -> Folder {
    Folder::with(&[(&format!("logs/{name}"), text.as_bytes())])
}

#[test]
fn a_workbook_beside_a_table_with_other_headers() {
    let (mut first, later) = (games(1, 80, 5), games(2, 30, 6));
    // Two games of one pairing in one round would be two versions of one game.
    first.sort_by(|one, other| one.players.cmp(&other.players));
    first.dedup_by(|one, other| one.players == other.players);
    let mut book = rust_xlsxwriter::Workbook::new();
    for round in first.chunks(10) {
        let sheet = book.add_worksheet();
        sheet
            .write_string(0, 0, "Sample Open")
            .unwrap()
            .write_row(1, 0, ["Home", "Away", "Record", "Won by", "How"])
            .unwrap();
        for (game, row) in round.iter().zip(2..) {
            let [home, away] = &game.players;
            sheet
                .write_row(
                    row,
                    0,
                    [home, away, &game.names().join(" "), game.winners_name(), game.reason],
                )
                .unwrap();
        }
    }
    let row = |game: &Game| {
        format!(
            "{};{};{};{};{}\n",
            game.players[0],
            game.players[1],
            game.names().join(" "),
            ["E", "Z", "U"][game.winner],
            game.reason
        )
    };
    let folder = logs(
        "herbst.csv",
        &("Erster;Zweiter;Verlauf;Ausgang;Warum\n".to_owned()
            + &later.iter().map(row).collect::<String>()),
    );
    folder.write("logs/spring.xlsx", &book.save_to_buffer().unwrap());
    let settings = assert_learned(&folder, &first.into_iter().chain(later).collect::<Vec<_>>());
    assert_eq!(settings.matches("[[input]]").count(), 2, "{settings}");
}

#[test]
fn two_tables_from_a_database() {
    let games = games(3, 40, 5);
    let row = |(key, it): (usize, &Game)| {
        format!("{key},{},{},5,{},{}\n", it.players[0], it.players[1], it.winners_name(), it.reason)
    };
    let of_games: String = games.iter().enumerate().map(row).collect();
    let moves = games.iter().enumerate().flat_map(|(key, game)| {
        game.cells
            .iter()
            .zip(1..)
            .map(move |([x, y], number)| format!("{key},{number},{},{}", x + 1, y + 1))
    });
    let of_moves: String = moves.enumerate().map(|(key, row)| format!("{key},{row}\n")).collect();
    let folder =
        logs("games.csv", &format!("pk,green_user,cyan_user,dim,victor,finish\n{of_games}"));
    folder.write("logs/moves.csv", format!("pk,game_fk,nr,across,down\n{of_moves}").as_bytes());
    assert_learned(&folder, &games);
}

#[test]
fn self_play_records_beside_a_configuration() {
    let games = games(4, 60, 6);
    let record = |game: &Game| {
        let stones: Vec<_> = game.cells.iter().map(|[x, y]| 6 * y + x).collect();
        let returns = [[1.0, -1.0], [-1.0, 1.0], [0.0, 0.0]][game.winner];
        json!({"agents": game.players, "stones": stones, "returns": returns, "visits": (0..stones.len()).map(|it| 800 - it).collect::<Vec<_>>(), "why": game.reason})
    };
    let folder = logs("run.jsonl", &lines(games.iter().map(record)));
    folder.write("logs/config.json", br#"{"size": 6, "rate": 0.001, "net": {"blocks": 4}}"#);
    assert_has(&assert_learned(&folder, &games), "exclude = \"logs/config.json\"");
}

#[test]
fn a_file_for_each_game_with_nested_players_and_cells_in_two_ways() {
    let (games, folder) = (games(5, 30, 5), Folder::with(&[]));
    for game in &games {
        let stone = |&[x, y]: &[usize; 2]| json!({"move": format!("{}{}", char::from(b'a' + x as u8), 5 - y), "x": x, "y": y});
        let [first, second] =
            game.players.each_ref().map(|name| json!({"handle": name, "land": "SE"}));
        let record = json!({"seats": {"a": first, "b": second}, "plays": game.cells.iter().map(stone).collect::<Vec<_>>(), "end": {"by": game.winners_name(), "how": game.reason}});
        folder.write(
            &format!("logs/{}.json", game.id),
            serde_json::to_string_pretty(&record).unwrap().as_bytes(),
        );
    }
    assert_learned(&folder, &games);
}

/// A server's records, with takebacks, refused moves, chat and a snapshot.
fn events(games: &[Game]) -> Vec<Value> {
    let mut events = Vec::new();
    for (place, game) in games.iter().enumerate() {
        let event = |what: &str, mut more: Value| {
            (more["what"], more["table"]) = (json!(what), json!(game.id));
            more
        };
        let names = game.names();
        events.push(event(
            "opening",
            json!({"a": game.players[0], "b": game.players[1], "side_length": game.size}),
        ));
        for (at, name) in names.iter().enumerate() {
            match (at, place % 4) {
                (8, 0) => events.extend([
                    event("stone", json!({"at_cell": names[12]})),
                    event("regret", json!({})),
                ]),
                (9, 1) => events.push(event("denied", json!({"at_cell": names[2]}))),
                (7, 2) => events.push(event("restored", json!({"moves": names[..7]}))),
                (3, _) => events.push(event("talk", json!({"words": "secret greeting"}))),
                _ => {}
            }
            events.push(event("stone", json!({"at_cell": name})));
        }
        events.push(event("closing", json!({"victor": game.winners_name(), "how": game.reason})));
    }
    events
}

#[test]
fn a_servers_own_kinds_inside_dockers_or_journalds_wrapper() {
    let games = games(6, 40, 5);
    for key in ["log", "MESSAGE"] {
        let texts = ["listening".to_owned()]
            .into_iter()
            .chain(events(&games).into_iter().map(|it| format!("INFO {it}\n")));
        let settings = assert_learned(
            &logs("server.log", &lines(texts.map(|text| json!({key: text, "stream": "stdout"})))),
            &games,
        );
        ["kind.regret = \"undo\"", "kind.denied = \"ignore\"", "kind.opening = \"start\""]
            .into_iter()
            .for_each(|line| assert_has(&settings, line));
        assert!(!settings.contains("secret"), "{settings}");
    }
}

#[test]
fn a_fault_of_the_log_is_not_explained_away() {
    let mut games = games(7, 100, 5);
    let wronged = games
        .iter_mut()
        .filter(|it| it.reason == "full" && it.winner < 2)
        .step_by(8)
        .map(|it| it.winner = 1 - it.winner)
        .count();
    let record = |it: &Game| json!({"a": it.players[0], "b": it.players[1], "stones": it.cells, "code": it.winner + 1, "how": it.reason});
    let folder = logs("a.jsonl", &lines(games.iter().map(record)));
    assert_learned(&folder, &games);
    assert_eq!(folder.run("check logs --format jsonl").rows().len(), wronged);
}

#[test]
fn sizes_that_differ_between_files_get_a_table_each() {
    let (small, large) = (games(8, 12, 5), games(9, 12, 6));
    let text = |games: &[Game]| {
        lines(games.iter().map(|game| {
            let mut record = game.plain();
            record.as_object_mut().unwrap().remove("size");
            record
        }))
    };
    let folder = logs("a.jsonl", &text(&small));
    folder.write("logs/b.jsonl", text(&large).as_bytes());
    assert_learned(&folder, &small.into_iter().chain(large).collect::<Vec<_>>());
}

#[test]
fn what_the_evidence_cannot_settle_is_a_question_that_one_edit_answers() {
    let mut games = games(10, 20, 6);
    games.iter_mut().for_each(|game| game.cells.truncate(10));
    let folder = logs("a.jsonl", &lines(games.iter().map(|game| json!({"stones": game.cells}))));
    assert_eq!(folder.run("init logs").code, 1);
    let settings = folder.read(SETTINGS);
    assert_has(&settings, "# QUESTION: No field gives the size");
    folder.write(SETTINGS, settings.replace("# size = 6", "size = 6").as_bytes());
    assert_eq!(folder.run("init logs").code, 0);
}

#[test]
fn typed_options_are_true_and_saved() {
    let games = games(11, 20, 5);
    let folder = logs(
        "a.jsonl",
        &lines(
            games
                .iter()
                .map(|it| json!({"a": it.players[0], "b": it.players[1], "stones": it.cells})),
        ),
    );
    let options = [
        "--field",
        "p1=b",
        "--field",
        "p2=a",
        "--points",
        "3,1,0",
        "--alias",
        "Sample Oak=Sample \"O\"",
        "--cell-index=false",
    ];
    assert_eq!(run_in(&folder.0, &[&["init", "logs"], &options[..]].concat(), "").code, 0);
    let first = &folder.run("report logs --format jsonl").rows()[0];
    assert_eq!(first["p1"], games[0].players[1].replace("Oak", "\"O\""));
    assert_has(&folder.read(SETTINGS), "points = \"3,1,0\"");
}

#[test]
fn settings_that_exist_stay_as_they_are_and_the_printed_lines_complete_them() {
    let games = games(12, 20, 5);
    let folder = logs("a.jsonl", &lines(games.iter().map(|it| json!({"stones": it.cells}))));
    let old = "points = \"3,1,0\"\n[check]\nstrict = true\n";
    folder.write(SETTINGS, old.as_bytes());
    let init = folder.run("init logs");
    assert_eq!((init.code, folder.read(SETTINGS).as_str()), (1, old));
    folder.write(
        SETTINGS,
        (old.to_owned() + &init.out[init.out.find("\n[[input]]").unwrap()..]).as_bytes(),
    );
    assert_eq!(folder.run("report logs --format jsonl").rows().len(), 20);
    assert_eq!(folder.run("init logs").code, 0);
}

#[test]
fn the_users_text_stays_text_and_no_games_write_nothing() {
    let games = games(13, 20, 5);
    let name = "\"]\n\u{1b}[2J = x";
    let folder = logs(
        "a.jsonl",
        &lines(games.iter().map(|it| json!({name: it.cells, "note": "\u{1b}]0;title"}))),
    );
    let init = folder.run("init logs");
    assert!(init.code == 0 && !init.out.contains('\u{1b}'), "{init:?}");
    assert_eq!(folder.run("check logs").code, 0);

    let empty = logs("a.csv", "name,town\nSample Oak,North\n");
    assert_eq!(empty.run("init logs").code, 2);
    assert!(!empty.path(SETTINGS).exists());
}

#[test]
fn a_result_that_names_the_winners_field_shows_who_is_p1() {
    let games = games(14, 40, 5);
    let row = |it: &Game| {
        let [p1, p2] = &it.players;
        format!(
            "{p2},{p1},{},{},{}\n",
            it.names().join(" "),
            ["host", "guest", "even"][it.winner],
            it.reason
        )
    };
    let rows: String = games.iter().map(row).collect();
    assert_learned(&logs("a.csv", &format!("guest_name,host_name,stones,won,how\n{rows}")), &games);
}

#[test]
fn a_logs_own_word_or_flag_for_a_forfeit_is_learned_so_that_a_wrongful_one_shows() {
    let mut games = games(15, 40, 5);
    games[1].cells.truncate(9);
    for [of_a_forfeit, of_the_rest] in
        [[json!("copycat"), json!("played")], [json!(true), json!(false)]]
    {
        let record = |game: &Game, is_a_forfeit: bool| {
            let mut record = game.plain();
            record.as_object_mut().unwrap().remove("reason");
            record["dq"] = if is_a_forfeit { &of_a_forfeit } else { &of_the_rest }.clone();
            record
        };
        let folder =
            logs("a.jsonl", &lines(games.iter().map(|it| record(it, it.reason == "mirror"))));
        assert_eq!((folder.run("init logs").code, folder.run("check logs").code), (0, 0));

        let mut wronged = record(&games[1], true);
        (wronged["id"], wronged["result"]) = (json!("wronged"), json!("p1"));
        folder.write("logs/b.jsonl", wronged.to_string().as_bytes());
        let row =
            folder.run("report logs --where id=wronged --duplicates off --format jsonl").rows();
        assert_eq!(row[0]["findings"], json!(["wrongful-forfeit"]));

        // With that game in the sample, the word may as well mean a forfeit of any kind.
        std::fs::remove_file(folder.path(SETTINGS)).unwrap();
        assert_eq!(folder.run("init logs").code, 1);
        assert_has(
            &folder.read(SETTINGS),
            "Of 8 games with it, 7 stopped where the rule trips and 1 ended early.",
        );
    }
}

#[test]
fn a_date_is_no_reason_and_a_round_need_not_be_sorted() {
    let mut games = games(16, 24, 5);
    for (place, game) in games.iter_mut().enumerate() {
        game.players =
            [0, 1].map(|side| format!("Sample {}", (place / 4 * 2 + side + place % 4) % 12));
    }
    let record = |(place, it): (usize, &Game)| {
        let day = if it.reason == "mirror" { "2026-05-01" } else { "2026-05-02" };
        json!({"players": it.players, "stones": it.cells, "day": day, "stage": place % 4 + 1})
    };
    let folder = logs("a.jsonl", &lines(games.iter().enumerate().map(record)));
    assert_eq!(folder.run("init logs").code, 0);
    let settings = folder.read(SETTINGS);
    assert!(!settings.contains("field.reason"), "{settings}");
    assert_has(&settings, "# field.round = \"stage\"");
}

#[test]
fn two_kinds_that_always_come_together_leave_open_which_is_the_undo() {
    let mut events = events(&games(17, 20, 5));
    for at in (0..events.len()).rev() {
        if events[at]["what"] == "regret" {
            events.insert(at, json!({"what": "plea", "table": events[at]["table"]}));
        }
    }
    let folder = logs("server.log", &lines(events.into_iter()));
    assert_eq!(folder.run("init logs").code, 1);
    let mut settings = folder.read(SETTINGS);
    for answer in ["kind.plea = \"note\"", "kind.regret = \"undo\""] {
        assert_has(&settings, &format!("# {answer}"));
        settings = settings.replace(&format!("# {answer}"), answer);
    }
    folder.write(SETTINGS, settings.as_bytes());
    assert_eq!(folder.run("check logs").code, 0);
}

#[test]
fn a_sheets_own_words_and_a_correction_in_an_unnamed_round_are_settled_by_one_edit() {
    let mut games = games(18, 24, 5);
    for (place, game) in games.iter_mut().enumerate() {
        game.players =
            [0, 1].map(|side| format!("Sample {}", (place % 6 * 2 + side + place / 6) % 12));
    }
    let on_time = games.iter().position(|it| it.reason == "full" && it.winner < 2).unwrap();
    (games[on_time].winner, games[on_time].reason) = (1 - games[on_time].winner, "sand");
    let row = |(place, it): (usize, &Game)| {
        let [p1, p2] = &it.players;
        format!(
            "{},{p1},{p2},{},{},{}\n",
            place / 6 + 1,
            it.names().join(" "),
            ["p1", "p2", "draw"][it.winner],
            it.reason
        )
    };
    let mut rows: String = games.iter().enumerate().map(row).collect();
    let last = games.last_mut().unwrap();
    last.cells.swap(20, 22);
    rows += &row((23, last));
    let folder =
        logs("a.csv", &format!("stage,p1,p2,moves,result,reason\n{rows}4,Sample 0,rest,,1,\n"));
    assert_eq!(folder.run("init logs").code, 1);
    let mut settings = folder.read(SETTINGS);
    assert_has(&settings, "# QUESTION: Is this the round?");
    for answer in ["field.round = \"stage\"", "reason.sand = \"time\"", "alias.rest = \"BYE\""] {
        assert_has(&settings, &format!("# {answer}"));
        settings = settings.replace(&format!("# {answer}"), answer);
    }
    folder.write(SETTINGS, settings.as_bytes());
    assert_eq!(folder.run("check logs").code, 0);
    assert_has(&folder.run("stats logs --by player").err, "the two differ from turn 21 on");
}

#[test]
fn names_that_cannot_be_decoded_are_not_saved() {
    let rows: String = games(19, 12, 5).iter().map(|it| it.names().join(" ") + ",5\n").collect();
    let folder = Folder::with(&[("logs/a.csv", &[b"St\xe4ne,size\n", rows.as_bytes()].concat())]);
    let init = folder.run("init logs");
    assert_eq!((init.code, folder.path(SETTINGS).exists()), (2, false));
    assert_has(&init.err, "--encoding");
    assert_eq!(folder.run("init logs --encoding windows-1252").code, 0);
    assert_has(&folder.read(SETTINGS), "Stäne");
}
