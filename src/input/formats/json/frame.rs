//! Finds the records in JSON. A damaged one ends where the next plausible record starts.

use std::sync::Arc;

use super::parse::JsonParser;
use super::scan::{End, ignore_keys, scan, string_len};
use super::scan_fast::scan_fast;
use super::wrapper::{self, Outermost, find_moves};
use crate::input::fields::{Field, Options};
use crate::input::framing::{Framer, LOOKAHEAD, Parser, Step};
use crate::input::text;
use crate::limits::MAX_JSON_DEPTH;
use crate::problem::Cause;

/// Strictly one record a line.
pub struct LineFramer(pub Arc<Options>);

impl Framer for LineFramer {
    fn step(&mut self, data: &[u8], last: bool) -> Step {
        match text::padding(data) {
            0 => text::line_end(data, last).map_or(Step::Open, Step::Record),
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

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Nothing,
    List,
    /// The list under `games`.
    Games,
    /// The object that holds `games`, after that list.
    Wrapper,
}

/// Records wherever they stand. Commas between them are not checked.
pub struct ValueFramer {
    options: Arc<Options>,
    within: Within,
    seen_record: bool,
    /// The last record was damaged, and may have swallowed closing brackets.
    lost_track: bool,
}

impl ValueFramer {
    pub fn new(options: Arc<Options>) -> ValueFramer {
        ValueFramer { options, within: Within::Nothing, seen_record: false, lost_track: false }
    }

    #[inline]
    fn object(&mut self, data: &[u8], last: bool) -> Step {
        let may_wrap = self.within == Within::Nothing;
        if self.seen_record || !may_wrap {
            match scan_fast(data, may_wrap && !self.options.schema.has_source(Field::Games)) {
                End::Closed(len) => return self.record(End::Closed(len)),
                // A damaged record must end at the same place wherever a block happens to end.
                End::Open if !last && data.len() < LOOKAHEAD => return Step::Open,
                _ => {}
            }
        }
        if may_wrap {
            return self.outermost(data, false, last);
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

    /// A record, or the part of a wrapper before or after its list.
    fn outermost(&mut self, data: &[u8], within: bool, last: bool) -> Step {
        let may_wait = !last && data.len() < LOOKAHEAD;
        let (next, len) = match wrapper::judge(data, within, may_wait, &self.options) {
            Outermost::Games(list) => (Within::Games, list),
            Outermost::Other(End::Closed(len)) if within => (Within::Nothing, len),
            Outermost::Other(end) => return self.record(end),
        };
        self.within = next;
        if wrapper::holds_moves(&data[..len], &self.options) {
            return Step::PassOver(len, Box::new(Cause::MovesOutsideTheList));
        }
        Step::Skip(len)
    }

    #[inline]
    fn record(&mut self, end: End) -> Step {
        match end {
            End::Closed(len) => {
                (self.seen_record, self.lost_track) = (true, false);
                Step::Record(len)
            }
            End::Open => Step::Open,
            End::Broken | End::TooDeep | End::Stopped => Step::Broken,
        }
    }

    fn enter(&mut self, within: Within, len: usize) -> Step {
        self.within = within;
        Step::Skip(len)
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
        let is_list =
            matches!(line, [] | [b'{' | b']', ..]) || (!self.seen_record && has_later_elements());
        if is_list { self.enter(Within::List, 1) } else { Step::Broken }
    }

    /// An element of a list that is no object, and so one invalid record.
    fn odd_element(&mut self, data: &[u8]) -> Step {
        let end = match data[0] {
            b'[' => scan(data, false, MAX_JSON_DEPTH, ignore_keys),
            b'"' => string_len(&data[1..]).map_or_else(|end| end, |len| End::Closed(len + 2)),
            _ => match data.iter().position(|byte| b",]{}:\n\r".contains(byte)) {
                Some(0) => End::Broken,
                len => len.map_or(End::Open, End::Closed),
            },
        };
        match end {
            End::Closed(len) => match data[len..].trim_ascii_start() {
                [] => Step::Open,
                [b',' | b']', ..] => self.record(end),
                _ => Step::Broken,
            },
            _ => self.record(end),
        }
    }
}

impl Framer for ValueFramer {
    fn step(&mut self, data: &[u8], last: bool) -> Step {
        if self.within == Within::Wrapper {
            return self.outermost(data, true, last);
        }
        match (data[0], self.within) {
            (b'{', _) => self.object(data, last),
            (b',', _) => Step::Skip(1 + text::padding(&data[1..])),
            (b'[', Within::Nothing) => self.bracket(data, last),
            (b']', Within::List) => self.enter(Within::Nothing, 1),
            (b']', Within::Games) => self.enter(Within::Wrapper, 1),
            _ if text::padding(data) > 0 => Step::Skip(text::padding(data)),
            (b'/' | b'`', _) => match text::line_end(data, last) {
                Some(len) if data.starts_with(b"//") || text::is_fence(&data[..len]) => {
                    Step::Skip(len)
                }
                Some(_) => Step::Broken,
                None => Step::Open,
            },
            _ if data.len() < text::BOM.len() && !last => Step::Open,
            (_, Within::Nothing) => Step::Broken,
            _ => self.odd_element(data),
        }
    }

    /// An object with a moves field or, outside a list, a line that cannot belong to a record.
    fn resume(&mut self, data: &[u8], last: bool) -> Option<usize> {
        /// Keeps the search quick in a pile of brackets.
        const DEPTH_BEFORE_MOVES: u32 = 8;
        let in_list = matches!(self.within, Within::List | Within::Games);
        // `Some(None)` ends the search, until more data shows what the object is.
        let decide = |at: usize| match data[at..] {
            [b'{', ..] if at > 0 => {
                match find_moves(&data[at..], false, DEPTH_BEFORE_MOVES, &self.options.schema) {
                    End::Stopped => Some(Some(at)),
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
        if found.is_some() && self.within == Within::Wrapper {
            self.within = Within::Nothing;
        }
        found
    }

    fn parser(&self) -> Arc<dyn Parser> {
        Arc::new(JsonParser(Arc::clone(&self.options)))
    }

    fn unclosed(&self) -> Option<Cause> {
        (self.within != Within::Nothing && !self.lost_track).then_some(Cause::UnclosedList)
    }
}
