//! JSON with a record per move, as in an event log or the dump of a table.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::event::{Event, Glossary, KeyUse, value_at};
use super::keys::KeyCache;
use super::parse::{fault_of, split_key};
use super::repair;
use crate::input::fields::join::{Rows, note_kind};
use crate::input::fields::{Field, Options, Role};
use crate::input::formats::plan::Splitter;
use crate::input::framing::{Block, Frame, Framer, Step};
use crate::input::text;
use crate::problem::{Cause, Passed};

pub struct EventSplitter {
    options: Arc<Options>,
    /// The file has `game_id`, so a bare `id` is the event's own.
    has_game_id: bool,
    /// The kinds of the first records that carry a move.
    kinds_of_moves: BTreeSet<String>,
}

impl EventSplitter {
    /// `None` unless more of the first records have a single move than have a list of moves.
    pub fn of_head(
        mut head: &[u8],
        framer: &mut dyn Framer,
        options: &Arc<Options>,
    ) -> Option<EventSplitter> {
        let (glossary, mut kinds_of_moves) =
            (Glossary { options, has_game_id: false }, BTreeSet::new());
        let (mut moves, mut lists, mut has_game_id) = (0, 0, false);
        while !head.is_empty() && lists <= moves {
            let len = match framer.step(head, true) {
                Step::Record(len) | Step::Line(len) => {
                    let (json, mut event) = (text::decode(&head[..len]), Event::default());
                    let json = repair::with_nulls(&json).map_or(json, Into::into);
                    let _ = event.read_slow(split_key(&json).1, &glossary);
                    has_game_id |= event.has_game_id;
                    let has_move = event.has(Role::OF_A_PLACE);
                    let has_empty_list = event
                        .values
                        .iter()
                        .any(|(role, it)| role.is(Field::Moves) && it.as_str() == "[]");
                    match event.list(options) {
                        Some(_) => lists += 1,
                        None if has_move && !has_empty_list => moves += 1,
                        None => lists += usize::from(moves == 0 && event.has_blank_list()),
                    }
                    kinds_of_moves.extend(event.kind().filter(|_| has_move).map(String::from));
                    len
                }
                Step::Skip(len) | Step::PassOver(len, _) | Step::Cut(len) => len,
                _ => framer.resume(head, true).unwrap_or(head.len()),
            };
            head = &head[len..];
        }
        let has_game_id = has_game_id && !options.schema.has_source(Field::Id);
        (moves > lists || (lists == 0 && options.schema.asks_for_single_moves()))
            .then(|| EventSplitter { options: options.clone(), has_game_id, kinds_of_moves })
    }

    #[inline]
    fn glossary(&self) -> Glossary<'_> {
        Glossary { options: &self.options, has_game_id: self.has_game_id }
    }

    /// Packs the usual record as it is read: one with a move, and with no path into it.
    #[inline(never)]
    fn add_fast<'a>(
        &self,
        json: &'a str,
        line: u64,
        event: &mut Event<'a>,
        keys: &mut KeyCache<KeyUse>,
        rows: &mut Rows,
    ) -> Option<()> {
        let mut row = rows.start();
        event.clear();
        self.glossary().members_fast(
            json,
            keys,
            #[inline(always)]
            |meaning, cursor| {
                let slot = meaning.slot?;
                if meaning.kind_word.is_none()
                    && let Some(text) = cursor.trimmed_scalar()
                {
                    row.put_trimmed(slot, text);
                } else {
                    let value;
                    (value, *cursor) = value_at(*cursor)?;
                    event.note_kind(meaning, &value);
                    row.put(slot, &value);
                }
                Some(())
            },
        )?;
        row.has_move.then(|| row.finish(line, None))?;
        event.kind().inspect(|kind| note_kind(&mut rows.kinds, kind));
        Some(())
    }

    /// Reads a record that may be damaged or need repair, and returns its fault.
    fn read_with_care<'a>(
        &self,
        mut json: &'a str,
        frame: &'a Frame,
        event: &mut Event<'a>,
    ) -> Option<Cause> {
        let mut read = event.read_slow(json, &self.glossary());
        if read.is_err()
            && let Some(repaired) = repair::with_nulls(json)
        {
            json = frame.rewritten.get_or_init(|| repaired.into());
            read = event.read_slow(json, &self.glossary());
        }
        match frame.damage.as_ref().map(|it| &it.cause) {
            None => fault_of(json, read, frame.line),
            Some(Cause::CutOff) => Some(Cause::JsonCutOff),
            Some(other) => Some(other.clone()),
        }
    }

    /// Adds any record that has been read, as a move or as a remark, unless it is about no game.
    fn add_slow(&self, event: &mut Event, line: u64, fault: Option<Cause>, rows: &mut Rows) {
        let has_move = event.has(Role::OF_A_PLACE);
        let list = (!has_move).then(|| event.list(&self.options)).flatten();
        if fault.is_none() && !has_move && list.is_none() && !event.has(Role::of(Field::Id)) {
            return rows.problems.push(Passed::OtherEvent.once().on_line(line));
        }
        // A record that should have had a move leaves a gap, which must not pass unseen.
        let is_meant_as_a_move = match event.kind() {
            Some(kind) if has_move => {
                note_kind(&mut rows.kinds, &kind);
                true
            }
            Some(kind) => self.kinds_of_moves.contains(&*kind),
            None => {
                has_move
                    || event
                        .values
                        .iter()
                        .any(|(role, _)| role.is(Field::Move) || role.is(Field::X))
            }
        };
        let mut places = 0..;
        event.values.retain(|(role, _)| places.next() == list || !role.is(Field::Moves));
        rows.start_with(&event.values).finish(line, fault).is_remark = !is_meant_as_a_move;
    }
}

impl Splitter for EventSplitter {
    fn split(&self, block: &Block, rows: &mut Rows) {
        let (mut event, mut keys) = (Event::default(), KeyCache::default());
        for (frame, text) in block.texts() {
            let ((_, json), is_whole) = (split_key(text), frame.damage.is_none());
            if is_whole && self.add_fast(json, frame.line, &mut event, &mut keys, rows).is_some() {
                continue;
            }
            let is_read = is_whole && event.read_fast(json, &self.glossary(), &mut keys).is_some();
            let fault = if is_read { None } else { self.read_with_care(json, frame, &mut event) };
            self.add_slow(&mut event, frame.line, fault, rows);
        }
    }

    fn demands_turns(&self) -> bool {
        false
    }
}

/// Whatever a fast path makes of a record, serde_json and the slow path make of it too.
#[cfg(any(test, fuzzing))]
pub fn assert_event_twins_agree(json: &str, options: &Arc<Options>) {
    for has_game_id in [false, true] {
        let splitter = EventSplitter {
            options: options.clone(),
            has_game_id,
            kinds_of_moves: BTreeSet::new(),
        };
        let (frame, mut keys) = (Frame::new(0..0, 1, 1, None), KeyCache::default());
        let [mut fast, mut slow] = [(); 2].map(|()| Event::default());
        let fault = splitter.read_with_care(json, &frame, &mut slow);
        if fast.read_fast(json, &splitter.glossary(), &mut keys).is_some() {
            assert_eq!((&fast, &None), (&slow, &fault), "{json}");
        }
        let [mut fast_rows, mut slow_rows] = [(); 2].map(|()| Rows::default());
        if splitter.add_fast(json, 1, &mut fast, &mut keys, &mut fast_rows).is_some() {
            splitter.add_slow(&mut slow, 1, fault, &mut slow_rows);
            assert_eq!(fast_rows, slow_rows, "{json}");
        }
    }
}
