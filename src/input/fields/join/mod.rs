//! Joins rows or records that are single moves into games.
//!
//! Any later row may belong to any game, so this is the one reader whose memory grows with its file.
//! It has three steps. [`Rows`] packs the values of each row that matter, a [`Joiner`] sorts the rows
//! into games in input order, and [`GameRows`] makes a record of one game's rows.

mod joiner;
mod packed;
mod parse;
mod rows;
mod slot;

pub use joiner::{JoinedGame, Joiner};
pub use parse::{GameRows, Turns};
pub use rows::{OpenRow, Rows, note_kind};
pub use slot::Slot;
