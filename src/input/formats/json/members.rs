//! Splits a record into its keys and values. serde_json has the last word: the fast twin beside it takes
//! simple records only, and a property test holds the two equal.

use std::borrow::Cow;

use serde_json::value::RawValue;

use crate::input::fields::{Cursor, MoveList, Options, Value, for_each_member, read_moves_fast};
use crate::input::text;

/// Its room is used again for the next record.
#[derive(Default)]
pub struct Members<'a> {
    pub keys: Vec<Cow<'a, str>>,
    pub values: Vec<Value<'a>>,
    /// A list of moves that was read on the way, and its text.
    pub moves: Option<(&'a str, MoveList)>,
}

impl<'a> Members<'a> {
    /// Takes the members before any error too, so that an invalid record still names its game.
    pub fn read_slow(&mut self, json: &'a str) -> serde_json::Result<()> {
        self.clear();
        for_each_member(json, |key, value| {
            self.keys.push(key.to_owned().into());
            self.values.push(value);
        })
    }

    /// Most of a record's bytes are its moves, which are likely to stand under `moves_key`.
    #[inline]
    pub fn read_fast(&mut self, json: &'a str, moves_key: &str, options: &Options) -> Option<()> {
        self.clear();
        let mut cursor = Cursor::new(json);
        cursor.take(b'{')?;
        loop {
            let key = text::trim(cursor.key()?);
            let value = self.value_fast(&mut cursor, key == moves_key, options)?;
            self.keys.push(key.into());
            self.values.push(value);
            if cursor.take(b',').is_none() {
                return cursor.take(b'}').filter(|()| cursor.peek().is_none());
            }
        }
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
        let raw = match is_moves.then(|| read_moves_fast(rest, options)).flatten() {
            Some((list, len)) => self.moves.insert((rest.get(..len)?, list)).0,
            None => serde_json::Deserializer::from_str(rest)
                .into_iter::<&RawValue>()
                .next()?
                .ok()?
                .get(),
        };
        cursor.advance(raw.len());
        Some(Value::of_json(raw))
    }

    fn clear(&mut self) {
        self.keys.clear();
        self.values.clear();
        self.moves = None;
    }
}

#[cfg(any(test, fuzzing))]
pub fn assert_twins_agree(json: &str, options: &Options) {
    let [mut fast, mut slow] = [Members::default(), Members::default()];
    if fast.read_fast(json, "moves", options).is_some() {
        assert!(slow.read_slow(json).is_ok(), "{json}");
        assert_eq!((&fast.keys, &fast.values), (&slow.keys, &slow.values), "{json}");
        if let Some((text, list)) = fast.moves {
            assert_eq!(list, crate::input::fields::read_moves_slow(text, options), "{json}");
        }
    }
}
