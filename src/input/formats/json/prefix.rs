//! What a logger writes before a line's JSON, and the lines in which it writes none.

use crate::input::framing::Step;
use crate::problem::Passed;

const MAX_PREFIX: usize = 1024;

/// The step over a prefix or a whole line of a logger's, if the data starts with one.
pub fn step(data: &[u8], last: bool) -> Option<Step> {
    let end = data.iter().take(MAX_PREFIX).position(|byte| b"{}\n\r".contains(byte));
    if end.is_some_and(|at| data[at] == b'{') {
        let is_known =
            last || data.len() > MAX_PREFIX || data[end? + 1..].trim_ascii_start().len() > 1;
        return if is_known { prefix_len(data).map(Step::Skip) } else { Some(Step::Open) };
    }
    if !starts_with_a_timestamp(data) {
        return (end.is_none() && !last && data.len() < MAX_PREFIX).then_some(Step::Open);
    }
    let Some(len) =
        data.iter().position(|byte| b"{}\n\r".contains(byte)).or(last.then_some(data.len()))
    else {
        return Some(Step::Open);
    };
    (!matches!(data.get(len), Some(b'{' | b'}')))
        .then(|| Step::PassOver(len, Box::new(Passed::LogLine.once())))
}

pub fn has_a_prefix(line: &[u8]) -> bool {
    prefix_len(line).is_some()
}

/// The rest of a record that has lost its start is no prefix: it has a key, or closes a bracket.
fn prefix_len(data: &[u8]) -> Option<usize> {
    let brace = memchr::memchr(b'{', &data[..data.len().min(MAX_PREFIX)])?;
    let starts_a_key =
        matches!(data[brace + 1..].trim_ascii_start(), [b'"', next, ..] if *next != b'"');
    let prefix = data[..brace].trim_ascii_end().strip_suffix(b"[").unwrap_or(&data[..brace]);
    let (mut depth, mut previous) = (0_i32, 0);
    let is_whole = prefix.iter().all(|&byte| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth >= 0 && byte != b'}' && [std::mem::replace(&mut previous, byte), byte] != *b"\":"
    });
    (starts_a_key
        && is_whole
        && depth == 0
        && prefix.iter().any(u8::is_ascii_alphanumeric)
        && !prefix.starts_with(b"\""))
    .then_some(prefix.len())
}

/// `2026-01-05`, `2026/01/05`, `05.01.2026`, `10:00:00`, `Jan  5 10:00:00` or Unix time, perhaps after a `[`.
fn starts_with_a_timestamp(data: &[u8]) -> bool {
    const SHAPES: [&[u8]; 9] = [
        b"0000-00-00",
        b"0000/00/00",
        b"00.00.0000",
        b"00/00/0000",
        b"00/aaa/0000",
        b"00:00:00",
        b"aaa 00 00:00",
        b"aaa  0 00:00",
        b"0000000000",
    ];
    let line = data.strip_prefix(b"[").unwrap_or(data);
    let fits = |(&due, byte): (&u8, &u8)| match due {
        b'0' => byte.is_ascii_digit(),
        b'a' => byte.is_ascii_alphabetic(),
        _ => *byte == due,
    };
    SHAPES.iter().any(|shape| line.len() >= shape.len() && shape.iter().zip(line).all(fits))
}
