//! Cuts a stream into blocks of whole records, and recovers from damage. It knows no format.
//!
//! Quotes and comments hide the ends of records from anyone who starts in mid-file. So a format has a
//! small sequential [`Framer`] that only finds them, and a [`Parser`] that any worker can run on a
//! [`Block`]. [`Blocks`] drives the framer: it counts lines, enforces the size limit, and asks where to
//! resume after a record that never ends.

mod block;
mod blocks;
mod framer;

pub use block::{BLOCK_BYTES, BLOCK_RECORDS, Block, Frame, Parser, Take};
pub use blocks::Blocks;
pub use framer::{Framer, LOOKAHEAD, Step};
