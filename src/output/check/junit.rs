//! JUnit XML: a case for each finding, and a passing one for each clean file.
//!
//! GitLab drops cases with the same class and name, and refuses reports of 30 MB. Jenkins fails a
//! report with no case.

use std::io::{self, Write};

use maud::{Markup, html};

use super::item::{Item, Weight};
use crate::input::container_of;
use crate::output::terminal::safe;
use crate::problem::counted;

/// Past the first limit only failing cases are listed, and past the second none.
const PASSING_BYTES: usize = 8 << 20;
const ALL_BYTES: usize = 20 << 20;

/// The class of a case that is about no one file.
const BATCH: &str = "mirror-audit";

/// The report so far. It starts with its counts, so it is held until the end.
#[derive(Default)]
pub struct Cases {
    xml: String,
    /// By weight.
    listed: [u64; 3],
    left_out: [u64; 3],
    /// The latest file with a failing case.
    failed_file: Option<String>,
    warnings: u64,
}

impl Cases {
    pub fn add(&mut self, item: &Item) {
        if item.weight != Weight::Passes {
            self.failed_file.clone_from(&item.file);
        }
        let name = match (item.record, item.line) {
            (Some(record), Some(line)) => format!("record {record}, line {line}: {}", item.name),
            _ if matches!(item.name, "unreadable" | "empty-batch") => item.name.replace('-', " "),
            // One place can have several warnings with one code, and each case needs a name of its own.
            _ => {
                self.warnings += 1;
                let kind = if item.weight == Weight::Breaks { "error" } else { "warning" };
                format!("{kind} {}: {}", self.warnings, item.name)
            }
        };
        self.list_if_room(item.weight, || case(item, &name));
    }

    /// Keeps a file from passing, as an item of it may yet fail.
    pub fn hold_open(&mut self, file: Option<&str>) {
        self.failed_file = file.map(str::to_owned).or(self.failed_file.take());
    }

    pub fn end_file(&mut self, file: &str) {
        if self.failed_file.as_deref() != Some(file) {
            self.list_if_room(Weight::Passes, || testcase(file, "no failing finding", html! {}));
        }
    }

    pub fn write(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let [passes, failures, errors] = self.left_out;
        if passes > 0 {
            self.list(
                Weight::Passes,
                &testcase(BATCH, &counted(passes, "more passing case"), html! {}),
            );
        }
        if failures + errors > 0 {
            let name = counted(failures + errors, "more failing case");
            let body = html! { failure message="too many for this report; --format jsonl lists them all" {} };
            self.list(Weight::Fails, &testcase(BATCH, &name, body));
        }
        let [passes, failures, errors] = self.listed;
        let counts = format!(
            r#"name="mirror-audit" tests="{}" failures="{failures}" errors="{errors}""#,
            passes + failures + errors
        );
        writeln!(
            out,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites {counts}>\n<testsuite {counts}>"
        )?;
        out.write_all(self.xml.as_bytes())?;
        writeln!(out, "</testsuite>\n</testsuites>")
    }

    fn list_if_room(&mut self, weight: Weight, case: impl FnOnce() -> String) {
        if self.xml.len() < if weight == Weight::Passes { PASSING_BYTES } else { ALL_BYTES } {
            self.list(weight, &case());
        } else {
            self.left_out[weight as usize] += 1;
        }
    }

    fn list(&mut self, weight: Weight, case: &str) {
        self.listed[weight as usize] += 1;
        self.xml += case;
    }
}

fn case(item: &Item, name: &str) -> String {
    let (message, sentence) = (safe(&item.message), item.sentence());
    let body = match item.weight {
        Weight::Passes | Weight::Unlisted => html! { system-out { (safe(&sentence)) } },
        Weight::Fails => html! { failure type=(item.name) message=(message) { (safe(&sentence)) } },
        Weight::Breaks => html! { error type=(item.name) message=(message) { (safe(&sentence)) } },
    };

    testcase(item.file.as_deref().unwrap_or(BATCH), name, body)
}

/// Jenkins shows what follows the last dot as the class, so `logs/a.jsonl` becomes `logs.a_jsonl`.
fn class(file: &str) -> String {
    file.trim_start_matches("./")
        .trim_start_matches('/')
        .replace('.', "_")
        .replace(['/', '\\'], ".")
}

fn testcase(file: &str, name: &str, body: Markup) -> String {
    html! { testcase classname=(safe(&class(file))) name=(name) file=(safe(container_of(file).unwrap_or(file))) { (body) } "\n" }
        .into_string()
}
