//! The fast version of the replay in `standard.rs`, for a game once its opening mirror is over.
//!
//! It only ever says that all is well. On a move that it refuses, or a position that may be mate or
//! stalemate, it gives up and cozy-chess has the last word. A property test holds the two equal.

use std::hint::select_unpredictable;
use std::sync::LazyLock;

use cozy_chess::{BitBoard, Board, Color, Move, Piece, Rank, Square};

use super::bare_board::{BareBoard, Referee};
use super::notation::{self, Description};
use super::player;
use super::position::{Action, Position, rays};
use crate::mirror::{BreakReason, Symmetries, Tracker};
use crate::problem::chess::Refusal;

#[derive(Clone, Copy, Debug)]
pub struct Standard;

impl Referee for Standard {
    #[inline(always)]
    fn objection(board: &BareBoard<Self>, color: Color, action: Action) -> Option<Refusal> {
        let (Move { from, to, .. }, vacated) = (action.step, board.vacated(action));
        let (stay, enemies) = (board.all() & !vacated, board.side(!color) & !vacated);
        if action.castles {
            let way = cozy_chess::get_between_rays(from, action.landing()) | from.bitboard();
            // In Chess960 the rook may be all that shields the square where the king lands.
            let is_safe = !is_attacked(board, action.landing(), color, enemies, stay)
                && !way.into_iter().any(|at| is_attacked(board, at, color, enemies, board.all()));
            return (!is_safe).then_some(Refusal::CastlingThroughCheck);
        }
        let king = select_unpredictable(action.piece == Piece::King, to, board.king_square(color)?);
        is_attacked(board, king, color, enemies, stay | to.bitboard())
            .then_some(Refusal::LeavesCheck)
    }
}

/// Whether any of `enemies` could take a king of `color` on `square`, with men on `occupied`.
#[inline(always)]
fn is_attacked(
    board: &impl Position,
    square: Square,
    color: Color,
    enemies: BitBoard,
    occupied: BitBoard,
) -> bool {
    let queens = board.kind(Piece::Queen);
    let attackers = (cozy_chess::get_pawn_attacks(square, color) & board.kind(Piece::Pawn))
        | (cozy_chess::get_knight_moves(square) & board.kind(Piece::Knight))
        | (cozy_chess::get_king_moves(square) & board.kind(Piece::King))
        | (cozy_chess::get_bishop_moves(square, occupied) & (board.kind(Piece::Bishop) | queens))
        | (cozy_chess::get_rook_moves(square, occupied) & (board.kind(Piece::Rook) | queens));
    !(attackers & enemies).is_empty()
}

/// Plays all `moves` from `start`, which the move `last` led to. Returns the tracker after
/// them, and the last turn among them after which the position was symmetric.
#[inline(never)]
pub fn play_out(
    start: &Board,
    moves: &[&str],
    mut last: Action,
    mut tracker: Tracker,
    mut digest: u128,
) -> Option<(Tracker, Option<u32>, u128)> {
    let (mut board, mut color) = (BareBoard::<Standard>::new(start), start.side_to_move());
    let (reach, mut last_symmetric_turn) = (&*REACH, None);
    for text in moves {
        let action = match play_fast(&mut board, color, text, reach) {
            Some(action) => action,
            None => play_slow(&mut board, color, text)?,
        };
        let fits = if action.mirrors(last) { Symmetries::ALL } else { Symmetries::NONE };
        tracker.push(player(color), fits, |_| BreakReason::Choice);
        if is_attacked(&board, board.king_square(color)?, color, board.side(!color), board.all()) {
            return None;
        }
        if board.is_symmetric() {
            last_symmetric_turn = Some(tracker.mirror().turns);
        }
        (last, color, digest) = (action, !color, action.added_to(digest));
    }
    surely_has_a_move(&board, color).then_some((tracker, last_symmetric_turn, digest))
}

/// Makes a move in SAN that only one piece can make, and that does not castle, promote or take en
/// passant. What becomes of its king is the caller's to check.
#[inline(always)]
fn play_fast(
    board: &mut BareBoard<Standard>,
    color: Color,
    text: &str,
    reach: &Reach,
) -> Option<Action> {
    let Description { piece, from, to, .. } = notation::parse_fast(text.as_bytes())?;
    let (piece, all) = (piece?, board.all());
    let is_open = |from: Square| (cozy_chess::get_between_rays(from, to) & all).is_empty();
    let mut origins = reach[color as usize][piece as usize][to as usize]
        & board.kind(piece)
        & board.side(color)
        & from;
    if is_several(origins) {
        origins = origins.into_iter().filter(|&from| is_open(from)).collect();
    }
    let from = origins.next_square()?;
    let is_odd_for_a_pawn = (from.file() != to.file()) != all.has(to);
    if is_several(origins)
        | !is_open(from)
        | board.side(color).has(to)
        | ((piece == Piece::Pawn) & is_odd_for_a_pawn)
    {
        return None;
    }
    let action = Action { piece, step: Move { from, to, promotion: None }, castles: false };
    board.make_fast(color, action);
    Some(action)
}

#[inline(never)]
fn play_slow(board: &mut BareBoard<Standard>, color: Color, text: &str) -> Option<Action> {
    let action = board.resolve(color, text).ok()?;
    board.make(color, action);
    Some(action)
}

fn is_several(set: BitBoard) -> bool {
    set.0 & set.0.wrapping_sub(1) != 0
}

/// By colour, piece and destination, the squares that a move can start from if nothing is in its way.
type Reach = [[[BitBoard; Square::NUM]; Piece::NUM]; Color::NUM];

static REACH: LazyLock<Reach> = LazyLock::new(|| {
    let reach = |color, piece, to| rays(piece, to).unwrap_or_else(|| pawn_reach(color, to));
    Color::ALL.map(|color| Piece::ALL.map(|piece| Square::ALL.map(|to| reach(color, piece, to))))
});

fn pawn_reach(color: Color, to: Square) -> BitBoard {
    // A promotion is left to `play_slow`.
    if to.rank() == Rank::Eighth.relative_to(color) {
        return BitBoard::EMPTY;
    }
    let pushes = |&from: &Square| cozy_chess::get_pawn_quiets(from, color, BitBoard::EMPTY).has(to);
    Square::ALL.into_iter().filter(pushes).collect::<BitBoard>()
        | cozy_chess::get_pawn_attacks(to, !color)
}

/// A step of the king or of a pawn, which nearly every position allows.
fn surely_has_a_move(board: &BareBoard<Standard>, color: Color) -> bool {
    let can_go = |piece: Piece, from: Square, targets: BitBoard| {
        let action =
            |to| Action { piece, step: Move { from, to, promotion: None }, castles: false };
        targets.into_iter().any(|to| board.objection(color, action(to)).is_none())
    };
    let mut pawns = (board.kind(Piece::Pawn) & board.side(color)).into_iter();
    pawns.any(|pawn| {
        can_go(Piece::Pawn, pawn, cozy_chess::get_pawn_quiets(pawn, color, board.all()))
    }) || board.king_square(color).is_some_and(|king| {
        can_go(Piece::King, king, cozy_chess::get_king_moves(king) & !board.side(color))
    })
}
