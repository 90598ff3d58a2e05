//! Finds the id, and suggests a round and a date, of which the rules can prove nothing.

use std::collections::HashSet;

use super::setting::{Choice, Setting};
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
    if let Some(fact) = open(study, Field::Date).into_iter().find(|&it| is_a_date(study.column(it)))
    {
        let evidence = "This may be the date of the game.";
        study.add_about(fact, Setting::suggestion([study.choice(Field::Date, fact)], evidence));
    }
    // A round on the lines of a log of moves would cut a game in two wherever it changes.
    let may_be_the_round = |&fact: &usize| {
        (!study.is_joined || study.facts[fact].group > 0)
            && is_a_round(study.column(fact), &study.players)
    };
    if let Some(fact) = open(study, Field::Round).into_iter().find(may_be_the_round) {
        let has_ids = study.is_joined || !ids.is_empty() || study.usual(Field::Id).is_some();
        let choice = study.choice(Field::Round, fact);
        let setting = if !has_ids && has_a_pairing_twice(study.column(fact), &study.players) {
            let evidence = "Is this the round? If so, a pairing stands twice in one round, and must count only once.";
            Setting::question([choice, Choice::field(Field::Round, "")], evidence)
        } else {
            Setting::suggestion(
                [choice],
                "This may be the round. Without it, a corrected row counts as a second game.",
            )
        };
        study.add_about(fact, setting);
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

/// Small numbers with several games to each, which never fall or under which hardly anybody plays twice.
fn is_a_round(column: &Column, players: &Names) -> bool {
    let games = players.iter().enumerate();
    let seats =
        games.flat_map(|(game, pair)| pair.iter().map(move |name| (column.get(game), name)));
    let distinct = seats.clone().collect::<HashSet<_>>().len();
    column.is_mostly(|it| whole_number(it).is_some_and(|it| it < 100))
        && (column.present().map(whole_number).is_sorted()
            || is_nearly_all(distinct, seats.count()))
        && (2..=column.present().count() / 2).contains(&column.counts().len())
}

fn has_a_pairing_twice(rounds: &Column, players: &Names) -> bool {
    let mut pairings = HashSet::new();
    let mut games = players.iter().enumerate();
    games.any(|(game, [one, other])| {
        !pairings.insert((rounds.get(game), one.min(other), one.max(other)))
    })
}
