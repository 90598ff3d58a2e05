//! Opens each file in the way that its name, its options and its start call for.

use std::path::Path;
use std::sync::Arc;

use encoding_rs::Encoding;

use super::block::{Block, Sequel};
use super::fields::Options;
use super::file::OpenFile;
use super::formats::json::{self, Events, JsonShape};
use super::formats::{self, InputFormat, Plan, pgn, sgf, table};
use super::raw::{FULL_RECORDS, Origin};
use super::source::{self, Body, Entry, Found, Globs, HEAD, Input, Scope, Trust, Window, Workbook};
use super::text;
use crate::problem::{Cause, Passed, Problem, Severity};
use crate::record::{Moves, Record};

pub type Blocks = Box<dyn Iterator<Item = Block> + Send>;

/// The options for one file.
#[derive(Clone, Default)]
pub struct FileOptions {
    pub format: Option<InputFormat>,
    pub encoding: Option<&'static Encoding>,
    pub fields: Arc<Options>,
}

pub struct Reader {
    pub options_for: Box<dyn Fn(&str) -> FileOptions + Send + Sync>,
}

/// What the earlier files of a log have shown.
#[derive(Default)]
pub struct Memory {
    events: Option<Events>,
    are_sheets_rounds: Option<bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Games,
    Baseline,
    /// Nothing, or the output of an earlier run.
    Replaceable,
    Unknown,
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
        let mut origin =
            Origin { file: name, log, age, encoding: None, options: options.fields.clone() };
        let mut notes = Vec::new();
        let plan = match found {
            Found::Unread(cause) => Err(cause),
            Found::Sheet(workbook, place) => self.plan_sheet(&workbook, place, &origin, memory),
            // What follows a log of moves in its rotation is one too, whatever it shows by itself.
            Found::Text(body, Trust::ByContent) if memory.events.is_some() => {
                let options = FileOptions { format: Some(InputFormat::Json), ..options.clone() };
                plan_text(body, Trust::ByName, &mut origin, &options, memory, &mut notes)
            }
            Found::Text(body, trust) => {
                plan_text(body, trust, &mut origin, &options, memory, &mut notes)
            }
        };
        match plan {
            Ok(None) => Box::new(std::iter::empty()),
            Ok(Some(plan)) => Box::new(OpenFile::new(origin, plan).map(move |mut block| {
                block.problems.append(&mut notes);
                block
            })),
            Err(cause) => {
                let sequel = if cause.severity() == Severity::Unreadable {
                    Sequel::Break
                } else {
                    Sequel::PassedOver
                };
                let block = Block {
                    problems: vec![cause.into()],
                    sequel,
                    ..Block::new(&Arc::new(origin), None)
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
            plan.is_ok_and(|plan| plan.is_some_and(|plan| shows(plan, &options) >= Shown::Moves))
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

    /// What a file that is to be replaced holds.
    pub fn assess(&self, path: &Path) -> Contents {
        let name = path.to_string_lossy();
        let options = (self.options_for)(&name);
        let open = |trust| {
            let body = Body::File { path: path.to_owned(), len: 0, progress: Arc::default() };
            open_text(
                body,
                trust,
                &name,
                &FileOptions { format: None, ..options.clone() },
                &mut Vec::new(),
            )
        };
        let window = match open(Trust::ByName) {
            Ok((window, _)) => window,
            Err(Cause::UnsupportedKind { .. }) => return Contents::Games,
            Err(cause) if cause == Passed::Baseline.once() => return Contents::Baseline,
            Err(_) => return Contents::Unknown,
        };
        let is_blank = matches!(window.head().trim_ascii(), b"" | b"[]") && window.has_ended();
        let by_name = shown_by_head(&window, InputFormat::of_name(&name), &options);
        if is_blank || (formats::is_report(window.head()) && by_name != Shown::Games) {
            return Contents::Replaceable;
        }
        if by_name >= Shown::Facts || open(Trust::ByContent).is_ok() {
            Contents::Games
        } else {
            Contents::Unknown
        }
    }
}

fn plan_text(
    body: Body,
    trust: Trust,
    origin: &mut Origin,
    options: &FileOptions,
    memory: &mut Memory,
    notes: &mut Vec<Problem>,
) -> Result<Option<Plan>, Cause> {
    let (window, format) = open_text(body, trust, &origin.file, options, notes)?;
    origin.encoding = window.encoding;
    plan(window, format, &origin.file, options, memory).map(Some)
}

/// Opens a file at its first text, and says its format if anything but its content does.
fn open_text(
    body: Body,
    trust: Trust,
    name: &str,
    options: &FileOptions,
    notes: &mut Vec<Problem>,
) -> Result<(Window, Option<InputFormat>), Cause> {
    let is_on_trial = trust == Trust::ByContent;
    let unread = |why: Cause| if is_on_trial { why.unread() } else { why };
    let mut window = body.open(options.encoding).map_err(|error| unread(error.into()))?;
    let format = options.format.or(InputFormat::of_name(name));
    let is_searched = format.is_none() && source::extension(name).is_some_and(|it| it == "log");
    loop {
        let is_whole = window.fill_head();
        let head = window.head();
        // Rotation by `copytruncate` leaves as many NULs as the log had bytes.
        let zeros = head.iter().take_while(|&&byte| byte == 0).count();
        if zeros > 0 {
            window.take(zeros);
            continue;
        }
        let is_only_zeros = head.is_empty() && window.offset > 0 && notes.is_empty();
        match &window.failure {
            Some(cause) if head.is_empty() => return Err(unread(cause.clone())),
            _ if formats::is_baseline(head) => return Err(Passed::Baseline.once()),
            _ if formats::is_wide(head) => {
                return Err(Cause::NotUtf8 { table: None, is_wide: true });
            }
            _ if is_whole && (formats::is_binary(head) || is_only_zeros) => {
                return Err(binary(name, trust));
            }
            _ if is_whole && !is_on_trial && !is_searched => return Ok((window, format)),
            _ => {}
        }
        // What has come through a pipe so far may be too little to go by.
        let needed = if is_whole { Shown::Facts } else { Shown::Games };
        if shown_by_head(&window, if is_on_trial { None } else { format }, options) >= needed {
            return Ok((window, format));
        }
        if is_whole && is_searched && head.len() == HEAD {
            let len = text::later_lines(head).find(|&start| start >= HEAD / 2).unwrap_or(HEAD / 2);
            let line = window.line;
            let count = text::line_breaks(window.take(len));
            notes.push(
                Cause::PassedOver { what: Passed::LogLine, count, first: Vec::new() }.on_line(line),
            );
        } else if is_whole {
            let is_text = str::from_utf8(head).is_ok_and(|text| !text.contains('\0'));
            return match window.failure.take() {
                Some(cause) => Err(unread(cause)),
                None if !is_on_trial && notes.is_empty() => Ok((window, format)),
                None if !is_on_trial => Ok((window, Some(InputFormat::Json))),
                None => Err(if is_text { Passed::OtherFile.once() } else { binary(name, trust) }),
            };
        }
    }
}

fn binary(name: &str, trust: Trust) -> Cause {
    let is_a_log = |name: &str| InputFormat::of_name(name).is_some();
    match trust {
        Trust::ByContent if source::wraps_a_log(name, is_a_log) => {
            Cause::UnknownCompression.unread()
        }
        Trust::ByContent => Passed::OtherFile.once(),
        Trust::Named | Trust::ByName => Cause::Binary,
    }
}

fn plan(
    window: Window,
    format: Option<InputFormat>,
    name: &str,
    options: &FileOptions,
    memory: &mut Memory,
) -> Result<Plan, Cause> {
    let fields = &options.fields;
    let head = window.head();
    // A head that was cut short by an error may well show no format; the error matters more.
    let failure = window.failure.clone();
    let is_blank = text::padding(head) == head.len();
    let shape = match source::extension(name).as_deref() {
        _ if format == Some(InputFormat::JsonLines) => JsonShape::Lines,
        Some("jsonl" | "ndjson") => JsonShape::LikelyLines,
        _ => JsonShape::Unknown,
    };
    let plan = match format.or_else(|| formats::of_content(&window, fields)) {
        None => Err(Cause::UnknownFormat),
        Some(InputFormat::Csv) if !is_blank => {
            let is_a_report = formats::is_report(head);
            match table::plan(window, fields) {
                Ok(plan) if plan.syntax.is_of_jelmata_games() => Ok(plan),
                _ if is_a_report => Err(Cause::EarlierReport),
                plan => plan,
            }
        }
        Some(InputFormat::Pgn) => Ok(pgn::plan(window)),
        Some(InputFormat::Sgf) => Ok(sgf::plan(window)),
        // A blank file has no header to miss.
        Some(_) => Ok(json::plan(window, shape, fields, &mut memory.events)),
    };
    plan.map_err(|cause| failure.unwrap_or(cause))
}

/// What the first records of a file show it to hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Shown {
    Nothing,
    /// Records about games, which may have their moves elsewhere, or under names that an option would read.
    Facts,
    Moves,
    Games,
}

fn shown_by_head(window: &Window, format: Option<InputFormat>, options: &FileOptions) -> Shown {
    match plan(window.on_head(), format, ".jsonl", options, &mut Memory::default()) {
        Ok(plan) => shows(plan, &options.fields),
        Err(Cause::NoHeader { cure: Some(_), .. }) => Shown::Facts,
        Err(_) => Shown::Nothing,
    }
}

fn shows(plan: Plan, options: &Arc<Options>) -> Shown {
    let origin = Origin { options: options.clone(), ..Origin::default() };
    let mut most = Shown::Nothing;
    // A head has no more blocks than this, and a sheet need not be read to its end.
    for block in OpenFile::new(origin, plan).take(HEAD / FULL_RECORDS) {
        most = most.max(shown_by_block(&block));
        if most >= Shown::Moves {
            break;
        }
    }
    most
}

fn shown_by_block(block: &Block) -> Shown {
    let mut has_a_game = false;
    let remains = block.parse(|record, _, _| has_a_game |= is_a_game(record));
    if has_a_game || remains.problems.iter().any(|it| it.severity() == Severity::Refusal) {
        return Shown::Games;
    }
    match remains.rows.shows_no_move() {
        _ if !remains.rows.names_players_or_moves => Shown::Nothing,
        true => Shown::Facts,
        false => Shown::Moves,
    }
}

/// Prose can pass for a broken record, but not for one with a field of moves or with a game's labels.
fn is_a_game(record: &Record) -> bool {
    let fault = record.problems.fault().map(|fault| &fault.cause);
    let is_labelled = !record.labels.is_nameless() || record.labels.event.is_some();
    let is_like_a_move =
        |word: &&&str| word.len() < 8 && word.contains(|sign| ('1'..='8').contains(&sign));
    match &record.moves {
        Moves::Jelmata(moves) => {
            moves.were_given || matches!(fault, Some(Cause::NoMoves { cure: Some(_) }))
        }
        Moves::Chess(moves) => {
            is_labelled || moves.moves.iter().take(4).filter(is_like_a_move).count() > 1
        }
        Moves::Go(moves) => is_labelled || fault.is_none() || !moves.actions.is_empty(),
    }
}
