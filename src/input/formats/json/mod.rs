//! JSON in all its shapes: lines, values one after another, a list, or a list under `games`.

mod frame;
mod parse;
mod scan;
mod scan_fast;
mod wrapper;

pub use frame::{Lines, Values};
#[cfg(test)]
pub use parse::parse_slow;
pub use parse::{KeyCache, parse};
pub use wrapper::has_moves;

/// A record nests at most this deep.
const MAX_DEPTH: u32 = 128;
