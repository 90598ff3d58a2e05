//! Why a chess move was refused.

use cozy_chess::{Piece, Square};

/// Its words follow the move as it was written.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error(
        "is not a move in SAN, long algebraic or UCI notation (piece letters must be the English K, Q, R, B, N)"
    )]
    NotUnderstood,
    #[error("is a null move, which the main line cannot have")]
    Null,
    #[error("is illegal: no {} can make that move", .0.map_or("piece", noun))]
    Unreachable(Option<Piece>),
    #[error("is illegal: that castling right is gone")]
    NoCastlingRight,
    #[error("is illegal: a piece stands in the way of castling")]
    CastlingObstructed,
    #[error("is illegal: the king is in check, or would cross or land on an attacked square")]
    CastlingThroughCheck,
    #[error(
        "is illegal: a pawn must become a queen, rook, bishop or knight on the last rank, and nowhere else"
    )]
    Promotion,
    #[error("is illegal: it does not capture a {}", noun(*.0))]
    WrongCapture(Piece),
    #[error("is ambiguous: the pieces on {0} and {1} can both make it")]
    Ambiguous(Square, Square),
    #[error("leaves the king in check")]
    LeavesCheck,
    #[error("is illegal: the game had already ended in {0}")]
    GameOver(&'static str),
    #[error("is forbidden by the variant: a king cannot be captured")]
    CapturesKing,
    #[error("is forbidden by the variant: a {kind} cannot capture a {kind}", kind = noun(*.0))]
    CapturesOwnKind(Piece),
}

pub fn noun(piece: Piece) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][piece as usize]
}
