//! What a worker makes of one block.

use super::Audit;
use crate::batch::Notes;
use crate::batch::duplicates::{Fate, Handling, Sighting};
use crate::games;
use crate::input::{Asked, Asker, Block, Rows};
use crate::output::Output;
use crate::problem::Cause;
use crate::verdict::{Decision, Place, Verdict};

/// The result of one block of a file.
pub struct Section<P> {
    pub notes: Notes,
    pub part: P,
    pub(super) sightings: Vec<Sighting>,
    /// Its records that are a move or a remark, and no game.
    pub(super) rows: Rows,
}

impl Audit {
    /// `fates` are those of the block's later twins, by their places in the file and in that order.
    pub(super) fn section<O: Output>(
        &self,
        output: &O,
        block: &Block,
        fates: &[(u64, Fate)],
    ) -> Section<O::Part> {
        let file = &block.origin.file;
        let mut notes = Notes {
            file: file.clone(),
            log: block.log.clone(),
            sequel: block.sequel,
            ..Notes::default()
        };
        notes.habits.is_joined = block.is_joined;
        let mut part = O::Part::default();
        let mut sightings = Vec::new();
        let mut scratch = Vec::new();
        let is_sighting = fates.is_empty() && self.duplicates.handling != Handling::Off;
        let mut fates = fates.iter().peekable();
        let remains = block.parse(|record, line, number| {
            self.aliases.rename(record);
            let mut verdict =
                games::audit(record, Place { file, line, record: number }, &self.rules);
            notes.habits.add(&verdict, &self.rules);
            if !self.admits(&mut verdict, &mut notes) {
                return output.leave_out(&mut part, &verdict);
            }
            let fate = fates.next_if(|&&(place, _)| place == number).map(|(_, fate)| fate);
            if let Some(Fate::LeftOut) = fate {
                notes.summary.skipped_duplicates += 1;
                let is_on_trust =
                    self.duplicates.handling == Handling::Skip && record.labels.is_nameless();
                notes.summary.skipped_nameless += u64::from(is_on_trust);
                return output.leave_out(&mut part, &verdict);
            }
            if is_sighting
                && let Some(identity) =
                    games::identity(&verdict, self.conventions.names, &mut scratch)
            {
                sightings.push(Sighting::new(identity, &verdict));
            }
            notes.summary.add(&verdict);
            if O::GIVES_TOTALS {
                notes.summary.look_for_namesakes(&verdict, self.conventions.names);
            }
            let trace = || games::trace(record, &self.rules);
            match fate.and_then(|fate| fate.cause(&verdict, self.duplicates)) {
                Some(cause) => {
                    notes.problems.push(verdict.warning(cause));
                    output.add_duplicate(&mut part, &verdict, &trace);
                }
                None => output.add(&mut part, &verdict, &trace),
            }
        });
        notes.problems.extend(block.problems.iter().cloned().chain(remains.problems));
        notes.summary.grounds.unread_scores = remains.unread_scores;
        if block.has_records() {
            let asked = block.options.schema.expected();
            notes.asked =
                asked.map(|asked| (never_met(asked), remains.met.contains(asked.target))).collect();
        }
        Section { notes, part, sightings, rows: remains.rows }
    }

    /// Has a game follow its ruling, and says whether it is still a part of the batch.
    #[inline]
    fn admits<'a>(
        &'a self,
        verdict: &mut Verdict<'a>,
        Notes { summary, rulings, .. }: &mut Notes,
    ) -> bool {
        if let Some(ruling) =
            self.rulings.find(verdict, self.conventions.names, rulings, &mut summary.doubts)
        {
            verdict.follow(ruling);
            if ruling.decision == Decision::Void {
                summary.void += 1;
                return false;
            }
        }
        // What a test cannot tell is kept, so that no finding hides behind it.
        let failed =
            self.tests.iter().find(|test| test.passes(verdict, &mut summary.doubts) == Some(false));
        summary.left_out += u64::from(failed.is_some());
        summary.left_out_untested +=
            u64::from(failed.is_some_and(|test| test.lacks_its_field(verdict)));
        failed.is_none()
    }
}

/// What is said if no record has the field that an option names.
fn never_met(asked: &Asked) -> Cause {
    let option = asked.to_string().into();
    match asked.by {
        Asker::By => Cause::KeyNeverMet { option },
        _ => Cause::FieldNeverMet { option },
    }
}
