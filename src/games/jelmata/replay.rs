//! Replays a Jelmata record through the same [`Game`] that a server plays on.

use super::game::{self, Game};
use super::ruleset::JELMATA;
use crate::games::broken_mirror::note_twins_at_break;
use crate::games::rules::Rules;
use crate::mirror::{Cell, Player, Symmetries};
use crate::problem::{Cause, Problem, Public, SizeFlaw, quoted};
use crate::record::{JelmataMoves, Point, Style};
use crate::verdict::{Figure, Man, Replay, Step, Trace};

#[inline]
pub fn replay(
    moves: &JelmataMoves,
    rules: &Rules,
    mut trace: Option<&mut Trace>,
) -> (Replay, Option<Problem>) {
    let mut replay = Replay::new(&JELMATA, moves.size);
    let Some(size) = moves.size else {
        replay.scores = Some([0.into(), 0.into()]);
        return (replay, None);
    };
    let pairs = rules.forfeit_pairs(&JELMATA).unwrap_or(Game::FORFEIT_PAIRS);
    let Ok(mut game) = Game::with_rule(size, pairs, rules.symmetries) else {
        let written = quoted(&size.to_string());
        return (replay, Some(Cause::BadSize { written, flaw: SizeFlaw::OutOfRange }.into()));
    };
    if trace.is_some() || play_fast(&mut game, moves, size).is_none() {
        game = Game::with_rule(size, pairs, rules.symmetries).unwrap_or(game);
        for &point in &moves.points {
            let cell = moves.spelling.cell(point, size);
            let Ok(fits) = game.advance_slow(cell) else { break };
            if let Some(trace) = trace.as_deref_mut() {
                note_turn(
                    trace,
                    &game,
                    moves.spelling.name_point(point),
                    cell,
                    fits & rules.symmetries,
                );
            }
        }
    }
    let legal = game.turns() as usize;
    let illegal = (legal < moves.points.len()).then(|| explain_illegal(moves, legal, size));
    game.stop();
    if let Some(trace) = trace {
        trace.axes = moves.spelling.axes(size);
        trace.groups_at_end = Some(groups(&game));
        note_twins_at_break(trace, game.tracker(), |cell| moves.spelling.name_cell(cell, size));
    }

    let scores = game.board().scores();
    replay.ending = game.is_full().then(|| game::outcome_by_score(&scores));
    replay.scores = Some(scores);
    replay.mirror = *game.tracker().mirror();
    (replay, illegal)
}

/// Plays the opening move by move, and the rest in strides. Gives up if any move is illegal.
#[inline]
fn play_fast(game: &mut Game, moves: &JelmataMoves, size: u8) -> Option<()> {
    let locate = |point| moves.spelling.cell(point, size);
    let mut rest = &moves.points[..];
    while let [point, later @ ..] = rest
        && (game.turns() == 0 || !game.tracker().opening().is_empty())
    {
        game.advance_slow(locate(*point)).ok()?;
        rest = later;
    }
    rest.chunks(Game::STRIDE).try_for_each(|stride| game.advance_fast(stride, locate))
}

fn groups(game: &Game) -> [Vec<u32>; 2] {
    Player::BOTH.map(|player| game.board().groups(player))
}

#[cold]
fn note_turn(trace: &mut Trace, game: &Game, name: String, cell: Cell, fits: Symmetries) {
    let stone = Man { owner: game.to_move().opponent(), figure: Figure::Stone(game.turns()) };
    let surviving = game.tracker().opening();
    trace.steps.push(Step {
        name,
        cell: Some(cell),
        changes: vec![(cell, Some(stone))],
        fits,
        surviving,
    });
    if game.forfeit().is_some_and(|forfeit| forfeit.turn == game.turns()) {
        trace.groups_at_forfeit = Some(groups(game));
    }
}

#[cold]
fn explain_illegal(moves: &JelmataMoves, index: usize, size: u8) -> Problem {
    let point = moves.points[index];
    let name = Public::new(moves.spelling.name_point(point));
    let cause = match moves.points[..index].iter().position(|&earlier| earlier == point) {
        Some(earlier) => Cause::CellTaken { cell: name, earlier: earlier + 1 },
        None => Cause::OffBoard { stone: name, size, fitting_base: fitting_base(moves, size) },
    };
    cause.on_turn(index + 1)
}

/// The other `--base`, if all the record's numbers would be on the board with it.
fn fitting_base(moves: &JelmataMoves, size: u8) -> Option<u8> {
    let (shift, base) =
        if moves.spelling.coordinates.base.number() == 0 { (-1, 1) } else { (1, 0) };
    let fits = |&point: &Point| {
        let Point { x, y } = moves.spelling.shifted(point, shift);
        [x, y].iter().all(|value| (0..size.into()).contains(value))
    };
    (moves.spelling.style != Style::Name && moves.points.iter().all(fits)).then_some(base)
}
