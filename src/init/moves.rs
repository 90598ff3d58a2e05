//! Finds the moves: a list of them in each record, or one in each record beside its game's id.

use std::collections::HashMap;

use super::cells::{self, Cells, Notation};
use super::events;
use super::groups::Group;
use super::legality::{self, ENOUGH};
use super::setting::{Choice, Setting};
use super::study::{SampledGame, Study};
use super::table::{Table, is_nearly_all, whole_number};
use crate::input::Options;
use crate::input::fields::{Field, Purpose, Value, for_each_child, read_moves, unread};
use crate::record::{Point, Style};

/// Hypotheses are weighed on this many moves.
const WEIGHED: usize = 4000;
/// What each move adds to the evidence if it is written as only moves are, as `a2` or `[0, 1]` is.
const EVIDENCE_OF_NOTATION: f64 = 0.4;

pub struct Found {
    pub evidence: f64,
    layout: Layout,
}

enum Layout {
    Lists { list: List, rival: Option<usize> },
    Events { id: usize, cells: Cells },
}

/// A column, read as a list of moves in one way.
struct List {
    column: usize,
    notation: Notation,
    /// What it takes to read moves that are objects.
    choices: Vec<Choice>,
    games: Vec<Vec<Point>>,
    first_movers: Vec<String>,
    evidence: f64,
}

/// The first of the candidates that have nearly the most evidence.
pub fn first_of_the_best<T>(candidates: Vec<T>, evidence: impl Fn(&T) -> f64) -> Option<T> {
    let best = candidates.iter().map(&evidence).fold(0.0, f64::max);
    candidates.into_iter().find(|it| best > 0.0 && evidence(it) >= 0.9 * best)
}

pub fn find(group: &Group, table: &Table) -> Option<Found> {
    let outer = || table.columns.iter().filter(|column| column.parent.is_none());
    let names: Vec<&str> = outer().map(|column| &*column.path).collect();
    let values: Vec<Value> = outer().map(|column| Value::Text(column.get(0).into())).collect();
    let has_a_size = table.source_of(Field::Size, &group.given, Purpose::Game).is_some();
    if !has_a_size && unread::other_game(&names, &values).is_some() {
        return None;
    }
    let candidates =
        [in_lists(table, &group.given), in_events(group, table)].into_iter().flatten().collect();
    first_of_the_best(candidates, |it: &Found| it.evidence).filter(|it| it.evidence >= ENOUGH)
}

/// Returns the evidence that these lists are games. A field that the options already read as moves needs less.
fn weigh(games: &[Vec<Point>], is_plain_notation: bool, is_usual: bool) -> f64 {
    let mut room = WEIGHED;
    let weighed = games.iter().take_while(|game| {
        let has_room = room > 0;
        room = room.saturating_sub(game.len());
        has_room
    });
    let codes: Vec<Vec<u32>> = weighed
        .map(|game| {
            game.iter()
                .take(WEIGHED)
                .map(|it| (it.y as u32) << 16 | u32::from(it.x as u16))
                .collect()
        })
        .collect();
    let longer: usize = codes.iter().map(|it| it.len().saturating_sub(2)).sum();
    let evidence = legality::evidence(&codes)
        + if is_plain_notation { EVIDENCE_OF_NOTATION * longer.min(40) as f64 } else { 0.0 };
    if is_usual && codes.iter().any(|it| !it.is_empty()) {
        (1.5 * evidence).max(ENOUGH)
    } else {
        evidence
    }
}

fn in_lists(table: &Table, given: &Options) -> Option<Found> {
    let usual = table.source_of(Field::Moves, given, Purpose::Game);
    let is_open = |&column: &usize| !given.schema.has_source(Field::Moves) || usual == Some(column);
    let mut lists: Vec<List> = (0..table.columns.len())
        .filter(is_open)
        .filter_map(|column| list_in(table, column, usual == Some(column), given))
        .collect();
    lists.sort_by(|one, other| other.evidence.total_cmp(&one.evidence));
    let mut lists = lists.into_iter();
    let list = lists.next()?;
    let is_a_rival = |other: &List| {
        other.evidence >= (0.7 * list.evidence).max(ENOUGH)
            && !table.are_nested(list.column, other.column)
            && !is_a_respelling(&list, other)
    };
    let rival = lists.find(is_a_rival).map(|it| it.column).filter(|_| usual != Some(list.column));
    Some(Found { evidence: list.evidence, layout: Layout::Lists { list, rival } })
}

/// Whether two lists are the same moves in other words.
fn is_a_respelling(one: &List, other: &List) -> bool {
    let mut words = HashMap::new();
    let games = || one.games.iter().zip(&other.games);
    let agree = games().filter(|(a, b)| {
        a.len() == b.len() && a.iter().zip(*b).all(|(a, b)| *words.entry(a).or_insert(b) == b)
    });
    2 * agree.count() > games().count()
}

fn list_in(table: &Table, column: usize, is_usual: bool, given: &Options) -> Option<List> {
    let values = || (0..table.rows).map(|row| table.columns[column].get(row));
    let first =
        values().find(|value| value.len() > 2).or(values().find(|value| !value.is_empty()))?;
    let mut has_objects = false;
    for_each_child(first, |_, child| has_objects |= child.as_str().starts_with('{'));
    if has_objects {
        return list_of_objects(values(), column, is_usual, given);
    }
    let read = |notation| {
        let mut options = Options::default();
        options.coordinates.cell_index = notation == Notation::Numbers;
        let lists: Vec<_> = values().map(|value| read_moves(value, &options)).collect();
        let has_names = lists.iter().any(|list| list.style == Style::Name);
        let flattened = |point: Point| {
            if notation == Notation::Numbers { Point { y: 0, ..point } } else { point }
        };
        let is_a_list = |value: &str| whole_number(value).is_none();
        let games: Vec<Vec<Point>> = lists
            .into_iter()
            .zip(values())
            .map(|(list, value)| {
                list.points.into_iter().filter(|_| is_a_list(value)).map(flattened).collect()
            })
            .collect();
        let evidence = weigh(&games, notation != Notation::Numbers, is_usual);
        List {
            column,
            notation: if has_names { Notation::Names } else { notation },
            choices: Vec::new(),
            games,
            first_movers: Vec::new(),
            evidence,
        }
    };
    first_of_the_best([Notation::Pairs, Notation::Numbers].map(read).into(), |it| it.evidence)
}

fn list_of_objects<'v>(
    values: impl Iterator<Item = &'v str>,
    column: usize,
    is_usual: bool,
    given: &Options,
) -> Option<List> {
    let mut moves = Table::default();
    let rows_of = |value: &str| {
        let first = moves.rows;
        for_each_child(value, |_, child| moves.add_object(child.as_str()));
        (first..moves.rows).collect()
    };
    let rows: Vec<Vec<usize>> = values.map(rows_of).collect();
    let weighed = |cells: Cells| {
        (
            weigh(
                &cells.of_games(&rows),
                cells.notation == Notation::Names,
                is_usual && cells.is_usual,
            ),
            cells,
        )
    };
    let (evidence, cells) = first_of_the_best(
        Cells::all(&moves, given, Purpose::Game).into_iter().map(weighed).collect(),
        |it| it.0,
    )?;
    let mut choices = cells.choices(&moves);
    let played: Vec<Vec<usize>> = rows.iter().filter(|it| !it.is_empty()).cloned().collect();
    let mut source = |field, holds: fn(&_, &[Vec<usize>]) -> bool| {
        moves.source_of(field, given, Purpose::Game).or_else(|| {
            let is_free = |place: usize| {
                moves.columns[place].fields(given, Purpose::Game).is_empty()
                    && cells.sources.iter().all(|it| it.1 != place)
            };
            let found = (0..moves.columns.len())
                .find(|&place| is_free(place) && holds(&moves.columns[place], &played));
            found
                .filter(|_| !given.schema.has_source(field))
                .inspect(|&place| choices.push(Choice::field(field, &moves.columns[place].path)))
        })
    };
    source(Field::Turn, cells::counts_turns);
    let mover = source(Field::Player, cells::alternates);
    let first_mover = |rows: &Vec<usize>| {
        mover.zip(rows.first()).map_or("", |(mover, &row)| moves.columns[mover].get(row)).to_owned()
    };
    Some(List {
        column,
        notation: cells.notation,
        choices,
        games: cells.of_games(&rows),
        first_movers: rows.iter().map(first_mover).collect(),
        evidence,
    })
}

fn in_events(group: &Group, table: &Table) -> Option<Found> {
    let (given, purpose) = (&group.given, group.purpose_of_events(table));
    let usual_id = table.source_of(Field::Id, given, purpose);
    let is_fixed = |fields: &[Field]| fields.iter().any(|&field| given.schema.has_source(field));
    let mut all = Cells::all(table, given, purpose);
    all.retain(|cells| {
        cells.is_usual || !is_fixed(&[Field::Move, Field::X, Field::Y, Field::Moves])
    });
    let mut candidates = Vec::new();
    for (place, cells) in all.iter().enumerate() {
        let rows: Vec<usize> =
            (0..table.rows).filter(|&row| cells.points[row].is_some()).take(WEIGHED).collect();
        let is_open = |&id: &usize| {
            (usual_id == Some(id) || !is_fixed(&[Field::Id]))
                && cells.sources.iter().all(|it| !table.are_nested(it.1, id))
        };
        let of_id = |id: usize| {
            let games = events::rows_by_id(&table.columns[id], rows.iter().copied());
            let is_usual = cells.is_usual && usual_id == Some(id);
            let is_an_id = is_nearly_all(games.iter().map(Vec::len).sum(), rows.len())
                && (is_usual || 3 * games.len() <= rows.len());
            let evidence = is_an_id.then(|| {
                weigh(&cells.of_games(&games), cells.notation == Notation::Names, is_usual)
            })?;
            Some((evidence * if usual_id == Some(id) { 1.2 } else { 1.0 }, place, id))
        };
        let ids =
            (0..table.columns.len()).filter(is_open).filter(|&id| table.columns[id].is_plain());
        candidates
            .extend(ids.filter_map(of_id).reduce(|best, it| if it.0 > best.0 { it } else { best }));
    }
    let (evidence, place, id) = first_of_the_best(candidates, |it| it.0)?;
    Some(Found { evidence, layout: Layout::Events { id, cells: all.swap_remove(place) } })
}

/// Writes the settings for the moves, and gives the study its games.
pub fn adopt(study: &mut Study, found: Found) {
    let (list, rival) = match found.layout {
        Layout::Events { id, cells } => return events::adopt(study, id, &cells),
        Layout::Lists { list, rival } => (list, rival),
    };
    let table = study.main().table();
    let played = || list.games.iter().filter(|game| !game.is_empty());
    let legal = played()
        .filter(|game| game.iter().collect::<std::collections::HashSet<_>>().len() == game.len())
        .count();
    let named = |column: usize| Choice::field(Field::Moves, &table.columns[column].path);
    let is_usual =
        table.source_of(Field::Moves, &study.main().given, Purpose::Game) == Some(list.column);
    let mut choices =
        Vec::from_iter((!is_usual || !list.choices.is_empty()).then(|| named(list.column)));
    choices.extend(list.choices);
    study.add(match rival {
        Some(rival) => Setting::question(
            [named(list.column), named(rival)],
            "Both of these replay legally, and they differ. Which are the game's moves?",
        ),
        None => Setting::shown(
            choices,
            format!(
                "These are the moves: no cell is taken twice in {legal} of {} games.",
                played().count()
            ),
        ),
    });
    study.set_notation(list.notation);
    let files: Vec<_> = study
        .main()
        .parts
        .iter()
        .flat_map(|part| std::iter::repeat_n(part.sample.name.clone(), part.len()))
        .collect();
    let mut first_movers = list.first_movers.into_iter();
    let game = |(points, file)| SampledGame {
        points,
        file,
        first_mover: first_movers.next().unwrap_or_default(),
        ..SampledGame::default()
    };
    study.games = list.games.into_iter().zip(files).map(game).collect();
    let columns = table
        .columns
        .iter()
        .enumerate()
        .filter(|&(place, _)| !table.are_nested(place, list.column));
    columns.for_each(|(_, column)| study.add_fact(0, column.clone(), Purpose::Game));
}
