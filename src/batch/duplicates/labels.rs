//! Hashes of the labels that tell one game from another.

use xxhash_rust::xxh3::xxh3_64;

use crate::record::date::{Date, DateOrder, Period};
use crate::record::{Labels, names};

/// A set of labels, with a bit for each word of [`LabelHashes`].
pub type Mask = u16;

/// Two players may have a million ids or rounds between them, so these take two words each.
pub const ID: Mask = 0b11;
pub const ROUND: Mask = 0b11 << 2;
pub const EVENT: Mask = 1 << 4;
pub const DATE: Mask = 1 << 5;
pub const DAY: Mask = 1 << 6;
pub const OCCASION: Mask = 0b11 << 7;

/// A word is 0 where the record lacks that label.
#[derive(Clone, Copy, Default)]
pub struct LabelHashes([u32; 9]);

impl LabelHashes {
    #[inline]
    pub fn new(labels: &Labels) -> LabelHashes {
        let round = labels.round.as_deref().filter(|&round| round != "-");
        let [id, round, event, date] =
            [labels.id.as_deref(), round, labels.event.as_deref(), labels.date.as_deref()]
                .map(|text| text.map_or([0, 0], hash));
        let [start, count] = labels.occasion;
        LabelHashes([id[0], id[1], round[0], round[1], event[0], date[0], 0, start, count])
    }

    /// Adds the day of the date. A date that names no single day stands for itself.
    pub fn with_day(mut self, date: &str, order: Option<DateOrder>) -> LabelHashes {
        let mut day = String::new();
        let as_written = date
            .get(..10)
            .filter(|it| matches!(it.as_bytes(), [_, _, _, _, b'-', _, _, b'-', _, _]));
        if as_written.is_none()
            && let Ok(date) = Date::read(date, order)
        {
            date.write_period(Period::Day, &mut day);
        }
        self.0[DAY.trailing_zeros() as usize] =
            hash(as_written.unwrap_or(if day.is_empty() { date } else { &day }))[0];
        self
    }

    #[inline]
    pub fn present(&self) -> Mask {
        self.mask(self, |word, _| word != 0)
    }

    /// Whether both have one of these labels, with different values.
    pub fn differ(&self, other: &LabelHashes, among: Mask) -> bool {
        self.mask(other, |one, other| one != 0 && other != 0 && one != other) & among != 0
    }

    /// Whether both have this label, with the same value.
    pub fn share(&self, other: &LabelHashes, label: Mask) -> bool {
        self.mask(other, |one, other| one != 0 && one == other) & label == label
    }

    /// Takes in the labels that only the other has.
    pub fn learn(&mut self, other: &LabelHashes) {
        self.0
            .iter_mut()
            .zip(other.0)
            .filter(|(own, _)| **own == 0)
            .for_each(|(own, word)| *own = word);
    }

    /// The words of these labels, with 0 for the others.
    #[inline]
    pub fn only(&self, labels: Mask) -> [u32; 9] {
        std::array::from_fn(|place| self.0[place] * u32::from(labels >> place & 1))
    }

    #[inline]
    fn mask(&self, other: &LabelHashes, holds: impl Fn(u32, u32) -> bool) -> Mask {
        (0..self.0.len())
            .map(|place| Mask::from(holds(self.0[place], other.0[place])) << place)
            .sum()
    }
}

#[inline(never)]
fn hash(label: &str) -> [u32; 2] {
    let hash = xxh3_64(names::composed(label).as_bytes());
    [hash as u32, (hash >> 32) as u32].map(|word| word.max(1))
}
