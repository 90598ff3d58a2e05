//! The moves of a game that is being built. A step returns `None` if the board has no room for it.

use super::answer::{Move, as_move, cell};
use super::boards::{Stones, cells, index};
use super::dice::Dice;
use crate::mirror::{Cell, Player, Symmetries, Symmetry};

pub struct Draft {
    pub size: u8,
    pub dice: Dice,
    pub moves: Vec<Move>,
    free: Vec<Cell>,
    /// Where each cell of the board is in `free`.
    places: Vec<Option<usize>>,
}

impl Draft {
    pub fn new(size: u8, dice: Dice) -> Draft {
        let free: Vec<Cell> = cells(size).collect();
        let places = (0..free.len()).map(Some).collect();
        Draft { size, dice, moves: Vec::new(), free, places }
    }

    /// The cell of a turn, counted from 1.
    pub fn played(&self, turn: usize) -> Option<Cell> {
        cell(*self.moves.get(turn.checked_sub(1)?)?)
    }

    /// The symmetries that fit every pair so far.
    pub fn fitting(&self) -> Symmetries {
        let fits = |&[lead, reply]: &[Move; 2]| {
            Some(Symmetries::fitting(cell(lead)?, cell(reply)?, self.size))
        };
        let pairs = self.moves.as_chunks().0.iter();
        pairs.filter_map(fits).fold(Symmetries::ALL, |all, one| all & one)
    }

    pub fn place(&mut self, cell: Cell) -> Option<()> {
        let place = self.place_of(cell)?;
        let last = *self.free.last()?;
        self.free.swap_remove(place);
        self.places[index(last, self.size)] = Some(place);
        self.places[index(cell, self.size)] = None;
        self.moves.push(as_move(cell));
        Some(())
    }

    /// Plays any free cell that is `wanted`.
    pub fn place_where(&mut self, wanted: impl Fn(Cell) -> bool) -> Option<Cell> {
        let start = self.dice.below(self.free.len());
        let cell = self.free_from(start).find(|&cell| wanted(cell))?;
        self.place(cell)?;
        Some(cell)
    }

    pub fn place_anywhere(&mut self, count: usize) -> Option<()> {
        (0..count).try_for_each(|_| self.place_where(|_| true).map(drop))
    }

    /// Plays the players' stones by turns, in the order given.
    pub fn place_in_order(&mut self, stones: &Stones) -> Option<()> {
        let turns = stones.iter().map(Vec::len).sum();
        (0..turns).try_for_each(|turn| {
            let own = &stones[Player::after(turn).index()];
            self.place(*own.get(turn / 2)?)
        })
    }

    pub fn place_shuffled(&mut self, mut stones: Stones) -> Option<()> {
        for own in &mut stones {
            self.dice.shuffle(own);
        }
        self.place_in_order(&stones)
    }

    /// Ends with a move that is meant to be illegal.
    pub fn offend(&mut self, illegal: Move) -> Option<()> {
        self.moves.push(illegal);
        Some(())
    }

    /// Plays any lead for which `reply` gives another free cell, and then that cell.
    pub fn pair(&mut self, reply: impl Fn(Cell) -> Option<Cell>) -> Option<()> {
        let start = self.dice.below(self.free.len());
        let pair = self.pairs_from(start, reply).next()?;
        pair.into_iter().try_for_each(|cell| self.place(cell))
    }

    /// Plays a pair that fits no symmetry.
    pub fn stray_pair(&mut self) -> Option<()> {
        let size = self.size;
        let lead = self.place_where(|_| true)?;
        self.place_where(|reply| Symmetries::fitting(lead, reply, size).is_empty()).map(drop)
    }

    pub fn mirror(&mut self, symmetry: Symmetry, pairs: usize) -> Option<()> {
        let size = self.size;
        (0..pairs).try_for_each(|_| self.pair(|lead| symmetry.twin(lead, size)))
    }

    /// Mirrors as many of `pairs` as there is room for.
    pub fn mirror_up_to(&mut self, symmetry: Symmetry, pairs: usize) {
        _ = self.mirror(symmetry, pairs);
    }

    /// Plays a pair that fits `symmetry`, and whose whole set of symmetries is `wanted`.
    pub fn mirror_if(
        &mut self,
        symmetry: Symmetry,
        wanted: impl Fn(Symmetries) -> bool,
    ) -> Option<()> {
        let size = self.size;
        self.pair(|lead| {
            let twin = symmetry.twin(lead, size)?;
            wanted(Symmetries::fitting(lead, twin, size)).then_some(twin)
        })
    }

    /// Mirrors the lead that has the lowest `cost`.
    pub fn mirror_cheapest(
        &mut self,
        symmetry: Symmetry,
        cost: impl Fn(Cell) -> [u8; 2],
    ) -> Option<()> {
        let start = self.dice.below(self.free.len());
        let pairs = self.pairs_from(start, |lead| symmetry.twin(lead, self.size));
        let pair = pairs.min_by_key(|&[lead, _]| cost(lead))?;
        pair.into_iter().try_for_each(|cell| self.place(cell))
    }

    fn pairs_from(
        &self,
        start: usize,
        reply: impl Fn(Cell) -> Option<Cell>,
    ) -> impl Iterator<Item = [Cell; 2]> {
        let pairs = self.free_from(start).filter_map(move |lead| Some([lead, reply(lead)?]));
        pairs.filter(|&[lead, reply]| reply != lead && self.place_of(reply).is_some())
    }

    fn free_from(&self, start: usize) -> impl Iterator<Item = Cell> {
        let (before, after) = self.free.split_at(start);
        after.iter().chain(before).copied()
    }

    fn place_of(&self, cell: Cell) -> Option<usize> {
        let is_on_board = cell.x < self.size && cell.y < self.size;
        is_on_board.then(|| self.places[index(cell, self.size)])?
    }
}
