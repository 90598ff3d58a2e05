//! One log, block by block: a file, the files of a rotation, or the sheets of a workbook.

use std::collections::VecDeque;
use std::sync::Arc;

use super::base::BaseTally;
use super::block::{Block, Content, Continuation};
use super::reader::{Blocks, Memory, Reader};
use super::source::Entry;
use crate::problem::Cause;
use crate::record::Base;

/// The blocks that are held while the base is found come to no more than this many full ones.
const MAX_LOAD_AHEAD: f32 = 128.0;

pub struct Log<'r> {
    reader: &'r Reader,
    entries: std::vec::IntoIter<Entry>,
    memory: Memory,
    open: Blocks,
    ahead: VecDeque<Block>,
    tally: BaseTally,
    /// It opens with single moves, whose base is found once they are joined.
    is_of_moves: bool,
    /// `None` until its first games have been looked at.
    counts_from_one: Option<bool>,
}

impl<'r> Log<'r> {
    pub fn new(reader: &'r Reader, entries: Vec<Entry>) -> Self {
        Log {
            reader,
            entries: entries.into_iter(),
            memory: Memory::default(),
            open: Box::new(std::iter::empty()),
            ahead: VecDeque::new(),
            tally: BaseTally::default(),
            is_of_moves: false,
            counts_from_one: None,
        }
    }

    fn read(&mut self) -> Option<Block> {
        loop {
            if let Some(block) = self.open.next() {
                return Some(block);
            }
            self.open = self.reader.open(self.entries.next()?, &mut self.memory);
        }
    }

    /// Reads on until the log has shown its base. A pipe is not held up for that.
    fn look_ahead(&mut self) {
        let mut load = 0.0;
        while let Some(block) = self.read() {
            let has_no_use = self.count(&block);
            load += block.load();
            let has_ended = matches!(block.continuation, Continuation::End | Continuation::Break);
            let is_piped = block.origin.is_piped;
            self.ahead.push_back(block);
            if is_piped && !has_ended && !self.tally.is_full() {
                return;
            }
            if self.tally.is_full()
                || load > MAX_LOAD_AHEAD
                || (has_no_use && self.tally.games == 0)
            {
                break;
            }
        }
        self.counts_from_one = (self.tally.games > 0).then(|| self.tally.counts_from_one());
        let first = self.ahead.iter().position(|block| block.record_count() > 0).unwrap_or(0);
        if let Some(block) = self.ahead.get_mut(first).filter(|_| self.tally.counts_from_one()) {
            let is_piped = block.origin.is_piped;
            self.counts_from_one = Some(!is_piped);
            block.problems.push(
                if is_piped { Cause::PipeCountsFromOne } else { Cause::CountsFromOne }.into(),
            );
        }
    }

    /// Adds a block's games to the tally. Returns whether it has records that can show nothing of a base.
    fn count(&mut self, block: &Block) -> bool {
        let is_of_games =
            matches!(&block.content, Content::Raw(_, syntax) if syntax.may_hold_jelmata_games());
        let is_telling =
            is_of_games && block.options.coordinates.base == Base::Unstated && !self.is_of_moves;
        if is_telling {
            let byproducts = block.parse(|record, _, _| self.tally.add(record));
            self.is_of_moves = byproducts.events.has_single_moves && self.tally.games == 0;
        }
        !is_telling && block.record_count() > 0
    }
}

impl Iterator for Log<'_> {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        if self.counts_from_one.is_none() && self.ahead.is_empty() {
            self.look_ahead();
        }
        let mut block = self.ahead.pop_front().or_else(|| self.read())?;
        if self.counts_from_one == Some(true) && block.options.coordinates.base == Base::Unstated {
            block.options = Arc::new(block.options.counting_from_one());
        }
        Some(block)
    }
}
