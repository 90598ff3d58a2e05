//! From named values to a record, in the same way for every format.
//!
//! The [`Schema`] gives each key, column or tag its [`Role`]. A format hands the values to a [`Draft`],
//! which reads results, players and moves in all their spellings and makes a Jelmata record of them.
//! `join` does the same for a row or record per move, and `tags` fills the labels of chess and Go.
//! Where a record cannot be read, `advice` looks for the options that would read it.

pub mod advice;
mod claims;
mod cursor;
mod draft;
mod field;
pub mod join;
mod move_list;
mod move_list_fast;
mod move_parts;
mod move_text;
mod numbers;
mod pairs;
pub mod paths;
mod result_words;
pub mod results;
mod role;
mod same_shape;
mod schema;
pub mod tags;
mod value;

pub use cursor::Cursor;
pub use draft::{Draft, size};
pub use field::{Field, Mapping, with_folded};
pub use move_list::MoveList;
pub use move_list_fast::read_fast as read_moves_fast;
pub use move_parts::MoveParts;
pub use result_words::{ResultWord, meaning_among};
pub use role::{Node, Role};
pub use schema::{Asker, Schema};
pub use value::{NON_NUMBERS, Value, for_each_member};

use crate::record::Coordinates;

/// The options that say what a log's values mean.
#[derive(Debug, Default)]
pub struct Options {
    pub schema: Schema,
    /// For Jelmata records that give no size.
    pub size: Option<u8>,
    pub coordinates: Coordinates,
    pub result_words: Vec<ResultWord>,
}

impl Options {
    /// A copy with which a file can be looked at, and which does not count the names that it meets.
    pub fn for_a_look(&self) -> Options {
        Options { schema: self.schema.fresh(), result_words: self.result_words.clone(), ..*self }
    }
}
