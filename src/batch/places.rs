//! A map for many millions of keys that are hashes already.
//!
//! Its time goes on memory that is not in the cache. So the table holds only each key's number, which makes it a
//! third of the size of a `HashMap`, and the keys lie in the order in which they came.

use hashbrown::HashTable;

pub type TwinKey = [u32; 3];

#[derive(Default)]
pub struct Places {
    numbers: HashTable<u32>,
    entries: Vec<(TwinKey, u32)>,
}

impl Places {
    #[inline]
    pub fn get(&self, key: TwinKey) -> Option<u32> {
        self.number(key).map(|number| self.entries[number].1)
    }

    pub fn set(&mut self, key: TwinKey, place: u32) {
        match self.number(key) {
            Some(number) => self.entries[number].1 = place,
            None => self.add(key, place),
        }
    }

    /// Takes a key that it does not hold yet.
    #[inline]
    pub fn add(&mut self, key: TwinKey, place: u32) {
        let Places { numbers, entries } = self;
        let hash_of = |&number: &u32| hash(entries[number as usize].0);
        if numbers.len() == numbers.capacity() {
            // Growing visits every key again, so it is done in few and large steps.
            numbers.reserve((3 * numbers.len()).max(7), hash_of);
        }
        numbers.insert_unique(hash(key), entries.len() as u32, hash_of);
        entries.push((key, place));
    }

    #[inline]
    fn number(&self, key: TwinKey) -> Option<usize> {
        let found = self.numbers.find(hash(key), |&number| self.entries[number as usize].0 == key);
        found.map(|&number| number as usize)
    }
}

#[inline]
fn hash([low, high, _]: TwinKey) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}
