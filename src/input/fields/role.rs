//! What a key, column or tag is read as.

use super::field::Field;

/// The bit that stands for being kept, beside those of the fields.
const KEPT: u32 = 1 << 31;

/// A point along the paths that the user gave, such as `config` in `config.size`.
pub type Node = u16;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Role {
    fields: u32,
    /// The uses for which it counts only if no other name of the record serves, as `_id` yields to `id`.
    yielding: u32,
    /// The fields that paths lead to from here.
    below: u32,
    kept: Option<u16>,
    /// Where paths go on inside its value.
    pub inner: Option<Node>,
}

impl Role {
    pub const OF_A_SCORE: Role = Role::of_all(&[Field::Scores, Field::P1Score, Field::P2Score]);
    /// The fields that say where a stone goes.
    pub const OF_A_PLACE: Role = Role::of_all(&[Field::Move, Field::X, Field::Y]);

    const fn of_all(fields: &[Field]) -> Role {
        match fields {
            [] => Role { fields: 0, ..Role::of(Field::Id) },
            [first, rest @ ..] => Role {
                fields: Role::of(*first).fields | Role::of_all(rest).fields,
                ..Role::of(*first)
            },
        }
    }

    pub const fn of(field: Field) -> Role {
        Role { fields: 1 << field as u32, yielding: 0, below: 0, kept: None, inner: None }
    }

    pub(super) fn keeping(place: usize) -> Role {
        Role { kept: Some(place as u16), ..Role::default() }
    }

    /// That of an object or a list through which a path leads to `leaf`.
    pub(super) fn leading(inner: Node, leaf: Role) -> Role {
        Role { inner: Some(inner), below: leaf.fields, ..Role::default() }
    }

    /// Its place among the kept names.
    pub fn kept(self) -> Option<usize> {
        self.kept.map(usize::from)
    }

    pub fn is(self, field: Field) -> bool {
        self.fields & (1 << field as u32) != 0
    }

    /// Whether it is one of the other's fields.
    #[inline]
    pub fn is_any(self, other: Role) -> bool {
        self.fields & other.fields != 0
    }

    /// Whether it is this field, or a path leads from it to this field.
    pub fn reaches(self, field: Field) -> bool {
        (self.fields | self.below) & (1 << field as u32) != 0
    }

    /// Whether it is this field and has no other use.
    pub fn is_only(self, field: Field) -> bool {
        self.firmed() == Role::of(field)
    }

    /// Its field, if it has one use and that is no kept name.
    #[inline]
    pub fn only_field(self) -> Option<Field> {
        self.fields().next().filter(|_| self.fields.is_power_of_two() && self.kept.is_none())
    }

    #[inline]
    pub fn with_fields_of(self, other: Role) -> Role {
        Role { fields: self.fields | other.fields, ..self }
    }

    pub fn is_field(self) -> bool {
        self.fields != 0
    }

    pub(super) fn leads_to_a_field(self) -> bool {
        self.below != 0
    }

    /// Whether its value is wanted as a whole.
    pub fn is_used(self) -> bool {
        self.uses() != 0
    }

    /// Whether it neither yields nor starts a path, as nearly all do not.
    #[inline]
    pub fn is_direct(self) -> bool {
        self.yielding == 0 && self.inner.is_none()
    }

    pub fn fields(self) -> impl Iterator<Item = Field> {
        let mut left = self.fields;
        std::iter::from_fn(move || {
            let (field, _) = Field::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*field)
        })
    }

    /// The uses of both.
    pub fn with(self, other: Role) -> Role {
        Role {
            fields: self.fields | other.fields,
            yielding: self.yielding | other.yielding,
            below: self.below | other.below,
            kept: self.kept.or(other.kept),
            inner: self.inner.or(other.inner),
        }
    }

    pub fn without(self, field: Field) -> Role {
        self.only(!(1 << field as u32)).with(Role {
            below: self.below,
            inner: self.inner,
            ..Role::default()
        })
    }

    pub fn yielding(self) -> Role {
        Role { yielding: self.uses(), ..self }
    }

    /// The same uses, with none of them yielding.
    pub fn firmed(self) -> Role {
        Role { yielding: 0, ..self }
    }

    /// The uses that do not yield, and those that do. Neither part starts a path.
    pub fn split(self) -> (Role, Role) {
        (self.only(!self.yielding), self.only(self.yielding).firmed())
    }

    /// Without the fields that `given` has.
    pub fn unless(self, given: Role) -> Role {
        self.only(!given.fields)
    }

    /// Lets the names of one header or record that yield do so, and makes the rest firm.
    pub fn settle<'r>(roles: impl Iterator<Item = &'r mut Role>) {
        let mut roles: Vec<_> = roles.collect();
        let firm: Vec<Role> = roles.iter().map(|role| role.split().0).collect();
        let given = firm.iter().fold(Role::default(), |all, &role| all.with(role));
        for role in &mut roles {
            let (own, mut yielding) = role.split();
            yielding.kept =
                yielding.kept.filter(|&place| firm.iter().all(|it| it.kept != Some(place)));
            **role =
                Role { below: role.below, inner: role.inner, ..own.with(yielding.unless(given)) };
        }
    }

    fn uses(self) -> u32 {
        self.fields | if self.kept.is_some() { KEPT } else { 0 }
    }

    fn only(self, uses: u32) -> Role {
        let kept = self.kept.filter(|_| uses & KEPT != 0);
        Role { fields: self.fields & uses, yielding: self.yielding & uses, kept, ..Role::default() }
    }
}
