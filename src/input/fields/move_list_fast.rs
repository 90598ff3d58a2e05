//! The fast twin of [`MoveList::read_slow`], for a JSON move list, which is most of the bytes of a log.
//!
//! It knows only the common forms: pairs of small numbers, names, and flat objects. On anything else
//! it gives up and [`MoveList::read_slow`] starts again. A property test holds the two equal.

use std::ops::Range;

use super::same_shape::{self, Model};
use super::{MoveList, move_text};
use crate::input::fields::{Cursor, Field, Options};
use crate::input::text;
use crate::limits::MAX_CELLS;
use crate::record::Style;

/// A number, and where it stands.
type Number = (i16, Range<usize>);

/// Reads the list at the start of `text`, and returns it with its length.
#[inline]
pub fn read_fast(text: &str, options: &Options) -> Option<(MoveList, usize)> {
    let mut cursor = Cursor::new(text);
    cursor.take(b'[')?;
    let mut list = MoveList::default();
    list.points.reserve((text.len() / 5).min(MAX_CELLS));
    if cursor.take(b']').is_some() {
        return Some((list, cursor.offset()));
    }
    loop {
        let (first, start) = (cursor.peek()?, cursor.offset());
        let numbers = match first {
            b'[' => Some((pair(&mut cursor)?, Style::Pair)),
            b'0'..=b'9' if options.coordinates.cell_index => {
                list.push_cell_number(
                    cursor.simple_scalar().filter(|it| it.len() < 5 && !it.contains('.'))?,
                    options.coordinates,
                );
                None
            }
            b'"' => names(&mut cursor, &mut list).map(|()| None)?,
            _ => Some((object(&mut cursor, &mut list, options)?, Style::Labelled)),
        };
        if let Some(([(x, _), (y, _)], style)) = numbers {
            list.push_numbers(x, y, style, options.coordinates);
        }
        if cursor.take(b',').is_none() {
            cursor.take(b']')?;
            return Some((list, cursor.offset()));
        }
        if let Some(([(_, x), (_, y)], style)) = numbers.filter(|_| {
            list.points.len() == 1 && list.movers.is_empty() && !list.numbers.is_in_use()
        }) {
            cursor.peek()?;
            let y_first = y.start < x.start;
            let model = Model {
                whole: start..cursor.offset(),
                numbers: if y_first { [y, x] } else { [x, y] },
            };
            cursor.advance(
                same_shape::read(text.as_bytes(), &model, &mut list.points) - model.whole.end,
            );
            if y_first || options.coordinates != Default::default() {
                for point in &mut list.points[1..] {
                    let (x, y) = if y_first { (point.y, point.x) } else { (point.x, point.y) };
                    *point = options.coordinates.point(x, y, style);
                }
            }
        }
    }
}

#[inline]
fn number(cursor: &mut Cursor) -> Option<Number> {
    let start = cursor.peek().map(|_| cursor.offset())?;
    Some((cursor.small_number()?, start..cursor.offset()))
}

#[inline]
fn pair(cursor: &mut Cursor) -> Option<[Number; 2]> {
    cursor.take(b'[')?;
    let first = number(cursor)?;
    cursor.take(b',')?;
    let second = number(cursor)?;
    cursor.take(b']').map(|()| [first, second])
}

/// One name or, while they are as short as can be, several.
#[inline]
fn names(cursor: &mut Cursor, list: &mut MoveList) -> Option<()> {
    let split = |&[open, letter, digit, close, comma]: &[u8; 5]| {
        (letter, digit, [open, close, comma] == *b"\"\",")
    };
    cursor.advance(move_text::short_names(cursor.bytes(), &mut list.points, split));
    list.push(move_text::name(cursor.unescaped_string()?.as_bytes())?, Style::Name);
    Some(())
}

/// The x and y of an object.
fn object(cursor: &mut Cursor, list: &mut MoveList, options: &Options) -> Option<[Number; 2]> {
    const NUMBERS: [Field; 3] = [Field::Turn, Field::MoveNumber, Field::Sequence];
    cursor.take(b'{')?;
    let (mut x, mut y, mut player, mut colour, mut turn) = (None, None, None, None, None);
    loop {
        let role = options.schema.role(cursor.key()?);
        let is_first = match () {
            () if role.is_only(Field::X) => x.replace(number(cursor)?).is_none(),
            () if role.is_only(Field::Y) => y.replace(number(cursor)?).is_none(),
            () if role.is_only(Field::Player) => player.replace(cursor.simple_scalar()?).is_none(),
            () if role.is_only(Field::Colour) => colour.replace(cursor.simple_scalar()?).is_none(),
            () if let Some(&field) = NUMBERS.iter().find(|&&field| role.is_only(field)) => {
                turn.replace((field, cursor.simple_scalar()?)).is_none()
            }
            () => {
                role.inner.is_none()
                    && !role.fields().any(Field::is_of_a_move)
                    && cursor.simple_scalar().is_some()
            }
        };
        if !is_first {
            return None;
        }
        if cursor.take(b',').is_none() {
            break;
        }
    }
    cursor.take(b'}')?;
    turn.is_none_or(|(field, turn)| list.number_move(field, text::trim(turn))).then_some(())?;
    player.inspect(|player| list.name_mover(text::trim(player)));
    colour.inspect(|colour| list.name_colour(text::trim(colour)));
    Some([x?, y?])
}
