//! What a format must provide: a framer, and a dialect that parses the records which it finds.

use std::sync::Arc;

use crate::input::formats::{json, pgn, sgf, table};
use crate::input::{Options, text};
use crate::record::Record;

/// How far past a record a framer may need to look.
pub const LOOKAHEAD: usize = 64 << 10;

/// What stands at the start of the data that a framer is shown.
#[derive(Debug, PartialEq)]
pub enum Step {
    /// This many bytes that are no record.
    Skip(usize),
    /// The same, with a warning that a game may be among them.
    Doubt(usize, &'static str),
    /// Bytes that are no record, and the records after it are in another dialect.
    Switch(usize),
    Record(usize),
    /// A record that ends too early, because the next one starts here.
    Cut(usize),
    /// A record that cannot be followed to its end. [`Framer::resume`] finds the next.
    Broken,
    /// Something that does not end within the data.
    Open,
    /// The rest of the file cannot be read.
    Fail(&'static str),
}

pub trait Framer: Send {
    /// `last` is true if the data reaches the end of the file. After `Broken` or `Open` the same
    /// start is shown again, with more data.
    fn step(&mut self, data: &[u8], last: bool) -> Step;

    /// The first plausible start of a record after the broken one with which the data begins. Not 0.
    fn resume(&mut self, data: &[u8], last: bool) -> Option<usize>;

    fn dialect(&self) -> Dialect;

    /// What is still open at the end of the file.
    fn unclosed(&self) -> Option<&'static str> {
        None
    }
}

/// All that a worker needs to parse a record by itself.
#[derive(Clone, Debug, Default)]
pub enum Dialect {
    #[default]
    Json,
    Csv(Arc<table::Layout>),
    Pgn,
    Sgf {
        /// The file as a whole said what its encoding is, which beats a game's `CA`.
        is_utf8: bool,
    },
}

/// Parses the records of one block.
pub struct Parser<'o> {
    dialect: &'o Dialect,
    options: &'o Options,
    keys: json::KeyCache,
}

impl<'o> Parser<'o> {
    pub fn new(dialect: &'o Dialect, options: &'o Options) -> Self {
        Parser { dialect, options, keys: json::KeyCache::default() }
    }

    /// Hands `take` the record that starts on `line`. It may borrow from text that is decoded here.
    #[inline]
    pub fn parse(&mut self, bytes: &[u8], line: u64, take: impl FnOnce(&mut Record)) {
        let decoded = if matches!(self.dialect, Dialect::Sgf { .. }) {
            "".into()
        } else {
            text::decode(bytes)
        };
        let mut record = match self.dialect {
            Dialect::Json => json::parse(&decoded, line, self.options, &mut self.keys),
            Dialect::Csv(layout) => table::parse(&decoded, layout, self.options),
            Dialect::Pgn => pgn::parse(&decoded, self.options),
            Dialect::Sgf { is_utf8 } => sgf::parse(bytes, *is_utf8, self.options),
        };
        take(&mut record);
    }
}
