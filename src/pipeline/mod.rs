//! Runs an audit on every core, and delivers its results in input order.
//!
//! Each worker takes the next piece of work from the `feed`, reading a block as it does so; parses, replays and
//! formats it by itself as a `job`; and hands the result in to the order, which leads it through the `gate`.
//! Once every file is read, the games that were joined from rows go the same way.

mod feed;
mod gate;
mod job;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;

use feed::{Feed, Work};
use gate::Gate;
pub use job::Section;
use rayon::ThreadPool;

use crate::batch::duplicates::Policy;
use crate::batch::{Conventions, Rulings, Test};
use crate::games::Rules;
use crate::input::{Block, Reach, Reader, Walk, joined_blocks};
use crate::order::{Order, lock};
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
        let mut gate = Gate::new(self);
        let mut drain = |work: &mut (dyn Iterator<Item = Work> + Send), gate: &mut Gate| {
            self.drain(&pool, work, output, |block, section| {
                gate.pass(self, output, &block, section)
                    .map_or(ControlFlow::Continue(()), &mut deliver)
            })
        };
        if drain(&mut Feed::new(walk, &self.reader), &mut gate).is_continue() {
            let joiner = std::mem::take(&mut gate.joiner);
            let _ = drain(&mut pool.install(|| joined_blocks(joiner)).map(Work::Block), &mut gate);
        }
        Ok(())
    }

    fn drain<O: Output>(
        &self,
        pool: &ThreadPool,
        work: &mut (dyn Iterator<Item = Work> + Send),
        output: &O,
        mut deliver: impl FnMut(Block, Section<O::Part>) -> ControlFlow<()> + Send,
    ) -> ControlFlow<()> {
        let work = Mutex::new(work.fuse());
        let order =
            Order::new(2 * self.threads.get() + 2, |done: Vec<(Block, Section<O::Part>)>| {
                done.into_iter().try_for_each(|(block, section)| deliver(block, section))
            });
        pool.broadcast(|_| {
            let _guard = order.stop_on_panic();
            loop {
                let mut feed = lock(&work);
                let Some(ticket) = order.ticket() else { return };
                let (block, logs) = match feed.next() {
                    Some(Work::Block(block)) => (Some(block), Vec::new()),
                    Some(Work::Logs(logs)) => (None, logs),
                    None => return order.finish(ticket, Vec::new(), false),
                };
                drop(feed);
                let mut done = Vec::new();
                let mut load = 0.0;
                for block in block.into_iter().chain(logs.into_iter().flatten()) {
                    if load > MAX_LOAD {
                        load = 0.0;
                        if order.deliver_early(ticket, std::mem::take(&mut done)).is_break() {
                            return;
                        }
                    }
                    load += block.load();
                    let section = self.section(output, &block, &[]);
                    done.push((block, section));
                }
                order.finish(ticket, done, load > MAX_LOAD);
            }
        });
        if order.has_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}
