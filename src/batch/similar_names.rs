//! Finds players whose names differ only in letter case, accents, spaces or punctuation.

use std::cmp::Reverse;

use crate::problem::{Cause, Public, clipped, quoted, typed};
use crate::record::names;

/// Takes names with their numbers of games. A name may come more than once. If all are empty, it says that.
pub fn similar_names<'a>(players: impl Iterator<Item = (&'a str, u64)>) -> Vec<Cause> {
    let mut players: Vec<_> =
        players.map(|(name, games)| (names::bare(name), name, games)).collect();
    if !players.is_empty() && players.iter().all(|(_, name, _)| name.is_empty()) {
        return vec![Cause::NoPlayers];
    }
    players.retain(|(bare, ..)| !bare.is_empty());
    players.sort_unstable();
    let mut warnings = Vec::new();
    for alike in players.chunk_by(|a, b| a.0 == b.0).filter(|alike| alike.len() > 1) {
        let spellings = alike.chunk_by(|a, b| a.1 == b.1);
        let mut spellings: Vec<_> = spellings
            .map(|same| (Reverse(same.iter().map(|it| it.2).sum::<u64>()), same[0].1))
            .collect();
        spellings.sort_unstable();
        let usual = spellings[0].1;
        warnings.extend(spellings[1..].iter().map(|&(_, rarer)| Cause::SimilarNames {
            rarer: Public::new(quoted(rarer)),
            usual: Public::new(quoted(usual)),
            option: Public::new(format!(
                "--alias {}",
                typed(&format!("{}={}", clipped(rarer), clipped(usual)))
            )),
        }));
    }
    warnings
}
