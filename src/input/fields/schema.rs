//! What a key, column or tag is read as, by the usual spellings and by what the user has asked for.

use std::fmt;
use std::sync::Arc;

use super::field::{Field, Mapping, fold, with_folded};

/// Where a value goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Field(Field),
    /// Its place among the kept names.
    Kept(usize),
}

/// What a record is taken for, which decides what some names mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    Game,
    /// One move, or one remark on a game. Beside a `game_id`, a bare `id` is the record's own.
    Event {
        is_json: bool,
        has_game_id: bool,
    },
    /// PGN and SGF have usual names of their own.
    Tags,
}

/// One use of a name.
#[derive(Clone, Debug, PartialEq)]
pub struct Use {
    pub target: Target,
    /// The steps that lead on into the name's value.
    pub path: Option<Arc<[String]>>,
    /// Of several names for one target, those of the lowest rank that have a value count.
    pub rank: u8,
}

/// The option that names a key, column or tag.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Asker {
    Field(Field),
    Keep,
    By,
    Where,
}

/// A name that an option gives.
#[derive(Clone, Debug)]
pub struct Asked {
    pub by: Asker,
    pub name: String,
    pub target: Target,
    folded: String,
    /// For a name with dots: the first step, folded, and the others.
    path: Option<(String, Arc<[String]>)>,
}

impl Asked {
    fn new(name: &str, target: Target, by: Asker) -> Asked {
        let path = name.split_once('.').map(|(first, later)| {
            // MongoDB's wrappers, such as `$oid`, are gone by the time a path is followed.
            let steps = later.split('.').filter(|step| !step.starts_with('$'));
            (fold(first), steps.map(str::to_owned).collect())
        });
        Asked { by, name: name.to_owned(), target, folded: fold(name), path }
    }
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

/// The names whose values every record keeps.
#[derive(Clone, Debug, Default)]
pub struct Kept(Vec<Asked>);

impl Kept {
    /// Returns the name's place among the kept ones.
    pub fn keep(&mut self, name: &str, by: Asker) -> usize {
        self.0.iter().position(|kept| kept.folded == fold(name)).unwrap_or_else(|| {
            self.0.push(Asked::new(name.trim(), Target::Kept(self.0.len()), by));
            self.0.len() - 1
        })
    }

    /// The names that this option was the first to have kept, in the order of their places.
    pub fn names(&self, asker: Asker) -> Vec<String> {
        self.0.iter().filter(|kept| kept.by == asker).map(|kept| kept.name.clone()).collect()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Schema {
    pub asked: Vec<Asked>,
    /// What `--field` names, with or without a source.
    pub mappings: Vec<Mapping>,
    /// The fields whose usual spellings no longer count.
    overridden: Vec<Field>,
}

impl Schema {
    pub fn new(mappings: &[Mapping], kept: &Kept) -> Schema {
        let mut schema = Schema { mappings: mappings.to_vec(), ..Schema::default() };
        for &Mapping { field, ref source } in mappings {
            schema.asked.push(Asked::new(source, Target::Field(field), Asker::Field(field)));
            schema.overridden.push(field);
            schema.overridden.extend_from_slice(match field {
                Field::Players => &[Field::P1, Field::P2],
                Field::Result => &[Field::Outcome],
                Field::Kind => &[Field::Message],
                Field::Scores => &[Field::P1Score, Field::P2Score],
                Field::Move if !source.is_empty() => &[Field::X, Field::Y],
                Field::X | Field::Y => &[Field::Move],
                _ => &[],
            });
        }
        schema.asked.extend_from_slice(&kept.0);
        // The date is no column of a report, so a key reads it as a kept name, wherever `--field` finds it.
        for date in kept.0.iter().filter(|kept| kept.folded == Field::Date.name()) {
            let sources = mappings.iter().filter(|it| it.field == Field::Date);
            schema.asked.extend(sources.map(|it| Asked::new(&it.source, date.target, date.by)));
        }
        schema.asked.retain(|asked| !asked.folded.is_empty());
        schema
    }

    /// The names that records should have. A path to the records themselves is none.
    pub fn expected(&self) -> impl Iterator<Item = &Asked> {
        self.asked.iter().filter(|it| !matches!(it.by, Asker::Field(Field::Games | Field::Record)))
    }

    /// Where the date is kept, if a key reads it.
    pub fn kept_date(&self) -> Option<Target> {
        let is_it = |it: &&Asked| it.folded == Field::Date.name() && it.target.field().is_none();
        self.asked.iter().find(is_it).map(|it| it.target)
    }

    /// Whether `--field` names this very field, if only to ignore it.
    pub fn has_source(&self, field: Field) -> bool {
        self.mappings.iter().any(|it| it.field == field)
    }

    pub fn ignores(&self, field: Field) -> bool {
        self.has_source(field) && self.asked.iter().all(|it| it.target != Target::Field(field))
    }

    /// Whether `--field` names the parts of a single move, and no list of moves.
    pub fn asks_for_single_moves(&self) -> bool {
        let is_named = |field| self.has_source(field) && !self.ignores(field);
        !is_named(Field::Moves) && [Field::Move, Field::X, Field::Y].into_iter().any(is_named)
    }

    /// Whether a name of a game's record is this field, or starts a path to it.
    pub fn reaches(&self, name: &str, field: Field) -> bool {
        let mut reaches = false;
        self.for_each_use(name, Purpose::Game, |it| reaches |= it.target == Target::Field(field));
        reaches
    }

    pub fn for_each_use(&self, name: &str, purpose: Purpose, mut take: impl FnMut(Use)) {
        with_folded(name, |folded| {
            let usual = self.usual_target(folded, purpose);
            // A path may take one player or score, and leave the other where it is.
            let holds_both = matches!(usual, Some(Target::Field(Field::Players | Field::Scores)));
            let mut is_taken = false;
            for Asked { name: asked, target, folded: whole, path, .. } in &self.asked {
                let is_a_field = matches!(target, Target::Field(_));
                if whole.as_bytes() == folded {
                    take(Use { target: *target, path: None, rank: u8::from(asked != name) });
                    is_taken |= is_a_field;
                } else if let Some((_, steps)) =
                    path.as_ref().filter(|it| it.0.as_bytes() == folded)
                {
                    take(Use { target: *target, path: Some(steps.clone()), rank: 1 });
                    is_taken |= is_a_field && !holds_both;
                }
            }
            if let Some(target) = usual.filter(|_| !is_taken) {
                take(Use { target, path: None, rank: u8::from(name == "_id") });
            }
        })
    }

    fn usual_target(&self, folded: &[u8], purpose: Purpose) -> Option<Target> {
        let field = match (purpose, folded) {
            (Purpose::Tags, _) | (Purpose::Event { has_game_id: true, .. }, b"id") => return None,
            (Purpose::Event { is_json: true, .. }, b"event") => Some(Field::Kind),
            (Purpose::Event { .. }, _) => Field::spelled_in_an_event(folded),
            (Purpose::Game, _) => Field::spelled(folded),
        };
        field.filter(|field| !self.overridden.contains(field)).map(Target::Field)
    }
}

impl Target {
    #[inline]
    pub fn field(self) -> Option<Field> {
        match self {
            Target::Field(field) => Some(field),
            Target::Kept(_) => None,
        }
    }

    /// A number of its own, from 0.
    #[inline]
    pub fn number(self) -> usize {
        match self {
            Target::Field(field) => field as usize,
            Target::Kept(place) => Field::ALL.len() + place,
        }
    }

    #[inline]
    pub fn of_number(number: usize) -> Target {
        let field = Field::ALL.get(number).map(|&(field, _)| Target::Field(field));
        field.unwrap_or_else(|| Target::Kept(number - Field::ALL.len()))
    }
}
