//! `--field record=PATH`: takes a record out of what a collector of logs has wrapped round it.

use super::extent;
use super::lines::{is_a_loggers_own, prefix_len};
use super::objects::Object;
use crate::input::fields::{Field, Schema, Target, Value};
use crate::input::raw::Unparsed;
use crate::problem::{Cause, Passed};

pub enum Inside<'a> {
    /// The wrapper lacks the path or is damaged, so it is read as it stands.
    Nothing,
    /// With what is said about it.
    NoRecord(Cause),
    Record {
        prefix: &'a str,
        json: &'a str,
    },
}

pub fn inside<'a>(wrapper: &Object<'a>, unparsed: &Unparsed<'a>) -> Inside<'a> {
    let mut inner: Option<Value<'a>> = None;
    wrapper.plan().game.read(wrapper.values(), |target, value| {
        if target == Target::Field(Field::Record)
            && inner.as_ref().is_none_or(|it| it.as_str().is_empty())
        {
            inner = Some(value.clone());
        }
    });
    let Some(inner) = inner.filter(|_| wrapper.fault.is_none() && unparsed.held.damage.is_none())
    else {
        return Inside::Nothing;
    };
    let keep = |text: String| unparsed.held.keep(text);
    let text = match inner {
        // journald gives a message with control characters as a list of its bytes.
        Value::Nested(list) if let Ok(bytes) = serde_json::from_str::<Vec<u8>>(list) => {
            match String::from_utf8(bytes) {
                Ok(text) => keep(text),
                Err(error) if error.as_bytes().contains(&b'{') => {
                    return Inside::NoRecord(Cause::not_utf8());
                }
                Err(_) => "",
            }
        }
        Value::Text(std::borrow::Cow::Owned(text)) => keep(text),
        other => other.borrowed().unwrap_or_default(),
    };
    let text = text.trim();
    if text.is_empty() && has_a_null_message(unparsed.text) {
        return Inside::NoRecord(Cause::NullMessage);
    }
    if is_a_loggers_own(text.as_bytes()) {
        return Inside::NoRecord(Passed::LogLine.once());
    }
    let (prefix, json) =
        text.split_at_checked(prefix_len(text.as_bytes()).unwrap_or(0)).unwrap_or(("", text));
    Inside::Record { prefix, json }
}

/// Whether what a wrapper holds is a logger's own line. Nearly every other shows an escaped key at once.
#[inline]
pub fn holds_only_words(wrapper: &[u8], schema: &Schema) -> bool {
    let has_an_escaped_key =
        memchr::memchr_iter(b'{', wrapper).any(|at| wrapper[at..].starts_with(b"{\\\""));
    let is_words = |value: &[u8]| {
        let text = serde_json::Deserializer::from_slice(value).into_iter::<String>().next();
        matches!(text, Some(Ok(text)) if is_a_loggers_own(text.trim().as_bytes()))
    };
    !has_an_escaped_key
        && extent::members(wrapper)
            .any(|(key, value)| schema.reaches(&key, Field::Record) && is_words(value))
}

fn has_a_null_message(wrapper: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(wrapper)
        .is_ok_and(|it| it.get("MESSAGE").is_some_and(|it| it.is_null()))
}
