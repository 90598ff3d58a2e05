//! Compares each player's flagged games with those of the rest of the batch.

use super::groups::{Group, Groups, KeyedGroup};
use super::merge::Merge;
use super::query::{Doubts, Key};
use crate::mirror::Player;
use crate::verdict::{Screening, Verdict};

/// The evidence at which a player stands out.
pub const STANDS_OUT: f64 = 3.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Sides {
    pub games: u64,
    pub flagged: u64,
}

impl Group for Sides {
    fn add_game(&mut self, verdict: &Verdict, side: Option<Player>) {
        self.games += 1;
        self.flagged += u64::from(
            verdict.replay.screening.stretches().iter().any(|it| Some(it.player) == side),
        );
    }

    fn games(&self) -> u64 {
        self.games
    }
}

impl Merge for Sides {
    fn merge(&mut self, other: Sides) {
        self.games += other.games;
        self.flagged += other.flagged;
    }
}

/// A player beside the others.
#[derive(Clone, Copy, Debug)]
pub struct Comparison {
    pub own: Sides,
    /// The flagged games that they would have at the others' rate.
    pub expected: Option<f64>,
    pub evidence: f64,
}

impl Comparison {
    pub fn stands_out(&self) -> bool {
        self.evidence >= STANDS_OUT
    }
}

/// What screening has counted so far.
#[derive(Debug, Default)]
pub struct Screened {
    pub players: Groups<Sides>,
    pub games: u64,
    pub not_covered: u64,
    pub largest_board: u8,
    pub flagged: u64,
}

impl Screened {
    /// `by_player` is the key `player`.
    pub fn add(&mut self, by_player: &[Key], verdict: &Verdict) {
        match &verdict.replay.screening {
            Screening::NotDone => {}
            Screening::NotCovered => self.not_covered += 1,
            Screening::Flagged(stretches) => {
                self.players.add(by_player, verdict, &mut Doubts::default());
                self.games += 1;
                self.flagged += stretches.len() as u64;
                self.largest_board = self.largest_board.max(verdict.replay.size.unwrap_or(0));
            }
        }
    }

    /// Takes out the named players with a flagged game: most evidence first, and equals by name.
    pub fn take_comparisons(&mut self) -> Vec<KeyedGroup<Comparison>> {
        let mut players =
            std::mem::take(&mut self.players).sorted(&[Key::player(Default::default())]);
        players.retain(|(name, _)| name != &[""]);
        let (mut all, count) = (Sides::default(), players.len() as f64);
        players.iter().for_each(|(_, own)| all.merge(*own));
        let compare = |(name, own): KeyedGroup<Sides>| {
            let (others, of_others) = (all.games - own.games, all.flagged - own.flagged);
            let expected =
                (others > 0).then(|| own.games as f64 * of_others as f64 / others as f64);
            let evidence =
                log10_tail(all, own).map(|tail| -tail - count.log10()).filter(|&it| it > 0.0);
            (name, Comparison { own, expected, evidence: evidence.unwrap_or(0.0) })
        };
        let mut rows: Vec<_> =
            players.into_iter().filter(|(_, own)| own.flagged > 0).map(compare).collect();
        rows.sort_by(|(_, a), (_, b)| b.evidence.total_cmp(&a.evidence));
        rows
    }
}

impl Merge for Screened {
    fn merge(&mut self, other: Screened) {
        self.players.merge(other.players);
        self.games += other.games;
        self.not_covered += other.not_covered;
        self.flagged += other.flagged;
        self.largest_board = self.largest_board.max(other.largest_board);
    }
}

/// The logarithm of the chance of `own.flagged` or more, if the flagged sides were dealt out at random.
/// `None` for a player with no more than their share, whose chance is at least a half.
fn log10_tail(all: Sides, own: Sides) -> Option<f64> {
    if u128::from(own.flagged) * u128::from(all.games)
        <= u128::from(own.games) * u128::from(all.flagged)
    {
        return None;
    }
    let [sides, flagged, games, hits] =
        [all.games, all.flagged, own.games, own.flagged].map(|it| it as f64);
    let ln_choose = |n: f64, k: f64| ln_factorial(n) - ln_factorial(k) - ln_factorial(n - k);
    let first = ln_choose(flagged, hits) + ln_choose(sides - flagged, games - hits)
        - ln_choose(sides, games);
    // The later terms, as shares of the first. Above the mean they only fall.
    let (mut sum, mut term, mut k) = (0.0, 1.0, hits);
    while term > 1e-17 {
        sum += term;
        term *= (flagged - k) * (games - k) / ((k + 1.0) * (sides - flagged - games + k + 1.0));
        k += 1.0;
    }
    Some((first + f64::ln(sum)) / std::f64::consts::LN_10)
}

fn ln_factorial(n: f64) -> f64 {
    libm::lgamma(n + 1.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tail(sides: u64, flagged: u64, games: u64, hits: u64) -> f64 {
        log10_tail(Sides { games: sides, flagged }, Sides { games, flagged: hits }).unwrap()
    }

    #[test]
    fn the_tail_is_exact_for_few_games_and_finite_for_a_billion() {
        // Of 252 hands of 5 from 10, 4 × 15 hold three of the 4 flagged sides, and 6 hold all.
        assert!((tail(10, 4, 5, 3) - (66.0_f64 / 252.0).log10()).abs() < 1e-12);
        assert!((tail(2_000_000_000, 1, 1, 1) + 2e9_f64.log10()).abs() < 1e-4);
        // C(2n, n) is close to 4ⁿ.
        assert!(
            (tail(2_000_000_000, 1_000_000_000, 1_000_000_000, 1_000_000_000)
                / -(1e9 * 4_f64.log10())
                - 1.0)
                .abs()
                < 1e-6
        );
    }
}
