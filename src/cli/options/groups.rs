//! The options that are both flags and keys of the settings file. `over` lays one source over another.

use std::num::NonZeroU32;
use std::path::PathBuf;

use clap::Args;
use serde::Deserialize;

use super::texts::{all_chosen, all_parsed, chosen, parsed, parsed_from_parts};
use super::values::{Axes, EncodingLabel, Evidence, Origin, Size};
use crate::batch::duplicates::Handling;
use crate::batch::{Points, Test};
use crate::games::ChessRules;
use crate::input::{InputFormat, KindWord, Mapping, Order, Pattern, Reach, ReasonWord, ResultWord};
use crate::mirror::Symmetry;
use crate::problem::Finding;
use crate::record::date::DateOrder;
use crate::record::names::Matching;
use crate::record::{Alias, Base};

#[derive(Debug, Default, Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct GameOptions {
    /// Count only the games that pass, as in 'player=Sample Oak' or 'date>=2026-12-01' (repeatable)
    #[arg(long = "where", value_name = "TEST", help_heading = "Games")]
    #[serde(rename = "where", deserialize_with = "all_parsed")]
    pub tests: Vec<Test>,

    /// Rename a player (repeatable)
    #[arg(long, value_name = "OLD=NEW", help_heading = "Games")]
    #[serde(deserialize_with = "all_parsed")]
    pub alias: Vec<Alias>,

    /// Whether names that differ in letter case or spacing are one player (loose) or not [default: loose]
    #[arg(long, value_name = "HOW", help_heading = "Games", hide_short_help = true)]
    #[serde(deserialize_with = "chosen")]
    pub names: Option<Matching>,

    /// What becomes of a copy or another version of an earlier game [default: its labels decide]
    #[arg(long, value_name = "WHAT", help_heading = "Games")]
    #[serde(deserialize_with = "chosen")]
    pub duplicates: Option<Handling>,

    /// The points of a win, a draw and a loss in standings [default: 1,0.5,0]
    #[arg(long, value_name = "W,D,L", help_heading = "Games", hide_short_help = true)]
    #[serde(deserialize_with = "parsed_from_parts")]
    pub points: Option<Points>,

    /// Whether the day or the month comes first in a date like 03/04/2026
    #[arg(long, value_name = "ORDER", help_heading = "Games", hide_short_help = true)]
    #[serde(deserialize_with = "chosen")]
    pub dates: Option<DateOrder>,
}

impl GameOptions {
    pub fn over(self, below: GameOptions) -> GameOptions {
        GameOptions {
            tests: [below.tests, self.tests].concat(),
            alias: [below.alias, self.alias].concat(),
            names: self.names.or(below.names),
            duplicates: self.duplicates.or(below.duplicates),
            points: self.points.or(below.points),
            dates: self.dates.or(below.dates),
        }
    }
}

#[derive(Debug, Default, Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct RuleOptions {
    /// Mirrored opening pairs that forfeit the game [default: 3 in Jelmata, no forfeit in chess and Go]
    #[arg(long, value_name = "N", help_heading = "Rules")]
    #[serde(deserialize_with = "parsed")]
    pub pairs: Option<NonZeroU32>,

    /// Count only these symmetries [default: all]
    #[arg(
        long,
        value_name = "A,B",
        value_delimiter = ',',
        help_heading = "Rules",
        hide_short_help = true
    )]
    #[serde(deserialize_with = "all_chosen")]
    pub symmetries: Vec<Symmetry>,

    /// The shortest run of copied pairs that is an echo [default: 5 in Jelmata, 8 in chess and Go]
    #[arg(long, value_name = "N", help_heading = "Rules", hide_short_help = true)]
    #[serde(deserialize_with = "parsed")]
    pub echo_pairs: Option<NonZeroU32>,

    /// The evidence of copying at which screen, show and the page flag a game [default: 4]
    #[arg(long, value_name = "E", help_heading = "Rules", hide_short_help = true)]
    #[serde(deserialize_with = "parsed")]
    pub evidence: Option<Evidence>,

    /// The rules for chess games with no Variant tag [default: standard]
    #[arg(long, help_heading = "Rules", hide_short_help = true)]
    #[serde(deserialize_with = "chosen")]
    pub rules: Option<ChessRules>,
}

impl RuleOptions {
    pub fn over(self, below: RuleOptions) -> RuleOptions {
        RuleOptions {
            pairs: self.pairs.or(below.pairs),
            symmetries: if self.symmetries.is_empty() { below.symmetries } else { self.symmetries },
            echo_pairs: self.echo_pairs.or(below.echo_pairs),
            evidence: self.evidence.or(below.evidence),
            rules: self.rules.or(below.rules),
        }
    }
}

/// Which files are read, and which of them are one log.
#[derive(Debug, Default, Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct SourceOptions {
    /// Leave out the files, archive members and sheets that match, as in meta.json or 'logs/old/*' (repeatable)
    #[arg(long, value_name = "GLOB", help_heading = "Input")]
    #[serde(deserialize_with = "all_parsed")]
    pub exclude: Vec<Pattern>,

    /// Whether the archives and workbooks in folders are read [default: true]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(help_heading = "Input", hide_short_help = true)]
    pub containers: Option<bool>,

    /// In logs of moves, take all files for one log, or each for a log of its own
    #[arg(long, value_name = "WHAT", help_heading = "Input", hide_short_help = true)]
    #[serde(deserialize_with = "chosen")]
    pub join: Option<Reach>,
}

impl SourceOptions {
    pub fn over(self, below: SourceOptions) -> SourceOptions {
        SourceOptions {
            exclude: [below.exclude, self.exclude].concat(),
            containers: self.containers.or(below.containers),
            join: self.join.or(below.join),
        }
    }
}

/// How a file is read. An `[[input]]` table gives these for some files alone.
#[derive(Clone, Debug, Default, Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct ReadingOptions {
    /// Read every input in this format, whatever its name or content
    #[arg(long, value_name = "FORMAT", help_heading = "Input", hide_short_help = true)]
    #[serde(deserialize_with = "chosen")]
    pub input_format: Option<InputFormat>,

    /// The encoding of text with no byte-order mark, as in windows-1252 or shift_jis [default: UTF-8]
    #[arg(long, value_name = "LABEL", help_heading = "Input", hide_short_help = true)]
    #[serde(deserialize_with = "parsed")]
    pub encoding: Option<EncodingLabel>,

    /// Read a field from another key, column, tag or path, as in id=Board or size=config.size (repeatable)
    #[arg(long, value_name = "FIELD=SOURCE", help_heading = "Input")]
    #[serde(deserialize_with = "all_parsed")]
    pub field: Vec<Mapping>,

    /// Say what one of the log's own results means: p1, p2, draw, none or unknown, as in home=p1 (repeatable)
    #[arg(
        long,
        value_name = "WRITTEN=WINNER",
        allow_hyphen_values = true,
        help_heading = "Input",
        hide_short_help = true
    )]
    #[serde(deserialize_with = "all_parsed")]
    pub result: Vec<ResultWord>,

    /// Say what one of the log's own reasons means: mirror, time, resignation, forfeit or none, as in clock=time (repeatable)
    #[arg(long, value_name = "WRITTEN=ENDING", help_heading = "Input", hide_short_help = true)]
    #[serde(deserialize_with = "all_parsed")]
    pub reason: Vec<ReasonWord>,

    /// Say what a kind of record does in a log of moves: move, undo, start, note or ignore, as in hover=ignore (repeatable)
    #[arg(long, value_name = "KIND=ACTION", help_heading = "Input", hide_short_help = true)]
    #[serde(deserialize_with = "all_parsed")]
    pub kind: Vec<KindWord>,

    /// In a log of moves, trust the timestamps, the lines, or the lines from last to first [default: they must agree]
    #[arg(long, value_name = "WHAT", help_heading = "Input", hide_short_help = true)]
    #[serde(deserialize_with = "chosen")]
    pub order: Option<Order>,

    /// The event of records that name none
    #[arg(long, value_name = "NAME", help_heading = "Input", hide_short_help = true)]
    #[serde(deserialize_with = "parsed")]
    pub event: Option<String>,

    /// The board size of Jelmata records that give none
    #[arg(long, value_name = "N", help_heading = "Input")]
    #[serde(deserialize_with = "parsed")]
    pub size: Option<Size>,

    /// The number of the first row and column [default: what each file shows]
    #[arg(long, value_name = "0|1", hide_possible_values = true, help_heading = "Input")]
    #[serde(deserialize_with = "chosen")]
    pub base: Option<Base>,

    /// A move is one number: row × size + column
    #[arg(long, value_name = "BOOL", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(help_heading = "Input", hide_short_help = true)]
    pub cell_index: Option<bool>,

    /// The order within an unlabelled pair of numbers [default: col-row]
    #[arg(long, help_heading = "Input", hide_short_help = true)]
    #[serde(deserialize_with = "chosen")]
    pub axes: Option<Axes>,

    /// The corner from which rows are counted [default: top-left]
    #[arg(long, help_heading = "Input", hide_short_help = true)]
    #[serde(deserialize_with = "chosen")]
    pub origin: Option<Origin>,
}

impl ReadingOptions {
    pub fn over(self, mut below: ReadingOptions) -> ReadingOptions {
        below.field.retain(|mapping| self.field.iter().all(|own| own.field != mapping.field));
        ReadingOptions {
            input_format: self.input_format.or(below.input_format),
            encoding: self.encoding.or(below.encoding),
            field: [below.field, self.field].concat(),
            result: [below.result, self.result].concat(),
            reason: [below.reason, self.reason].concat(),
            kind: [below.kind, self.kind].concat(),
            order: self.order.or(below.order),
            event: self.event.or(below.event),
            size: self.size.or(below.size),
            base: self.base.or(below.base),
            cell_index: self.cell_index.or(below.cell_index),
            axes: self.axes.or(below.axes),
            origin: self.origin.or(below.origin),
        }
    }
}

/// The keys under `[check]`.
#[derive(Debug, Default, Args, Deserialize)]
#[serde(default, rename_all = "kebab-case")]
pub struct CheckOptions {
    /// The findings that fail the run [default: missed-forfeit,wrongful-forfeit,mismatch,invalid,unexplained]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    #[serde(deserialize_with = "all_chosen")]
    pub fail_on: Vec<Finding>,

    /// Fail on every warning too
    #[arg(long)]
    pub strict: bool,

    /// Let the findings that this file lists pass
    #[arg(long, value_name = "FILE")]
    pub baseline: Option<PathBuf>,

    /// As a flag, every command has this.
    #[arg(skip)]
    pub allow_empty: bool,
}

impl CheckOptions {
    pub fn over(self, below: CheckOptions) -> CheckOptions {
        CheckOptions {
            fail_on: if self.fail_on.is_empty() { below.fail_on } else { self.fail_on },
            strict: self.strict || below.strict,
            baseline: self.baseline.or(below.baseline),
            allow_empty: below.allow_empty,
        }
    }
}
