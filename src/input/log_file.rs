//! One file from its opening to its end: chooses the format and yields blocks.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::fields::Options;
use super::formats::{self, InputFormat, Plan, json};
use super::framing::{BLOCK_BYTES, Block, Blocks};
use super::joined::Joined;
use super::source::{self, Entry, Input, Opened, Walk};
use crate::problem::{Cause, Problem};

/// Finds and opens logs.
#[derive(Default)]
pub struct Reader {
    /// The format of every file, if the user has said.
    pub format: Option<InputFormat>,
    pub options: Arc<Options>,
    /// Counts the bytes that have been read, before they are unpacked.
    pub bytes_read: Arc<AtomicU64>,
}

/// How a file ended.
#[derive(Debug)]
pub struct FileEnd {
    pub games: u64,
    pub unreadable: Option<Box<Problem>>,
}

pub struct LogFile {
    state: State,
    games: u64,
}

enum State {
    Streaming(Blocks),
    /// A record per move. The file must be read whole before any game is known to be complete.
    Joined(Joined),
    Failed(Cause),
}

impl Reader {
    /// The files under these paths, without the one that `output` names.
    pub fn walk(&self, inputs: Vec<Input>, output: Option<std::path::PathBuf>) -> Walk {
        Walk::new(inputs, output, |path| InputFormat::of_name(path).is_some())
    }

    /// An entry's name, and its log or else the warning that it is not to be read.
    pub fn open(&self, entry: Entry) -> (Arc<str>, Result<LogFile, Cause>) {
        match entry {
            Entry::Readable(input, _) => {
                let name = input.name();
                let named = InputFormat::of_name(Path::new(&name));
                (
                    name.into(),
                    Ok(self.read(source::open(&input, &self.bytes_read), named, BLOCK_BYTES)),
                )
            }
            Entry::Failed(input, cause) => {
                (input.name().into(), Ok(LogFile { state: State::Failed(cause), games: 0 }))
            }
            Entry::Skipped(path, warning) => (path.to_string_lossy().into(), Err(warning)),
        }
    }

    pub(super) fn read(
        &self,
        opened: Result<Opened, Cause>,
        named: Option<InputFormat>,
        block_bytes: usize,
    ) -> LogFile {
        let state = opened.and_then(|opened| {
            let by_content = || formats::of_content(opened.stream.head(), &self.options.schema);
            let format = self.format.or(named).or_else(by_content).ok_or(Cause::UnknownFormat);
            let plan = format.and_then(|format| format.plan(&opened, &self.options));
            // A head that was cut short by an error may well show no format; the error matters more.
            let Plan { framer, splitter } =
                plan.map_err(|cause| opened.stream.error().map_or(cause, Cause::from))?;
            let blocks = Blocks::new(opened.stream, framer, block_bytes);
            Ok(match splitter {
                Some(splitter) => State::Joined(Joined::read(blocks, &*splitter, &self.options)),
                None => State::Streaming(blocks),
            })
        });
        LogFile { state: state.unwrap_or_else(State::Failed), games: 0 }
    }

    /// Whether a file is blank, or the output of an earlier run, so that no game is lost with it.
    pub fn is_replaceable(&self, path: &Path) -> bool {
        let Ok(opened) = source::open(&Input::File(path.to_owned()), &Arc::default()) else {
            return false;
        };
        let head = opened.stream.head();
        if matches!(head.trim_ascii(), b"" | b"[]") {
            return opened.stream.has_ended();
        }
        if !formats::is_report(head) {
            return false;
        }
        // A report's columns may have been joined to a log's.
        let is_json = formats::of_content(head, &self.options.schema) == Some(InputFormat::Json);
        let mut block = Block::default();
        self.read(Ok(opened), None, BLOCK_BYTES).fill(&mut block);
        !block
            .frames
            .iter()
            .any(|frame| !is_json || json::has_moves(block.bytes_of(frame), &self.options.schema))
    }
}

impl LogFile {
    /// Fills `block` with the next records. If they are the last, says how the file ended.
    pub fn fill(&mut self, block: &mut Block) -> Option<FileEnd> {
        let end = match &mut self.state {
            State::Streaming(blocks) => blocks.fill(block),
            State::Joined(games) => games.fill(block),
            State::Failed(cause) => {
                block.clear();
                Some(Err(Box::new(cause.clone().into())))
            }
        };
        self.games += block.frames.len() as u64;
        end.map(|end| FileEnd { games: self.games, unreadable: end.err() })
    }
}
