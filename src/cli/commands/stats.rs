//! `stats`: totals for the batch, or for each value of a key.

use crate::batch::Key;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::options::{Common, CsvFlags, General};
use crate::cli::session::Session;
use crate::cli::summary;
use crate::input::Kept;
use crate::output::{CsvStyle, RowFormat, Stats};

const EXAMPLES: &str = "\
Examples:
  mirror-audit stats logs/
  mirror-audit stats logs/ --by player -o standings.csv --sort points
  mirror-audit stats logs/ --by date:month,size --where 'rating>=1800'";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The output format [default: table]
    #[arg(long)]
    format: Option<StatsFormat>,

    /// Print a row for each value of these keys: player, symmetry, a column of report or a field of the input
    ///
    /// Add :year, :month, :week or :day to group dates, or a width to group numbers, as in rating:200.
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    by: Vec<Key>,

    /// Put the rows with the largest values in these columns first, or the best rank
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    sort: Vec<String>,

    #[command(flatten)]
    csv: CsvFlags,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum StatsFormat {
    #[default]
    Table,
    Csv,
    Jsonl,
    Json,
}

impl StatsFormat {
    /// `None` for a table.
    pub fn rows(self, csv: CsvStyle) -> Option<RowFormat> {
        match self {
            StatsFormat::Table => None,
            StatsFormat::Csv => Some(RowFormat::Csv(csv)),
            StatsFormat::Jsonl => Some(RowFormat::JsonLines),
            StatsFormat::Json => Some(RowFormat::Json),
        }
    }
}

pub fn run(mut args: Args, general: &General, console: &Console) -> Result<Exit, Error> {
    args.common.add_settings()?;
    let mut columns: Vec<&str> = args.by.iter().map(|key| key.typed.as_str()).collect();
    columns.extend(Stats::columns_after(&args.by));
    if let Some((_, twice)) =
        columns.iter().enumerate().find(|(place, name)| columns[..*place].contains(name))
    {
        return Err(Error::KeyTwice((*twice).to_owned()));
    }
    if let Some(asked) = args.sort.iter().find(|asked| !columns.contains(&asked.as_str())) {
        return Err(Error::NoSuchColumn(asked.clone(), columns.join(", ")));
    }
    let mut keys = args.by.clone();
    let audit = args.common.audit(general, Kept::default(), &mut keys)?;
    let session = Session::of(audit, &args.common, console)?;
    let format = args.common.format(args.format)?.rows(session.csv_style(&args.csv));
    let points = args.common.games.points.unwrap_or_default();
    let stats = Stats { keys, sort: args.sort.clone(), points, format, palette: session.palette() };
    summary::close(session.run(&stats)?, console, false)
}
