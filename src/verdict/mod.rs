//! What the replay of a game found.

mod finding;
mod ruleset;
mod trace;

pub use finding::{Finding, Findings};
pub use ruleset::{Numbering, Ruleset};
pub use trace::{Figure, Man, Step, Trace};

use crate::mirror::{Mirror, Outcome};
use crate::record::{Claims, Labels};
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
#[derive(Debug, Default)]
pub struct Replay {
    pub ruleset: Ruleset,
    pub size: Option<u8>,
    pub numbering: Numbering,
    pub mirror: Mirror,
    /// Why the twin could not be played, where the game has more to say than the break's reason.
    pub obstacle: Option<String>,
    /// The result, if the game ended on the board.
    pub ending: Option<Outcome>,
    pub scores: Option<[Score; 2]>,
    pub last_symmetric_turn: Option<u32>,
}

#[derive(Debug)]
pub struct Verdict<'a> {
    pub place: Place<'a>,
    pub labels: &'a Labels<'a>,
    pub claims: &'a Claims<'a>,
    pub replay: Replay,
    pub status: Status,
    pub winner: Option<Outcome>,
    pub findings: Findings,
    /// The cause of each finding other than a forfeit or an echo, in the order of the findings.
    pub causes: Vec<(Finding, String)>,
}

impl Verdict<'_> {
    /// All causes in one text.
    pub fn message(&self) -> Option<String> {
        let sentences = || self.causes.iter().map(|(_, cause)| cause.as_str()).collect::<Vec<_>>();
        (!self.causes.is_empty()).then(|| sentences().join("; "))
    }
}
