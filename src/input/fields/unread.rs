//! What is said of a record whose moves or size could not be read: the keys that it has, or the game that it is of.

use super::field::{Field, fold, with_folded};
use super::value::{Value, for_each_child};
use crate::problem::{Cause, Keys};
use crate::record::Record;

const CHESS_NAMES: [&str; 8] =
    ["pgn", "fen", "initialfen", "eco", "openingeco", "tcn", "timeclass", "perf"];
const GO_NAMES: [&str; 2] = ["sgf", "komi"];

/// Makes the record's fault say more, if that may only mean that its values are under other names.
#[cold]
pub fn explain(record: &mut Record, names: &[impl AsRef<str>], values: &[Value]) {
    let Some(fault) = record.problems.fault() else { return };
    let with_keys = match fault.cause {
        Cause::NoMoves { .. } => Some(Cause::NoMoves { keys: Keys::new(names) }),
        Cause::NoSize { .. } => Some(Cause::NoSize { keys: Keys::new(names) }),
        Cause::MovesAreCounted { .. } | Cause::DisputedMoves | Cause::NotTwoPlayers { .. } => None,
        Cause::NotAMove { .. } | Cause::BareNumber { .. } | Cause::NoCoordinates { .. }
            if fault.at.turn < Some(30) =>
        {
            None
        }
        _ => return,
    };
    let other = other_game(names, values).inspect(|_| record.moves.clear());
    other.or(with_keys).into_iter().for_each(|cause| record.problems.overrule(cause));
}

/// The JSON or CSV of a chess or Go site has moves that Jelmata's rules would happily replay.
pub fn other_game(names: &[impl AsRef<str>], values: &[Value]) -> Option<Cause> {
    let mut keys: Vec<String> = names.iter().take(400).map(|name| fold(name.as_ref())).collect();
    for object in values.iter().map(Value::as_str).filter(|it| it.starts_with('{')).take(40) {
        for_each_child(object, |key, _| keys.push(fold(key)));
    }
    let has = |names: &[&str]| keys.iter().any(|key| names.contains(&&**key));
    let has_side = |side: &str| keys.iter().any(|key| key.starts_with(side));
    let column = names
        .iter()
        .position(|name| with_folded(name.as_ref(), Field::spelled) == Some(Field::Moves));
    let moves = column.and_then(|column| values.get(column)).map_or("", Value::as_str);
    let words =
        moves.split([' ', ',', '"', '[', ']']).filter(|it| it.starts_with(char::is_alphabetic));
    let words: Vec<&[u8]> = words.map(str::as_bytes).take(30).collect();
    let opens_with_pawns =
        matches!(words[..], [[b'a'..=b'h', b'3' | b'4'], [b'a'..=b'h', b'5' | b'6'], ..]);
    let is_chess = has(&CHESS_NAMES)
        || words.iter().any(|word| is_only_chess(word))
        || (has_side("white") && has_side("black") && (opens_with_pawns || has(&["variant"])));
    if has(&GO_NAMES) {
        return Some(Cause::OtherGame { game: "Go", format: "SGF" });
    }
    is_chess.then_some(Cause::OtherGame { game: "chess", format: "PGN" })
}

/// Castling, a capture, a piece's move, or a move from one square to another.
fn is_only_chess(word: &[u8]) -> bool {
    matches!(
        word,
        [b'O', b'-', b'O', ..]
            | [b'K' | b'Q' | b'R' | b'B' | b'N' | b'a'..=b'h', b'x', b'a'..=b'h', b'1'..=b'8', ..]
            | [b'N' | b'Q' | b'K' | b'R', b'a'..=b'h', b'1'..=b'8', ..]
            | [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8']
    )
}
