//! Tries what was found on the samples, drops what is not needed, and mends what is still misread.

use super::groups::{Group, Structure};
use super::setting::{Certainty, Choice, Setting, options_with};
use super::study::Study;
use super::table::is_nearly_all;
use super::trial::{Tally, Trial};
use super::{Context, GroupReading, Holds};
use crate::input::Kept;
use crate::input::fields::{Action, Field, Order, for_each_child};

/// The fields whose usual names a log may use for something else.
const MISLEADING: [Field; 12] = [
    Field::Turn,
    Field::MoveNumber,
    Field::Sequence,
    Field::Player,
    Field::Colour,
    Field::Round,
    Field::Kind,
    Field::Accepted,
    Field::Error,
    Field::Players,
    Field::Starter,
    Field::Games,
];

pub fn apply(study: &mut Study) {
    let groups = study.groups.clone();
    let trial = Trial::new(&groups, study.context);
    let run = |study: &Study, more: Option<&Choice>| {
        let options = study
            .groups
            .iter()
            .map(|group| options_with(&group.given, group.shown().chain(more), &Kept::default()));
        trial.run(options.collect(), |_, _| {})
    };
    let mut tally = run(study, None);
    // The sample may not show all that a declared note is needed for, unless the note is a game's end.
    for place in (0..study.main().settings.len()).rev() {
        if let [Choice::Kind(_, Action::Note)] = study.main().settings[place].choices[..] {
            let setting = study.groups[0].settings.remove(place);
            let without = run(study, None);
            let is_needless =
                without.fit() > tally.fit() || (without == tally && study.main().is_whole);
            if is_needless && setting.certainty == Certainty::Shown {
                tally = without;
            } else {
                study.groups[0].settings.insert(place, setting);
            }
        }
    }
    let has_a_question = study
        .groups
        .iter()
        .flat_map(|it| &it.settings)
        .any(|it| it.certainty == Certainty::Question);
    if !tally.is_sound() && !has_a_question {
        let is_open = |field: &Field| !study.main().options().schema.has_source(*field);
        let ignored = MISLEADING.into_iter().filter(is_open).map(|field| Choice::field(field, ""));
        let orders = [Order::Lines, Order::Reverse, Order::Time]
            .map(Choice::Order)
            .into_iter()
            .filter(|_| study.is_joined);
        let is_a_cure = |(_, it): &(Choice, Tally)| {
            it.errors == 0 && is_nearly_all(it.games - it.invalid, it.games)
        };
        let cures: Vec<_> = ignored
            .chain(orders)
            .map(|choice| (choice.clone(), run(study, Some(&choice))))
            .filter(is_a_cure)
            .collect();
        let [invalid, games] = [tally.invalid, tally.games];
        // A cure for a few games would only hide their faults.
        study.add(match &cures[..] {
            [(choice @ Choice::Field(..), cured), others @ ..] if is_nearly_all(invalid + tally.errors * games.max(1), games.max(1)) && others.iter().all(|it| it.1 == *cured) => {
                tally = *cured;
                Setting::shown([choice.clone()], "This name means something else here: hardly a game can be read with it, and nearly all without.")
            }
            [] => Setting::question([], format!("{invalid} of {games} games are still invalid or refused. `mirror-audit check` gives the causes.")),
            _ => Setting::question(
                cures.iter().map(|it| it.0.clone()).collect::<Vec<_>>(),
                format!("{invalid} of {games} games are invalid or refused. This makes them legal, and may only hide a fault of the log. Is it right?"),
            ),
        });
    }
    study.tally = (tally.games, tally.invalid);
}

/// What is said of files in which no moves were found. `None` if they are not worth a word.
pub fn without_games(mut group: Group, context: Context) -> Option<GroupReading> {
    if group.structure == Structure::ChessOrGo {
        return Some(group.into_reading(Holds::ChessOrGo));
    }
    let tally =
        Trial::new(std::slice::from_ref(&group), context).run(vec![group.options()], |_, _| {});
    if tally.is_sound() {
        return Some(group.into_reading(Holds::Games {
            joined: false,
            count: tally.games,
            invalid: tally.invalid,
        }));
    }
    let is_passed_over = |part: &super::groups::Part| {
        part.sample.is_by_chance || part.sample.name != part.sample.log
    };
    if !group.parts.is_empty() && group.parts.iter().all(is_passed_over) {
        return None;
    }
    let table = group.table();
    let is_long = |value: &str| {
        let mut children = 0;
        for_each_child(value, |_, _| children += usize::from(value.starts_with('[')));
        children
            .max(value.split([' ', ',', ';']).count() * usize::from(!value.starts_with(['{', '['])))
            >= 6
    };
    let is_a_lone_object = matches!(group.structure, Structure::Json(_))
        && table.rows == group.files.len()
        && table.rows <= 3;
    group.settings = vec![match is_a_lone_object
        && !table.columns.iter().any(|column| column.present().any(is_long))
    {
        true => Setting::shown(
            [Choice::Exclude],
            "This is a single object with no list in it, so it holds no game.",
        ),
        false => Setting::question(
            [Choice::Exclude],
            "No values here replay as moves. If there are none, leave it out. Else name them with --field moves=NAME.",
        ),
    }];
    Some(group.into_reading(Holds::NoGames))
}
