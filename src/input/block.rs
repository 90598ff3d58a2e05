//! Consecutive records of one file: the unit of work.

use std::sync::Arc;

use super::fields::Options;
use super::formats::{Harvest, Remains, Syntax};
use super::raw::{FULL_BYTES, FULL_RECORDS, Held, Origin, RawRecords};
use crate::problem::Problem;
use crate::record::Record;

/// What follows a block in its file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Sequel {
    #[default]
    More,
    /// Nothing more has arrived through its pipe for now.
    Pause,
    End,
    /// The rest cannot be read.
    Break,
    /// The file was not read at all.
    PassedOver,
}

#[derive(Default)]
pub struct Block {
    pub origin: Arc<Origin>,
    /// The log whose options and base its records are read with. For joined games it is that of their moves.
    pub log: Arc<str>,
    pub options: Arc<Options>,
    pub(super) syntax: Option<Arc<dyn Syntax>>,
    pub(super) records: RawRecords,
    /// About the file, and about what lies between the records.
    pub problems: Vec<Problem>,
    pub sequel: Sequel,
    pub is_joined: bool,
}

impl Block {
    pub(super) fn new(origin: &Arc<Origin>, syntax: Option<Arc<dyn Syntax>>) -> Block {
        let Origin { log, options, .. } = &**origin;
        Block {
            origin: origin.clone(),
            log: log.clone(),
            options: options.clone(),
            syntax,
            ..Block::default()
        }
    }

    /// How full it is, where 1 is a usual full block.
    pub fn load(&self) -> f32 {
        let items = self.records.count() + self.problems.len();
        (self.records.byte_count() as f32 / FULL_BYTES as f32)
            .max(items as f32 / FULL_RECORDS as f32)
    }

    pub fn record_count(&self) -> usize {
        self.records.count()
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.records.byte_count() >= FULL_BYTES
            || self.records.count() + self.problems.len() >= FULL_RECORDS
    }

    /// Hands over each game, with its line and its place in the file.
    pub fn parse<'b>(&'b self, mut take: impl FnMut(&mut Record<'b>, u64, u64)) -> Remains {
        let mut harvest = Harvest {
            options: &self.options,
            encoding: self.origin.encoding,
            take: &mut |record, held: &Held| take(record, held.line, held.number),
            remains: Remains::default(),
        };
        if let Some(syntax) = &self.syntax {
            syntax.parse(&self.records, &mut harvest);
        }
        harvest.remains
    }
}
