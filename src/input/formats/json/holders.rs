//! Tells a record from an object that wraps a list of them, or that stands for one.
//!
//! Names alone cannot: a record may have a field called `games`, and a list of games may stand beside
//! a `history`. Whichever is chosen, moves that it leaves unread are reported.

use super::extent::{self, Extent};
use crate::input::fields::{Field, Options, Purpose, Schema, Target, Value, fold, read_moves};
use crate::input::text;

/// What an object or a list holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Contents {
    Records,
    /// The list of games lies further in, at one of these paths.
    Paths(Vec<Vec<String>>),
    /// It is the outermost wrapper, among whose keys is that of the games.
    Wrapper,
}

impl Contents {
    /// What the value under this key holds, if it is the list of games or leads to that.
    pub fn under(&self, key: &str, value: &[u8], schema: &Schema) -> Option<Contents> {
        let mut paths = Vec::new();
        match self {
            Contents::Records => {}
            Contents::Paths(all) => {
                let leads_on =
                    |path: &&Vec<String>| path.first().is_some_and(|step| fold(step) == fold(key));
                paths.extend(all.iter().filter(leads_on).map(|path| path[1..].to_vec()));
            }
            Contents::Wrapper => schema.for_each_use(key, Purpose::Game, |it| {
                let path = it.path.as_deref().unwrap_or_default();
                paths.extend((it.target == Target::Field(Field::Games)).then(|| path.to_vec()));
            }),
        }
        match value.first()? {
            b'[' | b'{' if paths.iter().any(|path| !path.is_empty()) => {
                Some(Contents::Paths(paths))
            }
            b'[' => (!paths.is_empty()).then_some(Contents::Records),
            b'{' if paths.is_empty() => None,
            b'{' => (schema.has_source(Field::Games) || is_keyed(value, schema))
                .then_some(Contents::Records),
            _ => None,
        }
    }
}

/// What the outermost object holds, or `Some(None)` if it is a record. `None` if the text ends too soon to say.
pub fn judge(
    text: &[u8],
    may_wait: bool,
    may_be_keyed: bool,
    options: &Options,
) -> Option<Option<Contents>> {
    let schema = &options.schema;
    let mut members = extent::members(text);
    let [mut has_games, mut has_moves] = [false; 2];
    let mut is_keyed = None;
    for (place, (key, value)) in members.by_ref().enumerate() {
        has_moves |= schema.reaches(&key, Field::Moves);
        if has_moves && (has_games || starts_with_moves(value, options)) {
            return Some(None);
        }
        if let Some(contents) = Contents::Wrapper.under(&key, value, schema) {
            if value[0] == b'{'
                || contents != Contents::Records
                || names_moves(value[1..].trim_ascii_start(), schema)
            {
                return Some(Some(Contents::Wrapper));
            }
            has_games = true;
        }
        if place == KEYED_SAMPLE && may_be_keyed && *is_keyed.insert(self::is_keyed(text, schema)) {
            break;
        }
    }
    if members.is_open && may_wait {
        return None;
    }
    let is_keyed = || may_be_keyed && is_keyed.unwrap_or_else(|| self::is_keyed(text, schema));
    Some(match has_games {
        _ if has_moves => None,
        true => Some(Contents::Wrapper),
        false => is_keyed().then_some(Contents::Records),
    })
}

/// How many of an object's values show whether it stands for a list.
const KEYED_SAMPLE: usize = 7;

fn is_keyed(text: &[u8], schema: &Schema) -> bool {
    let mut members = extent::members(text);
    let first = members.by_ref().take(KEYED_SAMPLE);
    let are_records: Vec<bool> = first.map(|(_, value)| names_moves(value, schema)).collect();
    2 * are_records.iter().filter(|&&it| it).count() > are_records.len()
        && !members.runs_into_an_object
}

/// Whether the text starts with an object that has a field of moves.
pub fn names_moves(text: &[u8], schema: &Schema) -> bool {
    extent::members(text).any(|(key, _)| schema.reaches(&key, Field::Moves))
}

/// Whether any piece of JSON has a field with readable moves, at any depth.
pub fn holds_moves(json: &[u8], options: &Options) -> bool {
    let is_asked = |key: &str| {
        let mut sources =
            options.schema.asked.iter().filter(|it| it.target == Target::Field(Field::Moves));
        sources.any(|asked| asked.name.rsplit('.').next().map(fold) == Some(fold(key)))
    };
    let names_moves = |&colon: &usize| {
        let Some(before) = json[..colon].trim_ascii_end().strip_suffix(b"\"") else { return false };
        let key = text::decode(&before[memchr::memrchr(b'"', before).map_or(0, |at| at + 1)..]);
        options.schema.reaches(&key, Field::Moves) || is_asked(&key)
    };
    // Each try may go through all that lies inside it.
    let mut tries = memchr::memchr_iter(b':', json).filter(names_moves).take(256);
    tries.any(|colon| starts_with_moves(json[colon + 1..].trim_ascii_start(), options))
}

fn starts_with_moves(text: &[u8], options: &Options) -> bool {
    let Extent::Whole(len) = extent::of(text) else { return false };
    !read_moves(Value::of_json(&text::decode(&text[..len])).as_str(), options).points.is_empty()
}
