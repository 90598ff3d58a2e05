//! Finds what the cells count from and how large the boards are, and replays the games.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::cells::Notation;
use super::setting::{Choice, Setting};
use super::study::{SampledGame, Study};
use super::table::{counts, is_most, is_nearly_all};
use crate::games;
use crate::input::fields::{self, Field};
use crate::limits::JELMATA_SIZES;
use crate::mirror::{Outcome, Player};
use crate::record::{Base, JelmataMoves, Moves, Point, Record};
use crate::verdict::Place;

/// Cells count from 1 if no coordinate is 0, although this many zeros would be expected in a count from 0.
const ZEROS_DUE: f64 = 8.0;

/// Where no field gives the size and it differs between files, returns the files of each size instead.
pub fn find(study: &mut Study) -> Result<(), Vec<Vec<Arc<str>>>> {
    let base = find_base(study);
    let is_numbers = study.notation == Notation::Numbers;
    for point in study.games.iter_mut().flat_map(|game| &mut game.points) {
        *point = Point { x: point.x - base, y: if is_numbers { 0 } else { point.y - base } };
    }
    let spans: Vec<u8> = study.games.iter().map(|game| span(game, is_numbers)).collect();
    let sizes = match in_a_column(study, &spans) {
        Some(sizes) => sizes,
        None => of_the_files(study, &spans)?,
    };
    let rules = study.context.rules;
    for (game, size) in study
        .games
        .iter_mut()
        .zip(sizes)
        .filter(|(game, size)| !game.points.is_empty() && JELMATA_SIZES.contains(size))
    {
        let place =
            |&point: &Point| if is_numbers { Point::of_number(point.x, size) } else { point };
        let moves = JelmataMoves {
            size: Some(size),
            points: game.points.iter().map(place).collect(),
            ..JelmataMoves::default()
        };
        let record = Record { moves: Moves::Jelmata(moves), ..Record::default() };
        let replay = games::audit(&record, Place { file: "", line: 0, record: 0 }, &rules).replay;
        game.is_forfeit =
            replay.mirror.forfeit.is_some_and(|it| it.turn as usize == game.points.len());
        game.winner = if game.is_forfeit { Some(Outcome::Win(Player::P1)) } else { replay.ending };
        game.scores = replay.scores.map(|scores| scores.map(|score| score.to_string()));
    }
    Ok(())
}

fn find_base(study: &mut Study) -> i16 {
    let given = study.main().given.coordinates.base;
    let is_numbers = study.notation == Notation::Numbers;
    let numbers = |game: &SampledGame| {
        game.points
            .iter()
            .flat_map(|it| [Some(it.x), (!is_numbers).then_some(it.y)])
            .flatten()
            .collect::<Vec<_>>()
    };
    let games: Vec<Vec<i16>> =
        study.games.iter().map(numbers).filter(|it| !it.is_empty()).collect();
    let highest = games.iter().flatten().copied().max().unwrap_or(0);
    let with_zero = games.iter().filter(|it| it.contains(&0)).count();
    let due: f64 = games.iter().map(|it| (it.len() as f64 / f64::from(highest + 1)).min(3.0)).sum();
    match () {
        () if study.notation == Notation::Names => return 0,
        () if given != Base::Unstated => return given.number(),
        () if 20 * with_zero > games.len() => return 0,
        () if due >= ZEROS_DUE => study.add(Setting::shown(
            [Choice::Base(1)],
            format!("Cells count from 1: a 0 occurs in {with_zero} of {} games.", games.len()),
        )),
        () => {
            study.add(Setting::question(
                [Choice::Base(0), Choice::Base(1)],
                "No move has a 0, and there are too few to be sure. What do cells count from?",
            ));
            return 0;
        }
    }
    1
}

/// The side of the smallest board that holds a game.
fn span(game: &SampledGame, is_numbers: bool) -> u8 {
    let highest = game.points.iter().map(|it| it.x.max(it.y)).max().unwrap_or(0).max(0);
    u8::try_from(1 + if is_numbers { highest.isqrt() } else { highest }).unwrap_or(u8::MAX)
}

fn is_full(game: &SampledGame, span: u8) -> bool {
    span > 2 && game.points.len() == usize::from(span).pow(2)
}

/// The size is the field that bounds the moves, and that they reach.
fn in_a_column(study: &mut Study, spans: &[u8]) -> Option<Vec<u8>> {
    let played: Vec<usize> =
        (0..spans.len()).filter(|&it| !study.games[it].points.is_empty()).collect();
    let usual = study.usual(Field::Size);
    let fitting = |fact: usize| {
        let size = |game: usize| fields::size(study.column(fact).get(game)).ok();
        let reached: Vec<u8> = played
            .iter()
            .map(|&it| spans[it])
            .zip(played.iter().map(|&it| size(it)))
            .filter(|&(span, size)| size == Some(span))
            .map(|it| it.0)
            .collect();
        let fits = |&&game: &&usize| match size(game) {
            Some(size) if is_full(&study.games[game], spans[game]) => size == spans[game],
            size => size.is_some_and(|size| {
                size >= spans[game] && (usual == Some(fact) || reached.contains(&size))
            }),
        };
        let count = played.iter().filter(fits).count();
        let is_it = if usual == Some(fact) {
            2 * count >= played.len() || study.is_given(Field::Size)
        } else {
            is_most(count, played.len())
        };
        is_it.then(|| {
            (
                fact,
                count,
                (0..spans.len()).map(|game| size(game).unwrap_or(spans[game])).collect::<Vec<_>>(),
            )
        })
    };
    let candidates = study
        .candidates(Field::Size)
        .into_iter()
        .filter(|&it| usual == Some(it) || study.main().given.size.is_none());
    let (fact, count, sizes) = candidates
        .filter_map(fitting)
        .reduce(|best, it| if it.1 > best.1 && usual != Some(best.0) { it } else { best })?;
    study.assign(
        &[(Field::Size, fact)],
        format!(
            "This is the board's size: it fits the moves of {count} of {} games.",
            played.len()
        ),
    );
    Some(sizes)
}

/// With no field for it, the size is what the full boards show.
fn of_the_files(study: &mut Study, spans: &[u8]) -> Result<Vec<u8>, Vec<Vec<Arc<str>>>> {
    if let Some(fact) = study.usual(Field::Size) {
        study.add_about(
            fact,
            Setting::shown(
                [Choice::field(Field::Size, "")],
                "The field of this name does not fit the moves.",
            ),
        );
    }
    if let Some(size) = study.main().given.size {
        return Ok(vec![size; spans.len()]);
    }
    let games = || study.games.iter().zip(spans);
    let full = counts(games().filter(|(game, span)| is_full(game, **span)).map(|(_, span)| *span));
    let widest = spans.iter().copied().max().unwrap_or(0);
    let mut by_file = BTreeMap::<_, Vec<u8>>::new();
    games()
        .filter(|(game, span)| is_full(game, **span))
        .for_each(|(game, span)| by_file.entry(&game.file).or_default().push(*span));
    let setting = match full[..] {
        [(size, count)]
            if is_nearly_all(spans.iter().filter(|&&span| span <= size).count(), spans.len()) =>
        {
            let evidence = format!(
                "No field gives the size, and {count} of {} games fill a board of this size.",
                spans.len()
            );
            study.add(Setting::shown([Choice::Size(size)], evidence));
            return Ok(vec![size; spans.len()]);
        }
        [] | [_] => Setting::question(
            [Choice::Size(widest)],
            "No field gives the size, and too few games fill their board. It is at least this. Is it?",
        ),
        _ if by_file.values().all(|sizes| counts(sizes).len() == 1) => {
            let of_size = |size| {
                by_file
                    .iter()
                    .filter(move |it| it.1.contains(&size))
                    .map(|(&file, _)| Arc::clone(file))
            };
            return Err(full.iter().map(|&(size, _)| of_size(size).collect()).collect());
        }
        _ => Setting::question(
            [],
            "No field gives the size, and boards of several sizes are filled. Put each size in a file of its own, or log it.",
        ),
    };
    study.add(setting);
    Ok(spans.to_vec())
}
