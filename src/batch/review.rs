//! The stage in input order, between the verdicts and the output. A check across games goes here.

use std::collections::BTreeMap;

use super::merge::Merge;
use super::notes::Notes;
use super::pieces::Pieces;
use super::signs::Signs;
use super::summary::Summary;
use crate::input::FileEnd;
use crate::problem::{Cause, Passed, Problem, Severity};

/// What the user has said that makes some warnings needless.
#[derive(Clone, Copy, Default)]
pub struct Assurances {
    /// What numbers count from.
    pub base: bool,
    /// That there may be no game.
    pub empty: bool,
}

#[derive(Default)]
pub struct Review {
    pub summary: Summary,
    assured: Assurances,
    /// Those of the file that is going by.
    signs: Signs,
    pieces: Pieces,
    /// How many of each kind were passed over, and where the first few are.
    passed_over: BTreeMap<Passed, (u64, Vec<String>)>,
}

impl Review {
    pub fn new(assured: Assurances) -> Review {
        Review { assured, ..Review::default() }
    }

    /// Takes the next block's notes, and returns its problems in the order of their lines.
    pub fn take(&mut self, notes: Notes) -> Vec<Problem> {
        let Notes { file, summary, mut problems, pieces, end, .. } = notes;
        problems.extend(pieces.into_iter().filter_map(|piece| self.pieces.take(&file, piece)));
        self.signs.merge(summary.signs);
        self.summary.merge(summary);
        problems.sort_by_key(|problem| problem.at.line);
        problems.extend(end.and_then(|end| self.end_file(end)));
        problems.iter_mut().for_each(|problem| problem.at.file = Some(file.clone()));
        problems.retain(|problem| !self.add_up(problem));
        self.count(problems)
    }

    /// Counts a note on what was passed over, and says whether the problem is one.
    fn add_up(&mut self, problem: &Problem) -> bool {
        let Cause::PassedOver { what, count, .. } = problem.cause else { return false };
        let (all, first) = self.passed_over.entry(what).or_default();
        *all += count;
        first.extend((first.len() < 3).then(|| problem.place()).flatten());
        true
    }

    /// The problems that only the whole batch shows, with those that others have found.
    pub fn close(&mut self, others: impl Iterator<Item = Cause>) -> Vec<Problem> {
        let of_signs = self.summary.signs.of_batch().filter(|_| !self.assured.base);
        let notes = std::mem::take(&mut self.passed_over).into_iter();
        let notes = notes.map(|(what, (count, first))| Cause::PassedOver { what, count, first });
        let nameless = Some(self.summary.skipped_nameless)
            .filter(|&games| games > 0)
            .map(|games| Cause::NamelessSkipped { games });
        let causes = of_signs
            .into_iter()
            .chain(nameless)
            .chain(others)
            .chain(self.summary.doubts.causes())
            .chain(notes);
        self.count(causes.map(Problem::from).collect())
    }

    fn end_file(&mut self, FileEnd { games, was_joined, unreadable }: FileEnd) -> Option<Problem> {
        self.summary.files += 1;
        let signs = std::mem::take(&mut self.signs);
        let warning = match games {
            0 => (!self.assured.empty).then_some(Cause::NoGame),
            _ => signs.of_file(was_joined, self.assured.base),
        };
        unreadable.map(|problem| *problem).or(warning.map(Problem::from))
    }

    fn count(&mut self, problems: Vec<Problem>) -> Vec<Problem> {
        for severity in problems.iter().map(Problem::severity) {
            self.summary.warnings += u64::from(severity == Severity::Warning);
            self.summary.unreadable += u64::from(severity == Severity::Unreadable);
        }
        problems
    }
}
