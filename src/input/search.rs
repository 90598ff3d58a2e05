//! The one search for games: in a file that a scan has found, and in one that `-o` would replace.

use std::io;
use std::sync::Arc;

use super::block::Block;
use super::fields::{Field, Options, Purpose};
use super::file::OpenFile;
use super::formats::{self, InputFormat, Plan, json, pgn, sgf, table};
use super::raw::{FULL_RECORDS, Origin};
use super::source::{HEAD, Window};
use super::text;
use crate::problem::{Cause, Severity};
use crate::record::{Moves, Record};

/// What the first records of some text show it to hold.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shown {
    Nothing,
    /// Records about games, which may have their moves elsewhere, or under names that an option would read.
    Facts,
    Moves,
    Games,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Games,
    /// Games in any format, or else a line of JSON about anything.
    AnyJson,
}

/// Reads on to the line from which the text shows games, and returns their format. `None` at the end of the text.
pub fn search(
    window: &mut Window,
    wanted: Wanted,
    options: &Arc<Options>,
) -> io::Result<Option<InputFormat>> {
    // For each format, the offset up to which it has been tried in vain. That keeps time in proportion to the text.
    let mut tried_until = [0; InputFormat::COUNT];
    loop {
        let len = window.look(text::line_end)?.unwrap_or(window.rest().len());
        if window.rest().is_empty() {
            return Ok(None);
        }
        if len + 256 > window.rest().len() {
            window.look(|text, is_last| (is_last || text.len() >= len + 256).then_some(()))?;
        }
        match format_that_may_start(window.rest(), len, options) {
            Some(InputFormat::Json) if wanted == Wanted::AnyJson => {
                return Ok(Some(InputFormat::Json));
            }
            Some(format) if window.offset >= tried_until[format as usize] => {
                window.fill_head();
                if shown_by(window.on_start(len.max(HEAD)), Some(format), options) >= Shown::Facts {
                    return Ok(Some(format));
                }
                tried_until[format as usize] = window.offset + HEAD as u64 / 2;
            }
            _ => {}
        }
        window.take(window.rest().len().min(len + 1));
    }
}

/// The format of which the first line, with this length, may open a record or a header.
fn format_that_may_start(text: &[u8], len: usize, options: &Options) -> Option<InputFormat> {
    let line = &text[..len];
    let names_moves = |cell: &[u8]| {
        let mut names_moves = false;
        options.schema.for_each_use(
            text::decode(cell).trim_matches([' ', '"']),
            Purpose::Game,
            |it| {
                names_moves |=
                    matches!(it.target.field(), Some(Field::Moves | Field::Move | Field::X));
            },
        );
        names_moves
    };
    let mut cells =
        line.split(|byte| table::SEPARATORS.contains(byte)).filter(|cell| cell.len() < 40);
    if json::may_open_a_record(text, len) {
        (!formats::is_report(line)).then_some(InputFormat::Json)
    } else if pgn::starts_game(line.trim_ascii_start()) {
        Some(InputFormat::Pgn)
    } else if memchr::memchr_iter(b'(', line).any(|at| sgf::starts_game(&text[at..])) {
        Some(InputFormat::Sgf)
    } else {
        cells.any(names_moves).then_some(InputFormat::Csv)
    }
}

pub fn shown_by_head(
    window: &Window,
    format: Option<InputFormat>,
    options: &Arc<Options>,
) -> Shown {
    shown_by(window.on_head(), format, options)
}

fn shown_by(start: Window, format: Option<InputFormat>, options: &Arc<Options>) -> Shown {
    match formats::plan(start, format, json::Setting::ON_TRIAL, options) {
        Ok(plan) => shown_by_plan(plan, options),
        Err(Cause::NoHeader { shows_moves: true, .. }) => Shown::Facts,
        Err(_) => Shown::Nothing,
    }
}

pub fn shown_by_plan(plan: Plan, options: &Arc<Options>) -> Shown {
    let origin = Origin { options: options.clone(), ..Origin::default() };
    let mut most = Shown::Nothing;
    // A head has no more blocks than this, and a sheet need not be read to its end.
    for block in OpenFile::new(origin, plan).take(HEAD / FULL_RECORDS) {
        most = most.max(shown_by_block(&block));
        if most == Shown::Games {
            break;
        }
    }
    most
}

fn shown_by_block(block: &Block) -> Shown {
    let mut has_a_game = false;
    let byproducts = block.parse(|record, _, _| has_a_game |= is_a_game(record));
    let events = &byproducts.events;
    if has_a_game || byproducts.problems.iter().any(|it| it.severity() == Severity::Refusal) {
        Shown::Games
    } else if events.has_single_moves {
        Shown::Moves
    } else if byproducts.shows_unread_moves || events.is_about_games() {
        Shown::Facts
    } else {
        Shown::Nothing
    }
}

/// Prose can pass for a broken record, but not for one with a field of moves or with a game's labels.
fn is_a_game(record: &Record) -> bool {
    let fault = record.problems.fault().map(|fault| &fault.cause);
    let is_labelled = !record.labels.is_nameless() || record.labels.event.is_some();
    let is_like_a_move =
        |word: &&&str| word.len() < 8 && word.contains(|sign| ('1'..='8').contains(&sign));
    match &record.moves {
        Moves::Jelmata(moves) => moves.were_given,
        Moves::Chess(moves) => {
            is_labelled || moves.moves.iter().take(4).filter(is_like_a_move).count() > 1
        }
        Moves::Go(moves) => is_labelled || fault.is_none() || !moves.actions.is_empty(),
    }
}
