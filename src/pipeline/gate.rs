//! What must see the blocks in input order before they are formatted: duplicates, and the rows to be joined.

use std::sync::Arc;

use super::Audit;
use super::job::Judged;
use crate::batch::Notes;
use crate::batch::duplicates::Duplicates;
use crate::input::{Continuation, Joiner};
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

    /// False if there is nothing to deliver.
    pub fn pass(&mut self, judged: &mut Judged, output: &impl Output) -> bool {
        let Judged { block, notes, .. } = judged;
        if self.is_the_end_of_a_container_with_logs(notes) {
            return false;
        }
        if !self.duplicates.is_full() {
            judged.fates = self.duplicates.take(&block.origin.file, &mut judged.candidates);
            notes.summary.superseded.extend(self.duplicates.take_superseded());
            notes
                .problems
                .extend(self.duplicates.is_full().then(|| Cause::TooManyToCompare.into()));
        }
        if !block.is_joined {
            self.joiner.take(&block.origin, std::mem::take(&mut judged.events));
            let has_ended = matches!(block.continuation, Continuation::End | Continuation::Break)
                || block.has_no_game();
            if has_ended
                && self.joiner.end_file(&block.origin, block.continuation != Continuation::Break)
            {
                // Its joined games bring its end.
                notes.continuation = Continuation::More;
            }
        }
        judged
            .games
            .iter()
            .filter(|game| game.is_chosen)
            .for_each(|it| output.preview(&it.verdict));
        true
    }

    /// A walk ends every container by saying that it holds no log, as only reading its members shows otherwise.
    fn is_the_end_of_a_container_with_logs(
        &mut self,
        Notes { file, continuation, problems, .. }: &Notes,
    ) -> bool {
        match problems.first().map(|problem| &problem.cause) {
            Some(Cause::NoLogInside | Cause::PassedOver { what: Passed::NoLogInside, .. }) => {
                return self
                    .last_log
                    .strip_prefix(&**file)
                    .is_some_and(|rest| rest.starts_with('!'));
            }
            Some(Cause::PassedOver { what: Passed::Excluded | Passed::SecondPath, .. }) => {}
            Some(cause)
                if *continuation == Continuation::PassedOver
                    && cause.severity() == Severity::Note =>
            {
                return false;
            }
            _ => {}
        }
        self.last_log = file.clone();
        false
    }
}
