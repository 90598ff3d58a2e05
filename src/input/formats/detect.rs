//! What a file is, by its content.

use super::{InputFormat, json, pgn, sgf, table};
use crate::input::fields::Options;
use crate::input::source::Window;
use crate::input::text;
use crate::problem::Cause;

/// How a baseline starts, before its version.
pub const BASELINE_MARK: &str = "# mirror-audit baseline ";

pub fn of_content(window: &Window, options: &Options) -> Option<InputFormat> {
    let start = &window.head()[text::padding(window.head())..];
    let mut lines = text::lines(start).map(<[u8]>::trim_ascii_start);
    let opens_json = match start.split_first() {
        Some((b'{', rest)) => matches!(rest.trim_ascii_start(), [] | [b'"' | b'}', ..]),
        Some((b'[', rest)) => matches!(rest.trim_ascii_start(), [] | [b'{' | b'[' | b']', ..]),
        other => other.is_none(),
    };
    let is_json = |line: &[u8]| {
        matches!(line, [b'{'] | [b'{', b'"', ..] | [b'[', b'{', ..])
            || json::prefix_len(line).is_some()
    };
    if opens_json {
        Some(InputFormat::Json)
    } else if pgn::starts_game(start) {
        Some(InputFormat::Pgn)
    } else if sgf::starts_game(start) {
        Some(InputFormat::Sgf)
    } else if table::has_a_header(window, options) {
        Some(InputFormat::Csv)
    } else if text::lines(start).map(<[u8]>::trim_ascii_start).any(is_json) {
        Some(InputFormat::Json)
    } else if memchr::memchr_iter(b'(', start).any(|at| sgf::starts_game(&start[at..])) {
        Some(InputFormat::Sgf)
    } else if lines.any(pgn::starts_game) {
        Some(InputFormat::Pgn)
    } else {
        // A table with no usable header, about which the reader of tables has most to say.
        let has_cells = text::first_line(start).iter().any(|byte| table::SEPARATORS.contains(byte));
        has_cells.then_some(InputFormat::Csv)
    }
}

/// Whether a file starts as this program's own CSV or JSON does.
pub fn is_report(head: &[u8]) -> bool {
    const MARKS: [&[u8]; 6] = [
        b"stands_out",
        b"copied,playable",
        b"\"playable\":",
        b"opening_pairs",
        b"forfeit_rate",
        b"\"finding\":",
    ];
    let mut first_lines = text::lines(head).take(2);
    first_lines.any(|line| MARKS.iter().any(|mark| memchr::memmem::find(line, mark).is_some()))
}

/// Why a file cannot be read that is text, and only stands for games or holds them as XML.
pub fn stand_in(head: &[u8]) -> Option<Cause> {
    let start = &head[text::padding(head)..];
    let is_an_old_workbook = start.starts_with(b"<")
        && memchr::memmem::find(
            &start[..start.len().min(2048)],
            b"schemas-microsoft-com:office:spreadsheet",
        )
        .is_some();
    let cure = "save it as .xlsx";
    (start.starts_with(b"version https://git-lfs.").then_some(Cause::LfsPointer))
        .or(is_an_old_workbook
            .then_some(Cause::UnsupportedKind { kind: "an Excel 2003 XML workbook", cure }))
}

pub fn is_baseline(head: &[u8]) -> bool {
    head[text::padding(head)..].starts_with(BASELINE_MARK.as_bytes())
}

/// Text has next to no control characters, though exports and crashes pad it with NULs.
pub fn is_binary(head: &[u8]) -> bool {
    let sample = &head[..head.len().min(512)];
    let controls =
        sample.iter().filter(|byte| matches!(byte, 1..=8 | 0x0e..=0x19 | 0x1c..=0x1f)).count();
    let is_a_damaged_log =
        matches!(head[text::padding(head)..], [b'{', b'"', ..] | [b'(', b';', ..]);
    controls >= 3 && controls * 25 > sample.len() && !is_a_damaged_log
}

/// Whether every other byte is a NUL, as in no UTF-8 text.
pub fn is_wide(head: &[u8]) -> bool {
    let (pairs, _) = head.as_chunks::<2>();
    pairs.len() >= 4 && pairs[..4].iter().all(|pair| matches!(pair, [b'\t'..=b'~', 0]))
}
