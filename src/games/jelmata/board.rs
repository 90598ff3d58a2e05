//! The Jelmata board: for each player, one machine word a row.

use super::groups;
use crate::mirror::{Cell, Player};
use crate::score::Score;

#[derive(Clone, Debug)]
pub struct Board {
    size: u8,
    rows: [[u64; 64]; 2],
}

impl Board {
    /// An empty board. The size is at most 64.
    #[inline]
    pub fn new(size: u8) -> Board {
        Board { size, rows: [[0; 64]; 2] }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.size && cell.y < self.size
    }

    /// Whether a cell of this board has no stone.
    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        let y = usize::from(cell.y % 64);
        (self.rows[0][y] | self.rows[1][y]) & (1 << (cell.x % 64)) == 0
    }

    pub fn owner(&self, cell: Cell) -> Option<Player> {
        let holds =
            |player: &Player| self.rows[player.index()][usize::from(cell.y)] >> cell.x & 1 == 1;
        self.contains(cell).then(|| Player::BOTH.into_iter().find(holds))?
    }

    #[inline]
    pub fn place(&mut self, player: Player, cell: Cell) {
        self.rows[player.index()][usize::from(cell.y % 64)] |= 1 << (cell.x % 64);
    }

    /// Places stones for each side in turn, and says whether every cell was free.
    #[inline]
    pub fn place_all(&mut self, first: Player, xs: &[u8], ys: &[u8]) -> bool {
        let [p1, p2] = &mut self.rows;
        let (leader, follower) = if first == Player::P1 { (p1, p2) } else { (p2, p1) };
        let mut clashes = 0;
        let mut place = |rows: &mut [u64; 64], x: u8, y: u8| {
            let (row, stone) = (&mut rows[usize::from(y % 64)], 1 << (x % 64));
            clashes |= *row & stone;
            *row |= stone;
        };
        let ((x_pairs, odd_x), (y_pairs, odd_y)) = (xs.as_chunks::<2>(), ys.as_chunks::<2>());
        for (x, y) in x_pairs.iter().zip(y_pairs) {
            place(leader, x[0], y[0]);
            place(follower, x[1], y[1]);
        }
        odd_x.iter().zip(odd_y).for_each(|(&x, &y)| place(leader, x, y));
        let rows = leader.iter().zip(&*follower).take(self.size.into());
        rows.fold(clashes, |clashes, (one, other)| clashes | (one & other)) == 0
    }

    /// The sizes of the player's groups, largest first.
    pub fn groups(&self, player: Player) -> Vec<u32> {
        let mut sizes = Vec::new();
        groups::for_each(self.stones(player), |size| sizes.push(size));
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        let stones: u32 = self.stones(player).iter().map(|row| row.count_ones()).sum();
        sizes.resize(sizes.len() + (stones - sizes.iter().sum::<u32>()) as usize, 1);
        sizes
    }

    /// The product of the player's group sizes, or 0 with no stones.
    pub fn score(&self, player: Player) -> Score {
        let stones = self.stones(player);
        let mut score = Score::from(u64::from(stones.iter().any(|&row| row != 0)));
        groups::for_each(stones, |size| score.multiply(size));
        score
    }

    #[inline]
    pub fn scores(&self) -> [Score; 2] {
        if self.size > groups::SMALL_SIZE {
            return Player::BOTH.map(|player| self.score(player));
        }
        groups::small_products(Player::BOTH.map(|player| self.stones(player))).map(Score::from)
    }

    fn stones(&self, player: Player) -> &[u64] {
        &self.rows[player.index()][..usize::from(self.size)]
    }
}
