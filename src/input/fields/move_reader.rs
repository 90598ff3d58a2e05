//! Reads moves that are given as JSON: lists of them, objects that stand for lists, and the parts of one.

use serde::de::IgnoredAny;

use super::claims;
use super::field::{Field, with_folded};
use super::field_map::FieldMap;
use super::move_list::MoveList;
use super::move_parts::MoveParts;
use super::options::Options;
use super::schema::{Purpose, Target};
use super::value::{Value, for_each_element, for_each_member, two_elements};
use super::{move_list_fast, move_text};
use crate::input::text;
use crate::limits::MAX_CELLS;
use crate::problem::{Cause, quoted};
use crate::record::{GivingUp, Point, Style};

/// Reads a whole `moves` field.
#[inline]
pub fn read_moves(text: &str, options: &Options) -> MoveList {
    match move_list_fast::read_fast(text, options) {
        Some((list, len)) if len == text.len() => list,
        _ => read_slow(text, options),
    }
}

pub fn read_slow(text: &str, options: &Options) -> MoveList {
    let mut list = MoveList::default();
    let is_json = |text: &str| {
        text.starts_with(['[', '{']) && serde_json::from_str::<IgnoredAny>(text).is_ok()
    };
    // A list of dictionaries as Python prints it.
    let requoted = text.starts_with("[{'").then(|| text.replace('\'', "\""));
    match requoted.as_deref().unwrap_or(text) {
        json if !is_json(json) => move_text::read(text, &mut list, options.coordinates),
        json if json.starts_with('[') => {
            let _ = for_each_element(json, |element| push_element(&mut list, &element, options));
        }
        json if MoveParts::of(&coordinates_in(json)).has_x() => list.fail(Cause::MovesAreOneMove),
        json => push_members(&mut list, json, options),
    }
    // A lone number is more often a count of the moves than a cell.
    if list.fault.is_some() && text::whole_number(text).is_some() {
        list.fault = Some(Box::new(Cause::MovesAreCounted { written: quoted(text) }.on_turn(1)));
    }
    list
}

/// An object stands for a list: in the order of its keys if they are all numbers, and else as written.
fn push_members(list: &mut MoveList, json: &str, options: &Options) {
    let mut members = Vec::new();
    let _ = for_each_member(json, |key, value| {
        // No game is longer than the largest board, so one more move is as invalid as any number.
        if members.len() <= MAX_CELLS + 1 {
            members.push((key.parse::<u32>().ok(), value));
        }
    });
    let is_numbered = members.iter().all(|(number, _)| number.is_some());
    if is_numbered {
        members.sort_by_key(|&(number, _)| number);
    }
    let first = members.first().and_then(|&(number, _)| number).map_or(0, |it| it.min(1));
    for (place, ((number, value), due)) in members.iter().zip(first..).enumerate() {
        let is_repeated = members.get(place + 1).is_some_and(|(next, _)| next == number);
        if is_numbered && (*number != Some(due) || is_repeated) {
            list.fail(Cause::MovesOutOfOrder { field: None });
        }
        push_element(list, value, options);
    }
}

/// Adds a value that must be exactly one move.
fn push_element(list: &mut MoveList, value: &Value, options: &Options) {
    if list.fault.is_some() {
        return;
    }
    let Some(members) = object_members(value, options) else {
        return push_place(list, value, options);
    };
    members.iter().for_each(|(field, _)| list.fields_met.insert(Target::Field(*field)));
    match MoveParts::of(&members) {
        parts if parts.is_empty() => {
            list.fail(Cause::NoCoordinates { written: quoted(value.as_str()) })
        }
        parts => push_move(list, &parts, options),
    }
}

/// Adds a move that is given as several fields.
#[inline]
fn push_move(list: &mut MoveList, parts: &MoveParts, options: &Options) {
    if let Some(field) = parts.disputed {
        return list.fail(Cause::DisputedMovePart { field: field.name() });
    }
    if let Some((field, number)) = parts.number()
        && !list.number_move(field, number)
    {
        return list.fail(Cause::MovesOutOfOrder { field: Some(field.name()) });
    }
    if let Some(name) = parts.get(Field::Player) {
        list.name_mover(name);
    }
    if let Some(colour) = parts.get(Field::Colour) {
        list.name_colour(colour);
    }
    push_parts_place(list, parts, options);
}

/// Whether a field of moves only says that there are none.
#[inline]
pub fn is_blank(moves: &str) -> bool {
    matches!(moves, "" | "-" | "–" | "—")
        || claims::is_not_available(moves)
        || moves.eq_ignore_ascii_case("bye")
}

/// Whether the value of a field of moves lists any, readable or not. A lone number only counts them.
#[inline]
pub fn is_a_list_of_moves(written: &str) -> bool {
    match written.as_bytes() {
        [b'[' | b'{', rest @ ..] => !matches!(rest.trim_ascii_start(), [b']' | b'}']),
        _ => !is_blank(written) && text::whole_number(written).is_none(),
    }
}

/// The stone that a record of a log of moves puts down, or else how its player gives up.
#[inline]
pub fn read_single_move(
    parts: &MoveParts,
    options: &Options,
) -> Result<Result<(Point, Style), GivingUp>, Box<Cause>> {
    let digit = |field| {
        parts.get(field).and_then(|it| {
            if let &[digit @ b'0'..=b'9'] = it.as_bytes() {
                Some(i16::from(digit - b'0'))
            } else {
                None
            }
        })
    };
    // The commonest two spellings need no list.
    match (digit(Field::X).zip(digit(Field::Y)), parts.get(Field::Move)) {
        _ if let Some(field) = parts.disputed => {
            return Err(Box::new(Cause::DisputedMovePart { field: field.name() }));
        }
        (Some((x, y)), None) => {
            return Ok(Ok((options.coordinates.point(x, y, Style::Labelled), Style::Labelled)));
        }
        (None, Some(name))
            if !parts.has_x()
                && parts.get(Field::Y).is_none()
                && let Some(point) = move_text::name(name.as_bytes()) =>
        {
            return Ok(Ok((point, Style::Name)));
        }
        _ => {}
    }
    let list = read_place(parts, options);
    match (list.fault, list.points.first(), list.given_up) {
        (Some(fault), ..) => Err(Box::new(fault.cause)),
        (None, Some(&point), _) => Ok(Ok((point, list.style))),
        (None, None, how) => how.map(Err).ok_or_else(|| Box::new(Cause::MissingMove)),
    }
}

/// A list of the one move, whatever it says of its number and its player.
pub fn read_place(parts: &MoveParts, options: &Options) -> MoveList {
    let mut list = MoveList::default();
    push_parts_place(&mut list, parts, options);
    list
}

#[inline]
fn push_parts_place(list: &mut MoveList, parts: &MoveParts, options: &Options) {
    match (parts.get(Field::X), parts.get(Field::Y), parts.place()) {
        // A number is no rival to x and y.
        (Some(x), Some(y), Some(place)) if text::whole_number(place.as_str()).is_none() => {
            let mut both = MoveList::default();
            both.push_texts(x, y, Style::Labelled, options.coordinates);
            push_place(&mut both, &place, options);
            match both.points[..] {
                [one, other] if one != other => list.fail(Cause::DisputedPlace),
                _ if let Some(how) = both.given_up => list.give_up(how),
                _ => list.push_texts(x, y, Style::Labelled, options.coordinates),
            }
        }
        (Some(x), Some(y), _) => list.push_texts(x, y, Style::Labelled, options.coordinates),
        (None, None, Some(place)) => push_place(list, &place, options),
        (Some(word), None, None) if let Some(how) = move_text::giving_up(word) => list.give_up(how),
        (None, None, None) => list.fail(Cause::MissingMove),
        _ => list.fail(Cause::OneCoordinate),
    }
}

/// Adds a value that says only where a stone goes.
fn push_place(list: &mut MoveList, value: &Value, options: &Options) {
    let Value::Nested(json) = value else {
        return move_text::read_one(value.as_str(), list, options.coordinates);
    };
    if let Some([first, second]) = two_elements(json) {
        return list.push_texts(first.as_str(), second.as_str(), Style::Pair, options.coordinates);
    }
    // `--field move=` takes the names of x and y from a record, and not from the move that it names.
    let members = object_members(value, options).filter(|it| MoveParts::of(it).has_x());
    match MoveParts::of(&members.unwrap_or_else(|| coordinates_in(json))) {
        parts if parts.has_x() => push_parts_place(list, &parts, options),
        _ => list.fail_to_read(json),
    }
}

/// The fields of a move that is an object. `None` if it is no object.
fn object_members<'a>(value: &Value<'a>, options: &Options) -> Option<Vec<(Field, Value<'a>)>> {
    let &Value::Nested(object) = value else { return None };
    let mut keys = Vec::new();
    let mut values = Vec::new();
    let read = for_each_member(object, |key, value| {
        keys.push(key.to_owned());
        values.push(value);
    });
    let mut members = Vec::new();
    FieldMap::new(&keys, &options.schema, Purpose::Game).read(&values, |target, value| {
        members.extend(
            target.field().filter(|it| it.is_of_a_move()).map(|field| (field, value.clone())),
        );
    });
    read.is_ok().then_some(members)
}

/// The members of an object that have the usual names of x and y.
fn coordinates_in(object: &str) -> Vec<(Field, Value<'_>)> {
    let mut members = Vec::new();
    let _ = for_each_member(object, |key, value| {
        let field = with_folded(key, Field::spelled).filter(|it| matches!(it, Field::X | Field::Y));
        members.extend(field.map(|field| (field, value)));
    });
    members
}
