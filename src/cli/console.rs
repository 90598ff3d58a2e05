//! Standard error: progress, warnings and the summary. If it cannot be written, the run goes on.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use clap::ColorChoice;
use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::input::{Input, Scope};
use crate::output::{Palette, Tone, located, safe};
use crate::problem::{Problem, Severity};

pub struct Console {
    pub palette: Palette,
    color: ColorChoice,
    quiet: bool,
    bar: ProgressBar,
}

impl Console {
    pub fn new(color: ColorChoice, quiet: bool) -> Console {
        let by_default =
            anstream::AutoStream::choice(&io::stderr()) != anstream::ColorChoice::Never;
        Console { palette: palette(color, by_default), color, quiet, bar: ProgressBar::hidden() }
    }

    /// The palette for data, which has no colour by default unless it goes to a terminal.
    pub fn data_palette(&self, to_stdout: bool) -> Palette {
        palette(
            self.color,
            to_stdout
                && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
        )
    }

    pub fn error(&self, text: &str) {
        self.line(&format!("{}: {}", self.palette.paint(Tone::Alarm, "error"), safe(text)));
    }

    pub fn warn(&self, text: &str) {
        self.line(&format!("{}: {}", self.palette.paint(Tone::Caution, "warning"), safe(text)));
    }

    pub fn problem(&self, problem: &Problem) {
        self.say(problem.severity(), &located(problem));
        problem.cause.details().iter().for_each(|line| self.line(&format!("  {}", safe(line))));
    }

    pub fn say(&self, severity: Severity, text: &str) {
        match severity {
            Severity::Note => self.line(&format!("note: {}", safe(text))),
            Severity::Warning => self.warn(text),
            _ => self.error(text),
        }
    }

    /// A line of the closing summary.
    pub fn summarise(&self, text: &str) {
        if !self.quiet {
            self.line(text);
        }
    }

    pub fn line(&self, text: &str) {
        let _ = self.bar.suspend(|| writeln!(anstream::AutoStream::always(io::stderr()), "{text}"));
    }

    /// Shows the progress bar, on a terminal only.
    pub fn start_progress(&self, scope: Scope) {
        if self.quiet || !io::stderr().is_terminal() {
            return;
        }
        let style = |template: &str| {
            ProgressStyle::with_template(template)
                .unwrap_or_else(|_| ProgressStyle::default_spinner())
        };
        self.bar.set_style(style("{spinner} {decimal_bytes}  {msg}"));
        self.bar.set_draw_target(ProgressDrawTarget::stderr());
        self.bar.enable_steady_tick(Duration::from_millis(100));
        let (bar, with_length) = (
            self.bar.clone(),
            style("{wide_bar} {decimal_bytes}/{decimal_total_bytes}  {msg}  {eta} left"),
        );
        // A large folder takes a while to add up, and the audit need not wait. A pipe has no length.
        std::thread::spawn(move || {
            if scope
                .inputs
                .iter()
                .map(Input::path)
                .all(|path| path.is_some_and(|it| it.is_file() || it.is_dir()))
            {
                bar.set_length(
                    scope.files().filter_map(|file| file.metadata().ok()).map(|it| it.len()).sum(),
                );
                bar.set_style(with_length);
            }
        });
    }

    pub fn show_progress(&self, bytes: u64, games: u64) {
        if !self.bar.is_hidden() {
            let rate = games as f64 / self.bar.elapsed().as_secs_f64().max(0.001);
            self.bar.set_message(format!("{} games/s", HumanCount(rate as u64)));
            self.bar.set_position(bytes);
        }
    }

    /// Takes the bar off the screen while `write` runs, if that writes to the same screen.
    pub fn make_way<T>(&self, on_terminal: bool, write: impl FnOnce() -> T) -> T {
        if on_terminal { self.bar.suspend(write) } else { write() }
    }

    pub fn end_progress(&self) {
        self.bar.finish_and_clear();
        self.bar.set_draw_target(ProgressDrawTarget::hidden());
    }
}

fn palette(color: ColorChoice, by_default: bool) -> Palette {
    Palette(color == ColorChoice::Always || (color == ColorChoice::Auto && by_default))
}
