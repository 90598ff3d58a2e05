//! `screen`: copying that dodges the rule.

use crate::batch::Key;
use crate::batch::duplicates::Handling;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::options::{Common, CsvFlags, General};
use crate::cli::session::Session;
use crate::cli::summary;
use crate::output::{RowFormat, Screen};

const EXAMPLES: &str = "\
Examples:
  mirror-audit screen logs/
  mirror-audit screen logs/ --games --where \"player=Sample Ivy\"";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The output format [default: table]
    #[arg(long)]
    format: Option<ScreenFormat>,

    /// List the flagged games, and not the players
    #[arg(long)]
    games: bool,

    #[command(flatten)]
    csv: CsvFlags,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum ScreenFormat {
    #[default]
    Table,
    Csv,
    Jsonl,
    Json,
    Xlsx,
}

pub fn run(mut args: Args, general: &General, console: &Console) -> Result<Exit, Error> {
    args.common.add_settings()?;
    let mut session = Session::new(&args.common, general, console)?;
    // A game that is logged twice is no further evidence.
    session.audit.duplicates.handling = args.common.games.duplicates.unwrap_or(Handling::Skip);
    let screen = Screen {
        lists_games: args.games,
        sieve: session.screen_games(),
        by_player: [Key::player(args.common.conventions())],
        format: match args.common.format(args.format)? {
            ScreenFormat::Table => None,
            ScreenFormat::Csv => Some(RowFormat::Csv(session.csv_style(&args.csv))),
            ScreenFormat::Jsonl => Some(RowFormat::JsonLines),
            ScreenFormat::Json => Some(RowFormat::Json),
            ScreenFormat::Xlsx => Some(session.workbook()?),
        },
        palette: session.palette(),
    };
    summary::close(session.run(&screen)?, console, false)
}
