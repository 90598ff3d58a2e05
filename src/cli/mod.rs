//! The command line: arguments in, an exit code out.
//!
//! Each of the `commands` makes an output of its `options` and runs it in a `session`, which writes
//! data to the `destination` and everything else to the `console`.

mod commands;
mod console;
mod destination;
mod exit;
mod options;
mod session;
mod summary;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use clap::error::{ContextKind, ErrorKind};
use clap::{CommandFactory, Parser};
use commands::Cli;
use console::Console;
use exit::Exit;

use crate::input::InputFormat;

/// Runs the `mirror-audit` command with this process's arguments, and returns its exit code.
pub fn run() -> ExitCode {
    let cli = Cli::try_parse_from(std::env::args_os().map(as_path_if_a_log))
        .unwrap_or_else(|error| with_hint(error).exit());
    let console = Console::new(cli.general.color, cli.general.quiet);
    let exit = cli.run(&console).unwrap_or_else(|error| {
        console.error(&error.to_string());
        Exit::Trouble
    });
    ExitCode::from(exit as u8)
}

/// pre-commit and `*` pass file names with no `--` before them. A log named `-old.jsonl` is then a path,
/// and not `-o ld.jsonl`.
fn as_path_if_a_log(argument: OsString) -> OsString {
    let (text, path) = (argument.to_string_lossy(), Path::new(&argument));
    let is_a_file = text.starts_with('-') && path.extension().is_some() && path.is_file();
    if is_a_file { Path::new(".").join(path).into() } else { argument }
}

/// A path where the command should be gets advice instead of a guess at a command's spelling.
fn with_hint(error: clap::Error) -> clap::Error {
    let word =
        error.get(ContextKind::InvalidSubcommand).map(ToString::to_string).unwrap_or_default();
    let path = Path::new(&word);
    let is_path = word == "-"
        || word.contains(std::path::is_separator)
        || path.exists()
        || InputFormat::of_name(&word).is_some();
    if error.kind() != ErrorKind::InvalidSubcommand || !is_path {
        return error;
    }
    let hint = format!(
        "a command must come before the path; try: mirror-audit report {}",
        crate::output::safe(&word)
    );
    Cli::command().error(ErrorKind::InvalidSubcommand, hint)
}
