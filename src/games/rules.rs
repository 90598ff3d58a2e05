//! The rule options, which the replay of every game obeys.

use std::num::NonZeroU32;

use crate::mirror::{Sieve, Symmetries, Tracker};
use crate::verdict::Ruleset;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum ChessRules {
    #[default]
    Standard,
    Missoum,
    Howe,
}

/// The rule options of an audit.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub pairs: Option<NonZeroU32>,
    pub echo_pairs: Option<NonZeroU32>,
    pub symmetries: Symmetries,
    /// For chess games with no `Variant` tag.
    pub chess: ChessRules,
    /// With none, games are not screened.
    pub sieve: Option<Sieve>,
}

impl Default for Rules {
    fn default() -> Rules {
        Rules {
            pairs: None,
            echo_pairs: None,
            symmetries: Symmetries::ALL,
            chess: ChessRules::Standard,
            sieve: None,
        }
    }
}

impl Rules {
    /// The opening pairs that forfeit a game, if any do.
    pub fn forfeit_pairs(&self, ruleset: &Ruleset) -> Option<NonZeroU32> {
        ruleset.forfeit_pairs.given(self.pairs)
    }

    /// The shortest run that is an echo, if any is.
    pub fn echo_pairs(&self, ruleset: &Ruleset) -> Option<NonZeroU32> {
        ruleset.echo_pairs.given(self.echo_pairs)
    }

    pub(super) fn tracker(&self, ruleset: &Ruleset) -> Tracker {
        Tracker::new(self.symmetries & ruleset.symmetries, self.forfeit_pairs(ruleset))
    }
}
