//! `check`: the findings that should fail a CI run.

use std::mem::take;

use super::check_limits::explain_grounds;
use crate::batch::baseline::Baseline;
use crate::batch::duplicates::Handling;
use crate::cli::baseline_file::BaselineFile;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::options::{CheckOptions, Common, General};
use crate::cli::session::{Ended, Session};
use crate::cli::summary;
use crate::input::Globs;
use crate::output::{Check, CheckState, CheckStyle, Tone, safe, stale_entry};
use crate::problem::{Finding, Findings, Severity, counted};

const EXAMPLES: &str = "\
Examples:
  mirror-audit check logs/
  mirror-audit check logs/ --all --format github
  mirror-audit check logs/ --fail-on forfeit,invalid -o junit.xml
  mirror-audit check logs/ --baseline mirror-audit.baseline --update-baseline";

const USUAL_FAILURES: [Finding; 5] = [
    Finding::MissedForfeit,
    Finding::WrongfulForfeit,
    Finding::Mismatch,
    Finding::Invalid,
    Finding::Unexplained,
];

const MAX_STALE_LISTED: usize = 20;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The output format [default: text]
    #[arg(long)]
    format: Option<CheckFormat>,

    #[command(flatten)]
    options: CheckOptions,

    /// List the other findings too
    #[arg(long)]
    all: bool,

    /// Write the failing findings to the baseline, and drop its stale entries
    #[arg(long)]
    update_baseline: bool,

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

pub fn run(mut args: Args, general: &General, console: &Console) -> Result<Exit, Error> {
    args.common.add_settings()?;
    args.options = take(&mut args.options).over(take(&mut args.common.settings.check));
    args.common.allow_empty |= args.options.allow_empty;
    let file = args.options.baseline.as_deref().map(BaselineFile::read).transpose()?;
    let baseline = parse_baseline(&args, file.as_ref())?;
    let mut session = Session::new(&args.common, general, console)?;
    if args.common.games.duplicates.is_none() {
        // Entries for duplicates would go stale if nothing looked for them.
        let compares = args.options.strict
            || args.all
            || baseline.as_ref().is_some_and(|it| it.has_entries_for("duplicate"));
        session.audit.duplicates.handling = if compares { Handling::Warn } else { Handling::Off };
    }
    session.outlives_reader = true;
    session.needs_a_game_left = true;
    if let Some(path) = &args.options.baseline {
        session.protect(path, "a baseline")?;
    }
    let style = match args.common.format(args.format)? {
        CheckFormat::Text => CheckStyle::Text(session.palette()),
        CheckFormat::Github => CheckStyle::GitHub,
        CheckFormat::Junit => CheckStyle::JUnit,
        CheckFormat::Jsonl => CheckStyle::JsonLines,
    };
    if matches!(style, CheckStyle::Text(_)) && session.is_on_terminal() {
        session.shown.extend([Severity::Unreadable, Severity::Refusal]);
    }
    // As findings they are in the output, unless the baseline excuses them.
    session.shown.extend(
        (args.options.strict && (session.is_on_terminal() || baseline.is_some()))
            .then_some(Severity::Warning),
    );
    let check = Check {
        fail_on: match &args.options.fail_on[..] {
            [] => USUAL_FAILURES.into_iter().collect(),
            listed => listed.iter().copied().collect(),
        },
        all: args.all,
        strict: args.options.strict,
        allow_empty: args.common.allow_empty,
        is_filed: !session.is_stdout(),
        baseline: args.options.baseline.as_ref().map(|path| path.display().to_string()),
        updates: args.update_baseline,
        style,
    };
    let mut ended = session.run_from(&check, CheckState::new(baseline))?;
    ended.commit()?;
    let exit = ended.exit(Findings::default()).max(if ended.state.failing > 0 {
        Exit::Findings
    } else {
        Exit::Clean
    });
    if let (Some(file), Some(baseline), true, Exit::Clean) =
        (&file, &ended.state.baseline, check.updates, exit)
    {
        file.replace(&baseline.updated())?;
    }
    if !ended.is_unheard {
        summary::counts(&ended.summary, ended.settings.as_deref(), console);
        explain_grounds(&ended.summary, check.fail_on, console);
        explain_baseline(&ended, &check, console);
        let (tone, verdict) = match exit {
            Exit::Clean => (Tone::Green, "check passed".to_owned()),
            Exit::Findings => (
                Tone::Alarm,
                format!("check failed on {}", counted(ended.state.failing, "finding")),
            ),
            Exit::Trouble => (Tone::Alarm, "check failed: the audit is incomplete".to_owned()),
        };
        console.summarise(&console.palette.paint(tone, &verdict));
    }
    Ok(exit)
}

fn parse_baseline(args: &Args, file: Option<&BaselineFile>) -> Result<Option<Baseline>, Error> {
    let Some((path, file)) = args.options.baseline.as_ref().zip(file) else {
        return if args.update_baseline { Err(Error::NoBaselineNamed) } else { Ok(None) };
    };
    let name = path.display().to_string();
    let text = match file.text() {
        None if !args.update_baseline => return Err(Error::NoBaseline(name)),
        text => text.filter(|text| !(args.update_baseline && text.is_empty())),
    };
    let exclusions = Globs::new(args.common.sources.exclude.clone());
    let baseline = Baseline::new(path, text.as_deref(), &args.common.paths, exclusions);
    baseline.map(Some).map_err(|flaw| Error::Baseline(name, flaw))
}

fn explain_baseline(ended: &Ended<CheckState>, check: &Check, console: &Console) {
    let (Some(name), Some(baseline)) = (&check.baseline, &ended.state.baseline) else { return };
    // A file that could not be read to its end may still hold what its entries are for.
    let stale = if ended.is_incomplete { Vec::new() } else { baseline.stale() };
    let entries =
        |count: usize| format!("{count} {}", if count == 1 { "entry" } else { "entries" });
    let line = match (check.updates, ended.is_incomplete) {
        (true, true) => format!("{name} was left as it was"),
        (true, false) => format!(
            "updated {name}: added {}, dropped {} as stale, moved {} to another file",
            entries(baseline.accepted()),
            stale.len(),
            baseline.moved
        ),
        (false, _) => {
            for entry in stale.iter().take(MAX_STALE_LISTED) {
                console.line(&format!(
                    "note: {}",
                    safe(&format!("{name}:{}: {}", entry.line, stale_entry(entry)))
                ));
            }
            let stale = if stale.is_empty() {
                String::new()
            } else {
                format!("; {} stale, which --update-baseline drops", entries(stale.len()))
            };
            let moved = match baseline.moved {
                0 => String::new(),
                count => format!(
                    "; {} had moved to another file, which --update-baseline records",
                    counted(count as u64, "finding")
                ),
            };
            format!(
                "the baseline {name} excused {}{stale}{moved}",
                counted(ended.state.excused, "finding")
            )
        }
    };
    console.summarise(&safe(&line));
    if baseline.is_of_an_earlier_version && !check.updates {
        console.summarise(&safe(&format!(
            "{name} is of an earlier version, so an edit to an accepted game goes unnoticed; run this command once with --update-baseline"
        )));
    }
}
