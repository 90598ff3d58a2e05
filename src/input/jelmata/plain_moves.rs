//! The fast way through a JSON move list, which is most of the bytes of a log.
//!
//! It knows only the plain forms: pairs of small numbers, names, and flat objects. On anything else
//! it gives up and [`MoveList::read_any`] starts again. A property test holds the two equal.

use super::{MoveList, move_text};
use crate::input::Options;
use crate::input::fields::Field;
use crate::input::json::Cursor;
use crate::record::Style;

/// Reads the list at the start of `text`, and returns it with its length.
#[inline]
pub fn read(text: &str, options: &Options) -> Option<(MoveList, usize)> {
    let mut cursor = Cursor::new(text);
    cursor.take(b'[')?;
    let mut list = MoveList::default();
    list.points.reserve((text.len() / 5).min(64 * 64));
    if cursor.take(b']').is_some() {
        return Some((list, cursor.offset()));
    }
    loop {
        match cursor.peek()? {
            b'[' => {
                cursor.take(b'[')?;
                let first = cursor.small_number()?;
                cursor.take(b',')?;
                let second = cursor.small_number()?;
                cursor.take(b']')?;
                list.push_numbers(first, second, Style::Pair, options.coordinates);
            }
            b'"' => list.push(move_text::name(cursor.plain_string()?.as_bytes())?, Style::Name),
            _ => object(&mut cursor, &mut list, options)?,
        }
        if cursor.take(b',').is_none() {
            cursor.take(b']')?;
            return Some((list, cursor.offset()));
        }
    }
}

fn object(cursor: &mut Cursor, list: &mut MoveList, options: &Options) -> Option<()> {
    cursor.take(b'{')?;
    let (mut x, mut y, mut player) = (None, None, None);
    loop {
        let role = options.schema.role(cursor.key()?);
        let is_first = match () {
            () if role.is_only(Field::X) => x.replace(cursor.small_number()?).is_none(),
            () if role.is_only(Field::Y) => y.replace(cursor.small_number()?).is_none(),
            () if role.is_only(Field::Player) => player.replace(cursor.plain_scalar()?).is_none(),
            () if [Field::X, Field::Y, Field::Player, Field::Move]
                .iter()
                .any(|&field| role.is(field)) =>
            {
                false
            }
            () => cursor.plain_scalar().is_some(),
        };
        if !is_first {
            return None;
        }
        if cursor.take(b',').is_none() {
            break;
        }
    }
    cursor.take(b'}')?;
    if let Some(player) = player {
        list.name_mover(crate::input::text::trim(player));
    }
    list.push_numbers(x?, y?, Style::Labelled, options.coordinates);
    Some(())
}
