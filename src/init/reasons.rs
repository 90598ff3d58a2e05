//! Finds the reason, as the field that tells forfeits from other endings.

use super::labels::is_a_date;
use super::setting::Setting;
use super::study::Study;
use super::table::{counts, is_most};
use crate::input::fields::Field;

/// A column with more values than this is free text.
pub const MAX_REASONS: usize = 24;
/// Fewer forfeits than this share a value by chance.
pub const MIN_FORFEITS: usize = 2;

/// Returns the fact that is read as the reason.
pub fn find(study: &mut Study) -> Option<usize> {
    study.usual(Field::Reason).or_else(|| find_field(study))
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
    study.add_about(fact, Setting::suggestion([study.choice(Field::Reason, fact)], evidence));
    None
}
