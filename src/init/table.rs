//! Records as columns, with one for each path that leads to a value.

use std::collections::HashMap;

use crate::input::Options;
use crate::input::fields::{Field, Purpose, Target, Value, fold, for_each_child};

const MAX_COLUMNS: usize = 150;
const MAX_DEPTH: usize = 5;
/// An object with more members than this stands for a list.
const MAX_MEMBERS: usize = 40;

#[derive(Clone, Default)]
pub struct Table {
    pub columns: Vec<Column>,
    pub rows: usize,
    places: HashMap<String, usize>,
}

#[derive(Clone, Default)]
pub struct Column {
    pub path: String,
    /// The column whose values it lies in.
    pub parent: Option<usize>,
    /// It may end before the table does.
    pub values: Vec<Box<str>>,
}

impl Table {
    pub fn add_object(&mut self, json: &str) {
        for_each_child(json, |key, value| self.set(key.to_owned(), value.as_str(), None, 1));
        self.rows += 1;
    }

    pub fn add_row(&mut self, names: &[String], cells: &[String]) {
        for (name, cell) in names.iter().zip(cells).filter(|(name, _)| !name.is_empty()) {
            self.set(name.clone(), Value::Text(cell.into()).as_str(), None, 1);
        }
        self.rows += 1;
    }

    fn set(&mut self, path: String, value: &str, parent: Option<usize>, depth: usize) {
        if !self.places.contains_key(&path) && self.columns.len() < MAX_COLUMNS {
            self.places.insert(path.clone(), self.columns.len());
            self.columns.push(Column { path: path.clone(), parent, values: Vec::new() });
        }
        let Some(&place) = self.places.get(&path) else { return };
        self.columns[place].values.resize(self.rows, Box::default());
        self.columns[place].values.push(value.into());
        let mut children = Vec::new();
        if depth < MAX_DEPTH {
            for_each_child(value, |key, child| {
                children.extend((children.len() <= MAX_MEMBERS).then(|| (key.to_owned(), child)))
            });
        }
        // A list of two may have a value for each player, and a longer one is read whole or not at all.
        let is_a_list = children.iter().all(|(key, _)| key.parse::<u32>().is_ok());
        if children.len() <= if is_a_list { 2 } else { MAX_MEMBERS } {
            for (key, child) in children {
                self.set(format!("{path}.{key}"), child.as_str(), Some(place), depth + 1);
            }
        }
    }

    /// The column that the options read as this field.
    pub fn source_of(&self, field: Field, options: &Options, purpose: Purpose) -> Option<usize> {
        self.columns.iter().position(|column| {
            !column.is_blank() && column.fields(options, purpose).contains(&field)
        })
    }

    /// Whether one of two columns lies in the other, or is the other.
    pub fn are_nested(&self, one: usize, other: usize) -> bool {
        let lies_in = |inner, outer| {
            std::iter::successors(Some(inner), |&it: &usize| self.columns[it].parent)
                .any(|it| it == outer)
        };
        lies_in(one, other) || lies_in(other, one)
    }
}

impl Column {
    /// An absent value is empty.
    pub fn get(&self, row: usize) -> &str {
        self.values.get(row).map_or("", |value| value)
    }

    pub fn present(&self) -> impl Iterator<Item = &str> + Clone {
        self.values.iter().map(|value| &**value).filter(|value| !value.is_empty())
    }

    pub fn is_blank(&self) -> bool {
        self.present().next().is_none()
    }

    /// Whether it has values, and nine in ten of them are like this.
    pub fn is_mostly(&self, holds: impl Fn(&str) -> bool) -> bool {
        is_nearly_all(
            self.present().take(500).filter(|value| holds(value)).count(),
            self.present().take(500).count(),
        )
    }

    pub fn is_numeric(&self) -> bool {
        self.is_mostly(|value| value.parse::<f64>().is_ok())
    }

    /// Whether its values are neither lists nor objects.
    pub fn is_plain(&self) -> bool {
        self.is_mostly(|value| !is_nested(value))
    }

    /// Each value with its count, the commonest first.
    pub fn counts(&self) -> Vec<(&str, usize)> {
        counts(self.present())
    }

    /// The fields that the options read it as.
    pub fn fields(&self, options: &Options, purpose: Purpose) -> Vec<Field> {
        let mut fields = Vec::new();
        if self.parent.is_none() {
            options.schema.for_each_use(&self.path, purpose, |it| {
                fields.extend(it.target.field().filter(|_| it.path.is_none()))
            });
        } else {
            let asked =
                options.schema.asked.iter().filter(|asked| fold(&asked.name) == fold(&self.path));
            fields.extend(asked.map(|asked| asked.target).filter_map(Target::field));
        }
        fields
    }
}

pub fn is_nested(value: &str) -> bool {
    matches!(value.as_bytes(), [b'{', .., b'}'] | [b'[', .., b']'])
}

/// Each value with its count, the commonest first.
pub fn counts<T: Ord + Copy>(values: impl IntoIterator<Item = T>) -> Vec<(T, usize)> {
    let mut values: Vec<T> = values.into_iter().collect();
    values.sort_unstable();
    let mut counts: Vec<_> =
        values.chunk_by(|one, other| one == other).map(|run| (run[0], run.len())).collect();
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}

pub fn is_nearly_all(part: usize, whole: usize) -> bool {
    whole > 0 && 10 * part >= 9 * whole
}

/// A log may get a quarter of anything wrong, and still show what it means.
pub fn is_most(part: usize, whole: usize) -> bool {
    whole > 0 && 10 * part >= 7 * whole
}

/// A whole number, also where it is written as `6.0`.
pub fn whole_number(value: &str) -> Option<u32> {
    value.strip_suffix(".0").unwrap_or(value).parse().ok()
}
