//! JSON in all its shapes: lines, values one after another, a list, or a list under `games`.
//!
//! `frame` finds the records, by way of `scan` and its fast twin, and `wrapper` tells a record from
//! an object that holds others. `parse` hands a record's members to `fields`.

mod frame;
mod parse;
mod scan;
mod scan_fast;
mod wrapper;

pub use frame::{LineFramer, ValueFramer};
#[cfg(test)]
pub use parse::{KeyCache, parse, parse_slow};
pub use wrapper::has_moves;
