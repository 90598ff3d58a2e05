//! One line of `check`: a finding of a game, or a problem of a file or of the whole batch.

use crate::output::phrases;
use crate::problem::{Finding, Problem, Severity};
use crate::verdict::Verdict;

#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    /// It is only listed.
    Passes,
    Fails,
    /// The audit is incomplete.
    Breaks,
}

pub struct Item {
    pub file: Option<String>,
    pub line: Option<u64>,
    pub record: Option<u64>,
    pub id: Option<String>,
    /// The finding's name, or the warning's code.
    pub name: &'static str,
    pub message: String,
    pub weight: Weight,
}

impl Item {
    pub fn of_finding(verdict: &Verdict, finding: Finding, fails: bool) -> Item {
        Item {
            file: Some(verdict.place.file.to_owned()),
            line: Some(verdict.place.line),
            record: Some(verdict.place.record),
            id: verdict.labels.id.as_deref().map(str::to_owned),
            name: finding.name(),
            message: format!("{}: {}", phrases::title(verdict), phrases::cause(verdict, finding)),
            weight: if fails { Weight::Fails } else { Weight::Passes },
        }
    }

    pub fn of_empty_batch(is_allowed: bool) -> Item {
        let weight = if is_allowed { Weight::Passes } else { Weight::Breaks };
        Item {
            file: None,
            line: None,
            record: None,
            id: None,
            name: "empty-batch",
            message: "no game was found".to_owned(),
            weight,
        }
    }

    pub fn of_problem(problem: &Problem, weight: Weight) -> Item {
        let name = if problem.severity() == Severity::Unreadable {
            "unreadable"
        } else {
            problem.cause.code()
        };
        let (file, line) = (problem.at.file.as_deref().map(str::to_owned), problem.at.line);
        Item { file, line, record: None, id: None, name, message: problem.to_string(), weight }
    }

    /// `file:line: `, as editors and terminals make links of it, or as much of that as there is.
    pub fn prefix(&self) -> String {
        let line = self.line.map_or(String::new(), |line| format!(":{line}"));
        self.file.as_ref().map_or(String::new(), |file| format!("{file}{line}: "))
    }

    pub fn sentence(&self) -> String {
        format!("{}{}: {}", self.prefix(), self.name, self.message)
    }
}
