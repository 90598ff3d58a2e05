//! The command line: arguments in, an exit code out.
//!
//! Each of the `commands` makes an output of its `options` and runs it in a `session`. The `delivery`
//! then writes data to the `destination` and everything else to the `console`.

mod arguments;
mod baseline_file;
mod commands;
mod console;
mod delivery;
mod destination;
mod exit;
mod options;
mod repeated;
mod session;
mod staged;
mod summary;

use std::process::ExitCode;

use console::Console;
use exit::Exit;

/// Runs the `mirror-audit` command with this process's arguments, and returns its exit code.
pub fn run() -> ExitCode {
    let (cli, matches) = arguments::typed();
    let console = Console::new(cli.general.color, cli.general.quiet);
    let exit = cli.run(&matches, &console).unwrap_or_else(|error| {
        console.error(&error.to_string());
        Exit::Trouble
    });
    ExitCode::from(exit as u8)
}
