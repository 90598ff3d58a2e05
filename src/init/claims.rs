//! Finds the scores, as the fields that agree with the replay.

use super::study::Study;
use super::table::{counts, is_most};
use crate::input::fields::Field;

/// Fewer games than this agree by chance.
const MIN_GAMES: usize = 3;

pub fn find(study: &mut Study) {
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
