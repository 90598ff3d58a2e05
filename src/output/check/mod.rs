//! The findings of `check`, in the formats that CI services read.
//!
//! Findings and a run's other problems both become an `item`, which a baseline may excuse. `lines` and
//! `junit` write the items.

mod item;
mod junit;
mod lines;

use std::io::{self, Write};

pub use item::stale_entry;
use item::{Item, Weight};

use super::{Listed, Output, Palette};
use crate::batch::Summary;
use crate::batch::baseline::{Answer, Baseline};
use crate::problem::{Findings, Problem, Severity};
use crate::verdict::{Trace, Verdict};

#[derive(Clone, Copy, Debug)]
pub enum CheckStyle {
    Text(Palette),
    GitHub,
    JsonLines,
    JUnit,
}

pub struct Check {
    pub fail_on: Findings,
    /// Findings that do not fail the run are listed too.
    pub all: bool,
    /// Every warning fails the run.
    pub strict: bool,
    pub allow_empty: bool,
    /// The report is kept in a file, which must show a batch with no game as a failure.
    pub is_filed: bool,
    /// The name of the baseline in force.
    pub baseline: Option<String>,
    /// The baseline takes in every finding that would fail.
    pub updates: bool,
    pub style: CheckStyle,
}

#[derive(Default)]
pub struct CheckState {
    pub failing: u64,
    pub excused: u64,
    pub baseline: Option<Baseline>,
    /// The problems that lie in the next part.
    pending: Vec<Item>,
    /// What the baseline can answer only at the end.
    undecided: Vec<Item>,
    warnings: Listed,
    cases: junit::Cases,
}

impl CheckState {
    pub fn new(baseline: Option<Baseline>) -> CheckState {
        CheckState { baseline, ..CheckState::default() }
    }
}

impl Output for Check {
    type Part = Vec<Item>;
    type State = CheckState;

    fn add(&self, part: &mut Vec<Item>, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        for finding in verdict.findings.iter() {
            let weight = if self.fail_on.contains(finding) {
                Weight::Fails
            } else if self.all {
                Weight::Passes
            } else if self.baseline.is_some() {
                Weight::Unlisted
            } else {
                continue;
            };
            part.push(Item::of_finding(verdict, finding, weight, self.baseline.is_some()));
        }
    }

    /// The game is still in its file, so its entries in a baseline are not stale.
    fn leave_out(&self, part: &mut Vec<Item>, verdict: &Verdict) {
        if self.baseline.is_some() {
            part.extend(
                verdict
                    .findings
                    .iter()
                    .map(|it| Item::of_finding(verdict, it, Weight::Unlisted, true)),
            );
        }
    }

    fn problem(&self, state: &mut CheckState, problem: &Problem) {
        let weight = match (problem.severity(), self.style) {
            (Severity::Unreadable | Severity::Refusal, _) => Weight::Breaks,
            (Severity::Warning, _) if self.strict => Weight::Fails,
            (Severity::Warning, CheckStyle::JsonLines) if self.all => Weight::Passes,
            // Nobody opens the log of a step that passed, so there a warning must be in the report.
            (Severity::Warning, CheckStyle::GitHub | CheckStyle::JUnit)
                if state.warnings.add(problem) =>
            {
                Weight::Passes
            }
            (Severity::Warning, _) if self.baseline.is_some() => Weight::Unlisted,
            _ => return,
        };
        let mut problem = problem.clone();
        // Only a baseline needs to know a warning's game.
        problem.at.game.take_if(|_| self.baseline.is_none());
        state.pending.push(Item::of_problem(&problem, weight));
    }

    fn write(
        &self,
        state: &mut CheckState,
        mut items: Vec<Item>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        items.append(&mut state.pending);
        items.sort_by_key(|item| item.line.unwrap_or(u64::MAX));
        // Every item is counted, even after one could not be written.
        let mut written = Ok(());
        for item in items {
            let answer = state
                .baseline
                .as_mut()
                .zip(item.occurrence())
                .map(|(baseline, it)| baseline.answer(&it));
            written = written.and(self.take(state, item, answer, out));
        }
        written
    }

    fn pass_over(&self, state: &mut CheckState, file: &str) {
        state.baseline.iter_mut().for_each(|baseline| baseline.note_unread(file));
    }

    fn end_file(&self, state: &mut CheckState, file: &str) {
        state.baseline.iter_mut().for_each(|baseline| baseline.note_audited(file));
        if let CheckStyle::JUnit = self.style {
            state.cases.end_file(file);
        }
    }

    fn finish(
        &self,
        state: &mut CheckState,
        summary: &Summary,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let is_junit = matches!(self.style, CheckStyle::JUnit);
        let is_shown = is_junit || (self.is_filed && !self.allow_empty && !summary.has_errors());
        let empty =
            (summary.totals.games == 0 && is_shown).then(|| Item::of_empty_batch(self.allow_empty));
        let mut written = self.write(state, empty.into_iter().collect(), out);
        for item in std::mem::take(&mut state.undecided) {
            let answer = state
                .baseline
                .as_mut()
                .zip(item.occurrence())
                .map(|(baseline, it)| baseline.settle(&it));
            written = written.and(self.take(state, item, answer, out));
        }
        let reports_stale = (is_junit || matches!(self.style, CheckStyle::GitHub))
            && !self.updates
            && !summary.has_errors();
        if let (Some(name), Some(baseline), true) = (&self.baseline, &state.baseline, reports_stale)
        {
            let stale: Vec<Item> = baseline
                .stale()
                .into_iter()
                .map(|entry| Item::of_stale_entry(name, entry))
                .collect();
            written = written.and(stale.iter().try_for_each(|item| self.list(state, item, out)));
        }
        if is_junit { written.and(state.cases.write(out)) } else { written }
    }
}

impl Check {
    fn take(
        &self,
        state: &mut CheckState,
        mut item: Item,
        answer: Option<Answer>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let fails = item.weight == Weight::Fails;
        match (answer, &mut state.baseline) {
            (Some(Answer::Undecided), _) => {
                state.cases.hold_open(item.file.as_deref().filter(|_| fails));
                state.undecided.push(item);
                return Ok(());
            }
            (Some(answer), Some(baseline))
                if fails && (answer == Answer::Excused || self.updates) =>
            {
                item.occurrence()
                    .filter(|_| answer != Answer::Excused)
                    .inspect(|it| baseline.accept(it));
                state.excused += 1;
                item.excuse(self.all || matches!(self.style, CheckStyle::JUnit));
            }
            (Some(answer), _) if fails => item.explain(answer),
            _ => {}
        }
        state.failing += u64::from(item.weight == Weight::Fails);
        self.list(state, &item, out)
    }

    fn list(&self, state: &mut CheckState, item: &Item, out: &mut dyn Write) -> io::Result<()> {
        match self.style {
            _ if item.weight == Weight::Unlisted => Ok(()),
            CheckStyle::Text(palette) => out.write_all(lines::text(item, palette).as_bytes()),
            CheckStyle::GitHub => out.write_all(lines::annotation(item).as_bytes()),
            CheckStyle::JsonLines => out.write_all(&lines::json(item)),
            CheckStyle::JUnit => {
                state.cases.add(item);
                Ok(())
            }
        }
    }
}
