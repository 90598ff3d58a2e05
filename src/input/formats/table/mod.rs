//! CSV and its kin: a row per game, or a row per move.
//!
//! `layout` finds the header and gives each column its role, `frame` finds the rows that hold games,
//! `cells` splits one, and `parse` hands its cells to `fields`. `split` does that for a row per move.

mod cells;
mod frame;
mod layout;
mod parse;
mod split;

pub use frame::plan;
pub use layout::{Layout, SEPARATORS};
