//! The fast twin of `scan`: finds the end of a record that lies on one line by its braces alone. That
//! matters because framing is the one step that cannot run in parallel.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::scan::End;

static END_OF_GAMES: LazyLock<[Finder; 2]> =
    LazyLock::new(|| [Finder::new("ames\""), Finder::new("AMES\"")]);
static ESCAPED_QUOTE: LazyLock<Finder> = LazyLock::new(|| Finder::new("\\\""));

/// Whether the key `games` may stand in the text, in any of its usual letter cases.
#[inline]
fn may_wrap(object: &[u8]) -> bool {
    let is_games = |at: usize| at > 0 && object[at - 1] | 0x20 == b'g';
    END_OF_GAMES.iter().any(|end| end.find_iter(object).any(is_games))
}

/// The length of the object that opens `data`, with a line feed after it. `Stopped` means that the
/// object is not simple enough. It may hold others only if it stands outside any list, and a wrapper's
/// list would have its usual name.
#[inline]
pub fn scan_fast(data: &[u8], may_hold_others: bool) -> End {
    let Some(len) = memchr::memchr3(b'}', b'\n', b'\r', data).map(|at| at + 1) else {
        return End::Open;
    };
    let object = &data[..len];
    // What follows its first inner bracket, if it has one.
    let inner = memchr::memchr2(b'{', b'[', &object[1..]).map(|at| &object[at + 1..]);
    if inner.is_some_and(|inner| memchr::memchr(b'{', inner).is_some()) {
        return if may_hold_others { whole_line(data) } else { End::Stopped };
    }
    // The list of a wrapper that holds no object is most likely empty.
    if may_hold_others
        && object.len() < 1000
        && inner.is_some_and(has_empty_list)
        && may_wrap(object)
    {
        return End::Stopped;
    }
    let is_outside_string = || {
        memchr::memchr_iter(b'"', object).count().is_multiple_of(2)
            && memchr::memchr(b'\\', object).is_none()
    };
    match data[len - 1..] {
        [b'}', b'\n', ..] => End::Closed(len + 1),
        [b'}'] => End::Open,
        [b'}', next, ..] if next == b'\r' || is_outside_string() => End::Closed(len),
        _ => End::Stopped,
    }
}

/// Whether the list with which the text starts is empty, or else its last one.
#[inline]
fn has_empty_list(text: &[u8]) -> bool {
    let is_empty = |at: usize| text[at + 1..].trim_ascii_start().starts_with(b"]");
    is_empty(0) || memchr::memrchr(b'[', text).is_some_and(is_empty)
}

/// It gives up at a depth of 8, or a long line of records that never close would be scanned again for each.
fn whole_line(data: &[u8]) -> End {
    const MATTERS: [bool; 256] = crate::byte_table!(b'{' | b'}' | b'"' | b'\n' | b'\r');
    let (mut depth, mut in_string) = (0, false);
    let mut closes = |byte: u8| {
        match byte {
            b'"' => in_string = !in_string,
            b'{' | b'}' if in_string => {}
            b'{' => depth += 1,
            b'}' => depth -= 1,
            _ => depth = -1,
        }
        !(1..=8).contains(&depth)
    };
    // Most of a record is its moves, in which nothing matters. This test takes 16 bytes in one step.
    let may_matter = |chunk: &[u8]| {
        let is_sign = |byte: u8| (byte >= b'{') | (byte == b'"') | (byte <= b'\r');
        chunk
            .first_chunk::<16>()
            .is_none_or(|bytes| bytes.iter().fold(false, |any, &byte| any | is_sign(byte)))
    };
    let end = data.chunks(16).enumerate().filter(|(_, chunk)| may_matter(chunk)).find_map(
        |(place, chunk)| {
            Some(
                16 * place
                    + chunk.iter().position(|&byte| MATTERS[usize::from(byte)] && closes(byte))?,
            )
        },
    );
    let Some(len) = end.map(|at| at + 1) else { return End::Open };
    match data.get(len) {
        None => End::Open,
        Some(b'\n' | b'\r')
            if depth == 0
                && !may_wrap(&data[..len])
                && ESCAPED_QUOTE.find(&data[..len]).is_none() =>
        {
            End::Closed(len + 1)
        }
        Some(_) => End::Stopped,
    }
}

/// Where the text starts with valid JSON, a fast scan that comes to an end agrees with the slow one.
#[cfg(any(test, fuzzing))]
pub fn assert_twins_agree(log: &[u8]) {
    use super::scan::{ignore_keys, scan};

    let mut values = serde_json::Deserializer::from_slice(log).into_iter::<serde::de::IgnoredAny>();
    let is_valid = log.starts_with(b"{") && matches!(values.next(), Some(Ok(_)));
    for may_hold_others in [false, true].into_iter().filter(|_| is_valid) {
        if let (End::Closed(len), slow @ End::Closed(_)) =
            (scan_fast(log, may_hold_others), scan(log, false, 128, ignore_keys))
        {
            assert_eq!(End::Closed(log[..len].trim_ascii_end().len()), slow);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use serde_json::json;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn a_fast_scan_ends_where_a_scan_does(
            text in r#"[a{}"\\\n,]{0,5}(a{14,40}[{}]?)?"#,
            nested: bool,
            before_the_end in prop::sample::select(&["", "\n"][..]),
            may_hold_others: bool,
            after in r"(\n|\r\n|,|,\n| )\{\}\n",
        ) {
            let inner = if nested { json!({ "name": text }) } else { json!([text]) };
            let mut log = json!({ "id": text, "more": inner }).to_string();
            log.insert_str(log.len() - 1, before_the_end);
            log += &after;
            assert_twins_agree(log.as_bytes());
            if !matches!(scan_fast(log.as_bytes(), may_hold_others), End::Closed(_)) {
                prop_assert!(nested || !before_the_end.is_empty() || text.contains(['{', '}', '"', '\\', '\n']), "{}", log);
            }
        }
    }
}
