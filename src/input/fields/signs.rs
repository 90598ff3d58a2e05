//! Whether a record that could not be read has anything of a game in it, at any depth.

use super::field::{Field, with_folded};
use super::move_reader::read_moves;
use super::options::Options;
use super::schema::Purpose;
use super::value::{Value, for_each_child};

/// Past this depth, a value is taken to have a sign.
const MAX_DEPTH: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Nothing,
    /// An id, a size, a player or a result.
    Label,
    Move,
    /// A field of moves, or a value under any name that reads as several.
    Moves,
}

/// The strongest sign among some named values.
pub fn in_record(names: &[impl AsRef<str>], values: &[Value], options: &Options) -> Sign {
    let signs = names
        .iter()
        .zip(values)
        .map(|(name, value)| in_value(name.as_ref(), value.as_str(), 0, options));
    signs.max().unwrap_or(Sign::Nothing)
}

fn in_value(name: &str, text: &str, depth: usize, options: &Options) -> Sign {
    if text.is_empty() {
        return Sign::Nothing;
    }
    let mut field = with_folded(name, Field::spelled);
    options.schema.for_each_use(name, Purpose::Game, |it| {
        field = it.target.field().filter(|_| it.path.is_none()).or(field)
    });
    let count_moves = || {
        Some(read_moves(text, options))
            .filter(|it| it.fault.is_none())
            .map_or(0, |it| it.points.len())
    };
    let mut sign = match field {
        Some(Field::Moves)
            if !text.starts_with(|it: char| it.is_ascii_digit()) || count_moves() > 0 =>
        {
            return Sign::Moves;
        }
        _ if text.len() >= 8 && count_moves() >= 3 => return Sign::Moves,
        Some(Field::Move | Field::X) => Sign::Move,
        _ if text.len() <= 4
            && count_moves() == 1
            && matches!(&*super::fold(name), "cell" | "square" | "position") =>
        {
            Sign::Move
        }
        Some(
            Field::Id
            | Field::Size
            | Field::P1
            | Field::P2
            | Field::Players
            | Field::Player
            | Field::Result,
        ) => Sign::Label,
        _ => Sign::Nothing,
    };
    // A string may hold JSON too, perhaps after a logger's prefix.
    let json = if text.starts_with('[') && !text.contains("] ") {
        text
    } else {
        &text[text.find('{').unwrap_or(0)..]
    };
    for_each_child(json, |key, child| {
        sign = match depth {
            _ if sign == Sign::Moves => sign,
            MAX_DEPTH => sign.max(Sign::Label),
            _ => sign.max(in_value(key, child.as_str(), depth + 1, options)),
        };
    });
    sign
}
