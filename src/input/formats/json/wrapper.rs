//! `--field record=PATH`: takes a record out of what a collector of logs has wrapped round it.

use super::lines::{is_a_loggers_own, prefix_len};
use super::objects::Object;
use crate::input::fields::{Field, Target, Value};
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

fn has_a_null_message(wrapper: &str) -> bool {
    serde_json::from_str::<serde_json::Value>(wrapper)
        .is_ok_and(|it| it.get("MESSAGE").is_some_and(|it| it.is_null()))
}
