//! Fills a record from PGN tags or SGF properties, honouring `--field` and `--keep`.

use super::field::Field;
use super::field_map::{FieldMap, Targets};
use super::schema::{Purpose, Schema, Target};
use super::value::Value;
use crate::record::{Labels, Record, Text};

/// The slot of a field that is a label.
#[inline]
pub fn label<'l, 'a>(labels: &'l mut Labels<'a>, field: Field) -> Option<&'l mut Text<'a>> {
    match field {
        Field::Id => Some(&mut labels.id),
        Field::Event => Some(&mut labels.event),
        Field::Round => Some(&mut labels.round),
        Field::Date => Some(&mut labels.date),
        Field::P1 => Some(&mut labels.players[0]),
        Field::P2 => Some(&mut labels.players[1]),
        _ => None,
    }
}

/// Stores a `--keep` value. The first that is present counts.
pub fn keep<'a>(labels: &mut Labels<'a>, place: usize, value: Text<'a>) {
    if labels.kept.len() <= place {
        labels.kept.resize(place + 1, None);
    }
    labels.kept[place] = labels.kept[place].take().or(value);
}

/// Reads the tags that options name, once the usual ones are read, and returns the result that one gives.
/// A game that lacks the tag keeps the usual one, so that one `--field` can serve several formats.
pub fn apply<'a>(
    record: &mut Record<'a>,
    tags: Vec<(String, Text<'a>)>,
    schema: &Schema,
    met: &mut Targets,
) -> Text<'a> {
    if schema.ignores(Field::Reason) {
        record.claims.reason = None;
    }
    if tags.is_empty() {
        return None;
    }
    let mut result = None;
    let (names, values): (Vec<_>, Vec<_>) = tags
        .into_iter()
        .map(|(name, value)| (name, Value::Text(value.unwrap_or_default())))
        .unzip();
    FieldMap::new(&names, schema, Purpose::Tags).read(&values, |target, value| {
        met.insert(target);
        let slot = match target {
            Target::Kept(place) => return keep(&mut record.labels, place, value.clone().present()),
            Target::Field(Field::Result) => Some(&mut result),
            Target::Field(Field::Reason) => Some(&mut record.claims.reason),
            Target::Field(field) => label(&mut record.labels, field),
        };
        if let Some((slot, value)) = slot.zip(value.clone().present()) {
            *slot = Some(value);
        }
    });
    result
}
