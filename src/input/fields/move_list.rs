//! Collects a game's moves from any of their spellings.

use serde::de::IgnoredAny;

use super::numbers::Numbers;
use super::value::{Value, for_each_element, for_each_member, two_elements};
use super::{MoveParts, move_list_fast, move_text, paths, results, with_folded};
use crate::input::fields::{Field, Options, Role};
use crate::input::text;
use crate::limits::MAX_CELLS;
use crate::mirror::Outcome;
use crate::problem::{Cause, Problem, quoted};
use crate::record::{Coordinates, Point, Style};

/// The row of a point that is still a cell's number, as the board's size is not known yet.
const UNPLACED: i16 = i16::MIN;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MoveList {
    pub points: Vec<Point>,
    /// That of the last move.
    pub style: Style,
    /// The list ends with `resign` or `timeout`.
    pub given_up: bool,
    /// The players that moves name, by turn from 0. A name is left out while it repeats for its side.
    pub movers: Vec<(usize, String)>,
    pub numbers: Numbers,
    /// Why the next move could not be read. Nothing is added after that.
    pub fault: Option<Box<Problem>>,
}

impl MoveList {
    /// Reads a whole `moves` field.
    #[inline]
    pub fn read(value: &Value, options: &Options) -> MoveList {
        let text = value.as_str();
        match move_list_fast::read_fast(text, options) {
            Some((list, len)) if len == text.len() => list,
            _ => MoveList::read_slow(value, options),
        }
    }

    pub(in crate::input) fn read_slow(value: &Value, options: &Options) -> MoveList {
        let (mut list, text) = (MoveList::default(), value.as_str());
        let is_json = |text: &str| {
            text.starts_with(['[', '{']) && serde_json::from_str::<IgnoredAny>(text).is_ok()
        };
        // A list of dictionaries as Python prints it.
        let requoted = text.starts_with("[{'").then(|| text.replace('\'', "\""));
        match requoted.as_deref().unwrap_or(text) {
            json if !is_json(json) => move_text::read(text, &mut list, options.coordinates),
            json if json.starts_with('[') => list.push_elements(json, options),
            json if MoveParts::of(&coordinates_in(json)).has_x() => {
                list.fail(Cause::MovesAreOneMove)
            }
            json => list.push_members(json, options),
        }
        // A lone number is more often a count of the moves than a cell.
        if list.fault.is_some() && text::whole_number(text).is_some() {
            list.fault =
                Some(Box::new(Cause::MovesAreCounted { written: quoted(text) }.on_turn(1)));
        }
        list
    }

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
                self.push(Point { x: number - coordinates.base, y: UNPLACED }, Style::Pair)
            }
            Err(cause) => self.fail(cause),
        }
    }

    pub fn place_cell_numbers(&mut self, size: u8) {
        for point in self.points.iter_mut().filter(|point| point.y == UNPLACED) {
            (*point, self.style) = (Point::of_number(point.x, size), Style::Number { size });
        }
    }

    pub fn give_up(&mut self) {
        self.given_up |= self.is_open();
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
        match text::small_number(written) {
            None => true,
            Some(number) if field == Field::Sequence => self.numbers.follow(number),
            Some(number) => self.numbers.count(number, self.points.len()),
        }
    }

    /// Adds two coordinates that are still text.
    #[inline(always)]
    pub fn push_texts(
        &mut self,
        first: &str,
        second: &str,
        style: Style,
        coordinates: Coordinates,
    ) {
        if let (&[first @ b'0'..=b'9'], &[second @ b'0'..=b'9']) =
            (first.as_bytes(), second.as_bytes())
        {
            return self.push_numbers(
                (first - b'0').into(),
                (second - b'0').into(),
                style,
                coordinates,
            );
        }
        match (coordinate(first), coordinate(second)) {
            (Ok(first), Ok(second)) => self.push_numbers(first, second, style, coordinates),
            (Err(cause), _) | (_, Err(cause)) => self.fail(cause),
        }
    }

    #[inline]
    fn is_open(&mut self) -> bool {
        if self.given_up {
            self.fail(Cause::MoveAfterGivingUp);
        }
        self.fault.is_none()
    }

    fn push_elements(&mut self, json: &str, options: &Options) {
        let read = for_each_element(json, |element| {
            if self.fault.is_none() {
                self.push_one(&element, options);
            }
        });
        if read.is_err() {
            self.fail_to_read(json);
        }
    }

    /// An object stands for a list: in the order of its keys if they are all numbers, and else as written.
    fn push_members(&mut self, json: &str, options: &Options) {
        let mut members = Vec::new();
        let read = for_each_member(json, |key, value| {
            // No game is longer than the largest board, so one more move is as invalid as any number.
            members.extend((members.len() <= MAX_CELLS + 1).then(|| {
                (
                    text::small_number(key).filter(|_| key.bytes().all(|it| it.is_ascii_digit())),
                    value,
                )
            }));
        });
        let is_numbered = members.iter().all(|(number, _)| number.is_some());
        if is_numbered {
            members.sort_by_key(|&(number, _)| number);
        }
        let first = members.first().and_then(|&(number, _)| number).map_or(0, |it| it.min(1));
        for (place, ((number, value), due)) in members.iter().zip(first..).enumerate() {
            let is_repeated = members.get(place + 1).is_some_and(|(next, _)| next == number);
            if is_numbered && (*number != Some(due) || is_repeated) {
                self.fail(Cause::MovesOutOfOrder { field: None });
            }
            if self.fault.is_none() {
                self.push_one(value, options);
            }
        }
        if read.is_err() {
            self.fail_to_read(json);
        }
    }

    /// Adds a value that must be exactly one move.
    fn push_one(&mut self, value: &Value, options: &Options) {
        let Some(members) = object_members(value, options) else {
            return self.push_place(value, options);
        };
        match MoveParts::of(&members) {
            parts if parts.is_empty() => {
                self.fail(Cause::NoCoordinates { written: quoted(value.as_str()) })
            }
            parts => parts.push_to(self, options),
        }
    }

    /// Adds a value that says only where a stone goes.
    pub(super) fn push_place(&mut self, value: &Value, options: &Options) {
        match value {
            Value::Nested(json) => match (two_elements(json), object_members(value, options)) {
                (Some([first, second]), _) => self.push_texts(
                    first.as_str(),
                    second.as_str(),
                    Style::Pair,
                    options.coordinates,
                ),
                (_, Some(ref members))
                    if let parts = MoveParts::of(members)
                        && parts.has_x() =>
                {
                    parts.push_place_to(self, options)
                }
                // `--field move=` takes the names of x and y from a record, and not from the move that it names.
                _ => match MoveParts::of(&coordinates_in(json)) {
                    parts if parts.has_x() => parts.push_place_to(self, options),
                    _ => self.fail_to_read(json),
                },
            },
            Value::Text(_) => move_text::read_one(value.as_str(), self, options.coordinates),
        }
    }
}

/// The members of a move that is an object, with their roles. `None` if it is no object.
fn object_members<'a>(value: &Value<'a>, options: &Options) -> Option<Vec<(Role, Value<'a>)>> {
    let (&Value::Nested(object), true) = (value, value.as_str().starts_with('{')) else {
        return None;
    };
    let mut members = Vec::with_capacity(8);
    let read = for_each_member(object, |key, value| {
        let role = options.schema.role(key);
        role.inner.inspect(|&inner| {
            paths::follow(inner, &value, &options.schema, &mut |role, it| members.push((role, it)))
        });
        members.extend(role.is_field().then_some((role, value)));
    });
    Some(if read.is_ok() { members } else { Vec::new() })
}

/// The members of an object that have the usual names of x and y.
fn coordinates_in(object: &str) -> Vec<(Role, Value<'_>)> {
    let mut members = Vec::new();
    let _ = for_each_member(object, |key, value| {
        let field = with_folded(key, Field::spelled).filter(|it| matches!(it, Field::X | Field::Y));
        members.extend(field.map(|field| (Role::of(field), value)));
    });
    members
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
