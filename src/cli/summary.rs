//! The closing summary.

use super::console::Console;
use super::exit::{Error, Exit};
use super::session::Ended;
use crate::batch::Summary;
use crate::output::{Tone, located, safe};
use crate::problem::{Finding, counted, grouped};

/// `36 games in 4 files: 5 forfeits, 1 missed forfeit, 1 echo`.
pub fn counts(summary: &Summary, settings: Option<&str>, console: &Console) {
    let totals = &summary.totals;
    let found = Finding::ALL.into_iter().filter(|&finding| totals.count(finding) > 0);
    let mut parts: Vec<String> =
        found.map(|finding| counted(totals.count(finding), finding.about().noun)).collect();
    if summary.unreadable > 0 {
        parts.push(
            console.palette.paint(Tone::Alarm, &counted(summary.unreadable, "unreadable file")),
        );
    }
    if summary.refusals > 0 {
        parts.push(console.palette.paint(Tone::Alarm, &counted(summary.refusals, "error")));
    }
    let mut parts = if parts.is_empty() { "no findings".to_owned() } else { parts.join(", ") };
    if let count @ 1.. = summary.warnings {
        parts += &format!("; {}", console.palette.paint(Tone::Caution, &counted(count, "warning")));
    }
    let batch = format!("{} in {}", counted(totals.games, "game"), counted(summary.files, "file"));
    console.summarise(&format!("{}: {parts}", console.palette.paint(Tone::Strong, &batch)));
    if summary.left_out > 0 {
        let untested = match summary.left_out_untested {
            0 => String::new(),
            games => format!(", {} of them for lack of a field that it tests", grouped(games)),
        };
        console.summarise(&format!(
            "--where left out {}{untested}",
            counted(summary.left_out, "game")
        ));
    }
    if summary.ruled + summary.void > 0 {
        let void = if summary.void > 0 {
            format!(", and left out {} as void", counted(summary.void, "game"))
        } else {
            String::new()
        };
        console.summarise(&format!("rulings decided {}{void}", counted(summary.ruled, "game")));
    }
    if summary.skipped_duplicates > 0 {
        console.summarise(&format!("skipped {}", counted(summary.skipped_duplicates, "duplicate")));
    }
    if let Some(file) = settings {
        let fit_no_game = totals.games > 0 && totals.count(Finding::Invalid) == totals.games;
        let hint = if fit_no_game { "; if they are for other logs, use --no-config" } else { "" };
        console.summarise(&format!("settings from {}{hint}", safe(file)));
    }
    for repeat in summary.repeats.commonest() {
        let records = counted(repeat.count, "record");
        console
            .summarise(&format!("{records} have a cause like {}", safe(&located(&repeat.first))));
    }
}

/// Ends `report` or `stats`, for which only an invalid record is a failure.
pub fn close<S>(mut ended: Ended<S>, console: &Console, shows_causes: bool) -> Result<Exit, Error> {
    let exit = ended.exit([Finding::Invalid].into_iter().collect());
    if ended.is_fruitless() {
        return Ok(exit);
    }
    if ended.is_withheld {
        console
            .summarise("no totals were written, as games may be missing, misread or counted twice");
        return Ok(exit);
    }
    ended.commit()?;
    if !ended.is_unheard && ended.summary.totals.games + ended.summary.left_out > 0 {
        counts(&ended.summary, ended.settings.as_deref(), console);
        if ended.summary.totals.count(Finding::Invalid) > 0 && !shows_causes {
            console.summarise(
                "`mirror-audit check` lists the invalid records, with their lines and causes",
            );
        }
    }
    Ok(exit)
}
