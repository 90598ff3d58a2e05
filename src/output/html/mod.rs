//! The audit as one HTML page that needs no network.
//!
//! `page` writes what is said about the whole batch, with the tables of `players` and `events` and the `rulings`. Each game is an
//! `entry` in the list, with its `card` packed inside it, and the `shelf` keeps as many as fit. The
//! scripts only filter, sort, and step through the turns that a card's `viewer` gives them.

mod card;
mod entry;
mod events;
mod facts;
mod file_names;
mod legend;
mod link;
mod marks;
mod page;
mod players;
mod rulings;
mod shelf;
mod shown;
mod viewer;

use std::io::{self, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

use facts::{Facts, Request};
use file_names::FileNames;
use shelf::{Entry, Rank, Shelf};

use super::{InForce, Output, Selection, SharedMasks};
use crate::batch::{Conventions, Doubts, Key, Merge, Points, Summary, add_up};
use crate::problem::{Cause, Problem, Severity, Spot};
use crate::verdict::{Trace, Verdict};

pub struct Page<'a> {
    asked: Request<'a>,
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
        let (by_player, by_event) = ([Key::player(conventions)], events::keys(conventions));
        Page {
            asked: Request { selection, options, title, by_player, points, by_event },
            masks: SharedMasks::new(conventions.names),
            has_too_many_rounds: AtomicBool::new(false),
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
        facts.players.add(&self.asked.by_player, verdict, &mut Doubts::default());
        facts.events.add(
            &self.asked.by_event,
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
            facts.screened.add(&self.asked.by_player, verdict);
        }
        if self.asked.selection.includes(verdict) {
            let rank = Rank::of(verdict, is_duplicate);
            facts.by_rank[rank as usize] += 1;
            if (rank as u8) < self.closed_from.load(Relaxed) {
                let markup = entry::entry(verdict, &trace(), &self.asked.selection, is_duplicate);
                part.entries.push((rank, Entry { path: path.into(), markup }));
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
            facts.players.add_voided(&self.asked.by_player, shown, verdict.spot());
            facts.events.add_voided(&self.asked.by_event, shown, verdict.spot());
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
        let (spellings, mut causes) = facts.players.settle(&self.asked.by_player, summary);
        facts.screened.players.rename(&self.asked.by_player, &spellings);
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
        let page =
            page::page(&self.asked, summary, std::mem::take(facts), shelf, &files).into_string();
        let (before, after) = page.split_once(page::ENTRIES).unwrap_or((&page, ""));
        out.write_all(before.as_bytes())?;
        shelf.entries().try_for_each(|(place, entry)| {
            writeln!(out, "<details class=\"game\" data-input=\"{place}\"{entry}")
        })?;
        writeln!(out, "{after}")
    }
}
