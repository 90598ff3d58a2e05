//! Walks through a JSON list or object that is known to be valid, and so need not be checked again.

use serde::de::IgnoredAny;

use super::value::Value;

/// The members of an object, or the elements of a list.
#[derive(Clone)]
pub struct Children<'a> {
    /// Starts at the bracket or comma before the next child.
    rest: &'a str,
    pub is_object: bool,
}

impl<'a> Children<'a> {
    /// `None` unless the value is a list or an object, or borrowed text that spells one.
    #[inline]
    pub fn of(value: &Value<'a>) -> Option<Children<'a>> {
        let json = value.borrowed()?.trim_ascii_start();
        let is_valid = || {
            matches!(value, Value::Nested(_)) || serde_json::from_str::<IgnoredAny>(json).is_ok()
        };
        (json.starts_with(['[', '{']) && is_valid())
            .then(|| Children { rest: json, is_object: json.starts_with('{') })
    }

    /// Passes the mark before a value, and takes that value.
    #[inline]
    fn take_value(&mut self) -> Option<Value<'a>> {
        let text = self.rest.strip_prefix(['[', '{', ',', ':'])?.trim_ascii_start();
        let (raw, rest) = text.split_at_checked(value_len(text.as_bytes(), self.is_object)?)?;
        self.rest = rest.trim_ascii_start();
        Some(Value::of_json(raw))
    }
}

impl<'a> Iterator for Children<'a> {
    /// A key and its value. The elements of a list have empty keys.
    type Item = (Value<'a>, Value<'a>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let key = if self.is_object { self.take_value()? } else { Value::Text("".into()) };
        Some((key, self.take_value()?))
    }
}

/// The length of the value with which the text starts. `None` at the end of a list or an object.
#[inline]
fn value_len(text: &[u8], is_a_member: bool) -> Option<usize> {
    match text.first()? {
        b']' | b'}' => None,
        b'"' => string_len(text),
        b'[' if is_a_member => last_list_of_numbers_len(text).or_else(|| nested_len(text)),
        b'[' | b'{' => nested_len(text),
        _ => text.iter().position(|byte| b",]} \t\r\n".contains(byte)),
    }
}

#[inline]
fn string_len(text: &[u8]) -> Option<usize> {
    let mut at = 1;
    loop {
        match text.get(at)? {
            b'"' => return Some(at + 1),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
}

/// A list with no string and no object in it ends at the brace that closes its object, if no key comes first.
/// The moves are mostly such a list, and a search passes them much faster than counting brackets does.
#[inline]
fn last_list_of_numbers_len(text: &[u8]) -> Option<usize> {
    let stop = memchr::memchr3(b'"', b'{', b'}', text)?;
    (text[stop] == b'}').then(|| text[..stop].trim_ascii_end().len())
}

fn nested_len(text: &[u8]) -> Option<usize> {
    let (mut at, mut depth) = (0, 0);
    loop {
        match text.get(at)? {
            b'"' => at += string_len(&text[at..])? - 1,
            b'[' | b'{' => depth += 1,
            b']' | b'}' if depth == 1 => return Some(at + 1),
            b']' | b'}' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::{Value as Json, json};

    use super::super::value::{for_each_element, for_each_member};
    use super::*;

    fn any_json() -> impl Strategy<Value = Json> {
        let text = || r#"[a"\\\[\]{},: é]{0,4}"#;
        let leaf = prop_oneof![
            Just(Json::Null),
            any::<i8>().prop_map(|it| json!(it)),
            text().prop_map(Json::from)
        ];
        leaf.prop_recursive(4, 30, 4, move |inner| {
            prop_oneof![
                proptest::collection::vec(inner.clone(), 0..4).prop_map(Json::from),
                proptest::collection::btree_map(text(), inner, 0..4).prop_map(|it| json!(it)),
            ]
        })
    }

    proptest! {
        #![proptest_config(crate::seeded(500))]

        #[test]
        fn the_children_are_those_that_serde_json_finds(json in any_json(), is_pretty: bool) {
            let text = if is_pretty { format!("{json:#}") } else { json.to_string() };
            let mut due = Vec::new();
            let _ = for_each_member(&text, |key, value| due.push((key.to_owned(), value)));
            let _ = for_each_element(&text, |value| due.push((String::new(), value)));
            let found = Children::of(&Value::Text(text.as_str().into()));
            prop_assert_eq!(found.is_some(), json.is_array() || json.is_object());
            let found: Vec<_> = found.into_iter().flatten().map(|(key, value)| (key.as_str().to_owned(), value)).collect();
            prop_assert_eq!(found, due);
        }
    }
}
