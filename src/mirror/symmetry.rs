//! The seven symmetries of a square board, and sets of them.

use std::fmt;
use std::ops::BitAnd;
use std::str::FromStr;

/// A place on a board, counted from 0 with the origin at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cell {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

impl Cell {
    /// The cell in column `x` and row `y`.
    ///
    /// ```
    /// # use mirror_audit::Cell;
    /// assert_eq!(Cell::new(2, 0).to_string(), "(2, 0)");
    /// ```
    pub const fn new(x: u8, y: u8) -> Cell {
        Cell { x, y }
    }

    /// The cells of the rectangle between this corner and the opposite one.
    #[cfg(feature = "cli")]
    pub(crate) fn rectangle(self, opposite: Cell) -> impl Iterator<Item = Cell> {
        let span = |a: u8, b: u8| a.min(b)..=a.max(b);
        span(self.y, opposite.y)
            .flat_map(move |y| span(self.x, opposite.x).map(move |x| Cell::new(x, y)))
    }

    /// Whether both are equally far from the board's centre, as any twins are. Few other cells are.
    #[cfg(feature = "cli")]
    #[inline]
    pub(crate) fn is_as_central_as(self, other: Cell, size: u8) -> bool {
        let closeness = |at: u8| i32::from(at) * (i32::from(size) - 1 - i32::from(at));
        closeness(self.x) + closeness(self.y) == closeness(other.x) + closeness(other.y)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// A way to flip or turn a square board onto itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Symmetry {
    /// Left and right swap.
    Vertical,
    /// Top and bottom swap.
    Horizontal,
    /// The top-left and bottom-right corners stay.
    MainDiagonal,
    /// The top-right and bottom-left corners stay.
    AntiDiagonal,
    /// A quarter turn clockwise.
    Rotate90,
    /// A half turn.
    Rotate180,
    /// A quarter turn anticlockwise.
    Rotate270,
}

impl Symmetry {
    /// Every symmetry, in the order in which lists give them.
    pub const ALL: [Symmetry; 7] = [
        Symmetry::Vertical,
        Symmetry::Horizontal,
        Symmetry::MainDiagonal,
        Symmetry::AntiDiagonal,
        Symmetry::Rotate90,
        Symmetry::Rotate180,
        Symmetry::Rotate270,
    ];

    /// The name used in reports and options, such as `main-diagonal`.
    ///
    /// ```
    /// # use mirror_audit::Symmetry;
    /// assert_eq!(Symmetry::Rotate90.name(), "rotate-90");
    /// assert_eq!("rotate-90".parse(), Ok(Symmetry::Rotate90));
    /// ```
    pub fn name(self) -> &'static str {
        match self {
            Symmetry::Vertical => "vertical",
            Symmetry::Horizontal => "horizontal",
            Symmetry::MainDiagonal => "main-diagonal",
            Symmetry::AntiDiagonal => "anti-diagonal",
            Symmetry::Rotate90 => "rotate-90",
            Symmetry::Rotate180 => "rotate-180",
            Symmetry::Rotate270 => "rotate-270",
        }
    }

    /// The image of `cell` on a board of `size` by `size`, or `None` if it is off that board.
    ///
    /// ```
    /// # use mirror_audit::{Cell, Symmetry};
    /// assert_eq!(Symmetry::Vertical.twin(Cell::new(0, 1), 5), Some(Cell::new(4, 1)));
    /// assert_eq!(Symmetry::Vertical.twin(Cell::new(5, 1), 5), None);
    /// ```
    pub fn twin(self, cell: Cell, size: u8) -> Option<Cell> {
        (cell.x < size && cell.y < size).then(|| self.image(cell, size - 1))
    }

    #[inline]
    fn image(self, Cell { x, y }: Cell, last: u8) -> Cell {
        match self {
            Symmetry::Vertical => Cell::new(last - x, y),
            Symmetry::Horizontal => Cell::new(x, last - y),
            Symmetry::MainDiagonal => Cell::new(y, x),
            Symmetry::AntiDiagonal => Cell::new(last - y, last - x),
            Symmetry::Rotate90 => Cell::new(last - y, x),
            Symmetry::Rotate180 => Cell::new(last - x, last - y),
            Symmetry::Rotate270 => Cell::new(y, last - x),
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// The text is not the name of a [`Symmetry`].
///
/// ```
/// # use mirror_audit::Symmetry;
/// assert!("sideways".parse::<Symmetry>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not the name of a symmetry")]
pub struct UnknownSymmetry(String);

impl FromStr for Symmetry {
    type Err = UnknownSymmetry;

    fn from_str(name: &str) -> Result<Symmetry, UnknownSymmetry> {
        let known = Symmetry::ALL.into_iter().find(|symmetry| symmetry.name() == name);
        known.ok_or_else(|| UnknownSymmetry(name.to_owned()))
    }
}

/// A set of symmetries. Collect one from an iterator of [`Symmetry`].
///
/// ```
/// # use mirror_audit::{Symmetries, Symmetry};
/// let flips: Symmetries = [Symmetry::Horizontal, Symmetry::Vertical].into_iter().collect();
/// assert_eq!(flips.to_string(), "vertical, horizontal");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Symmetries(u8);

impl Symmetries {
    /// All seven.
    pub const ALL: Symmetries = Symmetries(0x7f);
    pub(crate) const NONE: Symmetries = Symmetries(0);

    /// Whether the set has no member.
    ///
    /// ```
    /// # use mirror_audit::Symmetries;
    /// assert!(Symmetries::default().is_empty());
    /// ```
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `symmetry` is a member.
    ///
    /// ```
    /// # use mirror_audit::{Symmetries, Symmetry};
    /// assert!(!Symmetries::from(Symmetry::Vertical).contains(Symmetry::Rotate180));
    /// ```
    pub fn contains(self, symmetry: Symmetry) -> bool {
        self.0 & Symmetries::from(symmetry).0 != 0
    }

    /// The members, in the order of [`Symmetry::ALL`].
    ///
    /// ```
    /// # use mirror_audit::{Symmetries, Symmetry};
    /// assert!(Symmetries::ALL.iter().eq(Symmetry::ALL));
    /// ```
    pub fn iter(self) -> impl Iterator<Item = Symmetry> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let next = Symmetry::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*next)
        })
    }

    pub(crate) const fn only(symmetry: Symmetry) -> Symmetries {
        Symmetries(1 << symmetry as u8)
    }

    pub(crate) fn union(self, other: Symmetries) -> Symmetries {
        Symmetries(self.0 | other.0)
    }

    /// The symmetries under which `reply` is the twin of `lead`. Both are on the board.
    ///
    /// It has no branch, so a loop over it works on many pairs at once.
    #[inline(always)]
    pub(crate) fn fitting(lead: Cell, reply: Cell, size: u8) -> Symmetries {
        let mut set = 0;
        for symmetry in Symmetry::ALL {
            let twin = symmetry.image(lead, size - 1);
            set |= if (twin.x == reply.x) & (twin.y == reply.y) { 1 << symmetry as u8 } else { 0 };
        }
        Symmetries(set)
    }
}

impl From<Symmetry> for Symmetries {
    fn from(symmetry: Symmetry) -> Symmetries {
        Symmetries::only(symmetry)
    }
}

impl FromIterator<Symmetry> for Symmetries {
    fn from_iter<I: IntoIterator<Item = Symmetry>>(members: I) -> Symmetries {
        Symmetries(members.into_iter().fold(0, |set, member| set | Symmetries::from(member).0))
    }
}

impl BitAnd for Symmetries {
    type Output = Symmetries;

    fn bitand(self, other: Symmetries) -> Symmetries {
        Symmetries(self.0 & other.0)
    }
}

impl fmt::Debug for Symmetries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// The names, joined with commas.
impl fmt::Display for Symmetries {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(Symmetry::name).collect::<Vec<_>>().join(", "))
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn every_twin_is_as_central_as_its_cell() {
        for size in 2..=64 {
            for cell in Cell::new(0, 0).rectangle(Cell::new(size - 1, size - 1)) {
                assert!(
                    Symmetry::ALL
                        .iter()
                        .all(|it| cell.is_as_central_as(it.twin(cell, size).unwrap(), size))
                );
            }
        }
        assert!(!Cell::new(3, 3).is_as_central_as(Cell::new(3, 2), 19));
    }
}
