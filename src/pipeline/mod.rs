//! Runs an audit on every core, and delivers its results in input order.
//!
//! There is no reader or writer thread. Each worker takes the next piece of work, reading and framing
//! a block as it does so; parses, replays and formats it by itself; and hands the result in. The
//! block stays in that core's cache throughout, and `-j 1` really is one thread.

mod feed;
mod order;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use feed::{Feed, Work};
use order::Order;

use crate::batch::{Signs, Summary};
use crate::games::{self, Rules};
use crate::input::{self, Block, Entry, FileEnd, LogFile, Walk};
use crate::output::Output;
use crate::record::Doubt;
use crate::verdict::Place;

pub struct Audit {
    pub options: Arc<input::Options>,
    pub rules: Rules,
    pub threads: NonZeroUsize,
    /// Counts the input bytes that have been read.
    pub bytes_read: Arc<AtomicU64>,
}

/// The result of one piece of work.
#[derive(Default)]
pub struct Batch<P> {
    pub part: P,
    pub summary: Summary,
    pub notes: Vec<Notes>,
}

/// What some consecutive records say about their file as a whole.
#[derive(Default)]
pub struct Notes {
    pub file: Arc<str>,
    pub signs: Signs,
    pub doubts: Vec<Doubt>,
    /// Given with the last records of the file.
    pub end: Option<FileEnd>,
}

impl Audit {
    /// Audits everything that `walk` finds, until `deliver` breaks.
    pub fn run<O: Output>(
        &self,
        walk: &mut Walk,
        output: &O,
        deliver: impl FnMut(Batch<O::Part>) -> ControlFlow<()> + Send,
    ) -> Result<(), rayon::ThreadPoolBuildError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.get()).build()?;
        let feed = Mutex::new(Feed::new(walk, self));
        let order = Order::new(2 * self.threads.get() + 2, deliver);
        pool.broadcast(|_| {
            let _guard = order.stop_on_panic();
            let mut block = Block::default();
            loop {
                let mut feed = lock(&feed);
                let Some(ticket) = order.ticket() else { return };
                let Some(work) = feed.next(&mut block) else {
                    return order.finish(ticket, Batch::default(), false);
                };
                drop(feed);
                let mut job = Job { audit: self, output, batch: Batch::default(), load: 0.0 };
                match work {
                    Work::Block(file, end) => job.take(&file, &mut block, end),
                    Work::Files(entries) => {
                        for entry in entries {
                            job.read_whole(entry, &mut block, |batch| {
                                order.deliver_early(ticket, batch)
                            });
                        }
                    }
                }
                let is_heavy = job.is_heavy();
                order.finish(ticket, job.batch, is_heavy);
            }
        });
        Ok(())
    }

    /// An entry that is not to be read gives only notes.
    fn open(&self, entry: Entry) -> Result<(Arc<str>, LogFile), Box<Notes>> {
        match entry {
            Entry::Readable(input, _) => {
                Ok((input.name().into(), LogFile::open(&input, &self.options, &self.bytes_read)))
            }
            Entry::Failed(input, cause) => Ok((input.name().into(), LogFile::failed(cause))),
            Entry::Skipped(path, text) => {
                let doubts = vec![Doubt { line: None, text }];
                Err(Box::new(Notes {
                    file: path.to_string_lossy().into(),
                    doubts,
                    ..Notes::default()
                }))
            }
        }
    }
}

struct Job<'a, O: Output> {
    audit: &'a Audit,
    output: &'a O,
    batch: Batch<O::Part>,
    /// How many full blocks' worth the batch holds.
    load: f32,
}

impl<O: Output> Job<'_, O> {
    /// Whether the batch is too large to grow further, or to wait in a queue.
    fn is_heavy(&self) -> bool {
        self.load > 4.0
    }

    /// A small archive can unpack to any size, so what is ready may have to be delivered early.
    fn read_whole(
        &mut self,
        entry: Entry,
        block: &mut Block,
        deliver_early: impl Fn(Batch<O::Part>) -> ControlFlow<()>,
    ) {
        let (file, mut source) = match self.audit.open(entry) {
            Ok(opened) => opened,
            Err(notes) => return self.batch.notes.push(*notes),
        };
        loop {
            if self.is_heavy() {
                self.load = 0.0;
                if deliver_early(std::mem::take(&mut self.batch)).is_break() {
                    return;
                }
            }
            let end = source.fill(block);
            let is_last = end.is_some();
            self.take(&file, block, end);
            if is_last {
                return;
            }
        }
    }

    fn take(&mut self, file: &Arc<str>, block: &mut Block, end: Option<FileEnd>) {
        let (Batch { part, summary, notes }, rules) = (&mut self.batch, &self.audit.rules);
        let (mut signs, mut doubts) = (Signs::default(), std::mem::take(&mut block.doubts));
        block.for_each_record(&self.audit.options, &mut |record, line, place| {
            let verdict = games::audit(record, Place { file, line, record: place }, rules);
            summary.add(&verdict);
            signs.add(record, &verdict, || games::forfeits_counted_from_one(record, rules));
            doubts.extend(record.doubt.map(|text| Doubt { line: Some(line), text }));
            self.output.add(part, &verdict, &|| games::trace(record, rules));
        });
        self.load += block.load();
        block.shrink();
        if let Some(FileEnd { unreadable, .. }) = &end {
            self.output.end_file(part, file, unreadable.as_ref());
            summary.files += 1;
            summary.unreadable += u64::from(unreadable.is_some());
        }
        doubts.sort_by_key(|doubt| doubt.line);
        notes.push(Notes { file: Arc::clone(file), signs, doubts, end });
    }
}

/// A panic ends the run in any case, so a poisoned lock needs no handling of its own.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
