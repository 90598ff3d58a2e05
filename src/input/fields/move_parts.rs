//! One move that is given as several fields, in a JSON object or a row.

use super::{MoveList, Value, move_text};
use crate::input::fields::{Field, Options, Role};
use crate::input::text;
use crate::problem::Cause;
use crate::record::Style;

/// The first of the fields of a move.
const FIRST: usize = Field::Turn as usize;

#[derive(Clone, Copy, Debug, Default)]
pub struct MoveParts<'a> {
    /// By field, with no padding.
    texts: [Option<&'a str>; Field::ALL.len() - FIRST],
    /// `move` is a JSON list or object.
    is_nested: bool,
    disputed: Option<Field>,
}

impl<'a> MoveParts<'a> {
    pub fn of(values: &'a [(Role, Value)]) -> MoveParts<'a> {
        let mut parts = MoveParts::default();
        for (role, value) in values.iter().filter(|(_, value)| !value.as_str().is_empty()) {
            for field in role.fields() {
                parts.set(field as usize, value.as_str(), matches!(value, Value::Nested(_)));
            }
        }
        parts
    }

    /// Takes the value of the field with this number, and says whether that is a field of a move.
    #[inline(always)]
    pub fn set(&mut self, field: usize, text: &'a str, is_nested: bool) -> bool {
        match self.texts.get_mut(field.wrapping_sub(FIRST)) {
            Some(absent @ None) => {
                *absent = Some(text);
                self.is_nested |= is_nested && field == Field::Move as usize;
            }
            Some(Some(earlier)) => {
                self.disputed = self.disputed.or(dispute(Field::ALL[field].0, earlier, text))
            }
            None => return false,
        }
        true
    }

    #[inline(always)]
    fn get(&self, field: Field) -> Option<&'a str> {
        self.texts[field as usize - FIRST]
    }

    #[inline]
    pub fn turn(&self) -> Option<&str> {
        self.get(Field::Turn)
    }

    pub fn has_x(&self) -> bool {
        self.get(Field::X).is_some()
    }

    /// The number that stands where the move should, if there is no x beside it.
    pub fn bare_number(&self) -> Option<u32> {
        text::small_number(self.get(Field::Move).filter(|_| !self.has_x())?)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        [Field::X, Field::Y, Field::Move].iter().all(|&field| self.get(field).is_none())
    }

    #[inline(always)]
    pub fn push_to(&self, list: &mut MoveList, options: &Options) {
        if let Some(field) = self.disputed.map(Field::name) {
            return list.fail(Cause::DisputedMovePart { field });
        }
        let given = |field| Some((field, self.get(field)?));
        let number = (given(Field::Turn).or(given(Field::MoveNumber)).or(given(Field::Sequence)))
            // Beside x and y, `move` is often the move's number.
            .or_else(|| given(Field::Move).filter(|_| self.has_x()));
        if let Some((field, number)) = number
            && !list.number_move(field, number)
        {
            return list.fail(Cause::MovesOutOfOrder { field: Some(field.name()) });
        }
        self.get(Field::Player).inspect(|name| list.name_mover(name));
        self.get(Field::Colour).inspect(|colour| list.name_colour(colour));
        self.push_place_to(list, options);
    }

    /// Adds the move, whatever it says of its number and its player.
    #[inline(always)]
    pub fn push_place_to(&self, list: &mut MoveList, options: &Options) {
        let value =
            |text| if self.is_nested { Value::Nested(text) } else { Value::Text(text.into()) };
        match (self.get(Field::X), self.get(Field::Y), self.get(Field::Move)) {
            // A number is no rival to x and y.
            (Some(x), Some(y), Some(place)) if text::whole_number(place).is_none() => {
                push_if_same([x, y], &value(place), list, options)
            }
            (Some(x), Some(y), _) => list.push_texts(x, y, Style::Labelled, options.coordinates),
            (None, None, Some(place)) => list.push_place(&value(place), options),
            (Some(word), None, None) if move_text::gives_up(word) => list.give_up(),
            (None, None, None) => list.fail(Cause::MissingMove),
            _ => list.fail(Cause::OneCoordinate),
        }
    }
}

/// Adds a move that gives its place twice.
fn push_if_same([x, y]: [&str; 2], place: &Value, list: &mut MoveList, options: &Options) {
    let mut both = MoveList::default();
    both.push_texts(x, y, Style::Labelled, options.coordinates);
    both.push_place(place, options);
    match both.points[..] {
        [one, other] if one != other => list.fail(Cause::DisputedPlace),
        _ if both.given_up => list.give_up(),
        _ => list.push_texts(x, y, Style::Labelled, options.coordinates),
    }
}

/// The field, if it matters that one move gives it these two values.
#[cold]
fn dispute(field: Field, earlier: &str, later: &str) -> Option<Field> {
    let differ = earlier != later
        && text::whole_number(earlier).is_none_or(|it| Some(it) != text::whole_number(later));
    (differ && !matches!(field, Field::Colour | Field::MoveNumber | Field::Sequence))
        .then_some(field)
}
