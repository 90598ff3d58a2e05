//! Reads what was typed.

use std::ffi::OsString;
use std::path::Path;

use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, ColorChoice, Command, CommandFactory, FromArgMatches};

use super::commands::Cli;
use crate::input::InputFormat;
use crate::output::safe;

/// The arguments of this process, and those of its command as they were typed. It exits after help, or on wrong usage.
pub fn typed() -> (Cli, ArgMatches) {
    let words: Vec<OsString> = wild::args_os().map(as_path_if_a_file).collect();
    // The flags themselves say whether their help and errors have colour.
    let says = |when: &str| {
        words.iter().any(|it| *it == *format!("--color={when}"))
            || words.windows(2).any(|two| two == ["--color", when])
    };
    let color = [("never", ColorChoice::Never), ("always", ColorChoice::Always)]
        .into_iter()
        .find(|(when, _)| says(when));
    let mut program = Cli::command().color(color.map_or(ColorChoice::Auto, |(_, choice)| choice));
    let cli = program.try_get_matches_from_mut(&words).and_then(|matches| {
        Ok((
            Cli::from_arg_matches(&matches)?,
            matches.subcommand().map(|(_, it)| it.clone()).unwrap_or_default(),
        ))
    });
    cli.unwrap_or_else(|error| with_hint(error, &mut program).exit())
}

/// pre-commit and `*` pass file names with no `--` before them. A log named `-old.jsonl` is then a path,
/// and not `-o ld.jsonl`.
fn as_path_if_a_file(argument: OsString) -> OsString {
    let (text, path) = (argument.to_string_lossy(), Path::new(&argument));
    let is_a_file = text.starts_with('-') && path.extension().is_some() && path.is_file();
    if is_a_file { Path::new(".").join(path).into() } else { argument }
}

/// A path where the command should be gets advice instead of a guess at a command's spelling.
fn with_hint(error: clap::Error, program: &mut Command) -> clap::Error {
    let word =
        error.get(ContextKind::InvalidSubcommand).map(ToString::to_string).unwrap_or_default();
    let is_path = word == "-"
        || word.contains(std::path::is_separator)
        || Path::new(&word).exists()
        || InputFormat::of_name(&word).is_some();
    if error.kind() != ErrorKind::InvalidSubcommand || !is_path {
        return error;
    }
    let hint =
        format!("a command must come before the path; try: mirror-audit report {}", safe(&word));
    program.error(ErrorKind::InvalidSubcommand, hint)
}
