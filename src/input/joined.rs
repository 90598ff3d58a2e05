//! Reads a file with a record per move to its end, and then yields its games in blocks.

use std::collections::BTreeSet;
use std::sync::{Arc, Condvar, Mutex, PoisonError};

use super::fields::Options;
use super::fields::join::{self, JoinedGame, Joiner, Rows, Turns};
use super::formats::Splitter;
use super::framing::{BLOCK_BYTES, BLOCK_RECORDS, Block, Blocks, Frame, Parser, Take};
use crate::problem::{Cause, Passed, Problem};

pub struct Joined {
    parser: Arc<JoinedParser>,
    games: std::iter::Zip<std::vec::IntoIter<JoinedGame>, std::ops::RangeFrom<u64>>,
    end: Result<(), Box<Problem>>,
    problems: Vec<Problem>,
}

struct JoinedParser {
    options: Arc<Options>,
    turns: Turns,
}

/// Reading and joining take turns, so more threads than this only wait.
const MAX_THREADS: usize = 6;

/// Blocks are read in order, split into rows in parallel, and joined in order.
struct Work<'a> {
    splitter: &'a dyn Splitter,
    /// The file, until it has ended, and the number of its next block.
    reading: Mutex<(Option<Blocks>, u64)>,
    joining: Mutex<Joining>,
    joined: Condvar,
}

#[derive(Default)]
struct Joining {
    /// The number of the block whose turn it is.
    due: u64,
    /// A thread has panicked, so its block will never come.
    has_stopped: bool,
    joiner: Joiner,
    problems: Vec<Problem>,
    kinds: BTreeSet<String>,
    fault: Option<Box<Problem>>,
}

impl Work<'_> {
    fn take_all(&self) {
        let (mut block, mut rows, _guard) = (Block::default(), Rows::default(), StopOnPanic(self));
        while self.take_block(&mut block, &mut rows) {}
    }

    /// Says whether more blocks may follow.
    fn take_block(&self, block: &mut Block, rows: &mut Rows) -> bool {
        let Ok(mut reading) = self.reading.lock() else { return false };
        let Some(blocks) = &mut reading.0 else { return false };
        let (end, number) = (blocks.fill(block), reading.1);
        reading.1 += 1;
        reading.0.take_if(|_| end.is_some());
        drop(reading);

        self.splitter.split(block, rows);

        let is_early = |it: &mut Joining| it.due != number && !it.has_stopped;
        let Ok(mut all) = self.joining.lock().and_then(|all| self.joined.wait_while(all, is_early))
        else {
            return false;
        };
        block
            .problems
            .drain(..)
            .chain(rows.problems.drain(..))
            .for_each(|problem| add(&mut all.problems, problem));
        std::mem::take(&mut rows.kinds)
            .into_iter()
            .for_each(|kind| join::note_kind(&mut all.kinds, kind));
        all.joiner.take(rows);
        all.due += 1;
        self.joined.notify_all();
        let goes_on = end.is_none() && !all.has_stopped;
        all.fault = end.and_then(Result::err);
        goes_on
    }
}

struct StopOnPanic<'a>(&'a Work<'a>);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.joining.lock().unwrap_or_else(PoisonError::into_inner).has_stopped = true;
            self.0.joined.notify_all();
        }
    }
}

impl Joined {
    pub fn read(blocks: Blocks, splitter: &dyn Splitter, options: &Arc<Options>) -> Joined {
        let work = Work {
            splitter,
            reading: Mutex::new((Some(blocks), 0)),
            joining: Mutex::default(),
            joined: Condvar::new(),
        };
        let (mut block, mut rows) = (Block::default(), Rows::default());
        // The pool's other workers wait for this file, so one of several blocks gets threads of its own.
        if work.take_block(&mut block, &mut rows) {
            std::thread::scope(|scope| {
                for _ in 1..rayon::current_num_threads().min(MAX_THREADS) {
                    // Without the thread, the others do its share.
                    _ = std::thread::Builder::new().spawn_scoped(scope, || work.take_all());
                }
                work.take_all();
            });
        }
        let Joining { joiner, mut problems, kinds, fault, .. } =
            work.joining.into_inner().unwrap_or_else(PoisonError::into_inner);
        let end = fault.map_or(Ok(()), Err);
        if kinds.len() > 1 {
            problems.push(Cause::MixedEvents { kinds: kinds.into_iter().collect() }.into());
        }
        let turns = Turns {
            are_demanded: splitter.demands_turns(),
            start_at_zero: joiner.first_turn() == Some(0),
        };
        let (games, parser) =
            (joiner.finish(end.is_ok()), JoinedParser { options: Arc::clone(options), turns });
        Joined { parser: Arc::new(parser), games: games.into_iter().zip(1..), end, problems }
    }

    /// Fills `block` with the next games, each as one record of its rows.
    pub fn fill(&mut self, block: &mut Block) -> Option<Result<(), Box<Problem>>> {
        block.clear();
        block.problems.append(&mut self.problems);
        block.parser = Some(self.parser.clone());
        while block.bytes.len() < BLOCK_BYTES && block.frames.len() < BLOCK_RECORDS {
            let Some((game, record)) = self.games.next() else { return Some(self.end.clone()) };
            let start = block.bytes.len();
            block.bytes.append(game.packed.as_bytes());
            block.frames.push(Frame::new(start..block.bytes.len(), game.line, record, game.fault));
        }
        None
    }
}

/// Most lines of a server's log may be passed over, so their notes are added up as they come.
fn add(problems: &mut Vec<Problem>, problem: Problem) {
    let kind = |problem: &Problem| -> Option<Passed> {
        if let Cause::PassedOver { what, .. } = problem.cause { Some(what) } else { None }
    };
    let earlier = problems
        .iter_mut()
        .rev()
        .take(4)
        .find(|it| kind(it).is_some() && kind(it) == kind(&problem));
    match earlier {
        Some(Problem { cause: Cause::PassedOver { count, .. }, .. }) => *count += 1,
        _ => problems.push(problem),
    }
}

impl Parser for JoinedParser {
    fn parse<'b>(&self, block: &'b Block, take: Take<'_, 'b>) {
        for frame in &block.frames {
            take(&mut join::parse(block.text_of(frame), self.turns, &self.options), frame);
        }
    }
}
