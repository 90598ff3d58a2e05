//! One line of `check`: a finding of a game, or a problem of a file or of the whole batch.

use crate::batch::baseline::{Answer, Entry, Occurrence};
use crate::output::phrases;
use crate::problem::{Cause, Finding, Problem, Severity};
use crate::verdict::Verdict;

#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    /// It is only listed.
    Passes,
    Fails,
    /// The audit is incomplete.
    Breaks,
    /// Only the baseline is shown it, so that its entry does not go stale.
    Unlisted,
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
    /// The title and the fingerprint that a baseline knows it by.
    identity: Option<(String, Option<u128>)>,
    /// The code of a finding's cause.
    code: Option<&'static str>,
}

impl Item {
    pub fn of_finding(
        verdict: &Verdict,
        finding: Finding,
        weight: Weight,
        is_for_a_baseline: bool,
    ) -> Item {
        Item {
            file: Some(verdict.place.file.to_owned()),
            line: Some(verdict.place.line),
            record: Some(verdict.place.record),
            id: verdict.labels.id.as_deref().map(str::to_owned),
            name: finding.name(),
            message: format!("{}: {}", phrases::title(verdict), phrases::cause(verdict, finding)),
            weight,
            identity: is_for_a_baseline
                .then(|| (verdict.labels.title(), Some(verdict.record.fingerprint()))),
            code: verdict
                .problems
                .iter()
                .find(|it| it.severity() == Severity::Finding(finding))
                .map(|it| it.cause.code()),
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
            identity: None,
            code: None,
        }
    }

    pub fn of_problem(problem: &Problem, weight: Weight) -> Item {
        let name = if problem.severity() == Severity::Unreadable {
            "unreadable"
        } else {
            problem.cause.code()
        };
        let (file, line) = (problem.at.file.as_deref().map(str::to_owned), problem.at.line);
        let (record, id) = problem
            .at
            .game
            .as_ref()
            .map_or((None, None), |game| (Some(game.record), game.id.clone()));
        let identity = match (&problem.at.game, &problem.cause) {
            _ if weight == Weight::Breaks => None,
            (Some(game), _) => Some((game.title.clone(), Some(game.fingerprint))),
            (None, Cause::FieldNeverMet { option, .. }) => Some((option.to_string(), None)),
            (None, _) => Some((String::new(), None)),
        };
        Item {
            file,
            line,
            record,
            id,
            name,
            message: problem.to_string(),
            weight,
            identity,
            code: None,
        }
    }

    pub fn of_stale_entry(baseline: &str, entry: &Entry) -> Item {
        let (file, line) = (Some(baseline.to_owned()), Some(entry.line));
        Item {
            file,
            line,
            name: "stale-entry",
            message: stale_entry(entry),
            ..Item::of_empty_batch(true)
        }
    }

    pub fn occurrence(&self) -> Option<Occurrence> {
        let (title, fingerprint) = self.identity.clone()?;
        Some(Occurrence {
            file: self.file.clone(),
            title,
            finding: self.name,
            fingerprint,
            code: self.code,
        })
    }

    pub fn excuse(&mut self, is_listed: bool) {
        self.weight = if is_listed { Weight::Passes } else { Weight::Unlisted };
        self.message += " (the baseline excuses it)";
    }

    /// Says why a baseline that knows the game does not excuse it.
    pub fn explain(&mut self, answer: Answer) {
        self.message += match answer {
            Answer::Edited => {
                " (the baseline knows a game of this name, perhaps as it was before an edit; mend it, or accept it again with --update-baseline)"
            }
            Answer::Copied => {
                " (the baseline excuses another copy of this game; remove one, or accept both with --update-baseline)"
            }
            Answer::Excused | Answer::Undecided | Answer::New => "",
        };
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

pub fn stale_entry(Entry { file, title, finding, .. }: &Entry) -> String {
    let game = if title.is_empty() { String::new() } else { format!(" in game {title}") };
    format!(
        "stale entry: {file} no longer has this {finding}{game}, which was mended, edited or removed; drop it with --update-baseline"
    )
}
