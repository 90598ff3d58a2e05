//! What all auditing commands do: open the output, run the pipeline, warn, and close.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;

use super::console::Console;
use super::destination::Destination;
use super::options::flags::{Cli, Common};
use super::watch::Watch;
use super::{Error, Exit};
use crate::batch::{Merge, Summary};
use crate::input::{Input, Walk};
use crate::output::{Output, Palette, RowFormat, Syntax, counted, safe};
use crate::pipeline::Audit;
use crate::verdict::Findings;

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

impl<'a> Session<'a> {
    pub fn new(
        common: &'a Common,
        cli: &Cli,
        console: &'a Console,
        keep: &[String],
    ) -> Result<Self, Error> {
        let (audit, inputs) = (common.audit(cli, keep), common.inputs()?);
        let destination = Destination::open(common.output.as_deref(), &inputs, &audit.options)?;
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

    pub fn rows(&self, syntax: Syntax, raw_text: bool) -> RowFormat {
        RowFormat { syntax, raw_text, on_terminal: self.destination.on_terminal }
    }

    pub fn run<O: Output>(mut self, output: &O) -> Result<Ended<O::State>, Error> {
        let new_walk = || Walk::new(self.inputs.clone(), self.destination.target());
        let (mut walk, console) = (new_walk(), self.console);
        console.start_progress(new_walk());

        let (mut state, mut summary, mut written) =
            (O::State::default(), Summary::default(), Ok(()));
        let (on_terminal, writer) = (self.destination.on_terminal, &mut self.destination.writer);
        let mut watch = Watch::new(console, self.common.base.is_some());
        let ran = self.audit.run(&mut walk, output, |batch| {
            summary.merge(batch.summary);
            if written.is_ok() {
                written = console.make_way(on_terminal, || {
                    output.write(&mut state, batch.part, writer)?;
                    if on_terminal { writer.flush() } else { Ok(()) }
                });
            }
            for notes in batch.notes {
                watch.take(notes, &mut summary, self.shows_unreadable && written.is_ok());
            }
            console.show_progress(self.audit.bytes_read.load(Relaxed), summary.totals.games);
            let goes_on = written.is_ok() || (self.outlives_reader && is_closed_pipe(&written));
            if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        console.end_progress();
        ran?;
        if written.is_ok() {
            watch.close(&mut summary, &self.audit.options.schema);
        }

        let written = written
            .and_then(|()| output.finish(&mut state, &summary, writer))
            .and_then(|()| writer.flush());
        let is_unheard = is_closed_pipe(&written);
        if !is_unheard {
            written.map_err(|error| self.destination.error(error))?;
            self.say_what_was_not_read(&summary, &walk);
        }
        let is_incomplete =
            summary.unreadable > 0 || (summary.totals.games == 0 && !self.common.allow_empty);
        Ok(Ended { state, summary, is_unheard, is_incomplete, destination: self.destination })
    }

    fn say_what_was_not_read(&self, summary: &Summary, walk: &Walk) {
        let console = self.console;
        if let (count @ 1.., names) = &walk.passed_over {
            let more = if *count > names.len() as u64 { ", …" } else { "" };
            let (files, names) = (counted(*count, "file"), safe(&names.join(", ")).into_owned());
            console
                .line(&format!("note: passed over {files} with no log's extension: {names}{more}"));
        }
        if summary.totals.games == 0 && !self.common.allow_empty && summary.unreadable == 0 {
            console.error("no game was found; if that is to be expected, use --allow-empty");
        }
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

fn is_closed_pipe(written: &io::Result<()>) -> bool {
    written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
