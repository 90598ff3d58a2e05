//! Runs an audit on every core, and delivers its results in input order.
//!
//! Only pipes and some containers have a thread of their own. Each worker takes the next piece of work from the `feed`,
//! reading and framing a block as it does so; parses, replays and formats it by itself as a `job`; and
//! hands the result in to the `order`. The block stays in that core's cache throughout.

mod feed;
mod job;
mod order;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;

use feed::{Feed, Work};
use job::Job;
pub use job::Section;
use order::{Order, lock};

use crate::games::Rules;
use crate::input::{Block, Reader, Walk};
use crate::output::Output;

pub struct Audit {
    pub reader: Reader,
    pub rules: Rules,
    pub threads: NonZeroUsize,
}

impl Audit {
    /// Audits everything that `walk` finds, until `deliver` breaks.
    pub fn run<O: Output>(
        &self,
        walk: &mut Walk,
        output: &O,
        deliver: impl FnMut(Vec<Section<O::Part>>) -> ControlFlow<()> + Send,
    ) -> Result<(), rayon::ThreadPoolBuildError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.get()).build()?;
        let feed = Mutex::new(Feed::new(walk, &self.reader));
        let order = Order::new(2 * self.threads.get() + 2, deliver);
        pool.broadcast(|_| {
            let _guard = order.stop_on_panic();
            let mut block = Block::default();
            loop {
                let mut feed = lock(&feed);
                let Some(ticket) = order.ticket() else { return };
                let Some(work) = feed.next(&mut block) else {
                    return order.finish(ticket, Vec::new(), false);
                };
                drop(feed);
                let mut job = Job::new(&self.reader, &self.rules, output);
                match work {
                    Work::Block(file, end) => job.take(&file, &mut block, end),
                    Work::Files(entries) => {
                        for entry in entries {
                            job.read_whole(entry, &mut block, |ready| {
                                order.deliver_early(ticket, ready)
                            });
                        }
                    }
                }
                let is_heavy = job.is_heavy();
                order.finish(ticket, job.sections, is_heavy);
            }
        });
        Ok(())
    }
}
