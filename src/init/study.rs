//! What is known so far about one group of files with moves.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::cells::Notation;
use super::groups::Group;
use super::setting::{Certainty, Choice, Setting, options_with};
use super::table::{Column, Table, is_most};
use super::{ColumnReading, Context, GroupReading, Holds};
use crate::input::fields::{Field, Purpose};
use crate::input::{Kept, Options};
use crate::mirror::Outcome;
use crate::record::Point;

/// The names of each game's `p1` and `p2`.
pub type Names = Vec<[String; 2]>;

pub struct Study {
    /// The first has the moves, and any others are tables of its games.
    pub groups: Vec<Group>,
    pub context: Context,
    pub notation: Notation,
    pub is_joined: bool,
    pub games: Vec<SampledGame>,
    /// This is empty unless the players have been found.
    pub players: Names,
    /// The columns that have a value for each game.
    pub facts: Vec<Fact>,
    pub kinds: Vec<(String, usize, &'static str)>,
    /// How many games the last trial had, and how many of those were invalid.
    pub tally: (usize, usize),
}

#[derive(Default)]
pub struct SampledGame {
    pub file: Arc<str>,
    pub id: String,
    /// With the numbers as the log has them.
    pub points: Vec<Point>,
    pub first_mover: String,
    /// The rest is known once the size is. The winner is that of a full board, or of a game that stops at its forfeit.
    pub winner: Option<Outcome>,
    pub is_forfeit: bool,
    pub scores: Option<[String; 2]>,
}

pub struct Fact {
    /// The place of its group.
    pub group: usize,
    pub column: Column,
    /// What the given options read it as.
    pub read_as: Vec<Field>,
    pub is_taken: bool,
}

impl Study {
    pub fn new(group: Group, context: Context) -> Study {
        Study {
            groups: vec![group],
            context,
            notation: Notation::Pairs,
            is_joined: false,
            games: Vec::new(),
            players: Vec::new(),
            facts: Vec::new(),
            kinds: Vec::new(),
            tally: (0, 0),
        }
    }

    pub fn main(&self) -> &Group {
        &self.groups[0]
    }

    pub fn add(&mut self, setting: Setting) {
        self.add_to(0, setting);
    }

    /// Adds a setting to the group that this fact comes from.
    pub fn add_about(&mut self, fact: usize, setting: Setting) {
        self.add_to(self.facts[fact].group, setting);
    }

    fn add_to(&mut self, group: usize, setting: Setting) {
        let says_something = !setting.choices.is_empty() || setting.certainty != Certainty::Shown;
        self.groups[group].settings.extend(says_something.then_some(setting));
    }

    pub fn set_notation(&mut self, notation: Notation) {
        self.notation = notation;
        if notation == Notation::Numbers && !self.main().given.coordinates.cell_index {
            self.add(Setting::shown(
                [Choice::CellIndex],
                "Each move is one number, so the cells are counted row by row.",
            ));
        }
    }

    pub fn add_fact(&mut self, group: usize, column: Column, purpose: Purpose) {
        let read_as = column.fields(&self.groups[group].given, purpose);
        self.facts.extend((!column.is_blank()).then_some(Fact {
            group,
            column,
            read_as,
            is_taken: false,
        }));
    }

    pub fn column(&self, fact: usize) -> &Column {
        &self.facts[fact].column
    }

    /// The fact that the given options read as this field.
    pub fn usual(&self, field: Field) -> Option<usize> {
        self.facts.iter().position(|fact| !fact.is_taken && fact.read_as.contains(&field))
    }

    /// Whether the user has said where this field is, or that it is to be ignored.
    pub fn is_given(&self, field: Field) -> bool {
        self.groups.iter().any(|group| group.given.schema.has_source(field))
    }

    /// The facts that may be this field, with the usual one first.
    pub fn candidates(&self, field: Field) -> Vec<usize> {
        let is_free = |fact: &Fact| {
            !fact.is_taken && !fact.read_as.iter().any(|&it| it == field || self.is_given(it))
        };
        let others = (0..self.facts.len())
            .filter(|&fact| !self.is_given(field) && is_free(&self.facts[fact]));
        self.usual(field).into_iter().chain(others).collect()
    }

    /// Has these facts read as these fields, with a setting unless they are already.
    pub fn assign(&mut self, sources: &[(Field, usize)], evidence: String) {
        let Some(&(_, first)) = sources.first() else { return };
        let are_usual =
            sources.iter().all(|(field, fact)| self.facts[*fact].read_as.contains(field));
        let choices: Vec<_> = sources
            .iter()
            .filter(|_| !are_usual)
            .map(|&(field, fact)| self.choice(field, fact))
            .collect();
        sources.iter().for_each(|&(_, fact)| self.facts[fact].is_taken = true);
        self.add_about(first, Setting::shown(choices, evidence));
    }

    pub fn choice(&self, field: Field, fact: usize) -> Choice {
        Choice::field(field, &self.column(fact).path)
    }

    /// Takes each table that has a row for most of the joined games.
    pub fn adopt_tables_of_games(&mut self, others: &mut Vec<Group>) {
        let ids: HashSet<String> =
            self.games.iter().map(|game| game.id.clone()).filter(|_| self.is_joined).collect();
        for mut group in std::mem::take(others) {
            let table = group.table();
            let covers = |column: &Column| {
                is_most(
                    column.present().filter(|id| ids.contains(*id)).collect::<HashSet<_>>().len(),
                    ids.len(),
                )
            };
            let purpose = group.purpose_of_events(&table);
            let usual = table
                .source_of(Field::Id, &group.given, purpose)
                .filter(|&it| covers(&table.columns[it]));
            let Some(id) = usual.or(table.columns.iter().position(covers)) else {
                others.push(group);
                continue;
            };
            if usual.is_none() {
                group.settings.push(Setting::shown(
                    [Choice::field(Field::Id, &table.columns[id].path)],
                    "These are the ids of the games in the log of moves.",
                ));
            }
            self.groups.push(group);
            let rows: HashMap<&str, usize> =
                (0..table.rows).map(|row| (table.columns[id].get(row), row)).collect();
            for (_, column) in table.columns.iter().enumerate().filter(|&(place, _)| place != id) {
                let values = self
                    .games
                    .iter()
                    .map(|game| rows.get(&*game.id).map_or("", |&row| column.get(row)).into())
                    .collect();
                self.add_fact(self.groups.len() - 1, Column { values, ..column.clone() }, purpose);
            }
        }
    }

    pub fn into_readings(self) -> impl Iterator<Item = GroupReading> {
        let Study { groups, is_joined, mut kinds, tally: (count, invalid), .. } = self;
        groups.into_iter().enumerate().map(move |(place, group)| {
            let holds = if place == 0 {
                Holds::Games { joined: is_joined, count, invalid }
            } else {
                Holds::Facts
            };
            GroupReading { kinds: std::mem::take(&mut kinds), ..group.into_reading(holds) }
        })
    }
}

impl Group {
    /// The choices that the evidence has settled.
    pub fn shown(&self) -> impl Iterator<Item = &Choice> {
        self.settings
            .iter()
            .filter(|it| it.certainty == Certainty::Shown)
            .flat_map(|it| &it.choices)
    }

    pub fn options(&self) -> Options {
        options_with(&self.given, self.shown(), &Kept::default())
    }

    pub fn into_reading(self, holds: Holds) -> GroupReading {
        let (table, options) = (self.table(), self.options());
        let purpose = if matches!(holds, Holds::Games { joined: false, .. }) {
            Purpose::Game
        } else {
            self.purpose_of_events(&table)
        };
        let columns =
            if holds == Holds::NoGames { Vec::new() } else { columns(&table, &options, purpose) };
        GroupReading {
            files: self.files,
            holds,
            is_sampled: !self.is_whole,
            columns,
            kinds: Vec::new(),
            settings: self.settings,
        }
    }
}

/// A value that is read whole is listed whole, and any other by its parts.
fn columns(table: &Table, options: &Options, purpose: Purpose) -> Vec<ColumnReading> {
    let fields: Vec<_> =
        table.columns.iter().map(|column| column.fields(options, purpose)).collect();
    let is_listed = |&place: &usize| {
        let mut outer =
            std::iter::successors(table.columns[place].parent, |&it| table.columns[it].parent);
        let has_parts = table.columns.iter().any(|column| column.parent == Some(place));
        !fields[place].is_empty() || (!has_parts && outer.all(|it| fields[it].is_empty()))
    };
    let reading = |place: usize| ColumnReading {
        path: table.columns[place].path.clone(),
        sample: table.columns[place].present().next().unwrap_or_default().to_owned(),
        fields: fields[place].iter().map(|field| field.name()).collect(),
    };
    (0..table.columns.len()).filter(is_listed).map(reading).collect()
}
