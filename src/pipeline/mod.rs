//! Runs an audit on every core, and delivers its results in input order.
//!
//! Each worker takes the next piece of work from the `feed`, reading a block as it does so. Its `job` is to parse
//! and judge the games by itself, to lead them through the `gate` when its turn has come, and then to format them.
//! Once every file is read, the games that were joined from events go the same way.

mod feed;
mod gate;
mod job;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};

use feed::{Feed, Work};
use gate::Gate;
pub use job::Section;
use rayon::ThreadPool;

use crate::batch::duplicates::Policy;
use crate::batch::{Conventions, Key, ProjectPaths, Rulings, Test};
use crate::games::Rules;
use crate::input::{Block, Reach, Reader, Walk, joined_blocks};
use crate::order::{Sequencer, lock};
use crate::output::Output;
use crate::record::Aliases;

/// A worker holds no more than this many full blocks' worth, as a small archive can unpack to any size.
const MAX_LOAD: f32 = 4.0;

pub struct Audit {
    pub reader: Reader,
    pub reach: Reach,
    pub rules: Rules,
    pub aliases: Aliases,
    pub conventions: Conventions,
    pub rulings: Rulings,
    /// Only the games that pass all of these count.
    pub tests: Vec<Test>,
    pub duplicates: Policy,
    /// The keys that totals are grouped by, in which a copy must agree with its original.
    pub keys: Vec<Key>,
    /// Rulings name files from the folder of the settings.
    pub paths: Arc<ProjectPaths>,
    pub threads: NonZeroUsize,
}

impl Audit {
    /// Audits everything that `walk` finds, until `deliver` breaks.
    pub fn run<O: Output>(
        &self,
        walk: Walk,
        output: &O,
        mut deliver: impl FnMut(Section<O::Part>) -> ControlFlow<()> + Send,
    ) -> Result<(), rayon::ThreadPoolBuildError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.get()).build()?;
        let gate = Mutex::new(Gate::new(self));
        let mut feed = Feed::new(walk, &self.reader);
        if self.drain(&pool, &mut feed, output, &gate, &mut deliver).is_continue() {
            let joiner = std::mem::take(&mut lock(&gate).joiner);
            let mut joined = pool.install(|| joined_blocks(joiner, self.rules)).map(Work::Block);
            let _ = self.drain(&pool, &mut joined, output, &gate, &mut deliver);
        }
        Ok(())
    }

    fn drain<O: Output>(
        &self,
        pool: &ThreadPool,
        work: &mut (dyn Iterator<Item = Work> + Send),
        output: &O,
        gate: &Mutex<Gate>,
        mut deliver: impl FnMut(Section<O::Part>) -> ControlFlow<()> + Send,
    ) -> ControlFlow<()> {
        let work = Mutex::new(work.fuse());
        let order = Sequencer::new(2 * self.threads.get() + 2, |done: Vec<Section<O::Part>>| {
            done.into_iter().try_for_each(&mut deliver)
        });
        let audit = |blocks: &[Block], ticket: usize, is_last: bool| {
            let (games, byproducts): (Vec<_>, Vec<_>) =
                blocks.iter().map(|it| self.parse(it)).unzip();
            let judge = |((block, games), byproducts)| self.judge(block, games, byproducts);
            let games = games.iter().map(Vec::as_slice);
            let mut judged: Vec<_> = blocks.iter().zip(games).zip(byproducts).map(judge).collect();
            order
                .in_turn(ticket, is_last, || judged.retain_mut(|it| lock(gate).pass(it, output)))?;
            Some(judged.into_iter().map(|it| self.format(it, output)).collect())
        };
        let take_work = || {
            let mut feed = lock(&work);
            let ticket = order.ticket()?;
            let work = feed.next();
            drop(feed);
            let is_more = work.is_some();
            let (mut blocks, mut load) = (Vec::new(), 0.0);
            for block in work.into_iter().flat_map(Work::blocks) {
                if load > MAX_LOAD {
                    let done = audit(&std::mem::take(&mut blocks), ticket, false)?;
                    order.deliver_early(ticket, done).continue_value()?;
                    load = 0.0;
                }
                load += block.load();
                blocks.push(block);
            }
            order.finish(ticket, audit(&blocks, ticket, true)?, load > MAX_LOAD);
            is_more.then_some(())
        };
        pool.broadcast(|_| {
            let _guard = order.stop_on_panic();
            while take_work().is_some() {}
        });
        if order.has_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
