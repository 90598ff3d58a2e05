//! Reads a file with a record per move to its end, and then yields its games in blocks.

use std::sync::Arc;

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

impl Joined {
    pub fn read(mut blocks: Blocks, splitter: &dyn Splitter, options: &Arc<Options>) -> Joined {
        let (mut joiner, mut problems) = (Joiner::default(), Vec::new());
        let (mut block, mut rows) = (Block::default(), Rows::default());
        let end = loop {
            let end = blocks.fill(&mut block);

            splitter.split(&block, &mut rows);
            block
                .problems
                .drain(..)
                .chain(rows.problems.drain(..))
                .for_each(|problem| add(&mut problems, problem));
            joiner.take(&mut rows);
            if let Some(end) = end {
                break end;
            }
        };
        if rows.kinds.len() > 1 {
            problems.push(Cause::MixedEvents { kinds: rows.kinds.into_iter().collect() }.into());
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
