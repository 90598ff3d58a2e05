//! A test suite for Jelmata engines: games that are each built for a purpose, with their right answers.
//!
//! A `Chapter` holds the games of one board size. Each of the `kinds` states a purpose and writes moves
//! for it in a `Draft`, some with the help of `boards`. The referee then gives the `Answer`, and the
//! chapter keeps the game only if that bears the purpose out.

mod answer;
mod boards;
mod case;
mod chapter;
mod dice;
mod draft;
mod kinds;

use std::collections::BTreeSet;
use std::num::NonZeroU32;

pub use case::Case;
use chapter::Chapter;
use kinds::Depth;

use crate::limits::JELMATA_SIZES;
use crate::mirror::Symmetries;

/// The boards that the default suite samples: the smallest, and those on either side of what a word of
/// bits or a usual number type holds.
const SAMPLED_SIZES: [u8; 9] = [2, 3, 4, 8, 9, 16, 23, 33, 64];

/// The mirror rule that an engine is to enforce.
#[derive(Clone, Copy)]
pub struct Rule {
    pub pairs: NonZeroU32,
    pub symmetries: Symmetries,
}

/// Every kind of game on each of `sizes`, from the smallest. With no sizes, the default suite.
pub fn cases(sizes: &[u8], rule: Rule) -> impl Iterator<Item = Case> {
    let mut thorough = BTreeSet::from_iter(sizes.iter().copied());
    let mut all = thorough.clone();
    if sizes.is_empty() {
        thorough.extend(roomy_sizes(rule));
        all.extend(thorough.iter().chain(&SAMPLED_SIZES));
    }
    all.into_iter().flat_map(move |size| {
        let depth = if thorough.contains(&size) { Depth::Thorough } else { Depth::Sample };
        let mut chapter = Chapter::new(size, rule);
        kinds::write(&mut chapter, depth);
        chapter.into_cases()
    })
}

/// The smallest odd and even boards with room for every kind of opening, or else the largest.
fn roomy_sizes(rule: Rule) -> [u8; 2] {
    let last = JELMATA_SIZES.end() - 1;
    let has_room = |&size: &u8| u32::from(size).pow(2) / 8 >= rule.pairs.get();
    let size = (5..last).find(has_room).unwrap_or(last);
    [size, size + 1]
}
