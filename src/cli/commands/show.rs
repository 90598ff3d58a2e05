//! `show`: one game, explained or drawn.

use crate::batch::duplicates::Handling;
use crate::cli::console::Console;
use crate::cli::exit::{Error, Exit};
use crate::cli::options::{Common, General};
use crate::cli::session::Session;
use crate::output::{Choice, Show, ShowStyle, safe};
use crate::problem::{Findings, counted};

const EXAMPLES: &str = "\
Examples:
  mirror-audit show logs/ --id r1-b3
  mirror-audit show round-2.csv --line 14 -o appeal.svg";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The output format [default: text]
    #[arg(long)]
    format: Option<ShowFormat>,

    /// The game with this id
    #[arg(long)]
    id: Option<String>,

    /// The game at this place in its file, from 1
    #[arg(long, value_name = "N")]
    record: Option<u64>,

    /// The game that starts on this line
    #[arg(long, value_name = "N")]
    line: Option<u64>,

    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum ShowFormat {
    #[default]
    Text,
    Svg,
}

pub fn run(mut args: Args, general: &General, console: &Console) -> Result<Exit, Error> {
    args.common.add_settings()?;
    let mut session = Session::new(&args.common, general, console)?;
    session.needs_a_game_left = true;
    session.shows_voided_games = true;
    session.screen_games();
    // One game is asked for, and others' duplicates are beside the point.
    if args.common.games.duplicates.is_none() {
        session.audit.duplicates.handling = Handling::Off;
    }
    let style = match args.common.format(args.format)? {
        ShowFormat::Text => ShowStyle::Text(session.palette()),
        ShowFormat::Svg => ShowStyle::Svg,
    };
    let options = |ruleset: &_, coordinates| match style {
        ShowStyle::Text(_) => args.common.in_force(ruleset, coordinates),
        ShowStyle::Svg => args.common.in_words(ruleset, coordinates),
    };
    let mut ended = session.run(&Show {
        id: args.id.as_deref(),
        record: args.record,
        line: args.line,
        style,
        options: &options,
    })?;
    let (exit, games) =
        (ended.exit(Findings::default()), ended.summary.totals.games + ended.summary.void);
    match ended.state.first {
        Some((_, is_invalid)) if ended.state.matches == 1 => {
            ended.commit()?;
            ended
                .settings
                .inspect(|file| console.summarise(&format!("settings from {}", safe(file))));
            Ok(exit.max(if is_invalid { Exit::Findings } else { Exit::Clean }))
        }
        _ if games == 0 => Ok(exit),
        _ => {
            offer(&ended.state, games, console);
            Ok(Exit::Trouble)
        }
    }
}

fn offer(choice: &Choice, games: u64, console: &Console) {
    let (problem, offers, all) = match choice.matches {
        0 => ("no game matches".to_owned(), &choice.others, games),
        many => (format!("{} match", counted(many, "game")), &choice.matching, many),
    };
    console.error(&format!(
        "{problem}; choose one of these with --line, --record or --id, and if need be --where 'file=FILE':"
    ));
    offers.iter().for_each(|offer| console.line(&format!("  {}", safe(offer))));
    if all > offers.len() as u64 {
        console.line(&format!(
            "  and {}, which `mirror-audit report` lists",
            counted(all - offers.len() as u64, "other")
        ));
    }
}
