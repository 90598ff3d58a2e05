//! Finds the values nearest to those that a ruling asks for in vain.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashSet;

use super::merge::Merge;
use super::query::{Doubts, Key, Test};
use crate::problem::quoted;
use crate::record::names;
use crate::verdict::Verdict;

/// Of the values that resemble none that is wanted, this many are kept for each key: the first in the alphabet.
const MAX_OTHERS: usize = 200;
const LISTED: usize = 3;

/// Each key that a ruling tests, with the outlines of the values that it asks for.
#[derive(Default)]
pub struct Wanted(Vec<(Key, HashSet<String>)>);

/// Some of the values that games have, by their keys as those were typed.
#[derive(Default)]
pub struct Values(BTreeMap<String, Found>);

#[derive(Default)]
struct Found {
    alike: BTreeSet<String>,
    others: BTreeSet<String>,
}

impl Wanted {
    pub fn new<'t>(tests: impl Iterator<Item = &'t Test>) -> Wanted {
        let mut keys = BTreeMap::new();
        for (key, value) in tests.filter_map(Test::wanted) {
            keys.entry(&key.typed)
                .or_insert_with(|| (key.clone(), HashSet::default()))
                .1
                .insert(outline(value));
        }
        Wanted(keys.into_values().collect())
    }

    pub fn note(&self, verdict: &Verdict, values: &mut Values) {
        for (key, outlines) in &self.0 {
            if !values.0.contains_key(&key.typed) {
                values.0.insert(key.typed.clone(), Found::default());
            }
            let Some(found) = values.0.get_mut(&key.typed) else { continue };
            key.each_value(verdict, &mut Doubts::default(), &mut |value, _, _| match value {
                "" => {}
                _ if outlines.contains(&outline(value)) => _ = found.alike.insert(value.to_owned()),
                _ => found.add_other(value),
            });
        }
    }
}

impl Found {
    fn add_other(&mut self, value: &str) {
        let is_late = self.others.len() == MAX_OTHERS
            && self.others.last().is_some_and(|last| **last <= *value);
        if !is_late && !self.others.contains(value) {
            self.others.insert(value.to_owned());
            if self.others.len() > MAX_OTHERS {
                self.others.pop_last();
            }
        }
    }
}

impl Values {
    /// The end of a message on a ruling with these tests.
    pub fn hint(&self, tests: &[Test]) -> String {
        let hint = |(key, wanted): (&Key, &str)| {
            let Found { alike, others } = self.0.get(&key.typed)?;
            if alike.iter().any(|it| {
                if key.is_file() {
                    it == wanted
                } else {
                    key.lookup_form(it) == key.lookup_form(wanted)
                }
            }) {
                return None;
            }
            let nearness = |value: &String| {
                f64::from(outline(value) == outline(wanted))
                    + strsim::jaro(&value.to_lowercase(), &wanted.to_lowercase())
            };
            let mut nearest: Vec<_> =
                alike.iter().chain(others).map(|it| (nearness(it), it)).collect();
            nearest.sort_by(|one, other| other.0.total_cmp(&one.0));
            let nearest: Vec<_> =
                nearest.iter().take(LISTED).map(|(_, it)| quoted(it).to_string()).collect();
            Some(match nearest.is_empty() {
                true => format!("; no game has any {}", key.typed),
                false => format!(
                    "; no game has the {} {}, and the nearest are {}",
                    key.typed,
                    quoted(wanted),
                    nearest.join(", ")
                ),
            })
        };
        let hints: String = tests.iter().filter_map(Test::wanted).filter_map(hint).collect();
        if hints.is_empty() && !self.0.is_empty() {
            "; its values occur, but not in one game".to_owned()
        } else {
            hints
        }
    }
}

impl Merge for Values {
    fn merge(&mut self, other: Values) {
        for (key, Found { alike, others }) in other.0 {
            let found = self.0.entry(key).or_default();
            found.alike.extend(alike);
            others.iter().for_each(|value| found.add_other(value));
        }
    }
}

/// What `4`, `04` and `Round 4` share: a value's numbers or, if it has none, its letters.
fn outline(value: &str) -> String {
    let numbers =
        value.split(|sign: char| !sign.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let outline: String =
        numbers.flat_map(|digits| [digits.trim_start_matches('0'), " "]).collect();
    if outline.is_empty() { names::bare(value) } else { outline }
}
