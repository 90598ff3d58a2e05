//! Finds the records in JSON. In JSON Lines a damaged one is invalid, and in any other JSON it ends the file.

use std::io;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::IgnoredAny;

use super::extent::{self, Extent};
use super::holders::{self, Contents};
use super::lines;
use crate::input::fields::{Field, Options};
use crate::input::formats::InputFormat;
use crate::input::formats::parts::{Item, Records};
use crate::input::raw::{Damage, Raw};
use crate::input::source::{self, HEAD, Window};
use crate::input::text;
use crate::limits::MAX_RECORD_BYTES;
use crate::problem::{Cause, Passed, Public};

/// What is known of how a file's records are laid out, before it is read.
#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    Lines,
    /// Its name says that it is lines, which a list or a wrapper may yet belie.
    LikelyLines,
    /// It is a program's output, in which lines of any other text may stand between the records.
    Log,
    Unknown,
}

impl Framing {
    /// `format` is what `--input-format` gives.
    pub fn of(name: &str, format: Option<InputFormat>, is_piped: bool) -> Framing {
        match source::extension(name).as_deref() {
            _ if format == Some(InputFormat::JsonLines) => Framing::Lines,
            Some("jsonl" | "ndjson") => Framing::LikelyLines,
            _ if InputFormat::of_name(name).is_none() && !is_piped => Framing::Log,
            _ => Framing::Unknown,
        }
    }
}

/// A list or an object that has been entered.
struct Level {
    closer: u8,
    contents: Contents,
    /// How many elements it has had, and whether a comma has followed the last.
    count: usize,
    is_after_a_comma: bool,
}

pub struct JsonRecords {
    window: Window,
    options: Arc<Options>,
    framing: Framing,
    /// `None` until the first lines have shown it.
    is_lines: Option<bool>,
    /// Whether a line with no JSON is a logger's own, and no damaged record.
    has_loggers_lines: bool,
    /// The start of the latest prefix, and the offset at which its record starts.
    prefix: (Vec<u8>, u64),
    has_had_a_record: bool,
    levels: Vec<Level>,
    /// The offset up to which a damaged record has been followed.
    open_until: u64,
}

impl Records for JsonRecords {
    fn next(&mut self) -> io::Result<Option<Item<'_>>> {
        if !self.window.skip(text::padding)? {
            return if self.levels.is_empty() { Ok(None) } else { Err(Cause::UnclosedList.into()) };
        }
        self.step().map(Some)
    }

    fn line(&self) -> u64 {
        self.window.line
    }
}

impl JsonRecords {
    pub fn new(window: Window, framing: Framing, options: Arc<Options>) -> JsonRecords {
        let is_lines = (framing == Framing::Lines).then_some(true);
        JsonRecords {
            window,
            options,
            framing,
            is_lines,
            has_loggers_lines: framing == Framing::Log,
            prefix: Default::default(),
            has_had_a_record: false,
            levels: Vec::new(),
            open_until: 0,
        }
    }

    #[inline]
    fn step(&mut self) -> io::Result<Item<'_>> {
        let line = self.window.line;
        if !self.levels.is_empty() {
            return self.inside();
        }
        let Some(is_lines) = self.is_lines else { return self.learn_framing() };
        let text = self.window.rest();
        let is_routine =
            is_lines && self.has_had_a_record && !self.options.schema.has_source(Field::Games);
        if text[0] != b'{' || (self.has_loggers_lines && lines::opens_a_prefix(text)) {
            return self.other_line(is_lines);
        }
        if !is_routine {
            return self.outermost(is_lines);
        }
        let mut len = lines::one_record(text);
        if len.is_none() && text.len() < HEAD && text::line_end(text, false).is_none() {
            self.window
                .look(|text, is_last| text::line_end(text, is_last || text.len() >= HEAD))?;
            len = lines::one_record(self.window.rest());
        }
        match len.filter(|&len| len <= MAX_RECORD_BYTES) {
            Some(len) => {
                let prefix = prefix_at(&self.prefix, self.window.offset);
                Ok(Item::Record(Raw { prefix, ..Raw::whole(self.window.take_line(len), line) }))
            }
            None => self.outermost(is_lines),
        }
    }

    /// It is JSON Lines if one of its first two lines of JSON is a whole record, outside any list.
    fn learn_framing(&mut self) -> io::Result<Item<'_>> {
        let JsonRecords { options, framing, has_loggers_lines, .. } = self;
        let is_a_log = *framing == Framing::Log;
        let is_lines = self.window.look(|text, is_last| {
            let starts = std::iter::once(0)
                .chain(text::later_lines(text))
                .map(|at| text[at..].trim_ascii_start());
            let mut last_len = usize::MAX;
            let mut of_json = starts.filter(|rest| {
                let line = text::first_line(rest);
                let is_new = std::mem::replace(&mut last_len, rest.len()) != rest.len();
                let has_json = if is_a_log {
                    lines::may_open_a_record(rest, line.len())
                } else {
                    line.contains(&b'{')
                };
                is_new && (has_json && !line.starts_with(b"//") || opens_a_list(rest))
            });
            for place in 0..2 {
                let Some(rest) = of_json.next() else {
                    return is_last.then_some(place == 0 || is_a_log);
                };
                let prefix_len = lines::prefix_len(text::first_line(rest));
                *has_loggers_lines |= prefix_len.is_some();
                let rest = &rest[prefix_len.unwrap_or(0)..];
                if is_a_log
                    && (prefix_len.is_some() || rest.len() + text::padding(text) < text.len())
                {
                    return Some(true);
                }
                let may_wait = !is_last && text.len() < MAX_RECORD_BYTES;
                if opens_a_list(rest)
                    || holders::judge(rest, may_wait, place == 0, options)?.is_some()
                {
                    return Some(false);
                }
                let line = &rest[..text::line_end(rest, !may_wait)?];
                let is_whole = matches!(extent::of(line), Extent::Whole(_))
                    || line.len() > MAX_RECORD_BYTES / 2;
                if line.starts_with(b"{")
                    && (is_whole || *framing != Framing::Unknown && line.trim_ascii().len() > 1)
                {
                    return Some(true);
                }
            }
            Some(false)
        })?;
        self.is_lines = Some(is_lines.unwrap_or(true));
        Ok(Item::Other(None))
    }

    /// Whatever does not start with a brace.
    fn other_line(&mut self, is_lines: bool) -> io::Result<Item<'_>> {
        let is_a_list = |text: &[u8], is_last: bool| {
            (is_last || text[0] != b'[' || !text[1..].trim_ascii_start().is_empty())
                .then(|| opens_a_list(text))
        };
        if self.window.look(is_a_list)? == Some(true) {
            return self.outermost(is_lines);
        }
        let line_number = self.window.line;
        let Some(len) = self.window.look(text::line_end)? else {
            return self.damaged(is_lines, 0, "expected value");
        };
        let line = &self.window.rest()[..len];
        let is_a_loggers = self.has_loggers_lines || lines::starts_with_a_timestamp(line);
        let (len, note) = match lines::prefix_len(line) {
            _ if is_lines && (line.starts_with(b"//") || text::is_fence(line)) => (len, None),
            _ if is_lines && line.starts_with(b",") => (1, None),
            Some(len)
                if !line.starts_with(b"//")
                    && (self.framing == Framing::Log || lines::has_a_word(&line[..len])) =>
            {
                self.has_loggers_lines = true;
                self.prefix.0.clear();
                self.prefix
                    .0
                    .extend(line[..len].iter().take(48).take_while(|byte| byte.is_ascii()));
                self.prefix.1 = self.window.offset + len as u64;
                (len, None)
            }
            None if is_a_loggers && lines::is_a_loggers_own(line) => {
                (len, Some(Passed::LogLine.once().on_line(line_number)))
            }
            _ if line.starts_with(b"[") && !is_lines => return self.outermost(is_lines),
            _ => return self.damaged(is_lines, 0, "expected value"),
        };
        self.window.take(len);
        Ok(Item::Other(note.map(Box::new)))
    }

    /// A record, or the start of what holds several.
    fn outermost(&mut self, is_lines: bool) -> io::Result<Item<'_>> {
        let JsonRecords { options, window, .. } = self;
        // Many lines may be open up to the same place. Each is then followed only over the next few.
        let is_bounded = window.offset < self.open_until;
        let bound = |text: &[u8]| {
            let next = |at: usize| Some(at + lines::next_record(&text[at..], &options.schema)?);
            is_bounded.then(|| (0..16).try_fold(0, |at, _| next(at))).flatten()
        };
        let may_be_keyed = !self.has_had_a_record && !options.schema.has_source(Field::Record);
        let contents = window.look(|text, is_last| match (text[0], bound(text)) {
            _ if self.framing == Framing::Lines => Some(None),
            (b'[', _) => {
                Some((opens_a_list(text) || text.contains(&b'{')).then_some(Contents::Records))
            }
            (_, Some(end)) => holders::judge(&text[..end], false, may_be_keyed, options),
            _ => holders::judge(
                text,
                !is_last && text.len() < MAX_RECORD_BYTES,
                may_be_keyed,
                options,
            ),
        })?;
        let contents = contents.flatten();
        let extent = match contents.is_some() && !is_lines {
            true => None,
            false => window.look(|text, is_last| match bound(text) {
                Some(end) => Some(extent::of(&text[..end])),
                None => decided(extent::of(text), is_last),
            })?,
        };
        match (extent, contents) {
            (None | Some(Extent::Whole(_)), Some(contents)) => Ok(self.enter(0, contents)),
            (Some(Extent::Whole(len)), None) => self.record(len),
            (Some(Extent::Broken(at, flaw)), _) => self.damaged(is_lines, at, &flaw),
            (Some(Extent::Open), _) if !is_lines => Err(Cause::UnclosedList.into()),
            (None, None)
                if !self.has_had_a_record
                    && let Some(path) = path_to_a_list(self.window.head(), &self.options) =>
            {
                Err(Cause::UnknownWrapper { path: path.join(".").into() }.into())
            }
            (None, None) if !is_lines => self.oversized(0),
            _ => self.damaged(is_lines, if is_bounded { 0 } else { self.window.rest().len() }, ""),
        }
    }

    /// A comma, a closing bracket, or an element of the innermost list or object.
    fn inside(&mut self) -> io::Result<Item<'_>> {
        let Some(level) = self.levels.last_mut() else { return Ok(Item::Other(None)) };
        let first = self.window.rest()[0];
        let is_an_element_due =
            level.is_after_a_comma || (level.count == 0 && first != level.closer);
        if !is_an_element_due {
            match first {
                b',' => level.is_after_a_comma = true,
                _ if first == level.closer => _ = self.levels.pop(),
                _ => return Err(self.syntax_error(0, "expected a comma or a closing bracket")),
            }
            self.window.take(1);
            return Ok(Item::Other(None));
        }
        let key = match level.closer {
            b']' => Some(Ok((level.count.to_string(), 0))),
            _ => self.window.look(|text, is_last| match extent::key(text) {
                Err(end) => decided(end, is_last).map(Err),
                key => Some(key),
            })?,
        };
        let (key, start) = match key {
            Some(Ok(key)) => key,
            Some(Err(Extent::Broken(at, flaw))) => return Err(self.syntax_error(at, &flaw)),
            _ => return Err(Cause::UnclosedList.into()),
        };
        let inner = level.contents.under(&key, &self.window.rest()[start..], &self.options.schema);
        let extent = match inner {
            Some(_) => None,
            None => {
                self.window.look(|text, is_last| decided(extent::of(&text[start..]), is_last))?
            }
        };
        level.count += 1;
        level.is_after_a_comma = false;
        let holds_records = level.contents == Contents::Records;
        match (inner, extent) {
            (Some(contents), _) => Ok(self.enter(start, contents)),
            (_, Some(Extent::Whole(len))) if holds_records => self.record(start + len),
            (_, None) if holds_records => self.oversized(start),
            (_, Some(Extent::Broken(at, flaw))) => Err(self.syntax_error(start + at, &flaw)),
            (_, Some(Extent::Open)) => Err(Cause::UnclosedList.into()),
            (_, whole) => {
                let len =
                    if let Some(Extent::Whole(len)) = whole { Some(start + len) } else { None };
                self.pass_over(&key, start, len)
            }
        }
    }

    fn enter(&mut self, start: usize, contents: Contents) -> Item<'_> {
        let closer = if self.window.take(start + 1).ends_with(b"[") { b']' } else { b'}' };
        self.levels.push(Level { closer, contents, count: 0, is_after_a_comma: false });
        Item::Other(None)
    }

    fn record(&mut self, len: usize) -> io::Result<Item<'_>> {
        let line = self.window.line;
        self.has_had_a_record = true;
        Ok(Item::Record(match len > MAX_RECORD_BYTES {
            true => Raw::oversized(self.window.pass_oversized(|_| Some(len))?, line),
            false => {
                let prefix = prefix_at(&self.prefix, self.window.offset);
                Raw { prefix, ..Raw::whole(self.window.take(len), line) }
            }
        }))
    }

    /// A wrapper's member that is not the list of games. With no length, it is past the limit of a record.
    fn pass_over(&mut self, key: &str, start: usize, len: Option<usize>) -> io::Result<Item<'_>> {
        let member = &self.window.rest()[..len.unwrap_or(MAX_RECORD_BYTES)];
        let is_unread = !self.options.schema.has_source(Field::Games)
            && holders::holds_moves(member, &self.options);
        let refusal = is_unread
            .then(|| Cause::MovesOutsideTheList { key: key.into() }.on_line(self.window.line));
        match len {
            Some(len) => _ = self.window.take(len),
            None => _ = self.oversized(start)?,
        }
        Ok(Item::Other(refusal.map(Box::new)))
    }

    /// Reads through the value at this offset without holding it.
    fn oversized(&mut self, start: usize) -> io::Result<Item<'_>> {
        let line = self.window.line;
        let stub = self.window.head()[..1024].to_vec();
        self.window.take(start);
        match IgnoredAny::deserialize(&mut serde_json::Deserializer::from_reader(&mut self.window))
        {
            Ok(_) => Ok(Item::Record(Raw::oversized((stub, self.window.line), line))),
            Err(error) if error.is_io() => Err(error.into()),
            Err(error) => Err(self.syntax_error(0, &extent::flaw_of(&error))),
        }
    }

    /// Text that is no JSON from this offset on.
    fn damaged(&mut self, is_lines: bool, at: usize, flaw: &str) -> io::Result<Item<'_>> {
        if !is_lines {
            return Err(self.syntax_error(at, flaw));
        }
        let JsonRecords { window, options, .. } = self;
        let line = window.line;
        let next_record = |text: &[u8]| match self.framing {
            Framing::Lines => text::later_lines(text).next(),
            _ => lines::next_record(text, &options.schema),
        };
        let len =
            window.look(|text, is_last| next_record(text).or(is_last.then_some(text.len())))?;
        self.open_until = self.open_until.max(window.offset + at as u64);
        Ok(Item::Record(match len.filter(|&len| len <= MAX_RECORD_BYTES) {
            Some(len) => Raw::damaged(window.take(len), line, Damage::Cut),
            None => Raw::oversized(window.pass_oversized(next_record)?, line),
        }))
    }

    fn syntax_error(&self, at: usize, flaw: &str) -> io::Error {
        let line = self.window.line + text::line_breaks(&self.window.rest()[..at]);
        Cause::JsonBreaksOff { line, flaw: Public::new(flaw) }.into()
    }
}

fn prefix_at((prefix, end): &(Vec<u8>, u64), offset: u64) -> &[u8] {
    if *end == offset { prefix } else { &[] }
}

fn decided(extent: Extent, is_last: bool) -> Option<Extent> {
    (is_last || !matches!(extent, Extent::Open)).then_some(extent)
}

/// A bracket may also start a stray line, such as `[INFO] ready`.
fn opens_a_list(text: &[u8]) -> bool {
    text.strip_prefix(b"[")
        .is_some_and(|rest| matches!(rest.trim_ascii_start(), [] | [b'{' | b']', ..]))
}

/// What is too long for a record may hold a list of them, which an option would read.
fn path_to_a_list(text: &[u8], options: &Options) -> Option<Vec<String>> {
    let mut path = Vec::new();
    let mut rest = text;
    // The one member that does not end within the text is the one that is so long.
    while let Some((key, value)) = extent::members(rest).last().filter(|_| path.len() < 8) {
        if !path.is_empty() && holders::names_moves(value, &options.schema) {
            return Some(path);
        }
        path.push(key);
        rest = value;
    }
    let first = rest.strip_prefix(b"[")?.trim_ascii_start();
    let is_the_moves = path.last().is_some_and(|key| options.schema.reaches(key, Field::Moves));
    (first.starts_with(b"{") && !is_the_moves).then_some(path)
}
