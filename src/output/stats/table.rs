//! `stats` as a table for people.

use std::io::{self, Write};

use super::columns::{Column, RATE_DECIMALS, STANDINGS, TOTALS};
use crate::batch::{Key, KeyedGroup, Standing, Totals};
use crate::output::terminal::{Align, Palette, Tone, bar, fit, safe};
use crate::problem::{Finding, grouped};
use crate::verdict::Datum;

/// The totals, one to a line, each with a bar for its share of the games.
pub fn batch(totals: &Totals, palette: Palette) -> String {
    let line = |Column(name, _, value): &Column<Totals>| {
        let share = match value(totals) {
            Datum::Number(Some(count)) => bar(count, totals.games, 30),
            _ => String::new(),
        };
        let figure = match value(totals) {
            Datum::Score(Some(score)) => score.to_string(),
            value => show(value),
        };
        vec![(Tone::Plain, name.replace('_', " ")), (Tone::Strong, figure), (Tone::Faint, share)]
    };
    palette.grid("", &[Align::Left, Align::Right, Align::Left], &TOTALS.each_ref().map(line))
}

pub fn groups(
    keys: &[Key],
    rows: &[KeyedGroup<Totals>],
    palette: Palette,
    out: &mut dyn Write,
) -> io::Result<()> {
    let layout = Layout {
        leading: &[],
        columns: &TOTALS,
        barred: "forfeit_rate",
        measure: |it| {
            1_000_000 * it.count(Finding::Forfeit) / it.rate_base.unwrap_or(it.games).max(1)
        },
        mark: |_, _| "",
    };
    table(keys, &layout, rows, palette, out)
}

pub fn players(
    keys: &[Key],
    rows: &[KeyedGroup<Standing>],
    palette: Palette,
    out: &mut dyn Write,
) -> io::Result<()> {
    // The rank leads, and a mark stands for the undecided games.
    let (columns, last) = STANDINGS.split_at(STANDINGS.len() - 2);
    let layout = Layout {
        leading: &last[1..],
        columns,
        barred: "points",
        measure: |it| it.points().max(0) as u64,
        mark,
    };
    table(keys, &layout, rows, palette, out)?;
    let legend = legend(rows);
    if legend.is_empty() { Ok(()) } else { writeln!(out, "\n{}", legend.join("\n")) }
}

/// The sign that stands before a player's figure in this column.
pub fn mark(standing: &Standing, column: &str) -> &'static str {
    match column {
        "recorded_points" if standing.is_corrected() => "*",
        "points" if standing.undecided > 0 => "?",
        _ => "",
    }
}

/// What the signs in these rows mean.
pub fn legend(rows: &[KeyedGroup<Standing>]) -> Vec<&'static str> {
    let meanings = [
        ("recorded_points", "* A recorded result is corrected."),
        ("points", "? A game is undecided: it is unfinished or invalid, and has no winner."),
    ];
    let is_used =
        |column: &str| rows.iter().any(|(_, standing)| !mark(standing, column).is_empty());
    meanings.into_iter().filter(|(column, _)| is_used(column)).map(|(_, meaning)| meaning).collect()
}

struct Layout<'a, T> {
    /// These stand before the keys, and the other columns after them.
    leading: &'a [Column<T>],
    columns: &'a [Column<T>],
    /// The column that a bar follows, and the length of that.
    barred: &'a str,
    measure: fn(&T) -> u64,
    mark: fn(&T, &str) -> &'static str,
}

fn table<T>(
    keys: &[Key],
    layout: &Layout<T>,
    rows: &[KeyedGroup<T>],
    palette: Palette,
    out: &mut dyn Write,
) -> io::Result<()> {
    let Layout { leading, columns, barred, measure, mark } = *layout;
    let most = rows.iter().map(|(_, group)| measure(group)).max().unwrap_or(0);
    let mut heads: Vec<_> =
        leading.iter().map(|column| (Align::Right, column.1.to_owned())).collect();
    heads.extend(keys.iter().map(|key| (Align::Left, safe(&key.typed).into_owned())));
    for Column(name, short, _) in columns {
        heads.push((Align::Right, (*short).to_owned()));
        heads.extend((*name == barred).then(|| (Align::Left, String::new())));
    }
    let (aligns, header): (Vec<_>, Vec<_>) =
        heads.into_iter().map(|(align, head)| (align, (Tone::Strong, head))).unzip();
    let line = |(values, group): &KeyedGroup<T>| {
        let cell = |(key, value): (&Key, &String)| {
            let value = if value.is_empty() { "(none)".into() } else { safe(value) };
            (Tone::Plain, fit(&value, if key.typed == "file" { 200 } else { 40 }).into_owned())
        };
        let mut cells: Vec<_> =
            leading.iter().map(|column| (Tone::Plain, show(column.2(group)))).collect();
        cells.extend(keys.iter().zip(values).map(cell));
        for Column(name, _, value) in columns {
            cells.push(match (mark(group, name), show(value(group))) {
                ("", figure) if figure == "0" || figure == "0.0%" => (Tone::Faint, figure),
                ("", figure) => (Tone::Plain, figure),
                (sign, figure) => (Tone::Caution, format!("{sign}{figure}")),
            });
            cells.extend((*name == barred).then(|| (Tone::Faint, bar(measure(group), most, 5))));
        }
        cells
    };
    palette.write_grid(
        "",
        &aligns,
        || std::iter::once(header.clone()).chain(rows.iter().map(line)),
        out,
    )
}

/// A figure for people. A long score is rounded; CSV and JSON have every digit.
pub fn show(value: Datum) -> String {
    match value {
        Datum::Number(Some(count)) => grouped(count),
        Datum::Decimal(Some(rate), RATE_DECIMALS) if rate > 0.0 && rate < 0.0005 => {
            "<0.1%".to_owned()
        }
        Datum::Decimal(Some(rate), RATE_DECIMALS) => format!("{:.1}%", 100.0 * rate),
        Datum::Decimal(Some(number), decimals) => format!("{number:.decimals$}"),
        Datum::Score(Some(score)) => match score.to_string() {
            digits if digits.len() > 9 => {
                format!("≈{}.{}e{}", &digits[..1], &digits[1..3], digits.len() - 1)
            }
            digits => digits,
        },
        _ => "-".to_owned(),
    }
}
