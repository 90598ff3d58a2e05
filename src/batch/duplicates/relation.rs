//! What two records are to each other.

use super::entry::{Candidate, Entry};
use super::labels::{DATE, DAY, EVENT, ID, Mask, OCCASION, ROUND};

/// Two games that differ in one of these were both played.
pub const OF_A_GAME: Mask = ID | OCCASION;
/// A copy differs in none of these.
pub const OF_A_COPY: Mask = OF_A_GAME | ROUND | EVENT | DATE;
/// A correction may be sent later on the same day.
pub const OF_A_SLOT: Mask = OF_A_GAME | ROUND | EVENT | DAY;

/// Where a game is related to several earlier ones, the last in this order decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    /// The same players made the same moves in another game.
    Rematch,
    /// They have the same players and moves, and nothing shows whether they are one game.
    Alike,
    /// They are one game, with other moves.
    OtherMoves,
    /// They are one game, with the same moves and the sides swapped.
    OtherSides,
    /// They are one game with the same moves, and totals would not count them the same.
    OtherAudit,
    /// They are one game and agree, but a ruling voids only one.
    HalfVoided,
    Copy,
}

/// What the run has shown about the files of two records.
#[derive(Clone, Copy)]
pub struct Files {
    pub are_two: bool,
    /// They share a long game, so one may be a copy of the other.
    pub overlap: bool,
}

impl Relation {
    pub fn is_of_versions(self) -> bool {
        matches!(self, Relation::OtherMoves | Relation::OtherSides)
    }

    /// `None` if they have nothing to do with each other.
    pub fn between(
        earlier: &Entry,
        later: &Candidate,
        files: Files,
        compares_nameless: bool,
    ) -> Option<Relation> {
        let (one, other) = (&earlier.labels, &later.entry.labels);
        let (shares_an_id, shares_a_round) = (one.share(other, ID), one.share(other, ROUND));
        let has_the_same_moves = earlier.moves == later.entry.moves;
        if !has_the_same_moves || earlier.players != later.entry.players {
            let has_the_slot = (shares_an_id || shares_a_round) && !one.differ(other, OF_A_SLOT);
            return match earlier.players == later.entry.players {
                _ if !has_the_slot => None,
                true => Some(Relation::OtherMoves),
                false => has_the_same_moves.then_some(Relation::OtherSides),
            };
        }
        let labels_differ = one.differ(other, OF_A_COPY);
        if later.is_nameless && !(compares_nameless || shares_an_id || files.are_two) {
            return None;
        }
        // Short games, such as byes, are alike by chance.
        if later.is_short {
            let is_linked = shares_an_id || shares_a_round || files.overlap;
            let differ = one
                .differ(other, if later.swapped_players.is_some() { OF_A_SLOT } else { OF_A_COPY });
            if differ || !is_linked {
                return None;
            }
            if files.are_two && !files.overlap {
                return Some(Relation::Alike);
            }
        }
        Some(match () {
            () if one.differ(other, OF_A_GAME) => Relation::Rematch,
            () if labels_differ || !(shares_an_id || (shares_a_round && files.are_two)) => {
                Relation::Alike
            }
            () => Relation::of_one_game(earlier, &later.entry),
        })
    }

    fn of_one_game(earlier: &Entry, later: &Entry) -> Relation {
        let (one, other) = (earlier.results, later.results);
        let are_both_ruled = one.is_ruled() && other.is_ruled() && one.is_void() == other.is_void();
        let agree = one.recorded() == other.recorded()
            && (one.winner() == other.winner() || (one.is_void() && other.is_void()))
            && (earlier.counted == later.counted || are_both_ruled);
        match agree {
            false => Relation::OtherAudit,
            true if one.is_void() != other.is_void() => Relation::HalfVoided,
            true => Relation::Copy,
        }
    }
}
