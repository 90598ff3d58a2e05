//! Finds the spellings of one player's name, and names that may be such spellings.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::problem::{Cause, Public, clipped, quoted, typed};
use crate::record::names::{self, Matching};

/// A spelling, and the commoner one that it belongs to.
pub type Variant = (String, String);

/// `players` has names with their numbers of games, and a name may come more than once.
pub fn spellings<'a>(
    players: impl Iterator<Item = (&'a str, u64)>,
    matching: Matching,
) -> Vec<Variant> {
    variants(&commonest_first(players), |name| vec![matching.key(name)])
}

pub fn note_on(spellings: &[Variant]) -> Option<Cause> {
    let (rarer, usual) = spellings.first()?;
    let [rarer, usual] = [rarer, usual].map(|name| Public::new(quoted(name)));
    Some(Cause::SpellingsJoined { count: spellings.len() as u64, rarer, usual })
}

/// Warns of names that differ only in accents, spaces, punctuation or the order of their words. If all are
/// empty, it says that.
pub fn warnings<'a>(players: impl Iterator<Item = (&'a str, u64)>) -> Vec<Cause> {
    let players = commonest_first(players);
    if players == [""] {
        return vec![Cause::NoPlayers];
    }
    let keys = |name: &str| {
        let mut words: Vec<String> =
            name.split([' ', ',']).map(names::bare).filter(|word| !word.is_empty()).collect();
        let as_written = words.concat();
        words.sort_unstable();
        vec![as_written, words.join(" ")]
    };
    let warning = |(rarer, usual): Variant| Cause::SimilarNames {
        rarer: Public::new(quoted(&rarer)),
        usual: Public::new(quoted(&usual)),
        option: Public::new(format!(
            "--alias {}",
            typed(&format!("{}={}", clipped(&rarer), clipped(&usual)))
        )),
    };
    // Only `--names exact` leaves these apart, and so they are meant to be.
    let differ = |(one, other): &Variant| !Matching::Loose.is_one_player(one, other);
    variants(&players, keys).into_iter().filter(differ).map(warning).collect()
}

/// Of names with as many games, one in mixed case comes first, and else the first in the alphabet.
fn commonest_first<'a>(players: impl Iterator<Item = (&'a str, u64)>) -> Vec<&'a str> {
    let mut games: HashMap<&str, u64> = HashMap::new();
    players.for_each(|(name, count)| *games.entry(name).or_default() += count);
    let is_untidy = |name: &str| !name.contains(char::is_lowercase) || name.contains("  ");
    let mut players: Vec<_> =
        games.into_iter().map(|(name, games)| (Reverse(games), is_untidy(name), name)).collect();
    players.sort_unstable();
    players.into_iter().map(|(.., name)| name).collect()
}

/// Each name that shares a key with an earlier one.
fn variants(names: &[&str], keys: impl Fn(&str) -> Vec<String>) -> Vec<Variant> {
    let mut owners: HashMap<String, &str> = HashMap::new();
    let mut variants = Vec::new();
    for &name in names {
        let keys = keys(name);
        match keys.iter().find_map(|key| owners.get(key)) {
            Some(&usual) => variants.push((name.to_owned(), usual.to_owned())),
            None => {
                owners.extend(keys.into_iter().filter(|key| !key.is_empty()).map(|key| (key, name)))
            }
        }
    }
    variants
}
