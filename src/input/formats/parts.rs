//! The two parts of a format. Quotes and comments hide the ends of records from anyone who starts in mid-file,
//! so [`Records`] finds them in order, and a [`Syntax`] parses them on any worker.

use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

use encoding_rs::Encoding;

use crate::input::fields::{Options, Targets};
use crate::input::join::Batch;
use crate::input::raw::{Damage, Raw, RawRecords, Unparsed};
use crate::input::text;
use crate::problem::{Cause, Keys, Problem};
use crate::record::Record;

/// An iterator of one file's raw records, each of which it only lends.
pub trait Records: Send {
    fn next(&mut self) -> io::Result<Option<Item<'_>>>;

    /// The first line that has not been given yet.
    fn line(&self) -> u64;
}

pub enum Item<'a> {
    Record(Raw<'a>),
    /// Something that is no record, and perhaps what is said about it.
    Other(Option<Box<Problem>>),
    /// A header, after which the records are parsed in another way.
    Header(Arc<dyn Syntax>),
}

pub trait Syntax: Send + Sync {
    fn parse<'b>(&self, records: &'b RawRecords, collector: &mut Collector<'_, 'b>);

    /// Whether a record has a place of its own in its file. A logger's line in a wrapper has none.
    fn is_numbered(&self, _record: &[u8], _options: &Options) -> bool {
        true
    }

    /// Whether its records can be whole games of Jelmata.
    fn may_hold_jelmata_games(&self) -> bool {
        false
    }
}

/// How one file is read.
pub struct Plan {
    pub records: Box<dyn Records>,
    pub syntax: Arc<dyn Syntax>,
}

/// Takes what a [`Syntax`] makes of its records.
pub struct Collector<'h, 'b> {
    pub options: &'h Options,
    pub encoding: Option<&'static Encoding>,
    /// Takes each game, with its line and its place in the file.
    pub take: &'h mut dyn FnMut(&mut Record<'b>, u64, u64),
    pub byproducts: Byproducts,
}

/// What some records give besides games.
#[derive(Default)]
pub struct Byproducts {
    /// Moves and notes, to be joined.
    pub events: Batch,
    /// A record that is invalid has moves under names that were not read.
    pub shows_unread_moves: bool,
    pub problems: Vec<Problem>,
    /// The targets that any record has had a name for.
    pub met: Targets,
    /// Some of the records' keys, columns or tags, if an option names any.
    pub keys: BTreeSet<String>,
}

impl<'b> Collector<'_, 'b> {
    #[inline]
    pub fn game(&mut self, record: &mut Record<'b>, unparsed: &Unparsed<'b>) {
        if record.source.is_empty() {
            record.source = unparsed.bytes.into();
        }
        if unparsed.held.damage.is_some() || !record.problems.is_empty() {
            mark(record, unparsed);
            if let Some(problem) = record.problems.take_exclusion() {
                return self.byproducts.problems.push(problem.at_line(unparsed.held.line));
            }
        }
        (self.take)(record, unparsed.held.line, unparsed.held.number);
    }

    pub fn note_keys(&mut self, keys: impl IntoIterator<Item: AsRef<str>>) {
        if !self.options.schema.asked.is_empty() && self.byproducts.keys.len() <= Keys::MAX {
            self.byproducts
                .keys
                .extend(keys.into_iter().take(Keys::MAX + 1).map(|key| key.as_ref().to_owned()));
        }
    }

    pub fn note(&mut self, cause: Cause, unparsed: &Unparsed) {
        self.byproducts.problems.push(cause.on_line(unparsed.held.line));
    }
}

#[cold]
fn mark(record: &mut Record, Unparsed { bytes, held, .. }: &Unparsed) {
    match held.damage.as_deref() {
        Some(Damage::Cut) => record.problems.add(Cause::CutOff),
        Some(Damage::Doubt(cause)) => record.reject(cause.clone()),
        Some(Damage::Fault(fault)) => {
            record.moves.clear();
            return record.problems.overrule(fault.clone());
        }
        None => {}
    }
    // What is never closed may have swallowed other records, so its message names the lines that it took.
    let Some(mut fault) = record.problems.take_fault() else { return };
    if fault.cause.is_never_closed() || matches!(held.damage.as_deref(), Some(Damage::Cut)) {
        let breaks = text::line_breaks(bytes.trim_ascii_end());
        fault.at.lines_taken = (breaks > 0).then_some((held.line, held.line + breaks));
    }
    record.problems.add(fault);
}
