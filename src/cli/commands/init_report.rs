//! What `init` shows of each group of files.

use crate::init::{GroupReading, Holds};
use crate::output::{Align, Palette, Tone, fit, safe};
use crate::problem::{counted, grouped};

const FILES_NAMED: usize = 2;
const SAMPLE_COLUMNS: usize = 40;

pub fn describe(readings: &[GroupReading], palette: Palette) -> String {
    readings
        .iter()
        .map(|reading| {
            heading(reading, palette) + &columns(reading, palette) + &kinds(reading, palette) + "\n"
        })
        .collect()
}

fn heading(reading: &GroupReading, palette: Palette) -> String {
    let mut files: Vec<String> =
        reading.files.iter().take(FILES_NAMED).map(|(name, _)| name.to_string()).collect();
    files.extend(
        reading
            .files
            .len()
            .checked_sub(FILES_NAMED)
            .filter(|&more| more > 0)
            .map(|more| counted(more as u64, "other")),
    );
    let holds = match reading.holds {
        Holds::Games { joined, count, .. } => {
            let layout = if joined { "a record for each move" } else { "a record for each game" };
            format!(
                "{layout}; {}{}",
                counted(count as u64, "game"),
                if reading.is_sampled { " in the sample" } else { "" }
            )
        }
        Holds::Facts => "a table of games, whose moves are in other files".to_owned(),
        Holds::ChessOrGo => "chess or Go, which needs no setting".to_owned(),
        Holds::NoGames => "no moves were found".to_owned(),
    };
    format!("{}: {holds}\n", palette.paint(Tone::Strong, &safe(&files.join(", "))))
}

fn columns(reading: &GroupReading, palette: Palette) -> String {
    let rows = reading.columns.iter().map(|column| {
        let meaning = if column.fields.is_empty() {
            (Tone::Faint, "unread".to_owned())
        } else {
            (Tone::Green, column.fields.join(", "))
        };
        vec![
            text(&column.path),
            text(
                &column
                    .sample
                    .split_whitespace()
                    .take(SAMPLE_COLUMNS)
                    .collect::<Vec<_>>()
                    .join(" "),
            ),
            meaning,
        ]
    });
    grid([("name", Align::Left), ("sample", Align::Left), ("read as", Align::Left)], rows, palette)
}

fn kinds(reading: &GroupReading, palette: Palette) -> String {
    let rows = reading.kinds.iter().map(|(kind, count, action)| {
        vec![text(kind), (Tone::Plain, grouped(*count as u64)), (Tone::Green, (*action).to_owned())]
    });
    let grid = grid(
        [("kind", Align::Left), ("records", Align::Right), ("read as", Align::Left)],
        rows,
        palette,
    );
    if grid.is_empty() { grid } else { format!("\n{grid}") }
}

fn text(text: &str) -> (Tone, String) {
    (Tone::Plain, fit(&safe(text), SAMPLE_COLUMNS).into_owned())
}

fn grid(
    heads: [(&str, Align); 3],
    rows: impl Iterator<Item = Vec<(Tone, String)>>,
    palette: Palette,
) -> String {
    let rows: Vec<_> = [heads.map(|(head, _)| (Tone::Strong, head.to_owned())).to_vec()]
        .into_iter()
        .chain(rows)
        .collect();
    if rows.len() > 1 {
        palette.grid("  ", &heads.map(|(_, align)| align), &rows)
    } else {
        String::new()
    }
}
