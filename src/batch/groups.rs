//! Counts for each combination of some keys' values. Memory grows only with the number of those.

use std::cmp::Ordering;

use foldhash::HashMap;

use super::merge::Merge;
use super::query::{Doubts, Key, compare_numbers};
use super::similar_names::{self, Variant};
use crate::mirror::{Player, Symmetry};
use crate::problem::Cause;
use crate::record::names;
use crate::verdict::Verdict;

/// What is counted for a group.
pub trait Group: Merge {
    /// `side` is the side of the group's player, if it has one.
    fn add_game(&mut self, verdict: &Verdict, side: Option<Player>);

    fn games(&self) -> u64;

    /// Makes the rate of forfeits one out of this larger group's games.
    fn rate_out_of(&mut self, _whole: &Self) {}
}

/// A value for each key, empty where it is absent, and what was counted.
pub type KeyedGroup<T> = (Vec<String>, T);

/// Ends each value in a group's name. No text holds it.
const END: u8 = 0xff;

#[derive(Debug, Default)]
pub struct Groups<T> {
    places: HashMap<Box<[u8]>, usize>,
    groups: Vec<T>,
    /// The name that is being put together.
    name: Vec<u8>,
}

impl<T: Group> Groups<T> {
    /// By symmetry, a game also counts under the empty value, which so stands for all games.
    pub fn add(&mut self, keys: &[Key], verdict: &Verdict, doubts: &mut Doubts) {
        self.add_under(keys, verdict, None, doubts);
    }

    fn add_under(
        &mut self,
        keys: &[Key],
        verdict: &Verdict,
        side: Option<Player>,
        doubts: &mut Doubts,
    ) {
        let [key, later @ ..] = keys else { return self.named().add_game(verdict, side) };
        let length = self.name.len();
        let mut descend = |value: &str, own_side: Option<Player>, doubts: &mut Doubts| {
            self.name.extend_from_slice(names::composed(value).as_bytes());
            self.name.push(END);
            self.add_under(later, verdict, own_side.or(side), doubts);
            self.name.truncate(length);
        };
        if key.is_symmetry() {
            descend("", None, doubts);
        }
        key.each_value(verdict, doubts, &mut descend);
    }

    fn named(&mut self) -> &mut T {
        let place = self.places.get(&self.name[..]).copied().unwrap_or_else(|| {
            self.places.insert(self.name[..].into(), self.groups.len());
            self.groups.push(T::default());
            self.groups.len() - 1
        });
        &mut self.groups[place]
    }

    /// Counts every spelling of a player's name under the commonest, and says what there is to say of the names.
    pub fn settle_names(&mut self, keys: &[Key]) -> (Vec<Variant>, Vec<Cause>) {
        let Some(matching) = keys.iter().find_map(Key::name_matching) else {
            return Default::default();
        };
        let spellings = similar_names::spellings(self.games_by_name(keys), matching);
        if !spellings.is_empty() {
            self.rename(keys, &spellings);
        }
        let mut causes = Vec::from_iter(similar_names::note_on(&spellings));
        if keys.iter().any(Key::is_player) {
            causes.extend(similar_names::warnings(
                self.games_by_name(keys).filter(|&(_, games)| games > 0),
            ));
        }
        (spellings, causes)
    }

    fn games_by_name(&self, keys: &[Key]) -> impl Iterator<Item = (&str, u64)> {
        self.places.iter().flat_map(move |(name, &place)| {
            let players = values(name).zip(keys).filter(|(_, key)| key.name_matching().is_some());
            players.map(move |(player, _)| (player, self.groups[place].games()))
        })
    }

    pub fn rename(&mut self, keys: &[Key], spellings: &[Variant]) {
        let usual: HashMap<&str, &str> =
            spellings.iter().map(|(rarer, usual)| (&**rarer, &**usual)).collect();
        let mut old = std::mem::take(self);
        for (name, place) in old.places {
            for (value, key) in values(&name).zip(keys) {
                let value = key.name_matching().and(usual.get(value)).unwrap_or(&value);
                self.name.extend(value.bytes().chain([END]));
            }
            self.named().merge(std::mem::take(&mut old.groups[place]));
            self.name.clear();
        }
    }

    /// Numbers sort as numbers, symmetries in their usual order, and the absent value last.
    pub fn sorted(mut self, keys: &[Key]) -> Vec<KeyedGroup<T>> {
        let mut take = |place: usize| std::mem::take(&mut self.groups[place]);
        let mut rows: Vec<KeyedGroup<T>> = self
            .places
            .into_iter()
            .map(|(name, place)| (values(&name).map(str::to_owned).collect(), take(place)))
            .collect();
        if let Some(place) = keys.iter().position(Key::is_symmetry) {
            let wholes: HashMap<_, _> =
                rows.extract_if(.., |(values, _)| values[place].is_empty()).collect();
            for (values, group) in &mut rows {
                let mut of_whole = values.clone();
                of_whole[place].clear();
                wholes.get(&of_whole).inspect(|whole| group.rate_out_of(whole));
            }
        }
        rows.sort_unstable_by(|(a, _), (b, _)| {
            let mut orders = keys.iter().zip(a.iter().zip(b)).map(|(key, (a, b))| key.order(a, b));
            orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
        });
        rows
    }
}

impl<T: Group> Merge for Groups<T> {
    fn merge(&mut self, mut other: Self) {
        for (name, place) in other.places {
            self.name = name.into();
            self.named().merge(std::mem::take(&mut other.groups[place]));
        }
        self.name.clear();
    }
}

fn values(name: &[u8]) -> impl Iterator<Item = &str> {
    let ended = name.split_inclusive(|&byte| byte == END);
    ended.map(|value| str::from_utf8(&value[..value.len() - 1]).unwrap_or_default())
}

impl Key {
    /// The order of two of its values.
    pub fn order(&self, a: &str, b: &str) -> Ordering {
        let by_kind = || {
            if self.is_symmetry() {
                return Some(a.parse::<Symmetry>().ok()?.cmp(&b.parse().ok()?));
            }
            self.is_numeric().then(|| compare_numbers(a, b))?
        };
        a.is_empty().cmp(&b.is_empty()).then_with(|| by_kind().unwrap_or_else(|| natural(a, b)))
    }
}

/// `round 2` before `round 10`, and letter case last.
fn natural(a: &str, b: &str) -> Ordering {
    fn pieces(text: &str) -> impl Iterator<Item = (bool, usize, Vec<u8>)> {
        text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|piece| {
            let is_number = piece[0].is_ascii_digit();
            let piece = &piece[piece.iter().take_while(|&&digit| digit == b'0').count()..];
            (!is_number, if is_number { piece.len() } else { 0 }, piece.to_ascii_lowercase())
        })
    }
    pieces(a).cmp(pieces(b)).then(a.cmp(b))
}
