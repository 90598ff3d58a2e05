//! Where a row's value goes, worked out once for its column or key.

use crate::input::fields::{Field, Role};

/// One use of a value: as a field, or under a kept name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slot {
    /// A field's own number. Those of kept names follow.
    pub(super) number: u32,
    pub(super) kind: SlotKind,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum SlotKind {
    #[default]
    Unused,
    /// It is about the whole game.
    Fact,
    /// A fact that says which game it is: the id, the event or the round, by its place among those.
    Label(u8),
    /// It is about one move or moment. Scores may be running ones, and a kept value may be a move's time.
    Step,
    /// The part of a step that says where the stone goes.
    Place,
    Turn,
}

impl Slot {
    /// `None` for a role with several uses, or one that depends on the other values of its record.
    pub fn only_of(role: Role) -> Option<Slot> {
        let mut slots = Slot::all_of(role);
        Some(slots.next().unwrap_or_default())
            .filter(|_| role.is_direct() && slots.next().is_none())
    }

    pub(super) fn all_of(role: Role) -> impl Iterator<Item = Slot> {
        let of_field = |field| {
            let kind = match field {
                Field::Id => SlotKind::Label(0),
                Field::Event => SlotKind::Label(1),
                Field::Round => SlotKind::Label(2),
                Field::Turn => SlotKind::Turn,
                _ if Role::OF_A_PLACE.is(field) => SlotKind::Place,
                _ if field.is_of_a_move() || Role::OF_A_SCORE.is(field) => SlotKind::Step,
                _ => SlotKind::Fact,
            };
            Slot { number: field as u32, kind }
        };
        let kept = |place| Slot { number: (Field::ALL.len() + place) as u32, kind: SlotKind::Step };
        role.fields().map(of_field).chain(role.kept().map(kept))
    }

    pub(super) fn role_of(number: usize) -> Role {
        Field::ALL
            .get(number)
            .map_or_else(|| Role::keeping(number - Field::ALL.len()), |&(field, _)| Role::of(field))
    }
}
