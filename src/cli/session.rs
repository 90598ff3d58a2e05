//! What all auditing commands do: open the output, run the pipeline, report problems, and close.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use super::console::Console;
use super::destination::Destination;
use super::exit::{Error, Exit};
use super::options::{Common, General};
use crate::batch::{Review, Summary};
use crate::input::Input;
use crate::output::{CsvStyle, Listed, Output, Palette};
use crate::pipeline::{Audit, Section};
use crate::problem::{Cause, Findings, Problem, Severity, counted};

pub struct Session<'a> {
    pub audit: Audit,
    common: &'a Common,
    console: &'a Console,
    inputs: Vec<Input>,
    destination: Destination,
    /// The exit code is a verdict on the whole batch, so the audit goes on if its reader has left.
    pub outlives_reader: bool,
    /// The output shows unreadable files to the user, so standard error need not.
    pub shows_unreadable: bool,
}

/// A run that has come to its end, with its output not yet in place.
pub struct Ended<S> {
    pub state: S,
    pub summary: Summary,
    /// The reader of the output left early, so nothing more is to be said.
    pub is_unheard: bool,
    /// Files were unreadable, or there were no games.
    is_incomplete: bool,
    destination: Destination,
}

/// The ordered end of the pipeline.
struct Delivery<'a, O: Output> {
    output: &'a O,
    state: O::State,
    destination: Destination,
    written: io::Result<()>,
    console: &'a Console,
    warnings: Listed,
    shows_unreadable: bool,
}

impl<'a> Session<'a> {
    pub fn new(
        common: &'a Common,
        general: &General,
        console: &'a Console,
        keep: &[String],
    ) -> Result<Self, Error> {
        let (audit, inputs) = (common.audit(general, keep), common.inputs()?);
        let destination = Destination::open(common.output.as_deref(), &inputs, &audit.reader)?;
        Ok(Session {
            audit,
            common,
            console,
            inputs,
            destination,
            outlives_reader: false,
            shows_unreadable: false,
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

    pub fn csv_style(&self, raw_text: bool) -> CsvStyle {
        CsvStyle { raw_text, on_terminal: self.destination.on_terminal }
    }

    pub fn run<O: Output>(self, output: &O) -> Result<Ended<O::State>, Error> {
        let Session {
            audit,
            common,
            console,
            inputs,
            destination,
            outlives_reader,
            shows_unreadable,
        } = self;
        let new_walk = || audit.reader.walk(inputs.clone(), destination.target());
        let mut walk = new_walk();
        console.start_progress(new_walk());

        let mut review = Review::new(common.base.is_some());
        let (state, warnings) = Default::default();
        let mut delivery = Delivery {
            output,
            state,
            destination,
            written: Ok(()),
            console,
            warnings,
            shows_unreadable,
        };
        let ran = audit.run(&mut walk, output, |sections| {
            for Section { notes, part } in sections {
                let ended_file = notes.end.as_ref().map(|_| notes.file.clone());
                delivery.take(&review.take(notes), part, ended_file.as_deref());
            }
            console
                .show_progress(audit.reader.bytes_read.load(Relaxed), review.summary.totals.games);
            let goes_on = delivery.written.is_ok() || (outlives_reader && delivery.is_unheard());
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        console.end_progress();
        ran?;

        let games = review.summary.totals.games;
        let never_met = audit.reader.options.schema.never_met().filter(|_| games > 0);
        let never_met = never_met.map(|option| Cause::FieldNeverMet { option: option.into() });
        delivery.finish(&review.close(never_met.chain(walk.passed_over())), &review.summary);
        let (is_unheard, summary) = (delivery.is_unheard(), review.summary);
        let Delivery { state, destination, written, .. } = delivery;
        let lacks_games = games == 0 && !common.allow_empty;
        if !is_unheard {
            written.map_err(|error| destination.error(error))?;
            if lacks_games && summary.unreadable == 0 {
                console.error("no game was found; if that is to be expected, use --allow-empty");
            }
        }
        let is_incomplete = summary.unreadable > 0 || lacks_games;
        Ok(Ended { state, summary, is_unheard, is_incomplete, destination })
    }
}

impl<O: Output> Delivery<'_, O> {
    fn take(&mut self, problems: &[Problem], part: O::Part, ended_file: Option<&str>) {
        problems.iter().for_each(|problem| self.output.problem(&mut self.state, problem));
        if self.written.is_ok() {
            let Destination { writer, on_terminal, .. } = &mut self.destination;
            self.written = self.console.make_way(*on_terminal, || {
                self.output.write(&mut self.state, part, writer)?;
                if *on_terminal { writer.flush() } else { Ok(()) }
            });
        }
        ended_file.inspect(|file| self.output.end_file(&mut self.state, file));
        problems.iter().for_each(|problem| self.say(problem));
    }

    fn finish(&mut self, problems: &[Problem], summary: &Summary) {
        if self.written.is_err() {
            return;
        }
        if self.warnings.more > 0 {
            self.console
                .warn(&format!("{} not listed", counted(self.warnings.more, "more warning")));
        }
        for problem in problems {
            self.output.problem(&mut self.state, problem);
            self.say(problem);
        }
        let writer = &mut self.destination.writer;
        self.written =
            self.output.finish(&mut self.state, summary, writer).and_then(|()| writer.flush());
    }

    fn say(&mut self, problem: &Problem) {
        let is_said = match problem.severity() {
            Severity::Unreadable => !self.shows_unreadable || self.written.is_err(),
            Severity::Warning => self.warnings.add(problem),
            Severity::Note | Severity::Finding(_) => true,
        };
        if is_said {
            self.console.problem(problem);
        }
    }

    fn is_unheard(&self) -> bool {
        self.written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    }
}

impl<S> Ended<S> {
    /// The exit code, where these findings count as failures.
    pub fn exit(&self, fail_on: Findings) -> Exit {
        match () {
            () if self.is_incomplete => Exit::Trouble,
            () if fail_on.iter().any(|finding| self.summary.totals.count(finding) > 0) => {
                Exit::Findings
            }
            () => Exit::Clean,
        }
    }

    /// Puts the output in place, unless the run failed without finding a game.
    pub fn commit(self) -> Result<Summary, Error> {
        if !self.is_incomplete || self.summary.totals.games > 0 {
            self.destination.commit()?;
        }
        Ok(self.summary)
    }
}
