//! `stats` as a table for people.

use std::io::{self, Write};

use super::columns::{Column, RATE_DECIMALS, STANDINGS, TOTALS};
use crate::batch::{Key, Row, Standing, Totals};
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
    rows: &[Row<Totals>],
    palette: Palette,
    out: &mut dyn Write,
) -> io::Result<()> {
    table(
        keys,
        &TOTALS,
        rows,
        ("forfeits", |totals| totals.count(Finding::Forfeit)),
        |_| None,
        palette,
        out,
    )
}

pub fn players(
    keys: &[Key],
    rows: &[Row<Standing>],
    palette: Palette,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mark = |standing: &Standing| standing.is_corrected().then_some("recorded_points");
    table(keys, &STANDINGS, rows, ("points", Standing::half_points), mark, palette, out)?;
    if rows.iter().any(|(_, standing)| standing.is_corrected()) {
        writeln!(out, "\n* The audit changes the recorded winner of a game.")?;
    }
    Ok(())
}

/// A bar follows the column that `barred` names, and a star the one that `mark` names in a row.
fn table<T>(
    keys: &[Key],
    columns: &[Column<T>],
    rows: &[Row<T>],
    (barred, measure): (&str, fn(&T) -> u64),
    mark: impl Fn(&T) -> Option<&'static str>,
    palette: Palette,
    out: &mut dyn Write,
) -> io::Result<()> {
    let most = rows.iter().map(|(_, group)| measure(group)).max().unwrap_or(0);
    let mut aligns = vec![Align::Left; keys.len()];
    let mut header: Vec<_> =
        keys.iter().map(|key| (Tone::Strong, safe(&key.typed).into_owned())).collect();
    for Column(name, short, _) in columns {
        aligns.push(Align::Right);
        header.push((Tone::Strong, (*short).to_owned()));
        if *name == barred {
            aligns.push(Align::Left);
            header.push((Tone::Plain, String::new()));
        }
    }
    let line = |(values, group): &Row<T>| {
        let cell = |(key, value): (&Key, &String)| {
            let value = if value.is_empty() { "(none)".into() } else { safe(value) };
            (Tone::Plain, fit(&value, if key.typed == "file" { 200 } else { 40 }).into_owned())
        };
        let mut cells: Vec<_> = keys.iter().zip(values).map(cell).collect();
        for Column(name, _, value) in columns {
            cells.push(match show(value(group)) {
                figure if mark(group) == Some(name) => (Tone::Caution, format!("*{figure}")),
                figure if figure == "0" || figure == "0.0%" => (Tone::Faint, figure),
                figure => (Tone::Plain, figure),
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
