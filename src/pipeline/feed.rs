//! Deals out the work: a block of a large log, or a handful of small logs.

use std::iter::Peekable;

use crate::input::{Block, Entry, Log, Reader, Walk};

/// Logs up to this size are opened and read by the worker that audits them, in parallel.
const SMALL_LOG: u64 = 128 << 10;
const MAX_LOGS: usize = 64;

pub enum Work<'r> {
    Block(Block),
    Logs(Vec<Log<'r>>),
}

impl Work<'_> {
    pub fn blocks(self) -> impl Iterator<Item = Block> {
        let (block, logs) = match self {
            Work::Block(block) => (Some(block), Vec::new()),
            Work::Logs(logs) => (None, logs),
        };
        block.into_iter().chain(logs.into_iter().flatten())
    }
}

pub struct Feed<'r> {
    reader: &'r Reader,
    entries: Peekable<Walk>,
    large: Option<Log<'r>>,
}

impl<'r> Feed<'r> {
    pub fn new(walk: Walk, reader: &'r Reader) -> Self {
        Feed { reader, entries: walk.peekable(), large: None }
    }

    /// The entries of the next log.
    fn next_log(&mut self) -> Option<Vec<Entry>> {
        let mut entries = vec![self.entries.next()?];
        while let Some(last) = entries.last().filter(|last| !last.is_a_stream())
            && let Some(next) = self.entries.next_if(|next| next.log == last.log)
        {
            entries.push(next);
        }
        Some(entries)
    }

    /// Takes logs up to the next large one, which it opens.
    fn small_logs(&mut self) -> Vec<Log<'r>> {
        let mut logs = Vec::new();
        let mut bytes = 0;
        while bytes < SMALL_LOG && logs.len() < MAX_LOGS {
            let Some(entries) = self.next_log() else { break };
            let size: Option<u64> = entries.iter().map(Entry::byte_count).sum();
            let is_a_stream = entries.iter().any(Entry::is_a_stream);
            let log = Log::new(self.reader, entries);
            let Some(size) = size.filter(|&size| size <= SMALL_LOG && !is_a_stream) else {
                self.large = Some(log);
                break;
            };
            bytes += size;
            logs.push(log);
        }
        logs
    }
}

impl<'r> Iterator for Feed<'r> {
    type Item = Work<'r>;

    fn next(&mut self) -> Option<Work<'r>> {
        loop {
            if let Some(block) = self.large.as_mut().and_then(Log::next) {
                return Some(Work::Block(block));
            }
            self.large = None;
            let logs = self.small_logs();
            if !logs.is_empty() {
                return Some(Work::Logs(logs));
            }
            self.large.as_ref()?;
        }
    }
}
