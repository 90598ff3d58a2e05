//! Remembers the keys of one record, as the next most likely has the same.

use crate::input::fields::{Cursor, Node};

/// Later keys of a record share one place.
const LIMIT: usize = 64;

#[derive(Default)]
pub struct KeyCache<T> {
    keys: Vec<SeenKey<T>>,
    /// The place of the key that is read next.
    next: usize,
}

struct SeenKey<T> {
    parent: Option<Node>,
    /// With its quotes and its colon.
    written: Box<[u8]>,
    meaning: T,
}

impl<T> KeyCache<T> {
    #[inline]
    pub fn start_record(&mut self) {
        self.next = 0;
    }

    /// Passes the key at the cursor, and says what it means. `interpret` is asked only for a new one.
    #[inline(always)]
    pub fn read(
        &mut self,
        parent: Option<Node>,
        cursor: &mut Cursor,
        interpret: impl FnOnce(&str) -> T,
    ) -> Option<&T> {
        let place = self.next;
        self.next = LIMIT.min(place + 1);
        match self.keys.get(place) {
            Some(key) if key.parent == parent && starts_with(cursor.bytes(), &key.written) => {
                cursor.advance(key.written.len())
            }
            _ => cursor.advance(self.learn(place, parent, cursor.rest(), interpret)?),
        }
        self.keys.get(place).map(|key| &key.meaning)
    }

    /// Returns the length of the key with which the text starts.
    #[inline(never)]
    fn learn(
        &mut self,
        place: usize,
        parent: Option<Node>,
        text: &str,
        interpret: impl FnOnce(&str) -> T,
    ) -> Option<usize> {
        let mut cursor = Cursor::new(text);
        let meaning = interpret(cursor.key()?);
        let key = SeenKey { parent, written: text.as_bytes()[..cursor.offset()].into(), meaning };
        match self.keys.get_mut(place) {
            Some(known) => *known = key,
            None => self.keys.push(key),
        }
        Some(cursor.offset())
    }
}

/// Most keys are short enough to be compared as two words, which may overlap.
#[inline(always)]
fn starts_with(text: &[u8], key: &[u8]) -> bool {
    fn ends_agree<const N: usize>(one: &[u8], other: &[u8]) -> bool {
        one.first_chunk::<N>() == other.first_chunk() && one.last_chunk::<N>() == other.last_chunk()
    }
    text.get(..key.len()).is_some_and(|start| match key.len() {
        4..=8 => ends_agree::<4>(start, key),
        9..=16 => ends_agree::<8>(start, key),
        _ => start == key,
    })
}
