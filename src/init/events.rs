//! Finds what the records of a log of moves say besides their cells, and what each kind of them does.

use std::collections::HashMap;

use super::cells::{self, Cells, Notation};
use super::setting::{Choice, Setting, name_of, options_with};
use super::study::{SampledGame, Study};
use super::table::{Column, Table, counts, is_nearly_all};
use super::trial::{PLACE, Tally, Trial};
use crate::input::fields::{Action, Field, Purpose};
use crate::input::{Asker, Kept, Options, Time, action_of};
use crate::limits::JELMATA_SIZES;
use crate::record::{Base, Point};

/// A column with more values than this holds no kinds.
const MAX_KINDS: usize = 40;

/// Something that only trials can settle.
struct Unknown {
    /// The first is tried first, and stays unless another fits better.
    answers: Vec<Vec<Choice>>,
    /// For a kind of record, its count.
    count: usize,
}

struct Log<'t> {
    table: &'t Table,
    given: &'t Options,
    purpose: Purpose,
    cells: &'t Cells,
    /// The rows of each id, and those of them that have a cell.
    records: Vec<Vec<usize>>,
    moves: Vec<Vec<usize>>,
    taken: Vec<usize>,
}

/// The rows that have each value of a column, in the order in which those first come.
pub fn rows_by_id(ids: &Column, rows: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
    let (mut places, mut games) = (foldhash::HashMap::default(), Vec::<Vec<usize>>::new());
    for row in rows.filter(|&row| !ids.get(row).is_empty()) {
        let place = *places.entry(ids.get(row)).or_insert(games.len());
        games.resize_with(games.len().max(place + 1), Vec::new);
        games[place].push(row);
    }
    games
}

pub fn adopt(study: &mut Study, id: usize, cells: &Cells) {
    let (table, given) = (study.main().table(), study.main().given.clone());
    let mut log = Log {
        table: &table,
        given: &given,
        purpose: study.main().purpose_of_events(&table),
        cells,
        records: rows_by_id(&table.columns[id], 0..table.rows),
        moves: rows_by_id(
            &table.columns[id],
            (0..table.rows).filter(|&row| cells.points[row].is_some()),
        ),
        taken: cells.sources.iter().map(|it| it.1).chain([id]).collect(),
    };
    let mut choices =
        Vec::from_iter((log.usual(Field::Id) != Some(id)).then(|| log.choice(Field::Id, id)));
    choices.extend(cells.choices(&table));
    study.add(Setting::shown(
        choices,
        "Each record has one move. Under this id, these cells are legal games.",
    ));
    study.is_joined = true;
    study.set_notation(cells.notation);

    let moves = log.moves.clone();
    let is_a_timestamp = |value: &str| Time::read(value, given.dates).nanos().is_some();
    let varies = |column: &Column| {
        moves.iter().any(|rows| rows.windows(2).any(|two| column.get(two[0]) != column.get(two[1])))
    };
    log.find(
        study,
        Field::Turn,
        |it| cells::counts_turns(it, &moves),
        "This counts the turns of each game.",
    );
    let mover = log.find(
        study,
        Field::Player,
        |it| cells::alternates(it, &moves),
        "Two values take turns here, as the players do.",
    );
    let time = log.find(
        study,
        Field::Time,
        |it| it.is_mostly(is_a_timestamp) && varies(it),
        "These are timestamps, which put the records in order.",
    );
    let kind = log.find_kind(study);
    let unknowns = log.kinds(kind).into_iter().chain(log.flags(kind)).collect();

    // Until the size, the players and the result are known, the board is the largest and the lines are in order.
    let mut interim =
        vec![Choice::field(Field::Size, ""), Choice::Size(*JELMATA_SIZES.end()), Choice::Base(0)];
    interim.extend(time.is_none().then(|| Choice::field(Field::Time, PLACE)));
    let answers = settle(study, unknowns, &interim);
    let options = options_with(&given, study.main().shown(), &Kept::default());
    let meaning = |(word, count): (&str, usize)| {
        let has_cells = || {
            kind.is_some_and(|it| {
                moves.iter().flatten().any(|&row| table.columns[it].get(row) == word)
            })
        };
        let action = action_of(word, &options)
            .map(|it| it.0)
            .or_else(|| has_cells().then_some(Action::Move));
        (word.to_owned(), count, action.map_or("unknown", name_of))
    };
    study.kinds = kind
        .map(|it| table.columns[it].counts().into_iter().map(meaning).collect())
        .unwrap_or_default();
    log.add_games(study, mover, &[interim, answers].concat());
}

impl Log<'_> {
    fn usual(&self, field: Field) -> Option<usize> {
        self.table.source_of(field, self.given, self.purpose)
    }

    fn choice(&self, field: Field, column: usize) -> Choice {
        Choice::field(field, &self.table.columns[column].path)
    }

    /// The columns that may be this field, with the usual one first.
    fn candidates(&self, field: Field) -> impl Iterator<Item = usize> {
        let others =
            (0..self.table.columns.len()).filter(move |_| !self.given.schema.has_source(field));
        let is_free =
            |&column: &usize| self.taken.iter().all(|&it| !self.table.are_nested(it, column));
        self.usual(field).into_iter().chain(others).filter(is_free)
    }

    fn find(
        &mut self,
        study: &mut Study,
        field: Field,
        holds: impl Fn(&Column) -> bool,
        evidence: &str,
    ) -> Option<usize> {
        let column = self.candidates(field).find(|&it| holds(&self.table.columns[it]))?;
        study.add(Setting::shown(
            Vec::from_iter((self.usual(field) != Some(column)).then(|| self.choice(field, column))),
            evidence,
        ));
        self.taken.push(column);
        Some(column)
    }

    /// The kind is the column that best tells which keys a record has.
    fn find_kind(&mut self, study: &mut Study) -> Option<usize> {
        let rows = || self.records.iter().flatten().copied();
        let keys_of = |row: usize| {
            self.table
                .columns
                .iter()
                .fold(0_u128, |keys, it| keys.rotate_left(1) ^ u128::from(it.get(row).is_empty()))
        };
        let keys: Vec<u128> = rows().map(keys_of).collect();
        let told = |column: Option<usize>| {
            let values = |row| column.map_or("", |it| self.table.columns[it].get(row));
            let mut by_value = HashMap::new();
            for ((value, _), count) in counts(rows().map(values).zip(&keys)) {
                by_value.entry(value).or_insert(count);
            }
            (by_value.len() <= MAX_KINDS).then(|| by_value.into_values().sum::<usize>())
        };
        let by_nothing = told(None);
        let usual = self.usual(Field::Kind).or(self.usual(Field::Message));
        let is_on_every_record = |column: &Column| {
            column.is_plain()
                && is_nearly_all(
                    rows().filter(|&row| !column.get(row).is_empty()).count(),
                    keys.len(),
                )
        };
        let candidates = usual
            .into_iter()
            .chain(self.candidates(Field::Kind))
            .filter(|&it| is_on_every_record(&self.table.columns[it]));
        let merits = candidates.map(|column| (told(Some(column)), column));
        let best = merits
            .filter(|it| it.0 > by_nothing)
            .reduce(|best, it| if it.0 > best.0 { it } else { best });
        let kind = best
            .map(|(_, column)| column)
            .or(usual.filter(|&it| self.table.columns[it].counts().len() <= MAX_KINDS))?;
        study.add(Setting::shown(
            Vec::from_iter((usual != Some(kind)).then(|| self.choice(Field::Kind, kind))),
            "This tells the kinds of record apart.",
        ));
        self.taken.push(kind);
        Some(kind)
    }

    /// What each kind may do that the audit does not know. The likeliest comes first.
    fn kinds(&self, column: Option<usize>) -> Vec<Unknown> {
        let kind_of = |row: usize| column.map_or("", |it| self.table.columns[it].get(row));
        let of_moves = counts(self.moves.iter().flatten().map(|&row| kind_of(row)));
        let of_firsts =
            counts(self.records.iter().filter_map(|rows| Some(kind_of(*rows.first()?))));
        let unknown = |(kind, count): (&str, usize)| {
            let with_cells =
                of_moves.iter().position(|&(it, with_cells)| it == kind && 2 * with_cells >= count);
            let comes_first = of_firsts
                .first()
                .is_some_and(|&(it, ids)| it == kind && 2 * ids > self.records.len());
            let actions: &[Action] = match with_cells {
                Some(0) if kind.is_empty() && of_moves[0].1 < count => {
                    &[Action::Note, Action::Undo, Action::Start]
                }
                Some(0) if of_moves.len() == 1 => return None,
                Some(0) => &[Action::Move],
                Some(_) => &[Action::Ignore, Action::Undo, Action::Move],
                None if comes_first => &[Action::Start, Action::Note],
                None => &[Action::Note, Action::Undo, Action::Start],
            };
            let answers =
                actions.iter().map(|&action| vec![Choice::Kind(kind.to_owned(), action)]).collect();
            action_of(kind, self.given).is_none().then_some(Unknown { answers, count })
        };
        counts(self.records.iter().flatten().map(|&row| kind_of(row)))
            .into_iter()
            .filter_map(unknown)
            .collect()
    }

    /// Each column that may say whether a move was refused.
    fn flags(&self, kind: Option<usize>) -> Vec<Unknown> {
        let rows = || self.moves.iter().flatten();
        let unknown = |column: usize| {
            let values = counts(rows().map(|&row| self.table.columns[column].get(row)));
            let (&(usual, count), others) =
                values.split_first().filter(|(_, others)| !others.is_empty())?;
            let is_among =
                |words: [&str; 4]| words.iter().any(|word| usual.eq_ignore_ascii_case(word));
            let answer = match () {
                () if 4 * count < 3 * rows().count()
                    || !self.table.columns[column].fields(self.given, self.purpose).is_empty() =>
                {
                    return None;
                }
                () if is_among(["true", "1", "t", "yes"]) => {
                    vec![self.choice(Field::Accepted, column)]
                }
                () if is_among(["false", "0", "f", ""]) => vec![self.choice(Field::Error, column)],
                () if others.len() > 4 || self.given.schema.has_source(Field::Kind) => return None,
                () => {
                    let words = values.iter().map(|&(word, _)| {
                        Choice::Kind(
                            word.to_owned(),
                            if word == usual { Action::Move } else { Action::Ignore },
                        )
                    });
                    kind.into_iter()
                        .chain([column])
                        .map(|it| self.choice(Field::Kind, it))
                        .chain(words)
                        .collect()
                }
            };
            Some(Unknown {
                answers: vec![Vec::new(), answer],
                count: others.iter().map(|it| it.1).sum(),
            })
        };
        self.candidates(Field::Accepted).filter_map(unknown).collect()
    }

    /// Joins the games, with the first value that each has in each other column.
    fn add_games(&self, study: &mut Study, mover: Option<usize>, interim: &[Choice]) {
        let columns = self.table.columns.iter().enumerate();
        let is_free = |&(place, _): &(usize, &Column)| {
            self.taken.iter().all(|&it| !self.table.are_nested(it, place))
        };
        let mut kept = Kept::default();
        let mut keep = |column: &Column| kept.keep(&column.path, Asker::Keep);
        let mover = mover.map(|it| keep(&self.table.columns[it]));
        let mut facts: Vec<_> = columns
            .filter(is_free)
            .map(|(_, column)| {
                (keep(column), Column { values: Vec::new(), path: column.path.clone(), ..*column })
            })
            .collect();
        let mut games = Vec::new();
        let options = interim_options(study, interim, &kept);
        Trial::new(&study.groups, study.context).run(vec![options], |record, file| {
            let value = |place: usize| record.labels.kept_at(place).unwrap_or_default();
            let as_written = |&point: &Point| match self.cells.notation {
                Notation::Numbers => {
                    Point { x: point.x + i16::from(*JELMATA_SIZES.end()) * point.y, y: 0 }
                }
                _ => point,
            };
            games.push(SampledGame {
                file: file.into(),
                id: record.labels.id.as_deref().unwrap_or_default().to_owned(),
                points: record.moves.points().iter().map(as_written).collect(),
                first_mover: mover.map_or("", value).to_owned(),
                ..SampledGame::default()
            });
            facts.iter_mut().for_each(|(place, column)| column.values.push(value(*place).into()));
        });
        study.games = games;
        facts.into_iter().for_each(|(_, column)| study.add_fact(0, column, self.purpose));
    }
}

fn interim_options(study: &Study, more: &[Choice], kept: &Kept) -> Options {
    let mut given = Options::clone(&study.main().given);
    given.schema.mappings.retain(|it| it.field != Field::Size);
    given.coordinates.base = Base::Stated(0);
    given.coordinates.upward = false;
    given.is_size_a_bound = true;
    options_with(&given, study.main().shown().chain(more), kept)
}

/// Changes one answer at a time for as long as the games become more legal. Returns the answers that stay in doubt.
fn settle(study: &mut Study, unknowns: Vec<Unknown>, interim: &[Choice]) -> Vec<Choice> {
    let trial = Trial::new(&study.groups, study.context);
    let mut tried = HashMap::new();
    let mut tally_with = |picks: &[usize], changed: usize, pick: usize| -> Tally {
        let mut picks = picks.to_vec();
        picks[changed] = pick;
        let answers =
            unknowns.iter().zip(&picks).flat_map(|(unknown, &pick)| &unknown.answers[pick]);
        let choices: Vec<Choice> = answers.chain(interim).cloned().collect();
        *tried.entry(picks).or_insert_with(|| {
            trial.run(vec![interim_options(study, &choices, &Kept::default())], |_, _| {})
        })
    };
    let mut picks = vec![0; unknowns.len()];
    let all = || {
        unknowns
            .iter()
            .enumerate()
            .flat_map(|(place, it)| (0..it.answers.len()).map(move |pick| (place, pick)))
    };
    while let Some((place, pick)) = all().find(|&(place, pick)| {
        tally_with(&picks, place, pick).fit() > tally_with(&picks, place, picks[place]).fit()
    }) {
        picks[place] = pick;
    }
    // A request for an undo and its grant may always come together, and then either may be the undo.
    let undo_of = |place: usize| {
        let is_an_undo = |it: &Vec<Choice>| matches!(it[..], [Choice::Kind(_, Action::Undo)]);
        unknowns[place].answers.iter().position(is_an_undo)
    };
    let places = || 0..unknowns.len();
    let undos = places().filter(|&place| undo_of(place) == Some(picks[place]));
    let mut interchangeable = Vec::new();
    for (undo, other) in undos.flat_map(|undo| places().map(move |other| (undo, other))) {
        let Some(pick) = undo_of(other).filter(|&pick| pick != picks[other]) else { continue };
        let mut without_it = picks.clone();
        without_it[undo] = 0;
        if tally_with(&without_it, other, pick).fit() >= tally_with(&picks, undo, picks[undo]).fit()
        {
            interchangeable.extend([undo, other]);
        }
    }
    let (mut settings, mut in_doubt) = (Vec::new(), Vec::new());
    for (place, Unknown { answers, count }) in unknowns.iter().enumerate() {
        if interchangeable.contains(&place) {
            in_doubt.extend(answers[picks[place]].clone());
            let choices =
                [0].into_iter().chain(undo_of(place)).flat_map(|pick| answers[pick].clone());
            let evidence = format!(
                "The games are as legal if another kind is the undo. Do these {count} records take a move back? \
                 A request for that is only a note."
            );
            settings.push(Setting::question(choices.collect::<Vec<_>>(), evidence));
            continue;
        }
        let own = tally_with(&picks, place, picks[place]);
        let others: Vec<_> = (0..answers.len())
            .filter(|&it| it != picks[place])
            .map(|it| (it, tally_with(&picks, place, it)))
            .collect();
        let rivals =
            others.iter().filter(|(_, other)| other.fit() == own.fit() && other.moves != own.moves);
        let rivals: Vec<Choice> = rivals.flat_map(|&(pick, _)| answers[pick].clone()).collect();
        let answer = answers[picks[place]].clone();
        let sound = |it: &Tally| format!("{} invalid and {} full", it.invalid, it.full);
        let evidence = match others
            .iter()
            .map(|it| it.1)
            .max_by_key(Tally::fit)
            .filter(|it| it.fit() < own.fit())
        {
            _ if !rivals.is_empty() => {
                "The games are as legal either way, and they differ. Which is it?".to_owned()
            }
            Some(next) => {
                format!(
                    "This leaves {} of the games, and the next best meaning {}.",
                    sound(&own),
                    sound(&next)
                )
            }
            None => format!(
                "Going by where its {count} records stand. No other meaning fits the games better."
            ),
        };
        if rivals.is_empty() {
            settings.push(Setting::shown(answer, evidence));
        } else {
            in_doubt.extend(answer.clone());
            settings.push(Setting::question([answer, rivals].concat(), evidence));
        }
    }
    settings.into_iter().for_each(|setting| study.add(setting));
    in_doubt
}
