//! How strongly one game suggests copying, even if the copier skips some turns.
//!
//! A playable twin that is played weighs `(empty + 1) / 2`, and one that is not weighs `1 / 2`. The best
//! stretch is the run of a player's turns with the greatest product. `docs/screening.md` has the method.

use std::cmp::Reverse;
use std::sync::LazyLock;

use super::{Cell, Player, Symmetries, Symmetry};
use crate::limits::MAX_CELLS;

/// One turn, as its game describes it.
#[derive(Clone, Copy, Debug)]
pub struct Chance {
    pub mover: Player,
    /// The symmetries whose twin could be played, and those whose twin was.
    pub playable: Symmetries,
    pub copied: Symmetries,
    /// The empty cells before the turn.
    pub empty: usize,
}

impl Chance {
    /// `lead` is the opponent's stone of the turn before, if it was one.
    pub fn new(
        mover: Player,
        [lead, reply]: [Option<Cell>; 2],
        size: u8,
        empty: usize,
        is_free: impl Fn(Cell) -> bool,
    ) -> Chance {
        let twins = || {
            Symmetry::ALL
                .into_iter()
                .filter_map(|symmetry| Some((symmetry, symmetry.twin(lead?, size)?)))
        };
        let playable = twins().filter(|&(_, twin)| is_free(twin)).map(|it| it.0).collect();
        let copied = twins().filter(|&(_, twin)| Some(twin) == reply).map(|it| it.0).collect();
        Chance { mover, playable, copied, empty }
    }
}

/// A player's best stretch.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch {
    pub player: Player,
    pub symmetry: Symmetry,
    /// The turns of its first and last copy.
    pub start: u32,
    pub end: u32,
    /// Each of its turns with a playable twin, and whether that was played.
    pub replies: Vec<(u32, bool)>,
    pub evidence: f64,
}

impl Stretch {
    pub fn copied(&self) -> u64 {
        self.replies.iter().filter(|(_, is_copy)| *is_copy).count() as u64
    }
}

/// Which sides are flagged: those that reach the `threshold`, above 0, under a `counted` symmetry.
#[derive(Clone, Copy, Debug)]
pub struct Sieve {
    pub counted: Symmetries,
    pub threshold: f64,
}

impl Sieve {
    /// Rules most games out by their copies alone, with no board. Each turn is its mover, the symmetries
    /// that it fits as a reply, and the most cells that can have been empty.
    #[inline]
    pub fn may_flag(self, turns: impl Iterator<Item = (Player, Symmetries, usize)>) -> bool {
        let (mut gains, mut counts, logs) = ([[0; 7]; 2], [0; 2], &**LOGS);
        for (mover, fits, empty) in turns {
            counts[mover.index()] += 1;
            for symmetry in (fits & self.counted).iter() {
                gains[mover.index()][symmetry as usize] += logs[empty + 1] - logs[2];
            }
        }
        let reaches = |(gains, turns): ([i128; 7], usize)| {
            turns > 0
                && self.evidence(gains.into_iter().max().unwrap_or(0), turns) >= self.threshold
        };
        gains.into_iter().zip(counts).any(reaches)
    }

    /// Whether a player who copied every move on a board of this size would be flagged.
    pub fn can_flag(self, size: u8) -> bool {
        let cells = usize::from(size).pow(2);
        let fits = |turn: usize| if turn % 2 == 1 { Symmetries::ALL } else { Symmetries::NONE };
        self.may_flag((0..cells).map(|turn| (Player::after(turn), fits(turn), cells - turn)))
    }

    /// The best stretch of each flagged side, `p1`'s first.
    pub fn flagged(self, game: &[Chance]) -> Vec<Stretch> {
        let stretches =
            Player::BOTH.into_iter().filter_map(|player| self.best_stretch(game, player));
        stretches.filter(|stretch| stretch.evidence >= self.threshold).collect()
    }

    fn best_stretch(self, game: &[Chance], player: Player) -> Option<Stretch> {
        let own: Vec<(u32, &Chance)> =
            (1..).zip(game).filter(|(_, chance)| chance.mover == player).collect();
        // The greatest product, then the shortest, the earliest and the first symmetry.
        let mut best = None;
        for symmetry in self.counted.iter() {
            let (mut sum, mut first) = (0, 0);
            for (last, (_, chance)) in own.iter().enumerate() {
                if sum <= 0 {
                    (sum, first) = (0, last);
                }
                if chance.playable.contains(symmetry) {
                    sum += if chance.copied.contains(symmetry) { log(chance.empty + 1) } else { 0 }
                        - log(2);
                }
                best = best.max(Some((sum, Reverse((last - first, first, symmetry)))));
            }
        }
        let (sum, Reverse((more, first, symmetry))) = best?;
        let turns = own[first..=first + more]
            .iter()
            .filter(|(_, chance)| chance.playable.contains(symmetry));
        let replies =
            turns.map(|(turn, chance)| (*turn, chance.copied.contains(symmetry))).collect();
        let (start, end) = (own[first].0, own[first + more].0);
        Some(Stretch {
            player,
            symmetry,
            start,
            end,
            replies,
            evidence: self.evidence(sum, own.len()),
        })
    }

    #[inline]
    fn evidence(self, log_of_product: i128, turns: usize) -> f64 {
        let excess = log_of_product - log(self.counted.iter().count().max(1)) - log(turns);
        // Turning 128 bits into a fraction is slow, and few games need it.
        if excess > 0 { excess as f64 / log(10) as f64 } else { 0.0 }
    }
}

static LOGS: LazyLock<Vec<i128>> =
    LazyLock::new(|| (0..=MAX_CELLS + 1).map(log_by_primes).collect());

#[inline]
fn log(number: usize) -> i128 {
    LOGS.get(number).copied().unwrap_or_else(|| log_by_primes(number))
}

/// A logarithm in fixed point. It is summed over the prime factors, so equal products give exactly
/// equal sums, and rounding never breaks a tie.
fn log_by_primes(mut number: usize) -> i128 {
    let mut sum = 0;
    while number > 1 {
        let prime =
            (2..=number.isqrt()).find(|&factor| number.is_multiple_of(factor)).unwrap_or(number);
        sum += ((prime as f64).log2() * 2_f64.powi(48)).round() as i128;
        number /= prime;
    }
    sum
}
