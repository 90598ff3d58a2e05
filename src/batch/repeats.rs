//! Counts the causes that make records invalid or unclear, so that one that repeats is said once.

use std::mem::Discriminant;

use super::merge::Merge;
use crate::problem::{Cause, Finding, Problem, Severity};
use crate::verdict::Verdict;

/// More kinds than this would be no summary.
const MAX_KINDS: usize = 64;

#[derive(Debug)]
pub struct Repeat {
    kind: (Discriminant<Cause>, Option<Box<str>>),
    pub first: Problem,
    pub count: u64,
}

#[derive(Debug, Default)]
pub struct Repeats(Vec<Repeat>);

impl Repeats {
    #[inline]
    pub fn add(&mut self, verdict: &Verdict) {
        let is_counted = |it: &&Problem| {
            matches!(it.severity(), Severity::Finding(Finding::Invalid | Finding::Mismatch))
        };
        if let Some(problem) = verdict.problems.iter().find(is_counted) {
            self.count(problem.cause.kind(), 1, || {
                let mut first = problem.clone();
                (first.at.file, first.at.line) =
                    (Some(verdict.place.file.into()), Some(verdict.place.line));
                first
            });
        }
    }

    /// The few causes that most records share.
    pub fn commonest(&self) -> Vec<&Repeat> {
        let mut repeats: Vec<_> = self.0.iter().filter(|repeat| repeat.count >= 3).collect();
        repeats.sort_by_key(|repeat| std::cmp::Reverse(repeat.count));
        repeats.truncate(3);
        repeats
    }

    fn count(
        &mut self,
        kind: (Discriminant<Cause>, Option<Box<str>>),
        count: u64,
        first: impl FnOnce() -> Problem,
    ) {
        match self.0.iter().position(|repeat| repeat.kind == kind) {
            Some(place) => self.0[place].count += count,
            None => self.0.extend((self.0.len() < MAX_KINDS).then(|| Repeat {
                kind,
                first: first(),
                count,
            })),
        }
    }
}

impl Merge for Repeats {
    fn merge(&mut self, other: Repeats) {
        other
            .0
            .into_iter()
            .for_each(|Repeat { kind, first, count }| self.count(kind, count, || first));
    }
}
