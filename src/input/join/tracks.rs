//! Files rows under their ids, in input order.

use std::ops::Range;

use foldhash::HashMap;

use super::packed::{Unpacker, push_number};
use super::rows::Rows;
use crate::problem::Cause;

const HAS_NEW_FACTS: u64 = 1;
const HAS_A_FAULT: u64 = 2;

/// The rows of one id. Each is a number with its flags and the length of its step; its file and its facts,
/// if those are new; its line; its fault, if it has one; and its step.
#[derive(Default)]
pub struct Track {
    text: String,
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
    pub step: &'a str,
    pub fault: Option<usize>,
}

#[derive(Default)]
pub struct Tracks {
    pub all: Vec<Track>,
    pub faults: Vec<Cause>,
    places: HashMap<Box<str>, u32>,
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
        let text = &rows.text;
        let mut latest = None;
        for row in rows.rows.drain(..) {
            let id = &text[row.id];
            let place =
                latest.filter(|&(same, _)| same == id).map_or_else(|| self.place(id), |it| it.1);
            latest = Some((id, place));
            let track = &mut self.all[place];
            let before = track.text.len();
            // A stray row just before a game's first may be that game's too.
            let since = if before == 0 {
                (file, row.line.saturating_sub(2))
            } else {
                (track.file, track.line)
            };
            let stray = self.stray.filter(|&stray| stray > since);
            let fault =
                row.fault.map(|it| *it).or(stray.map(|(_, line)| Cause::NearALostMove { line }));
            if row.is_stray {
                self.stray = Some((file, row.line));
            }
            let facts = &text[row.facts.clone()];
            let has_new_facts = before == 0
                || track.file != file
                || track.text[track.facts.start as usize..track.facts.end as usize] != *facts;
            let flags =
                u64::from(has_new_facts) * HAS_NEW_FACTS + u64::from(fault.is_some()) * HAS_A_FAULT;
            push_number(&mut track.text, 4 * row.step.len() as u64 + flags);
            if has_new_facts {
                push_number(&mut track.text, file.into());
                push_number(&mut track.text, (facts.len() + row.date_len) as u64);
                let span =
                    [0, facts.len()].map(|end| u32::try_from(track.text.len() + end).unwrap_or(0));
                track.facts = span[0].min(span[1])..span[1];
                track.text.push_str(&text[row.facts.start..row.facts.end + row.date_len]);
                track.file = file;
                track.line = 0;
            }
            push_number(&mut track.text, row.line - std::mem::replace(&mut track.line, row.line));
            if let Some(fault) = fault {
                push_number(&mut track.text, self.faults.len() as u64);
                self.faults.push(fault);
            }
            // Doubling a track's room would waste a third of all memory.
            if track.text.capacity() - track.text.len() < row.step.len() + 8 {
                track.text.reserve_exact(row.step.len() + 64 + track.text.len() / 4);
            }
            track.text.push_str(&text[row.step]);
            self.bytes += track.text.len() - before;
        }
    }

    fn place(&mut self, id: &str) -> usize {
        if let Some(&place) = self.places.get(id) {
            return place as usize;
        }
        self.places.insert(id.into(), self.all.len() as u32);
        // Room for a little more than the usual game saves growing it step by step.
        let usual = self.bytes.checked_div(self.all.len()).unwrap_or(0).min(1024);
        self.all.push(Track { text: String::with_capacity(usual + 48), ..Track::default() });
        self.all.len() - 1
    }
}

impl Track {
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        let mut packed = Unpacker::new(&self.text);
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
            Some(Row { file, line, facts, fault, step: packed.text(first / 4)? })
        })
    }
}
