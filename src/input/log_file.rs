//! One input from its opening to its end: chooses the format and yields blocks.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::formats::{detect, json, pgn, sgf, table};
use super::framing::{BLOCK_BYTES, Block, Blocks, Dialect, Framer};
use super::source::open::{self, Opened};
use super::{Format, Input, Options, text};
use crate::record::Unreadable;

/// How a file ended.
#[derive(Debug)]
pub struct FileEnd {
    pub games: u64,
    pub unreadable: Option<Unreadable>,
}

pub struct LogFile {
    state: State,
    games: u64,
}

enum State {
    Streaming(Blocks),
    /// Row-per-move CSV, which must be read whole before any game is known to be complete.
    Gathered(table::Gathered),
    Failed(String),
}

impl LogFile {
    pub fn open(input: &Input, options: &Arc<Options>, progress: &Arc<AtomicU64>) -> LogFile {
        let named = match input {
            Input::File(path) => Format::of_name(path),
            Input::Stdin => None,
        };
        LogFile::new(open::open(input, progress), named, options, BLOCK_BYTES)
    }

    pub(super) fn new(
        opened: Result<Opened, String>,
        named: Option<Format>,
        options: &Arc<Options>,
        block_bytes: usize,
    ) -> LogFile {
        let blocks = opened.and_then(|opened| {
            let framer = framer(&opened, named, options);
            // A head that was cut short by an error may well show no format; the error matters more.
            let framer =
                framer.map_err(|cause| opened.stream.error().map_or(cause, open::describe))?;
            Ok(Blocks::new(opened.stream, framer, block_bytes))
        });
        let state = match blocks {
            Ok(blocks) => match blocks.dialect() {
                Dialect::Csv(layout) if layout.per_move => {
                    State::Gathered(table::Gathered::read(blocks, layout))
                }
                _ => State::Streaming(blocks),
            },
            Err(cause) => State::Failed(cause),
        };
        LogFile { state, games: 0 }
    }

    pub fn failed(cause: String) -> LogFile {
        LogFile { state: State::Failed(cause), games: 0 }
    }

    /// Fills `block` with the next records. If they are the last, says how the file ended.
    pub fn fill(&mut self, block: &mut Block) -> Option<FileEnd> {
        let end = match &mut self.state {
            State::Streaming(blocks) => blocks.fill(block),
            State::Gathered(games) => games.fill(block),
            State::Failed(cause) => {
                block.clear();
                Some(Err(Unreadable { line: None, cause: cause.clone() }))
            }
        };
        self.games += block.frames.len() as u64;
        end.map(|end| FileEnd { games: self.games, unreadable: end.err() })
    }
}

fn framer(
    opened: &Opened,
    named: Option<Format>,
    options: &Arc<Options>,
) -> Result<Box<dyn Framer>, String> {
    let head = opened.stream.head();
    let format = options.format.or(named).or_else(|| Format::of_content(head, &options.schema));
    Ok(
        match format.ok_or(
            "this is not JSON, CSV, PGN or SGF; if it is, name its format with --input-format",
        )? {
            Format::Csv if text::padding(head) < head.len() => {
                Box::new(table::Rows::new(head, Arc::clone(options))?)
            }
            // A blank file has no header to miss.
            Format::Csv | Format::Json => Box::new(json::Values::new(Arc::clone(options))),
            Format::JsonLines => Box::new(json::Lines),
            Format::Pgn => Box::new(pgn::Games),
            Format::Sgf => Box::new(sgf::Games { is_utf8: opened.is_utf8 }),
        },
    )
}

/// Whether a file is blank, or the output of an earlier run, so that no game is lost with it.
pub fn is_replaceable(path: &Path, options: &Arc<Options>) -> bool {
    let Ok(opened) = open::open(&Input::File(path.to_owned()), &Arc::default()) else {
        return false;
    };
    let head = opened.stream.head();
    if matches!(head.trim_ascii(), b"" | b"[]") {
        return opened.stream.has_ended();
    }
    if !detect::is_report(head) {
        return false;
    }
    // A report's columns may have been joined to a log's.
    let mut block = Block::default();
    LogFile::new(Ok(opened), None, options, BLOCK_BYTES).fill(&mut block);
    !block.frames.iter().any(|frame| match block.dialect {
        Dialect::Json => json::has_moves(&block.bytes[frame.span.clone()], &options.schema),
        _ => true,
    })
}
