//! Writes random Jelmata batches in random accepted spellings.

use std::io::Write;

use fastrand::Rng;
use serde_json::json;

pub struct Sample {
    id: String,
    size: u8,
    players: [&'static str; 2],
    moves: Vec<(u8, u8)>,
    /// `p1`, `p2`, a draw or none.
    result: usize,
    /// The same in all games of a batch, as it takes an option.
    has_cell_numbers: bool,
}

pub struct File {
    pub text: String,
    pub bytes: Vec<u8>,
    /// The line on which each game starts.
    pub lines: Vec<u64>,
    pub has_cell_numbers: bool,
    pub is_joined: bool,
}

fn pick<T: Clone>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())].clone()
}

pub fn batch(rng: &mut Rng) -> Vec<Sample> {
    let has_cell_numbers = rng.u8(..8) == 0;
    let game = |number: usize| {
        let size = pick(rng, &[2, 4, 6, 6, 11, 28]);
        let mut moves: Vec<_> = (0..size).flat_map(|x| (0..size).map(move |y| (x, y))).collect();
        rng.shuffle(&mut moves);
        moves.truncate(rng.usize(usize::from(number == 0)..40));
        let players = [
            pick(rng, &["Zoë", "A, \"B\"; C", "x}{y"]),
            pick(rng, &["Müller | J.", "back\\", "[2]"]),
        ];
        Sample {
            id: format!("00{number}"),
            size,
            players,
            moves,
            result: rng.usize(..4),
            has_cell_numbers,
        }
    };
    (0..4).map(game).collect()
}

pub fn clean(games: &[Sample]) -> String {
    let line = |Sample { id, size, players: [p1, p2], moves, result, .. }: &Sample| {
        let result = ["p1", "p2", "draw"].get(*result);
        format!(
            "{}\n",
            json!({"id": id, "size": size, "p1": p1, "p2": p2, "moves": moves, "result": result})
        )
    };
    games.iter().map(line).collect()
}

fn name((x, y): (u8, u8)) -> String {
    let first = if x >= 26 { "a" } else { "" };
    format!("{first}{}{}", char::from(b'a' + x % 26), y + 1)
}

fn join(game: &Sample, gap: &str, write: impl Fn(usize, u8, u8) -> String) -> String {
    game.moves
        .iter()
        .enumerate()
        .map(|(turn, &(x, y))| write(turn, x, y))
        .collect::<Vec<_>>()
        .join(gap)
}

pub fn json_moves(game: &Sample, rng: &mut Rng) -> String {
    let form = if game.has_cell_numbers { 12 } else { rng.u8(..12) };
    let one = |turn: usize, x: u8, y: u8| match form {
        0 | 1 => format!("[{x},{y}]"),
        2 => format!("[ {x}, {y} ]"),
        3 => format!("[\"{x}\",{y}.0]"),
        4 => format!("\"{}\"", name((x, y)).to_uppercase()),
        5 => format!(r#"{{"x":{x},"y":{y}}}"#),
        6 => format!(r#"{{"Row": {y}, "col": {x}}}"#),
        7 => format!(r#"{{"ms":{turn}.5,"row":{y},"column":{x}}}"#),
        9 => format!(r#"[{{"$numberInt":"{x}"}},{{"$numberDouble": "{y}.0"}}]"#),
        10 => format!(r#""{}":[{x},{y}]"#, turn + 1),
        11 => format!(r#""-M{:x}":{{"x":{x},"y":{y}}}"#, 99 - turn),
        12 => (u16::from(y) * u16::from(game.size) + u16::from(x)).to_string(),
        _ => format!(r#"{{"player":"{}","x":{x},"y":{y}}}"#, ["Green", "p2"][turn % 2]),
    };
    let moves = join(game, pick(rng, &[",", ", "]), one);
    if matches!(form, 10 | 11) { format!("{{{moves}}}") } else { format!("[{moves}]") }
}

fn text_moves(game: &Sample, rng: &mut Rng) -> String {
    match rng.u8(..10) {
        _ if game.has_cell_numbers => json_moves(game, rng).replace(['[', ']'], ""),
        7 => format!("[{}]", join(game, " ", |_, x, y| format!("[{x:2} {y:2}]"))),
        8 => {
            format!("array([{}], dtype=int8)", join(game, ", ", |_, x, y| format!("[{x}., {y}.]")))
        }
        9 => format!("[{}]", join(game, ", ", |_, x, y| format!("(np.int64({x}), np.int64({y}))"))),
        0 => join(game, " ", |_, x, y| name((x, y))),
        1 => join(game, pick(rng, &[" ", ";", ", "]), |_, x, y| format!("{x},{y}")),
        2 => join(game, "; ", |_, x, y| format!("({x}, {y})")),
        3 => join(game, " ", |turn, x, y| {
            [format!("{}. ", turn / 2 + 1), String::new()][turn % 2].clone() + &name((x, y))
        }),
        4 => format!("[{}]", join(game, ", ", |_, x, y| format!("({x}, {y})"))),
        5 => format!("[{}]", join(game, ", ", |_, x, y| format!("'{}'", name((x, y))))),
        _ => json_moves(game, rng),
    }
}

fn names(rng: &mut Rng) -> [&'static str; 6] {
    let all: [&[&str]; 6] = [
        &["id", "Game ID", "gameId"],
        &["size", "board_size"],
        &["p1", "Player 1", "GREEN"],
        &["p2", "player-2", "cyan"],
        &["result", "Winner"],
        &["moves", "History"],
    ];
    all.map(|spellings| pick(rng, spellings))
}

/// The values of all fields but the moves.
fn values(game: &Sample, rng: &mut Rng) -> [String; 5] {
    let ([p1, p2], size) = (game.players, game.size);
    let results = [
        ["P1", "1-0", p1, "green", "1:0", "1F-0F"],
        ["player2", "0–1", p2, "Cyan", "0:1", "-:+"],
        ["tie", "½-½", "1/2-1/2", "0.5-0.5", "½:½", "Draw"],
        ["", "*", "?", " ", "NA", "N/A"],
    ];
    // The last spelling of a win is a forfeit, which would stand against a full board or explain a win on turn 6.
    let must_be_plain = [usize::from(size).pow(2), 6].contains(&game.moves.len());
    let size = pick(rng, &[format!("{size}"), format!("{size}.0"), format!("{size}x{size}")]);
    [
        game.id.clone(),
        size,
        p1.to_owned(),
        format!(" {p2} "),
        pick(rng, &results[game.result][..if must_be_plain { 5 } else { 6 }]).to_owned(),
    ]
}

pub fn json_record(game: &Sample, rng: &mut Rng) -> String {
    let quote = |text: String| serde_json::Value::from(text).to_string();
    let moves = if rng.u8(..4) == 0 { quote(text_moves(game, rng)) } else { json_moves(game, rng) };
    let values = values(game, rng).map(quote).into_iter().chain([moves]);
    let mut members: Vec<String> =
        names(rng).iter().zip(values).map(|(key, value)| format!("\"{key}\":{value}")).collect();
    members.push(
        pick(
            rng,
            &[
                r#""n":-1.5e3"#,
                r#""clock": {"moves": [40]}"#,
                r#""note":"a \"}\" b""#,
                r#""x":null"#,
                r#""rating":-Infinity,"elo":NaN"#,
                r#""_id":{"$oid":"f0"}"#,
            ],
        )
        .into(),
    );
    rng.shuffle(&mut members);
    format!("{{{}}}", members.join(pick(rng, &[",", ", ", ",\n  "])))
}

/// The text before the games and after them, and each game's text.
type Pieces = (String, Vec<String>, String, Layout);

#[derive(PartialEq)]
enum Layout {
    WholeGames,
    SingleMoves,
}

fn json(games: &[Sample], rng: &mut Rng) -> Pieces {
    let (before, between, after) = pick(
        rng,
        &[
            ("", "\n", ""),
            ("\n", "\n\n\u{feff}", "\n"),
            ("", "", ""),
            (
                "2026-01-05T10:00:00Z INFO ",
                "\n[10:00:00] idle, 0 games\n[10:00:01] [INFO] game=",
                "\n",
            ),
            ("{\"k\":", ", \"k\" : ", "}"),
            ("{\"v\":2,\"games\":{\"k\":", ",\"k\":", "}}"),
            ("[", ",", "]"),
            ("[\n", ",\n", "\n]\n"),
            ("{\"by\": {\"games\": 4},\n\"games\": [", ", ", "], \"count\": [4]}"),
        ],
    );
    let record =
        |(place, game)| json_record(game, rng) + if place + 1 < games.len() { between } else { "" };
    (
        before.into(),
        games.iter().enumerate().map(record).collect(),
        after.into(),
        Layout::WholeGames,
    )
}

fn table(games: &[Sample], rng: &mut Rng) -> Pieces {
    let (separator, quote_all, per_move) =
        (pick(rng, &[',', ';', '\t', '|']), rng.bool(), rng.u8(..3) == 0);
    let gap = format!("{separator}{}", pick(rng, &["", "", " "]));
    let row = |cells: Vec<String>| {
        let needs_quotes = |cell: &str| quote_all || cell.contains([separator, '"']);
        let cell = |cell: String| {
            if needs_quotes(&cell) { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
        };
        cells.into_iter().map(cell).collect::<Vec<_>>().join(&gap) + "\n"
    };
    let names = names(rng);
    let last: &[&str] = if per_move { &["ply", "col", "row"] } else { &names[5..] };
    let header = row(names[..5].iter().chain(last).map(|&name| name.to_owned()).collect());
    let title = pick(
        rng,
        &[String::new(), format!("sep={separator}\n"), format!("Sample Open{gap}{gap}\n{gap}\n")],
    );
    let (first_turn, mut later_rows) = (rng.usize(..2), Vec::new());
    let mut texts = Vec::new();
    for game in games {
        let values = values(game, rng).to_vec();
        let text = if per_move {
            let numbers = game
                .moves
                .iter()
                .zip(first_turn..)
                .map(|(&(x, y), turn)| [turn, x.into(), y.into()]);
            let rows = numbers.map(|numbers| {
                row([values.clone(), numbers.map(|it| it.to_string()).to_vec()].concat())
            });
            let mut rows: Vec<String> = rows.collect();
            rng.shuffle(&mut rows);
            let first = rows
                .pop()
                .unwrap_or_else(|| row([values.clone(), vec![String::new(); 3]].concat()));
            later_rows.extend(rows);
            first
        } else {
            row([values, vec![text_moves(game, rng)]].concat())
        };
        texts.push(
            text + &pick(
                rng,
                &[
                    String::new(),
                    "\n".into(),
                    format!("{gap}\n"),
                    format!("\u{feff}{title}{header}"),
                ],
            ),
        );
    }
    rng.shuffle(&mut later_rows);
    (
        title + &header,
        texts,
        later_rows.concat(),
        if per_move { Layout::SingleMoves } else { Layout::WholeGames },
    )
}

/// A record that starts each game, and then the moves of all games in any order.
fn events(games: &[Sample], rng: &mut Rng) -> Pieces {
    let (mut starts, mut later) = (Vec::new(), Vec::new());
    for game in games {
        let [id, size, p1, p2, result] = values(game, rng);
        starts.push(
            json!({"event": "start", "id": 1, "game_id": id, "size": size, "p1": p1, "p2": p2})
                .to_string()
                + "\n{\"event\":\"login\"}\n",
        );
        later.push(json!({"event": "end", "game_id": id, "winner": result}));
        later.extend(game.moves.iter().zip(1..).map(
            |(&(x, y), ply)| json!({"event": "move", "game_id": id, "ply": ply, "x": x, "y": y}),
        ));
    }
    rng.shuffle(&mut later);
    (
        String::new(),
        starts,
        later.iter().map(|event| format!("{event}\n")).collect(),
        Layout::SingleMoves,
    )
}

pub fn any(games: &[Sample], rng: &mut Rng) -> File {
    let (mut text, records, after, layout) =
        pick(rng, &[json, json, table, table, events])(games, rng);
    let mut lines = Vec::new();
    for record in records {
        lines.push(1 + text.matches('\n').count() as u64);
        text += &record;
    }
    text += &after;
    text.truncate(if rng.bool() { text.trim_end_matches('\n').len() } else { text.len() });
    let text = text.replace('\n', pick(rng, &["\n", "\r\n", "\r"]));
    let bytes: Vec<u8> = match rng.u8(..6) {
        0 => format!("\u{feff}{text}").into_bytes(),
        1 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.clone().into_bytes(),
    };
    let gzip = |bytes: &[u8]| {
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        encoder.write_all(bytes).unwrap();
        encoder.finish().unwrap()
    };
    let bytes = match rng.u8(..8) {
        0 => bytes.chunks(500).flat_map(gzip).collect(),
        1 => zstd::encode_all(&bytes[..], 1).unwrap(),
        _ => bytes,
    };
    File {
        text,
        bytes,
        lines,
        has_cell_numbers: games[0].has_cell_numbers,
        is_joined: layout == Layout::SingleMoves,
    }
}
