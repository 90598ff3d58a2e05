//! Follows one game turn by turn. The game says which symmetries each turn fits; the tracker
//! keeps the opening mirror, the forfeit and the longest run.

use std::num::NonZeroU32;

use super::{Cell, Player, Symmetries, Symmetry};

/// The mirror rule tripped: `p2` loses.
///
/// ```
/// # use mirror_audit::{Cell, Game, Symmetry};
/// let mut game = Game::new(5)?;
/// for (x, y) in [(0, 1), (1, 0), (1, 3), (3, 1), (2, 4), (4, 2)] {
///     game.play(Cell::new(x, y))?;
/// }
/// let forfeit = game.forfeit().expect("three mirrored pairs");
/// assert_eq!(forfeit.symmetries, Symmetry::MainDiagonal.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// The turn of the reply that tripped the rule, counted from 1.
    pub turn: u32,
    /// Every symmetry that all pairs up to that turn fit.
    pub symmetries: Symmetries,
}

/// Why a reply left the opening mirror.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BreakReason {
    /// A twin was playable.
    Choice,
    Blocked,
    Check,
    Mate,
}

impl BreakReason {
    /// The reason in a game of placed stones: `Choice` if any twin of `lead` is free.
    pub fn of_stone(
        lead: Option<Cell>,
        fitting: Symmetries,
        size: u8,
        is_free: impl Fn(Cell) -> bool,
    ) -> BreakReason {
        let playable =
            fitting.iter().filter_map(|symmetry| symmetry.twin(lead?, size)).any(is_free);
        if playable { BreakReason::Choice } else { BreakReason::Blocked }
    }

    pub fn name(self) -> &'static str {
        match self {
            BreakReason::Choice => "choice",
            BreakReason::Blocked => "blocked",
            BreakReason::Check => "check",
            BreakReason::Mate => "mate",
        }
    }
}

/// The first reply that left the opening mirror.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Break {
    pub turn: u32,
    pub reason: BreakReason,
    /// The symmetries that fitted every pair until then.
    pub symmetries: Symmetries,
}

/// Consecutive pairs with one copier that all fit the same symmetries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Run {
    pub pairs: u32,
    pub start: u32,
    pub symmetries: Symmetries,
    pub copier: Player,
}

/// All that is known about mirror play in the turns so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mirror {
    pub turns: u32,
    pub opening_pairs: u32,
    pub forfeit: Option<Forfeit>,
    pub broke: Option<Break>,
    /// The longest run, the earliest of equals.
    pub run: Option<Run>,
}

/// One player's copying.
#[derive(Clone, Copy, Debug, Default)]
struct Copying {
    last_turn: u32,
    last_fit: Symmetries,
    /// For each symmetry, the last turn and the length of its latest run of two pairs or more.
    runs: [(u32, u32); 7],
}

#[derive(Clone, Debug)]
pub struct Tracker {
    counted: Symmetries,
    forfeit_pairs: Option<NonZeroU32>,
    /// The symmetries that fit every pair from turn 1. Empty once the opening mirror is over.
    opening: Symmetries,
    copying: [Copying; 2],
    mirror: Mirror,
}

impl Tracker {
    pub fn new(counted: Symmetries, forfeit_pairs: Option<NonZeroU32>) -> Tracker {
        Tracker {
            counted,
            forfeit_pairs,
            opening: counted,
            copying: Default::default(),
            mirror: Mirror::default(),
        }
    }

    pub fn mirror(&self) -> &Mirror {
        &self.mirror
    }

    /// The symmetries that still fit every pair from turn 1.
    pub fn opening(&self) -> Symmetries {
        self.opening
    }

    /// Takes a legal turn that `fits` these symmetries as a reply to the turn before it.
    ///
    /// `why_not` is asked only if the turn leaves the opening mirror. It must judge the twins under
    /// the given symmetries in the position before the turn.
    #[inline]
    pub fn push(
        &mut self,
        mover: Player,
        fits: Symmetries,
        why_not: impl FnOnce(Symmetries) -> BreakReason,
    ) {
        let fits = fits & self.counted;
        self.mirror.turns += 1;
        let turn = self.mirror.turns;
        if !self.opening.is_empty() {
            self.follow_opening(mover, fits, why_not);
        }
        let copying = &mut self.copying[mover.index()];
        let continued =
            if copying.last_turn + 2 == turn { fits & copying.last_fit } else { Symmetries::NONE };
        (copying.last_turn, copying.last_fit) = (turn, fits);
        if !continued.is_empty() {
            self.extend_runs(mover, continued);
        } else if self.mirror.run.is_none() && !fits.is_empty() {
            self.mirror.run =
                Some(Run { pairs: 1, start: turn - 1, symmetries: fits, copier: mover });
        }
    }

    /// The fast version of [`Tracker::push`], for turns that alternate from `p1`'s first, once the opening
    /// mirror is over. It passes over those that cannot change the longest run.
    #[inline]
    pub fn push_fast(&mut self, fits: &[Symmetries]) {
        let before = self.mirror.turns as usize;
        let mut next = 0;
        while let Some(&fit) = fits.get(next) {
            self.push(Player::after(before + next), fit, |_| BreakReason::Choice);
            next += 1;
            if next < 2 {
                continue;
            }
            // Once there is a run, a turn matters only if it continues one.
            let any = if self.mirror.run.is_none() { Symmetries::ALL } else { Symmetries::NONE };
            let matters = |(earlier, later): (&Symmetries, &Symmetries)| {
                earlier.union(any) & *later != Symmetries::NONE
            };
            let resume = next
                + fits[next - 2..]
                    .iter()
                    .zip(&fits[next..])
                    .position(matters)
                    .unwrap_or(fits.len() - next);
            for (skipped, &fit) in fits[..resume].iter().enumerate().skip(next.max(resume - 2)) {
                let copying = &mut self.copying[(before + skipped) % 2];
                (copying.last_turn, copying.last_fit) =
                    ((before + skipped + 1) as u32, fit & self.counted);
            }
            (next, self.mirror.turns) = (resume, (before + resume) as u32);
        }
    }

    /// Notes that the moves stop here. If a reply is due and no twin is playable, that is the break.
    pub fn stop(&mut self, why_not: impl FnOnce(Symmetries) -> BreakReason) {
        if !self.opening.is_empty() && !self.mirror.turns.is_multiple_of(2) {
            let reason = why_not(self.opening);
            if reason != BreakReason::Choice {
                self.break_opening(self.mirror.turns + 1, reason);
            }
        }
    }

    fn follow_opening(
        &mut self,
        mover: Player,
        fits: Symmetries,
        why_not: impl FnOnce(Symmetries) -> BreakReason,
    ) {
        let turn = self.mirror.turns;
        if turn == 1 && mover == Player::P2 {
            self.opening = Symmetries::NONE;
        }
        if !turn.is_multiple_of(2) {
            return;
        }
        let surviving = self.opening & fits;
        if surviving.is_empty() || mover == Player::P1 {
            return self.break_opening(turn, why_not(self.opening));
        }
        self.opening = surviving;
        self.mirror.opening_pairs += 1;
        if self.forfeit_pairs.is_some_and(|pairs| pairs.get() == self.mirror.opening_pairs) {
            self.mirror.forfeit = Some(Forfeit { turn, symmetries: surviving });
        }
    }

    fn break_opening(&mut self, turn: u32, reason: BreakReason) {
        self.mirror.broke = Some(Break { turn, reason, symmetries: self.opening });
        self.opening = Symmetries::NONE;
    }

    fn extend_runs(&mut self, copier: Player, continued: Symmetries) {
        let turn = self.mirror.turns;
        let runs = &mut self.copying[copier.index()].runs;
        let mut longest = 0;
        for symmetry in continued.iter() {
            let (end, pairs) = &mut runs[symmetry as usize];
            *pairs = if *end + 2 == turn { *pairs + 1 } else { 2 };
            *end = turn;
            longest = longest.max(*pairs);
        }
        if self.mirror.run.is_none_or(|best| longest > best.pairs) {
            let reaches = |symmetry: &Symmetry| runs[*symmetry as usize].1 == longest;
            let symmetries = continued.iter().filter(reaches).collect();
            self.mirror.run =
                Some(Run { pairs: longest, start: turn + 1 - 2 * longest, symmetries, copier });
        }
    }
}
