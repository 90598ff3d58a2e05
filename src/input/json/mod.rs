//! JSON in all its shapes: lines, values one after another, a list, or a list under `games`.

mod cursor;
mod frame;
mod leap;
mod parse;
mod scan;
mod wrapper;

pub use cursor::Cursor;
pub use frame::{Lines, Values};
#[cfg(test)]
pub use parse::parse_any;
pub use parse::{KeyCache, parse};
pub use wrapper::has_moves;

/// A record nests at most this deep.
const MAX_DEPTH: u32 = 128;
