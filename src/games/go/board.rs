//! A Go board with captures. Ko is not enforced, and a suicided group is removed.

use crate::mirror::{Cell, Player};

/// Rows are this far apart, which leaves a border round the largest board (52×52).
const STRIDE: usize = 64;
const POINTS: usize = STRIDE * STRIDE;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Point {
    Border,
    Empty,
    Black,
    White,
    /// A stone of the group whose liberties are being sought.
    Visited,
}

pub struct Board {
    size: u8,
    points: [Point; POINTS],
    /// The stones that the last move removed.
    removed: Vec<u16>,
}

impl Board {
    pub fn new(size: u8) -> Board {
        let mut points = [Point::Border; POINTS];
        for y in 0..size {
            points[index(Cell::new(0, y))..][..usize::from(size)].fill(Point::Empty);
        }
        Board { size, points, removed: Vec::with_capacity(64) }
    }

    pub fn contains(&self, cell: Cell) -> bool {
        cell.x < self.size && cell.y < self.size
    }

    #[inline]
    pub fn is_free(&self, cell: Cell) -> bool {
        self.contains(cell) && self.points[index(cell)] == Point::Empty
    }

    /// Sets a point of the board without capturing anything.
    pub fn set(&mut self, cell: Cell, owner: Option<Player>) {
        self.points[index(cell)] = owner.map_or(Point::Empty, stone);
    }

    /// Plays on a free point.
    #[inline]
    pub fn play(&mut self, player: Player, cell: Cell) {
        let (at, own, enemy) = (index(cell), stone(player), stone(player.opponent()));
        self.removed.clear();
        self.points[at] = own;
        for neighbour in neighbours(at) {
            if self.points[neighbour] == enemy {
                self.remove_if_dead(neighbour, enemy);
            }
        }
        self.remove_if_dead(at, own);
    }

    /// The stones that the last move removed.
    pub fn removed(&self) -> impl Iterator<Item = Cell> {
        self.removed
            .iter()
            .map(|&at| Cell::new((at % STRIDE as u16 - 1) as u8, (at / STRIDE as u16 - 1) as u8))
    }

    #[inline]
    fn has_liberty(&self, at: usize) -> bool {
        neighbours(at)
            .into_iter()
            .fold(false, |found, neighbour| found | (self.points[neighbour] == Point::Empty))
    }

    #[inline(always)]
    fn remove_if_dead(&mut self, at: usize, colour: Point) {
        if !self.has_liberty(at) {
            self.remove_group_if_dead(at, colour);
        }
    }

    #[inline(never)]
    fn remove_group_if_dead(&mut self, at: usize, colour: Point) {
        let first = self.removed.len();
        self.removed.push(at as u16);
        self.points[at] = Point::Visited;
        let (mut next, mut alive) = (first, false);
        while !alive && let Some(&member) = self.removed.get(next) {
            next += 1;
            for neighbour in neighbours(member.into()) {
                if self.points[neighbour] == colour {
                    self.points[neighbour] = Point::Visited;
                    self.removed.push(neighbour as u16);
                    alive |= self.has_liberty(neighbour);
                }
            }
        }
        for &member in &self.removed[first..] {
            self.points[usize::from(member)] = if alive { colour } else { Point::Empty };
        }
        if alive {
            self.removed.truncate(first);
        }
    }
}

fn stone(player: Player) -> Point {
    [Point::Black, Point::White][player.index()]
}

fn index(cell: Cell) -> usize {
    ((usize::from(cell.y) + 1) * STRIDE + usize::from(cell.x) + 1) % POINTS
}

fn neighbours(at: usize) -> [usize; 4] {
    [1, POINTS - 1, STRIDE, POINTS - STRIDE].map(|step| (at + step) % POINTS)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays at `*` in a drawn position, and draws the result.
    fn after(player: Player, drawing: &str) -> String {
        let rows: Vec<&str> = drawing.split(' ').collect();
        let mut board = Board::new(rows.len() as u8);
        let mut target = None;
        for (y, row) in rows.iter().enumerate() {
            for (x, mark) in row.chars().enumerate() {
                let cell = Cell::new(x as u8, y as u8);
                board.set(cell, "xo".find(mark).map(Player::after));
                target = target.or((mark == '*').then_some(cell));
            }
        }
        board.play(player, target.unwrap());
        let mark = |x, y| ['#', '.', 'x', 'o', '?'][board.points[index(Cell::new(x, y))] as usize];
        let row = |y| (0..board.size).map(|x| mark(x, y)).collect::<String>();
        (0..board.size).map(row).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn captures_every_group_left_without_a_liberty() {
        assert_eq!(after(Player::P1, "o*oo xxxx .... ...."), ".x.. xxxx .... ....");
    }

    #[test]
    fn a_distant_liberty_saves_a_group() {
        assert_eq!(after(Player::P1, "*ooo xxxo ...o ...."), "xooo xxxo ...o ....");
    }

    #[test]
    fn a_capture_comes_before_suicide() {
        assert_eq!(after(Player::P1, "*ox ox. ..."), "x.x ox. ...");
    }

    #[test]
    fn a_suicided_group_is_removed() {
        assert_eq!(after(Player::P2, "o*x xx. ..."), "..x xx. ...");
    }
}
