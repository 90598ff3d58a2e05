//! Finds the records inside whatever wraps them: a list of games in an object, or a collector's envelope.

use super::groups::{Group, Structure};
use super::moves::{self, Found};
use super::setting::{Choice, Setting};
use super::table::{Column, Table};
use crate::input::fields::{Field, Purpose, for_each_child};
use crate::input::prefix_len;
use crate::input::sample::MAX_RECORDS;

/// Leaves the group with the records in which the moves were found.
pub fn find_moves(group: &mut Group) -> Option<Found> {
    if let Some(path) = group.parts.iter().find_map(|part| part.sample.games_path.as_deref()) {
        group.settings.push(Setting::shown(
            [Choice::field(Field::Games, path)],
            "This list holds the records.",
        ));
    }
    let table = group.table();
    if !matches!(group.structure, Structure::Json(_)) {
        return moves::find(group, &table);
    }
    if let Some(given) = table.source_of(Field::Record, &group.given, Purpose::Game) {
        *group =
            unwrapped(group, |row, _| Vec::from_iter(record_in(table.columns[given].get(row))));
        return moves::find(group, &group.table());
    }
    let envelopes =
        table.columns.iter().filter(|column| is_an_envelope(column, &table, group)).map(|column| {
            let mut inner = unwrapped(group, |row, _| Vec::from_iter(record_in(column.get(row))));
            inner.settings.push(Setting::shown(
                [Choice::field(Field::Record, &column.path)],
                "This text holds each record.",
            ));
            inner
        });
    let lists = table
        .columns
        .iter()
        .filter(|column| column.is_mostly(|value| !objects_in(value).is_empty()))
        .take(8)
        .map(|column| {
            let mut inner = unwrapped(group, |row, _| objects_in(column.get(row)));
            inner.settings.push(Setting::shown(
                [Choice::field(Field::Games, &column.path)],
                "This list holds the records.",
            ));
            inner
        });
    // An object of games by their ids needs no setting, once their moves are named.
    let keyed =
        (table.rows == group.parts.len()).then(|| unwrapped(group, |_, object| objects_in(object)));
    let with_moves = |inner: Group| Some((moves::find(&inner, &inner.table())?, Some(inner)));
    let mut candidates: Vec<_> = envelopes.filter_map(with_moves).collect();
    candidates.extend(moves::find(group, &table).map(|found| (found, None)));
    candidates.extend(lists.chain(keyed).filter_map(with_moves));
    let (found, inner) = moves::first_of_the_best(candidates, |(found, _)| found.evidence)?;
    inner.into_iter().for_each(|inner| *group = inner);
    Some(found)
}

/// The group with each record replaced by those inside it. `inside` is given the record's row and its text.
fn unwrapped(group: &Group, inside: impl Fn(usize, &str) -> Vec<String>) -> Group {
    let mut inner = group.clone();
    let (mut rows, mut room) = (0.., MAX_RECORDS);
    for part in &mut inner.parts {
        part.objects = part
            .objects
            .iter()
            .zip(&mut rows)
            .flat_map(|(object, row)| inside(row, object))
            .take(room)
            .collect();
        room -= part.objects.len();
    }
    inner.is_whole &= room > 0;
    inner
}

/// Whether a column has records as text. One that has them as objects is reached by paths.
fn is_an_envelope(column: &Column, table: &Table, group: &Group) -> bool {
    let objects = group.parts.iter().flat_map(|part| &part.objects);
    let mut inner = objects
        .zip(0..table.rows)
        .filter_map(|(object, row)| Some((object, record_in(column.get(row))?)));
    inner.next().is_some_and(|(object, record)| !object.contains(&record))
}

fn record_in(text: &str) -> Option<String> {
    let record = text.get(prefix_len(text.as_bytes()).unwrap_or(0)..)?.trim();
    (record.starts_with('{') && record.ends_with('}')).then(|| record.to_owned())
}

/// The elements or members of a value, if all are objects.
fn objects_in(json: &str) -> Vec<String> {
    let mut children = Vec::new();
    for_each_child(json, |_, child| children.push(child.as_str().to_owned()));
    let is_a_list = json.starts_with('[') || children.len() > 1;
    if is_a_list && children.iter().all(|child| child.starts_with('{')) {
        children
    } else {
        Vec::new()
    }
}
