//! One move that is given as several fields, in a JSON object or a row.

use super::{MoveList, Value, move_text};
use crate::input::fields::{Field, Options, Role};
use crate::input::text;
use crate::problem::Cause;
use crate::record::Style;

#[derive(Debug, Default)]
pub struct MoveParts<'a> {
    x: Option<Value<'a>>,
    y: Option<Value<'a>>,
    place: Option<Value<'a>>,
    player: Option<Value<'a>>,
    colour: Option<Value<'a>>,
    turn: Option<Value<'a>>,
    number: Option<Value<'a>>,
    sequence: Option<Value<'a>>,
    disputed: Option<Field>,
}

impl<'a> MoveParts<'a> {
    pub fn set(&mut self, role: Role, value: &Value<'a>) {
        for field in role.fields().filter(|_| !value.as_str().is_empty()) {
            let slot = match field {
                Field::X => &mut self.x,
                Field::Y => &mut self.y,
                Field::Move => &mut self.place,
                Field::Player => &mut self.player,
                Field::Colour => &mut self.colour,
                Field::Turn => &mut self.turn,
                Field::MoveNumber => &mut self.number,
                Field::Sequence => &mut self.sequence,
                _ => continue,
            };
            let Some(earlier) = slot else {
                *slot = Some(value.clone());
                continue;
            };
            let (earlier, later) = (earlier.as_str(), value.as_str());
            if earlier != later
                && text::whole_number(earlier)
                    .is_none_or(|it| Some(it) != text::whole_number(later))
            {
                self.disputed = self.disputed.or(Some(field).filter(|it| {
                    !matches!(it, Field::Colour | Field::MoveNumber | Field::Sequence)
                }));
            }
        }
    }

    pub fn turn(&self) -> Option<&str> {
        self.turn.as_ref().map(Value::as_str)
    }

    pub fn has_x(&self) -> bool {
        self.x.is_some()
    }

    /// The number that stands where the move should, if there is no x beside it.
    pub fn bare_number(&self) -> Option<u32> {
        text::small_number(self.place.as_ref().filter(|_| self.x.is_none())?.as_str())
    }

    pub fn is_empty(&self) -> bool {
        self.x.is_none() && self.y.is_none() && self.place.is_none()
    }

    pub fn push_to(&self, list: &mut MoveList, options: &Options) {
        if let Some(field) = self.disputed.map(Field::name) {
            return list.fail(Cause::DisputedMovePart { field });
        }
        // Beside x and y, `move` is often the move's number.
        let beside = self.place.as_ref().filter(|_| self.x.is_some());
        let numbers = [
            (Field::Turn, self.turn.as_ref()),
            (Field::MoveNumber, self.number.as_ref()),
            (Field::Sequence, self.sequence.as_ref()),
            (Field::Move, beside),
        ];
        if let Some((field, number)) =
            numbers.into_iter().find_map(|(field, it)| Some((field, it?)))
            && !list.number_move(field, number.as_str())
        {
            return list.fail(Cause::MovesOutOfOrder { field: Some(field.name()) });
        }
        list.name_mover(self.player.as_ref().map_or("", Value::as_str));
        list.name_colour(self.colour.as_ref().map_or("", Value::as_str));
        self.push_place_to(list, options);
    }

    /// Adds the move, whatever it says of its number and its player.
    pub fn push_place_to(&self, list: &mut MoveList, options: &Options) {
        let coordinates = options.coordinates;
        match (&self.x, &self.y, &self.place) {
            (Some(x), Some(y), place) => {
                let mut both = MoveList::default();
                // A number is no rival to x and y.
                if let Some(place) =
                    place.as_ref().filter(|place| text::whole_number(place.as_str()).is_none())
                {
                    both.push_texts(x.as_str(), y.as_str(), Style::Labelled, coordinates);
                    both.push_place(place, options);
                }
                match both.points[..] {
                    [one, other] if one != other => {
                        list.fail(Cause::DisputedPlace);
                    }
                    _ if both.given_up => list.give_up(),
                    _ => list.push_texts(x.as_str(), y.as_str(), Style::Labelled, coordinates),
                }
            }
            (None, None, Some(place)) => list.push_place(place, options),
            (Some(word), None, None) if move_text::gives_up(word.as_str()) => list.give_up(),
            (None, None, None) => list.fail(Cause::MissingMove),
            _ => list.fail(Cause::OneCoordinate),
        }
    }
}
