//! Finds the log's own words for how a game ended and for a bye, which no list of the audit has.

use std::collections::{BTreeMap, BTreeSet};

use super::reasons::{MAX_REASONS, MIN_FORFEITS};
use super::setting::{Choice, Setting};
use super::study::Study;
use super::trial::Trial;
use crate::games;
use crate::input::fields::reason_words::ENDINGS;
use crate::problem::counted;
use crate::record::{Endings, names};
use crate::verdict::{Place, Verdict};

/// A longer reason is free text, which does not belong in the settings.
const MAX_REASON_BYTES: usize = 40;

/// How the games with one reason have ended.
#[derive(Clone, Copy, Default)]
struct Ends {
    /// These stop where the rule trips.
    forfeits: usize,
    early: usize,
    /// These fill the board, and give another result than it does.
    against_the_board: usize,
    others: usize,
}

impl Ends {
    fn add(&mut self, Verdict { replay, claims, .. }: &Verdict) {
        *match (replay.mirror.forfeit, replay.ending) {
            (Some(forfeit), _) if forfeit.turn == replay.mirror.turns => &mut self.forfeits,
            (None, None) => &mut self.early,
            (None, due) if claims.has_result() && claims.outcome != due => {
                &mut self.against_the_board
            }
            _ => &mut self.others,
        } += 1;
    }

    fn all(self) -> usize {
        self.forfeits + self.early + self.against_the_board + self.others
    }
}

/// Settles or asks about each reason that names no known ending and may change a verdict. `fact` holds the reasons.
pub fn find_reasons(study: &mut Study, fact: usize) {
    let (mut unknown, mut of_all) = (BTreeMap::<String, Ends>::new(), Ends::default());
    let options = study.groups.iter().map(|group| group.options()).collect();
    Trial::new(&study.groups, study.context).run(options, |record, file| {
        let verdict =
            games::audit(record, Place { file, line: 0, record: 0 }, &study.context.rules);
        if !verdict.has_moves() {
            return;
        }
        of_all.add(&verdict);
        let reason =
            record.claims.reason.as_deref().filter(|_| record.endings() == Endings::default());
        let is_open =
            |reason: &&str| !reason.split("; ").any(|it| ENDINGS.contains(&it) || it == "false");
        if let Some(reason) = reason.filter(is_open) {
            unknown.entry(reason.to_owned()).or_default().add(&verdict);
        }
    });
    let are_codes = unknown.len() <= MAX_REASONS;
    unknown.retain(|it, _| are_codes && it.len() <= MAX_REASON_BYTES && !it.contains('@'));
    for setting in unknown.iter().filter_map(|(reason, &ends)| meaning(reason, ends, of_all)) {
        study.add_about(fact, setting);
    }
}

fn meaning(reason: &str, ends: Ends, of_all: Ends) -> Option<Setting> {
    let choice = |ending| Choice::Reason(reason.to_owned(), ending);
    let Ends { forfeits, early, against_the_board, others } = ends;
    // Where every early end is a forfeit, their reason may only say that the game ended early.
    if forfeits >= MIN_FORFEITS && forfeits == ends.all() && of_all.early > 0 {
        let evidence = format!(
            "All {forfeits} games with this reason stop where the rule trips, and no other early end has it."
        );
        return Some(Setting::shown([choice("mirror")], evidence));
    }
    let counts = [
        (forfeits, "stopped where the rule trips"),
        (early, "ended early"),
        (against_the_board, "gave another result than the full board"),
    ];
    let shown = counts.iter().filter(|it| it.0 > 0).map(|(count, what)| format!("{count} {what}"));
    let evidence = format!(
        "What does this reason mean? Of {} with it, {}.",
        counted(ends.all() as u64, "game"),
        shown.collect::<Vec<_>>().join(" and ")
    );
    (2 * others <= ends.all()).then(|| Setting::question(ENDINGS.map(choice), evidence))
}

/// A name that stands only in games with no moves may be the word for a bye.
pub fn find_byes(study: &mut Study) {
    let names_where = |has_moves: bool| -> BTreeSet<&str> {
        let games = study.players.iter().zip(&study.games);
        let chosen = games.filter(|(_, game)| game.points.is_empty() != has_moves);
        chosen.flat_map(|(names, _)| names).map(String::as_str).collect()
    };
    let mut names = &names_where(false) - &names_where(true);
    for known in study.main().given.byes.iter().map(String::as_str).chain(["", "-", "bye"]) {
        names.retain(|name| !names::is_same(known, name));
    }
    if let Some(&only) = names.first().filter(|_| names.len() == 1) {
        let evidence = "This name stands only in games with no moves, so it may mean a bye. Write 1 as a bye's result.";
        let setting = Setting::suggestion([Choice::Bye(only.to_owned())], evidence);
        study.add(setting);
    }
}
