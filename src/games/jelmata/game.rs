//! A Jelmata game that takes one move at a time. Servers and the audit both play through it.

use std::cmp::Ordering;
use std::num::NonZeroU32;

use super::board::Board;
use crate::limits::JELMATA_SIZES;
use crate::mirror::{BreakReason, Cell, Forfeit, Mirror, Outcome, Player, Symmetries, Tracker};
use crate::score::Score;

/// The board size is not between 2 and 64.
///
/// ```
/// # use mirror_audit::Game;
/// assert_eq!(Game::new(1).unwrap_err().to_string(), "size 1 is not between 2 and 64");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("size {} is not between {} and {}", .0, JELMATA_SIZES.start(), JELMATA_SIZES.end())]
pub struct InvalidSize(u8);

/// Why a move was refused. The game is as it was before.
///
/// ```
/// # use mirror_audit::{Cell, Game, IllegalMove};
/// let outside = Cell::new(5, 0);
/// assert_eq!(Game::new(5)?.play(outside), Err(IllegalMove::OffBoard(outside)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The cell is not on the board.
    #[error("{0} is off the board")]
    OffBoard(Cell),
    /// The cell has a stone.
    #[error("{0} is already taken")]
    Taken(Cell),
    /// The board is full, or `p2` has forfeited.
    #[error("the game is over")]
    GameOver,
}

/// A game of Jelmata, refereed move by move.
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    tracker: Tracker,
    last: Option<Cell>,
}

impl Game {
    pub(crate) const FORFEIT_PAIRS: NonZeroU32 = NonZeroU32::new(3).expect("3 is not 0");

    pub(super) const STRIDE: usize = 64;

    /// A game under the published rule: three pairs, any of the seven symmetries.
    ///
    /// ```
    /// # use mirror_audit::Game;
    /// assert!(Game::new(6).is_ok());
    /// assert!(Game::new(65).is_err());
    /// ```
    pub fn new(size: u8) -> Result<Game, InvalidSize> {
        Game::with_rule(size, Game::FORFEIT_PAIRS, Symmetries::ALL)
    }

    /// A game that `p2` forfeits when the first `pairs` pairs all fit one of `symmetries`.
    ///
    /// ```
    /// # use mirror_audit::{Cell, Game, Symmetry};
    /// let mut game = Game::with_rule(4, 1.try_into()?, Symmetry::Vertical.into())?;
    /// game.play(Cell::new(0, 1))?;
    /// assert!(game.play(Cell::new(3, 1))?.is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn with_rule(
        size: u8,
        pairs: NonZeroU32,
        symmetries: Symmetries,
    ) -> Result<Game, InvalidSize> {
        if !JELMATA_SIZES.contains(&size) {
            return Err(InvalidSize(size));
        }
        Ok(Game {
            board: Board::new(size),
            tracker: Tracker::new(symmetries, Some(pairs)),
            last: None,
        })
    }

    /// Places a stone for the player to move, and returns the forfeit if this move trips the rule.
    ///
    /// ```
    /// # use mirror_audit::{Cell, Game, IllegalMove};
    /// let (mut game, cell) = (Game::new(5)?, Cell::new(2, 2));
    /// assert_eq!(game.play(cell), Ok(None));
    /// assert_eq!(game.play(cell), Err(IllegalMove::Taken(cell)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&mut self, cell: Cell) -> Result<Option<Forfeit>, IllegalMove> {
        if self.forfeit().is_some() || self.is_full() {
            return Err(IllegalMove::GameOver);
        }
        self.advance_slow(cell)?;
        Ok(self.forfeit())
    }

    /// The number of rows, and of columns.
    ///
    /// ```
    /// # use mirror_audit::Game;
    /// assert_eq!(Game::new(6)?.size(), 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn size(&self) -> u8 {
        self.board.size()
    }

    /// Whose stone is on the cell. `None` if it is empty or off the board.
    ///
    /// ```
    /// # use mirror_audit::{Cell, Game, Player};
    /// let mut game = Game::new(5)?;
    /// game.play(Cell::new(0, 1))?;
    /// assert_eq!(game.owner(Cell::new(0, 1)), Some(Player::P1));
    /// assert_eq!(game.owner(Cell::new(1, 0)), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn owner(&self, cell: Cell) -> Option<Player> {
        self.board.owner(cell)
    }

    /// The number of moves played.
    ///
    /// ```
    /// # use mirror_audit::{Cell, Game};
    /// let mut game = Game::new(5)?;
    /// game.play(Cell::new(0, 1))?;
    /// assert_eq!(game.turns(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn turns(&self) -> u32 {
        self.mirror().turns
    }

    /// Whose turn it is.
    ///
    /// ```
    /// # use mirror_audit::{Cell, Game, Player};
    /// let mut game = Game::new(5)?;
    /// game.play(Cell::new(0, 1))?;
    /// assert_eq!(game.to_move(), Player::P2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_move(&self) -> Player {
        Player::after(self.turns() as usize)
    }

    /// The forfeit, once the rule has tripped.
    ///
    /// ```
    /// # use mirror_audit::{Cell, Game};
    /// let mut game = Game::new(5)?;
    /// for (x, y) in [(0, 1), (1, 0), (1, 3), (3, 1), (2, 4), (4, 2)] {
    ///     game.play(Cell::new(x, y))?;
    /// }
    /// assert_eq!(game.forfeit().map(|forfeit| forfeit.turn), Some(6));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn forfeit(&self) -> Option<Forfeit> {
        self.mirror().forfeit
    }

    /// The product of the sizes of the player's groups, or 0 with no stones.
    ///
    /// ```
    /// # use mirror_audit::{Cell, Game, Player, Score};
    /// let mut game = Game::new(5)?;
    /// game.play(Cell::new(0, 1))?;
    /// assert_eq!(game.score(Player::P1), Score::from(1));
    /// assert_eq!(game.score(Player::P2), Score::from(0));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn score(&self, player: Player) -> Score {
        self.board.score(player)
    }

    /// The result, by forfeit or on a full board. `None` while the game goes on.
    ///
    /// ```
    /// # use mirror_audit::{Cell, Game, Outcome};
    /// let mut game = Game::new(2)?;
    /// for (x, y) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
    ///     assert_eq!(game.outcome(), None);
    ///     game.play(Cell::new(x, y))?;
    /// }
    /// assert_eq!(game.outcome(), Some(Outcome::Draw));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        if self.forfeit().is_some() {
            return Some(Outcome::Win(Player::P1));
        }
        self.is_full().then(|| outcome_by_score(&self.board.scores()))
    }

    /// Plays on even after a forfeit, as a record may. Returns the symmetries that the move fits.
    #[inline]
    pub(super) fn advance_slow(&mut self, cell: Cell) -> Result<Symmetries, IllegalMove> {
        if !self.board.contains(cell) {
            return Err(IllegalMove::OffBoard(cell));
        }
        if !self.board.is_free(cell) {
            return Err(IllegalMove::Taken(cell));
        }
        let (mover, size) = (self.to_move(), self.board.size());
        let fits = self.last.map_or(Symmetries::NONE, |lead| Symmetries::fitting(lead, cell, size));
        self.tracker.push(mover, fits, |fitting| why_not(&self.board, self.last, fitting));
        self.board.place(mover, cell);
        self.last = Some(cell);
        Ok(fits)
    }

    /// The fast version of [`Game::advance_slow`], for up to [`Game::STRIDE`] moves once the opening mirror
    /// is over. Its loops work on many moves at once. `locate` may give a cell off the board.
    ///
    /// If any move is illegal this returns `None`, and the game is of no further use.
    #[inline]
    pub(super) fn advance_fast<M: Copy>(
        &mut self,
        moves: &[M],
        locate: impl Fn(M) -> Cell,
    ) -> Option<()> {
        let (last, count, size) = (self.last?, moves.len(), self.board.size());
        let (mut xs, mut ys) = ([0; Game::STRIDE + 1], [0; Game::STRIDE + 1]);
        (xs[0], ys[0]) = (last.x, last.y);
        for ((x, y), &written) in xs[1..].iter_mut().zip(&mut ys[1..]).zip(moves) {
            Cell { x: *x, y: *y } = locate(written);
        }
        let cell = |turn: usize| Cell::new(xs[turn], ys[turn]);
        let on_board =
            (1..=Game::STRIDE).fold(0, |most, turn| xs[turn].max(ys[turn]).max(most)) < size;
        if !on_board
            || !self.board.place_all(self.to_move(), xs.get(1..=count)?, ys.get(1..=count)?)
        {
            return None;
        }
        let mut fits = [Symmetries::NONE; Game::STRIDE];
        for (turn, fit) in fits.iter_mut().enumerate() {
            *fit = Symmetries::fitting(cell(turn), cell(turn + 1), size);
        }
        self.tracker.push_fast(&fits[..count]);
        self.last = Some(cell(count));
        Some(())
    }

    /// Notes that the record has no more legal moves.
    pub(super) fn stop(&mut self) {
        if !self.is_full() {
            self.tracker.stop(|fitting| why_not(&self.board, self.last, fitting));
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.turns() == u32::from(self.board.size()).pow(2)
    }

    pub(super) fn board(&self) -> &Board {
        &self.board
    }

    pub(super) fn tracker(&self) -> &Tracker {
        &self.tracker
    }

    fn mirror(&self) -> &Mirror {
        self.tracker.mirror()
    }
}

fn why_not(board: &Board, lead: Option<Cell>, fitting: Symmetries) -> BreakReason {
    BreakReason::of_stone(lead, fitting, board.size(), |twin| board.is_free(twin))
}

pub(super) fn outcome_by_score([p1, p2]: &[Score; 2]) -> Outcome {
    match p1.cmp(p2) {
        Ordering::Greater => Outcome::Win(Player::P1),
        Ordering::Less => Outcome::Win(Player::P2),
        Ordering::Equal => Outcome::Draw,
    }
}
