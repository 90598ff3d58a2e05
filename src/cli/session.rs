//! What all auditing commands do: open the output, run the pipeline, report problems, and close.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::atomic::Ordering::Relaxed;

use super::console::Console;
use super::delivery::Delivery;
use super::destination::Destination;
use super::exit::{Error, Exit};
use super::options::{Common, CsvFlags, General};
use crate::batch::duplicates::Handling;
use crate::batch::{Circumstances, Review, Summary};
use crate::input::{FileId, Input, Kept, Scope, Walk};
use crate::mirror::Sieve;
use crate::output::{CsvStyle, Output, Palette, RowFormat};
use crate::pipeline::{Audit, Section};
use crate::problem::{Findings, Severity, counted};

const USUAL_EVIDENCE: f64 = 4.0;

pub struct Session<'a> {
    pub audit: Audit,
    common: &'a Common,
    console: &'a Console,
    scope: Scope,
    destination: Destination,
    /// The exit code is a verdict on the whole batch, so the audit goes on if its reader has left.
    pub outlives_reader: bool,
    /// It is an error if `--where` leaves no game.
    pub needs_a_game_left: bool,
    pub shows_voided_games: bool,
    /// The output shows problems of these severities to the user, so standard error need not.
    pub shown: Vec<Severity>,
}

/// A run that has come to its end, with its output not yet in place.
pub struct Ended<S> {
    pub state: S,
    pub summary: Summary,
    /// The reader of the output left early, so nothing more is to be said.
    pub is_unheard: bool,
    /// There was an error, or no game.
    pub is_incomplete: bool,
    /// Nothing of the output was written, because of that.
    pub is_withheld: bool,
    /// The settings file in force.
    pub settings: Option<String>,
    destination: Option<Destination>,
}

impl<'a> Session<'a> {
    pub fn new(common: &'a Common, general: &General, console: &'a Console) -> Result<Self, Error> {
        Session::of(common.audit(general, Kept::default(), &mut [])?, common, console)
    }

    pub fn of(audit: Audit, common: &'a Common, console: &'a Console) -> Result<Self, Error> {
        let mut scope = common.scope()?;
        let destination = Destination::open(common.output.as_deref(), &scope, &audit.reader)?;
        scope.outputs = destination.files();
        let mut session = Session {
            audit,
            common,
            console,
            scope,
            destination,
            outlives_reader: false,
            needs_a_game_left: false,
            shows_voided_games: false,
            shown: Vec::new(),
        };
        if let Some(settings) = &common.config {
            session.protect(settings, "the settings file")?;
        }
        Ok(session)
    }

    /// Keeps one of the project's own files from being written to, and from being taken for a log.
    pub fn protect(&mut self, path: &Path, kind: &'static str) -> Result<(), Error> {
        self.scope.outputs.extend(FileId::of_path(path));
        match self.destination.writes_to(path) {
            true => Err(Error::OutputIsKept(path.display().to_string(), kind)),
            false => Ok(()),
        }
    }

    /// Has every game screened, which other runs need not pay for.
    pub fn screen_games(&mut self) -> Sieve {
        let rules = &mut self.audit.rules;
        *rules.sieve.insert(Sieve {
            counted: rules.symmetries,
            threshold: self.common.rules.evidence.map_or(USUAL_EVIDENCE, |it| it.0),
        })
    }

    pub fn is_stdout(&self) -> bool {
        self.destination.is_stdout
    }

    pub fn is_on_terminal(&self) -> bool {
        self.destination.on_terminal
    }

    pub fn palette(&self) -> Palette {
        self.console.data_palette(self.destination.is_stdout)
    }

    /// A workbook is no text, and would garble a terminal.
    pub fn workbook(&self) -> Result<RowFormat, Error> {
        if self.is_on_terminal() { Err(Error::WorkbookOnTerminal) } else { Ok(RowFormat::Workbook) }
    }

    pub fn csv_style(&self, flags: &CsvFlags) -> CsvStyle {
        CsvStyle {
            raw_text: flags.raw_text,
            bom: flags.bom,
            on_terminal: self.destination.on_terminal,
        }
    }

    pub fn run<O: Output>(self, output: &O) -> Result<Ended<O::State>, Error> {
        self.run_from(output, O::State::default())
    }

    /// Runs an output whose state has been prepared.
    pub fn run_from<O: Output>(
        self,
        output: &O,
        state: O::State,
    ) -> Result<Ended<O::State>, Error> {
        let Session {
            mut audit,
            common,
            console,
            scope,
            destination,
            outlives_reader,
            needs_a_game_left,
            shows_voided_games,
            shown,
        } = self;
        if O::GIVES_TOTALS && audit.duplicates.handling == Handling::Settle {
            audit.duplicates.handling = Handling::SettleOrRefuse;
        }
        console.start_progress(scope.clone());
        let (progress, exclusions) = (scope.progress.clone(), scope.exclusions.clone());
        let has_several_files =
            scope.inputs.len() > 1 || scope.inputs.iter().filter_map(Input::path).any(Path::is_dir);
        let mut review =
            Review::new(Circumstances { may_be_empty: common.allow_empty, has_several_files });
        let mut delivery = Delivery::new(output, state, destination, console, shown);
        let ran = audit.run(Walk::new(scope), output, |Section { notes, part, .. }| {
            let (file, continuation) = (notes.file.clone(), notes.continuation);
            delivery.take(&file, &review.take(notes), part, continuation);
            console.show_progress(progress.load(Relaxed), review.summary.totals.games);
            let goes_on = delivery.written.is_ok() || (outlives_reader && delivery.is_unheard());
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        console.end_progress();
        ran?;

        let mut of_output = output.closing_problems(&mut delivery.state, &review.summary);
        of_output.extend(common.input_tables.unused(&exclusions));
        let problems = review.close(&audit.rulings, of_output);
        if let Some(problem) = problems.iter().find(|it| it.severity() == Severity::Unanswerable) {
            return Err(problem.cause.clone().into());
        }
        delivery.close(&problems);
        let left_out = review.summary.left_out + review.summary.void;
        let lacks_games = review.summary.totals.games == 0
            && (left_out == 0 || needs_a_game_left)
            && !(shows_voided_games && review.summary.void > 0)
            && !common.allow_empty;
        let is_incomplete = review.summary.has_errors() || lacks_games;
        let is_withheld = O::IS_ALL_OR_NOTHING && is_incomplete;
        if !is_withheld {
            delivery.finish(&review.summary);
        }
        let (is_unheard, summary) = (delivery.is_unheard(), review.summary);
        let Delivery { state, destination, written, .. } = delivery;
        if !is_unheard {
            written.map_err(|error| destination.error(error))?;
            if lacks_games && !summary.has_errors() {
                let lack = match left_out {
                    0 => "no game was found".to_owned(),
                    _ => format!("--where leaves none of {}", counted(left_out, "game")),
                };
                console.error(&format!("{lack}; if that is to be expected, use --allow-empty"));
            }
        }
        Ok(Ended {
            settings: common.config.as_ref().map(|path| path.display().to_string()),
            state,
            summary,
            is_unheard,
            is_incomplete,
            is_withheld,
            destination: Some(destination),
        })
    }
}

impl<S> Ended<S> {
    /// The exit code, where these findings count as failures.
    pub fn exit(&self, fail_on: Findings) -> Exit {
        if self.is_incomplete {
            return Exit::Trouble;
        }
        let has_failed = fail_on.iter().any(|finding| self.summary.totals.count(finding) > 0);
        if has_failed { Exit::Findings } else { Exit::Clean }
    }

    /// Whether the run failed without finding a game.
    pub fn is_fruitless(&self) -> bool {
        self.is_incomplete && self.summary.totals.games == 0
    }

    /// Puts the output in place.
    pub fn commit(&mut self) -> Result<(), Error> {
        self.destination.take().map_or(Ok(()), Destination::commit)
    }
}
