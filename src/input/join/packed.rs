//! The compact text in which values wait for the end of the run. Its numbers are written in ASCII, six bits
//! to a character, so that the whole is UTF-8.

use crate::input::fields::{Target, Value};

const END_OF_MOVE: u64 = 0;
const END_OF_REMARK: u64 = 1;
/// Stands before a value that is a JSON list or object.
const NESTED: u64 = 2;
const FIRST_TARGET: u64 = 3;
/// Set in each character of a number but its last.
const GOES_ON: u8 = 0x40;

#[inline]
pub fn push_number(packed: &mut Vec<u8>, mut number: u64) {
    while number >= u64::from(GOES_ON) {
        packed.push(number as u8 & 0x3f | GOES_ON);
        number >>= 6;
    }
    packed.push(number as u8);
}

#[inline(always)]
pub fn push_value(packed: &mut Vec<u8>, target: Target, text: &str, is_nested: bool) {
    let number = FIRST_TARGET + target.number() as u64;
    let is_simple = number < u64::from(GOES_ON) && !is_nested;
    match *text.as_bytes() {
        // Most values of a move are a digit or two, for which a call to copy them costs the most.
        [only] if is_simple => packed.extend_from_slice(&[number as u8, 1, only]),
        [first, second] if is_simple => packed.extend_from_slice(&[number as u8, 2, first, second]),
        ref bytes if is_simple && bytes.len() < GOES_ON.into() => {
            packed.extend_from_slice(&[number as u8, bytes.len() as u8]);
            packed.extend_from_slice(bytes);
        }
        _ => {
            if is_nested {
                push_number(packed, NESTED);
            }
            push_number(packed, number);
            push_number(packed, text.len() as u64);
            packed.extend_from_slice(text.as_bytes());
        }
    }
}

pub fn end_row(packed: &mut Vec<u8>, is_a_move: bool) {
    push_number(packed, if is_a_move { END_OF_MOVE } else { END_OF_REMARK });
}

/// What was packed, as the text that it is.
pub fn as_text(packed: &[u8]) -> &str {
    str::from_utf8(packed).expect("text and ASCII numbers make UTF-8")
}

pub enum Item<'a> {
    Value { target: Target, text: &'a str, is_nested: bool },
    EndOfRow { is_a_move: bool },
}

pub fn value(text: &str, is_nested: bool) -> Value<'_> {
    if is_nested { Value::Nested(text) } else { Value::Text(text.into()) }
}

pub struct Unpacker<'a> {
    packed: &'a str,
    at: usize,
}

impl<'a> Unpacker<'a> {
    pub fn new(packed: &'a str) -> Self {
        Unpacker { packed, at: 0 }
    }

    #[inline]
    pub fn number(&mut self) -> Option<u64> {
        let first = *self.packed.as_bytes().get(self.at)?;
        if first & GOES_ON == 0 {
            self.at += 1;
            return Some(first.into());
        }
        self.long_number()
    }

    #[inline]
    fn long_number(&mut self) -> Option<u64> {
        let mut number = 0;
        let mut shift = 0;
        loop {
            let byte = *self.packed.as_bytes().get(self.at)?;
            self.at += 1;
            number |= u64::from(byte & 0x3f) << shift;
            if byte & GOES_ON == 0 {
                return Some(number);
            }
            shift += 6;
        }
    }

    #[inline]
    pub fn text(&mut self, len: u64) -> Option<&'a str> {
        let start = self.at;
        self.at += len as usize;
        self.packed.get(start..self.at)
    }
}

impl<'a> Iterator for Unpacker<'a> {
    type Item = Item<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Item<'a>> {
        let first = self.number()?;
        if first < NESTED {
            return Some(Item::EndOfRow { is_a_move: first == END_OF_MOVE });
        }
        let is_nested = first == NESTED;
        let target = if is_nested { self.number()? } else { first } - FIRST_TARGET;
        let len = self.number()?;
        Some(Item::Value {
            target: Target::of_number(target as usize),
            text: self.text(len)?,
            is_nested,
        })
    }
}
