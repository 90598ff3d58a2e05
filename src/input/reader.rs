//! Chooses how each file is read, and says whether one holds games.

use std::path::Path;
use std::sync::Arc;

use super::fields::Options;
use super::formats::{self, InputFormat, Plan};
use super::framing::{BLOCK_BYTES, Block};
use super::log_file::LogFile;
use super::source::{self, Body, Entry, Found, Input, Opened, Scope, Sheet, SheetTest};
use crate::problem::{Cause, Passed};
use crate::record::{Moves, Record};

#[derive(Clone)]
pub struct Reader {
    /// The format of every file, if the user has said.
    pub format: Option<InputFormat>,
    pub options: Arc<Options>,
    /// Only tests read with another size than the usual.
    pub(super) block_bytes: usize,
}

impl Reader {
    pub fn new(format: Option<InputFormat>, options: Options) -> Reader {
        Reader { format, options: Arc::new(options), block_bytes: BLOCK_BYTES }
    }

    /// What a walk over these inputs needs to know of logs.
    pub fn scope(&self, inputs: Vec<Input>) -> Scope {
        let looker = self.looker();
        let sheet_test: SheetTest = Arc::new(move |head| {
            looker.read_sheet(Body::of_bytes(head.to_vec()), Sheet::default()).map(has_a_game)
        });
        let (outputs, exclusions, progress) = Default::default();
        let is_log_name = |name: &str| InputFormat::of_name(name).is_some();
        Scope { inputs, outputs, exclusions, containers: false, is_log_name, sheet_test, progress }
    }

    /// An entry's log, or else the warning or note with which it is passed over.
    pub fn open(&self, Entry { name, found }: Entry) -> Result<LogFile, Cause> {
        match found {
            Found::Log(body) => match source::open(body) {
                Ok(opened) if formats::is_baseline(opened.stream.head()) => {
                    Err(Passed::OtherFile.once())
                }
                opened => Ok(self.read_opened(opened, self.format.or(InputFormat::of_name(&name)))),
            },
            Found::Sheet(body, sheet) => {
                Ok(self.read_sheet(body, sheet).unwrap_or_else(LogFile::failed))
            }
            Found::Unreadable(cause) => Ok(LogFile::failed(cause)),
            Found::Skipped(cause) => Err(cause),
            Found::Other(body) => Err(match source::open(body) {
                Ok(opened) if self.holds_games(opened.stream.head(), None) => Cause::UnreadLog,
                Ok(_) | Err(Cause::Binary) => Passed::OtherFile.once(),
                Err(why) => Cause::UnreadFile { why: Box::new(why) },
            }),
        }
    }

    pub(super) fn read(&self, body: Body, format: Option<InputFormat>) -> LogFile {
        self.read_opened(source::open(body), format)
    }

    fn read_opened(&self, opened: Result<Opened, Cause>, format: Option<InputFormat>) -> LogFile {
        let read = || {
            let mut opened = opened?;
            // What has come through a pipe so far may be too little to go by.
            while !opened.stream.has_whole_head() && !self.can_start(&opened, format) {
                opened.stream.extend_head();
            }
            // A head that was cut short by an error may well show no format; the error matters more.
            let plan = self
                .plan(&opened, format)
                .map_err(|cause| opened.stream.error().map_or(cause, Cause::from))?;
            Ok(LogFile::new(opened.stream, plan, self.block_bytes, &self.options))
        };
        read().unwrap_or_else(LogFile::failed)
    }

    fn read_sheet(&self, body: Body, sheet: Sheet) -> Result<LogFile, Cause> {
        let Opened { stream, .. } = source::open_sheet(body)?;
        let plan = formats::plan_sheet(stream.head(), sheet, &self.options);
        let plan = plan.map_err(|cause| stream.error().map_or(cause, Cause::from))?;
        Ok(LogFile::new(stream, plan, self.block_bytes, &self.options))
    }

    /// A reader with which looking at a file does not count as meeting a field that an option names.
    fn looker(&self) -> Reader {
        Reader::new(None, self.options.for_a_look())
    }

    fn plan(&self, opened: &Opened, format: Option<InputFormat>) -> Result<Plan, Cause> {
        let by_content = || formats::of_content(opened.stream.head(), &self.options);
        format.or_else(by_content).ok_or(Cause::UnknownFormat)?.plan(opened, &self.options)
    }

    fn can_start(&self, opened: &Opened, format: Option<InputFormat>) -> bool {
        self.plan(opened, format).is_ok_and(|plan| plan.splitter.is_none())
            && self.holds_games(opened.stream.head(), format)
    }

    /// Whether text that starts with `head` has a record of a game, even one that is not read right yet.
    pub fn holds_games(&self, head: &[u8], format: Option<InputFormat>) -> bool {
        has_a_game(self.looker().read(Body::of_bytes(head.to_vec()), format))
    }

    /// What a file that is to be replaced holds.
    pub fn assess(&self, path: &Path) -> Contents {
        let name = path.to_string_lossy();
        let opened = match source::open(Body::of_file(path.to_owned(), Some(0), Arc::default())) {
            Ok(opened) => opened,
            Err(Cause::UnsupportedKind { .. }) => return Contents::Games,
            Err(_) => return Contents::Unknown,
        };
        let head = opened.stream.head();
        match () {
            () if [None, InputFormat::of_name(&name)]
                .into_iter()
                .any(|format| self.holds_games(head, format)) =>
            {
                Contents::Games
            }
            () if matches!(head.trim_ascii(), b"" | b"[]") && opened.stream.has_ended() => {
                Contents::Replaceable
            }
            () if formats::is_baseline(head) => Contents::Baseline,
            () if formats::is_report(head) => Contents::Replaceable,
            () => Contents::Unknown,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Contents {
    Games,
    Baseline,
    /// Nothing, or the output of an earlier run.
    Replaceable,
    Unknown,
}

fn has_a_game(mut log: LogFile) -> bool {
    let (mut block, mut has_a_game) = (Block::default(), false);
    loop {
        let end = log.fill(&mut block);
        block.for_each_record(|record, _, _| has_a_game |= is_a_game(record));
        if has_a_game || end.is_some() {
            let unreadable = end.and_then(|end| end.unreadable);
            return has_a_game
                || unreadable
                    .is_some_and(|it| matches!(it.cause, Cause::NoHeader { cure: Some(_), .. }));
        }
    }
}

/// Prose can pass for a broken record, but not for one with a field of moves or with a game's labels.
fn is_a_game(record: &Record) -> bool {
    let fault = record.problems.fault().map(|fault| &fault.cause);
    let is_labelled = !record.labels.is_nameless() || record.labels.event.is_some();
    match &record.moves {
        // An earlier report may have kept the moves of its games, but is no log.
        Moves::Jelmata(moves) => {
            moves.were_given
                || matches!(fault, Some(Cause::NoMoves { cure: Some(cure) }) if !cure.contains("moves=kept."))
        }
        Moves::Chess(moves) => {
            is_labelled
                || moves
                    .moves
                    .iter()
                    .take(4)
                    .filter(|it| {
                        it.len() < 8 && it.contains(['1', '2', '3', '4', '5', '6', '7', '8'])
                    })
                    .count()
                    > 1
        }
        Moves::Go(moves) => is_labelled || fault.is_none() || !moves.actions.is_empty(),
    }
}
