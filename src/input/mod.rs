//! From paths to records, in layers. Each imports only from those above it in this list.
//!
//! | layer | job |
//! |---|---|
//! | `text` | small tools for text as people save it |
//! | `source` | paths to named sources of text or rows |
//! | `fields` | named values to a record, the same in every format |
//! | `raw` | a record that has been found, and not parsed yet |
//! | `join` | moves and remarks to games, across all files |
//! | `formats` | for each format, an iterator of raw records and a parser that any worker runs |
//! | `block`, `file` | one file's records, a handful at a time |
//! | `search`, `opening`, `reader` | look for games in a file, and choose how it is read |
//! | `contents` | says whether a file may be replaced |
//! | `base`, `log`, `joined` | the blocks of a whole log and of the joined games, each with its base |
//! | `sample`, `serial` | for `init`: a file's first records as written, and a reading on one thread |

mod base;
mod block;
mod contents;
pub mod fields;
mod file;
mod formats;
mod join;
mod joined;
mod log;
mod opening;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod raw;
mod reader;
pub mod sample;
mod search;
mod serial;
mod source;
#[cfg(test)]
mod tests;
mod text;

pub use block::{Block, Continuation};
pub use contents::Contents;
pub use fields::{
    Asked, Asker, Kept, KindWord, Mapping, Options, Order, ReasonWord, ResultWord, Schema,
};
pub use formats::json::prefix_len;
pub use formats::{BASELINE_MARK, Byproducts, InputFormat};
pub use join::{Batch, Joiner, Reach, Time, action_of};
pub use joined::blocks as joined_blocks;
pub use log::Log;
pub use opening::FileOptions;
pub use reader::Reader;
pub use serial::read_serially;
pub use source::{Entry, FileId, Globs, Input, Pattern, Scope, Walk, absolute, container_of};
