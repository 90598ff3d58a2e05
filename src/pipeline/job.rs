//! What a worker does with one piece of work.

use std::ops::ControlFlow;
use std::sync::Arc;

use crate::batch::Notes;
use crate::games::{self, Rules};
use crate::input::{Block, Entry, FileEnd, Reader};
use crate::output::Output;
use crate::verdict::Place;

/// The result of one block of a file.
pub struct Section<P> {
    pub notes: Notes,
    pub part: P,
}

pub struct Job<'a, O: Output> {
    reader: &'a Reader,
    rules: &'a Rules,
    output: &'a O,
    pub sections: Vec<Section<O::Part>>,
    /// How many full blocks' worth the sections hold.
    load: f32,
}

impl<'a, O: Output> Job<'a, O> {
    pub fn new(reader: &'a Reader, rules: &'a Rules, output: &'a O) -> Self {
        Job { reader, rules, output, sections: Vec::new(), load: 0.0 }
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
        let mut log = match self.reader.open(entry) {
            Ok(log) => log,
            Err(warning) => {
                let notes = Notes { file, problems: vec![warning.into()], ..Notes::default() };
                return self.sections.push(Section { notes, part: O::Part::default() });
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
        let (rules, problems) = (self.rules, std::mem::take(&mut block.problems));
        let mut notes = Notes {
            file: Arc::clone(file),
            problems,
            end,
            is_idle: block.is_idle,
            ..Notes::default()
        };
        let mut part = O::Part::default();
        block.for_each_record(|record, line, place| {
            let verdict = games::audit(record, Place { file, line, record: place }, rules);
            notes.add(record, &verdict, rules);
            self.output.add(&mut part, &verdict, &|| games::trace(record, rules));
        });
        self.load += block.load();
        block.shrink();
        self.sections.push(Section { notes, part });
    }
}
