//! The sources of each field, resolved once for a header, or for all records with the same keys.

use super::field::{Field, fold};
use super::schema::{Purpose, Schema, Target, Use};
use super::value::{Value, for_each_child};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shape {
    /// Each use with its column, lowest rank first.
    sources: Vec<(usize, Use)>,
}

/// Some targets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Targets(u128);

impl Targets {
    /// Kept names past the last bit share that one.
    fn bit(target: Target) -> u128 {
        1 << target.number().min(127)
    }

    pub fn insert(&mut self, target: Target) {
        self.0 |= Targets::bit(target);
    }

    pub fn extend(&mut self, other: Targets) {
        self.0 |= other.0;
    }

    pub fn contains(self, target: Target) -> bool {
        self.0 & Targets::bit(target) != 0
    }
}

impl Shape {
    pub fn new(names: &[impl AsRef<str>], schema: &Schema, purpose: Purpose) -> Shape {
        let mut sources = Vec::new();
        for (column, name) in names.iter().enumerate() {
            schema.for_each_use(name.as_ref(), purpose, |it| sources.push((column, it)));
        }
        sources.sort_by_key(|(_, it)| it.rank);
        Shape { sources }
    }

    pub fn with(mut self, column: Option<usize>, field: Field) -> Shape {
        let source = column
            .map(|column| (column, Use { target: Target::Field(field), path: None, rank: 0 }));
        let place = self.sources.partition_point(|(_, it)| it.rank == 0);
        self.sources.splice(place..place, source);
        self
    }

    pub fn without(mut self, field: Field) -> Shape {
        self.sources.retain(|(_, it)| it.target != Target::Field(field));
        self
    }

    /// Each column that is read, with what it is read as.
    pub fn targets(&self) -> impl Iterator<Item = (usize, Target)> {
        self.sources.iter().map(|(column, it)| (*column, it.target))
    }

    /// The first column that is this field, or starts a path to it.
    pub fn column(&self, field: Field) -> Option<usize> {
        self.targets().find(|&(_, target)| target == Target::Field(field)).map(|(column, _)| column)
    }

    pub fn has(&self, field: Field) -> bool {
        self.column(field).is_some()
    }

    /// Hands over each value among these cells that counts, with its target.
    #[inline]
    pub fn read<'a>(&self, cells: &[Value<'a>], mut take: impl FnMut(Target, Value<'a>)) {
        let first_later = self.sources.partition_point(|(_, it)| it.rank == 0);
        let (firm, later) = self.sources.split_at(first_later);
        for (column, Use { target, .. }) in firm {
            if let Some(cell) = cells.get(*column) {
                take(*target, cell.clone());
            }
        }
        for (column, Use { target, path, .. }) in later {
            let has_a_value =
                |column: &usize| cells.get(*column).is_some_and(|it| !it.as_str().is_empty());
            if firm.iter().any(|(column, it)| it.target == *target && has_a_value(column)) {
                continue;
            }
            let found =
                cells.get(*column).and_then(|cell| follow(cell, path.as_deref().unwrap_or(&[])));
            if let Some(value) = found {
                take(*target, value);
            }
        }
    }
}

/// The value that a path leads to. It may lead through JSON that is held in text.
fn follow<'a>(value: &Value<'a>, path: &[String]) -> Option<Value<'a>> {
    let Some((step, later)) = path.split_first() else { return Some(value.clone()) };
    let Some(json) = value.borrowed() else {
        return follow(&Value::Nested(value.as_str()), path).map(|found| found.to_owned_text());
    };
    let mut exact = None;
    let mut others = Vec::new();
    for_each_child(json, |key, child| match key == step && exact.is_none() {
        true => exact = Some(child),
        false => others.extend(
            (exact.is_none() && key.len() <= 2 * step.len() + 8).then(|| (key.to_owned(), child)),
        ),
    });
    let alike =
        || others.into_iter().find(|(key, _)| fold(key) == fold(step)).map(|(_, child)| child);
    follow(&exact.or_else(alike)?, later)
}
