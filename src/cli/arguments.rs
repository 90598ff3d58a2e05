//! Makes one set of options of what was typed and of the settings file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::error::{ContextKind, ErrorKind};
use clap::{ArgMatches, Command, CommandFactory, FromArgMatches};

use super::commands::Cli;
use super::exit::Error;
use super::options::settings;
use crate::input::InputFormat;
use crate::output::safe;

pub struct Arguments {
    words: Vec<OsString>,
    program: Command,
    matches: ArgMatches,
}

impl Arguments {
    /// Those of this process. It exits after help, or on wrong usage.
    pub fn typed() -> Arguments {
        let words: Vec<OsString> = std::env::args_os().map(as_path_if_a_file).collect();
        let mut program = Cli::command();
        // The flags themselves say whether their help and errors have colour.
        let says = |when: &str| {
            words.iter().any(|it| *it == *format!("--color={when}"))
                || words.windows(2).any(|two| two == ["--color", when])
        };
        if says("never") || says("always") {
            program = program.color(if says("never") {
                clap::ColorChoice::Never
            } else {
                clap::ColorChoice::Always
            });
        }
        program.build();
        let matches = program
            .clone()
            .try_get_matches_from(&words)
            .unwrap_or_else(|error| with_hint(error, &mut program).exit());
        Arguments { words, program, matches }
    }

    pub fn cli(&self) -> Cli {
        Cli::from_arg_matches(&self.matches).unwrap_or_else(|error| error.exit())
    }

    /// Adds the flags of the settings file in force, which `--config` then names.
    pub fn add_settings(&mut self) -> Result<(), Error> {
        let Some((name, typed)) = self.matches.subcommand() else { return Ok(()) };
        let (Ok(Some(false)), Some(command)) = (
            typed.try_get_one::<bool>("no_config").map(|it| it.copied()),
            self.program.find_subcommand(name),
        ) else {
            return Ok(());
        };
        let Some(path) = typed.get_one::<PathBuf>("config").cloned().or_else(settings::find) else {
            return Ok(());
        };
        let mut flags = settings::flags(&path, &self.program, command, typed)?;
        flags.push([OsString::from("--config="), path.into()].into_iter().collect());
        let after_command = self
            .words
            .iter()
            .skip(1)
            .position(|word| word == name)
            .map_or(self.words.len(), |at| at + 2);
        self.words.splice(after_command..after_command, flags);
        self.matches = self.program.clone().get_matches_from(&self.words);
        Ok(())
    }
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
