//! Files rows under their ids, in input order.

use std::ops::Range;

use foldhash::HashMap;

use super::packed::{Unpacker, as_text, push_number};
use super::rows::{IdHash, Outline, Rows};
use crate::problem::Cause;

const HAS_NEW_FACTS: u64 = 1;
const HAS_A_FAULT: u64 = 2;

/// The rows of one id. Each is a number with its flags and the length of its step; its file and its facts,
/// if those are new; its line; its fault, if it has one; its outline; and its step.
#[derive(Default)]
pub struct Track {
    packed: Vec<u8>,
    /// Those of its latest row.
    facts: Range<u32>,
    file: u32,
    line: u64,
}

/// A row as it comes out of its track.
pub struct Row<'a> {
    pub file: usize,
    pub line: u64,
    /// `None` if they are those of the row before.
    pub facts: Option<&'a str>,
    pub outline: Outline,
    pub step: &'a str,
    pub fault: Option<usize>,
}

#[derive(Default)]
pub struct Tracks {
    pub all: Vec<Track>,
    pub faults: Vec<Cause>,
    places: HashMap<IdHash, u32>,
    /// The file and the line of the latest row that may be a move, and belongs to no known game.
    stray: Option<(u32, u64)>,
    bytes: usize,
}

impl Tracks {
    /// From here on, an id that comes again has a track of its own.
    pub fn forget_ids(&mut self) {
        self.places = HashMap::default();
    }

    pub fn take(&mut self, file: u32, rows: &mut Rows) {
        let mut starts = [0; 3];
        // Each lookup waits for memory. In a loop of their own, they wait together.
        let places: Vec<usize> = rows.rows.iter().map(|row| self.place(row.id)).collect();
        for (row, place) in rows.rows.drain(..).zip(places) {
            let span = |part: usize| starts[part] as usize..row.ends[part] as usize;
            let facts = &rows.facts[span(0)];
            let date = &rows.dates[span(1)];
            let step = &rows.steps[span(2)];
            starts = row.ends;
            let track = &mut self.all[place];
            let before = track.packed.len();
            // A stray row just before a game's first may be that game's too.
            let since = if before == 0 {
                (file, row.line.saturating_sub(2))
            } else {
                (track.file, track.line)
            };
            let stray = self.stray.filter(|&stray| stray > since);
            let fault = row
                .fault
                .or_else(|| stray.map(|(_, line)| Box::new(Cause::NearALostMove { line })));
            if row.is_stray {
                self.stray = Some((file, row.line));
            }
            let has_new_facts = before == 0
                || track.file != file
                || track.packed[track.facts.start as usize..track.facts.end as usize] != *facts;
            let flags =
                u64::from(has_new_facts) * HAS_NEW_FACTS + u64::from(fault.is_some()) * HAS_A_FAULT;
            push_number(&mut track.packed, 4 * step.len() as u64 + flags);
            if has_new_facts {
                push_number(&mut track.packed, file.into());
                push_number(&mut track.packed, (facts.len() + date.len()) as u64);
                let span = [0, facts.len()]
                    .map(|end| u32::try_from(track.packed.len() + end).unwrap_or(0));
                track.facts = span[0].min(span[1])..span[1];
                track.packed.extend_from_slice(facts);
                track.packed.extend_from_slice(date);
                track.file = file;
                track.line = 0;
            }
            push_number(&mut track.packed, row.line - std::mem::replace(&mut track.line, row.line));
            if let Some(fault) = fault {
                push_number(&mut track.packed, self.faults.len() as u64);
                self.faults.push(*fault);
            }
            push_number(&mut track.packed, row.outline.number());
            // Doubling a track's room would waste a third of all memory.
            if track.packed.capacity() - track.packed.len() < step.len() + 8 {
                track.packed.reserve_exact(step.len() + 64 + track.packed.len() / 4);
            }
            track.packed.extend_from_slice(step);
            self.bytes += track.packed.len() - before;
        }
    }

    #[inline]
    fn place(&mut self, id: IdHash) -> usize {
        if let Some(&place) = self.places.get(&id) {
            return place as usize;
        }
        self.places.insert(id, self.all.len() as u32);
        // Room for a little more than the usual game saves growing it step by step.
        let usual = self.bytes.checked_div(self.all.len()).unwrap_or(0).min(1024);
        self.all.push(Track { packed: Vec::with_capacity(usual + 48), ..Track::default() });
        self.all.len() - 1
    }
}

impl Track {
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let mut packed = Unpacker::new(as_text(&self.packed));
        let mut file = 0;
        let mut line = 0;
        std::iter::from_fn(move || {
            let first = packed.number()?;
            let mut facts = None;
            if first & HAS_NEW_FACTS != 0 {
                file = packed.number()? as usize;
                facts = packed.number().and_then(|len| packed.text(len));
                line = 0;
            }
            line += packed.number()?;
            let fault =
                if first & HAS_A_FAULT != 0 { Some(packed.number()? as usize) } else { None };
            let outline = Outline::of_number(packed.number()?);
            Some(Row { file, line, facts, fault, outline, step: packed.text(first / 4)? })
        })
    }
}
