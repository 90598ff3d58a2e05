//! Cuts a stream into blocks of whole records, for any format, in bounded memory and linear time.

use std::collections::BTreeSet;

use super::{BLOCK_BYTES, BLOCK_RECORDS, Block, Frame, Framer, LOOKAHEAD, Step};
use crate::input::source::Stream;
use crate::input::text::LineCounter;
use crate::limits::MAX_RECORD_BYTES;
use crate::problem::{Cause, Problem};

/// What is kept of an oversized record, to name its game.
const STUB: usize = 1024;

pub struct Blocks {
    stream: Stream,
    framer: Box<dyn Framer>,
    block_bytes: usize,
    max_records: usize,
    lines: LineCounter,
    records: u64,
    /// How many bytes have been framed.
    offset: u64,
    /// Where records start that are known never to close.
    never_closed: BTreeSet<u64>,
}

impl Blocks {
    pub fn new(stream: Stream, framer: Box<dyn Framer>, block_bytes: usize) -> Blocks {
        Blocks {
            stream,
            framer,
            block_bytes,
            max_records: BLOCK_RECORDS,
            lines: LineCounter::new(),
            records: 0,
            offset: 0,
            never_closed: BTreeSet::new(),
        }
    }

    /// For records that are single moves. With the usual number to a block, most of what is read for one
    /// would be copied back.
    pub fn of_short_records(self) -> Blocks {
        Blocks { max_records: 4 * BLOCK_RECORDS, ..self }
    }

    /// Fills `block` with the next records. If they are the last, says how the file ended.
    pub fn fill(&mut self, block: &mut Block) -> Option<Result<(), Box<Problem>>> {
        block.clear();
        block.parser = Some(self.framer.parser());
        let (mut wanted, was_idle) = (self.block_bytes, self.stream.is_idle());
        let used = loop {
            self.stream.top_up(&mut block.bytes, wanted);
            let (used, stop) = self.frame(block);
            match stop {
                Stop::Failed(cause) => return Some(Err(self.unreadable(cause))),
                Stop::OutOfData if self.stream.is_drained() => return Some(self.end()),
                // Even an empty block tells the output that it should not wait for more.
                _ if used > 0 || (self.stream.is_idle() && !was_idle) => break used,
                _ if self.stream.is_idle() => {}
                _ if block.bytes.len() >= MAX_RECORD_BYTES + LOOKAHEAD => {
                    break self.pass_over_oversized(block);
                }
                _ => wanted = (2 * wanted).min(MAX_RECORD_BYTES + LOOKAHEAD),
            }
        };
        block.is_idle = self.stream.is_idle();
        self.stream.take_back(&block.bytes[used..]);
        None
    }

    /// Frames as much of the block as it can, and returns how many bytes that took.
    fn frame(&mut self, block: &mut Block) -> (usize, Stop) {
        let bytes = &block.bytes[..];
        let last = self.stream.is_drained() && self.stream.error().is_none();
        let may_have_cr = memchr::memchr(b'\r', bytes).is_some();
        let mut at = 0;
        while at < bytes.len() {
            if block.frames.len() == self.max_records {
                return (at, Stop::Full);
            }
            let (step, line) = (self.step(&bytes[at..], last), self.lines.line);
            let len = match step {
                Step::Skip(len)
                | Step::Switch(len)
                | Step::Record(len)
                | Step::Line(len)
                | Step::Cut(len)
                | Step::Doubtful(len, _) => len,
                Step::PassOver(len, ref cause) => {
                    block.problems.push(cause.clone().on_line(line));
                    len
                }
                Step::Broken | Step::Open => break,
                Step::Fail(cause) => return (at, Stop::Failed(*cause)),
            };
            let mut span = at..at + len;
            match step {
                Step::Line(_) => self.lines.pass_byte(bytes[span.end - 1]),
                _ => self.lines.pass(&bytes[span.clone()], may_have_cr),
            }
            (at, self.offset) = (at + len, self.offset + len as u64);
            let damage = match step {
                Step::Skip(_) | Step::PassOver(..) => continue,
                Step::Switch(_) => return (at, Stop::Full),
                _ if len > MAX_RECORD_BYTES
                    && bytes[span.clone()].trim_ascii().len() > MAX_RECORD_BYTES =>
                {
                    span.end = span.start + STUB;
                    Some(damage(
                        Cause::RecordTooLong,
                        line,
                        self.lines.line - u64::from(matches!(bytes[at - 1], b'\n' | b'\r')),
                    ))
                }
                Step::Cut(_) => Some(Box::new(Cause::CutOff.into())),
                Step::Doubtful(_, cause) => Some(Box::new((*cause).into())),
                _ => None,
            };
            self.records += 1;
            block.frames.push(Frame::new(span, line, self.records, damage));
        }
        (at, Stop::OutOfData)
    }

    /// The framer's step, with a broken or endless record turned into a cut one where possible.
    #[inline]
    fn step(&mut self, data: &[u8], last: bool) -> Step {
        let is_known = !self.never_closed.is_empty() && self.never_closed.contains(&self.offset);
        match if is_known { Step::Broken } else { self.framer.step(data, last) } {
            Step::Broken => {}
            Step::Open if last || data.len() >= MAX_RECORD_BYTES + LOOKAHEAD => {
                // One that starts late in the data might still close within the limit.
                let known = self
                    .framer
                    .also_open(data)
                    .into_iter()
                    .filter(|&at| last || at < data.len() / 2);
                self.never_closed = known.map(|at| self.offset + at as u64).collect();
            }
            step => return step,
        }
        self.framer.resume(data, last).or(last.then_some(data.len())).map_or(Step::Open, Step::Cut)
    }

    /// Drops the record that fills the block, reading on until the next one starts.
    fn pass_over_oversized(&mut self, block: &mut Block) -> usize {
        let line = self.lines.line;
        let mut start = 0;
        self.never_closed.clear();
        let end = loop {
            let kept = block.bytes.len() - LOOKAHEAD;
            self.lines.pass(&block.bytes[start..kept], true);
            block.bytes.remove(STUB..kept);
            start = STUB;
            self.stream.top_up(&mut block.bytes, 4 * BLOCK_BYTES);
            let (data, last) = (&block.bytes[STUB..], self.stream.is_drained());
            if let Some(len) = self.framer.resume(data, last).or(last.then_some(data.len())) {
                break STUB + len;
            }
        };
        let (rest, trailer) =
            block.bytes[STUB..end].split_at(block.bytes[STUB..end].trim_ascii_end().len());
        self.lines.pass(rest, true);
        let damage = Some(damage(Cause::RecordTooLong, line, self.lines.line));
        self.lines.pass(trailer, true);
        self.records += 1;
        block.frames.push(Frame::new(0..STUB, line, self.records, damage));
        end
    }

    fn end(&self) -> Result<(), Box<Problem>> {
        match (self.stream.error(), self.framer.unclosed()) {
            (Some(error), _) => Err(self.unreadable(error.into())),
            (None, Some(cause)) => Err(self.unreadable(cause)),
            (None, None) => Ok(()),
        }
    }

    fn unreadable(&self, cause: Cause) -> Box<Problem> {
        Box::new(cause.on_line(self.lines.line))
    }
}

enum Stop {
    OutOfData,
    Full,
    Failed(Cause),
}

fn damage(cause: Cause, first_line: u64, last_line: u64) -> Box<Problem> {
    let mut problem = Problem::from(cause);
    problem.at.lines_taken = Some((first_line, last_line));
    Box::new(problem)
}
