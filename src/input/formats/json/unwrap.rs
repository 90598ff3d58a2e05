//! `--field record=PATH`: takes a record out of what a collector of logs has wrapped round it.

use super::lines::{has_a_brace, prefix_len};
use crate::input::fields::{Field, Purpose, Schema, Shape, Target, Value, for_each_member};
use crate::input::formats::parts::Item;
use crate::input::raw::Raw;
use crate::input::text;
use crate::problem::{Cause, Passed};

/// A wrapper that is damaged stays as it is, and is invalid.
pub fn unwrap<'a>(raw: Raw<'a>, schema: &Schema) -> Item<'a> {
    let wrapper = text::decode(&raw.bytes);
    let mut keys = Vec::new();
    let mut values = Vec::new();
    let read = for_each_member(&wrapper, |key, value| {
        keys.push(key.to_owned());
        values.push(value);
    });
    let mut inner = Vec::new();
    Shape::new(&keys, schema, Purpose::Game).read(&values, |target, value| {
        if target == Target::Field(Field::Record) && inner.is_empty() {
            // journald gives a message with control characters as a list of its bytes.
            let as_bytes = matches!(value, Value::Nested(_))
                .then(|| serde_json::from_str(value.as_str()).ok());
            inner = as_bytes.flatten().unwrap_or_else(|| value.as_str().trim().into());
        }
    });
    let is_lossy = wrapper.len() != raw.bytes.len();
    if read.is_err() || raw.damage.is_some() {
        return Item::Record(raw);
    }
    if !has_a_brace(&inner) {
        return Item::Other(Some(Passed::LogLine.once().on_line(raw.line).into()));
    }
    if is_lossy && text::decode(&inner).contains(char::REPLACEMENT_CHARACTER) {
        return Item::Other(Some(Cause::not_utf8().on_line(raw.line).into()));
    }
    inner.drain(..prefix_len(&inner).unwrap_or(0));
    Item::Record(Raw::whole(inner, raw.line))
}
