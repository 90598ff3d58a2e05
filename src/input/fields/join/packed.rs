//! The compact text in which a game's values wait for the end of the file.
//!
//! A value is its slot, its length and its text. The two numbers are written in control characters,
//! four bits to each, so that the whole is UTF-8 and has no other words than the log's own.

use crate::input::fields::{Role, Value};

const END_OF_ROW: usize = 0;
const END_OF_REMARK: usize = 1;
const FIRST_SLOT: usize = 2;
/// Set in each character of a number but its last.
const GOES_ON: u8 = 0x10;

pub enum Item<'a> {
    Value(Role, Value<'a>),
    EndOfRow,
    /// The end of a record that is about the game, and is meant to be no move.
    EndOfRemark,
}

#[inline]
pub fn push(packed: &mut String, slot: usize, text: &str, is_nested: bool) {
    push_number(packed, FIRST_SLOT + slot);
    push_number(packed, 2 * text.len() + usize::from(is_nested));
    match *text.as_bytes() {
        // Most values are one digit, which is not worth a call to copy it.
        [byte] => packed.push(char::from(byte & 0x7f)),
        _ => packed.push_str(text),
    }
}

#[inline]
pub fn end_row(packed: &mut String, is_remark: bool) {
    push_number(packed, if is_remark { END_OF_REMARK } else { END_OF_ROW });
}

#[inline]
pub fn items(mut packed: &str) -> impl Iterator<Item = Item<'_>> {
    std::iter::from_fn(move || {
        let slot = match take_number(&mut packed)? {
            END_OF_ROW => return Some(Item::EndOfRow),
            END_OF_REMARK => return Some(Item::EndOfRemark),
            number => number - FIRST_SLOT,
        };
        let number = take_number(&mut packed)?;
        let text;
        (text, packed) = packed.split_at_checked(number / 2)?;
        let value = if number % 2 == 1 { Value::Nested(text) } else { Value::Text(text.into()) };
        Some(Item::Value(Role::of_slot(slot), value))
    })
}

#[inline]
fn push_number(packed: &mut String, mut number: usize) {
    while number > 0xf {
        packed.push(char::from(number as u8 & 0xf | GOES_ON));
        number >>= 4;
    }
    packed.push(char::from(number as u8 & 0xf));
}

#[inline]
fn take_number(packed: &mut &str) -> Option<usize> {
    let mut number = 0;
    for (place, byte) in packed.bytes().enumerate() {
        number |= usize::from(byte & 0xf) << (4 * place);
        if byte & GOES_ON == 0 {
            *packed = packed.get(place + 1..)?;
            return Some(number);
        }
    }
    None
}
