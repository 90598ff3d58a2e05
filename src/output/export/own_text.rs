//! A chess or Go game in the text that it came in, as UTF-8.

use encoding_rs::UTF_8;

use crate::record::{GoMoves, Record};

const RESULT_MARKS: [&str; 6] = ["1-0", "0-1", "1/2", "½", "*", "0-0"];

pub fn write_pgn(record: &Record, out: &mut Vec<u8>) {
    let text = String::from_utf8_lossy(&record.source);
    let text = text.trim();
    let last_lines = text.rsplit(['\n', '\r']).take_while(|line| !line.starts_with('['));
    // With no mark after its moves, the game would run on into a next one that has no tags.
    let has_a_mark = last_lines
        .flat_map(str::split_whitespace)
        .take(64)
        .any(|word| RESULT_MARKS.iter().any(|mark| word.contains(mark)));
    [text, if has_a_mark { "" } else { "\n*" }, "\n\n"]
        .iter()
        .for_each(|part| out.extend_from_slice(part.as_bytes()));
}

pub fn write_sgf(record: &Record, moves: &GoMoves, out: &mut Vec<u8>) {
    let mut text = moves
        .charset
        .unwrap_or(UTF_8)
        .decode_without_bom_handling(&record.source)
        .0
        .trim()
        .to_owned();
    let is_a_property = |&at: &usize| text[..at].trim_end().ends_with([']', ';']);
    let charset = text.match_indices("CA[").map(|(at, _)| at).find(is_a_property);
    match charset.and_then(|at| Some(at..=at + text[at..].find(']')?)) {
        Some(property) => text.replace_range(property, "CA[UTF-8]"),
        // SGF takes text with no `CA` for Latin-1.
        None if !text.is_ascii() => text = text.replacen(';', ";CA[UTF-8]", 1),
        None => {}
    }
    out.extend_from_slice(text.as_bytes());
    out.push(b'\n');
}
