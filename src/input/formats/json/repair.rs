//! Rewrites text that is not quite JSON.

use super::scan::string_len;
use crate::input::fields::NON_NUMBERS;

/// The text with `null` for each bare `NaN` and `Infinity`, if it has any.
pub fn with_nulls(json: &str) -> Option<String> {
    let (mut repaired, mut copied, mut at) = (String::new(), 0, 0);
    while let Some(found) = memchr::memchr3(b'"', b'N', b'I', &json.as_bytes()[at..]) {
        at += found;
        let start = at - usize::from(json[..at].ends_with('-'));
        if json[at..].starts_with('"') {
            let Ok(len) = string_len(&json.as_bytes()[at + 1..]) else { break };
            at += len + 2;
        } else if let Some(word) = NON_NUMBERS.iter().find(|word| json[start..].starts_with(*word))
        {
            repaired.extend([&json[copied..start], "null"]);
            (copied, at) = (start + word.len(), start + word.len());
        } else {
            at += 1;
        }
    }
    (copied > 0).then(|| repaired + &json[copied..])
}

/// The start of a value up to its last whole element, with its brackets closed.
pub fn closed(json: &str) -> String {
    // The closers that are due, and the last comma with those that were due there.
    let (mut due, mut at, mut whole) = (Vec::new(), 0, (0, Vec::new()));
    while let Some(&byte) = json.as_bytes().get(at).filter(|_| due.len() < 64) {
        match byte {
            b'"' => at += string_len(&json.as_bytes()[at + 1..]).map_or(json.len(), |len| len + 1),
            b'{' => due.push('}'),
            b'[' => due.push(']'),
            b'}' | b']' => _ = due.pop(),
            b',' => whole = (at, due.clone()),
            _ => {}
        }
        at += 1;
    }
    json[..whole.0].chars().chain(whole.1.into_iter().rev()).collect()
}
