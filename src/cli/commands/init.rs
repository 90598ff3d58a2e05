//! `init`: works out the settings, writes them, and proves them by an audit.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use clap::parser::ValueSource;

use super::init_report;
use crate::batch::{ProjectPaths, Summary};
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::options::settings::{self, Settings};
use crate::cli::options::{
    Common, GameOptions, General, ReadingOptions, RuleOptions, SourceOptions,
};
use crate::cli::session::Session;
use crate::cli::staged::Staged;
use crate::cli::summary;
use crate::init::{self, Certainty, Context, Holds, Typed};
use crate::input::{FileId, Kept, Scope, Walk};
use crate::output::{Output, safe};
use crate::problem::{Cause, counted, typed};
use crate::verdict::{Trace, Verdict};

const EXAMPLES: &str = "\
Examples:
  mirror-audit init logs/
  mirror-audit init logs/ --encoding windows-1252 --points 3,1,0

Exit codes:
  0  the audit now runs with no error, and no question is open
  1  a question is open, the audit has an error, or lines are still to be added
  2  no game was found, or the input could not be read";

const HEADING: &str =
    "# How mirror-audit reads these logs. Each setting stands under its evidence.\n";

/// Logs of more bytes than this are not audited whole. A compressed byte counts for several.
const MAX_PROVED: u64 = 100 << 20;
const PER_COMPRESSED_BYTE: u64 = 10;

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Files or folders [default: this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The settings file to write, or to start from [default: the nearest mirror-audit.toml, or a new one here]
    #[arg(long, value_name = "FILE", help_heading = "General", hide_short_help = true)]
    config: Option<PathBuf>,

    #[command(flatten)]
    games: GameOptions,

    #[command(flatten)]
    rules: RuleOptions,

    #[command(flatten)]
    reading: ReadingOptions,

    #[command(flatten)]
    sources: SourceOptions,
}

pub fn run(
    args: Args,
    matches: &ArgMatches,
    general: &General,
    console: &Console,
) -> Result<Exit, Error> {
    let Args { mut paths, config, games, rules, reading, sources } = args;
    paths.extend(paths.is_empty().then(|| ".".into()));
    let file = config.or_else(settings::find).unwrap_or(settings::NAME.into());
    let exists = file.exists();
    let fresh = || Common { paths: paths.clone(), config: Some(file.clone()), ..Common::default() };
    let stored = || if exists { Settings::read(&file) } else { Ok(Settings::default()) };

    let mut common = Common { games, rules, reading, sources, ..fresh() };
    common.lay_over(stored()?, &file);
    let audit = common.audit(general, Kept::default(), &mut [])?;
    let mut scope = common.scope()?;
    scope.outputs.extend(FileId::of_path(&file));
    let (readings, problems) = init::study(
        &audit.reader,
        Walk::new(scope.clone()),
        Context { rules: audit.rules, reach: audit.reach },
    );
    print(&init_report::describe(&readings, console.data_palette(true)))?;
    if readings.iter().all(|it| it.holds == Holds::NoGames) {
        problems.iter().take(5).for_each(|problem| console.problem(problem));
        console.error("no games were found, so no settings were written. If the logs have moves, name them with --field moves=NAME");
        return Ok(Exit::Trouble);
    }

    let text =
        init::settings_text(&typed_options(matches), &readings, &ProjectPaths::new(&file), exists);
    if text.contains(char::REPLACEMENT_CHARACTER) {
        let cause = Cause::not_utf8();
        console.error(&format!(
            "no settings were written, as names in the logs cannot be read: {cause}"
        ));
        return Ok(Exit::Trouble);
    }
    let name = safe(&file.display().to_string()).into_owned();
    let has_settings = text.lines().any(|line| {
        !line.is_empty() && !line.starts_with(['#', '[']) && !line.starts_with("path = ")
    });
    let questions = readings
        .iter()
        .flat_map(|it| &it.settings)
        .filter(|it| it.certainty == Certainty::Question)
        .count();
    let has_lines_to_add = exists && (has_settings || questions > 0);
    let shown: String = text.lines().map(|line| format!("{}\n", safe(line))).collect();
    match (exists, text.is_empty()) {
        (true, true) => print(&format!("{name} needs no change.\n"))?,
        (true, false) => {
            let (for_the_top, for_the_end) =
                shown.split_at(shown.find("\n[[input]]\n").unwrap_or(shown.len()));
            print(&format!("{name} was left as it is.\n"))?;
            let verb = if has_lines_to_add { "Add" } else { "If you like, add" };
            for (lines, place) in [(for_the_top, "very top"), (for_the_end, "end")] {
                if !lines.trim().is_empty() {
                    print(&format!("{verb} these lines at its {place}:\n{lines}\n"))?;
                }
            }
        }
        (false, _) => {
            write_new(&file, &format!("{HEADING}{text}"))?;
            print(&format!(
                "Wrote {name}{}\n{shown}\n",
                if text.is_empty() { ". These logs need no setting." } else { ":" }
            ))?;
        }
    }

    let mut proved = fresh();
    proved.lay_over(stored()?.with(Settings::of_text(&text, &file)?), &file);
    let has_errors = match is_too_large(&scope) {
        true => {
            console.summarise("the logs are too large to audit here, or cannot be read twice, so only the sample was tried");
            problems.iter().for_each(|problem| console.problem(problem));
            !problems.is_empty()
        }
        false => prove(&proved, general, console)?,
    };
    Ok(conclude(questions, has_errors, has_lines_to_add, &paths, console)
        .max(if problems.is_empty() { Exit::Clean } else { Exit::Trouble }))
}

fn conclude(
    questions: usize,
    has_errors: bool,
    has_lines_to_add: bool,
    paths: &[PathBuf],
    console: &Console,
) -> Exit {
    let paths: Vec<String> =
        paths.iter().map(|path| typed(&path.display().to_string()).into_owned()).collect();
    let (exit, step, command) = match () {
        () if questions > 0 => (
            Exit::Findings,
            format!(
                "{}answer {} in the settings by removing a #, and then run",
                if has_lines_to_add { "add the lines above, " } else { "" },
                counted(questions as u64, "question")
            ),
            "init",
        ),
        () if has_errors => (
            Exit::Findings,
            "settle the errors above in the settings, and then run".to_owned(),
            "init",
        ),
        () if has_lines_to_add => {
            (Exit::Findings, "add the lines above, and then run".to_owned(), "check")
        }
        () => (Exit::Clean, "run".to_owned(), "check"),
    };
    console.summarise(&safe(&format!("next, {step}: mirror-audit {command} {}", paths.join(" "))));
    exit
}

/// Audits the logs as the standings would, and returns whether that met an error.
fn prove(common: &Common, general: &General, console: &Console) -> Result<bool, Error> {
    let ended = Session::new(common, general, console)?.run(&Proof)?;
    summary::counts(&ended.summary, None, console);
    Ok(ended.is_incomplete)
}

fn is_too_large(scope: &Scope) -> bool {
    let mut bytes = 0;
    let has_a_pipe = scope
        .inputs
        .iter()
        .any(|input| input.path().is_none_or(|path| !path.is_file() && !path.is_dir()));
    has_a_pipe
        || scope.files().any(|file| {
            let is_compressed = file.path().extension().is_some_and(|it| {
                ["gz", "tgz", "zst", "bz2", "xz", "zip", "xlsx"].iter().any(|known| it == *known)
            });
            bytes += file.metadata().map_or(0, |it| it.len())
                * if is_compressed { PER_COMPRESSED_BYTE } else { 1 };
            bytes > MAX_PROVED
        })
}

/// The options that were typed and that a settings file can hold.
fn typed_options(matches: &ArgMatches) -> Vec<Typed> {
    let typed = |(id, long): (clap::Id, String)| {
        let values = matches
            .get_raw(id.as_str())
            .filter(|_| matches.value_source(id.as_str()) == Some(ValueSource::CommandLine))?;
        Some((long, values.map(|value| value.to_string_lossy().into_owned()).collect()))
    };
    settings::top_level_flags().into_iter().filter_map(typed).collect()
}

fn write_new(file: &Path, text: &str) -> Result<(), Error> {
    let written = Staged::new(file).and_then(|mut staged| {
        staged.file.write_all(text.as_bytes()).and_then(|()| staged.create())
    });
    written.map_err(|error| Error::Write(file.display().to_string(), error))
}

fn print(text: &str) -> Result<(), Error> {
    super::print(|out| out.write_all(text.as_bytes())).map(drop)
}

/// An output of totals that writes nothing.
struct Proof;

impl Output for Proof {
    type Part = ();
    type State = ();
    const GIVES_TOTALS: bool = true;

    fn add(&self, (): &mut (), _: &Verdict, _: &dyn Fn() -> Trace) {}

    fn has_standings(&self) -> bool {
        true
    }

    fn write(&self, (): &mut (), (): (), _: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }

    fn finish(&self, (): &mut (), _: &Summary, _: &mut dyn Write) -> io::Result<()> {
        Ok(())
    }
}
