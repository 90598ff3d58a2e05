//! What must see the blocks in input order before they are delivered: duplicates, and the rows to be joined.

use std::sync::Arc;

use super::{Audit, Section};
use crate::batch::Notes;
use crate::batch::duplicates::Duplicates;
use crate::input::{Block, Joiner, Sequel};
use crate::output::Output;
use crate::problem::{Cause, Passed, Severity};

pub struct Gate {
    pub joiner: Joiner,
    duplicates: Duplicates,
    /// The latest file that was read, refused or excluded.
    last_log: Arc<str>,
}

impl Gate {
    pub fn new(audit: &Audit) -> Gate {
        Gate {
            joiner: Joiner::new(audit.reach),
            duplicates: Duplicates::new(audit.duplicates),
            last_log: Arc::default(),
        }
    }

    /// `None` if there is nothing to deliver.
    pub fn pass<O: Output>(
        &mut self,
        audit: &Audit,
        output: &O,
        block: &Block,
        mut section: Section<O::Part>,
    ) -> Option<Section<O::Part>> {
        if self.is_the_end_of_a_container_with_logs(&section.notes) {
            return None;
        }
        if !self.duplicates.is_full() {
            // Workers take every game for a new one. Where that was wrong, the block is audited again.
            let fates = self.duplicates.take(&block.origin.file, &section.sightings);
            if !fates.is_empty() {
                section = audit.section(output, block, &fates);
            }
            section
                .notes
                .problems
                .extend(self.duplicates.is_full().then(|| Cause::TooManyToCompare.into()));
        }
        if !block.is_joined {
            self.joiner.take(&block.origin, std::mem::take(&mut section.rows));
            let has_ended = matches!(block.sequel, Sequel::End | Sequel::Break);
            if has_ended && self.joiner.end_file(&block.origin, block.sequel == Sequel::End) {
                // Its joined games bring its end.
                section.notes.sequel = Sequel::More;
            }
        }
        Some(section)
    }

    /// A walk ends every container by saying that it holds no log, as only reading its members shows otherwise.
    fn is_the_end_of_a_container_with_logs(
        &mut self,
        Notes { file, sequel, problems, .. }: &Notes,
    ) -> bool {
        match problems.first().map(|problem| &problem.cause) {
            Some(Cause::NoLogInside | Cause::PassedOver { what: Passed::NoLogInside, .. }) => {
                return self
                    .last_log
                    .strip_prefix(&**file)
                    .is_some_and(|rest| rest.starts_with('!'));
            }
            Some(Cause::PassedOver { what: Passed::Excluded | Passed::SecondPath, .. }) => {}
            Some(cause) if *sequel == Sequel::PassedOver && cause.severity() == Severity::Note => {
                return false;
            }
            _ => {}
        }
        self.last_log = file.clone();
        false
    }
}
