//! Finds the reason, as the field that tells forfeits from other endings, and what its own words mean.

use super::labels::is_a_date;
use super::setting::{Choice, Setting};
use super::study::Study;
use super::table::{counts, is_most};
use crate::input::fields::{Field, reason_words};
use crate::record::{Claims, Endings, Record};

/// A column with more values than this is free text.
const MAX_REASONS: usize = 24;
/// Fewer forfeits than this share a value by chance.
const MIN_FORFEITS: usize = 2;

pub fn find(study: &mut Study) {
    if let Some(fact) = study.usual(Field::Reason).or_else(|| find_field(study)) {
        let settings = meanings(study, fact);
        settings.into_iter().for_each(|setting| study.add_to(study.facts[fact].group, setting));
    }
}

/// The places of the games that have moves.
fn played(study: &Study) -> impl Iterator<Item = usize> + Clone {
    (0..study.games.len()).filter(|&game| !study.games[game].points.is_empty())
}

/// Returns the fact, if the games show that it is the reason.
fn find_field(study: &mut Study) -> Option<usize> {
    let has_forfeits = played(study).any(|game| study.games[game].is_forfeit);
    // With no forfeit, all that can be told apart is whether a game ended on the board.
    let is_marked = |&game: &usize| {
        if has_forfeits { study.games[game].is_forfeit } else { study.games[game].winner.is_none() }
    };
    let (marked, others): (Vec<usize>, Vec<usize>) = played(study).partition(is_marked);
    let tells = |&fact: &usize| {
        let column = study.column(fact);
        let with = |games: &[usize], value: &str| {
            games.iter().filter(|&&game| column.get(game) == value).count()
        };
        let is_theirs = |&&(value, _): &&(&str, usize)| {
            !value.is_empty()
                && with(&marked, value) * others.len() > 4 * with(&others, value) * marked.len()
        };
        column.is_plain()
            && !column.is_numeric()
            && !is_a_date(column)
            && column.counts().len() <= MAX_REASONS.min((marked.len() + others.len()) / 3)
            && {
                let values = counts(marked.iter().map(|&game| column.get(game)));
                is_most(values.iter().filter(is_theirs).map(|it| it.1).sum(), marked.len())
            }
    };
    // Words say more than a flag does.
    let is_a_flag = |&fact: &usize| study.column(fact).is_mostly(|it| it.parse::<bool>().is_ok());
    let fact = study.candidates(Field::Reason).into_iter().filter(tells).min_by_key(is_a_flag)?;
    if has_forfeits && marked.len() >= MIN_FORFEITS {
        let evidence = format!(
            "This is the reason: it tells the {} forfeits from other endings.",
            marked.len()
        );
        study.assign(&[(Field::Reason, fact)], evidence);
        return Some(fact);
    }
    let evidence = "This may say why a game ended, but too few games trip the rule to show it.";
    study.add_to(
        study.facts[fact].group,
        Setting::suggestion([study.choice(Field::Reason, fact)], evidence),
    );
    None
}

/// What the games show of each reason that names no known ending.
fn meanings(study: &Study, fact: usize) -> Vec<Setting> {
    let (column, given) = (study.column(fact), &study.groups[study.facts[fact].group].given);
    let is_unknown = |written: &str| {
        let claims = Claims { reason: Some(written.into()), ..Claims::default() };
        reason_words::ending_among(&given.reason_words, written).is_none()
            && Record { claims, ..Record::default() }.endings() == Endings::default()
    };
    // Where every early end is a forfeit, their reason may only say that the game ended early.
    let has_other_early_ends = played(study).any(|game| study.games[game].winner.is_none());
    let meaning = |(written, _): (&str, usize)| {
        let games = played(study).filter(|&game| column.get(game) == written);
        let games = games.map(|game| &study.games[game]);
        let all = games.clone().count();
        let forfeits = games.clone().filter(|game| game.is_forfeit).count();
        let unfinished = games.filter(|game| game.winner.is_none()).count();
        let choices = |endings: &[&'static str]| -> Vec<Choice> {
            endings.iter().map(|ending| Choice::Reason(written.to_owned(), ending)).collect()
        };
        if forfeits >= MIN_FORFEITS && forfeits == all && has_other_early_ends {
            let evidence = format!(
                "All {all} games with this reason stop where the rule trips, and no other early end has it."
            );
            Some(Setting::shown(choices(&["mirror"]), evidence))
        } else if forfeits > 0 && 2 * forfeits >= all {
            let evidence = format!(
                "{forfeits} of the {all} games with this reason stop where the rule trips. \
                 If it means the mirror rule, any other game with it is a wrongful forfeit. What does it mean?"
            );
            Some(Setting::question(choices(&["mirror", "forfeit", "none"]), evidence))
        } else {
            let evidence = "Most games with this reason end early. A loss on time or a forfeit stands against a full board.";
            is_most(unfinished, all).then(|| {
                Setting::suggestion(choices(&["time", "resignation", "forfeit"]), evidence)
            })
        }
    };
    // A value that only one game has may be free text, which does not belong in the settings.
    let values = column.counts();
    let are_codes = values.len() <= MAX_REASONS;
    let open = values.into_iter().filter(|&(it, count)| are_codes && count > 1 && is_unknown(it));
    open.filter_map(meaning).collect()
}
