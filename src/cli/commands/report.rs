//! `report`: a row for each game.

use super::selection::SelectionFlags;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::options::{Common, CsvFlags, General};
use crate::cli::session::Session;
use crate::cli::summary;
use crate::output::{Page, Report, RowFormat, Table};
use crate::problem::Finding;

const EXAMPLES: &str = "\
Examples:
  mirror-audit report logs/
  mirror-audit report logs/ --only forfeit,echo
  mirror-audit report logs/ -o verdicts.csv --keep Hall
  mirror-audit report logs/ -o audit.html";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The output format [default: table]
    #[arg(long)]
    format: Option<ReportFormat>,

    #[command(flatten)]
    selection: SelectionFlags,

    /// The title of the HTML page [default: one that names the events]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    #[command(flatten)]
    csv: CsvFlags,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum ReportFormat {
    #[default]
    Table,
    Csv,
    Jsonl,
    Json,
    Html,
    Xlsx,
}

pub fn run(mut args: Args, general: &General, console: &Console) -> Result<Exit, Error> {
    args.common.add_settings()?;
    let (selection, kept) = args.selection.resolve();
    let mut session =
        Session::of(args.common.audit(general, kept, &mut [])?, &args.common, console)?;
    let shows_causes =
        session.is_stdout() && (selection.is_all() || selection.only.contains(Finding::Invalid));
    let format = match args.common.format(args.format)? {
        ReportFormat::Table => {
            let table = Table::new(selection, session.palette());
            return summary::close(session.run(&table)?, console, shows_causes);
        }
        ReportFormat::Html => {
            let options = |ruleset: &_, coordinates| args.common.in_words(ruleset, coordinates);
            session.screen_games();
            return summary::close(
                session.run(&Page::new(
                    selection,
                    &options,
                    args.title.as_deref(),
                    args.common.conventions(),
                    args.common.games.points.unwrap_or_default(),
                ))?,
                console,
                shows_causes,
            );
        }
        ReportFormat::Csv => RowFormat::Csv(session.csv_style(&args.csv)),
        ReportFormat::Jsonl => RowFormat::JsonLines,
        ReportFormat::Xlsx => session.workbook()?,
        ReportFormat::Json => RowFormat::Json,
    };
    let report = Report { format, selection };
    summary::close(session.run(&report)?, console, shows_causes)
}
