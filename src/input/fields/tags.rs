//! Fills a record from PGN tags or SGF properties, honouring `--field` and `--keep`.

use super::{Field, Role, Schema};
use crate::record::{Labels, Record, Text};

const LABELS: [Field; 5] = [Field::Id, Field::Event, Field::Round, Field::P1, Field::P2];

/// The slot of one of the five labels.
#[inline]
pub fn label<'l, 'a>(labels: &'l mut Labels<'a>, field: Field) -> &'l mut Text<'a> {
    match field {
        Field::Event => &mut labels.event,
        Field::Round => &mut labels.round,
        Field::P1 => &mut labels.players[0],
        Field::P2 => &mut labels.players[1],
        _ => &mut labels.id,
    }
}

/// Stores a `--keep` value. The first that is present counts.
pub fn keep<'a>(labels: &mut Labels<'a>, place: usize, value: Text<'a>) {
    if labels.kept.len() <= place {
        labels.kept.resize(place + 1, None);
    }
    labels.kept[place] = labels.kept[place].take().or(value);
}

/// What `--field` and `--keep` make of a tag.
#[inline]
pub fn custom_role(schema: &Schema, name: &[u8]) -> Option<Role> {
    let role =
        schema.is_customised().then(|| schema.custom_role(&String::from_utf8_lossy(name)))?;
    (role != Role::default()).then_some(role)
}

/// Gives tags their custom roles, once the usual tags are read, and returns the result that one gives.
/// A game that lacks the tag keeps the usual one, so that one `--field` can serve several formats.
pub fn apply<'a>(
    record: &mut Record<'a>,
    custom: impl Iterator<Item = (Role, Text<'a>)>,
    schema: &Schema,
) -> Text<'a> {
    let mut result = None;
    if schema.ignores(Field::Reason) {
        record.claims.reason = None;
    }
    let mut custom: Vec<_> = custom.collect();
    if custom.len() > 1 {
        Role::settle(custom.iter_mut().filter(|(_, value)| value.is_some()).map(|(role, _)| role));
    }
    for (role, value) in custom {
        for field in role.fields().filter(|_| value.is_some()) {
            match field {
                Field::Result => result.clone_from(&value),
                Field::Reason => record.claims.reason.clone_from(&value),
                _ if LABELS.contains(&field) => label(&mut record.labels, field).clone_from(&value),
                _ => {}
            }
        }
        if let Some(place) = role.kept() {
            keep(&mut record.labels, place, value);
        }
    }
    result
}
