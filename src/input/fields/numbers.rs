//! The numbers that moves give themselves. A move that is lost or out of place would hand every later
//! stone to the wrong player, and only these numbers can show it.

/// Follows the numbers of one game's moves.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Numbers {
    last: Option<u32>,
    /// One bit for each way to count that a number has ruled out.
    ruled_out: u8,
}

impl Numbers {
    pub fn is_in_use(self) -> bool {
        self.last.is_some()
    }

    /// Takes the number of the move after `earlier` others, and says whether it fits. All of a game's
    /// numbers must count the same thing, which is turns, pairs or just the side, from the same 0 or 1.
    #[inline]
    pub fn count(&mut self, number: u32, earlier: usize) -> bool {
        // The two bits of one thing to count: from 0 and from 1.
        let misses = |count: usize| {
            u8::from(number as usize != count) | u8::from(number as usize != count + 1) << 1
        };
        self.ruled_out |= misses(earlier) | misses(earlier / 2) << 2 | misses(earlier % 2) << 4;
        self.last = Some(number);
        self.ruled_out != 0b11_1111
    }

    /// [`Numbers::count`] for a number in text, which stands before only some of the moves.
    pub fn count_in_text(&mut self, number: u32, earlier: usize) -> bool {
        self.last.is_none_or(|last| number.saturating_sub(last) <= 1) && self.count(number, earlier)
    }

    /// Takes a number that only must not fall, and says whether it fits.
    pub fn follow(&mut self, number: u32) -> bool {
        self.last.replace(number).is_none_or(|last| number >= last)
    }
}
