//! `check`: the findings that should fail a CI run.

use crate::batch::Summary;
use crate::cli::console::Console;
use crate::cli::options::flags::{Cli, Common, finding};
use crate::cli::session::{Ended, Session};
use crate::cli::{Error, Exit, summary};
use crate::output::{Check, CheckFormat, JUnit, Tone, counted};
use crate::verdict::{Finding, Findings};

const EXAMPLES: &str = "\
Examples:
  mirror-audit check logs/
  mirror-audit check logs/ --all --format github
  mirror-audit check logs/ --fail-on forfeit,invalid -o junit.xml";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The output format [default: text]
    #[arg(long)]
    format: Option<Format>,

    /// The findings that fail the run
    #[arg(long, value_name = "A,B", value_delimiter = ',', value_parser = finding())]
    #[arg(default_value = "missed-forfeit,wrongful-forfeit,mismatch,invalid")]
    fail_on: Vec<Finding>,

    /// List the other findings too
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Github,
    Junit,
    Jsonl,
}

pub(in crate::cli) fn run(args: &Args, cli: &Cli, console: &Console) -> Result<Exit, Error> {
    let mut session = Session::new(&args.common, cli, console, &[])?;
    session.outlives_reader = true;
    let (fail_on, all) = (args.fail_on.iter().copied().collect(), args.all);
    let format = match args.common.format(args.format)? {
        Format::Junit => {
            let format = JUnit { allow_empty: args.common.allow_empty };
            return close(session.run(&Check { fail_on, all, format })?, fail_on, console);
        }
        Format::Text => CheckFormat::Text(session.palette()),
        Format::Github => CheckFormat::GitHub,
        Format::Jsonl => CheckFormat::JsonLines,
    };
    session.shows_unreadable = matches!(format, CheckFormat::Text(_)) && session.is_on_terminal();
    close(session.run(&Check { fail_on, all, format })?, fail_on, console)
}

fn close<S>(ended: Ended<S>, fail_on: Findings, console: &Console) -> Result<Exit, Error> {
    let (exit, is_unheard) = (ended.exit(fail_on), ended.is_unheard);
    let summary = ended.commit()?;
    if is_unheard {
        return Ok(exit);
    }
    summary::counts(&summary, console);
    explain_limits(&summary, fail_on, console);
    let failing = fail_on.iter().map(|finding| summary.totals.count(finding)).sum();
    let (tone, verdict) = match exit {
        Exit::Clean => (Tone::Green, "check passed".to_owned()),
        Exit::Findings => (Tone::Alarm, format!("check failed on {}", counted(failing, "finding"))),
        Exit::Trouble => (Tone::Alarm, "check failed: the audit is incomplete".to_owned()),
    };
    console.summarise(&console.palette.paint(tone, &verdict));
    Ok(exit)
}

/// Says what did not fail the check, and what the records gave it no means to test.
fn explain_limits(summary: &Summary, fail_on: Findings, console: &Console) {
    let unchecked = summary.signs.forfeits_with_no_result;
    let sound =
        summary.totals.count(Finding::Forfeit) - summary.totals.count(Finding::MissedForfeit);
    if sound > 0 && !fail_on.contains(Finding::Forfeit) {
        let forfeits =
            counted(sound, if unchecked > 0 { "forfeit" } else { "properly enforced forfeit" });
        console.summarise(&format!(
            "{forfeits} did not fail the check; --fail-on forfeit fails on them"
        ));
    }
    if unchecked > 0 {
        let forfeits = counted(unchecked, "forfeit");
        console.summarise(&format!(
            "only the moves were checked in {forfeits} with no recorded result; --field result=NAME reads one"
        ));
    }
    if summary.signs.lack_reasons() {
        console.summarise(
            "no record gives a reason, so a wrongful forfeit cannot show; --field reason=NAME reads one",
        );
    }
}
