//! A record that has been found in its file, and not parsed yet.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::fields::Options;
use super::source::Age;
use super::text;
use crate::problem::{Cause, Problem};

/// A block is small enough to stay in a core's cache from reading to output.
pub const FULL_BYTES: usize = 128 << 10;
/// Keeps the output of a block small even when its records are tiny.
pub const FULL_RECORDS: usize = 2048;

pub struct Raw<'a> {
    /// The start of what a logger has written before it.
    pub prefix: &'a [u8],
    pub bytes: Cow<'a, [u8]>,
    pub line: u64,
    pub damage: Option<Box<Damage>>,
}

/// What a reader has found wrong with a record.
#[derive(Clone, Debug)]
pub enum Damage {
    /// It ends too early. The moves before the cut still count.
    Cut,
    /// None of it can be trusted.
    Fault(Problem),
    /// It can be read, but not in one way only.
    Doubt(Cause),
}

impl<'a> Raw<'a> {
    pub fn whole(bytes: impl Into<Cow<'a, [u8]>>, line: u64) -> Self {
        Raw { prefix: &[], bytes: bytes.into(), line, damage: None }
    }

    pub fn damaged(bytes: impl Into<Cow<'a, [u8]>>, line: u64, damage: Damage) -> Self {
        Raw { prefix: &[], bytes: bytes.into(), line, damage: Some(Box::new(damage)) }
    }

    /// The start of a record that is past the limit, with its last line.
    pub fn oversized((stub, last_line): (Vec<u8>, u64), line: u64) -> Self {
        let mut fault = Problem::from(Cause::RecordTooLong);
        fault.at.lines_taken = Some((line, last_line));
        Raw::damaged(stub, line, Damage::Fault(fault))
    }
}

/// The file, member or sheet that some records come from.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub file: Arc<str>,
    /// What it is a part of: a rotated log, a workbook, or else just itself.
    pub log: Arc<str>,
    pub age: Age,
    /// It is standard input or a named pipe, whose verdicts cannot wait until it has shown its base.
    pub is_piped: bool,
    pub encoding: Option<&'static Encoding>,
    pub options: Arc<Options>,
}

/// Consecutive records of one file, held until a worker parses them.
#[derive(Default)]
pub struct RawRecords {
    bytes: Vec<u8>,
    held: Vec<Held>,
}

pub struct Held {
    end: usize,
    pub line: u64,
    /// Its place in the file, from 1.
    pub number: u64,
    pub damage: Option<Box<Damage>>,
    decoded: OnceCell<Box<str>>,
    prefix_len: u8,
    rewritten: OnceCell<Box<Rewritten>>,
}

/// A text that a parser has had to make before it could read on, and any that it made after that.
struct Rewritten(String, OnceCell<Box<Rewritten>>);

impl Held {
    /// Keeps a text for as long as the record, so that what is parsed from it can borrow it.
    pub fn keep(&self, text: String) -> &str {
        let mut free = &self.rewritten;
        while let Some(kept) = free.get() {
            free = &kept.1;
        }
        &free.get_or_init(|| Box::new(Rewritten(text, OnceCell::new()))).0
    }
}

pub struct Unparsed<'b> {
    pub prefix: &'b str,
    pub bytes: &'b [u8],
    /// With U+FFFD for bytes that are not UTF-8.
    pub text: &'b str,
    pub held: &'b Held,
}

impl RawRecords {
    #[inline]
    pub fn push(&mut self, Raw { prefix, bytes, line, damage }: Raw, number: u64) {
        // Past the size of a small file, a block is likely to become full.
        if self.held.len() == 32 {
            self.bytes.reserve(FULL_BYTES + bytes.len());
            self.held.reserve((32 * FULL_BYTES / self.bytes.len().max(1)).min(FULL_RECORDS));
        }
        let prefix_len = u8::try_from(prefix.len()).unwrap_or(0);
        if prefix_len > 0 {
            self.bytes.extend_from_slice(prefix);
        }
        self.bytes.extend_from_slice(&bytes);
        let end = self.bytes.len();
        self.held.push(Held {
            end,
            line,
            number,
            damage,
            decoded: OnceCell::new(),
            prefix_len,
            rewritten: OnceCell::new(),
        });
    }

    pub fn count(&self) -> usize {
        self.held.len()
    }

    pub fn byte_count(&self) -> usize {
        self.bytes.len()
    }

    pub fn contains(&self, byte: u8) -> bool {
        memchr::memchr(byte, &self.bytes).is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = Unparsed<'_>> {
        // Where records are short, one check of the encoding saves much.
        let whole = str::from_utf8(&self.bytes).unwrap_or_default();
        let mut start = 0;
        self.held.iter().map(move |held| {
            let prefix = start..start + usize::from(held.prefix_len);
            let span = prefix.end..held.end;
            start = held.end;
            let prefix = if prefix.is_empty() {
                ""
            } else {
                str::from_utf8(&self.bytes[prefix]).unwrap_or_default()
            };
            let bytes = &self.bytes[span.clone()];
            let text = whole.get(span).or_else(|| str::from_utf8(bytes).ok());
            let text =
                text.unwrap_or_else(|| held.decoded.get_or_init(|| text::decode(bytes).into()));
            Unparsed { prefix, bytes, text, held }
        })
    }
}

impl Unparsed<'_> {
    /// Whether a part of its text stands for bytes that were not UTF-8.
    #[inline]
    pub fn has_lost(&self, part: &str) -> bool {
        self.held.decoded.get().is_some() && part.contains(char::REPLACEMENT_CHARACTER)
    }

    /// Whether a byte that is not UTF-8 stands before this sign, which may then be the rest of a character.
    pub fn may_hide_a_character_in(&self, sign: u8) -> bool {
        self.held.decoded.get().is_some()
            && self.text.contains(&format!("\u{fffd}{}", char::from(sign)))
    }
}
