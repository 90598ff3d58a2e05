//! `stats`: totals by a key. `columns` says what is counted, and `table` lays it out for people.

pub mod columns;
pub mod table;

use std::io::{self, Write};

use columns::{Column, STANDINGS, TOTALS};

use super::rows::{Content, Enclosure, RowFormat, RowSink};
use super::{Output, Palette};
use crate::batch::{Groups, Key, Merge, Standing, Summary, Totals};
use crate::verdict::{Datum, Trace, Verdict};

pub struct Stats {
    pub key: Key,
    /// A table, if there is none.
    pub format: Option<RowFormat>,
    pub palette: Palette,
}

#[derive(Default)]
pub struct Tally {
    groups: Groups<Totals>,
    players: Groups<Standing>,
}

impl Output for Stats {
    type Part = Tally;
    type State = Tally;

    fn add(&self, part: &mut Tally, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        match self.key {
            Key::Player => part.players.add(verdict),
            key => part.groups.add(key, verdict),
        }
    }

    fn write(&self, tally: &mut Tally, part: Tally, _: &mut dyn Write) -> io::Result<()> {
        tally.groups.merge(part.groups);
        tally.players.merge(part.players);
        Ok(())
    }

    fn finish(&self, tally: &mut Tally, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        let Tally { groups, players } = std::mem::take(tally);
        let (key, palette) = (self.key, self.palette);
        match (self.format, key) {
            (Some(format), Key::Batch) => {
                self.rows(format, &TOTALS, &[("all".to_owned(), summary.totals.clone())], out)
            }
            (Some(format), Key::Player) => self.rows(format, &STANDINGS, &players.sorted(key), out),
            (Some(format), _) => self.rows(format, &TOTALS, &groups.sorted(key), out),
            (None, Key::Batch) => out.write_all(table::batch(&summary.totals, palette).as_bytes()),
            (None, Key::Player) => table::players(&players.sorted(key), palette, out),
            (None, _) => table::groups(key, &groups.sorted(key), palette, out),
        }
    }
}

impl Stats {
    fn rows<T>(
        &self,
        format: RowFormat,
        columns: &[Column<T>],
        rows: &[(String, T)],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let header = || {
            [self.key.name()]
                .into_iter()
                .chain(columns.iter().map(|it| it.0))
                .map(str::to_owned)
                .collect()
        };
        let (mut enclosure, mut bytes) = (Enclosure::default(), Vec::new());
        for (value, group) in rows {
            bytes.clear();
            let key = match self.key {
                Key::Size => Datum::Number(value.parse().ok()),
                _ => Datum::Text(Some(value.as_str()).filter(|value| !value.is_empty())),
            };
            format.write(&GroupRow { key: (self.key.name(), key), columns, group }, &mut bytes);
            enclosure.write(format, header, &bytes, out)?;
        }
        enclosure.finish(format, header, out)
    }
}

struct GroupRow<'a, T> {
    key: (&'a str, Datum<'a>),
    columns: &'a [Column<T>],
    group: &'a T,
}

impl<T> Content for GroupRow<'_, T> {
    fn write(&self, row: &mut impl RowSink) {
        row.put_named(self.key.0, self.key.1);
        self.columns.iter().for_each(|Column(name, _, value)| row.put(name, value(self.group)));
    }
}
