//! What is gathered for the page while the games go by, and what the user has asked of it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::events::Events;
use super::players::GameCounts;
use super::rulings::Rulings;
use super::shelf::Rank;
use crate::batch::{Key, Points, Screened, Standings};
use crate::output::{InForce, Listed, Selection};
use crate::problem::clipped;
use crate::record::Coordinates;
use crate::verdict::Ruleset;

/// The title names up to this many events.
pub const EVENTS_NAMED: usize = 2;

pub struct Request<'a> {
    pub selection: Selection,
    pub options: InForce<'a>,
    pub title: Option<&'a str>,
    pub by_player: [Key; 1],
    pub points: Points,
    pub by_event: [Key; 2],
}

/// All that the page says outside its list of games.
#[derive(Default)]
pub struct Facts {
    /// How many games of each rank there are to list.
    pub by_rank: [u64; Rank::ALL.len()],
    pub players: Standings,
    pub events: Events,
    pub rulings: Rulings,
    pub game_counts: GameCounts,
    pub screened: Screened,
    /// The first in the alphabet: one more than are named, to show that there are more.
    pub event_names: BTreeSet<String>,
    /// Each rarer spelling of a name, with the one that it counts under.
    pub spellings: Vec<(String, String)>,
    /// Each rule set, with each way in which its coordinates were read.
    pub readings: Vec<(&'static str, Coordinates)>,
    /// These two hold whole paths, and the problems are not yet as they may be published.
    pub paths: BTreeSet<Arc<str>>,
    pub warnings: Listed,
    pub rulesets: BTreeMap<&'static str, &'static Ruleset>,
}

impl Facts {
    pub fn note_path(&mut self, path: &str) {
        if !self.paths.contains(path) {
            self.paths.insert(path.into());
        }
    }

    pub fn note_event(&mut self, event: Option<&str>) {
        if let Some(event) = event.map(clipped).filter(|event| !self.event_names.contains(&**event))
        {
            self.event_names.insert(event.into_owned());
            if self.event_names.len() > EVENTS_NAMED + 1 {
                self.event_names.pop_last();
            }
        }
    }
}
