//! What a worker does with one piece of work.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::Audit;
use crate::batch::duplicates::{Handling, Ruling, Sighting};
use crate::batch::{Notes, Piece};
use crate::games;
use crate::input::{Block, Entry, FileEnd};
use crate::output::Output;
use crate::verdict::Place;

/// The result of one block of a file.
#[derive(Default)]
pub struct Section<P> {
    pub notes: Notes,
    pub part: P,
    pub(super) sightings: Vec<Sighting>,
    /// Kept if it must be audited again, should it prove to hold a duplicate.
    pub(super) block: Option<Box<Block>>,
}

pub struct Job<'a, O: Output> {
    audit: &'a Audit,
    output: &'a O,
    /// Whether games are still compared for duplicates.
    is_comparing: &'a AtomicBool,
    pub sections: Vec<Section<O::Part>>,
    /// How many full blocks' worth the sections hold.
    load: f32,
}

impl<'a, O: Output> Job<'a, O> {
    pub fn new(audit: &'a Audit, output: &'a O, is_comparing: &'a AtomicBool) -> Self {
        Job { audit, output, is_comparing, sections: Vec::new(), load: 0.0 }
    }

    /// Whether the result is too large to grow further, or to wait in a queue.
    pub fn is_heavy(&self) -> bool {
        self.load > 4.0
    }

    /// A small archive can unpack to any size, so what is ready may have to be delivered early.
    pub fn read_whole(
        &mut self,
        entry: Entry,
        block: &mut Block,
        deliver_early: impl Fn(Vec<Section<O::Part>>) -> ControlFlow<()>,
    ) {
        let file = Arc::clone(&entry.name);
        let mut log = match self.audit.reader.open(entry) {
            Ok(log) => log,
            Err(warning) => {
                let notes = Notes {
                    file,
                    problems: vec![warning.into()],
                    is_unread: true,
                    ..Notes::default()
                };
                return self.sections.push(Section { notes, ..Section::default() });
            }
        };
        loop {
            if self.is_heavy() {
                self.load = 0.0;
                if deliver_early(std::mem::take(&mut self.sections)).is_break() {
                    return;
                }
            }
            let end = log.fill(block);
            let is_last = end.is_some();
            self.take(&file, block, end);
            if is_last {
                return;
            }
        }
    }

    pub fn take(&mut self, file: &Arc<str>, block: &mut Block, end: Option<FileEnd>) {
        let mut section = audit_block(
            self.audit,
            self.output,
            file,
            block,
            end,
            self.is_comparing.load(Relaxed),
            &[],
        );
        let needs_records =
            self.audit.duplicates.handling == Handling::Skip || self.output.looks_at_duplicates();
        self.load += block.load();
        if needs_records && !section.sightings.is_empty() {
            section.block = Some(Box::new(block.clone()));
        }
        block.problems.clear();
        block.shrink();
        self.sections.push(section);
    }
}

/// `rulings` are those on the block's duplicates, by their places in the file and in that order.
pub fn audit_block<O: Output>(
    audit: &Audit,
    output: &O,
    file: &Arc<str>,
    block: &Block,
    end: Option<FileEnd>,
    notes_sightings: bool,
    rulings: &[(u64, Ruling)],
) -> Section<O::Part> {
    let mut notes = Notes {
        file: Arc::clone(file),
        problems: block.problems.clone(),
        end,
        is_idle: block.is_idle,
        ..Notes::default()
    };
    let (mut part, mut sightings, mut scratch) = (O::Part::default(), Vec::new(), Vec::new());
    let (rules, mut rulings) = (&audit.rules, rulings.iter().peekable());
    block.for_each_record(|record, line, place| {
        audit.aliases.rename(record);
        let verdict = games::audit(record, Place { file, line, record: place }, rules);
        if block.is_joined {
            notes.pieces.extend(Piece::of(&verdict));
        }
        if !audit.tests.iter().all(|test| test.keeps(&verdict, &mut notes.summary.doubts)) {
            notes.summary.left_out += 1;
            return output.leave_out(&mut part, &verdict);
        }
        match rulings.next_if(|(ruled, _)| *ruled == place) {
            Some((_, Ruling::Skip)) => {
                notes.summary.skipped_duplicates += 1;
                notes.summary.skipped_nameless += u64::from(record.labels.is_nameless());
                return output.leave_out(&mut part, &verdict);
            }
            Some((_, Ruling::Warn(cause))) => {
                notes.problems.push(verdict.warning(cause.clone()));
                notes.add(&verdict, rules);
                return output.add_duplicate(&mut part, &verdict, &|| games::trace(record, rules));
            }
            None if notes_sightings => {
                sightings.extend(
                    games::identity(&verdict, &mut scratch).map(|it| Sighting::new(it, &verdict)),
                );
            }
            None => {}
        }
        notes.add(&verdict, rules);
        output.add(&mut part, &verdict, &|| games::trace(record, rules));
    });
    Section { notes, part, sightings, block: None }
}
