//! JUnit XML: a case for each finding, and a passing one for each clean file.
//!
//! GitLab drops cases with the same class and name, and refuses reports of 30 MB. Jenkins fails a
//! report with no case.

use std::io::{self, Write};

use maud::{Markup, html};

use super::{Check, Item};
use crate::batch::Summary;
use crate::output::{Output, counted, safe};
use crate::record::Unreadable;
use crate::verdict::{Trace, Verdict};

/// Past the first limit only failing cases are listed, and past the second none.
const PASSING_BYTES: usize = 8 << 20;
const ALL_BYTES: usize = 20 << 20;

#[derive(Clone, Copy, Debug)]
pub struct JUnit {
    pub allow_empty: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Pass,
    Failure,
    Error,
    /// The passing case of a file, which stands only if none of its findings failed.
    FileEnd,
}

#[derive(Default)]
pub struct State {
    cases: Vec<u8>,
    /// Passes, failures and errors.
    listed: [u64; 3],
    left_out: [u64; 3],
    file_failed: bool,
}

impl Output for Check<JUnit> {
    type Part = Vec<(Kind, String)>;
    type State = State;

    fn add(&self, part: &mut Self::Part, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        part.extend(
            self.items(verdict)
                .map(|item| case(&item, if item.fails { Kind::Failure } else { Kind::Pass })),
        );
    }

    fn end_file(&self, part: &mut Self::Part, file: &str, unreadable: Option<&Unreadable>) {
        part.extend(
            unreadable.map(|unreadable| case(&Item::unreadable(file, unreadable), Kind::Error)),
        );
        part.push((Kind::FileEnd, testcase(file, "no failing finding", html! {})));
    }

    fn write(&self, state: &mut State, part: Self::Part, _: &mut dyn Write) -> io::Result<()> {
        for (kind, xml) in part {
            let kind = match kind {
                Kind::FileEnd if std::mem::take(&mut state.file_failed) => continue,
                Kind::FileEnd => Kind::Pass,
                kind => kind,
            };
            state.file_failed |= kind != Kind::Pass;
            if state.cases.len() < if kind == Kind::Pass { PASSING_BYTES } else { ALL_BYTES } {
                state.list(kind, &xml);
            } else {
                state.left_out[kind as usize] += 1;
            }
        }
        Ok(())
    }

    fn finish(&self, state: &mut State, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        let [passes, failures, errors] = state.left_out;
        if passes > 0 {
            state.list(
                Kind::Pass,
                &testcase("mirror-audit", &counted(passes, "more passing case"), html! {}),
            );
        }
        if failures + errors > 0 {
            let name = counted(failures + errors, "more failing case");
            let body = html! { failure message="too many for this report; --format jsonl lists them all" {} };
            state.list(Kind::Failure, &testcase("mirror-audit", &name, body));
        }
        if summary.totals.games == 0 {
            let (kind, body) = match self.format.allow_empty {
                true => (Kind::Pass, html! {}),
                false => (Kind::Error, html! { error message="no game was found" {} }),
            };
            state.list(kind, &testcase("mirror-audit", "empty batch", body));
        }
        let [passes, failures, errors] = state.listed;
        let counts = format!(
            r#"name="mirror-audit" tests="{}" failures="{failures}" errors="{errors}""#,
            passes + failures + errors
        );
        writeln!(
            out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n<testsuite {counts}>"
        )?;
        out.write_all(&state.cases)?;
        writeln!(out, "</testsuite>\n</testsuites>")
    }
}

impl State {
    fn list(&mut self, kind: Kind, xml: &str) {
        self.listed[kind as usize] += 1;
        self.cases.extend_from_slice(xml.as_bytes());
    }
}

fn case(item: &Item, kind: Kind) -> (Kind, String) {
    let message = safe(&item.message);
    let detail = format!("{}: {}: {message}", safe(&item.location()), item.finding);
    let body = match kind {
        Kind::Failure => html! { failure type=(item.finding) message=(message) { (detail) } },
        Kind::Error => html! { error type=(item.finding) message=(message) { (detail) } },
        Kind::Pass | Kind::FileEnd => html! { system-out { (detail) } },
    };
    let name = match item.record.zip(item.line) {
        Some((record, line)) => format!("record {record}, line {line}: {}", item.finding),
        None => item.finding.to_owned(),
    };
    (kind, testcase(item.file, &name, body))
}

fn testcase(file: &str, name: &str, body: Markup) -> String {
    html! { testcase classname=(safe(file)) name=(name) file=(safe(file)) { (body) } "\n" }
        .into_string()
}
