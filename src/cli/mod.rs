//! The command line: arguments in, an exit code out.

mod commands;
mod console;
mod destination;
mod options;
mod session;
mod summary;
mod watch;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser};

use commands::{check, man, report, show, stats};
use console::Console;
use options::flags::{Cli, Command};

use crate::input::Format;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Exit {
    Clean = 0,
    /// An invalid record or, in `check`, a finding that fails the run.
    Findings = 1,
    /// The audit is not whole.
    Trouble = 2,
}

/// What ends a run early, with exit code 2.
#[derive(Debug, thiserror::Error)]
enum Error {
    #[error("no input: name a file or folder, or pipe a log in")]
    NoInput,
    #[error("{0} is an input, and -o will not overwrite it")]
    OutputIsInput(String),
    #[error("cannot write {name}: {cause}", name = .0, cause = crate::input::describe(.1))]
    Write(String, io::Error),
    #[error("this command does not write .{0} files; its formats are {1}")]
    NoSuchFormat(String, String),
    #[error("cannot start the threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
}

/// Runs the `mirror-audit` command with this process's arguments, and returns its exit code.
pub fn run() -> ExitCode {
    let cli = Cli::try_parse().unwrap_or_else(|error| with_hint(error).exit());
    let console = Console::new(cli.color, cli.quiet);
    let ran = match &cli.command {
        Command::Report(args) => report::run(args, &cli, &console),
        Command::Check(args) => check::run(args, &cli, &console),
        Command::Stats(args) => stats::run(args, &cli, &console),
        Command::Show(args) => show::run(args, &cli, &console),
        Command::Completions { shell } => print(|out| {
            clap_complete::generate(*shell, &mut Cli::command(), "mirror-audit", out);
            Ok(())
        }),
        Command::Man => print(man::render),
    };
    let exit = ran.unwrap_or_else(|error| {
        console.error(&error.to_string());
        Exit::Trouble
    });
    ExitCode::from(exit as u8)
}

/// A path where the command should be gets advice instead of a guess at a command's spelling.
fn with_hint(error: clap::Error) -> clap::Error {
    let word =
        error.get(ContextKind::InvalidSubcommand).map(ToString::to_string).unwrap_or_default();
    let path = Path::new(&word);
    let is_path = word == "-"
        || word.contains(std::path::is_separator)
        || path.exists()
        || Format::of_name(path).is_some();
    if error.kind() != ErrorKind::InvalidSubcommand || !is_path {
        return error;
    }
    let hint = format!(
        "a command must come before the path; try: mirror-audit report {}",
        crate::output::safe(&word)
    );
    Cli::command().error(ErrorKind::InvalidSubcommand, hint)
}

fn print(render: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> Result<Exit, Error> {
    let mut text = Vec::new();
    match render(&mut text).and_then(|()| io::stdout().write_all(&text)) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::Write("standard output".to_owned(), error))
        }
        _ => Ok(Exit::Clean),
    }
}
