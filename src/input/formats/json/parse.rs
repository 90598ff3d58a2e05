//! Parses one JSON record. serde_json has the last word: the fast path beside it handles simple
//! records only, and a property test holds the two equal.

use std::cell::OnceCell;
use std::sync::Arc;

use serde_json::value::RawValue;

use super::keys::KeyCache;
use super::repair;
use super::scan::{End, ignore_keys, scan, string_len};
use super::wrapper::holds_moves;
use crate::input::fields::{
    Cursor, Draft, Field, Node, Options, Role, Value, advice, for_each_member, read_moves_fast,
};
use crate::input::framing::{Block, LOOKAHEAD, Parser, Take};
use crate::input::text;
use crate::limits::MAX_JSON_DEPTH;
use crate::problem::{Cause, Public, quoted};
use crate::record::Record;

pub struct JsonParser(pub Arc<Options>);

impl Parser for JsonParser {
    fn parse<'b>(&self, block: &'b Block, take: Take<'_, 'b>) {
        let mut keys = KeyCache::default();
        for (frame, text) in block.texts() {
            let (key, json) = split_key(text);
            let mut record = parse(json, frame.line, &self.0, &mut keys, &frame.rewritten);
            // The key under which a record stands is its id, if it has no other.
            if let Some(key) =
                key.filter(|_| record.labels.id.is_none() && !self.0.schema.ignores(Field::Id))
            {
                record.labels.id = key.present();
            }
            if record.problems.fault().is_some() {
                advise(&mut record, frame.rewritten.get().map_or(json, |it| it), &self.0);
            }
            take(&mut record, frame);
        }
    }
}

/// The key of `"key": {…}`, and the record.
#[inline]
pub fn split_key(text: &str) -> (Option<Value<'_>>, &str) {
    let keyed = || {
        let (key, rest) = text.split_at(string_len(text.strip_prefix('"')?.as_bytes()).ok()? + 2);
        Some((
            Some(Value::of_json(key)),
            rest.trim_ascii_start().strip_prefix(':')?.trim_ascii_start(),
        ))
    };
    keyed().unwrap_or((None, text))
}

fn role_of(parent: Option<Node>, key: &str, options: &Options) -> Role {
    let role = options.schema.role_within(parent, text::trim(key));
    if parent.is_none() && !role.is_field() {
        options.schema.note_unread(key);
    }
    role
}

/// `rewritten` takes the text if that must be repaired first.
#[inline]
pub fn parse<'a>(
    json: &'a str,
    line: u64,
    options: &Options,
    keys: &mut KeyCache<Role>,
    rewritten: &'a OnceCell<Box<str>>,
) -> Record<'a> {
    let (mut draft, mut cursor) = (Draft::new(options), Cursor::new(json));
    keys.start_record();
    if parse_fast(&mut cursor, None, &mut draft, options, keys).is_some() && cursor.peek().is_none()
    {
        return draft.finish();
    }
    match repair::with_nulls(json) {
        Some(repaired) if rewritten.get().is_none() => {
            parse(rewritten.get_or_init(|| repaired.into()), line, options, keys, rewritten)
        }
        _ => parse_slow(json, line, options),
    }
}

/// Reads the object at the cursor, which is a record or lies on a path within one.
#[inline(always)]
fn parse_fast<'a>(
    cursor: &mut Cursor<'a>,
    parent: Option<Node>,
    draft: &mut Draft<'a, '_>,
    options: &Options,
    keys: &mut KeyCache<Role>,
) -> Option<()> {
    cursor.take(b'{')?;
    loop {
        let role = *keys.read(parent, cursor, |key| role_of(parent, key, options))?;
        value_fast(cursor, role, draft, options, keys)?;
        if cursor.take(b',').is_none() {
            return cursor.take(b'}');
        }
    }
}

#[inline(always)]
fn value_fast<'a>(
    cursor: &mut Cursor<'a>,
    role: Role,
    draft: &mut Draft<'a, '_>,
    options: &Options,
    keys: &mut KeyCache<Role>,
) -> Option<()> {
    cursor.peek()?;
    let (mut ahead, rest) = (*cursor, cursor.rest());
    let is_on_a_path = || role.inner.is_some() && !role.is_used();
    if let Some((moves, len)) =
        role.is_only(Field::Moves).then(|| read_moves_fast(rest, options)).flatten()
    {
        draft.set_moves_of(role, moves);
        cursor.advance(len);
    } else if let Some(text) = ahead.simple_scalar() {
        draft.set(role, Value::Text(text.into()));
        *cursor = ahead;
    } else if is_on_a_path() && is_an_ordinary_object(rest) {
        parse_inner_fast(cursor, role.inner, draft, options, keys)?;
    } else if is_on_a_path()
        && rest.strip_prefix('[').is_some_and(|it| it.trim_ascii_start().starts_with('{'))
    {
        parse_elements_fast(cursor, role.inner, draft, options, keys)?;
    } else {
        let raw = shallow_value(rest)?;
        set(draft, role, Value::of_json(raw), options);
        cursor.advance(raw.len());
    }
    Some(())
}

/// Reads a list that lies on a path, as `players` does in `players.0.name`.
#[inline(never)]
fn parse_elements_fast<'a>(
    cursor: &mut Cursor<'a>,
    parent: Option<Node>,
    draft: &mut Draft<'a, '_>,
    options: &Options,
    keys: &mut KeyCache<Role>,
) -> Option<()> {
    cursor.take(b'[')?;
    for place in 0_usize.. {
        let role = options.schema.role_within(parent, itoa::Buffer::new().format(place));
        value_fast(cursor, role, draft, options, keys)?;
        if cursor.take(b',').is_none() {
            break;
        }
    }
    cursor.take(b']')
}

#[inline(never)]
fn parse_inner_fast<'a>(
    cursor: &mut Cursor<'a>,
    parent: Option<Node>,
    draft: &mut Draft<'a, '_>,
    options: &Options,
    keys: &mut KeyCache<Role>,
) -> Option<()> {
    parse_fast(cursor, parent, draft, options, keys)
}

/// The value with which the text starts, unless it is invalid or near the limit of depth.
#[inline]
pub fn shallow_value(json: &str) -> Option<&str> {
    let raw = serde_json::Deserializer::from_str(json).into_iter::<&RawValue>().next()?.ok()?.get();
    // A path is far shorter than this margin.
    (!is_too_deep(raw, MAX_JSON_DEPTH / 2)).then_some(raw)
}

/// Whether an object starts here that has a member, and is none of MongoDB's wrappers.
fn is_an_ordinary_object(json: &str) -> bool {
    json.strip_prefix('{').is_some_and(|inside| matches!(inside.trim_ascii_start().as_bytes(), [b'"', first, ..] if *first != b'$'))
}

#[cold]
pub fn parse_slow<'a>(json: &'a str, line: u64, options: &Options) -> Record<'a> {
    let mut draft = Draft::new(options);
    let json = json.trim_end_matches([' ', '\t', '\r', '\n']);
    // The fields before an error are kept, so that the invalid row still names its game.
    let read = for_each_member(json, |key, value| {
        set(&mut draft, role_of(None, key, options), value, options)
    });
    fault_of(json, read, line).into_iter().for_each(|cause| draft.overrule(cause));
    draft.finish()
}

/// Why text that starts on `line` is no record, given how its members were read.
pub fn fault_of(json: &str, read: serde_json::Result<()>, line: u64) -> Option<Cause> {
    if is_too_deep(json, MAX_JSON_DEPTH) {
        Some(Cause::NestedTooDeep)
    } else if !json.starts_with('{') {
        Some(Cause::NotAnObject {
            written: quoted(&json[..text::first_line(json.as_bytes()).len()]),
        })
    } else {
        read.err().map(|error| explain(&error, json, line))
    }
}

fn set<'a>(draft: &mut Draft<'a, '_>, role: Role, value: Value<'a>, options: &Options) {
    if let Value::Nested(json) = value
        && role.is(Field::Games)
        && holds_moves(json.as_bytes(), options)
    {
        draft.report(Cause::HoldsOtherGames);
    }
    draft.set(role, value);
}

fn members(json: &str) -> Option<Vec<(String, Value<'_>)>> {
    let mut members = Vec::new();
    for_each_member(json, |key, value| members.push((key.to_owned(), value))).ok().map(|()| members)
}

/// The options that would read a list of games inside the object that `data` starts.
pub fn options_for_list(data: &[u8], options: &Options) -> Option<String> {
    let start = repair::closed(&String::from_utf8_lossy(&data[..data.len().min(LOOKAHEAD)]));
    advice::options_for(&advice::leaves(members(&start)?.into_iter()), options)
        .filter(|cure| cure.contains("games="))
}

#[cold]
fn advise(record: &mut Record, json: &str, options: &Options) {
    let Some(members) = members(json) else { return };
    let first_key = |(_, value): &(String, Value)| {
        Some(value.as_str().strip_prefix('{')?.split('"').nth(1)?.to_owned())
    };
    let are_columns = members.len() > 1
        && members
            .iter()
            .all(|it| first_key(it).is_some() && first_key(it) == first_key(&members[0]));
    if are_columns && members.iter().any(|(key, _)| options.schema.role(key).is_field()) {
        return record.problems.overrule(Cause::DataFrameColumns);
    }

    if advice::may_help(record) {
        advice::advise(record, &advice::leaves(members.into_iter()), options);
    }
}

fn is_too_deep(json: &str, max_depth: u32) -> bool {
    json.len() > max_depth as usize
        && json.starts_with(['[', '{'])
        && scan(json.as_bytes(), false, max_depth, ignore_keys) == End::TooDeep
}

fn explain(error: &serde_json::Error, json: &str, line: u64) -> Cause {
    if error.is_eof() {
        return Cause::JsonCutOff;
    }
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(message.as_str(), |(cause, _)| cause);
    // serde_json counts line feeds only, and columns from the start of the record.
    let lines_before = json.split_inclusive('\n').take(error.line().saturating_sub(1));
    let offset = (lines_before.map(str::len).sum::<usize>() + error.column()).min(json.len());
    let before = &json[..json.floor_char_boundary(offset)];
    let line = line + text::later_lines(before.trim_end().as_bytes()).count() as u64;
    let context =
        before[before.floor_char_boundary(before.len().saturating_sub(24))..].rsplit(['\n', '\r']);
    let context = context.map(str::trim).find(|part| !part.is_empty()).unwrap_or_default();
    Cause::BadJson { line, flaw: Public::new(cause), context: context.into() }
}
