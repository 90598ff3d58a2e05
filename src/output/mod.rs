//! From verdicts to text. Every format is a parallel step and an ordered step.

mod check;
mod columns;
mod focus;
mod html;
mod phrases;
mod rows;
mod show;
mod stats;

mod svg;
mod table;
mod terminal;

use std::io::{self, Write};

pub use check::{Check, CheckFormat, JUnit};
pub use columns::Report;
pub use html::Page;
pub use phrases::{counted, locate, warning};
pub use rows::{RowFormat, Syntax};
pub use show::{Choice, Show, ShowFormat};
pub use stats::Stats;
pub use table::Table;
pub use terminal::{Palette, Tone, safe};

use crate::batch::Summary;
use crate::record::Unreadable;
use crate::verdict::{Findings, Ruleset, Trace, Verdict};

pub trait Output: Sync {
    /// What one worker makes of some consecutive games.
    type Part: Default + Send;
    /// What the ordered step remembers.
    type State: Default + Send;

    /// The parallel step. `trace` replays the game again, for outputs that draw it.
    fn add(&self, part: &mut Self::Part, verdict: &Verdict, trace: &dyn Fn() -> Trace);

    /// The parallel step, after a file's last game.
    fn end_file(&self, _part: &mut Self::Part, _file: &str, _unreadable: Option<&Unreadable>) {}

    /// The ordered step. What comes out must not depend on how the games were cut into parts.
    fn write(
        &self,
        state: &mut Self::State,
        part: Self::Part,
        out: &mut dyn Write,
    ) -> io::Result<()>;

    fn finish(
        &self,
        state: &mut Self::State,
        summary: &Summary,
        out: &mut dyn Write,
    ) -> io::Result<()>;
}

/// The coordinate and rule options in force for a rule set, as they would be typed.
pub type InForce<'a> = &'a (dyn Fn(Ruleset) -> String + Sync);

/// What `report` shows: `--only` and `--keep`.
#[derive(Clone, Debug)]
pub struct Selection {
    /// Every game, if empty.
    pub only: Findings,
    pub kept_names: Vec<String>,
}

impl Selection {
    fn includes(&self, verdict: &Verdict) -> bool {
        self.only.is_empty() || self.only.intersects(verdict.findings)
    }

    /// Each `--keep` name with its value in this game.
    fn kept<'a>(
        &'a self,
        verdict: &'a Verdict,
    ) -> impl Iterator<Item = (&'a str, Option<&'a str>)> {
        let value = |place: usize| verdict.labels.kept.get(place).and_then(Option::as_deref);
        self.kept_names.iter().enumerate().map(move |(place, name)| (name.as_str(), value(place)))
    }
}
