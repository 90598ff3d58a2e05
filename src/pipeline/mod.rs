//! Runs an audit on every core, and delivers its results in input order.
//!
//! Only pipes and some containers have a thread of their own. Each worker takes the next piece of work from
//! the `feed`, reading and framing a block as it does so; parses, replays and formats it by itself as a
//! `job`; and hands the result in to the `order`. The block stays in that core's cache throughout.

mod feed;
mod job;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use feed::{Feed, Work};
use job::Job;
pub use job::Section;

use crate::batch::Test;
use crate::batch::duplicates::{Duplicates, Handling, Policy, Ruling};
use crate::games::Rules;
use crate::input::{Block, Reader, Walk};
use crate::order::{Order, lock};
use crate::output::Output;
use crate::problem::Cause;
use crate::record::Aliases;

pub struct Audit {
    pub reader: Reader,
    pub rules: Rules,
    pub aliases: Aliases,
    /// Only the games that pass all of these count.
    pub tests: Vec<Test>,
    pub duplicates: Policy,
    pub threads: NonZeroUsize,
}

impl Audit {
    /// Audits everything that `walk` finds, until `deliver` breaks.
    pub fn run<O: Output>(
        &self,
        walk: &mut Walk,
        output: &O,
        mut deliver: impl FnMut(Vec<Section<O::Part>>) -> ControlFlow<()> + Send,
    ) -> Result<(), rayon::ThreadPoolBuildError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.get()).build()?;
        let feed = Mutex::new(Feed::new(walk, &self.reader));
        let mut duplicates = Duplicates::new(self.duplicates);
        let is_comparing = AtomicBool::new(self.duplicates.handling != Handling::Off);
        let order =
            Order::new(2 * self.threads.get() + 2, |mut sections: Vec<Section<O::Part>>| {
                for section in &mut sections {
                    self.settle_duplicates(output, section, &mut duplicates);
                    if duplicates.has_stopped && is_comparing.swap(false, Relaxed) {
                        section.notes.problems.push(Cause::ComparingStopped.into());
                    }
                }
                deliver(sections)
            });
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
                let mut job = Job::new(self, output, &is_comparing);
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

    /// Workers take every game for a new one. Here, in input order, a block where that was wrong is
    /// warned of or audited again.
    fn settle_duplicates<O: Output>(
        &self,
        output: &O,
        section: &mut Section<O::Part>,
        duplicates: &mut Duplicates,
    ) {
        let (file, held) = (section.notes.file.clone(), section.block.take());
        let ruled =
            section.sightings.iter().filter_map(|game| Some((game, duplicates.rule(&file, game)?)));
        let Some(block) = held else {
            return section.notes.problems.extend(ruled.filter_map(
                |(game, ruling)| match ruling {
                    Ruling::Warn(cause) => Some(cause.on_line(game.line)),
                    Ruling::Skip => None,
                },
            ));
        };
        let rulings: Vec<_> = ruled.map(|(game, ruling)| (game.record, ruling)).collect();
        if !rulings.is_empty() {
            let end = section.notes.end.take();
            *section = job::audit_block(self, output, &file, &block, end, false, &rulings);
        }
    }
}
