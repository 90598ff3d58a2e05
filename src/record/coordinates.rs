//! How a log counts and writes the cells of a Jelmata board.

use crate::mirror::Cell;

/// The meaning of numbers in a log: `--base`, `--axes`, `--origin` and `--cell-index`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Coordinates {
    pub base: Base,
    /// Unlabelled pairs are (row, column).
    pub row_first: bool,
    /// Rows count upward from the bottom.
    pub upward: bool,
    /// A lone number is a cell, counted row by row.
    pub cell_index: bool,
}

/// The number of the first row and column, and how that is known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Base {
    /// Nothing says that it is 1, so it is 0.
    #[default]
    Unstated,
    Stated(u8),
    /// The log itself has shown that it counts from 1.
    ShownOne,
}

impl Base {
    #[inline]
    pub fn number(self) -> i16 {
        match self {
            Base::Unstated => 0,
            Base::Stated(number) => number.into(),
            Base::ShownOne => 1,
        }
    }
}

impl Coordinates {
    /// The point that two numbers of the log mean.
    #[inline]
    pub fn point(self, first: i16, second: i16, style: Style) -> Point {
        let (x, y) =
            if style == Style::Pair && self.row_first { (second, first) } else { (first, second) };
        Point { x: x - self.base.number(), y: y - self.base.number() }
    }
}

/// A column and a row from 0, with rows in the log's own direction. It may be off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Point {
    pub x: i16,
    pub y: i16,
}

impl Point {
    /// The cell with this number from 0.
    pub fn of_number(number: i16, size: u8) -> Point {
        Point { x: number % i16::from(size), y: number / i16::from(size) }
    }

    fn number(self, size: u8) -> i32 {
        i32::from(self.y) * i32::from(size) + i32::from(self.x)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Style {
    /// `[0, 1]`
    #[default]
    Pair,
    /// `{"x": 0, "y": 1}`
    Labelled,
    /// `a2`
    Name,
    /// `5`, on a board of this size
    Number { size: u8 },
}

/// How one record writes its moves, so that messages and drawings can write them the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spelling {
    pub coordinates: Coordinates,
    pub style: Style,
}

impl Spelling {
    /// The cell that `point` means. If the point is off the board, so is the cell.
    #[inline]
    pub fn cell(self, point: Point, size: u8) -> Cell {
        // A negative number is a very large one without its sign.
        let [x, y] =
            [point.x, point.y].map(|value| value.cast_unsigned().min(u8::MAX.into()) as u8);
        Cell::new(x, self.flip(y, size))
    }

    /// What a point would be if every number of the log were greater by `step`.
    pub fn shifted(self, point: Point, step: i16) -> Point {
        match self.style {
            Style::Number { size } => {
                Point::of_number((point.number(size) + i32::from(step)) as i16, size)
            }
            _ => Point { x: point.x + step, y: point.y + step },
        }
    }

    /// Whether a point is written with the lowest number that the base allows.
    pub fn is_lowest(self, Point { x, y }: Point) -> bool {
        match self.style {
            Style::Name => false,
            Style::Number { .. } => x == 0 && y == 0,
            Style::Pair | Style::Labelled => x == 0 || y == 0,
        }
    }

    /// Whether a point is written with the number just past the board: its size, or that of its cells.
    pub fn is_just_past(self, point: Point, size: u8) -> bool {
        match self.style {
            Style::Name => false,
            Style::Number { .. } => point.number(size) == i32::from(size).pow(2),
            Style::Pair | Style::Labelled => [point.x, point.y].contains(&size.into()),
        }
    }

    pub fn name_point(self, point @ Point { x, y }: Point) -> String {
        let (column, row) = (self.column(x), self.row(y));
        match self.style {
            Style::Name => column + &row,
            Style::Number { size } => {
                format!("cell {}", point.number(size) + i32::from(self.coordinates.base.number()))
            }
            Style::Pair if self.coordinates.row_first => format!("({row}, {column})"),
            Style::Pair | Style::Labelled => format!("({column}, {row})"),
        }
    }

    pub fn name_cell(self, cell: Cell, size: u8) -> String {
        self.name_point(Point { x: cell.x.into(), y: self.flip(cell.y, size).into() })
    }

    /// The names of the columns from the left, and of the rows from the top.
    pub fn axes(self, size: u8) -> [Vec<String>; 2] {
        [
            (0..size).map(|x| self.column(x.into())).collect(),
            (0..size).map(|y| self.row(self.flip(y, size).into())).collect(),
        ]
    }

    fn flip(self, y: u8, size: u8) -> u8 {
        if self.coordinates.upward { (size - 1).wrapping_sub(y) } else { y }
    }

    fn column(self, x: i16) -> String {
        match u16::try_from(x) {
            Ok(x) if self.style == Style::Name => column_letters(x),
            _ if matches!(self.style, Style::Number { .. }) => format!("+{x}"),
            _ => (x + self.coordinates.base.number()).to_string(),
        }
    }

    fn row(self, y: i16) -> String {
        match self.style {
            Style::Name => (y + 1).to_string(),
            Style::Number { size } => {
                (Point { x: self.coordinates.base.number(), y }).number(size).to_string()
            }
            Style::Pair | Style::Labelled => (y + self.coordinates.base.number()).to_string(),
        }
    }
}

/// `a` to `z`, then `aa`, as in a spreadsheet.
fn column_letters(x: u16) -> String {
    let mut letters = if x < 26 { String::new() } else { column_letters(x / 26 - 1) };
    letters.push(char::from(b'a' + (x % 26) as u8));
    letters
}
