//! Fields that hold a value for each player: `players` and `scores`.

use super::children::Children;
use super::field::{Field, with_folded};
use super::results;
use super::schema::Schema;
use super::value::Value;
use crate::input::text;
use crate::mirror::{Outcome, Player};
use crate::record::Text;

/// What a log gives of one player.
#[derive(Default)]
pub struct Person<'a> {
    pub name: Text<'a>,
    pub id: Text<'a>,
}

/// A player is a name, or an object with a `name` or else a `username`. `None` for any other object or list.
#[inline]
pub fn person_in(value: Value<'_>) -> Option<Person<'_>> {
    match &value {
        Value::Text(text) if !text.starts_with('{') => {
            Some(Person { name: value.present(), id: None })
        }
        _ => person_in_json(value),
    }
}

#[inline(never)]
fn person_in_json(value: Value<'_>) -> Option<Person<'_>> {
    if value.borrowed().is_none() {
        let Person { name, id } = person_in_json(Value::Text(value.as_str().into()))?;
        let owned = |text: Text| text.map(|it| it.into_owned().into());
        return Some(Person { name: owned(name), id: owned(id) });
    }
    let Some(members) = Children::of(&value) else {
        return Some(Person { name: value.present(), id: None });
    };
    let [mut name, mut username, mut id] = [None, None, None];
    members.for_each(|(key, value)| {
        with_folded(key.as_str(), |folded| match folded {
            b"name" => _ = name.get_or_insert(value),
            b"username" => _ = username.get_or_insert(value),
            b"id" => _ = id.get_or_insert(value),
            _ => {}
        })
    });
    match name.or(username) {
        Some(Value::Text(name)) => {
            Some(Person { name: text::present(name), id: id.and_then(Value::present) })
        }
        _ => None,
    }
}

pub fn both_in<'a>(
    value: &Value<'a>,
    are_numbers: bool,
    schema: &Schema,
) -> Option<[Value<'a>; 2]> {
    match value {
        Value::Nested(_) => both_in_json(value, schema),
        Value::Text(_) => both_in_text(value.as_str(), are_numbers, schema),
    }
}

/// The names that `p1`, `p2` or `players` gives, by side.
pub fn player_names<'a>(field: Field, value: Value<'a>, schema: &Schema) -> [Text<'a>; 2] {
    let name = |value| person_in(value)?.name;
    match field {
        Field::P1 => [name(value), None],
        Field::P2 => [None, name(value)],
        _ => both_in(&value, false, schema).map(|both| both.map(name)).unwrap_or_default(),
    }
}

/// A value for each player: a list of two, a list of one for a bye, or an object keyed by side.
fn both_in_json<'a>(json: &Value<'a>, schema: &Schema) -> Option<[Value<'a>; 2]> {
    let absent = || Value::Text("".into());
    let mut children = Children::of(json)?;
    if !children.is_object {
        return match [children.next(), children.next(), children.next()] {
            [Some((_, only)), None, _] => Some([only, absent()]),
            [Some((_, first)), Some((_, second)), None] => Some(by_colour([first, second], schema)),
            _ => None,
        };
    }
    let mut both = [None, None];
    children.for_each(|(key, value)| match results::keyword(key.as_str()) {
        Some(Outcome::Win(player)) => both[player.index()] = Some(value),
        _ if schema.reaches(key.as_str(), Field::P1Score) => both[0] = Some(value),
        _ if schema.reaches(key.as_str(), Field::P2Score) => both[1] = Some(value),
        _ => {}
    });
    (both != [None, None]).then(|| both.map(|value| value.unwrap_or_else(absent)))
}

/// A value for each player in a cell: JSON, `Ada vs Ben`, or two numbers such as `24-18`.
fn both_in_text(written: &str, numbers: bool, schema: &Schema) -> Option<[Value<'static>; 2]> {
    let owned = |text: &str| Value::Text(text.to_owned().into());
    if let Some(both) = both_in_json(&Value::Text(written.into()), schema) {
        return Some(both.map(|value| value.to_owned_text()));
    }
    let inside = written.trim_matches(['(', ')', '[', ']', '{', '}']).trim();
    let marks: &[&str] = if numbers {
        &[";", ":", "-", "–", "|", ", ", ",", " "]
    } else {
        &[" vs. ", " vs ", ";", "|"]
    };
    // Commas and spaces may also group the digits of a score, so they part the two only if nothing else does.
    let (first, second) = marks.iter().find_map(|mark| inside.split_once(mark))?;
    (!first.is_empty() && !second.is_empty()).then(|| [owned(first), owned(second)])
}

/// Puts `p1` first, if the two are objects that say which side they are.
fn by_colour<'a>(mut both: [Value<'a>; 2], schema: &Schema) -> [Value<'a>; 2] {
    let says = |value: &Value, side: Player| {
        Children::of(value).into_iter().flatten().any(|(key, value)| {
            results::keyword(value.as_str()) == Some(Outcome::Win(side))
                && [Field::Colour, Field::Player].iter().any(|&it| schema.reaches(key.as_str(), it))
        })
    };
    if says(&both[0], Player::P2) || says(&both[1], Player::P1) {
        both.reverse();
    }
    both
}
