//! `stats`: totals by some keys. `columns` says what is counted, `table` lays it out for people, and `chart` draws it.

mod chart;
pub mod columns;
pub mod table;

use std::cmp::Ordering;
use std::io::{self, Write};

use columns::{Column, STANDINGS, TOTALS};

use super::rows::{Content, Enclosure, RowFormat, RowSink};
use super::{Output, Palette, SharedMasks};
use crate::batch::{
    Doubts, Groups, Key, KeyedGroup, Merge, Points, Standing, Standings, Summary, Totals, rank,
};
use crate::problem::Cause;
use crate::verdict::{Datum, Trace, Verdict};

pub struct Stats {
    pub keys: Vec<Key>,
    /// The columns whose best values come first. Each later one settles the ties of those before it.
    pub sort: Vec<String>,
    pub points: Points,
    pub style: StatsStyle,
}

pub enum StatsStyle {
    Table(Palette),
    Rows(RowFormat),
    /// It is published, so it counts games under their published labels.
    Chart(SharedMasks),
}

#[derive(Default)]
pub struct Tally {
    groups: Groups<Totals>,
    players: Standings,
    doubts: Doubts,
}

impl Output for Stats {
    type Part = Tally;
    type State = Tally;
    const GIVES_TOTALS: bool = true;

    fn preview(&self, verdict: &Verdict) {
        if let StatsStyle::Chart(masks) = &self.style {
            masks.add(verdict);
        }
    }

    fn add(&self, part: &mut Tally, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        let mut count = |verdict: &Verdict| match self.player_key() {
            // The batch is the run's own summary.
            _ if self.keys.is_empty() => {}
            Some(_) => part.players.add(&self.keys, verdict, &mut part.doubts),
            None => part.groups.add(&self.keys, verdict, &mut part.doubts),
        };
        match &self.style {
            StatsStyle::Chart(masks) => masks.publish(verdict, count),
            _ => count(verdict),
        }
    }

    fn add_voided(&self, part: &mut Tally, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        if self.has_standings() && !matches!(self.style, StatsStyle::Chart(_)) {
            part.players.add_voided(&self.keys, verdict, verdict.spot());
        }
    }

    fn has_standings(&self) -> bool {
        self.player_key().is_some()
    }

    fn write(&self, tally: &mut Tally, part: Tally, _: &mut dyn Write) -> io::Result<()> {
        tally.groups.merge(part.groups);
        tally.players.merge(part.players);
        tally.doubts.merge(part.doubts);
        Ok(())
    }

    fn closing_problems(&self, tally: &mut Tally, summary: &Summary) -> Vec<Cause> {
        let limits = summary.limits_of_standings().filter(|_| self.player_key().is_some());
        let (_, of_names) = match self.player_key() {
            Some(_) => tally.players.settle(&self.keys, summary),
            None => tally.groups.settle_names(&self.keys),
        };
        let masked = if let StatsStyle::Chart(masks) = &self.style { masks.note() } else { None };
        tally.doubts.causes().chain(of_names).chain(limits).chain(masked).collect()
    }

    fn finish(&self, tally: &mut Tally, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        let Tally { groups, players, .. } = std::mem::take(tally);
        let keys = &self.keys[..];
        let names: Vec<_> = keys.iter().map(|key| (key.typed.as_str(), key.is_numeric())).collect();
        let all = || [(vec!["all".to_owned()], summary.totals.clone())];
        let totals = || self.as_asked(groups.sorted(keys), &TOTALS);
        match (&self.style, self.player_key()) {
            (StatsStyle::Rows(format), _) if keys.is_empty() => {
                write_rows(*format, &[("batch", false)], &TOTALS, &all(), out)
            }
            (StatsStyle::Rows(format), Some(key)) => {
                write_rows(*format, &names, &STANDINGS, &self.standings(players, key), out)
            }
            (StatsStyle::Rows(format), None) => {
                write_rows(*format, &names, &TOTALS, &totals(), out)
            }
            (StatsStyle::Table(palette), _) if keys.is_empty() => {
                out.write_all(table::batch(&summary.totals, *palette).as_bytes())
            }
            (StatsStyle::Table(palette), Some(key)) => {
                table::players(keys, &self.standings(players, key), *palette, out)
            }
            (StatsStyle::Table(palette), None) => table::groups(keys, &totals(), *palette, out),
            (StatsStyle::Chart(_), Some(key)) => {
                out.write_all(chart::of_players(keys, &self.standings(players, key)).as_bytes())
            }
            (StatsStyle::Chart(_), None) => {
                out.write_all(chart::of_groups(keys, &totals()).as_bytes())
            }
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

    /// A table or a workbook is for people, and so is in the order of rank, within the rows whose other keys are the same.
    fn standings(&self, players: Standings, player_key: usize) -> Vec<KeyedGroup<Standing>> {
        let mut rows = players.sorted(&self.keys);
        rank(&mut rows, player_key, self.points);
        if matches!(self.style, StatsStyle::Table(_) | StatsStyle::Rows(RowFormat::Workbook)) {
            rows.sort_by(|(a, one), (b, other)| {
                let others = self.keys.iter().enumerate().filter(|&(place, _)| place != player_key);
                let by_keys = others
                    .map(|(place, key)| key.order(&a[place], &b[place]))
                    .find(|order| order.is_ne());
                by_keys.unwrap_or_else(|| by_rank(one.rank, other.rank))
            });
        }
        self.as_asked(rows, &STANDINGS)
    }

    fn as_asked<T>(
        &self,
        mut rows: Vec<KeyedGroup<T>>,
        columns: &[Column<T>],
    ) -> Vec<KeyedGroup<T>> {
        for asked in self.sort.iter().rev() {
            if let Some(place) = self.keys.iter().position(|key| key.typed == *asked) {
                rows.sort_by(|(a, _), (b, _)| {
                    let (a, b) = (&a[place], &b[place]);
                    a.is_empty().cmp(&b.is_empty()).then_with(|| self.keys[place].order(b, a))
                });
            } else if let Some(Column(name, _, value)) = columns.iter().find(|it| it.0 == asked) {
                rows.sort_by(|(_, a), (_, b)| match (value(a), value(b)) {
                    (Datum::Number(a), Datum::Number(b)) if *name == "rank" => by_rank(a, b),
                    (Datum::Number(a), Datum::Number(b)) => b.cmp(&a),
                    (Datum::Score(a), Datum::Score(b)) => b.cmp(&a),
                    (Datum::Decimal(a, _), Datum::Decimal(b, _)) => {
                        b.partial_cmp(&a).unwrap_or(Ordering::Equal)
                    }
                    _ => Ordering::Equal,
                });
            }
        }
        rows
    }
}

fn by_rank(one: Option<u64>, other: Option<u64>) -> Ordering {
    one.unwrap_or(u64::MAX).cmp(&other.unwrap_or(u64::MAX))
}

/// `keys` has the name of each, and whether its values are numbers.
pub fn write_rows<T>(
    format: RowFormat,
    keys: &[(&str, bool)],
    columns: &[Column<T>],
    rows: &[KeyedGroup<T>],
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
    row: &'a KeyedGroup<T>,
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
