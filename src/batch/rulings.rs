//! Finds the game that each of an arbiter's rulings is about.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::duplicates::labels::{ID, LabelHashes, Mask, OCCASION, ROUND};
use super::merge::Merge;
use super::nearest::{Values, Wanted};
use super::query::{Doubts, Key, Test};
use crate::games::{self, Identity};
use crate::problem::{Cause, Problem, Spot};
use crate::record::names::Matching;
use crate::verdict::{Ruling, Verdict};

/// A hint takes a search, so only this many of the rulings that fit no game get one.
const MAX_HINTS: usize = 50;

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
    wanted: Wanted,
}

/// What the games of a run have shown about the rulings.
#[derive(Default)]
pub struct Matches {
    /// By the place of each entry, the games that it has matched.
    by_entry: BTreeMap<usize, Matched>,
    values: Values,
}

struct Matched {
    first: Spot,
    /// The players and moves of that game, and the labels of all its records.
    identity: Option<Identity>,
    labels: LabelHashes,
    /// A record of another game.
    other_game: Option<Spot>,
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
        let wanted = Wanted::new(entries.iter().flat_map(|entry| &entry.tests));
        Rulings { by_value: by_value.into_values().collect(), others, wanted, entries }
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
        self.wanted.note(verdict, &mut matches.values);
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
                        identity: games::identity(verdict, names, &mut Vec::new()),
                        labels: LabelHashes::new(verdict.labels),
                        other_game: None,
                        rival,
                    },
                );
            }
        }
        found.map(|place| &self.entries[place].ruling)
    }

    pub fn problems<'a>(&'a self, matches: &'a Matches) -> impl Iterator<Item = Problem> {
        let mut hints = 0..MAX_HINTS;
        self.entries.iter().enumerate().filter_map(move |(place, entry)| {
            let Some(matched) = matches.by_entry.get(&place) else {
                let hint = hints
                    .next()
                    .map(|_| matches.values.hint(&entry.tests))
                    .unwrap_or_default()
                    .into();
                return Some(Cause::UnusedRuling { ruling: entry.written_at.clone(), hint }.into());
            };
            let cause = match (matched.other_game.clone(), matched.rival.clone()) {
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

impl Matches {
    fn add(&mut self, place: usize, later: Matched) {
        let Some(known) = self.by_entry.get_mut(&place) else {
            self.by_entry.insert(place, later);
            return;
        };
        // Short games, such as byes, are alike by chance, so all their labels count.
        let telling = if later.identity.is_some_and(|it| it.is_short) {
            Mask::MAX
        } else {
            ID | ROUND | OCCASION
        };
        let is_another = later.identity.is_none()
            || later.identity != known.identity
            || known.labels.differ(&later.labels, telling);
        known.labels.learn(&later.labels);
        known.other_game =
            known.other_game.take().or(is_another.then_some(later.first)).or(later.other_game);
        known.rival = known.rival.take().or(later.rival);
    }
}

impl Merge for Matches {
    fn merge(&mut self, other: Matches) {
        other.by_entry.into_iter().for_each(|(place, matched)| self.add(place, matched));
        self.values.merge(other.values);
    }
}
