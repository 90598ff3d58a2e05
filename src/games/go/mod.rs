//! Go: setup stones, turns and captures. The game is never decided on the board.

mod board;
mod ruleset;
mod screen;

use board::Board;
use ruleset::GO;
pub(super) use screen::screen;

use super::broken_mirror::note_twins_at_break;
use super::rules::Rules;
use crate::mirror::{BreakReason, Cell, Player, Symmetries, Tracker};
use crate::problem::{Cause, Problem, Public};
use crate::record::{GoAction, GoMoves};
use crate::verdict::{Figure, Man, Replay, Step, Trace};

/// A game as far as it has been replayed.
struct GoGame<'a> {
    size: u8,
    board: Board,
    tracker: Tracker,
    last: Option<(Player, Option<Cell>)>,
    counted: Symmetries,
    trace: Option<&'a mut Trace>,
}

pub(super) fn replay(
    moves: &GoMoves,
    rules: &Rules,
    trace: Option<&mut Trace>,
) -> (Replay, Option<Problem>) {
    let mut replay = Replay::new(&GO, moves.size);
    let Some(size) = moves.size else { return (replay, None) };
    let tracker = rules.tracker(&GO);
    let mut game = GoGame {
        size,
        board: Board::new(size),
        tracker,
        last: None,
        counted: rules.symmetries,
        trace,
    };
    let played = moves.actions.iter().try_for_each(|&action| match action {
        GoAction::Setup(owner, corner, opposite) => game.set_up(owner, corner, opposite),
        GoAction::Turn(mover, cell) => game.play(mover, cell),
    });
    let lead = game.last.and_then(|(_, cell)| cell);
    game.tracker.stop(|fitting| {
        BreakReason::of_stone(lead, fitting, size, |twin| game.board.is_free(twin))
    });
    if let Some(trace) = game.trace {
        trace.axes =
            [(0..size).map(column).collect(), (0..size).map(|y| (size - y).to_string()).collect()];
        note_twins_at_break(trace, &game.tracker, |cell| name(cell, size));
    }
    replay.mirror = *game.tracker.mirror();
    (replay, played.err().map(|fault| *fault))
}

impl GoGame<'_> {
    fn set_up(
        &mut self,
        owner: Option<Player>,
        corner: Cell,
        opposite: Cell,
    ) -> Result<(), Box<Problem>> {
        if let Some(outside) =
            [corner, opposite].into_iter().find(|&cell| !self.board.contains(cell))
        {
            return Err(Box::new(self.off_board("the setup stone", outside).into()));
        }
        corner.rectangle(opposite).for_each(|cell| self.board.set(cell, owner));
        if let Some(trace) = self.trace.as_deref_mut().filter(|trace| trace.has_room()) {
            let span = |a: u8, b: u8| a.min(b)..=a.max(b);
            let (columns, rows) = (span(corner.x, opposite.x), span(corner.y, opposite.y));
            let stone = owner.map(|owner| Man { owner, figure: Figure::Stone(0) });
            trace.late_setups +=
                if trace.steps.is_empty() { 0 } else { columns.len() * rows.len() };
            let changes = trace.steps.last_mut().map_or(&mut trace.start, |step| &mut step.changes);
            changes.retain(|(cell, _)| !columns.contains(&cell.x) || !rows.contains(&cell.y));
            changes.extend(corner.rectangle(opposite).map(|cell| (cell, stone)));
        }
        Ok(())
    }

    #[inline]
    fn play(&mut self, mover: Player, cell: Option<Cell>) -> Result<(), Box<Problem>> {
        if let Some(cell) = cell.filter(|&cell| !self.board.is_free(cell)) {
            return Err(self.explain_illegal(mover, cell));
        }
        let fits = match (self.last, cell) {
            (Some((leader, Some(lead))), Some(reply))
                if leader != mover && lead.is_as_central_as(reply, self.size) =>
            {
                Symmetries::fitting(lead, reply, self.size)
            }
            _ => Symmetries::NONE,
        };
        let lead = self.last.and_then(|(_, cell)| cell);
        let is_free = |twin: Cell| self.board.is_free(twin);
        self.tracker
            .push(mover, fits, |fitting| BreakReason::of_stone(lead, fitting, self.size, is_free));
        if let Some(cell) = cell {
            self.board.play(mover, cell);
        }
        self.last = Some((mover, cell));
        if self.trace.is_some() {
            self.note_turn(mover, cell, fits);
        }
        Ok(())
    }

    #[cold]
    fn note_turn(&mut self, mover: Player, cell: Option<Cell>, fits: Symmetries) {
        let Some(trace) = self.trace.as_deref_mut().filter(|trace| trace.has_room()) else {
            return;
        };
        let mut changes = Vec::new();
        if let Some(cell) = cell {
            changes.push((
                cell,
                Some(Man { owner: mover, figure: Figure::Stone(self.tracker.mirror().turns) }),
            ));
            changes.extend(self.board.removed().map(|cell| (cell, None)));
        }
        let place = cell.map_or("pass".to_owned(), |cell| name(cell, self.size));
        let name = format!("{} {place}", GO.side(mover));
        trace.steps.push(Step {
            name,
            cell,
            changes,
            fits: fits & self.counted,
            surviving: self.tracker.opening(),
        });
    }

    #[cold]
    fn explain_illegal(&self, mover: Player, cell: Cell) -> Box<Problem> {
        let side = GO.side(mover);
        let cause = if self.board.contains(cell) {
            Cause::PointOccupied {
                side,
                point: Public::new(name(cell, self.size)),
                written: Public::new(written(cell)),
            }
        } else {
            self.off_board(&format!("{side}'s stone"), cell)
        };
        Box::new(cause.on_turn(self.tracker.mirror().turns as usize + 1))
    }

    fn off_board(&self, stone: &str, cell: Cell) -> Cause {
        Cause::OffBoard {
            stone: Public::new(format!("{stone} {}", written(cell))),
            size: self.size,
            fitting_base: None,
        }
    }
}

/// Go's columns have no `I`. Boards wider than 25 go on with `AA`.
fn column(x: u8) -> String {
    const LETTERS: &[u8; 25] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";
    let first = (x / 25).checked_sub(1);
    first
        .into_iter()
        .chain([x % 25])
        .map(|letter| char::from(LETTERS[usize::from(letter)]))
        .collect()
}

/// `Q16`: rows count up from the bottom.
fn name(cell: Cell, size: u8) -> String {
    format!("{}{}", column(cell.x), size - cell.y)
}

/// `[pd]`, by which the move can be found in its file.
fn written(cell: Cell) -> String {
    let letter = |value: u8| char::from(if value < 26 { b'a' + value } else { b'A' + value - 26 });
    format!("[{}{}]", letter(cell.x), letter(cell.y))
}
