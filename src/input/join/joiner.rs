//! Files the events of every file under their ids, in input order.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::Arc;

use foldhash::HashMap;

use super::batch::{Batch, Condition, IdHash};
use super::details::Details;
use super::event::Event;
use super::files::{File, Reach};
use super::track::Track;
use crate::input::raw::Origin;
use crate::input::source::Age;
use crate::problem::Cause;

#[derive(Default)]
pub struct Joiner {
    pub(super) reach: Reach,
    pub(super) files: Vec<File>,
    /// The numbered parts of rotated logs that have been read.
    pub(super) parts: HashSet<(Arc<str>, u32)>,
    pub(super) ids: Vec<Id>,
    pub(super) details: Details,
    /// By file and line, why a record or its move could not be read.
    pub(super) faults: HashMap<(u32, u64), Cause>,
    places: HashMap<IdHash, u32>,
    track_bytes: usize,
    /// The latest file that has had a whole game.
    with_whole_games: Option<Arc<str>>,
}

pub(super) struct Id {
    pub text: Box<str>,
    pub track: Track,
    /// The file and the time of its latest record that has a timestamp.
    latest: (u32, i64),
}

impl Joiner {
    pub fn new(reach: Reach) -> Joiner {
        Joiner { reach, ..Joiner::default() }
    }

    pub fn take(&mut self, origin: &Arc<Origin>, mut batch: Batch) {
        if batch.has_whole_games {
            self.with_whole_games = Some(origin.file.clone());
        }
        if batch.is_empty() {
            return;
        }
        if !self.has_events_of(origin) {
            if self.reach == Reach::Files {
                self.places.clear();
            }
            self.files.push(File { origin: origin.clone(), ..File::default() });
        }
        let place = self.files.len() as u32 - 1;
        let details = self.details.merge(&batch.details);
        // Each lookup waits for memory. In a loop of their own, they wait together.
        let ids: Vec<usize> = batch
            .ids
            .iter()
            .map(|(hash, text)| self.place_of(*hash, &batch.id_texts[text.clone()]))
            .collect();
        let Some(file) = self.files.last_mut() else { return };
        for &(id, event) in &batch.events {
            let id = &mut self.ids[ids[id as usize]];
            if let Some(nanos) = event.time.nanos() {
                let (latest_file, latest) = std::mem::replace(&mut id.latest, (place, nanos));
                file.rises += u64::from(latest_file == place && nanos > latest);
                file.falls += u64::from(latest_file == place && nanos < latest);
                let (first, last) = file.span.unwrap_or((nanos, nanos));
                file.span = Some((first.min(nanos), last.max(nanos)));
            }
            let [facts, extras] = [event.facts, event.extras].map(|it| details[it as usize]);
            self.track_bytes += id.track.push(&Event { file: place, facts, extras, ..event });
        }
        self.faults.extend(batch.faults.into_iter().map(|(line, cause)| ((place, line), cause)));
        file.events += batch.events.len() as u64;
        file.has_a_game_id |= batch.has_a_game_id;
        file.has_single_moves |= batch.has_single_moves;
        file.refusal = file.refusal.take().or(batch.refusal);
        file.strays.append(&mut batch.strays);
        let is_settled =
            |condition| file.has_single_moves && condition == Condition::FileMeetsMoves;
        batch.originals.retain(|it| !is_settled(it.is_a_game_unless));
        file.originals.append(&mut batch.originals);
    }

    /// Notes the end of a file, and says whether any of its games are still to come.
    pub fn end_file(&mut self, origin: &Origin, is_whole: bool) -> bool {
        if let Age::Counted(Reverse(number)) = origin.age {
            self.parts.insert((origin.log.clone(), number));
        }
        let has_events = self.has_events_of(origin);
        if let Some(file) = self.files.last_mut().filter(|_| has_events) {
            file.is_cut_short = !is_whole;
            file.has_whole_games = self.with_whole_games.as_ref() == Some(&origin.file);
        }
        has_events
    }

    /// Frees what only filing needs.
    pub(super) fn close(&mut self) {
        self.places = HashMap::default();
        self.details.close();
    }

    fn has_events_of(&self, origin: &Origin) -> bool {
        self.files.last().is_some_and(|file| Arc::ptr_eq(&file.origin.file, &origin.file))
    }

    #[inline]
    fn place_of(&mut self, hash: IdHash, text: &str) -> usize {
        match self.places.get(&hash) {
            Some(&place) => place as usize,
            None => self.add_id(hash, text),
        }
    }

    #[cold]
    fn add_id(&mut self, hash: IdHash, text: &str) -> usize {
        // Room for a little more than the usual game saves growing it step by step.
        let usual = self.track_bytes.checked_div(self.ids.len()).unwrap_or(0).min(1024);
        let track = Track::with_capacity(usual + 32);
        self.places.insert(hash, self.ids.len() as u32);
        self.ids.push(Id { text: text.into(), track, latest: (u32::MAX, 0) });
        self.ids.len() - 1
    }
}
