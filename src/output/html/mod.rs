//! The audit as one HTML page that needs no network.
//!
//! `page` writes what is said about the whole batch, and `players` its tables of people. Each game is an
//! `entry` in the list, with its `card` packed inside it, and the `shelf` keeps as many as fit. The
//! scripts only filter, sort, and step through the turns that a card's `viewer` gives them.

mod card;
mod entry;
mod file_names;
mod legend;
mod link;
mod page;
mod players;
mod shelf;
mod viewer;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, PoisonError, RwLock, RwLockReadGuard};

use file_names::FileNames;
use players::GameCounts;
use shelf::{Entry, Rank, Shelf};

use super::terminal::without_controls;
use super::{InForce, Listed, Output, Selection};
use crate::batch::{Doubts, Key, Merge, Points, Screened, Standings, Summary, add_up};
use crate::problem::{Cause, Problem, Severity, clipped, without_addresses};
use crate::record::{Coordinates, Masks, names};
use crate::verdict::{Ruleset, Trace, Verdict};

/// The title names up to this many events.
const EVENTS_NAMED: usize = 2;

pub struct Page<'a> {
    selection: Selection,
    options: InForce<'a>,
    title: Option<&'a str>,
    by_player: [Key; 1],
    points: Points,
    masks: RwLock<Masks>,
    /// The shelf takes no more games of this rank or a later one, so workers need not draw them.
    closed_from: AtomicU8,
}

impl<'a> Page<'a> {
    pub fn new(
        selection: Selection,
        options: InForce<'a>,
        title: Option<&'a str>,
        player: Key,
        points: Points,
    ) -> Self {
        Page {
            selection,
            options,
            title,
            masks: RwLock::new(Masks::new(player.name_matching().unwrap_or_default())),
            by_player: [player],
            points,
            closed_from: AtomicU8::new(u8::MAX),
        }
    }

    fn masks(&self) -> RwLockReadGuard<'_, Masks> {
        self.masks.read().unwrap_or_else(PoisonError::into_inner)
    }

    /// `verdict` is the published one, and `path` the whole path of its file.
    fn take(
        &self,
        part: &mut Part,
        verdict: &Verdict,
        path: &str,
        trace: &dyn Fn() -> Trace,
        is_duplicate: bool,
    ) {
        let facts = &mut part.facts;
        facts.players.add(&self.by_player, verdict, &mut Doubts::default());
        facts.game_counts.add(verdict.labels);
        facts.note_path(path);
        facts.rulesets.insert(verdict.replay.ruleset.name, verdict.replay.ruleset);
        let reading = (verdict.replay.ruleset.name, verdict.record.moves.coordinates());
        if !facts.readings.contains(&reading) {
            facts.readings.push(reading);
        }
        facts.note_event(verdict.labels.event.as_deref());
        // A game that is logged twice is no further evidence.
        if !is_duplicate {
            facts.screened.add(&self.by_player, verdict);
        }
        if self.selection.includes(verdict) {
            let rank = Rank::of(verdict, is_duplicate);
            facts.by_rank[rank as usize] += 1;
            if (rank as u8) < self.closed_from.load(Relaxed) {
                let markup = entry::entry(verdict, &trace(), &self.selection, is_duplicate);
                part.entries.push((rank, Entry { path: path.into(), markup }));
            }
        }
    }
}

/// All that the page says outside its list of games.
#[derive(Default)]
pub struct Facts {
    /// How many games of each rank there are to list.
    by_rank: [u64; Rank::ALL.len()],
    players: Standings,
    game_counts: GameCounts,
    screened: Screened,
    /// The first in the alphabet: one more than are named, to show that there are more.
    events: BTreeSet<String>,
    /// Each rarer spelling of a name, with the one that it counts under.
    spellings: Vec<(String, String)>,
    /// Each rule set, with each way in which its coordinates were read.
    readings: Vec<(&'static str, Coordinates)>,
    /// These two hold whole paths, and the problems are not yet as they may be published.
    paths: BTreeSet<Arc<str>>,
    warnings: Listed,
    rulesets: BTreeMap<&'static str, &'static Ruleset>,
}

impl Facts {
    fn note_path(&mut self, path: &str) {
        if !self.paths.contains(path) {
            self.paths.insert(path.into());
        }
    }

    fn note_event(&mut self, event: Option<&str>) {
        if let Some(event) = event.map(clipped).filter(|event| !self.events.contains(&**event)) {
            self.events.insert(event.into_owned());
            if self.events.len() > EVENTS_NAMED + 1 {
                self.events.pop_last();
            }
        }
    }
}

#[derive(Default)]
pub struct Part {
    facts: Facts,
    entries: Vec<(Rank, Entry)>,
}

impl Output for Page<'_> {
    type Part = Part;
    type State = (Facts, Shelf);
    const GIVES_TOTALS: bool = true;

    fn preview(&self, verdict: &Verdict) {
        if verdict.labels.addresses().next().is_some() {
            self.masks.write().unwrap_or_else(PoisonError::into_inner).add(verdict.labels);
        }
    }

    fn add(&self, part: &mut Part, verdict: &Verdict, trace: &dyn Fn() -> Trace) {
        verdict.published(&self.masks(), |shown| {
            self.take(part, shown, verdict.place.file, trace, false)
        });
    }

    fn add_duplicate(&self, part: &mut Part, verdict: &Verdict, trace: &dyn Fn() -> Trace) {
        verdict.published(&self.masks(), |shown| {
            self.take(part, shown, verdict.place.file, trace, true)
        });
    }

    fn add_voided(&self, part: &mut Part, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        verdict.published(&self.masks(), |shown| {
            part.facts.players.add_voided(&self.by_player, shown, verdict.spot())
        });
    }

    fn has_standings(&self) -> bool {
        true
    }

    fn problem(&self, (facts, _): &mut Self::State, problem: &Problem) {
        facts.paths.extend(problem.at.file.clone());
        if problem.severity() == Severity::Warning {
            facts.warnings.add(problem);
        }
    }

    fn closing_problems(&self, (facts, _): &mut Self::State, summary: &Summary) -> Vec<Cause> {
        let (spellings, mut causes) = facts.players.settle(&self.by_player, summary);
        facts.screened.players.rename(&self.by_player, &spellings);
        facts.game_counts.rename(&spellings);
        facts.spellings = spellings;
        causes.extend(summary.limits_of_standings());
        causes.extend(Cause::addresses_masked(self.masks().count()));
        causes
    }

    fn write(
        &self,
        (facts, shelf): &mut Self::State,
        part: Part,
        _: &mut dyn Write,
    ) -> io::Result<()> {
        add_up(&mut facts.by_rank, part.facts.by_rank);
        facts.players.merge(part.facts.players);
        facts.game_counts.merge(part.facts.game_counts);
        facts.paths.extend(part.facts.paths);
        facts.screened.merge(part.facts.screened);
        facts.rulesets.extend(part.facts.rulesets);
        for reading in part.facts.readings {
            facts.readings.extend((!facts.readings.contains(&reading)).then_some(reading));
        }
        part.facts.events.iter().for_each(|event| facts.note_event(Some(event)));
        part.entries.into_iter().for_each(|(rank, entry)| shelf.add(rank, entry));
        if let Some(rank) = shelf.closed_from {
            self.closed_from.store(rank as u8, Relaxed);
        }
        Ok(())
    }

    fn end_file(&self, (facts, _): &mut Self::State, file: &str) {
        facts.note_path(file);
    }

    fn finish(
        &self,
        (facts, shelf): &mut Self::State,
        summary: &Summary,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let paths = std::mem::take(&mut facts.paths);
        let files = FileNames::new(&paths);
        shelf.name_files(&files);
        let page = page::page(self, summary, std::mem::take(facts), shelf, &files).into_string();
        let (before, after) = page.split_once(page::ENTRIES).unwrap_or((&page, ""));
        out.write_all(before.as_bytes())?;
        shelf.entries().try_for_each(|(place, entry)| {
            writeln!(out, "<details class=\"game\" data-input=\"{place}\"{entry}")
        })?;
        writeln!(out, "{after}")
    }
}

/// A player's name as the page shows it, and as the script knows the player.
fn player_name(name: &str) -> String {
    text(&clipped(&names::composed(name)))
}

/// Users' text as the page shows it. maud does the escaping.
fn text(text: &str) -> String {
    without_controls(&without_addresses(text)).into_owned()
}
