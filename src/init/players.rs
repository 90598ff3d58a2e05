//! Finds the two players, and with them the result.

use std::collections::HashSet;

use super::results;
use super::setting::Setting;
use super::study::{Names, Study};
use super::table::{is_most, is_nearly_all};
use crate::input::fields::{Field, Value, player_names};
use crate::mirror::{Outcome, Player};

/// More columns than this are not tried as players.
const MAX_COLUMNS: usize = 40;

pub fn find(study: &mut Study) {
    let usual = usual_names(study);
    if let Some(names) = &usual {
        let facts = [Field::P1, Field::P2, Field::Players].map(|field| study.usual(field));
        for outer in facts
            .into_iter()
            .flatten()
            .map(|fact| format!("{}.", study.column(fact).path))
            .collect::<Vec<_>>()
        {
            study
                .facts
                .iter_mut()
                .for_each(|it| it.is_taken |= format!("{}.", it.column.path).starts_with(&outer));
        }
        return adopt(study, names.clone());
    }
    let Some((mut pair, why)) = by_the_winner(study).or_else(|| by_their_pool(study)) else {
        return results::find(study, None);
    };
    let moves_first = |fact: usize| {
        study
            .games
            .iter()
            .enumerate()
            .filter(|(at, game)| {
                !game.first_mover.is_empty() && game.first_mover == study.column(fact).get(*at)
            })
            .count()
    };
    let why = match pair.map(moves_first) {
        [first, second] if is_nearly_all(first.max(second), first + second) => {
            pair.rotate_left(usize::from(second > first));
            format!("p1 makes the first move in {} games.", first.max(second))
        }
        _ => why,
    };
    let names = names_in(study, pair);
    study.assign(
        &[(Field::P1, pair[0]), (Field::P2, pair[1])],
        format!("These are the players. {why}"),
    );
    adopt(study, names);
}

fn adopt(study: &mut Study, names: Names) {
    find_starter(study, &names);
    let names = as_they_moved(study, names);
    results::find(study, Some(&names));
    study.players = names;
}

/// The names of each game's players, if the given options read them in most games.
fn usual_names(study: &Study) -> Option<Names> {
    let mut names: Names = vec![Default::default(); study.games.len()];
    for field in [Field::Players, Field::P1, Field::P2] {
        let Some(fact) = study.usual(field) else { continue };
        let schema = &study.groups[study.facts[fact].group].given.schema;
        for (game, known) in names.iter_mut().enumerate() {
            let text = study.column(fact).get(game);
            let value = if text.starts_with(['{', '['])
                && serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok()
            {
                Value::Nested(text)
            } else {
                Value::Text(text.into())
            };
            known
                .iter_mut()
                .zip(player_names(field, value, schema))
                .for_each(|(known, name)| name.into_iter().for_each(|it| *known = it.into_owned()));
        }
    }
    let are_given =
        [Field::Players, Field::P1, Field::P2].into_iter().any(|field| study.is_given(field));
    let lacks_one = |[one, other]: &[String; 2]| one.is_empty() || other.is_empty();
    (are_given || 2 * names.iter().filter(|it| !lacks_one(it)).count() > names.len())
        .then_some(names)
}

fn names_in(study: &Study, pair: [usize; 2]) -> Names {
    (0..study.games.len())
        .map(|game| pair.map(|fact| study.column(fact).get(game).to_owned()))
        .collect()
}

/// The columns that may name people, with words before numbers.
fn people(study: &Study) -> Vec<usize> {
    let mut facts = study.candidates(Field::P1);
    facts.retain(|&fact| {
        study.column(fact).is_plain()
            && 2 * study.column(fact).present().count() > study.games.len()
    });
    facts.sort_by_key(|&fact| (study.column(fact).is_numeric(), fact));
    facts.truncate(MAX_COLUMNS);
    facts
}

/// How many games have the same value in two columns.
fn alike(study: &Study, one: usize, other: usize) -> usize {
    let (one, other) = (study.column(one), study.column(other));
    (0..study.games.len())
        .filter(|&game| !one.get(game).is_empty() && one.get(game) == other.get(game))
        .count()
}

/// The pairs of columns that never agree, each in the order of the record.
fn opponents(study: &Study, people: &[usize]) -> Vec<[usize; 2]> {
    let pairs = people
        .iter()
        .enumerate()
        .flat_map(|(at, &one)| people[at + 1..].iter().map(move |&other| [one, other]));
    let are_opponents = |&[one, other]: &[usize; 2]| {
        study.facts[one].group == study.facts[other].group
            && study.column(one).is_numeric() == study.column(other).is_numeric()
            && 20 * alike(study, one, other) <= study.games.len()
    };
    pairs.filter(are_opponents).collect()
}

/// Where a third column always repeats one of two, it may name the winner, who shows which is `p1`.
fn by_the_winner(study: &Study) -> Option<([usize; 2], String)> {
    let people = people(study);
    let mut best: Option<((bool, usize), _, _)> = None;
    for pair in opponents(study, &people) {
        let names = names_in(study, pair);
        for &winner in people.iter().filter(|it| !pair.contains(it)) {
            let matches = pair.map(|player| alike(study, player, winner));
            if matches.contains(&0)
                || !is_most(matches[0] + matches[1], study.column(winner).present().count())
            {
                continue;
            }
            let [agreeing, contrary] = results::agreement(study, winner, &names);
            let is_words = !study.column(winner).is_numeric();
            let merit = (is_words, agreeing.max(contrary));
            if best.as_ref().is_none_or(|(most, ..)| merit > *most) {
                best = Some((merit, pair, [agreeing, contrary]));
            }
        }
    }
    let (_, pair, agreement) = best?;
    Some(in_the_order_shown(pair, agreement, "The winner's name"))
}

/// A result may name the winner's column, as `home` does where the players stand under `home_user` and `away_user`.
fn by_their_keys(study: &Study, pair: [usize; 2]) -> ([usize; 2], String) {
    let [one, other] = pair.map(|fact| {
        study.column(fact).path.split(|sign: char| !sign.is_alphanumeric()).collect::<Vec<_>>()
    });
    let own_words = |own: &[&str], other: &[&str]| {
        own.iter().filter(|word| !other.contains(word)).copied().collect::<Vec<_>>().join(" ")
    };
    let keys = vec![[own_words(&one, &other), own_words(&other, &one)]; study.games.len()];
    let agreements = study.candidates(Field::Result).into_iter();
    let agreement = agreements
        .map(|fact| results::agreement(study, fact, &keys))
        .max_by_key(|[agreeing, contrary]| agreeing + contrary);
    in_the_order_shown(
        pair,
        agreement.unwrap_or_default(),
        "The result, which names the winner's field,",
    )
}

/// Takes the counts of the games whose `witness` agrees with the replay in this order, and in the other.
fn in_the_order_shown(
    [first, second]: [usize; 2],
    [agreeing, contrary]: [usize; 2],
    witness: &str,
) -> ([usize; 2], String) {
    let shown = |count: usize| {
        format!("{witness} shows which is p1 in {count} of {} games.", agreeing + contrary)
    };
    match () {
        () if is_most(contrary, agreeing + contrary) && contrary >= agreeing + 3 => {
            ([second, first], shown(contrary))
        }
        () if is_most(agreeing, agreeing + contrary) => ([first, second], shown(agreeing)),
        () => (
            [first, second],
            "Nothing shows which is p1, so it is the first in the record.".to_owned(),
        ),
    }
}

/// Players take either side, so their two columns draw on one pool of names.
fn by_their_pool(study: &mut Study) -> Option<([usize; 2], String)> {
    let pool = |fact: usize| study.column(fact).present().collect::<HashSet<_>>();
    let shared = |[one, other]: [usize; 2]| {
        let [one_pool, other_pool] = [one, other].map(pool);
        let shared = one_pool.intersection(&other_pool).count();
        (4 * shared >= one_pool.len().min(other_pool.len()) && shared > 1)
            .then_some(((!study.column(one).is_numeric(), shared), [one, other]))
    };
    let ((is_words, _), pair) = opponents(study, &people(study))
        .into_iter()
        .filter_map(shared)
        .reduce(|best, it| if it.0 > best.0 { it } else { best })?;
    if !is_words {
        let choices = [study.choice(Field::P1, pair[0]), study.choice(Field::P2, pair[1])];
        study.add_about(
            pair[0],
            Setting::suggestion(choices, "These numbers may stand for the players."),
        );
    }
    is_words.then(|| by_their_keys(study, pair))
}

/// Where the winner's name fits neither order of the players, another column may say who moved first.
fn find_starter(study: &mut Study, names: &Names) {
    let is_a_player = |fact: usize| {
        is_nearly_all(
            (0..names.len())
                .filter(|&game| names[game].iter().any(|it| it == study.column(fact).get(game)))
                .count(),
            names.len(),
        )
    };
    let of_players: Vec<usize> =
        study.candidates(Field::Starter).into_iter().filter(|&fact| is_a_player(fact)).collect();
    let winners = study.candidates(Field::Result);
    let agreeing = |names: &Names| {
        winners.iter().map(|&winner| results::agreement(study, winner, names)[0]).max().unwrap_or(0)
    };
    let decided =
        study.games.iter().filter(|game| matches!(game.winner, Some(Outcome::Win(_)))).count();
    let starts = |&fact: &usize| {
        let moves_first = study
            .games
            .iter()
            .enumerate()
            .filter(|(at, game)| game.first_mover == study.column(fact).get(*at))
            .count();
        let is_shown = is_nearly_all(moves_first, names.len())
            || is_nearly_all(agreeing(&swapped_by(study, fact, names.clone())), decided);
        is_shown && decided >= 8 && !is_most(agreeing(names), decided)
    };
    if let Some(fact) =
        of_players.into_iter().find(starts).filter(|_| study.usual(Field::Starter).is_none())
    {
        study.assign(
            &[(Field::Starter, fact)],
            "This says who moved first: only then does the winner agree with the replay."
                .to_owned(),
        );
        study.facts[fact].read_as.push(Field::Starter);
    }
}

/// The names with the starter's first.
fn as_they_moved(study: &Study, names: Names) -> Names {
    match study.facts.iter().position(|fact| fact.read_as.contains(&Field::Starter)) {
        Some(starter) => swapped_by(study, starter, names),
        None => names,
    }
}

fn swapped_by(study: &Study, starter: usize, mut names: Names) -> Names {
    for (game, pair) in names.iter_mut().enumerate() {
        if pair[Player::P2.index()] == study.column(starter).get(game) {
            pair.reverse();
        }
    }
    names
}
