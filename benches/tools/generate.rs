//! Seeded batches. Every spelling of a Jelmata batch holds the same games.

use std::io::{self, Write};

use cozy_chess::Board;
use cozy_chess::util::display_san_move;
use fastrand::Rng;
use mirror_audit::{Cell, Symmetry};

const SEED: u64 = 2026;

pub fn jelmata(spelling: &str, size: u8, games: u32, out: &mut impl Write) -> io::Result<()> {
    // Thinking times have a generator of their own, so that they leave the games as they are.
    let (mut rng, mut clock) = (Rng::with_seed(SEED), Rng::with_seed(SEED));
    match spelling {
        "csv" | "pandas" => writeln!(out, "id,size,p1,p2,moves")?,
        "list" => write!(out, "[")?,
        "keyed" => write!(out, "{{")?,
        "rows" | "mixed-rows" => writeln!(out, "id,size,p1,p2,turn,x,y")?,
        _ => {}
    }
    // The lines of the games that are being played at once, in a log with a line per move.
    let mut playing: Vec<Vec<String>> = Vec::new();
    for game in 0..games {
        let cells = full_game(size, &mut rng);
        let (p1, p2) =
            (format!("sample-{:02}", rng.u8(..40)), format!("sample-{:02}", rng.u8(40..80)));
        let each = |write: fn(&Cell) -> String, gap: &str| {
            cells.iter().map(write).collect::<Vec<_>>().join(gap)
        };
        let compact = |moves: String| {
            format!(
                r#"{{"id":"g{game:07}","size":{size},"p1":"{p1}","p2":"{p2}","moves":[{moves}]}}"#
            )
        };
        let pairs = || each(|cell| format!("[{},{}]", cell.x, cell.y), ",");
        match spelling {
            "compact" => writeln!(out, "{}", compact(pairs())),
            "copies" => (0..1 + u32::from(game % 200 == 199))
                .try_for_each(|_| writeln!(out, "{}", compact(pairs()))),
            "pandas" => {
                writeln!(out, r#"g{game:07},{size},{p1},{p2},"[{}]""#, pairs().replace(',', ", "))
            }
            "docker" => writeln!(
                out,
                r#"{{"log":"{}\n","stream":"stdout","time":"2026-05-01T12:00:00.123456789Z"}}"#,
                compact(pairs()).replace('"', "\\\"")
            ),
            "turns" => {
                let object = |(Cell { x, y }, turn): (&Cell, u32)| {
                    format!(r#"{{"turn":{turn},"x":{x},"y":{y}}}"#)
                };
                writeln!(
                    out,
                    "{}",
                    compact(cells.iter().zip(1..).map(object).collect::<Vec<_>>().join(","))
                )
            }
            "clocks" => {
                let object = |cell: &Cell| {
                    format!(r#"{{"move":"{}","ms":{}}}"#, name(cell), clock.u16(..5000))
                };
                writeln!(out, "{}", compact(cells.iter().map(object).collect::<Vec<_>>().join(",")))
            }
            "list" => {
                write!(out, "{}{}", compact(pairs()), if game + 1 < games { "," } else { "]\n" })
            }
            "keyed" => write!(
                out,
                "\"g{game:07}\":{}{}",
                compact(pairs()),
                if game + 1 < games { ",\n" } else { "}\n" }
            ),
            "prefixed" => writeln!(out, "2026-05-01 12:00:00 INFO {}", compact(pairs())),
            "nested" => writeln!(
                out,
                r#"{{"id":"g{game:07}","config":{{"size":{size}}},"players":[{{"name":"{p1}"}},{{"name":"{p2}"}}],"log":{{"moves":[{}]}}}}"#,
                pairs()
            ),
            "dated" => writeln!(
                out,
                r#"{{"date":"2026-{:02}-14",{}"#,
                1 + game % 12,
                &compact(pairs())[1..]
            ),
            "rows" | "mixed-rows" | "events" | "mixed-events" | "mixed-timed" => {
                let line = |(Cell { x, y }, turn): (&Cell, u32)| match spelling {
                    "rows" | "mixed-rows" => format!("g{game:07},{size},{p1},{p2},{turn},{x},{y}"),
                    "mixed-timed" => format!(
                        r#"{{"time":"{}","id":"g{game:07}","size":{size},"p1":"{p1}","p2":"{p2}","x":{x},"y":{y}}}"#,
                        timestamp(game / 1000 * cells.len() as u32 + turn)
                    ),
                    _ => format!(
                        r#"{{"id":"g{game:07}","size":{size},"p1":"{p1}","p2":"{p2}","turn":{turn},"x":{x},"y":{y}}}"#
                    ),
                };
                playing.push(cells.iter().zip(1..).map(line).collect());
                if playing.len() == 1000 || !spelling.starts_with("mixed") || game + 1 == games {
                    (0..cells.len()).try_for_each(|turn| {
                        playing.iter().try_for_each(|it| writeln!(out, "{}", it[turn]))
                    })?;
                    playing.clear();
                }
                Ok(())
            }
            "spaces" => writeln!(out, "{}", compact(pairs()).replace(',', ", ").replace(':', ": ")),
            "objects" => writeln!(
                out,
                "{}",
                compact(each(|it| format!(r#"{{"x":{},"y":{}}}"#, it.x, it.y), ","))
            ),
            "names" => {
                writeln!(out, "{}", compact(each(|cell| format!("\"{}\"", name(cell)), ",")))
            }
            "csv" => writeln!(out, "g{game:07},{size},{p1},{p2},{}", each(name, " ")),
            "extra" => writeln!(
                out,
                r#"{{"moves":[{}],"rated":true,"player2":"{p2}","player1":"{p1}","clock":{{"base":300,"increment":2.5}},"played_at":"2026-05-01T12:00:00Z","board_size":{size},"game_id":"g{game:07}"}}"#,
                pairs()
            ),
            _ => Err(io::Error::other(format!("no such spelling: {spelling}"))),
        }?;
    }
    Ok(())
}

fn timestamp(seconds: u32) -> String {
    let (day, hour) = (1 + seconds / 86_400, seconds / 3600 % 24);
    format!("2026-05-{day:02}T{hour:02}:{:02}:{:02}Z", seconds / 60 % 60, seconds % 60)
}

fn name(cell: &Cell) -> String {
    format!("{}{}", char::from(b'a' + cell.x), cell.y + 1)
}

/// A random order of all cells. In one game of fifty, `p2` tries to mirror the first three moves.
fn full_game(size: u8, rng: &mut Rng) -> Vec<Cell> {
    let mut cells: Vec<Cell> =
        (0..size).flat_map(|y| (0..size).map(move |x| Cell::new(x, y))).collect();
    rng.shuffle(&mut cells);
    if let Some(symmetry) = rng.choice(Symmetry::ALL).filter(|_| rng.u8(..50) == 0) {
        for reply in [1, 3, 5] {
            let twin = symmetry.twin(cells[reply - 1], size);
            if let Some(later) = cells[reply..].iter().position(|&cell| Some(cell) == twin) {
                cells.swap(reply, reply + later);
            }
        }
    }
    cells
}

/// Random legal games of up to 80 half-moves, for when no real ones are at hand.
pub fn chess(games: u32, out: &mut impl Write) -> io::Result<()> {
    let mut rng = Rng::with_seed(SEED);
    for game in 0..games {
        writeln!(
            out,
            "[Event \"Sample\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"{game}\"]"
        )?;
        writeln!(out, "[White \"Sample White\"]\n[Black \"Sample Black\"]\n[Result \"*\"]\n")?;
        let mut board = Board::startpos();
        for ply in 0..80 {
            let mut legal = Vec::new();
            board.generate_moves(|moves| {
                legal.extend(moves);
                false
            });
            let Some(chosen) = rng.choice(legal) else { break };
            let number = if ply % 2 == 0 { format!("{}. ", ply / 2 + 1) } else { String::new() };
            write!(
                out,
                "{number}{}{}",
                display_san_move(&board, chosen),
                if ply % 12 == 11 { '\n' } else { ' ' }
            )?;
            board.play(chosen);
        }
        writeln!(out, "*\n")?;
    }
    Ok(())
}

/// Games of 210 stones on random points.
pub fn go(games: u32, out: &mut impl Write) -> io::Result<()> {
    let mut rng = Rng::with_seed(SEED);
    for game in 0..games {
        writeln!(out, "(;GM[1]SZ[19]GN[{game}]PB[Sample Black]PW[Sample White]RE[B+R]")?;
        for (cell, side) in full_game(19, &mut rng).iter().take(210).zip(["B", "W"].iter().cycle())
        {
            write!(out, ";{side}[{}{}]", char::from(b'a' + cell.x), char::from(b'a' + cell.y))?;
        }
        writeln!(out, ")")?;
    }
    Ok(())
}
