//! The ordered end of the pipeline: hands each part to the output, and each problem to whoever shows it.

use std::io::{self, Write};

use super::console::Console;
use super::destination::Destination;
use crate::batch::Summary;
use crate::output::{Listed, Output};
use crate::problem::{Problem, Severity, counted};

pub struct Delivery<'a, O: Output> {
    output: &'a O,
    pub state: O::State,
    pub destination: Destination,
    /// Once this is an error, the output is still shown everything, and writes to nowhere.
    pub written: io::Result<()>,
    console: &'a Console,
    warnings: Listed,
    /// The output shows problems of these severities to the user, so the console need not.
    shown: Vec<Severity>,
}

impl<'a, O: Output> Delivery<'a, O> {
    pub fn new(
        output: &'a O,
        state: O::State,
        destination: Destination,
        console: &'a Console,
        shown: Vec<Severity>,
    ) -> Self {
        Delivery {
            output,
            state,
            destination,
            written: Ok(()),
            console,
            warnings: Listed::default(),
            shown,
        }
    }

    pub fn take(
        &mut self,
        problems: &[Problem],
        part: O::Part,
        ended_file: Option<&str>,
        is_idle: bool,
    ) {
        problems.iter().for_each(|problem| self.output.problem(&mut self.state, problem));
        let must_flush = is_idle || self.destination.on_terminal;
        self.write(|output, state, out| {
            output.write(state, part, out)?;
            if is_idle {
                output.idle(state, out)?;
            }
            if must_flush { out.flush() } else { Ok(()) }
        });
        ended_file.inspect(|file| self.output.end_file(&mut self.state, file));
        problems.iter().for_each(|problem| self.say(problem));
    }

    pub fn pass_over(&mut self, file: &str) {
        self.output.pass_over(&mut self.state, file);
    }

    /// `problems` are those of the whole batch.
    pub fn finish(&mut self, problems: &[Problem], summary: &Summary) {
        let is_heard = self.written.is_ok();
        for problem in problems {
            self.output.problem(&mut self.state, problem);
            if is_heard {
                self.say(problem);
            }
        }
        if self.warnings.more > 0 && is_heard {
            self.console
                .warn(&format!("{} not listed", counted(self.warnings.more, "more warning")));
        }
        self.write(|output, state, out| {
            output.finish(state, summary, out).and_then(|()| out.flush())
        });
    }

    /// Whether the reader of the output has left early.
    pub fn is_unheard(&self) -> bool {
        self.written.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    }

    fn write(&mut self, write: impl FnOnce(&O, &mut O::State, &mut dyn Write) -> io::Result<()>) {
        let Destination { writer, on_terminal, .. } = &mut self.destination;
        match self.written {
            Ok(()) => {
                self.written = self
                    .console
                    .make_way(*on_terminal, || write(self.output, &mut self.state, writer))
            }
            Err(_) => _ = write(self.output, &mut self.state, &mut io::sink()),
        }
    }

    fn say(&mut self, problem: &Problem) {
        let is_said = match problem.severity() {
            severity if self.shown.contains(&severity) && self.written.is_ok() => false,
            Severity::Warning => self.warnings.add(problem),
            _ => true,
        };
        if is_said {
            self.console.problem(problem);
        }
    }
}
