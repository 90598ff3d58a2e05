//! `check`: the findings that should fail a CI run.

use crate::batch::Summary;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::options::{Common, General, finding};
use crate::cli::session::{Ended, Session};
use crate::cli::summary;
use crate::output::{Check, CheckStyle, Tone};
use crate::problem::{Finding, Findings, counted};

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
    format: Option<CheckFormat>,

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
enum CheckFormat {
    #[default]
    Text,
    Github,
    Junit,
    Jsonl,
}

pub fn run(args: &Args, general: &General, console: &Console) -> Result<Exit, Error> {
    let mut session = Session::new(&args.common, general, console, &[])?;
    session.outlives_reader = true;
    let (fail_on, all) = (args.fail_on.iter().copied().collect(), args.all);
    let style = match args.common.format(args.format)? {
        CheckFormat::Text => CheckStyle::Text(session.palette()),
        CheckFormat::Github => CheckStyle::GitHub,
        CheckFormat::Junit => CheckStyle::JUnit { allow_empty: args.common.allow_empty },
        CheckFormat::Jsonl => CheckStyle::JsonLines,
    };
    session.shows_unreadable = matches!(style, CheckStyle::Text(_)) && session.is_on_terminal();
    close(session.run(&Check { fail_on, all, style })?, fail_on, console)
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
