//! The first of a run's problems, for a place where a flood of them would hide the rest.

use crate::problem::Problem;

#[derive(Debug, Default)]
pub struct Listed {
    pub first: Vec<Problem>,
    /// How many came after those.
    pub more: u64,
}

impl Listed {
    const LIMIT: usize = 100;

    /// Says whether the problem is listed. Those about the whole batch come last, and have room kept for them.
    pub fn add(&mut self, problem: &Problem) -> bool {
        let is_listed =
            self.first.len() < Listed::LIMIT + if problem.at.file.is_none() { 50 } else { 0 };
        self.first.extend(is_listed.then(|| problem.clone()));
        self.more += u64::from(!is_listed);
        is_listed
    }

    pub fn count(&self) -> u64 {
        self.first.len() as u64 + self.more
    }
}
