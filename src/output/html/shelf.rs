//! Keeps the games that fit on the page: the most serious first, and of equals the earliest.

use std::collections::BTreeMap;
use std::sync::Arc;

use maud::html;

use super::file_names::FileNames;
use super::shown::text;
use crate::problem::Finding;
use crate::verdict::Verdict;

/// With the capped tables and warnings, these keep a page under 10 MB and quick to open.
const MAX_BYTES: usize = 7_000_000;
const MAX_GAMES: usize = 5000;

/// How much a game matters to a reader, most first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Misjudged,
    Corrected,
    Mismatch,
    Invalid,
    Forfeit,
    WorthALook,
    Plain,
}

impl Rank {
    /// Each with the words that follow a count of such games.
    pub const ALL: [(Rank, &str); 7] = [
        (Rank::Misjudged, "with a missed or wrongful forfeit"),
        (Rank::Corrected, "with a ruling or a corrected result"),
        (Rank::Mismatch, "with a mismatch or an unexplained win"),
        (Rank::Invalid, "with an invalid record"),
        (Rank::Forfeit, "with an enforced forfeit"),
        (Rank::WorthALook, "with an echo, a flag or a duplicate"),
        (Rank::Plain, "with no finding"),
    ];

    pub fn of(verdict: &Verdict, is_duplicate: bool) -> Rank {
        let of_finding = |finding| match finding {
            Finding::MissedForfeit | Finding::WrongfulForfeit => Rank::Misjudged,
            Finding::Mismatch | Finding::Unexplained => Rank::Mismatch,
            Finding::Invalid => Rank::Invalid,
            Finding::Forfeit => Rank::Forfeit,
            Finding::Echo => Rank::WorthALook,
        };
        let is_marked = is_duplicate || !verdict.replay.screening.stretches().is_empty();
        let corrected =
            (verdict.is_corrected() || verdict.ruling.is_some()).then_some(Rank::Corrected);
        verdict.findings.iter().map(of_finding).chain(corrected).min().unwrap_or(if is_marked {
            Rank::WorthALook
        } else {
            Rank::Plain
        })
    }
}

pub struct Entry {
    /// The whole path of the game's file, which is not to be published.
    pub path: Arc<str>,
    pub markup: String,
}

#[derive(Default)]
pub struct Shelf {
    /// By rank, and then by their order in the input.
    entries: BTreeMap<(Rank, usize), Entry>,
    taken: usize,
    bytes: usize,
    /// A game of this rank has been dropped, so no later one of it or below it is taken.
    pub closed_from: Option<Rank>,
}

impl Shelf {
    pub fn add(&mut self, rank: Rank, entry: Entry) {
        if self.closed_from.is_some_and(|closed| rank >= closed) {
            return;
        }
        self.bytes += entry.markup.len();
        self.entries.insert((rank, self.taken), entry);
        self.taken += 1;
        self.drop_excess();
    }

    /// Gives each entry the name of its file, which takes room too.
    pub fn name_files(&mut self, names: &FileNames) {
        for entry in self.entries.values_mut() {
            let escaped = html! { (text(&names.of(&entry.path))) }.into_string();
            let attribute = format!(" data-file=\"{escaped}\"");
            entry.markup.insert_str(0, &attribute);
            self.bytes += attribute.len();
        }
        self.drop_excess();
    }

    fn drop_excess(&mut self) {
        while (self.bytes > MAX_BYTES || self.entries.len() > MAX_GAMES)
            && let Some(((rank, _), dropped)) = self.entries.pop_last()
        {
            self.bytes -= dropped.markup.len();
            self.closed_from = Some(rank);
        }
    }

    pub fn count(&self, rank: Rank) -> u64 {
        self.entries.range((rank, 0)..=(rank, usize::MAX)).count() as u64
    }

    /// Each with a number that gives its order in the input.
    pub fn entries(&self) -> impl Iterator<Item = (usize, &str)> {
        self.entries.iter().map(|(&(_, place), entry)| (place, entry.markup.as_str()))
    }
}
