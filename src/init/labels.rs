//! Finds the id, and suggests a round and a date, of which the rules can prove nothing.

use std::collections::HashSet;

use super::setting::Setting;
use super::study::{Names, Study};
use super::table::{Column, is_nearly_all, whole_number};
use crate::input::fields::Field;
use crate::record::date::{Date, Flaw};

/// Fewer games than this have different values in most columns.
const MIN_GAMES: usize = 4;

pub fn find(study: &mut Study) {
    let games = study.games.len();
    let open = |study: &Study, field| {
        let mut facts = if study.usual(field).is_some() || games < MIN_GAMES {
            Vec::new()
        } else {
            study.candidates(field)
        };
        facts.retain(|&fact| {
            study.facts[fact].read_as.is_empty()
                && is_nearly_all(study.column(fact).present().count(), games)
        });
        facts
    };
    let mut ids: Vec<usize> = open(study, Field::Id)
        .into_iter()
        .filter(|&fact| !study.is_joined && is_an_id(study.column(fact)))
        .collect();
    ids.sort_by_key(|&fact| study.column(fact).is_numeric());
    if let Some(&fact) = ids.first() {
        study.assign(&[(Field::Id, fact)], "This is the id: each game has its own.".to_owned());
    }
    type Test = fn(&Column, &Names) -> bool;
    let suggestions: [(Field, Test, &str); 2] = [
        (Field::Date, |column, _| is_a_date(column), "This may be the date of the game."),
        (
            Field::Round,
            is_a_round,
            "This may be the round, which tells a rematch from a correction.",
        ),
    ];
    for (field, holds, evidence) in suggestions {
        if let Some(fact) =
            open(study, field).into_iter().find(|&fact| holds(study.column(fact), &study.players))
        {
            study.add_to(
                study.facts[fact].group,
                Setting::suggestion([study.choice(field, fact)], evidence),
            );
        }
    }
}

/// Numbers that measure something also differ, but do not rise from each game to the next.
fn is_an_id(column: &Column) -> bool {
    let is_a_code = |value: &str| {
        value.len() <= 64
            && value.contains(|it: char| it.is_ascii_digit())
            && !value.contains([' ', '@', '.'])
    };
    let rises = || {
        column
            .present()
            .map(|it| it.parse::<u64>().ok())
            .is_sorted_by(|one, next| one.is_some() && one < next)
    };
    let values = column.present().count();
    let are_distinct = 20 * column.present().collect::<HashSet<_>>().len() >= 19 * values;
    column.is_plain()
        && !is_a_date(column)
        && if column.is_numeric() { rises() } else { are_distinct && column.is_mostly(is_a_code) }
}

pub fn is_a_date(column: &Column) -> bool {
    column.is_mostly(|value| value.len() >= 8 && Date::read(value, None) != Err(Flaw::Unreadable))
}

/// Small numbers with several games to each, which never fall or under which nobody plays twice.
fn is_a_round(column: &Column, players: &Names) -> bool {
    let mut seats = HashSet::new();
    let nobody_plays_twice = players.iter().enumerate().all(|(game, pair)| {
        pair.iter().all(|name| name.is_empty() || seats.insert((column.get(game), name)))
    });
    column.is_mostly(|it| whole_number(it).is_some_and(|it| it < 100))
        && (column.present().map(whole_number).is_sorted()
            || nobody_plays_twice && !seats.is_empty())
        && (2..=column.present().count() / 2).contains(&column.counts().len())
}
