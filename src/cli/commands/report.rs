//! `report`: a row for each game.

use clap::builder::TypedValueParser;

use crate::batch::Key;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::options::{Common, CsvFlags, General, one_of};
use crate::cli::session::Session;
use crate::cli::summary;
use crate::input::{Asker, Kept};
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

    /// Keep only the games with one of these findings, or with a corrected result
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = only())]
    only: Vec<Only>,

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

#[derive(Clone, Copy, Debug, PartialEq)]
enum Only {
    Finding(Finding),
    Corrected,
}

fn only() -> impl TypedValueParser<Value = Only> {
    let findings = Finding::ALL.map(|finding| (finding.name(), Only::Finding(finding)));
    one_of(findings.into_iter().chain([("corrected", Only::Corrected)]).collect())
}

pub fn run(mut args: Args, general: &General, console: &Console) -> Result<Exit, Error> {
    args.common.add_settings()?;
    // These come first, as their places are those of the report's kept columns.
    let mut kept = Kept::default();
    args.keep.iter().for_each(|name| _ = kept.keep(name, Asker::Keep));
    let selection = Selection {
        only: Finding::ALL
            .into_iter()
            .filter(|&it| args.only.contains(&Only::Finding(it)))
            .collect(),
        corrected: args.only.contains(&Only::Corrected),
        kept_names: kept.names(Asker::Keep),
    };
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
            let options = |ruleset: &_, coordinates| args.common.in_force(ruleset, coordinates);
            session.screen_games();
            return summary::close(
                session.run(&Page::new(
                    selection,
                    &options,
                    args.title.as_deref(),
                    Key::player(args.common.conventions()),
                    args.common.games.points.unwrap_or_default(),
                ))?,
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
