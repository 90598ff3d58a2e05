//! `stats`: totals for the batch, or for each value of a key.

use crate::batch::Key;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::options::{Common, CsvFlags, General};
use crate::cli::session::Session;
use crate::cli::summary;
use crate::input::Kept;
use crate::output::{RowFormat, SharedMasks, Stats, StatsStyle};

const EXAMPLES: &str = "\
Examples:
  mirror-audit stats logs/
  mirror-audit stats logs/ --by player -o standings.csv --sort points
  mirror-audit stats logs/ --by date:month,size --where \"rating>=1800\"
  mirror-audit stats logs/ --by date:month -o forfeits.svg";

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
enum StatsFormat {
    #[default]
    Table,
    Csv,
    Jsonl,
    Json,
    Xlsx,
    Svg,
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
    let style = match args.common.format(args.format)? {
        StatsFormat::Table => StatsStyle::Table(session.palette()),
        StatsFormat::Csv => StatsStyle::Rows(RowFormat::Csv(session.csv_style(&args.csv))),
        StatsFormat::Jsonl => StatsStyle::Rows(RowFormat::JsonLines),
        StatsFormat::Json => StatsStyle::Rows(RowFormat::Json),
        StatsFormat::Xlsx => StatsStyle::Rows(session.workbook()?),
        StatsFormat::Svg if keys.is_empty() => return Err(Error::ChartWithNoKey),
        StatsFormat::Svg => StatsStyle::Chart(SharedMasks::new(args.common.conventions().names)),
    };
    let stats = Stats {
        keys,
        sort: args.sort.clone(),
        points: args.common.games.points.unwrap_or_default(),
        style,
    };
    summary::close(session.run(&stats)?, console, false)
}
