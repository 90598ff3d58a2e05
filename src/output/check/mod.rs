//! The findings of `check`, in the formats that CI services read.
//!
//! Findings and a run's other problems both become an `item`. `lines` and `junit` write those.

mod item;
mod junit;
mod lines;

use std::io::{self, Write};

use item::{Item, Weight};

use super::{Listed, Output, Palette};
use crate::batch::Summary;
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
    pub style: CheckStyle,
}

#[derive(Default)]
pub struct CheckState {
    /// The problems that lie in the next part.
    pending: Vec<Item>,
    warnings: Listed,
    cases: junit::Cases,
}

impl Output for Check {
    type Part = Vec<Item>;
    type State = CheckState;

    fn add(&self, part: &mut Vec<Item>, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        let shown =
            verdict.findings.iter().filter(|&finding| self.all || self.fail_on.contains(finding));
        part.extend(
            shown.map(|finding| Item::of_finding(verdict, finding, self.fail_on.contains(finding))),
        );
    }

    fn problem(&self, state: &mut CheckState, problem: &Problem) {
        let weight = match (problem.severity(), self.style) {
            (Severity::Unreadable, _) => Weight::Breaks,
            (Severity::Warning, _) if self.strict => Weight::Fails,
            // Nobody opens the log of a step that passed, so there a warning must be in the report.
            (Severity::Warning, CheckStyle::GitHub | CheckStyle::JUnit)
                if state.warnings.add(problem) =>
            {
                Weight::Passes
            }
            _ => return,
        };
        state.pending.push(Item::of_problem(problem, weight));
    }

    fn write(
        &self,
        state: &mut CheckState,
        mut items: Vec<Item>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        items.append(&mut state.pending);
        items.sort_by_key(|item| item.line.unwrap_or(u64::MAX));
        items.iter().try_for_each(|item| match self.style {
            CheckStyle::Text(palette) => out.write_all(lines::text(item, palette).as_bytes()),
            CheckStyle::GitHub => out.write_all(lines::annotation(item).as_bytes()),
            CheckStyle::JsonLines => out.write_all(&lines::json(item)),
            CheckStyle::JUnit => {
                state.cases.add(item);
                Ok(())
            }
        })
    }

    fn end_file(&self, state: &mut CheckState, file: &str) {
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
        let is_shown = is_junit || (self.is_filed && !self.allow_empty && summary.unreadable == 0);
        let empty =
            (summary.totals.games == 0 && is_shown).then(|| Item::of_empty_batch(self.allow_empty));
        self.write(state, empty.into_iter().collect(), out)?;
        if is_junit { state.cases.write(out) } else { Ok(()) }
    }
}
