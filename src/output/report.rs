//! The report as CSV or JSON.

use std::io::{self, Write};

use super::rows::{Content, Enclosure, RowFormat, RowSink};
use super::{Output, Selection};
use crate::batch::Summary;
use crate::verdict::{COLUMN_NAMES, LAST_COLUMNS, Trace, Verdict, write_columns};

pub struct Report {
    pub format: RowFormat,
    pub selection: Selection,
}

impl Report {
    fn header(&self) -> Vec<String> {
        let kept = self.selection.kept_names.iter().map(|name| format!("kept_{name}"));
        let mut names: Vec<String> = COLUMN_NAMES.iter().map(|&name| name.to_owned()).collect();
        let place = names.len() - LAST_COLUMNS.len();
        names.splice(place..place, kept);
        names
    }
}

impl Output for Report {
    type Part = Vec<u8>;
    type State = Enclosure;

    fn add(&self, part: &mut Vec<u8>, verdict: &Verdict, _: &dyn Fn() -> Trace) {
        if self.selection.includes(verdict) {
            self.format.write(&(verdict, &self.selection), part);
            // Past the size of a small file, a block is likely to become full.
            if (4 << 10..8 << 10).contains(&part.capacity()) {
                part.reserve(100 << 10);
            }
        }
    }

    fn write(
        &self,
        enclosure: &mut Enclosure,
        rows: Vec<u8>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        enclosure.write(self.format, || self.header(), &rows, out)
    }

    fn finish(
        &self,
        enclosure: &mut Enclosure,
        _: &Summary,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        enclosure.finish(self.format, || self.header(), out)
    }
}

impl Content for (&Verdict<'_>, &Selection) {
    #[inline]
    fn write(&self, row: &mut impl RowSink) {
        let (verdict, selection) = *self;
        write_columns(verdict, row, |row| {
            if !selection.kept_names.is_empty() {
                row.put_group("kept", selection.kept(verdict));
            }
        });
    }
}
