//! One log, block by block: a file, the files of a rotation, or the sheets of a workbook.

use std::collections::VecDeque;
use std::sync::Arc;

use super::base::BaseTally;
use super::block::{Block, Sequel};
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

    /// Reads on until the log has shown its base, or a pipe has paused.
    fn look_ahead(&mut self) {
        let mut tally = BaseTally::default();
        let mut load = 0.0;
        while let Some(block) = self.read() {
            let is_of_games = block.syntax.as_ref().is_some_and(|it| it.is_of_jelmata_games());
            let is_telling = is_of_games && block.options.coordinates.base == Base::Unstated;
            if is_telling {
                block.parse(|record, _, _| tally.add(record));
            }
            load += block.load();
            let is_enough =
                tally.is_full() || load > MAX_LOAD_AHEAD || block.sequel == Sequel::Pause;
            let has_no_use = !is_telling && block.records.count() > 0;
            self.ahead.push_back(block);
            if is_enough || (has_no_use && tally.games == 0) {
                break;
            }
        }
        self.counts_from_one = (tally.games > 0).then(|| tally.counts_from_one());
        let first = self.ahead.iter_mut().find(|block| block.records.count() > 0);
        if let Some(block) = first.filter(|_| tally.counts_from_one()) {
            block.problems.push(Cause::CountsFromOne.into());
        }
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
