//! Signs that some games are being misread, although each record is in order.

use super::merge::Merge;
use crate::mirror::{Outcome, Player};
use crate::problem::{Cause, Finding};
use crate::record::{JelmataMoves, Moves, Point, Record, Style};
use crate::verdict::Verdict;

#[derive(Clone, Copy, Debug, Default)]
pub struct Signs {
    jelmata_games: u64,
    /// The most moves that were read of any Jelmata game.
    longest: usize,
    has_numbers: bool,
    has_lowest: bool,
    trips_from_one: bool,
    /// Forfeits that end at the right move, but whose record does not say who won.
    pub forfeits_with_no_result: u64,
    pub has_reason: bool,
    pub has_scores: bool,
    pub has_result: bool,
    /// The side of a square smaller than its board, which some game's stones fill exactly.
    filled_square: Option<u8>,
    /// `p1` has won a game before its end, as by a forfeit.
    has_early_win: bool,
}

impl Signs {
    /// `trips_from_one` replays the game with `--base 1`, and is asked only while that could be meant.
    #[inline]
    pub fn add(
        &mut self,
        record: &Record,
        verdict: &Verdict,
        trips_from_one: impl FnOnce() -> bool,
    ) {
        let (claims, is_forfeit) = (&record.claims, verdict.findings.contains(Finding::Forfeit));
        self.forfeits_with_no_result += u64::from(
            is_forfeit
                && claims.outcome.is_none()
                && !verdict.findings.contains(Finding::MissedForfeit)
                && !verdict.problems.iter().any(|it| it.cause.is_an_ambiguous_result()),
        );
        self.has_result |= claims.has_result();
        let Moves::Jelmata(moves) = &record.moves else { return };
        self.longest = self.longest.max(moves.points.len());
        // An invalid record can clear a suspicion, but raises none.
        if verdict.findings.contains(Finding::Invalid) {
            self.has_lowest |= has_lowest(moves);
            return;
        }
        self.jelmata_games += 1;
        if verdict.replay.ending.is_none() {
            self.filled_square = self.filled_square.or_else(|| filled_square(moves));
        }
        self.has_reason |= claims.reason.is_some();
        self.has_scores |= claims.scores != [None, None];
        self.has_early_win |= verdict.replay.ending.is_none()
            && !is_forfeit
            && !moves.points.is_empty()
            && claims.outcome == Some(Outcome::Win(Player::P1));
        if !self.has_lowest && moves.spelling.style != Style::Name && !moves.points.is_empty() {
            self.has_numbers = true;
            self.has_lowest = has_lowest(moves);
            self.trips_from_one =
                self.trips_from_one || (!self.has_lowest && !is_forfeit && trips_from_one());
        }
    }

    /// With 20 games and never a stone in the first row or column, the log most likely counts from 1.
    pub fn of_batch(&self) -> Option<Cause> {
        let games = self.jelmata_games;
        (games >= 20 && self.has_numbers && !self.has_lowest)
            .then_some(Cause::NoLowestCoordinate { games })
    }

    /// What the games of one file suggest. `has_base` is true if the user has given `--base`.
    pub fn of_file(&self, was_joined: bool, has_base: bool) -> Option<Cause> {
        if let Some(size) = self.filled_square {
            return Some(Cause::SmallerBoardFilled { size });
        }
        if self.jelmata_games >= 3 && self.longest == 2 && was_joined {
            return Some(Cause::TwoRowGames);
        }
        if self.jelmata_games >= 3 && self.longest <= 1 {
            return Some(Cause::OneMoveGames);
        }
        // Chance hardly ever trips the rule, so one game is sign enough.
        (self.trips_from_one && !self.has_lowest && !has_base).then_some(Cause::ForfeitFromOne)
    }

    /// A wrongful forfeit shows only in its record's reason.
    pub fn lack_reasons(&self) -> bool {
        self.has_early_win && !self.has_reason
    }
}

/// From 4×4 on, play on a larger board as good as never fills exactly such a corner.
fn filled_square(moves: &JelmataMoves) -> Option<u8> {
    let side = moves.points.len().isqrt();
    let is_inside = |point: &Point| (point.x.max(point.y) as usize) < side;
    (side >= 4 && side * side == moves.points.len() && moves.points.iter().all(is_inside))
        .then_some(side as u8)
}

fn has_lowest(moves: &JelmataMoves) -> bool {
    moves.points.iter().any(|&point| moves.spelling.is_lowest(point))
}

impl Merge for Signs {
    fn merge(&mut self, other: Signs) {
        self.jelmata_games += other.jelmata_games;
        self.longest = self.longest.max(other.longest);
        self.has_numbers |= other.has_numbers;
        self.has_lowest |= other.has_lowest;
        self.trips_from_one |= other.trips_from_one;
        self.forfeits_with_no_result += other.forfeits_with_no_result;
        self.has_reason |= other.has_reason;
        self.has_result |= other.has_result;
        self.filled_square = self.filled_square.or(other.filled_square);
        self.has_scores |= other.has_scores;
        self.has_early_win |= other.has_early_win;
    }
}
