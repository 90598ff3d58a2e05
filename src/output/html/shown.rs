//! Users' text as the page shows it.

use crate::output::terminal::without_controls;
use crate::problem::without_addresses;
use crate::record::names;

/// A player's name as the page shows it, and as the script knows the player. A long one keeps its end and gains a
/// number, so that no two look the same.
pub fn player_name(name: &str) -> String {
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
pub fn text(text: &str) -> String {
    without_controls(&without_addresses(text)).into_owned()
}
