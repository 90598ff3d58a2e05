//! Reads one record of a log of moves: its values, and what kind of event it is.

use std::borrow::Cow;

use super::keys::KeyCache;
use super::parse::shallow_value;
use crate::input::fields::join::Slot;
use crate::input::fields::{
    Cursor, Field, MoveList, Options, Role, Value, for_each_member, paths, with_folded,
};
use crate::input::text;
use crate::problem::clipped;

/// What a key means in an event.
#[derive(Clone, Copy, Default)]
pub struct KeyUse {
    role: Role,
    /// Where its value goes in a record that has a move, if that is simple to say.
    pub slot: Option<Slot>,
    /// The word of the event's kind that it gives.
    pub kind_word: Option<u8>,
    is_game_id: bool,
}

/// Gives the keys of one file their meanings.
pub struct Glossary<'o> {
    pub options: &'o Options,
    /// The file has `game_id`, so a bare `id` is the event's own.
    pub has_game_id: bool,
}

impl Glossary<'_> {
    #[inline(never)]
    fn meaning(&self, key: &str) -> KeyUse {
        let schema = &self.options.schema;
        let usual = KeyUse { role: schema.role(key), ..KeyUse::default() };
        let meaning = with_folded(key, |name| match name {
            b"event" if !schema.has_source(Field::Event) => {
                KeyUse { role: usual.role.without(Field::Event), kind_word: Some(0), ..usual }
            }
            b"type" => KeyUse { kind_word: Some(1), ..usual },
            b"id" if self.has_game_id => KeyUse { role: usual.role.without(Field::Id), ..usual },
            b"gameid" => KeyUse { is_game_id: true, ..usual },
            _ if usual.role.is_field() => usual,
            _ => {
                schema.note_unread(key);
                usual
            }
        });
        let role = if meaning.role.is(Field::Moves) { Role::default() } else { meaning.role };
        KeyUse { slot: Slot::only_of(role).filter(|_| meaning.role.is_direct()), ..meaning }
    }

    /// Has `take` read each member's value, until it refuses one. `None` also for what only serde_json can judge.
    #[inline(always)]
    pub fn members_fast<'a>(
        &self,
        json: &'a str,
        keys: &mut KeyCache<KeyUse>,
        mut take: impl FnMut(&KeyUse, &mut Cursor<'a>) -> Option<()>,
    ) -> Option<()> {
        let mut cursor = Cursor::new(json.strip_prefix('{')?);
        keys.start_record();
        loop {
            take(keys.read(None, &mut cursor, |key| self.meaning(text::trim(key)))?, &mut cursor)?;
            if cursor.take(b',').is_none() {
                return cursor.take(b'}').filter(|()| cursor.peek().is_none());
            }
        }
    }
}

/// The value at the cursor, and the cursor after it.
#[inline(never)]
pub fn value_at(mut cursor: Cursor) -> Option<(Value, Cursor)> {
    cursor.peek()?;
    let mut ahead = cursor;
    if let Some(text) = ahead.simple_scalar() {
        return Some((Value::Text(text.into()), ahead));
    }
    let raw = shallow_value(cursor.rest())?;
    cursor.advance(raw.len());
    Some((Value::of_json(raw), cursor))
}

/// One record. Its room is used again for the next.
#[derive(Debug, Default, PartialEq)]
pub struct Event<'a> {
    pub values: Vec<(Role, Value<'a>)>,
    /// Its `event` and its `type`.
    kind_words: [Option<Value<'a>>; 2],
    pub has_game_id: bool,
}

impl<'a> Event<'a> {
    /// Reads a record's members, as far as it is valid.
    pub fn read_slow(&mut self, json: &'a str, glossary: &Glossary) -> serde_json::Result<()> {
        self.clear();
        let read = for_each_member(json.trim_ascii_end(), |key, value| {
            self.set(&glossary.meaning(key), value)
        });
        paths::resolve(&mut self.values, &glossary.options.schema);
        read
    }

    pub fn read_fast(
        &mut self,
        json: &'a str,
        glossary: &Glossary,
        keys: &mut KeyCache<KeyUse>,
    ) -> Option<()> {
        self.clear();
        glossary.members_fast(json, keys, |meaning, cursor| {
            let value;
            (value, *cursor) = value_at(*cursor)?;
            self.set(meaning, value);
            Some(())
        })?;
        paths::resolve(&mut self.values, &glossary.options.schema);
        Some(())
    }

    #[inline]
    pub fn clear(&mut self) {
        self.values.clear();
        (self.kind_words, self.has_game_id) = ([None, None], false);
    }

    #[inline]
    fn set(&mut self, meaning: &KeyUse, value: Value<'a>) {
        self.note_kind(meaning, &value);
        self.has_game_id |= meaning.is_game_id;
        if meaning.role != Role::default() {
            self.values.push((meaning.role, value));
        }
    }

    #[inline(always)]
    pub fn note_kind(&mut self, meaning: &KeyUse, value: &Value<'a>) {
        if let Some(word) = meaning.kind_word {
            self.kind_words[usize::from(word)] = Some(value.clone());
        }
    }

    /// Its `event` and its `type` in one text, unless it has neither.
    #[inline]
    pub fn kind(&self) -> Option<Cow<'_, str>> {
        self.kind_words.iter().any(Option::is_some).then_some(())?;
        let words = self.kind_words.iter().flatten().map(Value::as_str).filter(|it| !it.is_empty());
        words.map(clipped).reduce(|first, second| format!("{first} {second}").into())
    }

    pub fn has(&self, fields: Role) -> bool {
        self.values.iter().any(|(role, value)| role.is_any(fields) && !value.as_str().is_empty())
    }

    /// The place of a value that lists moves, and does not just count them or stand ready for them.
    pub fn list(&self, options: &Options) -> Option<usize> {
        self.values.iter().position(|(role, value)| {
            let lists = |list: MoveList| !list.points.is_empty() || list.fault.is_some();
            role.is(Field::Moves)
                && text::whole_number(value.as_str()).is_none()
                && lists(MoveList::read(value, options))
        })
    }

    pub fn has_blank_list(&self) -> bool {
        self.values.iter().any(|(role, _)| role.is(Field::Moves)) && self.kind_words == [None, None]
    }
}
