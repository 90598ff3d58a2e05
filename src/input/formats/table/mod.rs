//! CSV and its kin: a row per game, or a row per move.

mod cells;
mod frame;
mod gather;
mod layout;
mod parse;

pub use frame::Rows;
pub use gather::Gathered;
pub use layout::{Layout, SEPARATORS};
pub use parse::parse;
