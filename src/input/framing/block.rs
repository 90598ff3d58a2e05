//! A block of consecutive records: the unit of work.

use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use crate::input::source::Buffer;
use crate::input::text;
use crate::problem::{Cause, Problem};
use crate::record::Record;

/// Small enough to stay in a core's cache from reading to replay.
pub const BLOCK_BYTES: usize = 256 << 10;
/// Keeps the output of a block small even when its records are tiny.
pub const BLOCK_RECORDS: usize = 2048;

/// Takes a parsed record, and the frame that it came from.
pub type Take<'t, 'b> = &'t mut dyn FnMut(&mut Record<'b>, &'b Frame);

/// Turns frames into records. It holds all that a worker needs to do that by itself.
pub trait Parser: Send + Sync {
    fn parse<'b>(&self, block: &'b Block, take: Take<'_, 'b>);
}

/// Where one record lies in a block.
#[derive(Clone, Debug)]
pub struct Frame {
    pub span: Range<usize>,
    pub line: u64,
    /// Its place in the file, from 1.
    pub record: u64,
    /// What the framer found wrong or doubtful.
    pub damage: Option<Box<Problem>>,
    /// Its text, if that is not UTF-8 as it stands.
    decoded: OnceCell<Box<str>>,
    /// For a parser that must rewrite the text before it can read it.
    pub rewritten: OnceCell<Box<str>>,
}

impl Frame {
    pub fn new(span: Range<usize>, line: u64, record: u64, damage: Option<Box<Problem>>) -> Frame {
        Frame { span, line, record, damage, decoded: OnceCell::new(), rewritten: OnceCell::new() }
    }
}

/// Consecutive records of one file. A worker keeps its block and has it filled again and again.
#[derive(Clone, Default)]
pub struct Block {
    pub(in crate::input) bytes: Buffer,
    pub(in crate::input) frames: Vec<Frame>,
    pub(in crate::input) parser: Option<Arc<dyn Parser>>,
    /// About what lies between the records.
    pub problems: Vec<Problem>,
    /// Its file is a pipe in which nothing more has arrived for now.
    pub is_idle: bool,
    /// Its records were joined from a record per move.
    pub is_joined: bool,
}

impl Block {
    pub(in crate::input) fn clear(&mut self) {
        self.bytes.clear();
        self.frames.clear();
        self.problems.clear();
        (self.is_idle, self.is_joined) = (false, false);
    }

    /// How full it is, where 1 is a usual full block, in bytes or in records.
    pub fn load(&self) -> f32 {
        (self.bytes.len() as f32 / BLOCK_BYTES as f32)
            .max(self.frames.len() as f32 / BLOCK_RECORDS as f32)
    }

    /// Gives back the memory that an outsize record needed.
    pub fn shrink(&mut self) {
        if self.bytes.capacity() > 4 * BLOCK_BYTES {
            *self = Block::default();
        }
    }

    #[inline]
    pub(in crate::input) fn bytes_of(&self, frame: &Frame) -> &[u8] {
        &self.bytes[frame.span.clone()]
    }

    #[inline]
    pub(in crate::input) fn text_of<'b>(&'b self, frame: &'b Frame) -> &'b str {
        let bytes = self.bytes_of(frame);
        std::str::from_utf8(bytes)
            .unwrap_or_else(|_| frame.decoded.get_or_init(|| text::decode(bytes).into()))
    }

    /// Each frame with its text. Where records are short, one check of the encoding saves much.
    #[inline]
    pub(in crate::input) fn texts(&self) -> impl Iterator<Item = (&Frame, &str)> {
        let len = self.frames.last().map_or(0, |frame| frame.span.end);
        let whole = std::str::from_utf8(&self.bytes[..len]).unwrap_or_default();
        self.frames.iter().map(
            #[inline(always)]
            |frame| (frame, whole.get(frame.span.clone()).unwrap_or_else(|| self.text_of(frame))),
        )
    }

    /// Parses each record, and hands it over with its line and its place in the file.
    pub fn for_each_record<'b>(&'b self, mut take: impl FnMut(&mut Record<'b>, u64, u64)) {
        let Some(parser) = &self.parser else { return };
        parser.parse(self, &mut |record, frame| {
            record.source = self.bytes_of(frame);
            if frame.damage.is_some() || record.problems.fault().is_some() {
                mark(record, frame);
            }
            take(record, frame.line, frame.record);
        });
    }
}

/// The moves before a cut still count, and the parser may know more of it than the framer does.
/// After any other damage, none of the record can be trusted.
#[cold]
fn mark(record: &mut Record, frame: &Frame) {
    match frame.damage.as_deref() {
        Some(damage) if damage.cause == Cause::CutOff || !damage.is_invalid() => {
            record.problems.add(damage.clone())
        }
        Some(damage) => {
            record.moves.clear();
            return record.problems.overrule(damage.clone());
        }
        None => {}
    }
    // What is never closed may have swallowed other records, so its message names the lines that it took.
    let Some(mut fault) = record.problems.take_fault() else { return };
    if fault.cause.code() == Cause::CutOff.code()
        || frame.damage.as_ref().is_some_and(|it| it.is_invalid())
    {
        let breaks = text::later_lines(record.source.trim_ascii_end()).count();
        fault.at.lines_taken = Some((frame.line, frame.line + breaks as u64));
    }
    record.problems.add(fault);
}
