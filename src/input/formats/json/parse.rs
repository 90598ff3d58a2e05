//! Parses one JSON record. serde_json has the last word: the fast path beside it handles plain
//! records only, and a property test holds the two equal.

use serde_json::value::RawValue;

use super::MAX_DEPTH;
use super::scan::{End, ignore_keys, scan};
use super::wrapper::holds_moves;
use crate::input::fields::Cursor;
use crate::input::fields::{Draft, Value, for_each_member, read_moves_fast};
use crate::input::fields::{Field, Role};
use crate::input::{Options, text};
use crate::record::{Record, quoted};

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
            if is_too_deep(raw, MAX_DEPTH - 1) {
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
    if is_too_deep(json, MAX_DEPTH) {
        draft.overrule(format!("the record nests deeper than the limit of {MAX_DEPTH} levels"));
    } else if !json.starts_with('{') {
        let start = text::first_line(json.as_bytes()).len();
        draft.overrule(format!(
            "{} is not a game record: a JSON object was expected",
            quoted(&json[..start])
        ));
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
        draft.reject(
            "the record holds other games, which were not audited; take them out of it or, to ignore them, use --field games="
                .into(),
        );
    }
    draft.set(role, value);
}

fn is_too_deep(json: &str, max_depth: u32) -> bool {
    json.len() > max_depth as usize
        && json.starts_with(['[', '{'])
        && scan(json.as_bytes(), false, max_depth, ignore_keys) == End::TooDeep
}

fn explain(error: &serde_json::Error, json: &str, line: u64) -> String {
    if error.is_eof() {
        return "the record is cut off: a quote or bracket is never closed".to_owned();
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
    format!("not valid JSON on line {line}: {cause}, at `{context}`")
}
