//! What a worker makes of one block.

use super::Audit;
use crate::batch::duplicates::{Candidates, Comparison, Fate, Handling};
use crate::batch::{Notes, Summary};
use crate::games;
use crate::input::{Batch, Block, Byproducts};
use crate::output::Output;
use crate::record::Record;
use crate::verdict::{Place, Verdict};

/// The result of one block of a file.
pub struct Section<P> {
    pub notes: Notes,
    pub part: P,
}

/// A record, with its line and its place in the file.
type Placed<'b> = (Record<'b>, u64, u64);

/// A block whose games have their verdicts.
pub(super) struct Judged<'b> {
    pub block: &'b Block,
    pub notes: Notes,
    pub games: Vec<JudgedGame<'b>>,
    pub candidates: Candidates,
    /// The block's records that are a move or a remark, and no game.
    pub events: Batch,
    /// The gate sets these for the games that repeat an earlier one, by their places in the file and in that order.
    pub fates: Vec<(u64, Fate)>,
}

pub(super) struct JudgedGame<'b> {
    pub verdict: Verdict<'b>,
    /// It passes the tests of `--where`.
    pub is_chosen: bool,
}

impl Audit {
    pub(super) fn parse<'b>(&self, block: &'b Block) -> (Vec<Placed<'b>>, Byproducts) {
        let mut records = Vec::new();
        let byproducts = block.parse(|record, line, number| {
            self.aliases.rename(record);
            if records.is_empty() {
                records.reserve(block.record_count());
            }
            records.push((std::mem::take(record), line, number));
        });
        (records, byproducts)
    }

    pub(super) fn judge<'b>(
        &'b self,
        block: &'b Block,
        records: &'b [Placed<'b>],
        byproducts: Byproducts,
    ) -> Judged<'b> {
        let file = &block.origin.file;
        let mut notes = Notes {
            file: file.clone(),
            log: block.log.clone(),
            continuation: block.continuation,
            ..Notes::default()
        };
        notes.habits.is_joined = block.is_joined;
        let mut candidates = Candidates::default();
        let comparison = Comparison {
            conventions: self.conventions,
            looks_for_versions: self.duplicates.looks_for_versions(),
            keys: &self.keys,
        };
        let judge = |&(ref record, line, number): &'b Placed<'b>| {
            let mut verdict =
                games::audit(record, Place { file, line, record: number }, &self.rules);
            notes.habits.add(&verdict, &self.rules);
            let unruled_winner = verdict.winner;
            let Notes { rulings, summary, .. } = &mut notes;
            if let Some(ruling) =
                self.rulings.find(&verdict, self.conventions.names, rulings, &mut summary.doubts)
            {
                verdict.follow(ruling);
            }
            let is_chosen = self.is_chosen(&verdict, summary);
            if is_chosen && self.duplicates.handling != Handling::Off {
                candidates.add(&verdict, unruled_winner, comparison);
            }
            JudgedGame { verdict, is_chosen }
        };
        let games = records.iter().map(judge).collect();
        notes.problems.extend(block.problems.iter().cloned().chain(byproducts.problems));
        notes.keys = byproducts.keys;
        if block.record_count() > 0 {
            let asked = block.options.schema.expected();
            notes.asked =
                asked.map(|asked| (asked.clone(), byproducts.met.contains(asked.target))).collect();
        }
        Judged { block, notes, games, candidates, events: byproducts.events, fates: Vec::new() }
    }

    pub(super) fn format<O: Output>(&self, judged: Judged, output: &O) -> Section<O::Part> {
        let Judged { mut notes, games, fates, .. } = judged;
        let mut part = O::Part::default();
        let mut fates = fates.iter().peekable();
        for JudgedGame { verdict, is_chosen } in &games {
            let fate = fates.next_if(|it| it.0 == verdict.place.record).map(|(_, fate)| fate);
            let conflict =
                if let Some(Fate::Counts(conflict)) = fate { Some(conflict) } else { None };
            let cause = conflict.map(|it| it.cause(verdict, self.duplicates, &self.paths));
            notes.problems.extend(cause.map(|cause| verdict.warning(cause)));
            let is_a_copy = matches!(fate, Some(Fate::LeftOut));
            if is_a_copy {
                notes.summary.skipped_duplicates += 1;
                let is_on_trust =
                    self.duplicates.handling == Handling::Skip && verdict.labels.is_nameless();
                notes.summary.skipped_nameless += u64::from(is_on_trust);
            }
            let trace = || games::trace(verdict.record, &self.rules);
            if is_a_copy || !is_chosen || verdict.is_void() {
                output.leave_out(&mut part, verdict);
                if !is_a_copy && *is_chosen {
                    notes.summary.void += 1;
                    output.add_voided(&mut part, verdict, &trace);
                }
                continue;
            }
            notes.summary.add(verdict);
            if O::GIVES_TOTALS {
                notes.summary.namesakes.compare_opponents(verdict, self.conventions.names);
            }
            if output.has_standings() {
                notes.summary.namesakes.compare_ids(verdict, self.conventions.names);
            }
            match conflict.is_some_and(|it| !it.has_other_moves()) {
                true => output.add_duplicate(&mut part, verdict, &trace),
                false => output.add(&mut part, verdict, &trace),
            }
        }
        Section { notes, part }
    }

    #[inline]
    fn is_chosen(&self, verdict: &Verdict, summary: &mut Summary) -> bool {
        // What a test cannot tell is kept, so that no finding hides behind it.
        let failed =
            self.tests.iter().find(|test| test.passes(verdict, &mut summary.doubts) == Some(false));
        summary.left_out += u64::from(failed.is_some());
        summary.left_out_untested +=
            u64::from(failed.is_some_and(|test| test.lacks_its_field(verdict)));
        failed.is_none()
    }
}
