//! A field's value before it is given a meaning, and the JSON inside nested ones.

use std::borrow::Cow;
use std::fmt;

use serde::Deserializer as _;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::input::text;
use crate::problem::Keys;

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    /// A string, a number as it was written, or a cell. Null is empty text.
    Text(Cow<'a, str>),
    /// A JSON list or object, known to be valid.
    Nested(&'a str),
}

impl<'a> Value<'a> {
    /// Takes one valid JSON value.
    pub fn of_json(raw: &'a str) -> Value<'a> {
        match raw.as_bytes() {
            b"null" => Value::Text("".into()),
            [b'{', ..] if let Some(inner) = mongo_scalar(raw) => inner,
            [b'[' | b'{', ..] => Value::Nested(raw),
            [b'"', .., b'"'] => {
                let inner = &raw[1..raw.len() - 1];
                // Only half of a surrogate pair can fail here. Such text is kept as it was written.
                let unescaped = inner
                    .contains('\\')
                    .then(|| serde_json::from_str::<String>(raw).ok())
                    .flatten();
                Value::Text(unescaped.map_or(inner.into(), Cow::Owned))
            }
            _ => Value::Text(raw.into()),
        }
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        match self {
            Value::Text(text) => text::trim(text),
            Value::Nested(raw) => raw,
        }
    }

    /// Its text, unless that had to be put together.
    pub fn borrowed(&self) -> Option<&'a str> {
        match self {
            Value::Nested(text) | Value::Text(Cow::Borrowed(text)) => Some(text),
            Value::Text(Cow::Owned(_)) => None,
        }
    }

    /// A copy that borrows nothing. Readers of fields also take JSON from text.
    pub fn to_owned_text(&self) -> Value<'static> {
        Value::Text(self.as_str().to_owned().into())
    }

    /// The value as text, unless it is absent.
    #[inline]
    pub fn present(self) -> Option<Cow<'a, str>> {
        match self {
            Value::Text(text) => text::present(text),
            Value::Nested(raw) => Some(raw.into()),
        }
    }
}

/// The value inside one of MongoDB's wrappers, such as `{"$oid": "…"}`.
fn mongo_scalar(object: &str) -> Option<Value<'_>> {
    const WRAPPERS: [&str; 6] =
        ["$oid", "$date", "$numberInt", "$numberLong", "$numberDouble", "$numberDecimal"];
    // A wrapper is short, which also bounds how deep they can lie in one another.
    if object.len() > 200 || !object[1..].trim_ascii_start().starts_with("\"$") {
        return None;
    }
    let mut members = 0;
    let mut inner = None;
    let read = for_each_member(object, |key, value| {
        members += 1;
        inner = WRAPPERS.contains(&key).then_some(value);
    });
    let inner = inner.filter(|it| read.is_ok() && members == 1 && matches!(it, Value::Text(_)))?;
    Some(if NON_NUMBERS.contains(&inner.as_str()) { Value::Text("".into()) } else { inner })
}

/// What Python and MongoDB write for a number that JSON cannot hold.
pub const NON_NUMBERS: [&str; 3] = ["NaN", "Infinity", "-Infinity"];

/// Calls `visit` with each member of an object, or each element of a list under its place from 0.
/// Anything else has no children.
pub fn for_each_child<'a>(json: &'a str, mut visit: impl FnMut(&str, Value<'a>)) {
    let mut places = 0_usize..;
    let _ = match json.trim_ascii_start().bytes().next() {
        Some(b'{') => for_each_member(json, visit),
        Some(b'[') => for_each_element(json, |it| {
            visit(itoa::Buffer::new().format(places.next().unwrap_or(0)), it)
        }),
        _ => Ok(()),
    };
}

/// The keys of an object, or the places in a list.
pub fn keys_of(json: &str) -> Keys {
    let mut keys = Vec::new();
    for_each_child(json, |key, _| keys.extend((keys.len() <= Keys::MAX).then(|| key.to_owned())));
    Keys::new(&keys)
}

/// Calls `visit` with each member of a JSON object, as far as the text is valid.
pub fn for_each_member<'a>(
    json: &'a str,
    visit: impl FnMut(&str, Value<'a>),
) -> serde_json::Result<()> {
    let mut reader = serde_json::Deserializer::from_str(json);
    reader.deserialize_map(Members(visit))?;
    reader.end()
}

/// Calls `visit` with each element of a JSON list, as far as the text is valid.
pub fn for_each_element<'a>(json: &'a str, visit: impl FnMut(Value<'a>)) -> serde_json::Result<()> {
    let mut reader = serde_json::Deserializer::from_str(json);
    reader.deserialize_seq(Elements(visit))?;
    reader.end()
}

/// The elements of a JSON list of exactly two.
pub fn two_elements(json: &str) -> Option<[Value<'_>; 2]> {
    serde_json::from_str::<[&RawValue; 2]>(json)
        .ok()
        .map(|pair| pair.map(|raw| Value::of_json(raw.get())))
}

struct Members<F>(F);

impl<'a, F: FnMut(&str, Value<'a>)> Visitor<'a> for Members<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<M: MapAccess<'a>>(mut self, mut map: M) -> Result<(), M::Error> {
        while let Some((key, value)) = map.next_entry::<&RawValue, &RawValue>()? {
            (self.0)(Value::of_json(key.get()).as_str(), Value::of_json(value.get()));
        }
        Ok(())
    }
}

struct Elements<F>(F);

impl<'a, F: FnMut(Value<'a>)> Visitor<'a> for Elements<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<S: SeqAccess<'a>>(mut self, mut list: S) -> Result<(), S::Error> {
        while let Some(value) = list.next_element::<&RawValue>()? {
            (self.0)(Value::of_json(value.get()));
        }
        Ok(())
    }
}
