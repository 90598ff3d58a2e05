//! Which format a file is in: by its name, else by its content.

use std::path::Path;

use super::{pgn, sgf, table};
use crate::input::{Schema, text};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Strictly one record a line. Only ever asked for: `Json` reads such files too.
    JsonLines,
    Json,
    Csv,
    Pgn,
    Sgf,
}

impl Format {
    /// The format that a name's extension stands for, looking through `.gz` and `.zst`.
    pub fn of_name(path: &Path) -> Option<Format> {
        match path.extension()?.to_ascii_lowercase().as_encoded_bytes() {
            b"gz" | b"zst" => Format::of_name(Path::new(path.file_stem()?)),
            b"jsonl" | b"ndjson" | b"json" => Some(Format::Json),
            b"csv" | b"tsv" => Some(Format::Csv),
            b"pgn" => Some(Format::Pgn),
            b"sgf" => Some(Format::Sgf),
            _ => None,
        }
    }

    /// The format of a file that starts with `head`.
    pub fn of_content(head: &[u8], schema: &Schema) -> Option<Format> {
        let start = &head[text::padding(head)..];
        let has_line =
            |test: fn(&[u8]) -> bool| text::lines(start).any(|line| test(line.trim_ascii_start()));
        let is_json = |text: &[u8]| match text.split_first() {
            Some((b'{', rest)) => matches!(rest.trim_ascii_start(), [] | [b'"' | b'}', ..]),
            Some((b'[', rest)) => matches!(rest.trim_ascii_start(), [] | [b'{' | b'[' | b']', ..]),
            _ => false,
        };
        Some(match () {
            () if start.is_empty() || is_json(start) => Format::Json,
            () if pgn::starts_game(start) => Format::Pgn,
            () if sgf::starts_game(start) => Format::Sgf,
            () if table::Layout::find(head, schema).is_ok() => Format::Csv,
            () if has_line(|line| {
                line.starts_with(b"{\"") || line == b"{" || line.starts_with(b"[{")
            }) =>
            {
                Format::Json
            }
            () if memchr::memchr_iter(b'(', start).any(|at| sgf::starts_game(&start[at..])) => {
                Format::Sgf
            }
            () if has_line(pgn::starts_game) => Format::Pgn,
            // A table with no usable header, about which the CSV reader has most to say.
            () if text::first_line(start).iter().any(|byte| table::SEPARATORS.contains(byte)) => {
                Format::Csv
            }
            () => return None,
        })
    }
}

/// Whether a file starts as this program's own CSV or JSON does.
pub fn is_report(head: &[u8]) -> bool {
    const MARKS: [&[u8]; 3] = [b"forfeit_symmetries", b"forfeit_rate", b"\"finding\":"];
    let mut first_lines = text::lines(head).take(2);
    first_lines.any(|line| MARKS.iter().any(|mark| memchr::memmem::find(line, mark).is_some()))
}
