//! The formats of logs. This file is the one list of them.
//!
//! Each has a folder with a framer, which finds its records, and a parser, which reads one. The
//! formats of Jelmata only find named values, and leave their meaning to `fields`.

mod detect;
pub(super) mod json;
pub(super) mod pgn;
mod plan;
mod sgf;
mod table;

use std::sync::Arc;

pub use detect::{BASELINE_MARK, is_baseline, is_report, of_content};
pub use plan::{Plan, Splitter};

use super::fields::Options;
use super::framing::Framer;
use super::source::{self, Opened, Sheet};
use super::text;
use crate::problem::Cause;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    /// Strictly one record a line. Only ever asked for: `Json` reads such files too.
    JsonLines,
    Json,
    Csv,
    Pgn,
    Sgf,
}

impl InputFormat {
    /// Each format with its name in `--input-format`, and its extensions.
    pub const ALL: [(InputFormat, &str, &[&str]); 5] = [
        (InputFormat::JsonLines, "jsonl", &[]),
        (InputFormat::Json, "json", &["jsonl", "ndjson", "json"]),
        (InputFormat::Csv, "csv", &["csv", "tsv"]),
        (InputFormat::Pgn, "pgn", &["pgn"]),
        (InputFormat::Sgf, "sgf", &["sgf", "sgfs"]),
    ];

    pub fn of_name(name: &str) -> Option<InputFormat> {
        let extension = source::extension(name)?;
        InputFormat::ALL.into_iter().find(|(.., known)| known.contains(&&*extension)).map(|it| it.0)
    }

    pub(super) fn plan(self, opened: &Opened, options: &Arc<Options>) -> Result<Plan, Cause> {
        let (head, options) = (opened.stream.head(), Arc::clone(options));
        let framer: Box<dyn Framer> = match self {
            InputFormat::Csv if text::padding(head) < head.len() => {
                return table::plan(head, None, options)
                    .map_err(|cause| if is_report(head) { Cause::EarlierReport } else { cause });
            }
            // A blank file has no header to miss.
            InputFormat::Csv | InputFormat::Json => return Ok(json::plan(head, false, options)),
            InputFormat::JsonLines => return Ok(json::plan(head, true, options)),
            InputFormat::Pgn => Box::new(pgn::PgnFramer(options)),
            InputFormat::Sgf => Box::new(sgf::SgfFramer { is_utf8: opened.is_utf8, options }),
        };
        Ok(Plan { framer, splitter: None })
    }
}

pub(super) fn plan_sheet(head: &[u8], sheet: Sheet, options: &Arc<Options>) -> Result<Plan, Cause> {
    table::plan(head, Some(sheet), Arc::clone(options))
}
