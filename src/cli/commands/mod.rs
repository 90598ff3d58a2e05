//! The commands, a file each: its flags, its formats and what it does.

mod check;
mod check_limits;
mod export;
mod init;
mod init_report;
mod man;
mod report;
mod screen;
mod selection;
mod show;
mod stats;
mod suite;

use std::io::{self, Write};

use clap::{ArgMatches, CommandFactory, Parser, Subcommand};

use super::console::Console;
use super::exit::{Error, Exit};
use super::options::General;

const EXAMPLES: &str = "\
Examples:
  mirror-audit init logs/                    learn how to read your logs
  mirror-audit report logs/                  a row for each game
  mirror-audit check logs/                   fail on a missed or wrongful forfeit
  mirror-audit stats logs/ --by player       corrected standings
  mirror-audit show logs/ --id r1-b3         the reasoning for one game

Exit codes:
  0  all is well (a forfeit is a result, not an error)
  1  a record is invalid; for check, there is a finding in --fail-on
  2  wrong usage, no game at all, or games that may be missing, misread or counted twice";

/// Audit recorded Jelmata, chess and Go games for mirror play
#[derive(Debug, Parser)]
#[command(name = "mirror-audit", version, after_help = EXAMPLES, max_term_width = 100, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    #[command(flatten)]
    pub general: General,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Work out how to read your logs, and write mirror-audit.toml
    Init(init::Args),
    /// Print a verdict for each game
    Report(report::Args),
    /// List the findings that should fail a CI run
    Check(check::Args),
    /// Print totals, for the batch or by player, month, size or any other key
    Stats(stats::Args),
    /// Find the players whose copying dodges the rule, and whose games are worth a look
    Screen(screen::Args),
    /// Explain one game: its board, each pair, the scores and the record's claims
    Show(show::Args),
    /// Write the games themselves, as a log that needs no option
    Export(export::Args),
    /// Write games with their right answers, to test a Jelmata engine
    Suite(suite::Args),
    /// Print completions for a shell
    #[command(
        after_help = "Examples:\n  mirror-audit completions bash > ~/.local/share/bash-completion/completions/mirror-audit"
    )]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Examples:\n  mirror-audit man | man -l -")]
    Man,
}

impl Cli {
    /// `matches` are the arguments of the command, as they were typed.
    pub fn run(self, matches: &ArgMatches, console: &Console) -> Result<Exit, Error> {
        match self.command {
            Command::Init(args) => init::run(args, matches, &self.general, console),
            Command::Report(args) => report::run(args, &self.general, console),
            Command::Check(args) => check::run(args, &self.general, console),
            Command::Stats(args) => stats::run(args, &self.general, console),
            Command::Screen(args) => screen::run(args, &self.general, console),
            Command::Show(args) => show::run(args, &self.general, console),
            Command::Export(args) => export::run(args, &self.general, console),
            Command::Suite(args) => suite::run(&args, console),
            Command::Completions { shell } => print(|out| {
                clap_complete::generate(shell, &mut Cli::command(), "mirror-audit", out);
                Ok(())
            }),
            Command::Man => print(|out| man::render(&Cli::command(), out)),
        }
    }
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
