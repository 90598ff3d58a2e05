//! What the replay of a game found, and all that an output needs to tell or draw it.
//!
//! A [`Replay`] is what the moves alone show, and a [`Verdict`] holds that against the record's
//! claims. A [`Trace`] is the replay turn by turn. Each game describes itself with a [`Ruleset`] and a
//! [`Look`], so nothing after this step knows one game from another.

mod columns;
mod look;
mod ruleset;
mod ruling;
mod trace;

pub use columns::{
    COLUMN_KINDS, COLUMN_NAMES, COLUMN_READERS, ColumnKind, ColumnSink, Datum, LAST_COLUMNS,
    write_columns,
};
pub use look::{KeyMoment, Look, ManLook, Shape, Surface, Tint};
pub use ruleset::{Limit, Numbering, Ruleset};
pub use ruling::{Decision, Ruling};
pub use trace::{Figure, Man, Step, Trace};

use crate::mirror::{Mirror, Outcome, Run, Stretch};
use crate::problem::{Cause, Finding, Findings, Problem, Spot, file_name};
use crate::record::{Claims, Labels, Masks, Record};
use crate::score::Score;

/// Where a record is.
#[derive(Clone, Copy, Debug)]
pub struct Place<'a> {
    pub file: &'a str,
    pub line: u64,
    pub record: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Forfeit,
    Invalid,
    Complete,
    Unfinished,
}

impl Status {
    pub const ALL: [Status; 4] =
        [Status::Forfeit, Status::Invalid, Status::Complete, Status::Unfinished];

    pub fn name(self) -> &'static str {
        match self {
            Status::Forfeit => "forfeit",
            Status::Invalid => "invalid",
            Status::Complete => "complete",
            Status::Unfinished => "unfinished",
        }
    }
}

/// What the moves alone show, before the record's claims are looked at.
#[derive(Clone, Debug)]
pub struct Replay {
    pub ruleset: &'static Ruleset,
    pub size: Option<u8>,
    pub numbering: Numbering,
    pub mirror: Mirror,
    /// Why the twin could not be played, where the game has more to say than the break's reason.
    pub obstacle: Option<String>,
    /// The result, if the game ended on the board.
    pub ending: Option<Outcome>,
    pub scores: Option<[Score; 2]>,
    pub last_symmetric_turn: Option<u32>,
    /// Stands for the start and the moves, in a game whose notation only the replay resolves.
    pub digest: u128,
    pub screening: Screening,
}

#[derive(Clone, Debug)]
pub enum Screening {
    /// It was not asked for, or the game is invalid or has no turn.
    NotDone,
    /// The method does not fit this kind of game.
    NotCovered,
    /// The stretch of each flagged side, which most often is neither.
    Flagged(Vec<Stretch>),
}

impl Screening {
    pub fn stretches(&self) -> &[Stretch] {
        if let Screening::Flagged(stretches) = self { stretches } else { &[] }
    }
}

impl Replay {
    /// A game before its first move.
    #[inline]
    pub fn new(ruleset: &'static Ruleset, size: Option<u8>) -> Replay {
        Replay {
            ruleset,
            size,
            numbering: Numbering::Turns,
            mirror: Mirror::default(),
            obstacle: None,
            ending: None,
            scores: None,
            last_symmetric_turn: None,
            digest: 0,
            screening: Screening::NotDone,
        }
    }
}

#[derive(Debug)]
pub struct Verdict<'a> {
    pub place: Place<'a>,
    pub record: &'a Record<'a>,
    pub labels: &'a Labels<'a>,
    pub claims: &'a Claims<'a>,
    pub replay: Replay,
    pub status: Status,
    pub winner: Option<Outcome>,
    pub findings: Findings,
    /// The causes of the findings other than a forfeit or an echo, in the order of the findings.
    pub problems: Vec<Problem>,
    /// What an arbiter decided, which `winner` and `status` already follow.
    pub ruling: Option<&'a Ruling>,
}

impl Verdict<'_> {
    /// Calls `publish` with this verdict as the page and the picture may tell it.
    pub fn published<T>(&self, masks: &Masks, publish: impl FnOnce(&Verdict) -> T) -> T {
        publish(&Verdict {
            place: Place { file: file_name(self.place.file), ..self.place },
            labels: &self.labels.published(masks),
            replay: self.replay.clone(),
            problems: self.problems.iter().map(Problem::published).collect(),
            ..*self
        })
    }

    /// The longest run, if it is an echo.
    pub fn echo(&self) -> Option<Run> {
        self.replay.mirror.run.filter(|_| self.findings.contains(Finding::Echo))
    }

    /// A warning that lies in this game.
    pub fn warning(&self, cause: Cause) -> Problem {
        let mut warning = cause.on_line(self.place.line);
        warning.at.game = Some(self.record.mark(self.place.record));
        warning
    }

    /// Whether a result was recorded, and the game now has another or none.
    #[inline]
    pub fn is_corrected(&self) -> bool {
        self.claims.has_result()
            && (self.claims.outcome != self.winner || self.status == Status::Unfinished)
    }

    /// False for a bye or a game that was not played. An invalid record may have moves that could not be read.
    #[inline]
    pub fn has_moves(&self) -> bool {
        self.replay.mirror.turns > 0 || self.findings.contains(Finding::Invalid)
    }

    #[inline]
    pub fn is_void(&self) -> bool {
        self.ruling.is_some_and(|ruling| ruling.decision == Decision::Void)
    }

    /// Whether it still awaits a result.
    pub fn is_undecided(&self) -> bool {
        matches!(self.status, Status::Unfinished | Status::Invalid)
            && self.winner.is_none()
            && self.ruling.is_none()
    }

    pub fn spot(&self) -> Spot {
        Spot { file: self.place.file.into(), line: self.place.line }
    }

    /// All causes in one text.
    pub fn message(&self) -> Option<String> {
        let sentences = || self.problems.iter().map(Problem::to_string).collect::<Vec<_>>();
        (!self.problems.is_empty()).then(|| sentences().join("; "))
    }
}
