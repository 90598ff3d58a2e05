//! A chess or Go game in the text that it came in, as UTF-8.

use encoding_rs::UTF_8;

use crate::record::{ChessMoves, GoMoves, Record};

pub fn write_pgn(record: &Record, moves: &ChessMoves, out: &mut Vec<u8>) {
    out.extend_from_slice(String::from_utf8_lossy(&record.source).trim().as_bytes());
    // With no mark after its moves, the game would run on into a next one that has no tags.
    if let Some(mark) = moves.missing_mark {
        out.push(b'\n');
        out.extend_from_slice(mark.as_bytes());
    }
    out.extend_from_slice(b"\n\n");
}

pub fn write_sgf(record: &Record, moves: &GoMoves, out: &mut Vec<u8>) {
    let source = &*record.source;
    let decoded = |bytes| moves.charset.unwrap_or(UTF_8).decode_without_bom_handling(bytes).0;
    let around_the_property = moves
        .charset_property
        .as_ref()
        .and_then(|at| source.get(..at.start).zip(source.get(at.end..)));
    let text = match around_the_property {
        Some((before, after)) => format!("{}CA[UTF-8]{}", decoded(before), decoded(after)).into(),
        None if source.is_ascii() => decoded(source),
        // SGF takes text with no `CA` for Latin-1.
        None => decoded(source).replacen(';', ";CA[UTF-8]", 1).into(),
    };
    out.extend_from_slice(text.trim().as_bytes());
    out.push(b'\n');
}
