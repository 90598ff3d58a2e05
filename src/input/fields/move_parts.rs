//! One move that is given as several fields, in a JSON object or a row.

use super::field::Field;
use super::value::Value;
use crate::input::text;

/// The first of the fields of a move.
const FIRST: usize = Field::Turn as usize;

#[derive(Clone, Copy, Debug, Default)]
pub struct MoveParts<'a> {
    /// By field, with no padding.
    texts: [Option<&'a str>; Field::ALL.len() - FIRST],
    /// `move` is a JSON list or object.
    is_nested: bool,
    /// A field that has two values.
    pub disputed: Option<Field>,
}

impl<'a> MoveParts<'a> {
    pub fn of(values: &'a [(Field, Value)]) -> MoveParts<'a> {
        let mut parts = MoveParts::default();
        for (field, value) in values.iter().filter(|(_, value)| !value.as_str().is_empty()) {
            parts.set(*field, value.as_str(), matches!(value, Value::Nested(_)));
        }
        parts
    }

    /// A field that is none of a move is passed over.
    #[inline]
    pub fn set(&mut self, field: Field, text: &'a str, is_nested: bool) {
        match self.texts.get_mut((field as usize).wrapping_sub(FIRST)) {
            Some(absent @ None) => {
                *absent = Some(text);
                self.is_nested |= is_nested && field == Field::Move;
            }
            Some(Some(earlier)) => self.disputed = self.disputed.or(dispute(field, earlier, text)),
            None => {}
        }
    }

    #[inline]
    pub fn get(&self, field: Field) -> Option<&'a str> {
        self.texts[field as usize - FIRST]
    }

    /// The value of `move`.
    pub fn place(&self) -> Option<Value<'a>> {
        let text = self.get(Field::Move)?;
        Some(if self.is_nested { Value::Nested(text) } else { Value::Text(text.into()) })
    }

    /// The number that the move gives itself, and in which field.
    #[inline]
    pub fn number(&self) -> Option<(Field, &'a str)> {
        let given = |field| Some((field, self.get(field)?));
        // Beside x and y, `move` is often the move's number.
        let beside_x = || given(Field::Move).filter(|_| self.has_x());
        given(Field::Turn).or(given(Field::MoveNumber)).or(given(Field::Sequence)).or_else(beside_x)
    }

    pub fn has_x(&self) -> bool {
        self.get(Field::X).is_some()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        [Field::X, Field::Y, Field::Move].iter().all(|&field| self.get(field).is_none())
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
