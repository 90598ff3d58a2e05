//! Finds the records in JSON. A damaged one ends where the next plausible record starts.

use std::ops::ControlFlow;
use std::sync::Arc;

use memchr::memmem::Finder;

use super::MAX_DEPTH;
use super::scan::{End, ignore_keys, scan, string_len};
use crate::input::dialect::{Dialect, Framer, Step};
use crate::input::fields::Field;
use crate::input::{Options, text};

/// Strictly one record a line.
pub struct Lines;

impl Framer for Lines {
    fn step(&mut self, data: &[u8], last: bool) -> Step {
        match text::padding(data) {
            0 => text::line_end(data, last).map_or(Step::Open, Step::Record),
            len => Step::Skip(len),
        }
    }

    fn resume(&mut self, data: &[u8]) -> Option<usize> {
        text::later_lines(data).next()
    }

    fn dialect(&self) -> Dialect {
        Dialect::Json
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
pub struct Values {
    options: Arc<Options>,
    within: Within,
    seen_record: bool,
    /// The last record was damaged, and may have swallowed closing brackets.
    lost_track: bool,
    games: [Finder<'static>; 2],
}

impl Values {
    pub fn new(options: Arc<Options>) -> Values {
        let games = [Finder::new("ames\""), Finder::new("AMES\"")];
        Values { options, within: Within::Nothing, seen_record: false, lost_track: false, games }
    }

    #[inline]
    fn object(&mut self, data: &[u8]) -> Step {
        let may_wrap = self.within == Within::Nothing;
        let quick =
            flat_object(data).or_else(|| may_wrap.then(|| whole_line_object(data, &self.games))?);
        match quick.filter(|_| self.seen_record || !may_wrap) {
            Some(len) => self.record(End::Closed(len)),
            None if may_wrap => self.outermost(data, false),
            None => self.record(scan(data, false, MAX_DEPTH, ignore_keys)),
        }
    }

    /// A record, or an object with a list of them under `games`.
    fn outermost(&mut self, data: &[u8], within: bool) -> Step {
        let mut games = None;
        let end = scan(data, within, MAX_DEPTH, |key, at| {
            if key.eq_ignore_ascii_case(b"games")
                && let [b'[', list @ ..] = data[at..].trim_ascii_start()
                && matches!(list.trim_ascii_start(), [_, ..])
            {
                games = Some(data.len() - list.len());
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(())
        });
        match (games, end) {
            (Some(_), _) if !within && self.has_moves(data, false, MAX_DEPTH) => {
                self.record(scan(data, false, MAX_DEPTH, ignore_keys))
            }
            (Some(list), _) => self.enter(Within::Games, list),
            (None, End::Closed(_)) if within && self.has_moves(data, true, MAX_DEPTH) => {
                Step::Broken
            }
            (None, End::Closed(len)) if within => self.enter(Within::Nothing, len),
            (None, end) => self.record(end),
        }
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
            b'[' => scan(data, false, MAX_DEPTH, ignore_keys),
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

    fn has_moves(&self, data: &[u8], within: bool, max_depth: u32) -> bool {
        let is_moves = |key: &[u8]| self.options.schema.role(&text::decode(key)).is(Field::Moves);
        let visit = |key: &[u8], _| {
            if is_moves(key) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        scan(data, within, max_depth, visit) == End::Stopped
    }
}

impl Framer for Values {
    fn step(&mut self, data: &[u8], last: bool) -> Step {
        if self.within == Within::Wrapper {
            return self.outermost(data, true);
        }
        match (data[0], self.within) {
            (b'{', _) => self.object(data),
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
    fn resume(&mut self, data: &[u8]) -> Option<usize> {
        /// Keeps the search quick in a pile of brackets.
        const DEPTH_BEFORE_MOVES: u32 = 8;
        let in_list = matches!(self.within, Within::List | Within::Games);
        let found =
            memchr::memchr3_iter(b'{', b'\n', b'\r', data).find_map(|at| match data[at..] {
                [b'{', ..] => {
                    (at > 0 && self.has_moves(&data[at..], false, DEPTH_BEFORE_MOVES)).then_some(at)
                }
                [_, next, ..] if !in_list && !b" \t\r\n\"}],".contains(&next) => Some(at + 1),
                _ => None,
            });
        self.lost_track = true;
        if found.is_some() && self.within == Within::Wrapper {
            self.within = Within::Nothing;
        }
        found
    }

    fn dialect(&self) -> Dialect {
        Dialect::Json
    }

    fn unclosed(&self) -> Option<&'static str> {
        (self.within != Within::Nothing && !self.lost_track)
            .then_some("the file is cut off before its list of games is closed")
    }
}

/// The length of an object that holds no other, as most records do. This is much quicker than
/// [`scan`], as it leaps over the move list. A line feed after it is included.
#[inline]
fn flat_object(data: &[u8]) -> Option<usize> {
    let len = memchr::memchr2(b'{', b'}', &data[1..])? + 2;
    match data[len - 1..] {
        [b'}', b'\n', ..] => Some(len + 1),
        [b'}', b'\r', ..] => Some(len),
        [b'}', _, ..] => {
            let object = &data[..len];
            let outside_string = memchr::memchr_iter(b'"', object).count().is_multiple_of(2);
            (outside_string && memchr::memchr(b'\\', object).is_none()).then_some(len)
        }
        _ => None,
    }
}

/// The length of an object that is exactly one line, with its line break, unless it may hold `games`.
/// Only braces are counted: if one in a string upsets the count, it does not end with the line.
#[inline]
fn whole_line_object(data: &[u8], games: &[Finder; 2]) -> Option<usize> {
    const CHANGE: [i32; 256] = {
        let mut table = [0; 256];
        (table[b'{' as usize], table[b'}' as usize]) = (1, -1);
        (table[b'\n' as usize], table[b'\r' as usize]) = (i32::MIN, i32::MIN);
        table
    };
    let mut depth = 0;
    let len = 1 + data.iter().position(|&byte| {
        depth += CHANGE[usize::from(byte)];
        depth <= 0
    })?;
    let is_line = depth == 0 && matches!(data.get(len), Some(b'\n' | b'\r'));
    (is_line && games.iter().all(|key| key.find(&data[..len]).is_none())).then_some(len + 1)
}
