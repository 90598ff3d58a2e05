//! Finds the scores and the reason, as the fields that agree with the replay.

use super::setting::Setting;
use super::study::Study;
use super::table::{counts, is_most};
use crate::input::fields::Field;

/// Fewer games than this agree by chance.
const MIN_GAMES: usize = 3;
/// A column with more values than this is free text.
const MAX_REASONS: usize = 24;

pub fn find_scores(study: &mut Study) {
    let scored: Vec<(usize, [String; 2])> = study
        .games
        .iter()
        .enumerate()
        .filter_map(|(place, game)| Some((place, game.scores.clone()?)))
        .collect();
    // How many games agree with a fact, if most do that have it, and those have some variety.
    let agreeing = |fact: usize, agrees: &dyn Fn(&[&str], &[String; 2]) -> bool| {
        let present = scored.iter().filter(|(game, _)| !study.column(fact).get(*game).is_empty());
        let is_right = |(game, scores): &&(usize, [String; 2])| {
            agrees(&numbers_in(study.column(fact).get(*game)), scores)
        };
        let right: Vec<_> = present.clone().filter(is_right).map(|(_, scores)| scores).collect();
        (is_most(right.len(), present.count()) && counts(&right).len() >= MIN_GAMES)
            .then_some((fact, right.len()))
    };
    let find = |field, agrees: &dyn Fn(&[&str], &[String; 2]) -> bool| {
        study
            .candidates(field)
            .into_iter()
            .filter_map(|fact| agreeing(fact, agrees))
            .reduce(|best, it| if it.1 > best.1 { it } else { best })
    };
    let both = find(Field::Scores, &|numbers, scores| numbers == scores);
    let sides = find(Field::P1Score, &|numbers, scores| numbers == &scores[..1])
        .zip(find(Field::P2Score, &|numbers, scores| numbers == &scores[1..]));
    let (sources, count) = match (
        both.filter(|it| study.usual(Field::Scores) == Some(it.0) || sides.is_none()),
        sides,
    ) {
        (Some((fact, count)), _) => (vec![(Field::Scores, fact)], count),
        (None, Some(((p1, count), (p2, _)))) if p1 != p2 => {
            (vec![(Field::P1Score, p1), (Field::P2Score, p2)], count)
        }
        _ => return,
    };
    study.assign(
        &sources,
        format!(
            "These are the scores: they agree with the replay in {count} of {} games.",
            scored.len()
        ),
    );
}

fn numbers_in(value: &str) -> Vec<&str> {
    let words = value.split(|sign: char| !sign.is_alphanumeric() && sign != '.');
    words
        .map(|word| word.strip_suffix(".0").unwrap_or(word))
        .filter(|word| word.starts_with(|it: char| it.is_ascii_digit()))
        .collect()
}

/// The reason is the field that tells forfeits from other endings.
pub fn find_reason(study: &mut Study) {
    if study.usual(Field::Reason).is_some() {
        return;
    }
    let games = || study.games.iter().enumerate().filter(|(_, game)| !game.points.is_empty());
    let has_forfeits = games().any(|(_, game)| game.is_forfeit);
    // With no forfeit, all that can be told apart is whether a game ended on the board.
    let is_marked = |game: usize| {
        if has_forfeits { study.games[game].is_forfeit } else { study.games[game].winner.is_none() }
    };
    let (marked, others): (Vec<usize>, Vec<usize>) =
        games().map(|(place, _)| place).partition(|&game| is_marked(game));
    let tells = |&fact: &usize| {
        let column = study.column(fact);
        let is_words = column.is_plain()
            && !column.is_numeric()
            && !column.is_mostly(|it| it.parse::<bool>().is_ok());
        let with = |games: &[usize], value: &str| {
            games.iter().filter(|&&game| column.get(game) == value).count()
        };
        let is_theirs = |&&(value, _): &&(&str, usize)| {
            !value.is_empty()
                && with(&marked, value) * others.len() > 4 * with(&others, value) * marked.len()
        };
        let told: usize = counts(marked.iter().map(|&game| column.get(game)))
            .iter()
            .filter(is_theirs)
            .map(|it| it.1)
            .sum();
        let values = column.counts().len();
        is_words && values <= MAX_REASONS.min(games().count() / 3) && is_most(told, marked.len())
    };
    let Some(fact) = study.candidates(Field::Reason).into_iter().find(tells) else { return };
    if has_forfeits && marked.len() >= 2 {
        study.assign(
            &[(Field::Reason, fact)],
            format!(
                "This is the reason: it tells the {} forfeits from other endings.",
                marked.len()
            ),
        );
    } else {
        let evidence = "This may say why a game ended, but too few games trip the rule to show it.";
        study.add_to(
            study.facts[fact].group,
            Setting::suggestion([study.choice(Field::Reason, fact)], evidence),
        );
    }
}
