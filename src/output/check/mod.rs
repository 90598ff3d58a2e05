//! The findings of `check`, in the formats that CI services read.

mod junit;
mod lines;

pub use junit::JUnit;
pub use lines::CheckFormat;

use super::phrases;
use crate::record::Unreadable;
use crate::verdict::{Findings, Verdict};

/// Which findings are shown, and which of them fail the run.
#[derive(Clone, Copy, Debug)]
pub struct Check<F> {
    pub fail_on: Findings,
    pub all: bool,
    pub format: F,
}

/// One finding, or one file that could not be read.
struct Item<'a> {
    file: &'a str,
    line: Option<u64>,
    record: Option<u64>,
    id: Option<&'a str>,
    finding: &'static str,
    message: String,
    fails: bool,
}

impl<F> Check<F> {
    fn items<'a>(&self, verdict: &'a Verdict) -> impl Iterator<Item = Item<'a>> {
        let shown =
            verdict.findings.iter().filter(|&finding| self.all || self.fail_on.contains(finding));
        shown.map(|finding| Item {
            file: verdict.place.file,
            line: Some(verdict.place.line),
            record: Some(verdict.place.record),
            id: verdict.labels.id.as_deref(),
            finding: finding.name(),
            message: format!("{}: {}", phrases::title(verdict), phrases::cause(verdict, finding)),
            fails: self.fail_on.contains(finding),
        })
    }
}

impl<'a> Item<'a> {
    fn unreadable(file: &'a str, unreadable: &Unreadable) -> Self {
        let (line, message) = (unreadable.line, unreadable.cause.clone());
        Item { file, line, record: None, id: None, finding: "unreadable", message, fails: true }
    }

    /// `file:line`, as editors and terminals make links of it.
    fn location(&self) -> String {
        phrases::locate(self.file, self.line)
    }
}
