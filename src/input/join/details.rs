//! The values of records that are text. Nearly all repeat those of another record, so each set is kept once.

use std::hash::BuildHasher;

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::input::fields::{Target, Value};

/// Ends each value. No text holds it.
const END: u8 = 0xff;
const NESTED: u16 = 1 << 15;

/// An entry is a byte of [`Marks`], and then each value after the two bytes of its target.
#[derive(Default)]
pub struct Details {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    places: HashTable<u32>,
}

/// What is known of a record besides its values.
pub struct Marks;

impl Marks {
    /// Its `accepted` or `error` says that the server refused it.
    pub const REFUSED: u8 = 1;
    /// Its id stands under `id`, and not under `game_id`.
    pub const BARE_ID: u8 = 2;
    /// It has been audited as a game by itself already.
    pub const AUDITED: u8 = 4;
    /// The table of faults has a cause that spoils its whole game.
    pub const FAULTY: u8 = 8;
}

/// An entry that is being put together.
pub struct NewEntry(Vec<u8>);

impl Default for NewEntry {
    fn default() -> NewEntry {
        NewEntry(vec![0])
    }
}

impl NewEntry {
    #[inline]
    pub fn clear(&mut self) {
        self.0.truncate(1);
        self.0.fill(0);
    }

    #[inline]
    pub fn mark(&mut self, mark: u8) {
        self.0.iter_mut().take(1).for_each(|marks| *marks |= mark);
    }

    #[inline]
    pub fn push(&mut self, target: Target, text: &str, is_nested: bool) {
        let tag = target.number() as u16 | if is_nested { NESTED } else { 0 };
        self.0.reserve(text.len() + 3);
        self.0.extend_from_slice(&tag.to_le_bytes());
        self.0.extend_from_slice(text.as_bytes());
        self.0.push(END);
    }
}

impl Details {
    /// Returns the entry's place. That of an empty one is 0, and takes no room.
    #[inline]
    pub fn add(&mut self, entry: &NewEntry) -> u32 {
        if entry.0 == [0] { 0 } else { self.add_bytes(&entry.0) }
    }

    /// Takes in another table's entries, and returns their places here by their places there.
    pub fn merge(&mut self, other: &Details) -> Vec<u32> {
        let entries =
            (1..=other.ends.len() as u32).map(|place| entry(&other.bytes, &other.ends, place));
        [0].into_iter().chain(entries.map(|bytes| self.add_bytes(bytes))).collect()
    }

    /// Frees what only adding needs.
    pub fn close(&mut self) {
        self.places = HashTable::new();
    }

    pub fn marks(&self, place: u32) -> u8 {
        entry(&self.bytes, &self.ends, place).first().copied().unwrap_or(0)
    }

    pub fn values(&self, place: u32) -> impl Iterator<Item = (Target, Value<'_>)> {
        let mut rest = entry(&self.bytes, &self.ends, place).get(1..).unwrap_or_default();
        std::iter::from_fn(move || {
            let (&tag, after) = rest.split_first_chunk()?;
            let (text, after) = after.split_at(after.iter().position(|&byte| byte == END)?);
            rest = &after[1..];
            let (tag, text) = (u16::from_le_bytes(tag), str::from_utf8(text).ok()?);
            let value =
                if tag & NESTED == 0 { Value::Text(text.into()) } else { Value::Nested(text) };
            Some((Target::of_number((tag & !NESTED).into()), value))
        })
    }

    fn add_bytes(&mut self, new: &[u8]) -> u32 {
        let Details { bytes, ends, places } = self;
        let hash = |entry: &[u8]| FixedState::default().hash_one(entry);
        let hash_of_new = hash(new);
        if let Some(&place) = places.find(hash_of_new, |&place| entry(bytes, ends, place) == new) {
            return place;
        }
        bytes.extend_from_slice(new);
        ends.push(bytes.len());
        places.insert_unique(hash_of_new, ends.len() as u32, |&place| {
            hash(entry(bytes, ends, place))
        });
        ends.len() as u32
    }
}

#[inline]
fn entry<'d>(bytes: &'d [u8], ends: &[usize], place: u32) -> &'d [u8] {
    let end_of = |back: usize| (place as usize).checked_sub(back).map_or(0, |it| ends[it]);
    &bytes[end_of(2)..end_of(1)]
}
