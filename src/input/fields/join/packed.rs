//! The compact text in which a game's values wait for the end of the file.
//!
//! A value is its slot, its length and its text. The numbers are written in control characters, so that
//! the whole is UTF-8 and has no other words than the log's own. A baseline's fingerprint relies on that.

const END_OF_ROW: usize = 0;
const END_OF_REMARK: usize = 1;
/// Stands before a value that is a JSON list or object.
const NESTED: usize = 2;
const FIRST_SLOT: usize = 3;
/// A smaller number is one character. A larger one follows this character, four bits at a time.
const LARGE: usize = 0x1f;
/// Set in each character of a large number but its last.
const GOES_ON: u8 = 0x10;

pub enum Item<'a> {
    Value {
        slot: usize,
        text: &'a str,
        is_nested: bool,
    },
    EndOfRow,
    /// The end of a record that is about the game, and is meant to be no move.
    EndOfRemark,
}

#[inline(always)]
pub fn push(packed: &mut Vec<u8>, slot: usize, text: &[u8]) {
    match (FIRST_SLOT + slot, text) {
        // The parts of a move are most often a digit or two, which are not worth a call to copy them.
        (slot @ ..LARGE, &[one]) => packed.extend_from_slice(&[slot as u8, 1, one]),
        (slot @ ..LARGE, &[one, two]) => packed.extend_from_slice(&[slot as u8, 2, one, two]),
        (slot, text) => {
            match slot.max(text.len()) {
                ..LARGE => packed.extend_from_slice(&[slot as u8, text.len() as u8]),
                _ => push_numbers(packed, [slot, text.len()]),
            }
            packed.extend_from_slice(text);
        }
    }
}

/// Says that the next value is a JSON list or object.
pub fn start_nested(packed: &mut Vec<u8>) {
    packed.push(NESTED as u8);
}

#[inline]
pub fn end_row(packed: &mut Vec<u8>, is_remark: bool) {
    packed.push(if is_remark { END_OF_REMARK } else { END_OF_ROW } as u8);
}

pub struct Items<'a>(pub &'a str);

impl<'a> Iterator for Items<'a> {
    type Item = Item<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<Item<'a>> {
        let mut at = 0;
        let (item, len) = match take_number(self.0, &mut at)? {
            END_OF_ROW => (Item::EndOfRow, 1),
            END_OF_REMARK => (Item::EndOfRemark, 1),
            first => {
                let is_nested = first == NESTED;
                let slot =
                    if is_nested { take_number(self.0, &mut at)? } else { first } - FIRST_SLOT;
                let len = take_number(self.0, &mut at)?;
                (Item::Value { slot, text: self.0.get(at..at + len)?, is_nested }, at + len)
            }
        };
        self.0 = self.0.get(len..)?;
        Some(item)
    }
}

#[inline(never)]
fn push_numbers(packed: &mut Vec<u8>, numbers: [usize; 2]) {
    for mut number in numbers {
        if number >= LARGE {
            packed.push(LARGE as u8);
            while number > 0xf {
                packed.push(number as u8 & 0xf | GOES_ON);
                number >>= 4;
            }
        }
        packed.push(number as u8);
    }
}

#[inline(always)]
fn take_number(packed: &str, at: &mut usize) -> Option<usize> {
    let mut take = || packed.as_bytes().get(*at).inspect(|_| *at += 1).copied();
    if let number @ ..LARGE = usize::from(take()?) {
        return Some(number);
    }
    let (mut number, mut shift) = (0, 0);
    loop {
        let byte = take()?;
        (number, shift) = (number | usize::from(byte & 0xf) << shift, shift + 4);
        if byte & GOES_ON == 0 {
            return Some(number);
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded(300))]

        #[test]
        fn values_come_back_with_only_control_characters_between_them(values in prop::collection::vec((0_usize..600, "[aé]{0,3}|a{20,40}|a{250,260}", any::<bool>()), 0..6)) {
            let mut packed = Vec::new();
            for (slot, text, is_nested) in &values {
                if *is_nested {
                    start_nested(&mut packed);
                }
                push(&mut packed, *slot, text.as_bytes());
            }
            let packed = String::from_utf8(packed).unwrap();
            let read: Vec<_> = Items(&packed).map(|item| match item {
                Item::Value { slot, text, is_nested } => (slot, text.to_owned(), is_nested),
                _ => panic!("no row was ended"),
            }).collect();
            prop_assert_eq!(packed.replace(char::is_control, ""), values.iter().map(|it| &*it.1).collect::<String>());
            prop_assert_eq!(read, values);
        }
    }
}
