//! A game's moves, as they are collected from any of their spellings.

use super::field::Field;
use super::field_map::Targets;
use super::numbers::Numbers;
use super::results;
use crate::input::text;
use crate::limits::MAX_CELLS;
use crate::mirror::Outcome;
use crate::problem::{Cause, Problem, quoted};
use crate::record::{Coordinates, GivingUp, Point, Style};

/// The row of a point that is still a cell's number, as the board's size is not known yet.
const UNPLACED: i16 = i16::MIN;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveList {
    pub points: Vec<Point>,
    /// That of the last move.
    pub style: Style,
    /// The list ends with `resign` or `timeout`.
    pub given_up: Option<GivingUp>,
    /// The players that moves name, by turn from 0. A name is left out while it repeats for its side.
    pub movers: Vec<(usize, String)>,
    pub numbers: Numbers,
    /// The fields that moves which are objects have had.
    pub fields_met: Targets,
    /// Why the next move could not be read. Nothing is added after that.
    pub fault: Option<Box<Problem>>,
}

impl MoveList {
    #[cold]
    pub fn fail(&mut self, cause: Cause) {
        self.fault.get_or_insert_with(|| Box::new(cause.on_turn(self.points.len() + 1)));
    }

    pub fn fail_to_read(&mut self, written: &str) {
        if written.starts_with(|it: char| it.is_ascii_digit())
            && written.split(',').all(|it| it.is_empty() || text::whole_number(it).is_some())
        {
            return self.fail(Cause::BareNumber { written: quoted(written) });
        }
        // A note on how the game ended is no sign that it went on.
        let tells_the_ending = results::keyword(written).is_some()
            || ["forfeit", "mirror"].iter().any(|it| written.to_lowercase().contains(it));
        self.fail(Cause::NotAMove { written: quoted(written), tells_the_ending });
    }

    /// Adds two numbers as the log has them.
    #[inline]
    pub fn push_numbers(
        &mut self,
        first: i16,
        second: i16,
        style: Style,
        coordinates: Coordinates,
    ) {
        self.push(coordinates.point(first, second, style), style);
    }

    #[inline]
    pub fn push(&mut self, point: Point, style: Style) {
        if self.is_open() {
            self.points.push(point);
            self.style = style;
        }
    }

    /// Adds a cell's number as the log has it.
    pub fn push_cell_number(&mut self, written: &str, coordinates: Coordinates) {
        match coordinate(written) {
            Ok(number) => {
                self.push(Point { x: number - coordinates.base.number(), y: UNPLACED }, Style::Pair)
            }
            Err(cause) => self.fail(cause),
        }
    }

    pub fn place_cell_numbers(&mut self, size: u8) {
        for point in self.points.iter_mut().filter(|point| point.y == UNPLACED) {
            *point = Point::of_number(point.x, size);
            self.style = Style::Number { size };
        }
    }

    pub fn give_up(&mut self, how: GivingUp) {
        if self.is_open() {
            self.given_up = Some(how);
        }
    }

    /// Notes who is said to make the next move.
    #[inline]
    pub fn name_mover(&mut self, name: &str) {
        let turn = self.points.len();
        let same_side =
            self.movers.iter().rev().take(2).find(|(earlier, _)| earlier % 2 == turn % 2);
        // No game is longer than the largest board, and later names cannot matter.
        if !name.is_empty()
            && self.fault.is_none()
            && turn <= MAX_CELLS
            && same_side.is_none_or(|(_, it)| it != name)
        {
            self.movers.push((turn, name.to_owned()));
        }
    }

    /// Notes the side that is said to make the next move. The field may hold something else altogether.
    pub fn name_colour(&mut self, colour: &str) {
        if matches!(results::keyword(colour), Some(Outcome::Win(_))) {
            self.name_mover(colour);
        }
    }

    /// Takes the number that the next move gives itself in this field. False if it is out of place.
    #[inline]
    pub fn number_move(&mut self, field: Field, written: &str) -> bool {
        text::small_number(written).is_none_or(|number| self.fits_number(field, number))
    }

    /// The same for a number that has been read.
    #[inline]
    pub fn fits_number(&mut self, field: Field, number: u32) -> bool {
        match field {
            Field::Sequence => self.numbers.follow(number),
            _ => self.numbers.count(number, self.points.len()),
        }
    }

    /// Shifts moves that were read as counting from 0.
    pub fn count_from_one(&mut self) {
        for point in self.points.iter_mut().filter(|_| self.style != Style::Name) {
            point.x -= 1;
            point.y -= i16::from(point.y != UNPLACED);
        }
    }

    /// Adds two coordinates that are still text.
    #[inline]
    pub fn push_texts(
        &mut self,
        first: &str,
        second: &str,
        style: Style,
        coordinates: Coordinates,
    ) {
        match (first.as_bytes(), second.as_bytes()) {
            (&[x @ b'0'..=b'9'], &[y @ b'0'..=b'9']) => {
                self.push_numbers((x - b'0').into(), (y - b'0').into(), style, coordinates);
            }
            _ => self.push_longer_texts(first, second, style, coordinates),
        }
    }

    fn push_longer_texts(
        &mut self,
        first: &str,
        second: &str,
        style: Style,
        coordinates: Coordinates,
    ) {
        match (coordinate(first), coordinate(second)) {
            (Ok(first), Ok(second)) => self.push_numbers(first, second, style, coordinates),
            (Err(cause), _) | (_, Err(cause)) => self.fail(cause),
        }
    }

    #[inline]
    fn is_open(&mut self) -> bool {
        if self.given_up.is_some() {
            self.fail(Cause::MoveAfterGivingUp);
        }
        self.fault.is_none()
    }
}

/// A number of at most four digits, which leaves room for any arithmetic on it.
fn coordinate(written: &str) -> Result<i16, Cause> {
    let (sign, unsigned) = written.strip_prefix(['-', '−']).map_or((1, written), |rest| (-1, rest));
    // NumPy prints a whole number of floating type as `4.`.
    let value = text::small_number(unsigned.strip_suffix('.').unwrap_or(unsigned))
        .ok_or_else(|| Cause::BadCoordinate { written: quoted(written) })?;
    let small = i16::try_from(value).ok().filter(|&value| value < 10_000);
    small
        .map(|value| sign * value)
        .ok_or_else(|| Cause::HugeCoordinate { written: quoted(written) })
}
