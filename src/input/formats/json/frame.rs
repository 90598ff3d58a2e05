//! Finds the records in JSON. A damaged one ends where the next plausible record starts.

use std::ops::ControlFlow;
use std::sync::Arc;

use memchr::memmem;

use super::parse::{JsonParser, options_for_list};
use super::scan::{End, ignore_keys, scan, string_len};
use super::scan_fast::scan_fast;
use super::wrapper::{self, Level, Outermost, SHALLOW};
use super::{prefix, repair};
use crate::input::fields::{Field, Node, Options};
use crate::input::framing::{Framer, LOOKAHEAD, Parser, Step};
use crate::input::text;
use crate::limits::{MAX_JSON_DEPTH, MAX_RECORD_BYTES};
use crate::problem::Cause;

/// Strictly one record a line.
pub struct LineFramer(pub Arc<Options>);

impl Framer for LineFramer {
    fn step(&mut self, data: &[u8], last: bool) -> Step {
        match text::padding(data) {
            0 if data[0] != b'{'
                && let Some(step) = prefix::step(data, last) =>
            {
                step
            }
            0 => text::line_end(data, last).map_or(Step::Open, Step::Line),
            len => Step::Skip(len),
        }
    }

    fn resume(&mut self, data: &[u8], _: bool) -> Option<usize> {
        text::later_lines(data).next()
    }

    fn parser(&self) -> Arc<dyn Parser> {
        Arc::new(JsonParser(Arc::clone(&self.0)))
    }
}

/// Records wherever they stand. Commas between them are not checked.
pub struct ValueFramer {
    options: Arc<Options>,
    /// The field by which a record is known after damage.
    telling: Field,
    /// What has been entered, outermost first.
    levels: Vec<Level>,
    seen_record: bool,
    /// The last record was damaged, and may have swallowed closing brackets.
    lost_track: bool,
    /// Finds the first key of the first record in an object of records.
    first_key: Option<memmem::Finder<'static>>,
}

impl ValueFramer {
    pub fn new(telling: Field, options: Arc<Options>) -> ValueFramer {
        ValueFramer {
            options,
            telling,
            levels: Vec::new(),
            seen_record: false,
            lost_track: false,
            first_key: None,
        }
    }

    #[inline]
    fn object(&mut self, data: &[u8], last: bool) -> Step {
        let may_wrap = self.levels.is_empty();
        if !may_wrap || (self.seen_record && !self.options.schema.has_source(Field::Games)) {
            match scan_fast(data, may_wrap) {
                End::Closed(len) => return self.whole(Step::Line(len)),
                // A damaged record must end at the same place wherever a block happens to end.
                End::Open if !last && data.len() < LOOKAHEAD => return Step::Open,
                _ => {}
            }
        }
        if may_wrap {
            return self.outermost(data, last);
        }
        match scan(data, false, MAX_JSON_DEPTH, ignore_keys) {
            // An element that is cut short can be closed by the brackets that end the file.
            End::Closed(len) if data[len..].trim_ascii_start().is_empty() => match last {
                true => {
                    self.resume(data, last).map_or_else(|| self.record(End::Closed(len)), Step::Cut)
                }
                false => Step::Open,
            },
            end => self.record(end),
        }
    }

    /// A record, an object of records, or the part of a wrapper before its list.
    fn outermost(&mut self, data: &[u8], last: bool) -> Step {
        match if self.seen_record {
            Some(false)
        } else {
            wrapper::is_keyed(data, last, &self.options.schema)
        } {
            Some(true) => return self.enter(Level::Keyed, data, 1),
            None => return Step::Open,

            _ => {}
        }
        match wrapper::judge(data, !last && data.len() < LOOKAHEAD, &self.options) {
            Outermost::Enter(level, len) => {
                self.levels.push(Level::Wrapper(None));
                self.enter(level, data, len)
            }
            // What is too long for a record may hold a list of them, which an option would read.
            Outermost::Other(End::Open)
                if data.len() > MAX_RECORD_BYTES
                    && let Some(cure) = options_for_list(data, &self.options) =>
            {
                Step::Fail(Box::new(Cause::UnknownWrapper { cure: cure.into() }))
            }
            Outermost::Other(end) => self.record(end),
        }
    }

    fn rest_of_wrapper(&mut self, data: &[u8], node: Option<Node>) -> Step {
        match wrapper::judge_rest(data, node, &self.options) {
            Outermost::Enter(level, len) => self.enter(level, data, len),
            Outermost::Other(End::Closed(len)) => self.leave(data, len),
            Outermost::Other(end) => self.record(end),
        }
    }

    /// An element of a list through which the path to the games leads.
    fn on_the_way(&mut self, data: &[u8], node: Node, place: usize) -> Step {
        let level =
            wrapper::level(self.options.schema.role_within(Some(node), &place.to_string()), data);
        let len = match (level, value_end(data)) {
            (Some(_), _) => 1,
            (None, End::Closed(len)) => len,
            (None, end) => return self.record(end),
        };
        self.levels.pop();
        self.levels.extend([Level::Way(node, place + 1)].into_iter().chain(level));
        self.pass(&data[..len])
    }

    /// A key and its record.
    fn member(&mut self, data: &[u8], last: bool) -> Step {
        let value = match string_len(&data[1..]).map(|len| data[len + 2..].trim_ascii_start()) {
            Ok([b':', value @ ..]) => value.trim_ascii_start(),
            Ok([]) | Err(End::Open) => return Step::Open,
            _ => return Step::Broken,
        };
        let start = data.len() - value.len();
        let end = match value.first() {
            None => End::Open,
            Some(b'{') => match scan_fast(value, false) {
                End::Open if !last && value.len() < LOOKAHEAD => End::Open,
                End::Closed(len) => End::Closed(len),
                _ => self.keyed_record_end(value, last),
            },
            Some(_) => value_end(value),
        };
        let End::Closed(len) = end else { return self.record(end) };
        // A record that has lost a `{` is closed too early, and its rest looks like the end of the list.
        let may_end_the_list = matches!(value[len..].trim_ascii_start(), [] | [b'}', ..]);
        let is_whole = || {
            wrapper::find(value, self.telling, SHALLOW, &self.options.schema) == End::Stopped
                && is_json(&value[..len])
        };
        self.lost_track = may_end_the_list && !is_whole();
        Step::Record(start + len)
    }

    /// A record that lacks its `}` would take the next for one of its own values. That one starts as
    /// this does, and has moves too.
    fn keyed_record_end(&mut self, record: &[u8], last: bool) -> End {
        let (schema, mut first_key) = (&self.options.schema, None);
        let end = scan(record, false, MAX_JSON_DEPTH, |key, at| {
            let (first_key, value) = (
                first_key.get_or_insert_with(|| record[1..at].trim_ascii()),
                record[at..].trim_ascii_start(),
            );
            let is_next = value
                .strip_prefix(b"{")
                .is_some_and(|inside| inside.trim_ascii_start().starts_with(first_key))
                && schema.role(&text::decode(key)) == Default::default()
                && matches!(scan(value, false, SHALLOW, ignore_keys), End::Closed(len) if wrapper::holds_moves(&value[..len], &self.options));
            if is_next { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let End::Closed(len) = end else { return end };
        self.first_key =
            self.first_key.take().or_else(|| Some(memmem::Finder::new(first_key?).into_owned()));
        // One that is cut off deeper inside takes in the later records too. It is then no JSON, or has
        // taken the braces that should end the file.
        let inside = record[1..len].trim_ascii_start().get(1..).unwrap_or_default();
        let repeats = self.first_key.as_ref().is_some_and(|key| key.find(inside).is_some());
        let mut after =
            record[len..].iter().filter(|byte| !byte.is_ascii_whitespace()).take(self.levels.len());
        let lacks_closers =
            after.clone().count() < self.levels.len() && after.all(|&byte| byte == b'}');
        match () {
            () if repeats && lacks_closers && !last => End::Open,
            () if repeats && (lacks_closers || !is_json(&record[..len])) => End::Broken,
            () => end,
        }
    }

    /// After damage, a `}` before a further record closes the damaged record and not the list.
    fn keyed_end(&mut self, data: &[u8], last: bool) -> Step {
        match data[1..].trim_ascii_start() {
            [] if self.lost_track && !last => Step::Open,
            [b',', rest @ ..] if self.lost_track => {
                let ahead = &rest[..rest.len().min(LOOKAHEAD)];
                let next =
                    memchr::memchr(b':', ahead).map(|colon| ahead[colon + 1..].trim_ascii_start());
                match next.map_or(End::Open, |it| {
                    wrapper::find(it, self.telling, SHALLOW, &self.options.schema)
                }) {
                    End::Stopped => Step::Skip(1),
                    End::Open if !last && ahead.len() < LOOKAHEAD => Step::Open,
                    _ => self.leave(data, 1),
                }
            }
            _ => self.leave(data, 1),
        }
    }

    #[inline]
    fn record(&mut self, end: End) -> Step {
        match end {
            End::Closed(len) => self.whole(Step::Record(len)),
            End::Open => Step::Open,
            End::Broken | End::TooDeep | End::Stopped => Step::Broken,
        }
    }

    /// Notes that this step is a record that was followed to its end.
    #[inline]
    fn whole(&mut self, record: Step) -> Step {
        (self.seen_record, self.lost_track) = (true, false);
        record
    }

    fn enter(&mut self, level: Level, data: &[u8], len: usize) -> Step {
        self.levels.push(level);
        self.pass(&data[..len])
    }

    fn leave(&mut self, data: &[u8], len: usize) -> Step {
        self.levels.pop();
        self.pass(&data[..len])
    }

    fn pass(&self, passed: &[u8]) -> Step {
        match wrapper::holds_moves(passed, &self.options) {
            true => Step::PassOver(passed.len(), Box::new(Cause::MovesOutsideTheList)),
            false => Step::Skip(passed.len()),
        }
    }

    /// A bracket outside any list opens one, unless it starts a stray line such as `[INFO] ready`.
    fn bracket(&mut self, data: &[u8], last: bool) -> Step {
        const ENOUGH: usize = 4096;
        let Some(len) =
            text::line_end(&data[..data.len().min(ENOUGH)], last || data.len() >= ENOUGH)
        else {
            return Step::Open;
        };
        let line = data[1..len].trim_ascii();
        let has_later_elements = || {
            let mut after_commas = line.split(|&byte| byte == b',').skip(1);
            after_commas.any(|element| matches!(element.trim_ascii(), [] | [b'{', ..]))
        };
        match prefix::step(data, last) {
            _ if matches!(line, [] | [b'{' | b']', ..]) => self.enter(Level::List, data, 1),
            Some(step) => step,
            None if !self.seen_record && has_later_elements() => self.enter(Level::List, data, 1),
            None => Step::Broken,
        }
    }

    /// An element of a list that is no object, and so one invalid record.
    fn odd_element(&mut self, data: &[u8]) -> Step {
        match value_end(data) {
            end @ End::Closed(len) => match data[len..].trim_ascii_start() {
                [] => Step::Open,
                [b',' | b']', ..] => self.record(end),
                _ => Step::Broken,
            },
            end => self.record(end),
        }
    }
}

fn is_json(value: &[u8]) -> bool {
    let text = text::decode(value);
    serde_json::from_str::<serde::de::IgnoredAny>(
        repair::with_nulls(&text).as_deref().unwrap_or(&text),
    )
    .is_ok()
}

fn value_end(data: &[u8]) -> End {
    match data[0] {
        b'[' | b'{' => scan(data, false, MAX_JSON_DEPTH, ignore_keys),
        b'"' => string_len(&data[1..]).map_or_else(|end| end, |len| End::Closed(len + 2)),
        _ => match data.iter().position(|byte| b",]{}:\n\r".contains(byte)) {
            Some(0) => End::Broken,
            len => len.map_or(End::Open, End::Closed),
        },
    }
}

impl Framer for ValueFramer {
    fn step(&mut self, data: &[u8], last: bool) -> Step {
        match (data[0], self.levels.last().copied()) {
            (_, Some(Level::Wrapper(node))) => self.rest_of_wrapper(data, node),
            (b'{', None | Some(Level::List | Level::Keyed)) => self.object(data, last),
            (b',', _) => Step::Skip(1 + text::padding(&data[1..])),
            (b'[', None) => self.bracket(data, last),
            (b']', Some(Level::List | Level::Way(..))) => self.leave(data, 1),
            (b'}', Some(Level::Keyed)) => self.keyed_end(data, last),
            (b'"', Some(Level::Keyed)) => self.member(data, last),
            _ if text::padding(data) > 0 => Step::Skip(text::padding(data)),
            (_, Some(Level::Way(node, place))) => self.on_the_way(data, node, place),
            (b'/' | b'`', _) => match text::line_end(data, last) {
                Some(len) if data.starts_with(b"//") || text::is_fence(&data[..len]) => {
                    Step::Skip(len)
                }
                Some(_) => Step::Broken,
                None => Step::Open,
            },
            _ if data.len() < text::BOM.len() && !last => Step::Open,
            (_, None) => prefix::step(data, last).unwrap_or(Step::Broken),
            (_, Some(Level::Keyed)) => Step::Broken,
            _ => self.odd_element(data),
        }
    }

    /// An object with the telling field or, outside a list, a line that cannot belong to a record.
    fn resume(&mut self, data: &[u8], last: bool) -> Option<usize> {
        let level = self.levels.last().copied();
        let in_list = matches!(level, Some(Level::List | Level::Keyed));
        let with_its_key = |at: usize| match data[..at].trim_ascii_end().strip_suffix(b":") {
            Some(before) if level == Some(Level::Keyed) => {
                wrapper::key_before(before).unwrap_or(at)
            }
            _ => at,
        };
        // `Some(None)` ends the search, until more data shows what the object is.
        let decide = |at: usize| match data[at..] {
            [b'{', ..] if with_its_key(at) > 0 => {
                match wrapper::find(&data[at..], self.telling, SHALLOW, &self.options.schema) {
                    End::Stopped => Some(Some(with_its_key(at))),
                    End::Open if !last && data.len() - at < LOOKAHEAD => Some(None),
                    _ => None,
                }
            }
            [b'\n' | b'\r', next, ..] if !in_list && !b" \t\r\n\"}],".contains(&next) => {
                Some(Some(at + 1))
            }
            _ => None,
        };
        let found = memchr::memchr3_iter(b'{', b'\n', b'\r', data).find_map(decide).flatten();
        self.lost_track = true;
        if found.is_some() && !in_list {
            self.levels.clear();
        }
        found
    }

    fn parser(&self) -> Arc<dyn Parser> {
        Arc::new(JsonParser(Arc::clone(&self.options)))
    }

    fn unclosed(&self) -> Option<Cause> {
        (!self.levels.is_empty() && !self.lost_track).then_some(Cause::UnclosedList)
    }
}
