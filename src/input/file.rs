//! One open file, block by block.

use std::io::ErrorKind;
use std::sync::Arc;

use super::block::{Block, Content, Continuation};
use super::fields::Field;
use super::formats::{Item, Plan};
use super::raw::{FULL_BYTES, FULL_RECORDS, Origin, RawRecords};
use crate::problem::Cause;

pub struct OpenFile {
    origin: Arc<Origin>,
    /// `None` once it has ended.
    plan: Option<Plan>,
    has_records: bool,
    /// The place of the latest record.
    records: u64,
}

impl OpenFile {
    pub fn new(origin: Origin, plan: Plan) -> OpenFile {
        OpenFile { origin: Arc::new(origin), plan: Some(plan), has_records: false, records: 0 }
    }
}

impl Iterator for OpenFile {
    type Item = Block;

    fn next(&mut self) -> Option<Block> {
        let plan = self.plan.as_mut()?;
        let mut block = Block::new(&self.origin, Content::Nothing);
        let (mut records, syntax) = (RawRecords::default(), plan.syntax.clone());
        let options = &self.origin.options;
        let is_wrapped = options.schema.has_source(Field::Record);
        while block.continuation == Continuation::More
            && records.byte_count() < FULL_BYTES
            && records.count() + block.problems.len() < FULL_RECORDS
        {
            match plan.records.next() {
                Ok(Some(Item::Record(raw))) => {
                    self.has_records = true;
                    self.records +=
                        u64::from(!is_wrapped || syntax.is_numbered(&raw.bytes, options));
                    records.push(raw, self.records.max(1));
                }
                Ok(Some(Item::Other(problem))) => block.problems.extend(problem.map(|it| *it)),
                Ok(Some(Item::Header(syntax))) => {
                    plan.syntax = syntax;
                    break;
                }
                Ok(None) => {
                    block.problems.extend((!self.has_records).then(|| Cause::NoGame.into()));
                    block.continuation = Continuation::End;
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    block.continuation = Continuation::Pause
                }
                Err(error) => {
                    block.problems.push(Cause::from(error).on_line(plan.records.line()));
                    block.continuation = Continuation::Break;
                }
            }
        }
        self.plan
            .take_if(|_| matches!(block.continuation, Continuation::End | Continuation::Break));
        Some(Block { content: Content::Raw(records, syntax), ..block })
    }
}
