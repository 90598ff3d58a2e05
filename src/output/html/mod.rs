//! The audit as one HTML page that needs no network.
//!
//! `page` writes what is said about the whole batch and `card` one game. The script only filters, sorts
//! and steps through the turns that a card gives it.

mod card;
mod page;

use std::collections::BTreeMap;
use std::io::{self, Seek, Write};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use tempfile::SpooledTempFile;

use super::{InForce, Listed, Output, Selection};
use crate::batch::{Doubts, Groups, Key, Merge, Standing, Summary, similar_names};
use crate::problem::{Cause, Problem, Severity};
use crate::verdict::{Ruleset, Trace, Verdict};

/// The page draws this many games, and lists this many players.
const LIMIT: usize = 500;

pub struct Page<'a> {
    selection: Selection,
    by_player: [Key; 1],
    options: InForce<'a>,
    /// The cards that the ordered step has taken, so that workers stop drawing once there are enough.
    taken: AtomicUsize,
}

impl<'a> Page<'a> {
    pub fn new(selection: Selection, options: InForce<'a>) -> Self {
        Page { selection, by_player: [Key::player()], options, taken: AtomicUsize::new(0) }
    }
}

/// All that the page says outside its cards.
#[derive(Default)]
pub struct Facts {
    with_findings: u64,
    players: Groups<Standing>,
    unreadable: Listed,
    warnings: Listed,
    rulesets: BTreeMap<&'static str, &'static Ruleset>,
}

#[derive(Default)]
pub struct Part {
    facts: Facts,
    cards: Vec<String>,
}

pub struct State {
    facts: Facts,
    /// The cards come after totals that are only known at the end. Those of huge boards wait on disk.
    cards: SpooledTempFile,
}

impl Default for State {
    fn default() -> State {
        State { facts: Facts::default(), cards: tempfile::spooled_tempfile(8 << 20) }
    }
}

impl Output for Page<'_> {
    type Part = Part;
    type State = State;

    fn add(&self, part: &mut Part, verdict: &Verdict, trace: &dyn Fn() -> Trace) {
        part.facts.players.add(&self.by_player, verdict, &mut Doubts::default());
        part.facts.rulesets.insert(verdict.replay.ruleset.name, verdict.replay.ruleset);
        if !verdict.findings.is_empty() && self.selection.includes(verdict) {
            part.facts.with_findings += 1;
            if self.taken.load(Relaxed) + part.cards.len() < LIMIT {
                part.cards.push(card::card(verdict, &trace(), &self.selection).into_string());
            }
        }
    }

    fn problem(&self, state: &mut State, problem: &Problem) {
        match problem.severity() {
            Severity::Unreadable => _ = state.facts.unreadable.add(problem),
            Severity::Warning => _ = state.facts.warnings.add(problem),
            _ => {}
        }
    }

    fn closing_problems(&self, state: &State) -> Vec<Cause> {
        similar_names(state.facts.players.games_by_name(0))
    }

    fn write(&self, state: &mut State, part: Part, _: &mut dyn Write) -> io::Result<()> {
        let facts = &mut state.facts;
        facts.with_findings += part.facts.with_findings;
        facts.players.merge(part.facts.players);
        facts.rulesets.extend(part.facts.rulesets);

        for card in part.cards.iter().take(LIMIT - self.taken.load(Relaxed)) {
            writeln!(state.cards, "{card}")?;
            self.taken.fetch_add(1, Relaxed);
        }
        Ok(())
    }

    fn finish(&self, state: &mut State, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
        let page = page::page(
            summary,
            std::mem::take(&mut state.facts),
            self.selection.only,
            self.options,
        )
        .into_string();
        let (before, after) = page.split_once(page::CARDS).unwrap_or((&page, ""));
        out.write_all(before.as_bytes())?;
        state.cards.rewind()?;
        io::copy(&mut state.cards, out)?;
        writeln!(out, "{after}")
    }
}
