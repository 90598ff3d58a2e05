//! JSON Lines, and what loggers write round them.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::holders::names_moves;
use crate::input::fields::Schema;
use crate::input::text;

const MAX_PREFIX: usize = 1024;

static EMPTY_LIST: LazyLock<Finder> = LazyLock::new(|| Finder::new("[]"));
static END_OF_GAMES: LazyLock<[Finder; 2]> =
    LazyLock::new(|| [Finder::new("ames\""), Finder::new("AMES\"")]);

/// The length, with its line break, of a line that can only be one record, whole or damaged. Nearly every
/// line is one, and so need not be parsed twice.
#[inline]
pub fn one_record(text: &[u8]) -> Option<usize> {
    let stop = 1 + memchr::memchr3(b'{', b'\n', b'\r', &text[1..])?;
    if text[stop] != b'{' {
        // A wrapper that holds no object holds an empty list.
        return (text[stop - 1] == b'}' && EMPTY_LIST.find(&text[..stop]).is_none())
            .then_some(stop + 1);
    }
    let end = stop + text::line_end(&text[stop..], false)?;
    let line = &text[..end];
    let mut depth = 0;
    let closed = memchr::memchr2_iter(b'{', b'}', line).find(|&at| {
        depth += if line[at] == b'{' { 1 } else { -1 };
        depth == 0
    });
    let may_go_on = matches!(text[end..].trim_ascii_start(), [] | [b',' | b']' | b'}', ..]);
    let may_wrap = END_OF_GAMES.iter().any(|word| word.find(line).is_some());
    (closed == Some(end - 1) && !may_go_on && !may_wrap).then_some(end + 1)
}

/// Where the next line starts that cannot be the rest of the damaged record with which the text begins.
pub fn next_record(text: &[u8], schema: &Schema) -> Option<usize> {
    text::later_lines(text).find(|&start| match text.get(start) {
        Some(b' ' | b'\t') => {
            names_moves(text::first_line(&text[start..]).trim_ascii_start(), schema)
        }
        first => first.is_some_and(|byte| !b"\r\n\"}],".contains(byte)),
    })
}

/// The length of what a logger has written before a line's JSON. The rest of a record that has lost its
/// start is no prefix: it has a key, or closes a bracket.
pub fn prefix_len(line: &[u8]) -> Option<usize> {
    let brace = memchr::memchr(b'{', &line[..line.len().min(MAX_PREFIX)])?;
    let starts_a_key =
        matches!(line[brace + 1..].trim_ascii_start(), [] | [b'"', ..=b'!' | b'#'.., ..]);
    let prefix = line[..brace].trim_ascii_end().strip_suffix(b"[").unwrap_or(&line[..brace]);
    let mut depth = 0;
    let never_closes_early = prefix.iter().all(|&byte| {
        depth += i32::from(byte == b'[') - i32::from(byte == b']');
        depth >= 0 && byte != b'}'
    });
    let has_a_key = prefix.starts_with(b"\"") || prefix.windows(2).any(|two| two == b"\":");
    let is_whole = never_closes_early && depth == 0 && !has_a_key;
    (starts_a_key && is_whole && prefix.iter().any(u8::is_ascii_alphanumeric))
        .then_some(prefix.len())
}

/// `2026-01-05`, `2026/01/05`, `05.01.2026`, `10:00:00`, `Jan  5 10:00:00` or Unix time, perhaps after a `[`.
pub fn starts_with_a_timestamp(line: &[u8]) -> bool {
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
    let line = line.strip_prefix(b"[").unwrap_or(line);
    let fits = |(&due, byte): (&u8, &u8)| match due {
        b'0' => byte.is_ascii_digit(),
        b'a' => byte.is_ascii_alphabetic(),
        _ => *byte == due,
    };
    SHAPES.iter().any(|shape| line.len() >= shape.len() && shape.iter().zip(line).all(fits))
}

pub fn has_a_brace(line: &[u8]) -> bool {
    memchr::memchr2(b'{', b'}', line).is_some()
}
