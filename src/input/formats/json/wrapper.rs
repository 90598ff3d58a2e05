//! Tells a record from an object that wraps a list of them, or that stands for one.
//!
//! Names alone cannot: a record may have a field called `games`, and a list of games may stand beside
//! a `history`. Whichever is chosen, moves that it leaves unread are reported, by the framer for a
//! wrapper and by the parser for a record.

use std::ops::ControlFlow;

use serde_json::value::RawValue;

use super::scan::{End, ignore_keys, scan, string_len};
use crate::input::fields::{Field, MoveList, Node, Options, Role, Schema, Value};
use crate::input::framing::LOOKAHEAD;
use crate::input::text;
use crate::limits::MAX_JSON_DEPTH;

/// Keeps the search for a record's own field quick in a pile of brackets.
pub const SHALLOW: u32 = 8;

/// What has been entered on the way to the records.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    List,
    /// An object whose values are the records.
    Keyed,
    /// An object round the list. Its node is how far the path of `--field games=` has come.
    Wrapper(Option<Node>),
    /// A list through which that path leads, and the place of its next element.
    Way(Node, usize),
}

pub enum Outermost {
    /// What this level holds starts at this offset.
    Enter(Level, usize),
    /// It leads to no list of games, and ends like this.
    Other(End),
}

/// The level that a value with this role opens, if it is the list of games or leads to it.
pub fn level(role: Role, value: &[u8]) -> Option<Level> {
    let inner = role.inner.filter(|_| role.reaches(Field::Games));
    match (value.first()?, role.is(Field::Games)) {
        (b'[', true) => Some(Level::List),
        (b'{', true) => Some(Level::Keyed),
        (b'[', false) => Some(Level::Way(inner?, 0)),
        (b'{', false) => Some(Level::Wrapper(Some(inner?))),
        _ => None,
    }
}

/// Goes through the rest of a wrapper, up to its end or its next list of games.
pub fn judge_rest(data: &[u8], node: Option<Node>, options: &Options) -> Outermost {
    let mut found = None;
    let end = scan(data, true, MAX_JSON_DEPTH, |key, at| {
        let value = data[at..].trim_ascii_start();
        let level = level(options.schema.role_within(node, &text::decode(key)), value);

        found = level
            .filter(|&it| it != Level::Keyed || options.schema.has_source(Field::Games))
            .map(|it| Outermost::Enter(it, data.len() - value.len() + 1));
        if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    found.unwrap_or(Outermost::Other(end))
}

/// Judges the object that opens `data`. If `may_wait`, more data can be asked for with `End::Open`.
pub fn judge(data: &[u8], may_wait: bool, options: &Options) -> Outermost {
    let schema = &options.schema;
    let (mut games, mut has_own_moves) = (None, false);
    let end = scan(data, false, MAX_JSON_DEPTH, |key, at| {
        let (role, value) = (schema.role(&text::decode(key)), data[at..].trim_ascii_start());
        games = level(role, value).map(|level| (level, data.len() - value.len() + 1));
        has_own_moves |= role.is(Field::Moves) && starts_with_moves(value, options);
        if games.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let Some((level, inside)) = games else { return Outermost::Other(end) };
    let as_record = || Outermost::Other(scan(data, false, MAX_JSON_DEPTH, ignore_keys));
    let first = data[inside..].trim_ascii_start();
    let in_first = match (level, first) {
        (Level::Wrapper(_) | Level::Way(..), _) => End::Stopped,
        (Level::Keyed, _) => is_keyed(&data[inside - 1..], !may_wait, schema)
            .map_or(End::Open, |is| if is { End::Stopped } else { End::Broken }),
        (Level::List, [] | [b'{', ..]) => find(first, Field::Moves, MAX_JSON_DEPTH, schema),
        (Level::List, _) => End::Broken,
    };
    match in_first {
        _ if has_own_moves => as_record(),
        End::Stopped => Outermost::Enter(level, inside),
        _ => match (in_first, find(data, Field::Moves, MAX_JSON_DEPTH, schema)) {
            (End::Open, _) | (_, End::Open) if may_wait => Outermost::Other(End::Open),
            (_, End::Stopped) => as_record(),
            _ => Outermost::Enter(level, inside),
        },
    }
}

/// Whether most of an object's first values are records with moves. `None` if the data ends too soon to say.
pub fn is_keyed(data: &[u8], last: bool, schema: &Schema) -> Option<bool> {
    const ENOUGH: u32 = 7;
    let head = &data[..data.len().min(LOOKAHEAD)];
    let (mut members, mut records, mut is_a_record) = (0, 0, false);
    let end = scan(head, false, MAX_JSON_DEPTH, |key, at| {
        let (role, value) = (schema.role(&text::decode(key)), head[at..].trim_ascii_start());
        is_a_record = role.reaches(Field::Moves) || role.reaches(Field::Games);
        let found = if value.starts_with(b"{") {
            find(value, Field::Moves, SHALLOW, schema)
        } else {
            End::Broken
        };
        members += u32::from(found != End::Open && !value.is_empty());
        records += u32::from(found == End::Stopped);
        if is_a_record || members == ENOUGH {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    (end != End::Open || last || head.len() == LOOKAHEAD)
        .then_some(!is_a_record && 2 * records > members)
}

/// Scans an object until it shows this field, and so ends `Stopped` if it has it.
pub fn find(data: &[u8], field: Field, max_depth: u32, schema: &Schema) -> End {
    scan(data, false, max_depth, |key, _| {
        if schema.role(&text::decode(key)).reaches(field) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    })
}

/// Whether any piece of JSON has a field with readable moves, at any depth.
pub fn holds_moves(json: &[u8], options: &Options) -> bool {
    memchr::memchr_iter(b':', json).any(|colon| {
        let key =
            key_before(&json[..colon]).map(|start| &json[..colon].trim_ascii_end()[start + 1..]);
        key.is_some_and(|key| options.schema.may_name_moves(&text::decode(&key[..key.len() - 1])))
            && starts_with_moves(&json[colon + 1..], options)
    })
}

/// Where the key starts with which the text ends.
pub fn key_before(json: &[u8]) -> Option<usize> {
    memchr::memrchr(b'"', json.trim_ascii_end().strip_suffix(b"\"")?)
}

fn starts_with_moves(json: &[u8], options: &Options) -> bool {
    let json = json.trim_ascii_start();
    let end = match json {
        [b'"', rest @ ..] => string_len(rest).map_or_else(|end| end, |len| End::Closed(len + 2)),
        [b'[' | b'{', ..] => scan(json, false, SHALLOW, ignore_keys),
        _ => End::Broken,
    };
    let End::Closed(len) = end else { return false };
    serde_json::from_slice::<&RawValue>(&json[..len])
        .is_ok_and(|raw| !MoveList::read(&Value::of_json(raw.get()), options).points.is_empty())
}
