//! The stage in input order, between the verdicts and the output. A check across games goes here.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::habits::Habits;
use super::merge::Merge;
use super::notes::Notes;
use super::rulings::{Matches, Rulings};
use super::summary::Summary;
use crate::input::{Asked, Asker, Continuation};
use crate::problem::{Cause, Keys, Passed, Problem, Severity, as_a_glob};

/// What the review must know of the run.
#[derive(Clone, Copy, Default)]
pub struct Circumstances {
    pub may_be_empty: bool,
    pub has_several_files: bool,
}

#[derive(Default)]
pub struct Review {
    pub summary: Summary,
    run: Circumstances,
    habits: BTreeMap<Arc<str>, Habits>,
    rulings: Matches,
    /// Each option that names a field, and whether a record has had that.
    asked: Vec<(Asked, bool)>,
    keys: BTreeSet<String>,
    /// How many of each kind were passed over, and where the first few are.
    passed_over: BTreeMap<Passed, (u64, Vec<String>)>,
    not_utf8: HashSet<Arc<str>>,
}

impl Review {
    pub fn new(run: Circumstances) -> Review {
        Review { run, ..Review::default() }
    }

    /// Takes the next block's notes, and returns its problems in the order of their lines.
    pub fn take(&mut self, notes: Notes) -> Vec<Problem> {
        let Notes { file, log, continuation, summary, habits, rulings, mut problems, asked, keys } =
            notes;
        self.summary.merge(summary);
        self.summary.files +=
            u64::from(matches!(continuation, Continuation::End | Continuation::Break));
        self.rulings.merge(rulings);
        if !habits.is_empty() {
            self.habits.entry(log).or_default().merge(habits);
        }
        if self.keys.len() <= Keys::MAX {
            self.keys.extend(keys);
        }
        for (asked, is_met) in asked {
            match self
                .asked
                .iter_mut()
                .find(|(known, _)| (known.by, &known.name) == (asked.by, &asked.name))
            {
                Some((_, was_met)) => *was_met |= is_met,
                None => self.asked.push((asked, is_met)),
            }
        }
        problems.sort_by_key(|problem| problem.at.line);
        problems.retain_mut(|problem| self.passes_on(problem, &file));
        self.count(problems)
    }

    /// Completes a problem of this file, and says whether it is to be told now.
    fn passes_on(&mut self, problem: &mut Problem, file: &Arc<str>) -> bool {
        problem.at.file = Some(file.clone());
        match &mut problem.cause {
            Cause::NoGame => !self.run.may_be_empty,
            Cause::NotUtf8 { table, .. } => {
                *table = self
                    .run
                    .has_several_files
                    .then(|| format!("path = {:?}", as_a_glob(file)).into());
                self.not_utf8.insert(file.clone())
            }
            &mut Cause::PassedOver { what, count, .. } => {
                let (all, first) = self.passed_over.entry(what).or_default();
                *all += count;
                first.extend((first.len() < 3).then(|| problem.place()).flatten());
                false
            }
            _ => true,
        }
    }

    /// The problems that only the whole batch shows, with those that the output has found.
    pub fn close(&mut self, rulings: &Rulings, of_output: Vec<Cause>) -> Vec<Problem> {
        let mut problems = self.refusals_of_logs();
        problems.extend(self.summary.namesakes.problem.take().map(|it| *it));
        problems.extend(rulings.problems(&self.rulings));

        let has_games = self.summary.totals.games + self.summary.left_out > 0;
        let never_met = self.asked.drain(..).filter(|&(_, is_met)| has_games && !is_met);
        let mut causes: Vec<Cause> = never_met
            .map(|(asked, _)| {
                let (option, keys) =
                    (asked.to_string().into(), Keys::new(&Vec::from_iter(&self.keys)));
                if asked.by == Asker::By {
                    Cause::KeyNeverMet { option, keys }
                } else {
                    Cause::FieldNeverMet { option, keys }
                }
            })
            .collect();
        if let games @ 1.. = self.summary.skipped_nameless {
            causes.push(Cause::NamelessSkipped { games });
        }
        causes.extend(of_output);
        causes.extend(self.summary.doubts.causes());
        let passed_over = std::mem::take(&mut self.passed_over).into_iter();
        causes.extend(passed_over.map(|(what, (count, first))| Cause::PassedOver {
            what,
            count,
            first,
        }));
        problems.extend(causes.into_iter().map(Problem::from));
        self.count(problems)
    }

    fn refusals_of_logs(&self) -> Vec<Problem> {
        let mut of_run = Habits::default();
        self.habits.values().for_each(|habits| of_run.note_base_of(habits));
        let refusal = |(log, habits): (&Arc<str>, &Habits)| {
            let mut problem = Problem::from(habits.refusal(&of_run)?);
            problem.at.file = Some(log.clone());
            Some(problem)
        };
        self.habits.iter().filter_map(refusal).collect()
    }

    fn count(&mut self, problems: Vec<Problem>) -> Vec<Problem> {
        for severity in problems.iter().map(Problem::severity) {
            self.summary.warnings += u64::from(severity == Severity::Warning);
            self.summary.unreadable += u64::from(severity == Severity::Unreadable);
            self.summary.refusals += u64::from(severity == Severity::Refusal);
        }
        problems
    }
}
