//! Opens each file in the way that its name, its options and its start call for.

use std::sync::Arc;

use super::block::{Block, Content, Continuation};
use super::file::OpenFile;
use super::formats::json::{self, Framing, JsonSyntax};
use super::formats::{self, InputFormat, Plan, table};
use super::opening::{self, FileOptions, Opened};
use super::raw::Origin;
use super::search::{self, Shown};
use super::source::{self, Body, Entry, Found, Globs, Input, Scope, Trust, Workbook};
use crate::problem::{Cause, Problem, Severity};

pub type Blocks = Box<dyn Iterator<Item = Block> + Send>;

pub struct Reader {
    pub options_for: Box<dyn Fn(&str) -> FileOptions + Send + Sync>,
}

/// What the earlier files of a log have shown.
#[derive(Default)]
pub struct Memory {
    has_json: bool,
    are_sheets_rounds: Option<bool>,
}

impl Default for Reader {
    fn default() -> Reader {
        Reader { options_for: Box::new(|_| FileOptions::default()) }
    }
}

impl Reader {
    /// The scope in which these inputs are read whole.
    pub fn scope(inputs: Vec<Input>) -> Scope {
        Scope {
            inputs,
            outputs: Vec::new(),
            exclusions: Globs::default(),
            containers: true,
            is_log_name: |name| InputFormat::of_name(name).is_some(),
            progress: Arc::default(),
        }
    }

    pub(super) fn open(
        &self,
        Entry { name, log, age, found }: Entry,
        memory: &mut Memory,
    ) -> Blocks {
        let options = (self.options_for)(&name);
        let mut origin = Origin {
            file: name,
            log,
            age,
            is_piped: false,
            encoding: None,
            options: options.fields.clone(),
        };
        let mut notes = Vec::new();
        let plan = match found {
            Found::Unread(cause) => Err(cause),
            Found::Sheet(workbook, place) => self.plan_sheet(&workbook, place, &origin, memory),
            Found::Text(body, trust) => {
                plan_text(body, trust, &mut origin, options, memory, &mut notes).map(Some)
            }
        };
        match plan {
            Ok(None) => Box::new(std::iter::empty()),
            Ok(Some(plan)) => Box::new(OpenFile::new(origin, plan).map(move |mut block| {
                block.problems.append(&mut notes);
                block
            })),
            Err(cause) => {
                let continuation = if cause.severity() == Severity::Unreadable {
                    Continuation::Break
                } else {
                    Continuation::PassedOver
                };
                let block = Block {
                    problems: vec![cause.into()],
                    continuation,
                    ..Block::new(&Arc::new(origin), Content::Nothing)
                };
                Box::new(std::iter::once(block))
            }
        }
    }

    /// A sheet's name is a round only if several sheets hold games.
    fn plan_sheet(
        &self,
        workbook: &Arc<Workbook>,
        place: usize,
        origin: &Origin,
        memory: &mut Memory,
    ) -> Result<Option<Plan>, Cause> {
        let holds_games = |&(place, sheet): &(usize, &String)| {
            let options = (self.options_for)(&format!("{}!{sheet}", origin.log)).fields;
            let plan = table::plan_sheet(workbook.rows(place), None, &options);
            plan.is_ok_and(|plan| {
                plan.is_some_and(|plan| search::shown_by_plan(plan, &options) >= Shown::Moves)
            })
        };
        let are_rounds = *memory.are_sheets_rounds.get_or_insert_with(|| {
            workbook.sheets.len() > 1
                && workbook.sheets.iter().enumerate().filter(holds_games).nth(1).is_some()
        });
        table::plan_sheet(
            workbook.rows(place),
            are_rounds.then(|| &*workbook.sheets[place]),
            &origin.options,
        )
    }
}

fn plan_text(
    body: Body,
    mut trust: Trust,
    origin: &mut Origin,
    mut options: FileOptions,
    memory: &mut Memory,
    notes: &mut Vec<Problem>,
) -> Result<Plan, Cause> {
    let name = &*origin.file;
    origin.is_piped = body.is_live() || name == "-";
    let is_a_log = source::is_a_program_log(name);
    let framing = Framing::of(name, options.format, origin.is_piped);
    // What follows JSON in its rotation is JSON too, whatever it shows by itself.
    if trust == Trust::ByContent && memory.has_json && !is_a_log {
        (trust, options.format) = (Trust::ByName, Some(InputFormat::Json));
    }
    let Opened { window, format, passed } = opening::open(body, trust, name, &options)?;
    notes.extend(passed);
    origin.encoding = window.encoding;
    let format = format.or_else(|| formats::of_content(&window, &options.fields));
    memory.has_json = format == Some(InputFormat::Json);
    let syntax = if is_a_log { JsonSyntax::ProgramLog } else { JsonSyntax::OtherFile };
    formats::plan(window, format, json::Setting { framing, syntax }, &options.fields)
}
