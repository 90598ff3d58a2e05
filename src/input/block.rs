//! Consecutive records of one file: the unit of work.

use std::sync::Arc;

use super::fields::{Options, reason_words};
use super::formats::{Byproducts, Collector, Syntax};
use super::join::{Context, JoinedGame};
use super::raw::{FULL_BYTES, FULL_RECORDS, Origin, RawRecords};
use crate::problem::{Passed, Problem};
use crate::record::Record;

/// What follows a block in its file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Continuation {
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
    pub(super) content: Content,
    /// About the file, and about what lies between the records.
    pub problems: Vec<Problem>,
    pub continuation: Continuation,
    pub is_joined: bool,
}

#[derive(Default)]
pub(super) enum Content {
    #[default]
    Nothing,
    Raw(RawRecords, Arc<dyn Syntax>),
    /// Each with its place among the joined games of its file.
    Joined(Vec<(Box<JoinedGame>, u64)>, Arc<Context>),
}

impl Block {
    pub(super) fn new(origin: &Arc<Origin>, content: Content) -> Block {
        let Origin { log, options, .. } = &**origin;
        Block {
            origin: origin.clone(),
            log: log.clone(),
            options: options.clone(),
            content,
            ..Block::default()
        }
    }

    /// How full it is, where 1 is a usual full block.
    pub fn load(&self) -> f32 {
        let bytes =
            if let Content::Raw(records, _) = &self.content { records.byte_count() } else { 0 };
        let items = self.record_count() + self.problems.len();
        (bytes as f32 / FULL_BYTES as f32).max(items as f32 / FULL_RECORDS as f32)
    }

    /// Whether it stands for a whole file that was searched in vain.
    pub fn has_no_game(&self) -> bool {
        self.continuation == Continuation::PassedOver
            && self.problems.iter().all(|it| it.cause == Passed::OtherFile.once())
    }

    pub fn record_count(&self) -> usize {
        match &self.content {
            Content::Nothing => 0,
            Content::Raw(records, _) => records.count(),
            Content::Joined(games, _) => games.len(),
        }
    }

    /// Hands over each game, with its line and its place in the file.
    pub fn parse<'b>(&'b self, mut take: impl FnMut(&mut Record<'b>, u64, u64)) -> Byproducts {
        let mut take = |record: &mut Record<'b>, line, place| {
            if record.labels.event.is_none() {
                record.labels.event = self.options.event.as_deref().map(Into::into);
            }
            if !self.options.reason_words.is_empty() {
                reason_words::translate(&self.options.reason_words, &mut record.claims);
            }
            take(record, line, place)
        };
        let mut collector = Collector {
            options: &self.options,
            encoding: self.origin.encoding,
            take: &mut take,
            byproducts: Byproducts::default(),
        };
        match &self.content {
            Content::Nothing => {}
            Content::Raw(records, syntax) => syntax.parse(records, &mut collector),
            Content::Joined(games, context) => {
                for (game, number) in games {
                    let mut record =
                        game.record(context, &self.options, &mut collector.byproducts.met);
                    (collector.take)(&mut record, game.line, *number);
                }
            }
        }
        collector.byproducts
    }
}
