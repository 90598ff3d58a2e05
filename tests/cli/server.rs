//! A server's log as it lies on disk: a record for each event, in rotated files.

use std::collections::VecDeque;

use fastrand::Rng;
use serde_json::{Value, json};

use crate::support::*;

const UNDOS: [&str; 5] = ["undo", "takeback", "move_undone", "undoAccepted", "TAKEBACK_ACCEPTED"];
const COLUMNS: [&str; 8] = ["game_id", "type", "size", "p1", "p2", "turn", "move", "result"];

/// The habits of one server.
#[derive(Clone, Copy, Debug)]
struct Server {
    writes_csv: bool,
    numbers_turns: bool,
    /// One that logs no start names the players in every record.
    logs_starts: bool,
}

struct Game {
    size: usize,
    players: [String; 2],
    moves: Vec<String>,
    result: Option<&'static str>,
}

fn cell((x, y): (usize, usize)) -> String {
    format!("{}{}", char::from(b'a' + x as u8), y + 1)
}

/// Most replies are twins, so that many games trip the rule or nearly do.
pub fn random_moves(rng: &mut Rng, size: usize) -> Vec<String> {
    let mut free: Vec<_> = (0..size * size).map(|it| (it % size, it / size)).collect();
    rng.shuffle(&mut free);
    let last = size - 1;
    let symmetry = rng.usize(..3);
    let twin = |(x, y)| [(y, x), (last - x, y), (last - x, last - y)][symmetry];
    let mut played = Vec::new();
    for turn in 0..if rng.u8(..4) == 0 { size * size } else { rng.usize(1..12) } {
        let copied = played.last().filter(|_| turn % 2 == 1 && rng.u8(..8) > 0);
        let place = copied.and_then(|&it| free.iter().position(|&cell| cell == twin(it)));
        played.push(free.swap_remove(place.unwrap_or(0)));
    }
    played.into_iter().map(cell).collect()
}

impl Server {
    /// The games of one id. Each differs from the one before by what this server's log can show.
    fn room(self, rng: &mut Rng) -> Vec<Game> {
        let size = rng.usize(4..8);
        let mut games: Vec<Game> = Vec::new();
        for _ in 0..rng.usize(1..4) {
            let moves = random_moves(rng, size);
            let mut players = ["Sample Oak", "Sample Elm"].map(String::from);
            if let Some(before) = games.last() {
                players.clone_from(&before.players);
                let shows_in_turns = self.numbers_turns && before.moves[0] != moves[0];
                match rng.u8(..3) {
                    0 if (self.logs_starts && before.result.is_some()) || shows_in_turns => {}
                    1 => players[1] = format!("Sample Guest {}", games.len()),
                    _ => players.reverse(),
                }
            }
            let result = [None, Some("p1"), Some("p2"), Some("draw")][rng.usize(..4)];
            games.push(Game { size, players, moves, result });
        }
        games
    }

    /// `avoided` is a cell with which a false start would pass for a resend of the game before.
    fn events(self, rng: &mut Rng, id: &str, game: &Game, avoided: Option<&String>) -> Vec<Value> {
        let event = |kind: &str, turn: Option<usize>, cell: Option<&String>| {
            let mut event = json!({"game_id": id, "type": kind, "move": cell});
            event["turn"] = json!(turn.filter(|_| self.numbers_turns));
            if kind == "start" || !self.logs_starts {
                event["size"] = json!(game.size);
                [event["p1"], event["p2"]] = game.players.clone().map(Value::from);
            }
            event
        };
        let undo = UNDOS[rng.usize(..UNDOS.len())];
        let mut events = Vec::from_iter(self.logs_starts.then(|| event("start", None, None)));
        for (before, played) in game.moves.iter().enumerate() {
            if rng.u8(..6) == 0 {
                let mut regretted = random_moves(rng, game.size);
                regretted.retain(|it| !game.moves[..before].contains(it) && Some(it) != avoided);
                // An undo cannot take back a forfeit, so these stop short of the rule's turn.
                regretted.truncate(rng.usize(1..4).min(5_usize.checked_sub(before).unwrap_or(3)));
                let turns = regretted.iter().zip(before + 1..);
                events.extend(turns.map(|(cell, turn)| event("move", Some(turn), Some(cell))));
                match (regretted.first(), rng.u8(..3)) {
                    (Some(first), 0) => events.push(event(undo, None, Some(first))),
                    (Some(_), 1) if self.numbers_turns => events.push(event(undo, None, None)),
                    _ => events.extend(regretted.iter().map(|_| event(undo, None, None))),
                }
            }
            events.push(event("move", Some(before + 1), Some(played)));
            if self.numbers_turns && rng.u8(..6) == 0 {
                let resent = before.saturating_sub(rng.usize(..3));
                events.push(event("move", Some(resent + 1), Some(&game.moves[resent])));
            }
        }
        if let Some(result) = game.result {
            events.push_mut(event("end", None, None))["result"] = json!(result);
        }
        events
    }

    fn text(self, events: &[Value]) -> String {
        let mut columns = COLUMNS.to_vec();
        columns.retain(|&name| self.numbers_turns || name != "turn");
        let cells = |event: &Value| {
            let cell = |name| brief(std::slice::from_ref(event), name).replace("null", "");
            columns.iter().copied().map(cell).collect::<Vec<_>>()
        };
        let line = |event: &Value| {
            let mut members = event.as_object().unwrap().clone();
            members.retain(|_, value| !value.is_null());
            (if self.writes_csv { cells(event).join(",") } else { json!(members).to_string() })
                + "\n"
        };
        let header = if self.writes_csv { columns.join(",") + "\n" } else { String::new() };
        header + &events.iter().map(line).collect::<String>()
    }

    /// Writes `games.jsonl`, and the same games as events in the folder `log`.
    fn write(self, rng: &mut Rng) -> Folder {
        // Each game's own record goes with its first event.
        let mut rooms: Vec<VecDeque<(Value, Option<Value>)>> = Vec::new();
        for id in (0..rng.usize(1..25)).map(|room| format!("room-{room}")) {
            let queue = rooms.push_mut(VecDeque::new());
            let mut avoided = None;
            for game in &self.room(rng) {
                let Game { size, players: [p1, p2], moves, result } = game;
                let mut record = Some(
                    json!({"id": id, "size": size, "p1": p1, "p2": p2, "moves": moves, "result": result}),
                );
                let events = self.events(rng, &id, game, avoided);
                queue.extend(events.into_iter().map(|event| (event, record.take())));
                avoided = moves.first();
            }
        }
        let (mut events, mut games) = (Vec::new(), String::new());
        while !rooms.is_empty() {
            let room = rng.usize(..rooms.len());
            let (event, record) = rooms[room].pop_front().unwrap();
            events.push(event);
            games.extend(record.map(|it| format!("{it}\n")));
            rooms.retain(|queue| !queue.is_empty());
        }

        let folder = Folder::with(&[("games.jsonl", games.as_bytes())]);
        let mut cuts: Vec<_> = (0..rng.usize(..14)).map(|_| rng.usize(..events.len())).collect();
        cuts.extend([0, events.len()]);
        cuts.sort_unstable();
        cuts.dedup();
        let log = if self.writes_csv { "log/events.csv" } else { "log/events.jsonl" };
        let dates_its_files = rng.bool();
        for (age, ends) in cuts.windows(2).rev().enumerate() {
            let text = self.text(&events[ends[0]..ends[1]]);
            let name = match age {
                0 => log.to_owned(),
                _ if dates_its_files => format!("{log}-202601{:02}", 28 - age),
                _ => format!("{log}.{age}"),
            };
            match rng.bool() {
                true => folder.write(&format!("{name}.gz"), &gzip(&text)),
                false => folder.write(&name, text.as_bytes()),
            }
        }
        folder
    }
}

fn verdicts(run: &Run) -> Vec<Value> {
    let mut rows = run.rows();
    for row in &mut rows {
        row.as_object_mut()
            .unwrap()
            .retain(|name, _| !["file", "line", "record"].contains(&name.as_str()));
    }
    rows
}

#[test]
fn games_written_as_events_have_their_own_verdicts_with_any_number_of_threads() {
    let mut forfeits = 0;
    for seed in 0..48 {
        let server = Server {
            writes_csv: seed & 1 != 0,
            numbers_turns: seed & 2 != 0,
            logs_starts: seed & 4 != 0,
        };
        let folder = server.write(&mut Rng::with_seed(seed));
        let report =
            |rest| folder.run(&format!("report -q --format jsonl --duplicates off {rest}"));
        let [games, log, parallel] = ["games.jsonl", "log -j1", "log -j4"].map(report);
        let (expected, joined) = (verdicts(&games), verdicts(&log));
        for (expected, joined) in expected.iter().zip(&joined) {
            assert_eq!(joined, expected, "seed {seed}, {server:?}");
        }
        assert_eq!(joined.len(), expected.len(), "seed {seed}, {server:?}");
        assert_eq!((log.code, log.err.as_str()), (games.code, ""), "seed {seed}, {server:?}");
        assert_eq!(parallel.out, log.out, "seed {seed}, {server:?}");
        forfeits += expected.iter().filter(|row| !row["forfeit_turn"].is_null()).count();
    }
    assert!(forfeits > 100, "{forfeits}");
}

/// The records of the game `g`. A word is a move, as `a2` or with its turn as `1:a2`, or else a kind, which
/// may name a cell, as `undo@a2`.
fn log(words: &str) -> String {
    let record = |word: &str| {
        let mut record = json!({"game_id": "g", "size": 5, "type": "move"});
        if let Some((turn, cell)) = word.split_once(':') {
            record["turn"] = json!(turn.parse::<u32>().unwrap());
            record["move"] = json!(cell);
        } else if let Some((kind, cell)) = word.split_once('@') {
            record["type"] = json!(kind);
            record["move"] = json!(cell);
        } else {
            record[if word.len() == 2 { "move" } else { "type" }] = json!(word);
        }
        format!("{record}\n")
    };
    words.split(' ').map(record).collect()
}

fn with(member: &str, log: &str) -> String {
    log.replace('{', &format!("{{{member},"))
}

const OUTCOME: &str = "status turns forfeit_turn";
const FORFEIT: &str = "forfeit 6 6";

#[track_caller]
fn outcome(options: &str, files: &[(&str, String)]) -> String {
    let files: Vec<_> = files.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
    let run = Folder::with(&files).run(&format!("report -q --format jsonl . {options}"));
    assert!(run.code < 2, "{run:?}");
    brief(&run.rows(), OUTCOME)
}

#[test]
fn a_takeback_neither_hides_a_forfeit_nor_invents_one() {
    for (words, expected) in [
        ("a2 b1 b4 d2 c5 a1 undo e3", FORFEIT),
        ("e5 undo a2 b1 a1 c3 d4 undo@a1 b4 d2 c5 e3", FORFEIT),
        ("1:e5 2:a1 3:c3 undo 1:a2 2:b1 3:b4 4:d2 5:c5 6:e3", FORFEIT),
        ("1:a2 2:b1 3:b4 4:a1 undo 4:d2 4:d2 1:a2 5:c5 6:e3 6:e3", FORFEIT),
    ] {
        assert_eq!(brief(&rows("", log(words)), OUTCOME), expected, "{words}");
    }
}

#[test]
fn an_undo_cannot_take_back_a_forfeit() {
    for (words, turns) in [
        ("a2 b1 b4 d2 c5 e3 undo a1", 6),
        ("a2 b1 b4 d2 c5 e3 undo", 6),
        ("a2 b1 b4 d2 c5 e3 a1 undo@c5 e5", 7),
    ] {
        assert_eq!(
            brief(&rows("", log(words)), "turns findings"),
            format!("{turns} [forfeit,missed-forfeit]"),
            "{words}"
        );
    }
}

#[test]
fn a_repeated_turn_leaves_an_earlier_forfeit_standing() {
    let game = rows("", log("1:a2 2:b1 3:b4 4:d2 5:c5 6:e3 7:a1 7:a5"));
    assert_eq!(brief(&game, "turns findings"), "6 [forfeit,missed-forfeit,invalid]");
}

#[test]
fn records_that_no_game_can_have_make_it_invalid() {
    for words in [
        "undo a2 b1",
        "a2 b1 undo@c3",
        "1:a2 2:b1 2:c3 3:d4",
        "1:a2 3:b4",
        "a2 b1 b1",
        "start a2 b1 start a2",
    ] {
        assert_eq!(row("", log(words))["status"], "invalid", "{words}");
    }
}

#[test]
fn the_first_turn_again_begins_a_game_unless_one_run_starts_the_other() {
    for (words, turns) in [
        ("1:a2 2:b1 3:b4 1:a2 2:b1 3:c3 4:d4", "3; 4"),
        ("1:a2 2:b1 3:b4 1:a2 2:b1", "3"),
        ("1:a2 2:b1 1:a2 2:b1 3:b4", "3"),
        ("0:a2 1:b1 2:b4 0:c3 1:d4", "3; 2"),
        // Turn 4 was taken back, so its new cell after the resend contradicts nothing.
        ("1:a2 2:b1 3:c3 4:d4 undo 3:b4 1:a2 4:d2", "4"),
        // The rematch opens as the first game did, and shows itself only after a takeback.
        ("1:a2 2:b1 3:b4 4:d2 1:a2 2:c3 undo 2:d4", "4; 2"),
    ] {
        assert_eq!(brief(&rows("", log(words)), "turns"), turns, "{words}");
    }
}

#[test]
fn turns_that_fall_within_one_file_of_a_rotation_do_not_turn_it_round() {
    let parts = |parts: [&str; 3]| {
        let [oldest, older, current] = parts.map(log);
        outcome("", &[("e.jsonl.2", oldest), ("e.jsonl.1", older), ("e.jsonl", current)])
    };
    assert_eq!(parts(["1:a2 2:b1 3:b4 4:a1", "5:c3 undo 4:d2", "5:c5 6:e3"]), FORFEIT);
    assert_eq!(
        parts(["1:a2 2:b1 3:b4 4:d2 5:c5", "6:e3 1:a1", "2:c3"]),
        "forfeit 6 6; unfinished 2 null"
    );
}

#[test]
fn a_short_game_is_not_turned_round_by_its_resends_or_its_rematches() {
    for (words, turns) in [("1:a2 2:b1 3:b4 2:b1 1:a2 1:c3", "3; 1"), ("1:a2 2:b1 undo 1:c3", "1")]
    {
        assert_eq!(brief(&rows("", log(words)), "turns"), turns, "{words}");
    }
}

#[test]
fn rotated_files_are_read_oldest_first_however_they_are_named() {
    for names in [
        ["e.log.11", "e.log.10", "e.log.9"],
        ["e.log-20251231", "e.log-20260101", "e.log"],
        ["e.log.2026-01-05.9", "e.log.2026-01-05.10", "e.log.2026-01-06.0"],
        ["e.jsonl.2.gz", "e.jsonl.1.gz", "e.jsonl.gz"],
    ] {
        let folder = Folder::with(&[]);
        for (name, words) in names.iter().zip(["a2 b1", "b4 d2 a1", "undo c5 e3"]) {
            let text = log(words);
            folder.write(name, &if name.ends_with(".gz") { gzip(&text) } else { text.into() });
        }
        let members =
            [1, 2, 0].map(|it| (names[it], std::fs::read(folder.path(names[it])).unwrap()));
        let members = members.each_ref().map(|(name, bytes)| (*name, &bytes[..]));
        let packed = Folder::with(&[("a.tar", &tar(&members)), ("a.zip", &zip(&members))]);
        let named = format!("{} {} {}", names[2], names[0], names[1]);
        for (folder, paths) in
            [(&folder, "."), (&folder, &named), (&packed, "a.tar"), (&packed, "a.zip")]
        {
            let run = folder.run(&format!("report -q --format jsonl {paths}"));
            assert_eq!(brief(&run.rows(), OUTCOME), FORFEIT, "{names:?} as {paths}: {run:?}");
            assert!(run.rows()[0]["file"].as_str().unwrap().ends_with(names[0]), "{run:?}");
        }
    }
}

#[test]
fn a_compressed_copy_is_no_part_of_a_rotation() {
    let text = log("a1 c2");
    let folder = Folder::with(&[("e.jsonl", text.as_bytes()), ("e.jsonl.gz", &gzip(&text))]);
    assert_has(&folder.run("stats .").err, "split-game");
}

#[test]
fn an_export_with_the_newest_line_first_is_read_in_reverse() {
    type Clock = fn(usize) -> Value;
    let timed = |words: &str, name: &str, time: Clock| {
        let log = log(words);
        let lines = log.lines().enumerate();
        let lines: Vec<_> = lines
            .map(|(at, line)| with(&format!("\"{name}\":{}", time(at)), line) + "\n")
            .collect();
        lines.into_iter().rev().collect::<String>()
    };
    let times: [(_, Clock); 8] = [
        ("played_at", |at| json!(format!("1/25/2026 9:00:{at:02} PM"))),
        ("time", |at| json!(format!("05/Jan/2026:10:00:{at:02} +0000"))),
        ("time", |at| json!(format!("2026/01/05 10:00:00.{at:02}0"))),
        ("time", |at| json!(format!("2026/01/0{} {}:59:{at:02}", 5 + at / 5, 23 - at / 5))),
        ("time", |at| json!(format!("{}.01.2026 {}:00", 13 + at, 20 - at))),
        ("timestamp", |at| json!(1_767_225_600_000 + at)),
        ("at", |at| json!(format!("2026-01-05T10:00:{:02}Z", at / 2))),
        ("created_at", |at| json!(format!("2026-01-05 10:00:{at:02}"))),
    ];
    for (name, time) in times {
        for words in ["a2 b1 b4 d2 c5 e3", "start a2 b1 a1 undo b4 d2 c5 e3"] {
            assert_eq!(brief(&rows("", timed(words, name, time)), OUTCOME), FORFEIT, "{name}");
        }
    }
    assert_eq!(brief(&rows("", log("6:e3 5:c5 4:d2 3:b4 2:b1 1:a2")), OUTCOME), FORFEIT);
    for unwitnessed in [
        timed(MIRRORED, "time", |at| json!(format!("10:00:{at:02}"))),
        timed(MIRRORED, "ts", |at| json!(at + 5)),
        log("6:e3 5:c5 4:d2 undo 4:a1 3:b4 2:b1 1:a2 start"),
    ] {
        rows("", &*unwitnessed).iter().for_each(|row| assert_invalid(row, "--order reverse"));
        assert_eq!(brief(&rows("--order reverse", unwitnessed), OUTCOME), FORFEIT);
    }
}

#[test]
fn moves_go_on_in_another_file_only_if_their_numbers_show_it() {
    let named = with(r#""p1":"Sample Oak","p2":"Sample Elm""#, &log("a2 b1 b4"));
    let folder =
        Folder::with(&[("a.jsonl", named.as_bytes()), ("b.jsonl", log("d2 c5 e3").as_bytes())]);
    assert_has(&folder.run("stats .").err, "./a.jsonl:1: split-game: ./b.jsonl:1 has");
    let table = "game_id,type,turn,move\ng,move,4,d2\ng,move,5,c5\ng,move,6,e3\n".to_owned();
    assert_eq!(outcome("", &[("a.jsonl", log("1:a2 2:b1 3:b4")), ("b.csv", table)]), FORFEIT);
}

#[test]
fn a_list_of_moves_is_never_joined_and_comes_first() {
    let whole = "{\"game_id\":\"g\",\"size\":5,\"moves\":\"a1 c3\"}\n";
    let games = rows("", log("a2 b1 b4") + whole + &log("d2 c5 e3"));
    assert_eq!(brief(&games, "line turns"), "4 2; 1 6");
}

#[test]
fn a_table_of_games_gives_its_facts_whichever_file_comes_first() {
    let games =
        "id,size,p1,p2,result\n7,5,Sample Oak,Sample Elm,p2\n8,5,Sample Fir,Sample Ash,p1\n";
    let moves = "id,game_id,move\n1,7,a2\n2,7,b1\n3,7,b4\n4,7,d2\n5,7,c5\n6,7,e3\n";
    let folder = Folder::with(&[("games.csv", games.as_bytes()), ("moves.csv", moves.as_bytes())]);
    for paths in ["games.csv moves.csv", "moves.csv games.csv"] {
        let rows = folder.run(&format!("report --format jsonl {paths}")).rows();
        assert_eq!(
            brief(&rows, "id p1 turns recorded_winner winner"),
            "7 Sample Oak 6 p2 p1; 8 Sample Fir 0 p1 p1"
        );
    }
    assert_eq!(folder.run("report games.csv").code, 2);
}

#[test]
fn a_game_whose_start_was_rotated_away_is_invalid() {
    let of = |id: &str, words| log(words).replace("\"g\"", &format!("\"{id}\""));
    let sound = of("h", "start a1 c3") + &of("i", "start a1 c4");
    let files = [("e.jsonl.1", log(MIRRORED)), ("e.jsonl", sound)];
    assert!(outcome("", &files).starts_with("invalid"));
    assert!(outcome("--join files", &files).starts_with(FORFEIT));
}

#[test]
fn a_move_out_of_turn_shows_a_lost_line() {
    let by = |player: &str, cell| with(&format!("\"player\":\"{player}\""), &log(cell));
    assert_eq!(row("", by("p1", "a2") + &by("p2", "b1") + &by("p1", "b4"))["turns"], 3);
    assert_eq!(row("", by("p1", "a2") + &by("p1", "b4"))["status"], "invalid");
}

fn as_a_string(line: &str) -> String {
    format!("{}\n", json!({"log": format!("{line}\n"), "stream": "stdout"}))
}

fn as_an_object(line: &str) -> String {
    format!("{{\"log\":{line},\"stream\":\"stdout\"}}\n")
}

#[test]
fn wrapped_records_are_joined_and_other_lines_passed_over() {
    for wrap in [as_a_string, as_an_object] {
        let wrapped: String = log("start a2 b1 a1 undo b4 d2 c5 e3").lines().map(wrap).collect();
        let games = rows("--field record=log", as_a_string("listening") + &wrapped);
        assert_eq!(brief(&games, "id line turns forfeit_turn"), "g 2 6 6");
        let whole = rows("--field record=log", as_a_string("listening") + &wrap(GOOD.trim()));
        assert_eq!(brief(&whole, "line record"), "2 1");
    }
}

#[test]
fn wrapped_records_are_not_passed_over() {
    for wrap in [as_a_string, as_an_object] {
        let run = run("check", log("a2 b1 a1 undo").lines().map(wrap).collect::<String>());
        assert_has(&(run.out + &run.err), "(found: log, stream)");
    }
}

#[test]
fn a_file_of_a_rotation_counts_even_if_it_has_no_move() {
    for name in ["e.jsonl", "e.log"] {
        let older = format!("{name}.1");
        let files = [(&older[..], log("a2 b1 b4")), (name, log("undo"))];
        assert_eq!(outcome("", &files), "unfinished 2 null", "{name}");
    }
}

#[test]
fn one_id_may_have_very_many_undos_resends_and_rematches() {
    const MANY: usize = 100_000;
    let table = |rows: String| format!("game_id,type,turn,move\n{rows}");
    let forfeit: String = MIRRORED
        .split(' ')
        .zip(1..)
        .map(|(cell, turn)| format!("g,move,{turn},{cell}\n"))
        .collect();
    for (rows, totals) in [
        ("g,move,1,c3\ng,undo,,\n".repeat(MANY) + &forfeit, "1 1"),
        ("g,move,1,c3\ng,undo,,c3\n".repeat(MANY) + &forfeit, "1 1"),
        ("g,move,1,a2\n".repeat(MANY) + &forfeit, "1 1"),
        ("g,start,,\n".repeat(MANY) + &forfeit, "1 1"),
        ("g,move,1,c3\ng,move,1,d4\n".repeat(MANY / 2) + &forfeit, "100001 1"),
        ("g,start,,\ng,move,1,c3\n".repeat(MANY) + "g,start,,\n" + &forfeit, "2 1"),
        (
            "g,start,,\ng,move,1,c3\ng,start,,\ng,move,1,d4\n".repeat(MANY / 2)
                + "g,start,,\n"
                + &forfeit,
            "100001 1",
        ),
    ] {
        let run = run("stats --size 5 --duplicates off --format jsonl", table(rows));
        assert_eq!(brief(&run.rows(), "games forfeits"), totals, "{}", run.err);
    }
}

#[test]
fn one_id_may_have_very_many_rows_in_a_table_of_games() {
    const MANY: usize = 50_000;
    for label in ["round", "event", "p1"] {
        let rows = |row: fn(usize) -> String| (0..MANY).map(row).collect::<String>();
        let other = if label == "p1" { "note" } else { "p1" };
        let games = format!("id,{label},{other},p2,result\n")
            + &rows(|it| format!("g,Sample {it},Sample Oak,Sample Elm,p1\n"));
        let moves =
            format!("game_id,{label},turn,move\n") + &rows(|it| format!("g,Sample {it},1,c3\n"));
        let folder =
            Folder::with(&[("games.csv", games.as_bytes()), ("moves.csv", moves.as_bytes())]);
        let run = folder.run("stats . --size 5 --duplicates off --format jsonl");
        assert_eq!(brief(&run.rows(), "games p1_wins"), "50000 50000", "{label}: {}", run.err);
    }
}

#[test]
fn very_many_rows_that_fit_every_game_of_an_id_are_refused() {
    let games = "id,p1,p2\n".to_owned() + &"g,Sample Oak,Sample Elm\n".repeat(30_000);
    let moves = "game_id,turn,move\n".to_owned() + &"g,1,c3\ng,1,d4\n".repeat(15_000);
    let folder = Folder::with(&[("games.csv", games.as_bytes()), ("moves.csv", moves.as_bytes())]);
    let run = folder.run("stats . --size 5 --duplicates off");
    assert_eq!(run.code, 2);
    assert_has(&run.err, "split-game");
}

#[test]
fn files_dated_with_the_year_last_are_refused_and_not_put_in_a_wrong_order() {
    for [older, newer] in
        [["31-01-2026", "01-02-2026"], ["12312025", "01012026"], ["12.2025", "01.2026"]]
    {
        let [older, newer] = [older, newer].map(|date| format!("e.jsonl.{date}"));
        let folder = Folder::with(&[
            (&older, log("a2 b1 b4").as_bytes()),
            (&newer, log("d2 c5 e3").as_bytes()),
        ]);
        let refused = folder.run("stats .");
        assert_eq!((refused.code, refused.out.as_str()), (2, ""), "{older}");
        assert_has(&refused.err, "--join all");
        let cured = folder.run(&format!("report --format jsonl --join all {older} {newer}"));
        assert_eq!(brief(&cured.rows(), OUTCOME), FORFEIT, "{older}");
    }
}

#[test]
fn only_a_reason_for_the_end_of_a_game_is_its_own() {
    // The full board is a draw.
    let moves = |cells: &str| log(cells).replace("\"size\":5", "\"size\":2");
    let remark =
        |members: &str| format!("{{\"game_id\":\"g\",\"type\":\"disconnect\",{members}}}\n");
    let (opening, ending) = (moves("a1 b1"), moves("a2 b2"));
    let timeout = remark(r#""reason":"ping timeout""#);
    let warning = remark(r#""reason":"mirror_warning""#);
    let (bare, full) =
        (remark(r#""winner":"p2""#), remark(r#""winner":"p2","reason":"board_full""#));
    let on_time = remark(r#""winner":"p2","reason":"timeout""#);
    for (parts, findings) in [
        (vec![&opening, &timeout, &ending, &bare], "[mismatch]"),
        (vec![&opening, &ending, &full, &timeout], "[mismatch]"),
        (vec![&opening, &warning, &ending], "[]"),
        (vec![&opening, &timeout, &ending, &on_time], "[]"),
        (vec![&opening, &ending, &timeout, &bare], "[]"),
        (vec![&opening, &ending, &bare, &timeout], "[]"),
    ] {
        let text: String = parts.into_iter().cloned().collect();
        assert_eq!(brief(&rows("", text.clone()), "findings"), findings, "{text}");
    }
}

#[test]
fn a_loggers_message_is_the_kind_of_a_record_that_has_no_other() {
    let text = log("a2 b1 b4 d2 c5 a1 takeback e3").replace("\"type\"", "\"msg\"");
    assert_eq!(brief(&rows("", &*text), OUTCOME), FORFEIT);
    let refused = run("stats", text.replace("takeback", "took one back"));
    assert_eq!((refused.code, refused.out.as_str()), (2, ""));
    assert_has(&refused.err, "--kind 'took one back=ACTION'");
}

#[test]
fn unknown_kinds_are_said_once_with_their_counts_and_can_be_declared() {
    let text = log("opened a1 c3 opened a2 b1 b4 d2 c5 a1 oops e3");
    let timed = |(line, second): (&str, u32)| {
        with(&format!("\"ts\":{}", 1_767_225_600 + second), line) + "\n"
    };
    let text: String = text.lines().zip(0..).map(timed).collect();
    let refused = run("check", text.clone());
    assert_eq!((refused.code, refused.out.lines().count()), (2, 1), "{refused:?}");
    assert_has(
        &refused.out,
        "\"opened\" (2 records, first at -:1), \"oops\" (1 record, first at -:11)",
    );
    assert!(!refused.err.contains("tripped"), "{}", refused.err);
    let declared = rows("--kind opened=start --kind oops=undo", text);
    assert_eq!(brief(&declared, OUTCOME), format!("unfinished 2 null; {FORFEIT}"));
}

#[test]
fn a_log_with_names_of_its_own_is_not_passed_over() {
    let own =
        log("a2 b1 b4 d2 c5 e3").replace("game_id", "match_id").replace("\"move\":", "\"cell\":");
    let folder = Folder::with(&[("a.jsonl", GOOD.as_bytes()), ("b.log", own.as_bytes())]);
    let first = folder.run("check .");
    assert_ne!(first.code, 0);
    assert_has(&first.out, "`mirror-audit init`");
    let cured = folder.run("report --format jsonl b.log --field id=match_id --field move=cell");
    assert_eq!(brief(&cured.rows(), OUTCOME), FORFEIT);
}

#[test]
fn a_game_that_lost_its_size_with_its_start_is_told_of_the_start() {
    let of = |id: &str, words| log(words).replace("\"g\"", &format!("\"{id}\""));
    let text =
        log("a1 c2").replace("\"size\":5,", "") + &of("h", "start a1") + &of("i", "start a1");
    assert_invalid(&rows("", text)[0], "no start");
}

#[test]
fn lines_that_were_sent_twice_with_no_timestamps_give_no_false_verdict() {
    let statuses = |text: String| brief(&rows("--duplicates off", text), "status");
    let forfeit = "start 1:a2 2:b1 3:b4 4:d2 5:c5 6:e3";
    // The second undo would reach into the forfeit, but the next turn shows that it did not happen.
    assert_eq!(statuses(log(&format!("{forfeit} 7:a1 undo undo 7:c3"))), "invalid");
    let twice =
        (log(forfeit) + "{\"game_id\":\"g\",\"type\":\"end\",\"winner\":\"p1\"}\n").repeat(2);
    assert_eq!(statuses(twice.clone()), "forfeit; invalid");
    assert_eq!(brief(&rows("--order lines", twice), "status"), "forfeit; forfeit");
    let newest_first = statuses(log("3:b4 2:b1 1:a2 start 2:b1 1:a2 start"));
    assert!(newest_first.split("; ").all(|it| it == "invalid"), "{newest_first}");

    let [one, other] = ["start 6:e3", "start 1:a2 2:b1 3:b4 4:d2 5:c5"].map(log);
    let two_workers = Folder::with(&[("a.log", one.as_bytes()), ("b.log", other.as_bytes())]);
    assert_has(&two_workers.run("check .").out, "split-game");
}
