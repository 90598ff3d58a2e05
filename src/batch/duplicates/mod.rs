//! Counts each game once, however many records of it there are.
//!
//! Workers make an `entry` of each game, with hashes of its `labels`. [`Duplicates`] is shown those in input order.
//! It looks up earlier games in an `index`, finds their `relation` to the new one, and decides by the [`Policy`].
//! `wording` tells a conflict to the user, with the `turns` of both records.

mod entry;
mod index;
pub(super) mod labels;
mod relation;
mod turns;
mod wording;

use std::collections::HashSet;
use std::sync::Arc;

use entry::{Candidate, Entry};
pub use entry::{Candidates, Comparison};
use index::Index;
use relation::{Files, OF_A_COPY, OF_A_GAME, OF_A_SLOT, Relation};
pub use wording::Conflict;

use crate::limits::MAX_GAMES_COMPARED;
use crate::problem::Spot;

/// What becomes of the later of two duplicates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handling {
    /// A copy is left out, and a rematch counts. Where nobody can tell, both count.
    Settle,
    /// The same, but where nobody can tell, that is an error.
    SettleOrRefuse,
    Warn,
    Skip,
    Off,
}

#[derive(Clone, Copy, Debug)]
pub struct Policy {
    pub handling: Handling,
    /// `--duplicates` was given, so games with no players are compared like any other.
    pub is_asked: bool,
}

impl Policy {
    /// A plain report need not, and so takes less memory.
    pub fn looks_for_versions(self) -> bool {
        self.handling != Handling::Settle
    }
}

/// What is done with a game that repeats an earlier one.
pub enum Fate {
    LeftOut,
    Counts(Box<Conflict>),
}

pub struct Duplicates {
    policy: Policy,
    entries: Vec<Entry>,
    /// For each entry, where its turns are in the store. It stays empty unless versions are looked for.
    offsets: Vec<u64>,
    store: turns::Store,
    /// Nearly every game is the first with its players and moves, and so need not be in `copies` and `alike`.
    firsts: Index,
    copies: Index,
    alike: Index,
    slots: Index,
    files: Vec<Arc<str>>,
    /// The pairs of files that have shown what may be a copy of a long game, the earlier first.
    overlapping: HashSet<(u32, u32)>,
    /// The voided records that count nowhere, as another record stands for their game.
    superseded: Vec<Spot>,
    /// Scratch for the places of the earlier games that a new one may be related to.
    found: Vec<u32>,
}

impl Duplicates {
    pub fn new(policy: Policy) -> Duplicates {
        Duplicates {
            policy,
            entries: Vec::new(),
            offsets: Vec::new(),
            store: turns::Store::new(),
            firsts: Index::by_moves(0),
            copies: Index::by_moves(OF_A_COPY),
            alike: Index::by_moves(OF_A_GAME),
            slots: Index::by_players(OF_A_SLOT),
            files: Vec::new(),
            overlapping: HashSet::new(),
            superseded: Vec::new(),
            found: Vec::new(),
        }
    }

    pub fn is_full(&self) -> bool {
        self.entries.len() > MAX_GAMES_COMPARED
    }

    pub fn take_superseded(&mut self) -> Vec<Spot> {
        std::mem::take(&mut self.superseded)
    }

    /// The fates of the duplicates among some games of one file, by their places in it and in that order.
    pub fn take(&mut self, file: &Arc<str>, candidates: &mut Candidates) -> Vec<(u64, Fate)> {
        let Candidates { games, turns, .. } = candidates;
        if !games.is_empty() && self.files.last() != Some(file) {
            self.files.push(file.clone());
        }
        let offset = self.store.append(turns);
        // Lookups that wait for nothing overlap, and bring each game's part of the table into the cache.
        for game in games.iter_mut() {
            game.entry.file = self.files.len() as u32 - 1;
            self.firsts.find(&game.entry, &self.entries, &mut self.found);
        }
        // The long games show whether this file is a copy, which the short ones need to know.
        let long_first =
            games.iter().filter(|it| !it.is_short).chain(games.iter().filter(|it| it.is_short));
        let mut fates: Vec<_> =
            long_first.filter_map(|game| Some((game.record, self.fate(game, offset)?))).collect();
        fates.sort_by_key(|&(record, _)| record);
        fates
    }

    #[inline]
    fn fate(&mut self, game: &Candidate, offset: u64) -> Option<Fate> {
        let Duplicates { entries, found, .. } = self;
        found.clear();
        self.firsts.find(&game.entry, entries, found);
        let is_first = found.is_empty();
        if !is_first {
            self.copies.find(&game.entry, entries, found);
            self.alike.find(&game.entry, entries, found);
        }
        if let Some(players) = game.swapped_players {
            self.slots.find(&game.entry, entries, found);
            self.slots.find(&Entry { players, ..game.entry }, entries, found);
        }
        let mut entry = game.entry;
        let fate = if found.is_empty() { None } else { self.compare(game, &mut entry) };
        if matches!(fate, Some(Fate::LeftOut)) {
            return fate;
        }
        self.entries.push(entry);
        self.offsets
            .extend(self.policy.looks_for_versions().then_some(offset + game.turns_at as u64));
        let place = self.entries.len() as u32 - 1;
        match is_first {
            true => self.firsts.insert(place, &self.entries),
            false => self.file_by_labels(place),
        }
        if game.swapped_players.is_some() {
            self.slots.insert(place, &self.entries);
        }
        fate
    }

    fn file_by_labels(&mut self, place: u32) {
        self.copies.insert(place, &self.entries);
        self.alike.insert(place, &self.entries);
    }

    /// Holds a game against the earlier ones that were found. `entry` is what will be remembered of it.
    #[inline(never)]
    fn compare(&mut self, game: &Candidate, entry: &mut Entry) -> Option<Fate> {
        let mut closest = None;
        for place in self.found.clone() {
            let earlier = self.entries[place as usize];
            let pair = (earlier.file, entry.file);
            let files =
                Files { are_two: pair.0 != pair.1, overlap: self.overlapping.contains(&pair) };
            let Some(relation) = Relation::between(&earlier, game, files, self.policy.is_asked)
            else {
                continue;
            };
            if relation != Relation::Rematch && files.are_two && !game.is_short {
                self.overlapping.insert(pair);
            }
            if !self.is_settled_by_voiding(relation, &earlier, entry) {
                closest = closest.max(Some((relation, std::cmp::Reverse(place))));
                entry.all_recorded |= earlier.all_recorded;
            }
        }
        let (relation, std::cmp::Reverse(place)) = closest?;
        let earlier = &mut self.entries[place as usize];
        let is_left_out = match self.policy.handling {
            _ if entry.results.is_void() => relation == Relation::Copy,
            Handling::Settle | Handling::SettleOrRefuse => relation == Relation::Copy,
            Handling::Skip if relation.is_of_versions() && !self.policy.is_asked => false,
            Handling::Skip => entry.results.recorded() & !earlier.all_recorded == 0,
            Handling::Warn | Handling::Off => false,
        };
        earlier.all_recorded |= entry.all_recorded;
        if !is_left_out {
            return Some(Fate::Counts(Box::new(self.conflict(relation, place, entry))));
        }
        // The game has the labels of both its records, whichever came first.
        if relation == Relation::Copy && entry.labels.present() & !earlier.labels.present() != 0 {
            earlier.labels.learn(&entry.labels);
            self.file_by_labels(place);
            if game.swapped_players.is_some() {
                self.slots.insert(place, &self.entries);
            }
        }
        Some(Fate::LeftOut)
    }

    /// Voiding either of two records ends any doubt between them, unless it was surely meant for both.
    fn is_settled_by_voiding(
        &mut self,
        relation: Relation,
        earlier: &Entry,
        later: &Entry,
    ) -> bool {
        let is_by_default =
            matches!(self.policy.handling, Handling::Settle | Handling::SettleOrRefuse);
        if relation == Relation::Copy || (relation == Relation::HalfVoided && is_by_default) {
            return false;
        }
        let voided = [earlier, later].into_iter().filter(|it| it.results.is_void());
        let spots: Vec<Spot> = voided.map(|it| self.spot(it)).collect();
        let is_settled = !spots.is_empty();
        self.superseded.extend(spots.into_iter().filter(|_| relation != Relation::Rematch));
        is_settled
    }

    fn conflict(&mut self, relation: Relation, place: u32, later: &Entry) -> Conflict {
        let earlier = self.entries[place as usize];
        let offset = self.offsets.get(place as usize).filter(|_| relation.is_of_versions());
        Conflict {
            relation,
            earlier: self.spot(&earlier),
            turns: offset.and_then(|&offset| self.store.read(offset)),
            results: [earlier.results, later.results],
            shares: [labels::ID, labels::ROUND]
                .map(|label| earlier.labels.share(&later.labels, label)),
        }
    }

    fn spot(&self, entry: &Entry) -> Spot {
        Spot { file: self.files[entry.file as usize].clone(), line: entry.line.into() }
    }
}
