//! The formats of logs. This file is the one list of them.
//!
//! Each has a folder with its two `parts`: one finds the records, and one parses them. The formats of Jelmata
//! only find named values, and leave their meaning to `fields`.

mod collection;
mod detect;
pub(super) mod json;
mod parts;
pub(super) mod pgn;
pub(super) mod sgf;
pub(super) mod table;

pub use detect::{BASELINE_MARK, is_baseline, is_binary, is_report, is_wide, of_content, stand_in};
pub use parts::{Byproducts, Collector, Item, Plan, Syntax};

use std::sync::Arc;

use super::fields::Options;
use super::source::{self, Window};
use super::text;
use crate::problem::Cause;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputFormat {
    JsonLines,
    /// Any shape of JSON, which may be JSON Lines too.
    Json,
    Csv,
    Pgn,
    Sgf,
}

impl InputFormat {
    pub const COUNT: usize = InputFormat::Sgf as usize + 1;

    pub fn of_name(name: &str) -> Option<InputFormat> {
        match &*source::extension(name)? {
            "jsonl" | "ndjson" | "json" => Some(InputFormat::Json),
            "csv" | "tsv" => Some(InputFormat::Csv),
            "pgn" => Some(InputFormat::Pgn),
            "sgf" | "sgfs" => Some(InputFormat::Sgf),
            _ => None,
        }
    }
}

/// How the text in a window is read. With no `format`, its content says which it is.
pub fn plan(
    window: Window,
    format: Option<InputFormat>,
    json: json::Setting,
    options: &Arc<Options>,
) -> Result<Plan, Cause> {
    let head = window.head();
    // A head that was cut short by an error may well show no format; the error matters more.
    let failure = window.failure.clone();
    let is_blank = text::padding(head) == head.len();
    let plan = match format.or_else(|| of_content(&window, options)) {
        None => Err(Cause::UnknownFormat),
        Some(InputFormat::Csv) if !is_blank => {
            let is_a_report = is_report(head);
            match table::plan(window, options) {
                Ok(plan) if plan.syntax.may_hold_jelmata_games() => Ok(plan),
                _ if is_a_report => Err(Cause::EarlierReport),
                plan => plan,
            }
        }
        Some(InputFormat::Pgn) => Ok(pgn::plan(window)),
        Some(InputFormat::Sgf) => Ok(sgf::plan(window)),
        // A blank file has no header to miss.
        Some(_) => Ok(json::plan(window, json, options)),
    };
    plan.map_err(|cause| failure.unwrap_or(cause))
}
