//! The sources of each field, resolved once for a header, or for all records with the same keys.

use super::children::Children;
use super::field::{Field, fold};
use super::schema::{Purpose, Schema, Target, Use};
use super::value::Value;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct FieldMap {
    /// Each use with its column, lowest rank first.
    sources: Vec<(usize, Use)>,
    /// How many of them have rank 0, and so always count.
    firm: usize,
    targets: Targets,
    firm_targets: Targets,
}

/// Some targets.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Targets([u64; 2]);

impl Targets {
    /// Its word and its bit. Kept names past the last bit share that one.
    #[inline]
    fn place(target: Target) -> (usize, u64) {
        let number = target.number().min(127);
        (number / 64, 1 << (number % 64))
    }

    #[inline]
    pub fn insert(&mut self, target: Target) {
        let (word, bit) = Targets::place(target);
        self.0[word] |= bit;
    }

    pub fn extend(&mut self, other: Targets) {
        self.0 = [self.0[0] | other.0[0], self.0[1] | other.0[1]];
    }

    #[inline]
    pub fn contains(self, target: Target) -> bool {
        let (word, bit) = Targets::place(target);
        self.0[word] & bit != 0
    }
}

impl FieldMap {
    pub fn new(names: &[impl AsRef<str>], schema: &Schema, purpose: Purpose) -> FieldMap {
        let mut sources = Vec::new();
        for (column, name) in names.iter().enumerate() {
            schema.for_each_use(name.as_ref(), purpose, |it| sources.push((column, it)));
        }
        FieldMap::of(sources)
    }

    fn of(mut sources: Vec<(usize, Use)>) -> FieldMap {
        sources.sort_by_key(|(_, it)| it.rank);
        let firm = sources.partition_point(|(_, it)| it.rank == 0);
        let [targets, firm_targets] = [&sources[..], &sources[..firm]].map(|sources| {
            let mut targets = Targets::default();
            sources.iter().for_each(|(_, it)| targets.insert(it.target));
            targets
        });
        FieldMap { firm, sources, targets, firm_targets }
    }

    pub fn with(mut self, column: Option<usize>, field: Field) -> FieldMap {
        let source = column
            .map(|column| (column, Use { target: Target::Field(field), path: None, rank: 0 }));
        self.sources.extend(source);
        FieldMap::of(self.sources)
    }

    pub fn without(mut self, field: Field) -> FieldMap {
        self.sources.retain(|(_, it)| it.target != Target::Field(field));
        FieldMap::of(self.sources)
    }

    /// Each column that is read, with what it is read as.
    pub fn targets(&self) -> impl Iterator<Item = (usize, Target)> {
        self.sources.iter().map(|(column, it)| (*column, it.target))
    }

    /// The first column that is this field, or starts a path to it.
    pub fn column(&self, field: Field) -> Option<usize> {
        self.targets().find(|&(_, target)| target == Target::Field(field)).map(|(column, _)| column)
    }

    /// The first column whose own value is this field.
    pub fn own_column(&self, field: Field) -> Option<usize> {
        let is_it =
            |(_, it): &&(usize, Use)| it.target == Target::Field(field) && it.path.is_none();
        self.sources.iter().find(is_it).map(|(column, _)| *column)
    }

    /// The value of the field's first source.
    #[inline]
    pub fn first_value<'a>(&self, field: Field, cells: &[Value<'a>]) -> Option<Value<'a>> {
        let (column, it) = self.sources.iter().find(|(_, it)| it.target == Target::Field(field))?;
        follow(cells.get(*column)?, it.path.as_deref().unwrap_or(&[]))
    }

    #[inline]
    pub fn has(&self, field: Field) -> bool {
        self.targets.contains(Target::Field(field))
    }

    /// Hands over each value among these cells that counts, with its target.
    #[inline]
    pub fn read<'a>(&self, cells: &[Value<'a>], mut take: impl FnMut(Target, &Value<'a>)) {
        for (target, value) in self.firm_values(cells) {
            take(target, value);
        }
        self.later_values(cells).iter().for_each(|(target, value)| take(*target, value));
    }

    /// The values of the first rank, which always count.
    #[inline]
    pub fn firm_values<'c, 'a>(
        &self,
        cells: &'c [Value<'a>],
    ) -> impl Iterator<Item = (Target, &'c Value<'a>)> {
        self.sources[..self.firm]
            .iter()
            .filter_map(|(column, it)| Some((it.target, cells.get(*column)?)))
    }

    #[inline]
    pub fn later_values<'a>(&self, cells: &[Value<'a>]) -> Vec<(Target, Value<'a>)> {
        if self.firm == self.sources.len() { Vec::new() } else { self.read_later(cells) }
    }

    /// The targets that a record has a name for, given its later values.
    #[inline]
    pub fn targets_among(&self, later: &[(Target, Value)]) -> Targets {
        let mut targets = self.firm_targets;
        later.iter().for_each(|(target, _)| targets.insert(*target));
        targets
    }

    /// The values of the later ranks, for the targets that the first has left empty.
    fn read_later<'a>(&self, cells: &[Value<'a>]) -> Vec<(Target, Value<'a>)> {
        let (firm, later) = self.sources.split_at(self.firm);
        let has_a_value =
            |column: usize| cells.get(column).is_some_and(|it| !it.as_str().is_empty());
        let is_open = |target: Target| {
            !firm.iter().any(|(column, it)| it.target == target && has_a_value(*column))
        };
        let value = |(column, Use { target, path, .. }): &(usize, Use)| {
            let cell = cells.get(*column).filter(|_| is_open(*target))?;
            Some((*target, follow(cell, path.as_deref().unwrap_or(&[]))?))
        };
        later.iter().filter_map(value).collect()
    }
}

/// The value that a path leads to. It may lead through JSON that is held in text.
fn follow<'a>(value: &Value<'a>, path: &[String]) -> Option<Value<'a>> {
    let Some((step, later)) = path.split_first() else { return Some(value.clone()) };
    if value.borrowed().is_none() {
        return follow(&Value::Text(value.as_str().into()), path)
            .map(|found| found.to_owned_text());
    }
    let mut children = Children::of(value)?;
    let (_, child) = match children.is_object {
        true => (children.clone().find(|(key, _)| key.as_str() == step))
            .or_else(|| children.find(|(key, _)| fold(key.as_str()) == fold(step))),
        false => children.nth(step.parse().ok()?),
    }?;
    follow(&child, later)
}
