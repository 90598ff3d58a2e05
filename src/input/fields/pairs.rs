//! Fields that hold a value for each player: `players` and `scores`.

use super::results;
use super::value::{Value, for_each_member, two_elements};
use crate::input::fields::{Field, Options, with_folded};
use crate::input::text;
use crate::mirror::{Outcome, Player};
use crate::record::Text;

/// A player is a name, or an object with a `name` or else a `username`. For any other object or list, the
/// error is the key that most likely holds the name.
#[inline]
pub fn name_in(value: Value<'_>) -> Result<Text<'_>, Option<String>> {
    match &value {
        Value::Text(text) if !text.starts_with('{') => Ok(value.present()),
        _ => name_in_json(value),
    }
}

#[inline(never)]
fn name_in_json(value: Value<'_>) -> Result<Text<'_>, Option<String>> {
    let (mut name, mut username, mut keys) = (None, None, Vec::new());
    let read = for_each_member(value.as_str(), |key, value| {
        with_folded(key, |folded| match folded {
            b"name" => _ = name.get_or_insert(value),
            b"username" => _ = username.get_or_insert(value),
            _ => keys.push(key.to_owned()),
        })
    });
    match name.or(username) {
        Some(Value::Text(name)) => Ok(text::present(name.into_owned().into())),
        None if read.is_err() && matches!(value, Value::Text(_)) => Ok(value.present()),
        _ => Err(keys
            .iter()
            .find(|key| key.to_lowercase().contains("name"))
            .or(keys.first())
            .cloned()),
    }
}

/// A value for each player: a list of two, a list of one for a bye, or an object keyed by side.
pub fn both_in_json<'a>(json: &'a str, options: &Options) -> Option<[Value<'a>; 2]> {
    let absent = || Value::Text("".into());
    if let Ok([only]) = serde_json::from_str::<[&serde_json::value::RawValue; 1]>(json) {
        return Some([Value::of_json(only.get()), absent()]);
    }
    two_elements(json).map(|both| by_colour(both, options)).or_else(|| {
        let mut both = [None, None];
        let by_side = for_each_member(json, |key, value| match results::keyword(key) {
            Some(Outcome::Win(player)) => both[player.index()] = Some(value),
            _ if options.schema.role(key).is(Field::P1Score) => both[0] = Some(value),
            _ if options.schema.role(key).is(Field::P2Score) => both[1] = Some(value),
            _ => {}
        });
        (by_side.is_ok() && both != [None, None])
            .then(|| both.map(|value| value.unwrap_or_else(absent)))
    })
}

/// A value for each player in a cell: JSON, `Ada vs Ben`, or two numbers such as `24-18`.
pub fn both_in_text(
    written: &str,
    numbers: bool,
    options: &Options,
) -> Option<[Value<'static>; 2]> {
    let owned = |text: &str| Value::Text(text.to_owned().into());
    if let Some(both) = both_in_json(written, options) {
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
fn by_colour<'a>(mut both: [Value<'a>; 2], options: &Options) -> [Value<'a>; 2] {
    let says = |value: &Value, side: Player| {
        let mut says = false;
        if let Value::Nested(json) = value {
            // Whatever is no object says nothing.
            let _ = for_each_member(json, |key, value| {
                let role = options.schema.role(key);
                says |= (role.is(Field::Colour) || role.is(Field::Player))
                    && results::keyword(value.as_str()) == Some(Outcome::Win(side));
            });
        }
        says
    };
    if says(&both[0], Player::P2) || says(&both[1], Player::P1) {
        both.reverse();
    }
    both
}
