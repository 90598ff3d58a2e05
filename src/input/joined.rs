//! Reads a file with a record per move to its end, and then yields its games in blocks.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use super::fields::Options;
use super::fields::join::{self, GameRows, JoinedGame, Joiner, Rows, Turns};
use super::formats::Splitter;
use super::framing::{BLOCK_BYTES, BLOCK_RECORDS, Block, Blocks, Frame, Parser, Take};
use crate::order::{Order, lock};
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

/// What the blocks so far have given.
#[derive(Default)]
struct Joining {
    joiner: Joiner,
    problems: Vec<Problem>,
    kinds: BTreeSet<String>,
    fault: Option<Box<Problem>>,
}

impl Joining {
    /// Blocks are read in order, split into rows in parallel, and joined in order.
    fn of(blocks: Blocks, splitter: &dyn Splitter) -> Joining {
        let (mut joining, blocks) =
            (Joining::default(), Mutex::new(Some(blocks.of_short_records())));
        let threads = rayon::current_num_threads().min(MAX_THREADS);
        let order = Order::new(2 * threads, |(rows, fault)| {
            joining.take(rows, fault);
            ControlFlow::Continue(())
        });
        // `None` once the file has ended.
        let take_block = |block: &mut Block| {
            let _guard = order.stop_on_panic();
            let mut unread = lock(&blocks);
            let (file, ticket) = (unread.as_mut()?, order.ticket()?);
            let end = file.fill(block);
            let has_ended = unread.take_if(|_| end.is_some()).is_some();
            drop(unread);
            let mut rows = Rows::new(
                std::mem::take(&mut block.problems),
                block.frames.len(),
                block.bytes.len(),
            );
            splitter.split(block, &mut rows);
            order.finish(ticket, (rows, end.and_then(Result::err)), false);
            (!has_ended).then_some(())
        };
        let take_all = |mut block: Block| while take_block(&mut block).is_some() {};
        let mut block = Block::default();
        // The pool's other workers wait for this file, so one of several blocks gets threads of its own.
        if take_block(&mut block).is_some() {
            std::thread::scope(|scope| {
                for _ in 1..threads {
                    // Without the thread, the others do its share.
                    _ = std::thread::Builder::new()
                        .spawn_scoped(scope, || take_all(Block::default()));
                }
                take_all(block);
            });
        }
        drop(order);
        joining
    }

    fn take(&mut self, mut rows: Rows, fault: Option<Box<Problem>>) {
        rows.problems.drain(..).for_each(|problem| add(&mut self.problems, problem));
        rows.kinds.iter().for_each(|kind| join::note_kind(&mut self.kinds, kind));
        self.joiner.take(rows);
        self.fault = fault;
    }
}

impl Joined {
    pub fn read(blocks: Blocks, splitter: &dyn Splitter, options: &Arc<Options>) -> Joined {
        let Joining { joiner, mut problems, kinds, fault } = Joining::of(blocks, splitter);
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
        block.is_joined = true;
        block.problems.append(&mut self.problems);
        block.parser = Some(self.parser.clone());
        while block.bytes.len() < BLOCK_BYTES && block.frames.len() < BLOCK_RECORDS {
            let Some((game, record)) = self.games.next() else { return Some(self.end.clone()) };
            let start = block.bytes.len();
            block.bytes.append(&game.packed);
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
        let mut game = GameRows::default();
        for frame in &block.frames {
            take(&mut game.parse(block.text_of(frame), self.turns, &self.options), frame);
        }
    }
}
