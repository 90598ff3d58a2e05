//! The flags that commands share, as they are typed.

use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ColorChoice, ValueEnum};

use crate::batch::duplicates::Handling;
use crate::batch::{DateOrder, Test};
use crate::games::ChessRules;
use crate::input::{InputFormat, Mapping, Pattern, ResultWord};
use crate::limits::JELMATA_SIZES;
use crate::mirror::Symmetry;
use crate::problem::Finding;
use crate::record::Alias;

#[derive(Debug, Args)]
pub struct General {
    /// Threads to use [default: all cores]
    #[arg(
        short = 'j',
        long,
        global = true,
        value_name = "N",
        help_heading = "General",
        hide_short_help = true
    )]
    pub threads: Option<NonZeroUsize>,

    /// Show no progress and no summary
    #[arg(short, long, global = true, help_heading = "General")]
    pub quiet: bool,

    /// When to use colour; auto follows NO_COLOR
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        help_heading = "General",
        hide_short_help = true
    )]
    pub color: ColorChoice,
}

/// What every auditing command takes.
#[derive(Debug, Args)]
pub struct Common {
    /// Files or folders, or - for standard input
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,

    /// Write to a file, in the format of its extension unless --format is given
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// Succeed even if no game is found
    #[arg(long, hide_short_help = true)]
    pub allow_empty: bool,

    /// Take the settings from this file [default: the nearest mirror-audit.toml]
    #[arg(long, value_name = "FILE", help_heading = "General", hide_short_help = true)]
    pub config: Option<PathBuf>,

    /// Read no settings file
    #[arg(long, conflicts_with = "config", help_heading = "General", hide_short_help = true)]
    pub no_config: bool,

    /// Count only the games that pass, as in 'player=Sample Oak' or 'date>=2026-12-01' (repeatable)
    #[arg(long = "where", id = "where", value_name = "TEST", help_heading = "Games")]
    pub tests: Vec<Test>,

    /// Rename a player (repeatable)
    #[arg(long, value_name = "OLD=NEW", help_heading = "Games")]
    pub alias: Vec<Alias>,

    /// What becomes of a game that is in the batch twice [default: warn, among the first 200,000]
    #[arg(long, value_name = "WHAT", help_heading = "Games")]
    #[arg(value_parser = one_of([("warn", Handling::Warn), ("skip", Handling::Skip), ("off", Handling::Off)]))]
    pub duplicates: Option<Handling>,

    /// Whether the day or the month comes first in a date like 03/04/2026
    #[arg(long, value_name = "ORDER", help_heading = "Games", hide_short_help = true)]
    #[arg(value_parser = one_of([("dmy", DateOrder::DayFirst), ("mdy", DateOrder::MonthFirst)]))]
    pub dates: Option<DateOrder>,

    /// Mirrored opening pairs that forfeit the game [default: 3 in Jelmata, no forfeit in chess and Go]
    #[arg(long, value_name = "N", help_heading = "Rules")]
    pub pairs: Option<NonZeroU32>,

    /// Count only these symmetries [default: all]
    #[arg(long, value_name = "A,B", value_delimiter = ',', help_heading = "Rules")]
    #[arg(value_parser = one_of(Symmetry::ALL.map(|it| (it.name(), it))), hide_short_help = true)]
    pub symmetries: Vec<Symmetry>,

    /// The shortest run of copied pairs that is an echo [default: 5 in Jelmata, 8 in chess and Go]
    #[arg(long, value_name = "N", help_heading = "Rules", hide_short_help = true)]
    pub echo_pairs: Option<NonZeroU32>,

    /// The evidence of copying at which screen, show and the page flag a game
    #[arg(long, value_name = "E", default_value = "4", value_parser = above_zero, help_heading = "Rules", hide_short_help = true)]
    pub evidence: f64,

    /// The rules for chess games with no Variant tag
    #[arg(long, default_value = "standard", value_parser = one_of(CHESS_RULES), help_heading = "Rules", hide_short_help = true)]
    pub rules: ChessRules,

    /// Read every input in this format, whatever its name or content
    #[arg(long, value_name = "FORMAT", value_parser = one_of(InputFormat::ALL.map(|(format, name, _)| (name, format))), help_heading = "Input", hide_short_help = true)]
    pub input_format: Option<InputFormat>,

    /// Read a field from another key, column, tag or path, as in id=Board or size=config.size (repeatable)
    #[arg(long, value_name = "FIELD=SOURCE", help_heading = "Input")]
    pub field: Vec<Mapping>,

    /// Say what one of the log's own results means: p1, p2, draw, none or unknown, as in home=p1 (repeatable)
    #[arg(
        long,
        value_name = "WRITTEN=WINNER",
        allow_hyphen_values = true,
        help_heading = "Input",
        hide_short_help = true
    )]
    pub result: Vec<ResultWord>,

    /// Leave out the files, archive members and sheets that match, as in meta.json or 'logs/old/*' (repeatable)
    #[arg(long, value_name = "GLOB", help_heading = "Input")]
    pub exclude: Vec<Pattern>,

    /// Also read the archives and workbooks that are found in folders
    #[arg(long, help_heading = "Input", hide_short_help = true)]
    pub containers: bool,

    /// The board size of Jelmata records that give none
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(i64::from(*JELMATA_SIZES.start())..=i64::from(*JELMATA_SIZES.end())), help_heading = "Input")]
    pub size: Option<u8>,

    /// The number of the first row and column [default: 0]
    #[arg(long, value_name = "0|1", value_parser = clap::value_parser!(i16).range(0..=1), help_heading = "Input")]
    pub base: Option<i16>,

    /// A move is one number: row × size + column
    #[arg(long, help_heading = "Input", hide_short_help = true)]
    pub cell_index: bool,

    /// The order within an unlabelled pair of numbers
    #[arg(long, default_value = "col-row", help_heading = "Input", hide_short_help = true)]
    pub axes: Axes,

    /// The corner from which rows are counted
    #[arg(long, default_value = "top-left", help_heading = "Input", hide_short_help = true)]
    pub origin: Origin,
}

/// For the commands that write CSV.
#[derive(Debug, Args)]
pub struct CsvFlags {
    /// In CSV, put no ' before text that a spreadsheet would take for a formula
    #[arg(long, hide_short_help = true)]
    pub raw_text: bool,

    /// Start CSV with a byte-order mark, so that Excel reads its accents right
    #[arg(long)]
    pub bom: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Axes {
    ColRow,
    RowCol,
}

#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Origin {
    TopLeft,
    BottomLeft,
}

const CHESS_RULES: [(&str, ChessRules); 3] = [
    ("standard", ChessRules::Standard),
    ("missoum", ChessRules::Missoum),
    ("howe", ChessRules::Howe),
];

fn above_zero(typed: &str) -> Result<f64, &'static str> {
    typed
        .parse()
        .ok()
        .filter(|&number: &f64| number > 0.0 && number.is_finite())
        .ok_or("give a number above 0, such as 3.5")
}

pub fn finding() -> impl TypedValueParser<Value = Finding> {
    one_of(Finding::ALL.map(|it| (it.name(), it)))
}

/// Parses a name into a value of a type that knows nothing of clap.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.map(|(name, _)| name)).try_map(move |given| {
        choices.iter().find(|(name, _)| *name == given).map(|&(_, value)| value).ok_or("unknown")
    })
}
