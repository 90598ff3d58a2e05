//! `report`: a row for each game.

use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::options::{Common, CsvFlags, General, finding};
use crate::cli::session::Session;
use crate::cli::summary;
use crate::input::Asker;
use crate::output::{Page, Report, RowFormat, Selection, Table};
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

    /// Keep only the games with one of these findings
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = finding())]
    only: Vec<Finding>,

    /// Carry further fields, columns or tags of the input through
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keep: Vec<String>,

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
}

pub fn run(args: &Args, general: &General, console: &Console) -> Result<Exit, Error> {
    let mut session = Session::new(&args.common, general, console, &args.keep)?;
    let kept_names = session.audit.reader.options.schema.kept_names(Asker::Keep);
    let selection = Selection { only: args.only.iter().copied().collect(), kept_names };
    let shows_causes =
        session.is_stdout() && (args.only.is_empty() || args.only.contains(&Finding::Invalid));
    let format = match args.common.format(args.format)? {
        ReportFormat::Table => {
            let table = Table::new(selection, session.palette());
            return summary::close(session.run(&table)?, console, shows_causes);
        }
        ReportFormat::Html => {
            let options = |ruleset: &_| args.common.in_force(ruleset);
            session.screen_games();
            return summary::close(
                session.run(&Page::new(selection, &options, args.title.as_deref()))?,
                console,
                shows_causes,
            );
        }
        ReportFormat::Csv => RowFormat::Csv(session.csv_style(&args.csv)),
        ReportFormat::Jsonl => RowFormat::JsonLines,
        ReportFormat::Json => RowFormat::Json,
    };
    let report = Report { format, selection };
    summary::close(session.run(&report)?, console, shows_causes)
}
