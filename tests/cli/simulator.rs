//! Whatever happens to a server's log on its way to the disk, each game is right, invalid or refused.

use fastrand::Rng;
use serde_json::{Value, json};

use crate::server::random_moves;
use crate::support::*;

const VERDICT: &str = "id p1 p2 turns status winner findings";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Clock {
    Exact,
    WholeSeconds,
    /// The time that a player has left, which falls.
    Countdown,
    Absent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mishap {
    Nothing,
    Rotated,
    /// The parts are numbered the other way round.
    Misnumbered,
    TwoWorkers,
    NewestFirst,
    Resent,
    Backup,
}

#[derive(Clone, Copy, Debug)]
struct Server {
    clock: Clock,
    numbers_turns: bool,
    reuses_ids: bool,
    allows_undos: bool,
    logs_refusals: bool,
    mishap: Mishap,
}

impl Server {
    fn any(rng: &mut Rng) -> Server {
        use Mishap::*;
        Server {
            clock: rng
                .choice([Clock::Exact, Clock::WholeSeconds, Clock::Countdown, Clock::Absent])
                .unwrap(),
            numbers_turns: rng.bool(),
            reuses_ids: rng.bool(),
            allows_undos: rng.bool(),
            logs_refusals: rng.bool(),
            mishap: rng
                .choice([Nothing, Rotated, Misnumbered, TwoWorkers, NewestFirst, Resent, Backup])
                .unwrap(),
        }
    }

    /// False where the mishap leaves a log that a sound server could have written too.
    fn leaves_a_sign(self) -> bool {
        let is_proved_by_numbers = self.numbers_turns && !self.reuses_ids && !self.allows_undos;
        match self.mishap {
            Mishap::Misnumbered => {
                is_proved_by_numbers || matches!(self.clock, Clock::Exact | Clock::WholeSeconds)
            }
            Mishap::Resent => is_proved_by_numbers || self.clock == Clock::Exact,
            _ => true,
        }
    }

    fn shows_its_order(self) -> bool {
        match self.mishap {
            Mishap::Nothing | Mishap::Rotated => true,
            Mishap::Resent => {
                self.clock == Clock::Exact && (self.numbers_turns || !self.allows_undos)
            }
            _ => self.clock == Clock::Exact,
        }
    }

    fn events(self, rng: &mut Rng, game: &Value) -> Vec<Value> {
        let event = |kind: &str| json!({"game_id": game["id"], "type": kind});
        let stone = |turn: usize, cell: &Value| {
            let mut record = event("move");
            record["move"] = cell.clone();
            record["turn"] = json!(self.numbers_turns.then_some(turn));
            record
        };
        let mut events = vec![event("start")];
        ["size", "p1", "p2"].into_iter().for_each(|key| events[0][key] = game[key].clone());
        let moves = game["moves"].as_array().unwrap();
        for (before, cell) in moves.iter().enumerate() {
            let other = rng.choice(&moves[before..]).unwrap();
            if self.logs_refusals && rng.u8(..10) == 0 {
                events.push_mut(stone(before + 1, other))["accepted"] = json!(false);
            }
            if self.allows_undos && before != 5 && rng.u8(..10) == 0 {
                events.extend([stone(before + 1, other), event("undo")]);
            }
            events.push(stone(before + 1, cell));
        }
        events.push_mut(event("end"))["result"] = game["result"].clone();
        events
    }

    /// The games, and the lines of their log with the oldest first.
    fn play(self, rng: &mut Rng) -> (String, Vec<String>) {
        let (mut games, mut lines) = (String::new(), Vec::new());
        for table in 0..4 {
            let mut millis = 1_767_225_600_000 + rng.u64(..5000);
            for round in 0..4 {
                let id =
                    if self.reuses_ids { format!("t{table}") } else { format!("t{table}-{round}") };
                let [p1, p2] = [0, 2].map(|first| format!("Sample {}", first + rng.u8(..2)));
                let result = rng.choice(["p1", "p2"]);
                let game = json!({"id": id, "size": 5, "p1": p1, "p2": p2, "moves": random_moves(rng, 5), "result": result});
                games += &format!("{game}\n");
                for (mut event, place) in self.events(rng, &game).into_iter().zip(0..) {
                    // A move that follows an undo within one tick of the clock could pass for a resend.
                    millis += rng.u64(100..1500) + 1000 * u64::from(event["type"] == "undo");
                    event["time"] = match self.clock {
                        Clock::Exact => json!(millis),
                        Clock::WholeSeconds => json!(millis / 1000),
                        Clock::Countdown => json!(900 - place),
                        Clock::Absent => Value::Null,
                    };
                    lines.push((millis, format!("{event}\n")));
                }
            }
        }
        lines.sort_by_key(|&(millis, _)| millis);
        (games, lines.into_iter().map(|(_, line)| line).collect())
    }

    fn files(self, rng: &mut Rng, mut lines: Vec<String>) -> Vec<(&'static str, String)> {
        let at = rng.usize(1..lines.len() / 2);
        let thirds = |names: [&'static str; 3]| {
            names
                .into_iter()
                .zip(lines.chunks(lines.len() / 3 + 1).map(<[String]>::concat))
                .collect()
        };
        match self.mishap {
            Mishap::Nothing => vec![("s.log", lines.concat())],
            Mishap::Rotated => thirds(["s.log.2", "s.log.1", "s.log"]),
            Mishap::Misnumbered => thirds(["s.log.1", "s.log.2", "s.log"]),
            Mishap::Backup => {
                vec![("s.log", lines.concat()), ("backup/s.log", lines[..at].concat())]
            }
            Mishap::Resent => {
                // With no timestamps, a whole game that is sent again is a rematch for all that anyone can see.
                let is_an_end =
                    |line: &String| self.clock != Clock::Exact && line.contains("\"end\"");
                let len = lines[at..at + 30].iter().position(is_an_end).unwrap_or(30);
                vec![("s.log", lines[..at + len].concat() + &lines[at..].concat())]
            }
            Mishap::TwoWorkers => {
                let (one, other): (String, String) = lines.into_iter().partition(|_| rng.bool());
                vec![("a.log", one), ("b.log", other)]
            }
            Mishap::NewestFirst => {
                lines.reverse();
                vec![("s.log", lines.concat())]
            }
        }
    }
}

#[test]
fn every_game_is_right_invalid_or_refused() {
    let seeds = std::env::var("SERVER_SEEDS").map_or(400, |seeds| seeds.parse().unwrap());
    let (mut right, mut doubted) = (0, 0);
    for seed in 0..seeds {
        let mut rng = Rng::with_seed(seed);
        let server =
            std::iter::repeat_with(|| Server::any(&mut rng)).find(|it| it.leaves_a_sign()).unwrap();
        let (games, lines) = server.play(&mut rng);
        let folder = Folder::with(&[]);
        server
            .files(&mut rng, lines)
            .iter()
            .for_each(|(name, text)| folder.write(name, text.as_bytes()));
        let run = folder.run("report . --format jsonl");
        let (invalid, judged): (Vec<_>, Vec<_>) =
            run.rows().into_iter().partition(|row| row["status"] == "invalid");
        if run.code > 0 {
            assert!(!server.shows_its_order(), "seed {seed}, {server:?}: {run:?}");
            doubted += 1;
        }
        if run.code == 2 {
            continue;
        }
        let mut unmet = rows("", games);
        let is_doubted = |row: &Value| invalid.iter().any(|it| it["id"] == row["id"]);
        for row in judged.chunks(1).filter(|row| row[0]["turns"] != 0 || !is_doubted(&row[0])) {
            let place =
                unmet.chunks(1).position(|game| brief(game, VERDICT) == brief(row, VERDICT));
            assert!(
                place.is_some(),
                "seed {seed}, {server:?}: no such game as {}",
                brief(row, VERDICT)
            );
            unmet.swap_remove(place.unwrap());
        }
        assert!(
            unmet.iter().all(is_doubted),
            "seed {seed}, {server:?}: lost {}",
            brief(&unmet, VERDICT)
        );
        right += u64::from(run.code == 0);
    }
    assert!(right > seeds / 2 && doubted > seeds / 20, "{right} right, {doubted} doubted");
}
