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

pub use detect::{BASELINE_MARK, is_baseline, is_binary, is_report, is_wide, of_content};
pub use parts::{Harvest, Item, Plan, Remains, Syntax};

use super::source;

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
