//! `export`: the games themselves, as a log that needs no option.

mod jelmata;
mod own_text;

use std::io::{self, Write};

use super::{Output, RowFormat, Selection};
use crate::batch::Summary;
use crate::problem::Cause;
use crate::record::Moves;
use crate::verdict::{Trace, Verdict};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LogFormat {
    Jsonl,
    Pgn,
    Sgf,
}

pub struct Export {
    pub selection: Selection,
    /// What the user has asked for. With none, the games decide.
    pub format: Option<LogFormat>,
}

#[derive(Default)]
pub struct Exported {
    text: Vec<u8>,
    /// By format, how many games there are.
    pub games: [u64; 3],
    /// The records that were chosen, and could not be read.
    pub unread: u64,
}

impl LogFormat {
    const ALL: [LogFormat; 3] = [LogFormat::Jsonl, LogFormat::Pgn, LogFormat::Sgf];

    /// Its name, and the `ruleset` of its games.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            LogFormat::Jsonl => ("JSON Lines", "jelmata"),
            LogFormat::Pgn => ("PGN", "chess"),
            LogFormat::Sgf => ("SGF", "go"),
        }
    }
}

impl Output for Export {
    type Part = Exported;
    type State = Exported;
    const IS_ALL_OR_NOTHING: bool = true;

    fn add(&self, part: &mut Exported, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        let record = verdict.record;
        let format = match &record.moves {
            _ if !self.selection.includes(verdict) => return,
            _ if record.problems.fault().is_some() => return part.unread += 1,
            Moves::Jelmata(moves) => {
                RowFormat::JsonLines
                    .write(&jelmata::GameObject(verdict, moves, &self.selection), &mut part.text);
                LogFormat::Jsonl
            }
            Moves::Chess(moves) => {
                own_text::write_pgn(record, moves, &mut part.text);
                LogFormat::Pgn
            }
            Moves::Go(moves) => {
                own_text::write_sgf(record, moves, &mut part.text);
                LogFormat::Sgf
            }
        };
        part.games[format as usize] += 1;
    }

    fn write(&self, all: &mut Exported, part: Exported, out: &mut dyn Write) -> io::Result<()> {
        crate::batch::add_up(&mut all.games, part.games);
        all.unread += part.unread;
        out.write_all(&part.text)
    }

    fn closing_problems(&self, all: &mut Exported, _: &Summary) -> Vec<Cause> {
        let mut found = LogFormat::ALL.into_iter().filter(|&format| all.games[format as usize] > 0);
        let Some(wanted) = self.format.or_else(|| found.clone().next()) else { return Vec::new() };
        let cause = |other: LogFormat| Cause::MixedExport {
            format: wanted.words().0,
            ruleset: wanted.words().1,
            other: other.words().0,
        };
        Vec::from_iter(found.find(|&format| format != wanted).map(cause))
    }

    fn finish(&self, _: &mut Exported, _: &Summary, _: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}
