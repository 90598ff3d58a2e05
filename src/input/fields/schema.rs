//! Gives each name its role, by the usual spellings and by what the user has asked for.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::field::{Field, Mapping, fold, with_folded};
use super::role::{Node, Role};

/// A name that the user gave, or one step of a path.
#[derive(Clone, Debug)]
struct Wanted {
    parent: Option<Node>,
    exact: String,
    folded: String,
    role: Role,
    /// The place in `asked` of the option that it completes.
    option: Option<usize>,
}

/// The option that names a key, column or tag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Asker {
    Field(Field),
    Keep,
    By,
    Where,
}

/// A name that an option gives, and whether any record has had it.
#[derive(Debug)]
pub struct Asked {
    pub by: Asker,
    name: String,
    is_met: AtomicBool,
}

/// As it is typed.
impl fmt::Display for Asked {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.by {
            Asker::Field(field) => write!(f, "--field {}={}", field.name(), self.name),
            Asker::Keep => write!(f, "--keep {}", self.name),
            Asker::By => write!(f, "--by {}", self.name),
            Asker::Where => write!(f, "--where {}", self.name),
        }
    }
}

#[derive(Debug, Default)]
pub struct Schema {
    wanted: Vec<Wanted>,
    mappings: Vec<Mapping>,
    /// The fields whose usual spellings no longer count.
    overridden: Role,
    /// Each with the first option that asked for it.
    kept_names: Vec<(String, Asker)>,
    asked: Vec<Asked>,
    /// The first few names that nothing reads, although they hold `score` or `reason`.
    unread: Mutex<BTreeSet<String>>,
}

impl Schema {
    pub fn new(mappings: &[Mapping]) -> Schema {
        let mut schema = Schema { mappings: mappings.to_vec(), ..Schema::default() };
        for Mapping { field, source } in mappings {
            schema.want(source, Role::of(*field), Asker::Field(*field));
            let covered: &[Field] = match field {
                Field::Players => &[Field::P1, Field::P2],
                Field::Scores => &[Field::P1Score, Field::P2Score],
                Field::Move if source.is_empty() => &[],
                Field::Move => &[Field::X, Field::Y],
                Field::X | Field::Y => &[Field::Move],
                _ => &[],
            };
            let covered = covered.iter().chain([field]);
            schema.overridden =
                covered.fold(schema.overridden, |role, &field| role.with(Role::of(field)));
        }
        schema
    }

    /// Has every record keep the value of this name, and returns its place among the kept ones.
    pub fn keep(&mut self, name: &str, by: Asker) -> usize {
        let name = name.trim();
        self.kept_names.iter().position(|(kept, _)| fold(kept) == fold(name)).unwrap_or_else(|| {
            self.want(name, Role::keeping(self.kept_names.len()), by);
            self.kept_names.push((name.to_owned(), by));
            self.kept_names.len() - 1
        })
    }

    /// A name with dots is wanted both as it stands and, yielding to that, as a path.
    fn want(&mut self, name: &str, role: Role, by: Asker) {
        if fold(name).is_empty() {
            return;
        }
        self.asked.push(Asked { by, name: name.to_owned(), is_met: AtomicBool::new(false) });
        let option = Some(self.asked.len() - 1);
        let wanted = |parent, name: &str, role, option| Wanted {
            parent,
            exact: name.to_owned(),
            folded: fold(name),
            role,
            option,
        };
        self.wanted.push(wanted(None, name, role, option));
        // MongoDB's wrappers, such as `$oid`, are gone by the time a path is followed.
        let steps: Vec<&str> = name
            .split('.')
            .enumerate()
            .filter(|(place, step)| *place == 0 || !step.starts_with('$'))
            .map(|it| it.1)
            .collect();
        let Some((last, way)) = steps.split_last().filter(|_| name.contains('.')) else { return };
        let mut parent = None;
        for step in way {
            let known = self
                .wanted
                .iter()
                .filter(|it| it.parent == parent && it.folded == fold(step))
                .find_map(|it| it.role.inner);
            let inner = known.unwrap_or(self.wanted.len() as Node);
            self.wanted.push(wanted(parent, step, Role::leading(inner, role), None));
            parent = Some(inner);
        }
        self.wanted.push(wanted(parent, last, role.yielding(), option));
    }

    /// A copy that has met nothing yet.
    pub fn fresh(&self) -> Schema {
        Schema {
            wanted: self.wanted.clone(),
            mappings: self.mappings.clone(),
            overridden: self.overridden,
            kept_names: self.kept_names.clone(),
            asked: self
                .asked
                .iter()
                .map(|it| Asked {
                    by: it.by,
                    name: it.name.clone(),
                    is_met: AtomicBool::new(false),
                })
                .collect(),
            unread: Mutex::default(),
        }
    }

    /// The names that this option was the first to have kept, in the order of their places.
    pub fn kept_names(&self, asker: Asker) -> Vec<String> {
        self.kept_names
            .iter()
            .filter(|(_, by)| *by == asker)
            .map(|(name, _)| name.clone())
            .collect()
    }

    /// The names that the user gave, and the steps of their paths.
    pub fn asked_names(&self) -> impl Iterator<Item = &str> {
        self.wanted.iter().map(|it| it.exact.as_str())
    }

    /// Whether the user named any source or kept any field.
    pub fn is_customised(&self) -> bool {
        !self.wanted.is_empty()
    }

    /// Whether `--field` names a source for this very field.
    pub fn has_source(&self, field: Field) -> bool {
        self.mappings.iter().any(|mapping| mapping.field == field)
    }

    /// Whether `--field` names the parts of a single move, and no list of moves.
    pub fn asks_for_single_moves(&self) -> bool {
        let is_named = |field| self.has_source(field) && !self.ignores(field);
        !is_named(Field::Moves) && [Field::Move, Field::X, Field::Y].into_iter().any(is_named)
    }

    /// Whether `--field` has said to ignore this field.
    pub fn ignores(&self, field: Field) -> bool {
        self.mappings
            .iter()
            .any(|mapping| mapping.field == field && fold(&mapping.source).is_empty())
    }

    /// The role of a key or column in a Jelmata log.
    #[inline]
    pub fn role(&self, name: &str) -> Role {
        with_folded(name, |folded| {
            let asked = self.asked_for(None, name, folded);
            let usual = Field::spelled(folded).filter(|&field| {
                // A path may take one player or score, and leave the other where it is.
                let is_taken = asked.is_field()
                    || (asked.leads_to_a_field()
                        && !matches!(field, Field::Players | Field::Scores));
                !is_taken && !self.overridden.is(field)
            });
            match usual.map(Role::of) {
                Some(role) if name == "_id" => asked.with(role.yielding()),
                usual => asked.with(usual.unwrap_or_default()),
            }
        })
    }

    /// The role of a key or index inside the value that a path has reached, or else in a record.
    #[inline]
    pub fn role_within(&self, parent: Option<Node>, name: &str) -> Role {
        match parent {
            Some(_) => with_folded(name, |folded| self.asked_for(parent, name, folded)),
            None => self.role(name),
        }
    }

    /// The role that the user's options alone give to a name.
    pub fn custom_role(&self, name: &str) -> Role {
        with_folded(name, |folded| self.asked_for(None, name, folded))
    }

    /// Whether a key at any depth may hold a list of moves.
    pub fn may_name_moves(&self, name: &str) -> bool {
        let is_asked = |folded: &[u8]| {
            self.wanted.iter().any(|it| it.role.is(Field::Moves) && it.folded.as_bytes() == folded)
        };
        self.role(name).is(Field::Moves) || with_folded(name, is_asked)
    }

    /// The options whose name no record had, which is most likely a typing mistake.
    pub fn never_met(&self) -> impl Iterator<Item = &Asked> {
        self.asked.iter().filter(|it| !it.is_met.load(Relaxed))
    }

    /// Notes a name of a record that is read as no field.
    pub fn note_unread(&self, name: &str) {
        let holds = |folded: &[u8], word: &[u8]| folded.windows(word.len()).any(|it| it == word);
        if name.len() < 64
            && with_folded(name, |it| {
                (holds(it, b"score") || holds(it, b"reason")) && Field::spelled(it).is_none()
            })
        {
            let mut unread = self.unread.lock().unwrap_or_else(PoisonError::into_inner);
            unread.insert(name.to_owned());
            if unread.len() > 8 {
                unread.pop_last();
            }
        }
    }

    /// The unread names that hold this word.
    pub fn unread_with(&self, word: &str) -> Vec<String> {
        let unread = self.unread.lock().unwrap_or_else(PoisonError::into_inner);
        unread.iter().filter(|name| fold(name).contains(word)).cloned().collect()
    }

    #[inline]
    fn asked_for(&self, parent: Option<Node>, name: &str, folded: &[u8]) -> Role {
        let matching =
            self.wanted.iter().filter(|it| it.parent == parent && it.folded.as_bytes() == folded);
        matching.fold(Role::default(), |role, wanted| {
            if let Some(asked) =
                wanted.option.map(|place| &self.asked[place]).filter(|it| !it.is_met.load(Relaxed))
            {
                asked.is_met.store(true, Relaxed);
            }
            role.with(if wanted.exact == name { wanted.role } else { wanted.role.yielding() })
        })
    }
}
