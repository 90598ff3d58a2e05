//! `report`: a row for each game.

use crate::cli::console::Console;
use crate::cli::options::flags::{Cli, Common, finding};
use crate::cli::session::Session;
use crate::cli::{Error, Exit, summary};
use crate::output::{Page, Report, Selection, Syntax, Table};
use crate::verdict::Finding;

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
    format: Option<Format>,

    /// Keep only the games with one of these findings
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = finding())]
    only: Vec<Finding>,

    /// Carry further fields, columns or tags of the input through
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    keep: Vec<String>,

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
    Html,
}

pub(in crate::cli) fn run(args: &Args, cli: &Cli, console: &Console) -> Result<Exit, Error> {
    let session = Session::new(&args.common, cli, console, &args.keep)?;
    let kept_names = session.audit.options.schema.kept_names().to_vec();
    let selection = Selection { only: args.only.iter().copied().collect(), kept_names };
    let shows_causes =
        session.is_stdout() && (args.only.is_empty() || args.only.contains(&Finding::Invalid));
    let syntax = match args.common.format(args.format)? {
        Format::Table => {
            let table = Table { selection, palette: session.palette() };
            return summary::close(session.run(&table)?, console, shows_causes);
        }
        Format::Html => {
            let options = |ruleset| args.common.in_force(ruleset);
            return summary::close(
                session.run(&Page::new(selection, &options))?,
                console,
                shows_causes,
            );
        }
        Format::Csv => Syntax::Csv,
        Format::Jsonl => Syntax::JsonLines,
        Format::Json => Syntax::Json,
    };
    let report = Report { format: session.rows(syntax, args.raw_text), selection };
    summary::close(session.run(&report)?, console, shows_causes)
}
