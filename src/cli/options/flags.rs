//! The flags that commands share, as they are typed.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use clap::{Args, ColorChoice};

use super::groups::{GameOptions, ReadingOptions, RuleOptions, SourceOptions};
use super::input_tables::InputTables;
use super::settings::Settings;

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
#[derive(Debug, Default, Args)]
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

    #[command(flatten)]
    pub games: GameOptions,

    #[command(flatten)]
    pub rules: RuleOptions,

    #[command(flatten)]
    pub reading: ReadingOptions,

    #[command(flatten)]
    pub sources: SourceOptions,

    /// What the settings file gives that cannot be laid under the flags at once.
    #[arg(skip)]
    pub settings: Settings,

    #[arg(skip)]
    pub input_tables: Arc<InputTables>,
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
