//! `stats`: totals for the batch, or for each value of a key.

use crate::batch::Key;
use crate::cli::console::Console;
use crate::cli::options::flags::{Cli, Common, one_of};
use crate::cli::session::Session;
use crate::cli::{Error, Exit, summary};
use crate::output::{Stats, Syntax};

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
    format: Option<Format>,

    /// Print a row for each value of this key
    #[arg(long, value_name = "KEY", value_parser = one_of(KEYS.map(|key| (key.name(), key))))]
    by: Option<Key>,

    /// In CSV, put no ' before text that a spreadsheet would take for a formula
    #[arg(long)]
    raw_text: bool,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Table,
    Csv,
    Jsonl,
    Json,
}

pub(in crate::cli) fn run(args: &Args, cli: &Cli, console: &Console) -> Result<Exit, Error> {
    let session = Session::new(&args.common, cli, console, &[])?;
    let syntax = match args.common.format(args.format)? {
        Format::Table => None,
        Format::Csv => Some(Syntax::Csv),
        Format::Jsonl => Some(Syntax::JsonLines),
        Format::Json => Some(Syntax::Json),
    };
    let format = syntax.map(|syntax| session.rows(syntax, args.raw_text));
    let stats = Stats { key: args.by.unwrap_or(Key::Batch), format, palette: session.palette() };
    summary::close(session.run(&stats)?, console, false)
}
