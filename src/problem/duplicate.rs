//! Two records with the same players and moves.

use std::fmt;

use super::{Fact, Public, Spot};

/// What is said of the later one.
#[derive(Clone, Debug, PartialEq)]
pub struct Twins {
    pub earlier: Spot,
    /// `Ada vs Ben`, if either has a name.
    pub players: Option<Public>,
    pub has_another_result: bool,
}

impl fmt::Display for Twins {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let earlier = &self.earlier;
        match &self.players {
            Some(players) => write!(f, "{players} is the same game as {earlier}")?,
            None => write!(
                f,
                "the same moves as {earlier}, with no players read (--field p1=NAME --field p2=NAME)"
            )?,
        }
        if self.has_another_result {
            f.write_str(", but its recorded result differs")
        } else {
            Ok(())
        }
    }
}

impl Fact for Twins {
    fn published(&self) -> Twins {
        Twins { earlier: self.earlier.published(), ..self.clone() }
    }
}
