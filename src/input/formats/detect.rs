//! Which format a file is in, by its content.

use super::{InputFormat, json, pgn, sgf, table};
use crate::input::fields::Options;
use crate::input::text;

/// The format of a file that starts with `head`.
pub fn of_content(head: &[u8], options: &Options) -> Option<InputFormat> {
    let start = &head[text::padding(head)..];
    let has_line =
        |test: fn(&[u8]) -> bool| text::lines(start).any(|line| test(line.trim_ascii_start()));
    let is_json = |text: &[u8]| match text.split_first() {
        Some((b'{', rest)) => matches!(rest.trim_ascii_start(), [] | [b'"' | b'}', ..]),
        Some((b'[', rest)) => matches!(rest.trim_ascii_start(), [] | [b'{' | b'[' | b']', ..]),
        _ => false,
    };
    Some(match () {
        () if start.is_empty() || is_json(start) => InputFormat::Json,
        () if pgn::starts_game(start) => InputFormat::Pgn,
        () if sgf::starts_game(start) => InputFormat::Sgf,
        () if table::Layout::find(head, &table::SEPARATORS, options).is_ok() => InputFormat::Csv,
        () if has_line(|line| {
            line.starts_with(b"{\"")
                || line == b"{"
                || line.starts_with(b"[{")
                || json::has_a_prefix(line)
        }) =>
        {
            InputFormat::Json
        }
        () if memchr::memchr_iter(b'(', start).any(|at| sgf::starts_game(&start[at..])) => {
            InputFormat::Sgf
        }
        () if has_line(pgn::starts_game) => InputFormat::Pgn,
        // A table with no usable header, about which the CSV reader has most to say.
        () if text::first_line(start).iter().any(|byte| table::SEPARATORS.contains(byte)) => {
            InputFormat::Csv
        }
        () => return None,
    })
}

/// Whether a file starts as this program's own CSV or JSON does.
pub fn is_report(head: &[u8]) -> bool {
    const MARKS: [&[u8]; 6] = [
        b"stands_out",
        b"copied,playable",
        b"\"playable\":",
        b"forfeit_symmetries",
        b"forfeit_rate",
        b"\"finding\":",
    ];
    let mut first_lines = text::lines(head).take(2);
    first_lines.any(|line| MARKS.iter().any(|mark| memchr::memmem::find(line, mark).is_some()))
}

/// How a baseline starts, before its version.
pub const BASELINE_MARK: &str = "# mirror-audit baseline ";

pub fn is_baseline(head: &[u8]) -> bool {
    head[text::padding(head)..].starts_with(BASELINE_MARK.as_bytes())
}
