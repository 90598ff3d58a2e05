//! JSON Lines, and what loggers write round them.

use std::sync::LazyLock;

use memchr::memmem::Finder;

use super::holders::names_moves;
use crate::input::fields::Schema;
use crate::input::formats::{pgn, sgf};
use crate::input::text;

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

/// Whether an object with a key opens on the first line of the text, which has this length. Its quotes may be
/// escaped or single, and its key may stand on the next line.
pub fn may_open_a_record(text: &[u8], line_len: usize) -> bool {
    memchr::memchr_iter(b'{', &text[..line_len]).any(|brace| {
        let after = &text[brace + 1..text.len().min(brace + 128)];
        matches!(after.trim_ascii_start(), [b'"' | b'\'', ..] | [b'\\', b'"', ..])
    })
}

/// Whether the brace with which a line starts opens no record, although a later one does.
pub fn opens_a_prefix(text: &[u8]) -> bool {
    text.get(1) != Some(&b'"') && prefix_len(text::first_line(text)).is_some()
}

/// The length of what a logger has written before a line's JSON. The rest of a record that has lost its
/// start is no prefix: it has a key, ends a list of pairs, or closes a brace.
pub fn prefix_len(line: &[u8]) -> Option<usize> {
    let opens_json = |&at: &usize| matches!(line[at + 1..].trim_ascii_start(), [] | [b'"', ..]);
    let brace = memchr::memchr_iter(b'{', line).find(opens_json)?;
    let prefix = line[..brace].trim_ascii_end().strip_suffix(b"[").unwrap_or(&line[..brace]);
    let has_a_key = memchr::memchr_iter(b':', prefix).any(|at| prefix[..at].ends_with(b"\""));
    let is_a_list =
        prefix.trim_ascii_end().ends_with(b"]]") && !prefix.iter().any(u8::is_ascii_alphabetic);
    let is_whole = !has_a_key
        && !is_a_list
        && braces_pair_up(prefix)
        && !may_open_a_record(prefix, prefix.len());
    (is_whole && !prefix.trim_ascii().is_empty()).then_some(prefix.len())
}

pub fn has_a_word(text: &[u8]) -> bool {
    !text.starts_with(b"\"") && text.iter().any(u8::is_ascii_alphanumeric)
}

/// Whether a line is only words, with nothing that could be a record or the rest of one. It may have `{id}`.
pub fn is_a_loggers_own(line: &[u8]) -> bool {
    let first = memchr::memchr(b'{', line).unwrap_or(line.len());
    let mut insides =
        line[first..].split(|&byte| byte == b'{').map(|it| it.split(|&byte| byte == b'}').next());
    !line.starts_with(b"{\"")
        && braces_pair_up(line)
        && insides.all(|it| it.is_none_or(|it| memchr::memchr2(b':', b'"', it).is_none()))
        && !(line.starts_with(b"[") && pgn::starts_game(line))
        && !memchr::memmem::find_iter(line, b"(;").any(|at| sgf::starts_game(&line[at..]))
}

fn braces_pair_up(text: &[u8]) -> bool {
    let depth = memchr::memchr2_iter(b'{', b'}', text).try_fold(0_usize, |depth, at| {
        if text[at] == b'{' { Some(depth + 1) } else { depth.checked_sub(1) }
    });
    depth == Some(0)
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
