//! Finds the earlier game whose labels agree with a new one's, as far as both have them.
//!
//! Games are filed by the set of labels that they have. Two such sets call for one table, keyed by the labels
//! that both have. Nearly every run has only one or two sets, so a lookup takes constant time.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry as Slot;

use super::entry::Entry;
use super::labels::Mask;

pub struct Index {
    /// The labels that must agree.
    compared: Mask,
    /// The moves must be the same too, and not just the players.
    is_by_moves: bool,
    groups: Vec<Group>,
}

/// The games that have the same labels. A voided game never hides another, so those have groups of their own.
struct Group {
    labels: Mask,
    is_void: bool,
    /// The first is keyed by all of the group's labels.
    tables: Vec<Table>,
}

/// The place of the latest game for each key.
struct Table {
    key: Key,
    places: HashTable<u32>,
}

#[derive(Clone, Copy)]
struct Key {
    labels: Mask,
    is_by_moves: bool,
}

impl Index {
    pub fn by_moves(compared: Mask) -> Index {
        Index { compared, is_by_moves: true, groups: Vec::new() }
    }

    pub fn by_players(compared: Mask) -> Index {
        Index { is_by_moves: false, ..Index::by_moves(compared) }
    }

    /// Adds to `found` the place of the latest game of each group that fits.
    #[inline]
    pub fn find(&mut self, game: &Entry, all: &[Entry], found: &mut Vec<u32>) {
        let present = game.labels.present();
        for group in &mut self.groups {
            let key = Key { labels: group.labels & present, is_by_moves: self.is_by_moves };
            found.extend(group.table(key, all).and_then(|table| table.get(game, all)));
        }
    }

    #[inline]
    pub fn insert(&mut self, place: u32, all: &[Entry]) {
        let game = &all[place as usize];
        let (labels, is_void) = (game.labels.present() & self.compared, game.results.is_void());
        let known = self.groups.iter().position(|it| (it.labels, it.is_void) == (labels, is_void));
        let group = known.unwrap_or_else(|| {
            let tables = vec![Table::new(Key { labels, is_by_moves: self.is_by_moves })];
            self.groups.push(Group { labels, is_void, tables });
            self.groups.len() - 1
        });
        self.groups[group].tables.iter_mut().for_each(|table| table.insert(place, all));
    }
}

impl Group {
    #[inline]
    fn table(&mut self, key: Key, all: &[Entry]) -> Option<&Table> {
        if let Some(known) = self.tables.iter().position(|table| table.key.labels == key.labels) {
            return self.tables.get(known);
        }
        let mut table = Table::new(key);
        self.tables.first()?.places.iter().for_each(|&place| table.insert(place, all));
        Some(self.tables.push_mut(table))
    }
}

impl Table {
    fn new(key: Key) -> Table {
        Table { key, places: HashTable::new() }
    }

    #[inline]
    fn get(&self, game: &Entry, all: &[Entry]) -> Option<u32> {
        let is_it = |&place: &u32| self.key.is_same(&all[place as usize], game);
        self.places.find(self.key.hash(game), is_it).copied()
    }

    #[inline]
    fn insert(&mut self, place: u32, all: &[Entry]) {
        let (key, game) = (self.key, &all[place as usize]);
        let hash_of = |&place: &u32| key.hash(&all[place as usize]);
        if self.places.len() == self.places.capacity() {
            // Growing visits every game again, so it is done in few and large steps.
            self.places.reserve((3 * self.places.len()).max(7), hash_of);
        }
        match self.places.entry(key.hash(game), |&it| key.is_same(&all[it as usize], game), hash_of)
        {
            Slot::Occupied(mut known) => *known.get_mut() = place.max(*known.get()),
            Slot::Vacant(free) => _ = free.insert(place),
        }
    }
}

impl Key {
    #[inline]
    fn hash(self, game: &Entry) -> u64 {
        let subject = game.players ^ if self.is_by_moves { game.moves } else { 0 };
        if self.labels == 0 {
            subject
        } else {
            subject ^ FixedState::default().hash_one(game.labels.only(self.labels))
        }
    }

    #[inline]
    fn is_same(self, one: &Entry, other: &Entry) -> bool {
        one.players == other.players
            && (!self.is_by_moves || one.moves == other.moves)
            && one.labels.only(self.labels) == other.labels.only(self.labels)
    }
}
