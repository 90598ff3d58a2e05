//! `stats`: totals by some keys. `columns` says what is counted, and `table` lays it out for people.

pub mod columns;
pub mod table;

use std::cmp::Ordering;
use std::io::{self, Write};

use columns::{Column, STANDINGS, TOTALS};

use super::rows::{Content, Enclosure, RowFormat, RowSink};
use super::{Output, Palette};
use crate::batch::{
    Doubts, Group, Groups, Key, Merge, Row, Standing, Summary, Totals, similar_names,
};
use crate::problem::Cause;
use crate::verdict::{Datum, Trace, Verdict};

pub struct Stats {
    pub keys: Vec<Key>,
    /// The column whose largest values come first.
    pub sort: Option<String>,
    /// A table, if there is none.
    pub format: Option<RowFormat>,
    pub palette: Palette,
}

#[derive(Default)]
pub struct Tally {
    groups: Groups<Totals>,
    players: Groups<Standing>,
    doubts: Doubts,
}

impl Output for Stats {
    type Part = Tally;
    type State = Tally;

    fn add(&self, part: &mut Tally, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        match self.player_key() {
            // The batch is the run's own summary.
            _ if self.keys.is_empty() => {}
            Some(_) => part.players.add(&self.keys, verdict, &mut part.doubts),
            None => part.groups.add(&self.keys, verdict, &mut part.doubts),
        }
    }

    fn write(&self, tally: &mut Tally, part: Tally, _: &mut dyn Write) -> io::Result<()> {
        tally.groups.merge(part.groups);
        tally.players.merge(part.players);
        tally.doubts.merge(part.doubts);
        Ok(())
    }

    fn closing_problems(&self, tally: &Tally, summary: &Summary) -> Vec<Cause> {
        let limits = summary.limits_of_standings().filter(|_| self.player_key().is_some());
        let alike = self.player_key().map(|key| similar_names(tally.players.games_by_name(key)));
        tally.doubts.causes().chain(alike.into_iter().flatten()).chain(limits).collect()
    }

    fn finish(&self, tally: &mut Tally, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        let Tally { groups, players, .. } = std::mem::take(tally);
        let (keys, palette) = (&self.keys[..], self.palette);
        let names: Vec<_> = keys.iter().map(|key| (key.typed.as_str(), key.is_numeric())).collect();
        match (self.format, self.player_key()) {
            (Some(format), _) if keys.is_empty() => {
                let all = (vec!["all".to_owned()], summary.totals.clone());
                write_rows(format, &[("batch", false)], &TOTALS, &[all], out)
            }
            (None, _) if keys.is_empty() => {
                out.write_all(table::batch(&summary.totals, palette).as_bytes())
            }
            (Some(format), Some(_)) => {
                write_rows(format, &names, &STANDINGS, &self.rows(players, &STANDINGS), out)
            }
            (Some(format), None) => {
                write_rows(format, &names, &TOTALS, &self.rows(groups, &TOTALS), out)
            }
            (None, Some(_)) => table::players(keys, &self.rows(players, &STANDINGS), palette, out),
            (None, None) => table::groups(keys, &self.rows(groups, &TOTALS), palette, out),
        }
    }
}

impl Stats {
    /// The names of the columns that follow these keys.
    pub fn columns_after(keys: &[Key]) -> Vec<&'static str> {
        if keys.iter().any(Key::is_player) {
            STANDINGS.map(|it| it.0).to_vec()
        } else {
            TOTALS.map(|it| it.0).to_vec()
        }
    }

    fn player_key(&self) -> Option<usize> {
        self.keys.iter().position(Key::is_player)
    }

    fn rows<T: Group>(&self, groups: Groups<T>, columns: &[Column<T>]) -> Vec<Row<T>> {
        let mut rows = groups.sorted(&self.keys);
        let is_asked = |name: &str| self.sort.as_deref() == Some(name);
        if let Some(place) = self.keys.iter().position(|key| is_asked(&key.typed)) {
            rows.sort_by(|(a, _), (b, _)| {
                let (a, b) = (&a[place], &b[place]);
                a.is_empty().cmp(&b.is_empty()).then_with(|| self.keys[place].order(b, a))
            });
        } else if let Some(Column(_, _, value)) = columns.iter().find(|it| is_asked(it.0)) {
            rows.sort_by(|(_, a), (_, b)| match (value(b), value(a)) {
                (Datum::Number(b), Datum::Number(a)) => b.cmp(&a),
                (Datum::Score(b), Datum::Score(a)) => b.cmp(&a),
                (Datum::Decimal(b, _), Datum::Decimal(a, _)) => {
                    b.partial_cmp(&a).unwrap_or(Ordering::Equal)
                }
                _ => Ordering::Equal,
            });
        }
        rows
    }
}

/// `keys` has the name of each, and whether its values are numbers.
pub fn write_rows<T>(
    format: RowFormat,
    keys: &[(&str, bool)],
    columns: &[Column<T>],
    rows: &[Row<T>],
    out: &mut dyn Write,
) -> io::Result<()> {
    let header = || {
        keys.iter().map(|it| it.0).chain(columns.iter().map(|it| it.0)).map(str::to_owned).collect()
    };
    let (mut enclosure, mut bytes) = (Enclosure::default(), Vec::new());
    for row in rows {
        bytes.clear();
        format.write(&GroupRow { keys, columns, row }, &mut bytes);
        enclosure.write(format, header, &bytes, out)?;
    }
    enclosure.finish(format, header, out)
}

struct GroupRow<'a, T> {
    keys: &'a [(&'a str, bool)],
    columns: &'a [Column<T>],
    row: &'a Row<T>,
}

impl<T> Content for GroupRow<'_, T> {
    fn write(&self, row: &mut impl RowSink) {
        let (values, group) = self.row;
        for (&(name, is_numeric), value) in self.keys.iter().zip(values) {
            row.put_named(
                name,
                match value.as_str() {
                    "" => Datum::Text(None),
                    digits if is_numeric => Datum::Literal(digits),
                    text => Datum::Text(Some(text)),
                },
            );
        }
        self.columns.iter().for_each(|Column(name, _, value)| row.put(name, value(group)));
    }
}
