//! From paths to records.
//!
//! Each format has a small sequential *framer*, which only finds where records begin and end, and
//! a *parser*, which any worker can run on one record's bytes.

mod fields;
mod formats;
mod framing;
mod log_file;
mod source;
#[cfg(test)]
mod tests;
mod text;

pub use fields::{Mapping, Schema};
pub use formats::detect::Format;
pub use framing::Block;
pub use log_file::{FileEnd, LogFile, is_replaceable};
pub use source::open::describe;
pub use source::walk::{Entry, Input, Walk};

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
