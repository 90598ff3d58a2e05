//! Parses one JSON record. serde_json has the last word: the fast path beside it handles simple
//! records only, and a property test holds the two equal.

use std::sync::Arc;

use serde_json::value::RawValue;

use super::scan::{End, ignore_keys, scan};
use super::wrapper::holds_moves;
use crate::input::fields::{
    Cursor, Draft, Field, Options, Role, Value, for_each_member, read_moves_fast,
};
use crate::input::framing::{Block, Parser, Take};
use crate::input::text;
use crate::limits::MAX_JSON_DEPTH;
use crate::problem::{Cause, quoted};
use crate::record::Record;

pub struct JsonParser(pub Arc<Options>);

impl Parser for JsonParser {
    fn parse<'b>(&self, block: &'b Block, take: Take<'_, 'b>) {
        let mut keys = KeyCache::default();
        for frame in &block.frames {
            take(&mut parse(block.text_of(frame), frame.line, &self.0, &mut keys), frame);
        }
    }
}

/// The keys of the previous record, each as written with its colon. The next most likely has the same.
#[derive(Default)]
pub struct KeyCache(Vec<(Box<[u8]>, Role)>);

impl KeyCache {
    const LIMIT: usize = 64;

    /// Reads a record's key number `place`.
    #[inline]
    fn read(&mut self, place: usize, cursor: &mut Cursor, options: &Options) -> Option<Role> {
        let before = cursor.bytes();
        if let Some((written, role)) =
            self.0.get(place).filter(|(written, _)| before.starts_with(written))
        {
            cursor.advance(written.len());
            return Some(*role);
        }
        let role = options.schema.role(cursor.key()?);
        let entry = (before[..before.len() - cursor.bytes().len()].into(), role);
        match self.0.get_mut(place) {
            Some(slot) => *slot = entry,
            None if place < KeyCache::LIMIT => self.0.push(entry),
            None => {}
        }
        Some(role)
    }
}

#[inline]
pub fn parse<'a>(json: &'a str, line: u64, options: &Options, keys: &mut KeyCache) -> Record<'a> {
    let mut draft = Draft::new(options);
    match parse_fast(json, &mut draft, options, keys) {
        Some(()) => draft.finish(),
        None => parse_slow(json, line, options),
    }
}

#[inline]
fn parse_fast<'a>(
    json: &'a str,
    draft: &mut Draft<'a, '_>,
    options: &Options,
    keys: &mut KeyCache,
) -> Option<()> {
    let mut cursor = Cursor::new(json);
    cursor.take(b'{')?;
    for place in 0.. {
        let role = keys.read(place, &mut cursor, options)?;
        let first = cursor.peek()?;
        let rest = cursor.rest();
        if let Some((moves, len)) =
            role.is_only(Field::Moves).then(|| read_moves_fast(rest, options)).flatten()
        {
            draft.set_moves(moves);
            cursor.advance(len);
        } else if let Some((text, len)) = simple_scalar(rest, first) {
            draft.set(role, Value::Text(text.into()));
            cursor.advance(len);
        } else {
            let raw = serde_json::Deserializer::from_str(rest)
                .into_iter::<&RawValue>()
                .next()?
                .ok()?
                .get();
            if is_too_deep(raw, MAX_JSON_DEPTH - 1) {
                return None;
            }
            set(draft, role, Value::of_json(raw), options);
            cursor.advance(raw.len());
        }
        if cursor.take(b',').is_none() {
            break;
        }
    }
    cursor.take(b'}')?;
    cursor.peek().is_none().then_some(())
}

#[inline]
fn simple_scalar(json: &str, first: u8) -> Option<(&str, usize)> {
    let mut cursor = Cursor::new(json);
    let text = (first != b'[' && first != b'{').then(|| cursor.simple_scalar())??;
    Some((text, cursor.offset()))
}

#[cold]
pub fn parse_slow<'a>(json: &'a str, line: u64, options: &Options) -> Record<'a> {
    let mut draft = Draft::new(options);
    let json = json.trim_end_matches([' ', '\t', '\r', '\n']);
    // The fields before an error are kept, so that the invalid row still names its game.
    let read = for_each_member(json, |key, value| {
        set(&mut draft, options.schema.role(key), value, options)
    });
    if is_too_deep(json, MAX_JSON_DEPTH) {
        draft.overrule(Cause::NestedTooDeep);
    } else if !json.starts_with('{') {
        let start = text::first_line(json.as_bytes()).len();
        draft.overrule(Cause::NotAnObject { written: quoted(&json[..start]) });
    } else if let Err(error) = read {
        draft.overrule(explain(&error, json, line));
    }
    draft.finish()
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
    Cause::BadJson { line, flaw: cause.into(), context: context.into() }
}
