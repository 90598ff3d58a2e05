//! How a format says where its records begin and end.

use std::sync::Arc;

use super::Parser;
use crate::problem::Cause;

/// How far past a record a framer may need to look.
pub const LOOKAHEAD: usize = 64 << 10;

/// What stands at the start of the data that a framer is shown.
#[derive(Debug, PartialEq)]
pub enum Step {
    /// This many bytes that are no record.
    Skip(usize),
    /// Bytes that are no record, with a warning or a note about them.
    PassOver(usize, Box<Cause>),
    /// Bytes that are no record, after which the records need another parser.
    Switch(usize),
    Record(usize),
    /// A record with no line break before its last byte, so that its lines need no counting.
    Line(usize),
    /// A record, with a warning about how it was told from its neighbours.
    Doubtful(usize, Box<Cause>),
    /// A record that ends too early, because the next one starts here.
    Cut(usize),
    /// A record that cannot be followed to its end. [`Framer::resume`] finds the next.
    Broken,
    /// Something that does not end within the data.
    Open,
    /// The rest of the file cannot be read.
    Fail(Box<Cause>),
}

pub trait Framer: Send {
    /// `last` is true if the data reaches the end of the file. After `Broken` or `Open` the same
    /// start is shown again, with more data.
    fn step(&mut self, data: &[u8], last: bool) -> Step;

    /// The first plausible start of a record after the broken one with which the data begins. Not 0.
    fn resume(&mut self, data: &[u8], last: bool) -> Option<usize>;

    /// Where later records start that are also still open at the end of the data, as the one that begins
    /// it is. A format in which many can be must say so, or each would be followed to that end again.
    fn also_open(&self, _data: &[u8]) -> Vec<usize> {
        Vec::new()
    }

    /// The parser for the records that come next.
    fn parser(&self) -> Arc<dyn Parser>;

    /// What is still open at the end of the file.
    fn unclosed(&self) -> Option<Cause> {
        None
    }
}
