//! What a file holds that an output is to replace.

use std::path::Path;
use std::sync::Arc;

use super::formats::{self, InputFormat, table};
use super::opening::open_head;
use super::reader::Reader;
use super::search::{self, Shown, Wanted};
use super::source::{self, Body, Found, Input, Trust, Walk};
use crate::problem::{Cause, Passed};

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Games,
    Baseline,
    /// Nothing, or the output of an earlier run.
    Replaceable,
    Unknown,
}

impl Reader {
    /// Someone may have added a sheet of games to it, so it must have only the one that was written.
    fn is_a_report_workbook(&self, path: &Path) -> bool {
        let mut entries = Walk::new(Reader::scope(vec![Input::File(path.to_owned())]));
        let Some(Found::Sheet(workbook, 0)) = entries.next().map(|entry| entry.found) else {
            return false;
        };
        let options = (self.options_for)(&path.to_string_lossy()).fields;
        workbook.sheets.len() == 1
            && matches!(
                table::plan_sheet(workbook.rows(0), None, &options),
                Err(Cause::EarlierReport)
            )
    }

    pub fn contents_of(&self, path: &Path) -> Contents {
        let name = path.to_string_lossy();
        let options = (self.options_for)(&name);
        let body = Body::File { path: path.to_owned(), len: 0, progress: Arc::default() };
        let mut window = match open_head(body, Trust::ByName, &name, &options, None) {
            Ok(window) => window,
            Err(cause) if cause == Passed::Baseline.once() => return Contents::Baseline,
            Err(Cause::Binary) if !source::is_container(&name) => return Contents::Unknown,
            Err(_) if self.is_a_report_workbook(path) => return Contents::Replaceable,
            // What cannot be looked into may hold games.
            Err(_) => return Contents::Games,
        };
        let is_blank = matches!(window.head().trim_ascii(), b"" | b"[]") && window.has_ended();
        let is_a_report = formats::is_report(window.head());
        // A report names players too, so only games show that it is something else.
        let needed = if is_a_report { Shown::Games } else { Shown::Facts };
        let formats = [InputFormat::of_name(&name), None];
        let has_games = formats
            .into_iter()
            .any(|format| search::shown_by_head(&window, format, &options.fields) >= needed)
            || (!source::is_document(&name)
                && !matches!(
                    search::search(&mut window, Wanted::Games, &options.fields),
                    Ok(None)
                ));
        match has_games {
            true => Contents::Games,
            false if is_blank || is_a_report => Contents::Replaceable,
            false => Contents::Unknown,
        }
    }
}
