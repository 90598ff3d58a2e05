//! Tells the sieve what each turn of a valid Go game could have copied.

use super::board::Board;
use crate::mirror::{Cell, Chance, Player, Sieve, Stretch, Symmetries};
use crate::record::{GoAction, GoMoves};

pub fn screen(moves: &GoMoves, size: u8, sieve: Sieve) -> Vec<Stretch> {
    let all = usize::from(size).pow(2);
    let mut last = None;
    let turns = moves.actions.iter().filter_map(|&action| {
        let GoAction::Turn(mover, cell) = action else { return None };
        let pair = lead(&mut last, mover, cell).zip(cell);
        Some((
            mover,
            pair.map_or(Symmetries::NONE, |(lead, reply)| Symmetries::fitting(lead, reply, size)),
            all,
        ))
    });
    if !sieve.may_flag(turns) {
        return Vec::new();
    }
    let (mut board, mut empty, mut last, mut chances) = (Board::new(size), all, None, Vec::new());
    for &action in &moves.actions {
        match action {
            GoAction::Setup(owner, corner, opposite) => {
                for cell in corner.rectangle(opposite) {
                    empty = empty + usize::from(owner.is_none()) - usize::from(board.is_free(cell));
                    board.set(cell, owner);
                }
            }
            GoAction::Turn(mover, cell) => {
                let pair = [lead(&mut last, mover, cell), cell];
                chances.push(Chance::new(mover, pair, size, empty, |twin| board.is_free(twin)));
                if let Some(cell) = cell {
                    board.play(mover, cell);
                    empty = empty + board.removed().count() - 1;
                }
            }
        }
    }
    sieve.flagged(&chances)
}

/// Notes a turn as the last, and returns the opponent's stone that it answers.
fn lead(
    last: &mut Option<(Player, Option<Cell>)>,
    mover: Player,
    cell: Option<Cell>,
) -> Option<Cell> {
    last.replace((mover, cell)).filter(|(leader, _)| *leader != mover)?.1
}
