//! From verdicts to text. It names no game: each brings its words and its look with its verdict.
//!
//! Every format is an [`Output`], with a parallel step that formats or counts on a worker, and an
//! ordered step that owns headers, widths and caps. `phrases`, `terminal`, `rows`, `svg` and `focus`
//! are what the formats share.

mod check;
mod export;
mod focus;
mod html;
mod listed;
mod masks;
mod phrases;
mod report;
mod rows;
mod screen;
mod show;
mod stats;
mod svg;
mod table;
mod terminal;

use std::io::{self, Write};

pub use check::{Check, CheckState, CheckStyle, stale_entry};
pub use export::{Export, LogFormat};
pub use html::Page;
pub use listed::Listed;
pub use masks::SharedMasks;
pub use phrases::located;
pub use report::Report;
pub use rows::{CsvStyle, RowFormat};
pub use screen::Screen;
pub use show::{Choice, Show, ShowStyle};
pub use stats::{Stats, StatsStyle};
pub use table::Table;
pub use terminal::{Align, Palette, Tone, fit, safe};

use crate::batch::Summary;
use crate::problem::{Cause, Findings, Problem};
use crate::record::Coordinates;
use crate::verdict::{Ruleset, Trace, Verdict};

pub trait Output: Sync {
    /// What one worker makes of some consecutive games.
    type Part: Default + Send;
    /// What the ordered step remembers.
    type State: Default + Send;
    /// It sums games up, and so is not written while any may be missing, misread or counted twice.
    const GIVES_TOTALS: bool = false;
    /// Nothing of it is written after an error.
    const IS_ALL_OR_NOTHING: bool = Self::GIVES_TOTALS;

    /// Is shown each game in input order, before any worker adds it.
    #[inline]
    fn preview(&self, _verdict: &Verdict) {}

    /// The parallel step. `trace` replays the game again, for outputs that draw it.
    fn add(&self, part: &mut Self::Part, verdict: &Verdict, trace: &dyn Fn() -> Trace);

    /// Is shown a game that is left out: by `--where`, by a ruling, or as a copy.
    fn leave_out(&self, _part: &mut Self::Part, _verdict: &Verdict) {}

    /// Is shown a game that a ruling has voided, after `leave_out`. Its copies are not shown.
    fn add_voided(&self, _part: &mut Self::Part, _verdict: &Verdict, _trace: &dyn Fn() -> Trace) {}

    /// Whether it counts games by player, so that two people must not share a name.
    fn has_standings(&self) -> bool {
        false
    }

    /// Takes a game that repeats an earlier one's moves and still counts.
    fn add_duplicate(&self, part: &mut Self::Part, verdict: &Verdict, trace: &dyn Fn() -> Trace) {
        self.add(part, verdict, trace);
    }

    /// The problems that show only in what the output has counted. They come back to it in `problem`.
    fn closing_problems(&self, _state: &mut Self::State, _summary: &Summary) -> Vec<Cause> {
        Vec::new()
    }

    /// Takes a problem that is no finding of a game, before the part that it lies in is written.
    fn problem(&self, _state: &mut Self::State, _problem: &Problem) {}

    /// The ordered step. What comes out must not depend on how the games were cut into parts.
    fn write(
        &self,
        state: &mut Self::State,
        part: Self::Part,
        out: &mut dyn Write,
    ) -> io::Result<()>;

    /// Writes what is being held back, as no more input has arrived for now.
    fn idle(&self, _state: &mut Self::State, _out: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    /// Called after a file's last part is written.
    fn end_file(&self, _state: &mut Self::State, _file: &str) {}

    /// Called for a file, a folder or a member that the run came upon and did not read.
    fn pass_over(&self, _state: &mut Self::State, _file: &str) {}

    fn finish(
        &self,
        state: &mut Self::State,
        summary: &Summary,
        out: &mut dyn Write,
    ) -> io::Result<()>;
}

/// The coordinate and rule options in force for a rule set, as text.
pub type InForce<'a> = &'a (dyn Fn(&Ruleset, Coordinates) -> String + Sync);

/// What `report` shows: `--only` and `--keep`.
#[derive(Clone, Debug)]
pub struct Selection {
    /// With no finding here, and no corrected games, every game is shown.
    pub only: Findings,
    pub corrected: bool,
    pub kept_names: Vec<String>,
}

impl Selection {
    fn includes(&self, verdict: &Verdict) -> bool {
        self.is_all()
            || self.only.intersects(verdict.findings)
            || (self.corrected && verdict.is_corrected())
    }

    pub fn is_all(&self) -> bool {
        self.only.is_empty() && !self.corrected
    }

    /// Each `--keep` name with its value in this game.
    fn kept<'a>(
        &'a self,
        verdict: &'a Verdict,
    ) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
        self.kept_names
            .iter()
            .enumerate()
            .map(move |(place, name)| (name.as_str(), verdict.labels.kept_at(place)))
    }
}
