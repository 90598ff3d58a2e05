//! Finds the game that each of an arbiter's rulings is about.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::merge::Merge;
use super::query::{Doubts, Key, Test};
use crate::games;
use crate::problem::{Cause, Problem, Spot};
use crate::record::names::Matching;
use crate::verdict::{Ruling, Verdict};

/// One `[[ruling]]` of the settings file.
#[derive(Clone, Debug)]
pub struct RulingEntry {
    pub tests: Vec<Test>,
    pub ruling: Ruling,
    pub written_at: Spot,
}

#[derive(Default)]
pub struct Rulings {
    entries: Vec<RulingEntry>,
    /// The place of each entry under the key and the value of its rarest test, so that a game meets only a few.
    by_value: Vec<(Key, HashMap<String, Vec<usize>>)>,
    /// The entries with no such test, which every game is tested for.
    others: Vec<usize>,
}

/// By the place of each entry, the games that it has matched.
#[derive(Default)]
pub struct Matches(BTreeMap<usize, Matched>);

struct Matched {
    first: Spot,
    /// What the twins of that game share.
    mark: Option<(u128, String)>,
    /// A game that is no twin of it.
    stranger: Option<Spot>,
    /// An earlier entry that decides a game otherwise, and that game.
    rival: Option<(usize, Spot)>,
}

impl Rulings {
    pub fn new(entries: Vec<RulingEntry>) -> Rulings {
        let mut counts = HashMap::<_, usize>::default();
        for (key, value) in entries.iter().flat_map(|entry| &entry.tests).filter_map(Test::lookup) {
            *counts.entry((&key.typed, value)).or_default() += 1;
        }
        let mut by_value = BTreeMap::new();
        let mut others = Vec::new();
        for (place, entry) in entries.iter().enumerate() {
            let lookups = entry.tests.iter().filter_map(Test::lookup);
            match lookups
                .min_by_key(|(key, value)| counts.get(&(&key.typed, value.clone())).copied())
            {
                Some((key, value)) => {
                    let new = || (key.clone(), HashMap::<_, Vec<_>>::default());
                    by_value
                        .entry(&key.typed)
                        .or_insert_with(new)
                        .1
                        .entry(value)
                        .or_default()
                        .push(place);
                }
                None => others.push(place),
            }
        }
        Rulings { by_value: by_value.into_values().collect(), others, entries }
    }

    /// The places of the entries that may fit a game, in order.
    fn candidates(&self, verdict: &Verdict, doubts: &mut Doubts) -> Vec<usize> {
        let mut places = self.others.clone();
        for (key, by_value) in &self.by_value {
            key.each_value(verdict, doubts, &mut |value, _, _| {
                places.extend(by_value.get(&key.lookup_form(value)).into_iter().flatten());
            });
        }
        places.sort_unstable();
        places.dedup();
        places
    }

    #[inline]
    pub fn find(
        &self,
        verdict: &Verdict,
        names: Matching,
        matches: &mut Matches,
        doubts: &mut Doubts,
    ) -> Option<&Ruling> {
        if self.entries.is_empty() {
            return None;
        }
        let mut found: Option<usize> = None;
        for place in self.candidates(verdict, doubts) {
            let entry = &self.entries[place];
            if entry.tests.iter().all(|test| test.passes(verdict, doubts) == Some(true)) {
                let first = *found.get_or_insert(place);
                let disagrees = self.entries[first].ruling.decision != entry.ruling.decision;
                let rival = disagrees.then(|| (first, verdict.spot()));
                matches.add(
                    place,
                    Matched {
                        first: verdict.spot(),
                        mark: mark(verdict, names),
                        stranger: None,
                        rival,
                    },
                );
            }
        }
        found.map(|place| &self.entries[place].ruling)
    }

    pub fn problems<'a>(&'a self, matches: &'a Matches) -> impl Iterator<Item = Problem> {
        self.entries.iter().enumerate().filter_map(|(place, entry)| {
            let Some(matched) = matches.0.get(&place) else {
                return Some(Cause::UnusedRuling { ruling: entry.written_at.clone() }.into());
            };
            let cause = match (matched.stranger.clone(), matched.rival.clone()) {
                (Some(other), _) => Cause::RulingTooWide { one: matched.first.clone(), other },
                (None, Some((rival, game))) => {
                    Cause::RulingsDisagree { other_line: self.entries[rival].written_at.line, game }
                }
                (None, None) => return None,
            };
            Some(Problem::from(cause).at(entry.written_at.clone()))
        })
    }
}

/// Short games, such as byes, are alike by chance, so their labels count too.
fn mark(verdict: &Verdict, names: Matching) -> Option<(u128, String)> {
    let identity = games::identity(verdict, names, &mut Vec::new())?;
    let labels = verdict.labels;
    let of_labels = identity
        .is_short
        .then(|| format!("{:?}", [&labels.id, &labels.event, &labels.round, &labels.date]));
    Some((identity.hash, of_labels.unwrap_or_default()))
}

impl Matches {
    fn add(&mut self, place: usize, later: Matched) {
        let Some(known) = self.0.get_mut(&place) else {
            self.0.insert(place, later);
            return;
        };
        let is_a_stranger = later.mark.is_none() || later.mark != known.mark;
        known.stranger =
            known.stranger.take().or(is_a_stranger.then_some(later.first)).or(later.stranger);
        known.rival = known.rival.take().or(later.rival);
    }
}

impl Merge for Matches {
    fn merge(&mut self, other: Matches) {
        other.0.into_iter().for_each(|(place, matched)| self.add(place, matched));
    }
}
