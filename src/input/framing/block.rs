//! A block of consecutive records: the unit of work.

use std::ops::Range;

use super::framer::{Dialect, Parser};
use crate::input::Options;
use crate::record::{Doubt, Fault, Moves, Record};

/// Small enough to stay in a core's cache from reading to replay.
pub const BLOCK_BYTES: usize = 256 << 10;
/// Keeps the output of a block small even when its records are tiny.
pub const BLOCK_RECORDS: usize = 2048;

/// Where one record lies in a block.
#[derive(Debug)]
pub struct Frame {
    pub span: Range<usize>,
    pub line: u64,
    pub record: u64,
    pub damage: Option<Box<Damage>>,
}

/// What the framer found wrong with a record.
#[derive(Debug)]
pub enum Damage {
    /// It never ends properly, and runs on to this line.
    Unclosed { last_line: u64 },
    /// None of it can be trusted, for this cause.
    Unreadable(String),
}

/// Consecutive records of one file. A worker keeps its block and has it filled again and again.
#[derive(Debug, Default)]
pub struct Block {
    /// Initialised beyond `filled`, so that reading into it needs no zeroing.
    pub(in crate::input) bytes: Vec<u8>,
    pub(in crate::input) filled: usize,
    pub(in crate::input) frames: Vec<Frame>,
    pub(in crate::input) dialect: Dialect,
    /// About what lies between the records.
    pub doubts: Vec<Doubt>,
}

impl Block {
    pub(in crate::input) fn clear(&mut self) {
        self.filled = 0;
        self.frames.clear();
        self.doubts.clear();
    }

    /// How full it is, where 1 is a usual full block, in bytes or in records.
    pub fn load(&self) -> f32 {
        (self.filled as f32 / BLOCK_BYTES as f32)
            .max(self.frames.len() as f32 / BLOCK_RECORDS as f32)
    }

    /// Gives back the memory that an outsize record needed.
    pub fn shrink(&mut self) {
        if self.bytes.len() > 4 * BLOCK_BYTES {
            *self = Block::default();
        }
    }

    pub(in crate::input) fn append(&mut self, bytes: &[u8]) {
        self.room(self.filled + bytes.len()).copy_from_slice(bytes);
        self.filled += bytes.len();
    }

    pub(in crate::input) fn room(&mut self, up_to: usize) -> &mut [u8] {
        if self.bytes.len() < up_to {
            self.bytes.reserve_exact(
                up_to.max(BLOCK_BYTES).next_multiple_of(BLOCK_BYTES) - self.bytes.len(),
            );
            self.bytes.resize(up_to, 0);
        }
        &mut self.bytes[self.filled..up_to]
    }

    /// Parses each record, and hands it over with its line and its place in the file.
    pub fn for_each_record(&self, options: &Options, take: &mut dyn FnMut(&Record, u64, u64)) {
        let mut parser = Parser::new(&self.dialect, options);
        for frame in &self.frames {
            parser.parse(&self.bytes[frame.span.clone()], frame.line, |record| {
                if let Some(damage) = &frame.damage {
                    damage.mark(record, frame.line);
                }
                take(record, frame.line, frame.record);
            });
        }
    }
}

impl Damage {
    #[cold]
    fn mark(&self, record: &mut Record, line: u64) {
        match self {
            Damage::Unclosed { last_line } => {
                let fault = record.fault.get_or_insert_with(|| {
                    Fault::of_record("the record is cut off or never closed")
                });
                if *last_line > line {
                    fault.cause +=
                        &format!(" (the damaged record covers lines {line} to {last_line})");
                }
            }
            Damage::Unreadable(cause) => {
                record.fault = Some(Fault::of_record(cause.as_str()));
                match &mut record.moves {
                    Moves::Jelmata(moves) => moves.points.clear(),
                    Moves::Chess(moves) => moves.moves.clear(),
                    Moves::Go(moves) => moves.actions.clear(),
                }
            }
        }
    }
}
