//! Watches the files go by in order, and warns of any sign that games were misread or missed.

use super::console::Console;
use crate::batch::{Merge, Signs, Summary, Warning};
use crate::input::{FileEnd, Schema};
use crate::output::{counted, locate, warning};
use crate::pipeline::Notes;

const NO_MOVES: &str = "no game has more than one move; if a row is one move, the file must be CSV \
    with --field move=COLUMN and --field id=COLUMN naming the move and its game";
const OTHER_BASE: &str =
    "no coordinate is 0, and a game trips the rule if they count from 1; if they do, use --base 1";

pub struct Watch<'a> {
    console: &'a Console,
    /// The user has said what numbers count from.
    has_base: bool,
    /// Those of the file that is going by.
    signs: Signs,
}

impl<'a> Watch<'a> {
    pub fn new(console: &'a Console, has_base: bool) -> Self {
        Watch { console, has_base, signs: Signs::default() }
    }

    /// `is_shown` is true if the output itself shows an unreadable file to the user.
    pub fn take(&mut self, notes: Notes, summary: &mut Summary, is_shown: bool) {
        let Notes { file, signs, doubts, end } = notes;
        self.signs.merge(signs);
        summary.signs.merge(signs);
        let console = self.console;
        let mut warn =
            |line, text: &str| say(console, summary, Some((file.to_string(), line)), text);
        doubts.iter().for_each(|doubt| warn(doubt.line, doubt.text));

        let Some(FileEnd { games, unreadable }) = end else { return };
        let signs = std::mem::take(&mut self.signs);
        match unreadable {
            Some(_) if is_shown => {}
            Some(it) => console.error(&format!("{}: {}", locate(&file, it.line), it.cause)),
            None if games == 0 => warn(None, "holds no game"),
            None if signs.lack_moves() => warn(None, NO_MOVES),
            None if signs.hide_a_forfeit_by_base() && !self.has_base => warn(None, OTHER_BASE),
            None => {}
        }
    }

    /// Warns of what only the whole batch shows.
    pub fn close(self, summary: &mut Summary, schema: &Schema) {
        if summary.warnings.more > 0 {
            self.console
                .warn(&format!("{} not listed", counted(summary.warnings.more, "more warning")));
        }
        if summary.signs.suggest_another_base() && !self.has_base {
            let games = counted(summary.signs.jelmata_games, "game");
            let text = format!(
                "no coordinate in {games} is 0; if the log counts from 1, verdicts are wrong without --base 1"
            );
            say(self.console, summary, None, &text);
        }
        if summary.totals.games > 0 {
            for option in schema.never_met() {
                say(
                    self.console,
                    summary,
                    None,
                    &format!("{option}: no record has a field of that name"),
                );
            }
        }
    }
}

fn say(console: &Console, summary: &mut Summary, place: Option<(String, Option<u64>)>, text: &str) {
    if let Some(kept) = summary.warnings.add(Warning { place, text: text.to_owned() }) {
        console.warn(&warning(kept));
    }
}
