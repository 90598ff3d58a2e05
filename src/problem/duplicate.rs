//! A record that repeats an earlier one.

use std::fmt;

use super::{Fact, Public, Spot};

#[derive(Clone, Debug, PartialEq)]
pub struct Duplicate {
    pub earlier: Spot,
    /// `Ada vs Ben`, if either has a name.
    pub players: Option<String>,
    pub published_players: Option<String>,
    /// The end of the sentence, if the two are not the same in everything.
    pub difference: Public,
    /// A line on each record, and a ruling that settles them.
    pub details: Vec<String>,
}

impl fmt::Display for Duplicate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Duplicate { earlier, difference, .. } = self;
        match &self.players {
            Some(players) => write!(f, "{players} is the same game as {earlier}{difference}"),
            None => write!(
                f,
                "the same moves as {earlier}, with no players read (--field p1=NAME --field p2=NAME){difference}"
            ),
        }
    }
}

impl Fact for Duplicate {
    fn published(&self) -> Duplicate {
        Duplicate {
            earlier: self.earlier.published(),
            players: self.published_players.clone(),
            details: Vec::new(),
            ..self.clone()
        }
    }
}
