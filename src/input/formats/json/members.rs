//! Splits a record into its keys and values. serde_json has the last word: the fast version beside it takes
//! simple records only, and a property test holds the two equal.

use std::borrow::Cow;

use serde_json::value::RawValue;

use crate::input::fields::{Cursor, MoveList, Options, Value, for_each_member, read_moves_fast};
use crate::input::text;

/// Moves that lie in more objects than this are read after the record, and not on the way.
const MAX_DEPTH: u8 = 3;

/// Its room is used again for the next record.
#[derive(Default)]
pub struct Members<'a> {
    pub keys: Vec<Cow<'a, str>>,
    pub values: Vec<Value<'a>>,
    /// The keys are those of the record before.
    pub has_the_same_keys: bool,
    /// What stood before each value of that record, such as `,"size":`.
    leads: Vec<&'a str>,
    /// A list of moves that was read on the way, and its text.
    pub moves: Option<(&'a str, MoveList)>,
}

impl<'a> Members<'a> {
    /// Takes the members before any error too, so that an invalid record still names its game.
    pub fn read_slow(&mut self, json: &'a str) -> serde_json::Result<()> {
        self.forget_keys(0);
        self.values.clear();
        self.moves = None;
        for_each_member(json, |key, value| {
            self.keys.push(key.to_owned().into());
            self.values.push(value);
        })
    }

    /// Most of a record's bytes are its moves, which are likely to stand in the column `of_moves`.
    #[inline]
    pub fn read_fast(
        &mut self,
        json: &'a str,
        of_moves: Option<usize>,
        options: &Options,
    ) -> Option<()> {
        self.values.clear();
        self.moves = None;
        self.has_the_same_keys = true;
        let mut cursor = Cursor::new(json);
        loop {
            let column = self.values.len();
            match self.leads.get(column).and_then(|lead| cursor.take_text(lead)) {
                Some(()) => {}
                None if column > 0 && cursor.take(b'}').is_some() => break,
                None => self.read_key(&mut cursor, column)?,
            }
            let value = self.value_fast(&mut cursor, of_moves == Some(column), options)?;
            self.values.push(value);
        }
        if self.values.len() < self.keys.len() {
            self.forget_keys(self.values.len());
        }
        cursor.peek().is_none().then_some(())
    }

    fn read_key(&mut self, cursor: &mut Cursor<'a>, column: usize) -> Option<()> {
        self.forget_keys(column);
        let lead = cursor.rest();
        cursor.take(if column == 0 { b'{' } else { b',' })?;
        self.keys.push(text::trim(cursor.key()?).into());
        self.leads.push(&lead[..lead.len() - cursor.bytes().len()]);
        Some(())
    }

    #[inline]
    fn value_fast(
        &mut self,
        cursor: &mut Cursor<'a>,
        is_moves: bool,
        options: &Options,
    ) -> Option<Value<'a>> {
        cursor.peek()?;
        let mut ahead = *cursor;
        if let Some(scalar) = ahead.simple_scalar() {
            *cursor = ahead;
            return Some(Value::Text(scalar.into()));
        }
        let rest = cursor.rest();
        let raw = match is_moves.then(|| self.pass_moves(rest, 0, options)).flatten() {
            Some(len) => rest.get(..len)?,
            None => serde_json::Deserializer::from_str(rest)
                .into_iter::<&RawValue>()
                .next()?
                .ok()?
                .get(),
        };
        cursor.advance(raw.len());
        Some(Value::of_json(raw))
    }

    /// The length of a list of moves, or of an object that may hold one. The list is read on the way.
    #[inline]
    fn pass_moves(&mut self, text: &'a str, depth: u8, options: &Options) -> Option<usize> {
        if text.starts_with('{') && depth < MAX_DEPTH {
            return self.pass_holder(text, depth, options);
        }
        let (list, len) = read_moves_fast(text, options)?;
        if self.moves.as_ref().is_none_or(|(shorter, _)| shorter.len() < len) {
            self.moves = Some((text.get(..len)?, list));
        }
        Some(len)
    }

    #[inline(never)]
    fn pass_holder(&mut self, text: &'a str, depth: u8, options: &Options) -> Option<usize> {
        let mut cursor = Cursor::new(text);
        cursor.take(b'{')?;
        loop {
            cursor.key().and(cursor.peek())?;
            match self.pass_moves(cursor.rest(), depth + 1, options) {
                Some(len) => cursor.advance(len),
                None => _ = self.value_fast(&mut cursor, false, options)?,
            }
            if cursor.take(b',').is_none() {
                return cursor.take(b'}').map(|()| cursor.offset());
            }
        }
    }

    fn forget_keys(&mut self, from: usize) {
        self.keys.truncate(from);
        self.leads.truncate(from);
        self.has_the_same_keys = false;
    }
}

#[cfg(any(test, fuzzing))]
pub fn assert_fast_equals_slow(records: &[&str], options: &Options) {
    let [mut fast, mut slow] = [Members::default(), Members::default()];
    for json in records {
        let keys_before = std::mem::take(&mut slow.keys);
        let is_valid = slow.read_slow(json).is_ok();
        let of_moves = slow.keys.iter().position(|key| key == "moves");
        if fast.read_fast(json, of_moves, options).is_none() {
            let _ = fast.read_slow(json);
            continue;
        }
        assert!(is_valid && (!fast.has_the_same_keys || fast.keys == keys_before), "{json}");
        assert_eq!((&fast.keys, &fast.values), (&slow.keys, &slow.values), "{json}");
        if let Some((text, list)) = &fast.moves {
            assert_eq!(*list, crate::input::fields::read_moves_slow(text, options), "{json}");
        }
    }
}
