//! The ordered end of the pipeline: hands each part to the output, and each problem to whoever shows it.

use std::io::{self, BufReader, BufWriter, Seek, Write};

use tempfile::SpooledTempFile;

use super::console::Console;
use super::destination::Destination;
use super::repeated::Repeated;
use crate::batch::Summary;
use crate::input::Continuation;
use crate::output::Output;
use crate::problem::{Problem, Severity};

const MAX_HELD_IN_MEMORY: usize = 4 << 20;

pub struct Delivery<'a, O: Output> {
    output: &'a O,
    pub state: O::State,
    pub destination: Destination,
    /// Once this is an error, the output is still shown everything, and writes to nowhere.
    pub written: io::Result<()>,
    console: &'a Console,
    repeated: Repeated,
    /// What has been written, until it is known that there is no error. A file that is staged waits by itself.
    held: Option<BufWriter<SpooledTempFile>>,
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
            held: (O::IS_ALL_OR_NOTHING && !destination.is_staged())
                .then(|| BufWriter::new(SpooledTempFile::new(MAX_HELD_IN_MEMORY))),
            destination,
            written: Ok(()),
            console,
            repeated: Repeated::default(),
            shown,
        }
    }

    /// `problems` are those that lie in this part of the file.
    pub fn take(
        &mut self,
        file: &str,
        problems: &[Problem],
        part: O::Part,
        continuation: Continuation,
    ) {
        problems.iter().for_each(|problem| self.output.problem(&mut self.state, problem));
        let is_idle = continuation == Continuation::Pause;
        let must_flush = is_idle || self.destination.on_terminal;
        if let Some(held) = &mut self.held {
            let written = self.output.write(&mut self.state, part, held);
            self.written = std::mem::replace(&mut self.written, Ok(())).and(written);
        } else {
            self.write(|output, state, out| {
                output.write(state, part, out)?;
                if is_idle {
                    output.idle(state, out)?;
                }
                if must_flush { out.flush() } else { Ok(()) }
            });
        }
        match continuation {
            Continuation::End | Continuation::Break => self.output.end_file(&mut self.state, file),
            Continuation::PassedOver => self.output.pass_over(&mut self.state, file),
            Continuation::More | Continuation::Pause => {}
        }
        problems.iter().for_each(|problem| self.say(problem));
    }

    /// Takes the problems of the whole batch.
    pub fn close(&mut self, problems: &[Problem]) {
        let is_heard = self.written.is_ok();
        for problem in problems {
            self.output.problem(&mut self.state, problem);
            if is_heard {
                self.say(problem);
            }
        }
        if is_heard {
            self.repeated.count_the_rest(self.console);
        }
    }

    pub fn finish(&mut self, summary: &Summary) {
        let held = self.held.take();
        self.write(|output, state, out| {
            let written = held.map_or(Ok(()), |held| {
                let mut held = held.into_inner()?;
                held.rewind()
                    .and_then(|()| io::copy(&mut BufReader::with_capacity(256 << 10, held), out))
                    .map(drop)
            });
            written.and(output.finish(state, summary, out)).and_then(|()| out.flush())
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
        if !(self.shown.contains(&problem.severity()) && self.written.is_ok()) {
            self.repeated.say(problem, self.console);
        }
    }
}
