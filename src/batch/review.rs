//! The stage in input order, between the verdicts and the output. A check across games goes here.

use super::merge::Merge;
use super::notes::Notes;
use super::signs::Signs;
use super::summary::Summary;
use crate::input::FileEnd;
use crate::problem::{Cause, Problem, Severity};

#[derive(Default)]
pub struct Review {
    pub summary: Summary,
    /// The user has said what numbers count from.
    has_base: bool,
    /// Those of the file that is going by.
    signs: Signs,
}

impl Review {
    pub fn new(has_base: bool) -> Review {
        Review { has_base, ..Review::default() }
    }

    /// Takes the next block's notes, and returns its problems in the order of their lines.
    pub fn take(&mut self, notes: Notes) -> Vec<Problem> {
        let Notes { file, summary, mut problems, end } = notes;
        self.signs.merge(summary.signs);
        self.summary.merge(summary);
        problems.sort_by_key(|problem| problem.at.line);
        problems.extend(end.and_then(|end| self.end_file(end)));
        problems.iter_mut().for_each(|problem| problem.at.file = Some(file.clone()));
        self.count(problems)
    }

    /// The problems that only the whole batch shows, after the reader's own.
    pub fn close(&mut self, of_reader: impl Iterator<Item = Cause>) -> Vec<Problem> {
        let of_signs = self.summary.signs.of_batch().filter(|_| !self.has_base);
        self.count(of_signs.into_iter().chain(of_reader).map(Problem::from).collect())
    }

    fn end_file(&mut self, FileEnd { games, unreadable }: FileEnd) -> Option<Problem> {
        self.summary.files += 1;
        let signs = std::mem::take(&mut self.signs);
        let warning = if games == 0 { Some(Cause::NoGame) } else { signs.of_file(self.has_base) };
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
