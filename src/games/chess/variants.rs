//! Missoum's and Howe's variants. Both have no check, and make the two moves of a pair at once, so
//! each is judged in the symmetric position before the pair. They differ in who leads a pair.

use cozy_chess::{Board, Color, Piece};

use super::bare_board::{BareBoard, Referee};
use super::position::{Action, Position};
use super::{drawing, refuse};
use crate::mirror::{BreakReason, Mirror, Outcome, Player, Symmetries, Tracker};
use crate::problem::chess::Refusal;
use crate::problem::{Cause, Problem, Public, clipped};
use crate::verdict::{Numbering, Replay, Trace};

#[derive(Clone, Copy, Debug)]
pub struct Mirrored;

impl Referee for Mirrored {
    fn objection(board: &BareBoard<Self>, _: Color, action: Action) -> Option<Refusal> {
        match board.victim(action)? {
            Piece::King => Some(Refusal::CapturesKing),
            Piece::Pawn => None,
            victim => (victim == action.piece).then_some(Refusal::CapturesOwnKind(victim)),
        }
    }
}

pub fn replay(
    start: &Board,
    moves: &[&str],
    mut tracker: Tracker,
    replay: &mut Replay,
    mut trace: Option<&mut Trace>,
) -> Option<Problem> {
    let is_even = start.side_to_move() == Color::White
        && start.castling(Color::White) == start.castling(Color::Black);
    if !is_even || !start.is_symmetric() {
        return Some(Cause::UnevenStart.into());
    }
    let mut board = BareBoard::<Mirrored>::new(start);
    let (numbering, counted) = (replay.numbering, tracker.opening());
    let mut before_pair = board;
    let mut twin: Option<Action> = None;
    let mut illegal = None;
    for (text, turn) in moves.iter().zip(1..) {
        let color = Color::ALL[numbering.locate(turn).1.index()];
        let action = match (before_pair.resolve(color, text), twin) {
            (Ok(action), None) => action,
            (Ok(action), Some(twin)) if action == twin => twin,
            (Ok(_), Some(twin)) => {
                let numbered = Public::new(numbering.number(turn, &clipped(text)));
                illegal = Some(
                    Cause::NotTheTwin { numbered, twin: Public::new(before_pair.san(color, twin)) }
                        .into(),
                );
                break;
            }
            (Err(refusal), _) => {
                illegal = Some(refuse(numbering, turn, text, refusal));
                break;
            }
        };
        let fits = if twin.is_some() { counted } else { Symmetries::NONE };
        // Whoever leads a pair, it counts towards the opening mirror.
        tracker.push(Player::after(turn as usize - 1), fits, |_| BreakReason::Choice);
        let before = board;
        // Neither half of a pair can take the piece that makes the other, as that is of its own kind
        // and on its own file, so the halves can be made one after the other.
        board.make(color, action);
        replay.digest = action.added_to(replay.digest);
        if let Some(trace) = trace.as_deref_mut() {
            let name = numbering.number(turn, &before_pair.san(color, action));
            drawing::note_turn(trace, &before, &board, name, action, fits, &tracker);
        }
        if twin.take().is_none() {
            twin = Some(action.twin());
        } else {
            before_pair = board;
        }
    }
    replay.mirror = Mirror { run: None, ..*tracker.mirror() };
    let after_a_pair = twin.is_none() && replay.mirror.turns > 0;
    // Howe's game, in which each side moves twice, has no ending of its own.
    let can_end = matches!(numbering, Numbering::Moves { .. });
    replay.ending = (can_end && after_a_pair).then_some(Outcome::Draw);
    illegal
}
