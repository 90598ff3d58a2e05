//! From paths to records.
//!
//! Each format has a small sequential *framer*, which only finds where records begin and end, and
//! a *parser*, which any worker can run on one record's bytes.

mod block;
mod csv;
mod detect;
mod dialect;
mod fields;
mod framing;
mod jelmata;
mod json;
mod open;
mod pgn;
mod sgf;
mod source;
mod stream;
mod tags;
#[cfg(test)]
mod tests;
mod text;
mod walk;

pub use block::Block;
pub use detect::Format;
pub use fields::{Mapping, Schema};
pub use open::describe;
pub use source::{FileEnd, Source, is_replaceable};
pub use walk::{Entry, Input, Walk};

use crate::record::Coordinates;

/// One record is at most this many bytes.
const MAX_RECORD: usize = 16 << 20;

/// The options that say how to read a log.
#[derive(Debug, Default)]
pub struct Options {
    pub format: Option<Format>,
    pub schema: Schema,
    /// For Jelmata records that give no size.
    pub size: Option<u8>,
    pub coordinates: Coordinates,
}
