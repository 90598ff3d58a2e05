//! `stats`: totals for the batch, or for each value of a key.

use crate::batch::Key;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::options::{Common, CsvFlags, General, one_of};
use crate::cli::session::Session;
use crate::cli::summary;
use crate::output::{RowFormat, Stats};

const EXAMPLES: &str = "\
Examples:
  mirror-audit stats logs/
  mirror-audit stats logs/ --by player -o standings.csv";

const KEYS: [Key; 7] =
    [Key::Player, Key::Symmetry, Key::Size, Key::Event, Key::Round, Key::Ruleset, Key::File];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The output format [default: table]
    #[arg(long)]
    format: Option<StatsFormat>,

    /// Print a row for each value of this key
    #[arg(long, value_name = "KEY", value_parser = one_of(KEYS.map(|key| (key.name(), key))))]
    by: Option<Key>,

    #[command(flatten)]
    csv: CsvFlags,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum StatsFormat {
    #[default]
    Table,
    Csv,
    Jsonl,
    Json,
}

pub fn run(args: &Args, general: &General, console: &Console) -> Result<Exit, Error> {
    let session = Session::new(&args.common, general, console, &[])?;
    let format = match args.common.format(args.format)? {
        StatsFormat::Table => None,
        StatsFormat::Csv => Some(RowFormat::Csv(session.csv_style(&args.csv))),
        StatsFormat::Jsonl => Some(RowFormat::JsonLines),
        StatsFormat::Json => Some(RowFormat::Json),
    };

    let stats = Stats { key: args.by.unwrap_or(Key::Batch), format, palette: session.palette() };
    summary::close(session.run(&stats)?, console, false)
}
