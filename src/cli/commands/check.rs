//! `check`: the findings that should fail a CI run.

use crate::batch::Summary;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::options::{Common, General, finding};
use crate::cli::session::{Ended, Session};
use crate::cli::summary;
use crate::input::{Field, Options, advice};
use crate::output::{Check, CheckStyle, Tone, safe};
use crate::problem::{Finding, Findings, Severity, counted};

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

    /// Fail on every warning too
    #[arg(long)]
    strict: bool,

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

    let style = match args.common.format(args.format)? {
        CheckFormat::Text => CheckStyle::Text(session.palette()),
        CheckFormat::Github => CheckStyle::GitHub,
        CheckFormat::Junit => CheckStyle::JUnit,
        CheckFormat::Jsonl => CheckStyle::JsonLines,
    };
    if matches!(style, CheckStyle::Text(_)) && session.is_on_terminal() {
        session.shown.extend(
            [Severity::Unreadable].into_iter().chain(args.strict.then_some(Severity::Warning)),
        );
    }
    let check = Check {
        fail_on: args.fail_on.iter().copied().collect(),
        all: args.all,
        strict: args.strict,
        allow_empty: args.common.allow_empty,
        is_filed: !session.is_stdout(),
        style,
    };
    let options = session.audit.reader.options.clone();
    close(session.run(&check)?, &check, &options, console)
}

fn close<S>(
    ended: Ended<S>,
    check: &Check,
    options: &Options,
    console: &Console,
) -> Result<Exit, Error> {
    let (fail_on, is_unheard) = (check.fail_on, ended.is_unheard);
    let failing_warnings = if check.strict { ended.summary.warnings } else { 0 };
    let exit =
        ended.exit(fail_on).max(if failing_warnings > 0 { Exit::Findings } else { Exit::Clean });
    let summary = ended.commit()?;
    if is_unheard {
        return Ok(exit);
    }
    summary::counts(&summary, console);
    explain_limits(&summary, fail_on, console);
    name_unread_fields(&summary, options, console);
    let failing =
        failing_warnings + fail_on.iter().map(|finding| summary.totals.count(finding)).sum::<u64>();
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
}

/// Says which scores or reasons went unchecked, and how they would be read.
fn name_unread_fields(summary: &Summary, options: &Options, console: &Console) {
    let (signs, schema) = (&summary.signs, &options.schema);
    let scores = schema.unread_with("score");
    if !signs.has_scores && !scores.is_empty() {
        let cure = advice::score_options(&scores).unwrap_or_else(|| {
            format!("--field p1_score=NAME --field p2_score=NAME, from {}", scores.join(", "))
        });
        console.summarise(&format!(
            "no recorded score was checked; to read them, use {}",
            safe(&cure)
        ));
    }
    let reasons = schema.unread_with("reason");
    if signs.lack_reasons() || (!signs.has_reason && !reasons.is_empty()) {
        let cures: Vec<String> =
            reasons.chunks(1).map(|name| advice::option(Field::Reason, name)).collect();
        let cure =
            if cures.is_empty() { "--field reason=NAME".to_owned() } else { cures.join(" or ") };
        console.summarise(&format!(
            "no record gives a reason, so a wrongful forfeit cannot show; {} reads one",
            safe(&cure)
        ));
    }
}
