//! Reads some entries on one thread, as the pipeline would. `init` and the tests of the readers use it.

use super::block::{Block, Continuation};
use super::join::{Joiner, Reach};
use super::log::Log;
use super::reader::Reader;
use super::source::Entry;
use crate::games::Rules;
use crate::problem::Problem;
use crate::record::Record;
use crate::verdict::Place;

/// Hands over each game, and returns the problems that are no finding of one.
pub fn read_serially(
    reader: &Reader,
    entries: Vec<Entry>,
    reach: Reach,
    rules: Rules,
    mut take: impl FnMut(&Record, Place),
) -> Vec<Problem> {
    let mut problems = Vec::new();
    let mut parse = |block: &Block| {
        let file = &*block.origin.file;
        let byproducts = block.parse(|game, line, record| take(game, Place { file, line, record }));
        problems.extend(block.problems.iter().cloned().chain(byproducts.problems));
        byproducts.events
    };
    let mut joiner = Joiner::new(reach);
    let mut entries = entries.into_iter().peekable();
    while let Some(first) = entries.next() {
        let log = first.log.clone();
        let parts = [first]
            .into_iter()
            .chain(std::iter::from_fn(|| entries.next_if(|next| next.log == log)));
        for block in Log::new(reader, parts.collect()) {
            joiner.take(&block.origin, parse(&block));
            if matches!(block.continuation, Continuation::End | Continuation::Break) {
                joiner.end_file(&block.origin, block.continuation == Continuation::End);
            }
        }
    }
    super::joined::blocks(joiner, rules).for_each(|block| drop(parse(&block)));
    problems
}
