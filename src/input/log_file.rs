//! One file from its opening to its end, as blocks of games.

use std::sync::Arc;

use super::fields::Options;
use super::formats::Plan;
use super::framing::{Block, Blocks};
use super::joined::Joined;
use super::source::Stream;
use crate::problem::{Cause, Problem};

/// How a file ended.
#[derive(Debug)]
pub struct FileEnd {
    pub games: u64,
    /// Its games were joined from a record per move.
    pub was_joined: bool,
    pub unreadable: Option<Box<Problem>>,
}

pub struct LogFile {
    state: State,
    games: u64,
}

enum State {
    Streaming(Blocks),
    /// A record per move. The file must be read whole before any game is known to be complete.
    Joined(Joined),
    Failed(Cause),
}

impl LogFile {
    pub(super) fn new(
        stream: Stream,
        plan: Plan,
        block_bytes: usize,
        options: &Arc<Options>,
    ) -> LogFile {
        let blocks = Blocks::new(stream, plan.framer, block_bytes);
        let state = match plan.splitter {
            Some(splitter) => State::Joined(Joined::read(blocks, &*splitter, options)),
            None => State::Streaming(blocks),
        };
        LogFile { state, games: 0 }
    }

    pub(super) fn failed(cause: Cause) -> LogFile {
        LogFile { state: State::Failed(cause), games: 0 }
    }

    /// Fills `block` with the next records. If they are the last, says how the file ended.
    pub fn fill(&mut self, block: &mut Block) -> Option<FileEnd> {
        let end = match &mut self.state {
            State::Streaming(blocks) => blocks.fill(block),
            State::Joined(games) => games.fill(block),
            State::Failed(cause) => {
                block.clear();
                Some(Err(Box::new(cause.clone().into())))
            }
        };
        self.games += block.frames.len() as u64;
        let was_joined = matches!(self.state, State::Joined(_));
        end.map(|end| FileEnd { games: self.games, was_joined, unreadable: end.err() })
    }
}
