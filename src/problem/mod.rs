//! Everything that can be wrong, as data.
//!
//! A [`Problem`] is a [`Cause`] and a [`Location`]. The cause holds its facts and has a stable code
//! and a [`Severity`]; `cause.rs` is the one table that puts it into words. Whoever meets a problem
//! fills in as much of the location as it knows, and the pipeline adds the file and the line.

mod address;
mod cause;
pub mod chess;
mod duplicate;
mod fact;
mod finding;
mod keys;
mod kinds;
mod passed;
mod quote;

use std::fmt;
use std::sync::Arc;

pub use address::{addresses, masked, without_addresses};
pub use cause::{Cause, SizeFlaw, describe};
pub use duplicate::Duplicate;
pub use fact::{Fact, Public, Spot, WITHHELD, file_name};
pub use finding::{Finding, Findings};
pub use keys::Keys;
pub use kinds::UnknownKinds;
pub use passed::Passed;
pub use quote::{Quoted, as_a_glob, clipped, counted, grouped, quoted, typed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// The question that was asked has no sure answer, so none is given.
    Unanswerable,
    /// Worth knowing, and never a failure.
    Note,
    /// Advice on input that was read right.
    Warning,
    /// It gives its game this finding.
    Finding(Finding),
    /// A file could not be read to its end, so the audit is incomplete.
    Unreadable,
    /// Games may be missing, misread or counted twice until an option settles it.
    Refusal,
}

impl Severity {
    /// Whether it keeps totals from being written, and makes the exit code 2.
    pub fn is_an_error(self) -> bool {
        matches!(self, Severity::Unreadable | Severity::Refusal)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub cause: Cause,
    pub at: Location,
}

/// Where a problem is. One about the whole batch has no file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Location {
    pub file: Option<Arc<str>>,
    /// Where the record starts or, in an unreadable file, the first line that was not audited.
    pub line: Option<u64>,
    /// The game that a warning is about.
    pub game: Option<Box<GameMark>>,
    /// The turn that could not be read or played.
    pub turn: Option<u32>,
    /// In a game that is joined from several lines, the one at fault.
    pub row: Option<u64>,
    /// The file of that line, if the game starts in another.
    pub row_file: Option<Arc<str>>,
    /// The first and last line of a damaged record, which may have swallowed others.
    pub lines_taken: Option<(u64, u64)>,
    /// How many other games have the same problem, which is said only once.
    pub further_games: u64,
}

/// What a game is known by, once its record is gone.
#[derive(Clone, Debug, PartialEq)]
pub struct GameMark {
    pub record: u64,
    pub id: Option<String>,
    pub title: String,
    pub fingerprint: u128,
}

impl Cause {
    pub fn on_line(self, line: u64) -> Problem {
        Problem { cause: self, at: Location { line: Some(line), ..Location::default() } }
    }

    pub fn on_turn(self, turn: usize) -> Problem {
        Problem { cause: self, at: Location { turn: Some(turn as u32), ..Location::default() } }
    }
}

impl From<Cause> for Problem {
    fn from(cause: Cause) -> Problem {
        Problem { cause, at: Location::default() }
    }
}

impl Problem {
    pub fn severity(&self) -> Severity {
        self.cause.severity()
    }

    /// As the page and the picture may tell it.
    pub fn published(&self) -> Problem {
        let file = self.at.file.as_deref().map(|file| file_name(file).into());
        let row_file = self.at.row_file.as_deref().map(|file| file_name(file).into());
        Problem {
            cause: self.cause.published(),
            at: Location { file, row_file, game: None, ..self.at },
        }
    }

    /// As `published`, where `name` gives what may be shown of a path.
    pub fn published_with(&self, name: impl Fn(&str) -> Arc<str>) -> Problem {
        let mut published = self.published();
        published.at.file = self.at.file.as_deref().map(&name);
        if let Some(shown) = published.cause.spot_mut()
            && let Some(spot) = self.cause.clone().spot_mut()
        {
            shown.file = name(&spot.file);
        }
        published
    }

    pub fn at_line(mut self, line: u64) -> Problem {
        self.at.line =
            Some(self.at.row.take().filter(|_| self.at.row_file.is_none()).unwrap_or(line));
        self
    }

    pub fn at(mut self, spot: Spot) -> Problem {
        self.at.file = Some(spot.file);
        self.at.line = Some(spot.line);
        self
    }

    pub fn is_invalid(&self) -> bool {
        self.severity() == Severity::Finding(Finding::Invalid)
    }

    /// Whether what could not be read or played is a move, so that the game went on past the others.
    pub fn is_a_further_move(&self) -> bool {
        match self.cause {
            Cause::IllegalChessMove { .. }
            | Cause::UnreadChessMove { .. }
            | Cause::NotTheTwin { .. } => true,
            Cause::NotAMove { tells_the_ending: true, .. } => false,
            _ => self.at.turn.is_some(),
        }
    }

    /// `games.jsonl:7`, as editors and terminals make links of it, or as much of that as is known.
    pub fn place(&self) -> Option<String> {
        let file = self.at.file.as_deref()?;
        Some(self.at.line.map_or(file.to_owned(), |line| format!("{file}:{line}")))
    }
}

/// The cause in words, with the turn or the lines within its record.
impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.at.row, &self.at.row_file) {
            (Some(row), Some(file)) => write!(f, "{file}:{row}: ")?,
            (Some(row), None) => write!(f, "line {row}: ")?,
            (None, _) => {}
        }
        self.at.turn.map_or(Ok(()), |turn| write!(f, "turn {turn}: "))?;
        self.cause.fmt(f)?;
        if self.at.further_games > 0 {
            write!(f, " (the same holds for {})", counted(self.at.further_games, "other game"))?;
        }
        match (self.at.lines_taken, self.at.line) {
            (Some((first, last)), _) if last > first => {
                write!(f, " (the damaged record covers lines {first} to {last})")
            }
            (_, Some(line)) if self.severity() == Severity::Unreadable => {
                write!(f, "; nothing from line {line} on was audited")
            }
            _ => Ok(()),
        }
    }
}

/// The problems of one record. At most one of them, its fault, makes it invalid.
#[derive(Debug, Default, PartialEq)]
pub struct Problems(Vec<Problem>);

impl Problems {
    /// More than this many only bury the first.
    const LIMIT: usize = 8;

    /// Adds a problem, unless it is known already or is a second fault.
    #[cold]
    pub fn add(&mut self, problem: impl Into<Problem>) {
        let problem = problem.into();
        let is_wanted = match problem.is_invalid() {
            true => self.fault().is_none(),
            false => self.0.len() < Problems::LIMIT && !self.0.contains(&problem),
        };
        self.0.extend(is_wanted.then_some(problem));
    }

    /// Sets a fault that explains any earlier one.
    #[cold]
    pub fn overrule(&mut self, fault: impl Into<Problem>) {
        self.take_fault();
        self.add(fault);
    }

    #[inline]
    pub fn fault(&self) -> Option<&Problem> {
        self.0.iter().find(|problem| problem.is_invalid())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Takes out what makes the record no game of the batch: a refusal, or a note that it was passed over.
    pub fn take_exclusion(&mut self) -> Option<Problem> {
        let excludes = |it: &Problem| matches!(it.severity(), Severity::Refusal | Severity::Note);
        Some(self.0.remove(self.0.iter().position(excludes)?))
    }

    pub fn has_a_finding(&self) -> bool {
        self.0.iter().any(|problem| matches!(problem.severity(), Severity::Finding(_)))
    }

    pub fn take_fault(&mut self) -> Option<Problem> {
        Some(self.0.remove(self.0.iter().position(Problem::is_invalid)?))
    }

    #[inline]
    pub fn of(&self, severity: Severity) -> impl Iterator<Item = &Problem> {
        self.0.iter().filter(move |problem| problem.severity() == severity)
    }
}
