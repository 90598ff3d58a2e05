//! The audit as one HTML page that needs no network.
//!
//! `page` writes what is said about the whole batch, with the tables of `players` and `events` and the `rulings`. Each game is an
//! `entry` in the list, with its `card` packed inside it, and the `shelf` keeps as many as fit. The
//! scripts only filter, sort, and step through the turns that a card's `viewer` gives them.

mod card;
mod entry;
mod events;
mod file_names;
mod legend;
mod link;
mod marks;
mod page;
mod players;
mod rulings;
mod shelf;
mod viewer;

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use events::Events;
use file_names::FileNames;
use players::GameCounts;
use rulings::Rulings;
use shelf::{Entry, Rank, Shelf};

use super::terminal::without_controls;
use super::{InForce, Listed, Output, Selection, SharedMasks};
use crate::batch::{Conventions, Doubts, Key, Merge, Points, Screened, Standings, Summary, add_up};
use crate::problem::{Cause, Problem, Severity, Spot, clipped, without_addresses};
use crate::record::{Coordinates, names};
use crate::verdict::{Ruleset, Trace, Verdict};

/// The title names up to this many events.
const EVENTS_NAMED: usize = 2;

pub struct Page<'a> {
    selection: Selection,
    options: InForce<'a>,
    title: Option<&'a str>,
    by_player: [Key; 1],
    points: Points,
    by_event: [Key; 2],
    masks: SharedMasks,
    /// There are too many games to show them round by round, so workers need not prepare that.
    has_too_many_rounds: AtomicBool,
    /// The shelf takes no more games of this rank or a later one, so workers need not draw them.
    closed_from: AtomicU8,
}

impl<'a> Page<'a> {
    pub fn new(
        selection: Selection,
        options: InForce<'a>,
        title: Option<&'a str>,
        conventions: Conventions,
        points: Points,
    ) -> Self {
        Page {
            selection,
            options,
            title,
            masks: SharedMasks::new(conventions.names),
            by_player: [Key::player(conventions)],
            by_event: events::keys(conventions),
            has_too_many_rounds: AtomicBool::new(false),
            points,
            closed_from: AtomicU8::new(u8::MAX),
        }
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
        facts.events.add(
            &self.by_event,
            verdict,
            (!self.has_too_many_rounds.load(Relaxed)).then_some(trace),
        );
        facts.rulings.add(verdict, || Spot { file: path.into(), line: verdict.place.line }, trace);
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
    events: Events,
    rulings: Rulings,
    game_counts: GameCounts,
    screened: Screened,
    /// The first in the alphabet: one more than are named, to show that there are more.
    event_names: BTreeSet<String>,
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
        if let Some(event) = event.map(clipped).filter(|event| !self.event_names.contains(&**event))
        {
            self.event_names.insert(event.into_owned());
            if self.event_names.len() > EVENTS_NAMED + 1 {
                self.event_names.pop_last();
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
        self.masks.add(verdict);
    }

    fn add(&self, part: &mut Part, verdict: &Verdict, trace: &dyn Fn() -> Trace) {
        self.masks
            .publish(verdict, |shown| self.take(part, shown, verdict.place.file, trace, false));
    }

    fn add_duplicate(&self, part: &mut Part, verdict: &Verdict, trace: &dyn Fn() -> Trace) {
        self.masks
            .publish(verdict, |shown| self.take(part, shown, verdict.place.file, trace, true));
    }

    fn add_voided(
        &self,
        Part { facts, .. }: &mut Part,
        verdict: &Verdict,
        trace: &dyn Fn() -> Trace,
    ) {
        self.masks.publish(verdict, |shown| {
            facts.players.add_voided(&self.by_player, shown, verdict.spot());
            facts.events.add_voided(&self.by_event, shown, verdict.spot());
            facts.rulings.add(shown, || verdict.spot(), trace);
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
        causes.extend(self.masks.note());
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
        facts.events.merge(part.facts.events);
        self.has_too_many_rounds.store(facts.events.count > events::MAX_GAMES, Relaxed);
        facts.rulings.merge(part.facts.rulings);
        facts.game_counts.merge(part.facts.game_counts);
        facts.paths.extend(part.facts.paths);
        facts.screened.merge(part.facts.screened);
        facts.rulesets.extend(part.facts.rulesets);
        for reading in part.facts.readings {
            facts.readings.extend((!facts.readings.contains(&reading)).then_some(reading));
        }
        part.facts.event_names.iter().for_each(|event| facts.note_event(Some(event)));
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

/// A player's name as the page shows it, and as the script knows the player. A long one keeps its end and gains a
/// number, so that no two look the same.
fn player_name(name: &str) -> String {
    const START: usize = 32;
    const END: usize = 16;
    let name = text(&names::composed(name));
    let signs: Vec<char> = name.chars().collect();
    if signs.len() <= START + END {
        return name;
    }
    let [start, end] = [&signs[..START], &signs[signs.len() - END..]].map(String::from_iter);
    format!("{start}…{end} ({:04x})", xxhash_rust::xxh3::xxh3_64(name.as_bytes()) >> 48)
}

/// Users' text as the page shows it. maud does the escaping.
fn text(text: &str) -> String {
    without_controls(&without_addresses(text)).into_owned()
}
