//! A board that holds the pieces and the rights, and nothing else.
//!
//! cozy-chess's `Board` does not allow a king to stand attacked, as the variants do. It also works out
//! a hash, the pins and the checks after every move, which a replay seldom needs.

use std::hint::select_unpredictable;
use std::marker::PhantomData;

use cozy_chess::{BitBoard, Board, CastleRights, Color, File, Move, Piece, Rank, Square};

use super::position::{Action, Position, rook_landing};
use crate::problem::chess::Refusal;

/// What a rule set has against a move that the piece can otherwise make.
pub trait Referee: Copy {
    fn objection(board: &BareBoard<Self>, color: Color, action: Action) -> Option<Refusal>;
}

#[derive(Clone, Copy, Debug)]
pub struct BareBoard<R> {
    kinds: [BitBoard; Piece::NUM],
    sides: [BitBoard; Color::NUM],
    /// The rooks that may still castle.
    castlers: BitBoard,
    en_passant: Option<File>,
    referee: PhantomData<R>,
}

impl<R: Referee> Position for BareBoard<R> {
    fn kind(&self, piece: Piece) -> BitBoard {
        self.kinds[piece as usize]
    }

    fn side(&self, color: Color) -> BitBoard {
        self.sides[color as usize]
    }

    fn castling(&self, color: Color) -> CastleRights {
        let (rooks, king) = (self.castlers & self.side(color), self.king_square(color));
        let rook = |short: bool| rooks.into_iter().find(|&rook| (Some(rook) > king) == short);
        CastleRights { short: rook(true).map(Square::file), long: rook(false).map(Square::file) }
    }

    fn en_passant_file(&self) -> Option<File> {
        self.en_passant
    }

    #[inline(always)]
    fn objection(&self, color: Color, action: Action) -> Option<Refusal> {
        R::objection(self, color, action)
    }
}

impl<R: Referee> BareBoard<R> {
    pub fn new(board: &Board) -> Self {
        let castlers = Color::ALL.into_iter().flat_map(|color| {
            let CastleRights { short, long } = board.castling(color);
            short
                .into_iter()
                .chain(long)
                .map(move |file| Square::new(file, Rank::First.relative_to(color)))
        });
        BareBoard {
            kinds: Piece::ALL.map(|piece| board.kind(piece)),
            sides: Color::ALL.map(|color| board.side(color)),
            castlers: castlers.collect(),
            en_passant: board.en_passant(),
            referee: PhantomData,
        }
    }

    /// The squares that a move empties before it puts anything down.
    #[inline(always)]
    pub fn vacated(&self, action: Action) -> BitBoard {
        let Move { from, to, .. } = action.step;
        let is_en_passant =
            (action.piece == Piece::Pawn) & (from.file() != to.file()) & !self.all().has(to);
        from.bitboard()
            | select_unpredictable(is_en_passant, Square::new(to.file(), from.rank()), to)
                .bitboard()
    }

    pub fn make(&mut self, color: Color, action: Action) {
        self.clear(self.vacated(action));
        self.put(color, action.step.promotion.unwrap_or(action.piece), action.landing());
        if action.castles {
            self.put(color, Piece::Rook, rook_landing(action));
        }
        self.update_rights(color, action);
    }

    /// [`BareBoard::make`] for a move that does not castle, promote or take en passant.
    #[inline(always)]
    pub fn make_fast(&mut self, color: Color, action: Action) {
        self.clear(action.step.from.bitboard() | action.step.to.bitboard());
        self.put(color, action.piece, action.step.to);
        self.update_rights(color, action);
    }

    #[inline(always)]
    fn update_rights(&mut self, color: Color, action: Action) {
        let Move { from, to, .. } = action.step;
        let home = Rank::First.relative_to(color).bitboard();
        let by_king = select_unpredictable(action.piece == Piece::King, home, BitBoard::EMPTY);
        self.castlers &= !(from.bitboard() | to.bitboard() | by_king);
        let is_double_step = (action.piece == Piece::Pawn) & (from as u8 ^ to as u8 == 16);
        self.en_passant = select_unpredictable(is_double_step, Some(to.file()), None);
    }

    #[inline(always)]
    fn clear(&mut self, squares: BitBoard) {
        self.kinds = self.kinds.map(|set| set & !squares);
        self.sides = self.sides.map(|set| set & !squares);
    }

    #[inline(always)]
    fn put(&mut self, color: Color, piece: Piece, square: Square) {
        self.kinds[piece as usize] |= square.bitboard();
        self.sides[color as usize] |= square.bitboard();
    }
}
