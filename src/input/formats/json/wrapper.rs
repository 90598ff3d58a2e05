//! Tells a record from an object that wraps a list of them.
//!
//! Names alone cannot: a record may have a field called `games`, and a list of games may stand beside
//! a `history`. Whichever is chosen, moves that it leaves unread are reported, by the framer for a
//! wrapper and by the parser for a record.

use std::ops::ControlFlow;

use serde_json::value::RawValue;

use super::scan::{End, ignore_keys, scan, string_len};
use crate::input::fields::{Field, MoveList, Options, Schema, Value};
use crate::input::text;
use crate::limits::MAX_JSON_DEPTH;

pub enum Outermost {
    /// The elements of a list of games start at this offset.
    Games(usize),
    /// It holds no such list, and ends like this.
    Other(End),
}

/// Judges the object that opens `data` or, `within` one, the rest of it. If `may_wait`, more data can
/// be asked for with `End::Open`.
pub fn judge(data: &[u8], within: bool, may_wait: bool, options: &Options) -> Outermost {
    let (mut games, mut has_own_moves) = (None, false);
    let end = scan(data, within, MAX_JSON_DEPTH, |key, at| {
        let role = options.schema.role(&text::decode(key));
        match data[at..].trim_ascii_start() {
            [b'[', list @ ..] if role.is(Field::Games) => {
                games = Some(data.len() - list.len());
                return ControlFlow::Break(());
            }
            value => has_own_moves |= role.is(Field::Moves) && starts_with_moves(value, options),
        }
        ControlFlow::Continue(())
    });
    let Some(list) = games else { return Outermost::Other(end) };
    let as_record = || Outermost::Other(scan(data, false, MAX_JSON_DEPTH, ignore_keys));
    let first = data[list..].trim_ascii_start();
    let in_first = match first {
        [] | [b'{', ..] => find_moves(first, false, MAX_JSON_DEPTH, &options.schema),
        _ => End::Broken,
    };
    match in_first {
        _ if has_own_moves && !within => as_record(),
        End::Stopped => Outermost::Games(list),
        // The rest of a wrapper is no record, whatever it holds.
        _ if within => Outermost::Games(list),
        _ => match (in_first, find_moves(data, within, MAX_JSON_DEPTH, &options.schema)) {
            (End::Open, _) | (_, End::Open) if may_wait => Outermost::Other(End::Open),
            (_, End::Stopped) => as_record(),
            _ => Outermost::Games(list),
        },
    }
}

/// Scans an object until it shows a moves field, and so ends `Stopped` if it has one.
pub fn find_moves(data: &[u8], within: bool, max_depth: u32, schema: &Schema) -> End {
    let is_moves = |key: &[u8]| schema.role(&text::decode(key)).is(Field::Moves);
    scan(data, within, max_depth, |key, _| {
        if is_moves(key) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    })
}

/// Whether any piece of JSON has a field with readable moves, at any depth.
pub fn holds_moves(json: &[u8], options: &Options) -> bool {
    memchr::memchr_iter(b':', json).any(|colon| {
        let before = json[..colon].trim_ascii_end().strip_suffix(b"\"");
        let key = before.and_then(|text| text.rsplit(|&byte| byte == b'"').next());
        key.is_some_and(|key| options.schema.role(&text::decode(key)).is(Field::Moves))
            && starts_with_moves(&json[colon + 1..], options)
    })
}

fn starts_with_moves(json: &[u8], options: &Options) -> bool {
    /// Far more than a list of moves has. Without a limit, lists in lists would take quadratic time.
    const DEPTH: u32 = 6;
    let json = json.trim_ascii_start();
    let end = match json {
        [b'"', rest @ ..] => string_len(rest).map_or_else(|end| end, |len| End::Closed(len + 2)),
        [b'[' | b'{', ..] => scan(json, false, DEPTH, ignore_keys),
        _ => End::Broken,
    };
    let End::Closed(len) = end else { return false };
    serde_json::from_slice::<&RawValue>(&json[..len])
        .is_ok_and(|raw| !MoveList::read(&Value::of_json(raw.get()), options).points.is_empty())
}
