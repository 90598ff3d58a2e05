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
#[cfg(any(test, fuzzing))]
pub use parse::{KeyCache, parse, parse_slow};
#[cfg(any(test, fuzzing))]
pub use scan_fast::assert_twins_agree;
