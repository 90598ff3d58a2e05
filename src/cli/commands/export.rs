//! `export`: the games themselves.

use super::selection::SelectionFlags;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::options::{Common, General, format_named_by};
use crate::cli::session::Session;
use crate::cli::summary;
use crate::output::{Export, LogFormat};
use crate::problem::{Finding, counted};

const EXAMPLES: &str = "\
Examples:
  mirror-audit export logs/ --only missed-forfeit -o missed.jsonl
  mirror-audit export logs/ --where \"player=Sample Oak\" --keep Hall";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Refuse games of any other format [default: jsonl for Jelmata, pgn for chess, sgf for Go]
    #[arg(long)]
    format: Option<LogFormat>,

    #[command(flatten)]
    selection: SelectionFlags,

    #[command(flatten)]
    common: Common,
}

pub fn run(mut args: Args, general: &General, console: &Console) -> Result<Exit, Error> {
    args.common.add_settings()?;
    let (selection, kept) = args.selection.resolve();
    let session = Session::of(args.common.audit(general, kept, &mut [])?, &args.common, console)?;
    let format = args
        .format
        .map_or_else(|| format_named_by(args.common.output.as_deref()), |it| Ok(Some(it)))?;
    let mut ended = session.run(&Export { selection, format })?;
    let exit = ended.exit([Finding::Invalid].into_iter().collect());
    if ended.is_withheld {
        console.summarise("nothing was exported");
        return Ok(exit);
    }
    ended.commit()?;
    if !ended.is_unheard {
        summary::counts(&ended.summary, ended.settings.as_deref(), console);
        console.summarise(&format!("exported {}", counted(ended.state.games.iter().sum(), "game")));
        if let unread @ 1.. = ended.state.unread {
            console.warn(&format!(
                "left out {} that could not be read; `mirror-audit check` gives the causes",
                counted(unread, "record")
            ));
        }
    }
    Ok(exit)
}
