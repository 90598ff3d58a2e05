//! Exact scores of any size.

use std::fmt;

use num_bigint::BigUint;

/// A Jelmata score: an exact whole number, which can pass 2^64 on a 16×16 board.
///
/// Scores compare as numbers, and `to_string` gives every digit.
///
/// ```
/// # use mirror_audit::Score;
/// assert!(Score::from(315) > Score::from(77));
/// assert_eq!(Score::from(315).to_string(), "315");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(Magnitude);

/// `Large` holds only what `Small` cannot, so the derived order is the numeric one.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Magnitude {
    Small(u64),
    Large(BigUint),
}

impl Score {
    /// The score as a machine word, if it fits one.
    ///
    /// ```
    /// # use mirror_audit::Score;
    /// assert_eq!(Score::from(315).to_u64(), Some(315));
    /// ```
    pub fn to_u64(&self) -> Option<u64> {
        match self.0 {
            Magnitude::Small(value) => Some(value),
            Magnitude::Large(_) => None,
        }
    }

    /// The score of these group sizes: their product, or 0 if there are none.
    pub(crate) fn product(sizes: &[u32]) -> Score {
        let mut score = Score::from(u64::from(!sizes.is_empty()));
        sizes.iter().for_each(|&size| score.multiply(size));
        score
    }

    /// Multiplies by a factor of 1 or more.
    #[inline]
    pub(crate) fn multiply(&mut self, factor: u32) {
        match &mut self.0 {
            Magnitude::Small(value) => match value.checked_mul(factor.into()) {
                Some(product) => *value = product,
                None => self.0 = Magnitude::Large(BigUint::from(*value) * factor),
            },
            Magnitude::Large(value) => *value *= factor,
        }
    }

    /// Whether `digits`, which has no leading zero, spells this score.
    pub(crate) fn is_spelled(&self, digits: &str) -> bool {
        match &self.0 {
            Magnitude::Small(value) => digits.parse() == Ok(*value),
            Magnitude::Large(value) => value.to_string() == digits,
        }
    }
}

impl From<u64> for Score {
    fn from(value: u64) -> Score {
        Score(Magnitude::Small(value))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Magnitude::Small(value) => value.fmt(f),
            Magnitude::Large(value) => value.fmt(f),
        }
    }
}
