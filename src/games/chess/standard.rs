//! Standard chess and Chess960: how long Black mirrored White, and what ended it.

use cozy_chess::{BitBoard, Board, CastleRights, Color, File, Piece};

use super::position::{Action, Position};
use super::{drawing, player, refuse, standard_fast};
use crate::mirror::{BreakReason, Outcome, Symmetries, Symmetry, Tracker};
use crate::problem::Problem;
use crate::problem::chess::{Refusal, noun};
use crate::verdict::{Replay, Trace};

impl Position for Board {
    fn kind(&self, piece: Piece) -> BitBoard {
        self.pieces(piece)
    }

    fn side(&self, color: Color) -> BitBoard {
        self.colors(color)
    }

    fn castling(&self, color: Color) -> CastleRights {
        *self.castle_rights(color)
    }

    fn en_passant_file(&self) -> Option<File> {
        self.en_passant()
    }

    #[inline]
    fn objection(&self, _: Color, action: Action) -> Option<Refusal> {
        let refusal =
            if action.castles { Refusal::CastlingThroughCheck } else { Refusal::LeavesCheck };
        (!self.is_legal(action.step)).then_some(refusal)
    }
}

pub fn replay(
    mut board: Board,
    moves: &[&str],
    mut tracker: Tracker,
    replay: &mut Replay,
    mut trace: Option<&mut Trace>,
) -> Option<Problem> {
    let (numbering, counted) = (replay.numbering, tracker.opening());
    let mut twin: Option<Action> = None;
    let mut illegal = None;
    // The position in which the mirror broke, and the twin that was due there.
    let mut at_break = None;
    let mut why_not = |board: &Board, twin: Option<Action>| {
        at_break = twin.map(|twin| (board.clone(), twin));
        break_reason(board, twin)
    };
    let (mut may_go_fast, mut is_played_out) = (trace.is_none() && !counted.is_empty(), false);
    for (text, turn) in moves.iter().zip(1..) {
        if tracker.opening().is_empty()
            && let Some(twin) = twin
            && std::mem::take(&mut may_go_fast)
            && let Some((at_end, symmetric, digest)) = standard_fast::play_out(
                &board,
                &moves[turn as usize - 1..],
                twin.twin(),
                tracker.clone(),
                replay.digest,
            )
        {
            (tracker, is_played_out, replay.digest) = (at_end, true, digest);
            replay.last_symmetric_turn = symmetric.or(replay.last_symmetric_turn);
            break;
        }
        let color = board.side_to_move();
        let action = match board.resolve(color, text) {
            Ok(action) => action,
            Err(refusal) => {
                illegal = Some(refuse(numbering, turn, text, unless_over(&board, refusal)));
                break;
            }
        };
        let fits = if twin == Some(action) { counted } else { Symmetries::NONE };
        tracker.push(player(color), fits, |_| why_not(&board, twin));
        if let Some(trace) = trace.as_deref_mut() {
            let name = numbering.number(turn, &san_with_check(&board, action));
            drawing::note_turn(
                trace,
                &board,
                &played(&board, action),
                name,
                action,
                fits,
                &tracker,
            );
        }
        replay.digest = action.added_to(replay.digest);
        board.play_unchecked(action.step);
        twin = Some(action.twin());
        if board.is_symmetric() && counted.contains(Symmetry::Horizontal) {
            replay.last_symmetric_turn = Some(turn);
        }
    }
    tracker.stop(|_| why_not(&board, twin));

    replay.mirror = *tracker.mirror();
    replay.ending = if is_played_out { None } else { ending(&board) };
    if let Some((broke, (board, twin))) = replay.mirror.broke.zip(at_break) {
        let name = || numbering.number(broke.turn, &twin_san(&board, twin));
        if broke.reason != BreakReason::Choice {
            replay.obstacle = Some(format!(
                "{} was impossible: {}",
                name(),
                obstacle(&board, twin, broke.reason)
            ));
        }
        if let Some(trace) = trace {
            trace.twins_at_break.push(name());
        }
    }
    illegal
}

fn played(board: &Board, action: Action) -> Board {
    let mut after = board.clone();
    after.play_unchecked(action.step);
    after
}

/// Mate or stalemate. Draws that must be claimed do not end a game on the board.
fn ending(board: &Board) -> Option<Outcome> {
    let can_move = board.generate_moves(|_| true);
    (!can_move).then(|| {
        if board.checkers().is_empty() {
            Outcome::Draw
        } else {
            Outcome::Win(player(!board.side_to_move()))
        }
    })
}

fn unless_over(board: &Board, refusal: Refusal) -> Refusal {
    match ending(board) {
        _ if matches!(refusal, Refusal::NotUnderstood | Refusal::Null) => refusal,
        Some(Outcome::Draw) => Refusal::GameOver("stalemate"),
        Some(Outcome::Win(_)) => Refusal::GameOver("checkmate"),
        None => refusal,
    }
}

fn has_piece_for(board: &Board, action: Action) -> bool {
    board.colored_pieces(board.side_to_move(), action.piece).has(action.step.from)
}

/// Whether the piece is there and its way is free, whatever becomes of its king.
fn is_open(board: &Board, action: Action) -> bool {
    !board
        .origins(board.side_to_move(), action.piece, action.step.from.bitboard(), action.step.to)
        .is_empty()
}

fn is_playable(board: &Board, action: Action) -> bool {
    if action.castles {
        return board.castle(board.side_to_move(), action.castles_short()) == Ok(action);
    }
    is_open(board, action) && board.is_legal(action.step)
}

fn break_reason(board: &Board, twin: Option<Action>) -> BreakReason {
    if twin.is_some_and(|twin| is_playable(board, twin)) {
        BreakReason::Choice
    } else if board.checkers().is_empty() {
        BreakReason::Blocked
    } else if ending(board).is_some() {
        BreakReason::Mate
    } else {
        BreakReason::Check
    }
}

/// Why Black cannot play the twin.
fn obstacle(board: &Board, twin: Action, reason: BreakReason) -> String {
    let (piece, from) = (noun(twin.piece), twin.step.from);
    match reason {
        BreakReason::Mate => "Black is checkmated".to_owned(),
        BreakReason::Check => "Black is in check".to_owned(),
        _ if !has_piece_for(board, twin) => format!("Black has no {piece} on {from}"),
        _ if twin.castles => "Black cannot castle".to_owned(),
        _ if !is_open(board, twin) => {
            format!("the {piece} on {from} cannot reach {}", twin.step.to)
        }
        _ if twin.piece == Piece::King => "the king would be in check".to_owned(),
        _ => format!("the {piece} on {from} is pinned"),
    }
}

fn san_with_check(board: &Board, action: Action) -> String {
    board.san(board.side_to_move(), action) + check_sign(&played(board, action))
}

fn check_sign(board: &Board) -> &'static str {
    match ending(board) {
        Some(Outcome::Win(_)) => "#",
        _ if board.checkers().is_empty() => "",
        _ => "+",
    }
}

/// The twin in SAN. One that cannot be played is written as the move that it would have copied.
fn twin_san(board: &Board, twin: Action) -> String {
    if is_playable(board, twin) {
        return san_with_check(board, twin);
    }
    board.san(board.side_to_move(), twin) + check_sign(board)
}
