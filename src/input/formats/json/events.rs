//! JSON with a record per move, as in an event log or the dump of a table.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::parse::{fault_of, split_key};
use super::repair;
use crate::input::fields::join::{Rows, note_kind};
use crate::input::fields::{
    Field, MoveList, Options, Role, Value, for_each_member, paths, with_folded,
};
use crate::input::formats::plan::Splitter;
use crate::input::framing::{Block, Frame, Framer, Step};
use crate::input::text;
use crate::problem::{Cause, Passed, clipped};

pub struct EventSplitter {
    options: Arc<Options>,
    /// The file has `game_id`, so a bare `id` is the event's own.
    has_game_id: bool,
    /// The kinds of the first records that carry a move.
    kinds_of_moves: BTreeSet<String>,
}

/// One record.
#[derive(Default)]
struct Event<'a> {
    values: Vec<(Role, Value<'a>)>,
    /// Its `event` and its `type`.
    kinds: [Option<Value<'a>>; 2],
    has_game_id: bool,
}

impl EventSplitter {
    /// `None` unless more of the first records have a single move than have a list of moves.
    pub fn of_head(
        mut head: &[u8],
        framer: &mut dyn Framer,
        options: &Arc<Options>,
    ) -> Option<EventSplitter> {
        let mut splitter = EventSplitter {
            options: options.clone(),
            has_game_id: false,
            kinds_of_moves: BTreeSet::new(),
        };
        let (mut moves, mut lists, mut has_game_id) = (0, 0, false);
        while !head.is_empty() && lists <= moves {
            let len = match framer.step(head, true) {
                Step::Record(len) => {
                    let (json, mut event) = (text::decode(&head[..len]), Event::default());
                    let json = repair::with_nulls(&json).map_or(json, Into::into);
                    let _ = splitter.read(&json, &mut event);
                    has_game_id |= event.has_game_id;
                    let has_move = event.has_move();
                    match event.list(options) {
                        Some(_) => lists += 1,
                        None if has_move
                            && !event
                                .values
                                .iter()
                                .any(|(role, it)| role.is(Field::Moves) && it.as_str() == "[]") =>
                        {
                            moves += 1
                        }
                        None => lists += usize::from(moves == 0 && event.has_blank_list()),
                    }
                    splitter.kinds_of_moves.extend(event.kind().filter(|_| has_move));
                    len
                }
                Step::Skip(len) | Step::PassOver(len, _) | Step::Cut(len) => len,
                _ => framer.resume(head, true).unwrap_or(head.len()),
            };
            head = &head[len..];
        }
        splitter.has_game_id = has_game_id && !options.schema.has_source(Field::Id);
        (moves > lists || (lists == 0 && options.schema.asks_for_single_moves()))
            .then_some(splitter)
    }

    /// Reads a record's members, as far as it is valid.
    fn read<'a>(&self, json: &'a str, event: &mut Event<'a>) -> serde_json::Result<()> {
        let schema = &self.options.schema;
        event.values.clear();
        event.kinds = [None, None];
        let (_, object) = split_key(json);
        let read = for_each_member(object.trim_ascii_end(), |key, value| {
            let mut role = schema.role(key);
            with_folded(key, |name| match name {
                b"event" if !schema.has_source(Field::Event) => {
                    (role, event.kinds[0]) = (role.without(Field::Event), Some(value.clone()))
                }
                b"type" => event.kinds[1] = Some(value.clone()),
                b"id" if self.has_game_id => role = role.without(Field::Id),
                b"gameid" => event.has_game_id = true,
                _ if !role.is_field() => schema.note_unread(key),
                _ => {}
            });
            event.values.extend((role != Role::default()).then_some((role, value)));
        });
        paths::resolve(&mut event.values, schema);
        read
    }

    fn add<'a>(&self, json: &'a str, frame: &'a Frame, event: &mut Event<'a>, rows: &mut Rows) {
        let mut read = (self.read(json, event), json);
        if read.0.is_err()
            && let Some(repaired) = repair::with_nulls(json)
        {
            let json = frame.rewritten.get_or_init(|| repaired.into());
            read = (self.read(json, event), json);
        }
        let fault = match frame.damage.as_ref().map(|it| &it.cause) {
            None => fault_of(split_key(read.1).1, read.0, frame.line),
            Some(Cause::CutOff) => Some(Cause::JsonCutOff),
            Some(other) => Some(other.clone()),
        };
        let (has_move, kind) = (event.has_move(), event.kind());
        let list = event.list(&self.options).filter(|_| !has_move);
        if fault.is_none() && !has_move && list.is_none() && !event.has(Field::Id) {
            return rows.problems.push(Passed::OtherEvent.once().on_line(frame.line));
        }
        // A record that should have had a move leaves a gap, which must not pass unseen.
        let lacks_its_move = match &kind {
            Some(kind) => self.kinds_of_moves.contains(kind),
            None => event.values.iter().any(|(role, _)| role.is(Field::Move) || role.is(Field::X)),
        };
        let is_remark = !has_move && !lacks_its_move;
        let mut places = 0..;
        event.values.retain(|(role, _)| places.next() == list || !role.is(Field::Moves));
        rows.add(frame.line, &mut event.values, &self.options.schema, fault);
        if is_remark {
            rows.mark_as_remark();
        }
        if let Some(kind) = kind.filter(|_| has_move) {
            note_kind(&mut rows.kinds, kind);
        }
    }
}

impl Splitter for EventSplitter {
    fn split(&self, block: &Block, rows: &mut Rows) {
        let mut event = Event::default();
        block
            .frames
            .iter()
            .for_each(|frame| self.add(block.text_of(frame), frame, &mut event, rows));
    }

    fn demands_turns(&self) -> bool {
        false
    }
}

impl Event<'_> {
    fn has(&self, field: Field) -> bool {
        self.values.iter().any(|(role, value)| role.is(field) && !value.as_str().is_empty())
    }

    fn has_move(&self) -> bool {
        self.has(Field::Move) || self.has(Field::X) || self.has(Field::Y)
    }

    /// The place of a value that lists moves, and does not just count them or stand ready for them.
    fn list(&self, options: &Options) -> Option<usize> {
        self.values.iter().position(|(role, value)| {
            let lists = |list: MoveList| !list.points.is_empty() || list.fault.is_some();
            role.is(Field::Moves)
                && text::whole_number(value.as_str()).is_none()
                && lists(MoveList::read(value, options))
        })
    }

    fn has_blank_list(&self) -> bool {
        self.values.iter().any(|(role, _)| role.is(Field::Moves)) && self.kinds == [None, None]
    }

    fn kind(&self) -> Option<String> {
        let words: Vec<_> = self
            .kinds
            .iter()
            .flatten()
            .map(|it| clipped(it.as_str()))
            .filter(|it| !it.is_empty())
            .collect();
        (!words.is_empty()).then(|| words.join(" "))
    }
}
