//! What standard chess and the variants share: a position that can be asked about its pieces, and
//! the way from a written move to the one move that it means there.

use cozy_chess::{BitBoard, CastleRights, Color, File, Move, Piece, Rank, Square};

use super::notation::{self, Description, Written, letter};
use crate::problem::chess::Refusal;

/// A move with the kind of piece that makes it. Castling is the king going to its rook's square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Action {
    pub piece: Piece,
    pub step: Move,
    pub castles: bool,
}

impl Action {
    /// The same move on the other side of the board.
    #[inline]
    pub fn twin(self) -> Action {
        let Move { from, to, promotion } = self.step;
        let flip = |square: Square| Square::ALL[square as usize ^ 0b111_000];
        Action { step: Move { from: flip(from), to: flip(to), promotion }, ..self }
    }

    /// Whether it is the twin of `lead`. The squares, which seldom fit, are compared in one step.
    #[inline(always)]
    pub fn mirrors(self, lead: Action) -> bool {
        let twin = lead.twin();
        (self.step.from == twin.step.from) & (self.step.to == twin.step.to) && self == twin
    }

    /// The digest of a game, with this move added. Each step is one-to-one, so no difference is lost.
    #[inline]
    pub fn added_to(self, digest: u128) -> u128 {
        let Move { from, to, promotion } = self.step;
        let code = 1 << 16
            | promotion.map_or(0, |piece| piece as u32) << 12
            | (from as u32) << 6
            | to as u32;
        // A Feistel round: one half is kept, and a mix of it and the move changes the other.
        let (older, newer) = ((digest >> 64) as u64, digest as u64);
        let mixed = (newer ^ u64::from(code)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
        u128::from(newer) << 64 | u128::from(older ^ mixed)
    }

    pub fn castles_short(self) -> bool {
        self.step.from.file() < self.step.to.file()
    }

    /// Where the piece comes to stand.
    pub fn landing(self) -> Square {
        match (self.castles, self.castles_short()) {
            (false, _) => self.step.to,
            (true, true) => Square::new(File::G, self.step.to.rank()),
            (true, false) => Square::new(File::C, self.step.to.rank()),
        }
    }
}

pub trait Position {
    fn kind(&self, piece: Piece) -> BitBoard;
    fn side(&self, color: Color) -> BitBoard;
    fn castling(&self, color: Color) -> CastleRights;
    /// The file on which a pawn may be taken en passant.
    fn en_passant_file(&self) -> Option<File>;
    /// What this rule set has against a move that the piece can otherwise make.
    fn objection(&self, color: Color, action: Action) -> Option<Refusal>;

    fn all(&self) -> BitBoard {
        self.side(Color::White) | self.side(Color::Black)
    }

    fn piece_at(&self, square: Square) -> Option<Piece> {
        Piece::ALL.into_iter().find(|&piece| self.kind(piece).has(square))
    }

    /// Whether the pieces stand as their own mirror image, with colours swapped.
    #[inline]
    fn is_symmetric(&self) -> bool {
        self.side(Color::White).flip_ranks() == self.side(Color::Black)
            && Piece::ALL.into_iter().all(|piece| self.kind(piece).flip_ranks() == self.kind(piece))
    }

    /// The kind of piece that a move takes.
    fn victim(&self, action: Action) -> Option<Piece> {
        let Move { from, to, .. } = action.step;
        let en_passant =
            (action.piece == Piece::Pawn && from.file() != to.file()).then_some(Piece::Pawn);
        self.piece_at(to).or(en_passant).filter(|_| !action.castles)
    }

    /// Which pieces of one kind, `among` some squares, can move to `to`, whatever becomes of their king.
    #[inline(always)]
    fn origins(&self, color: Color, piece: Piece, among: BitBoard, to: Square) -> BitBoard {
        if self.side(color).has(to) {
            return BitBoard::EMPTY;
        }
        let reach = rays(piece, to).unwrap_or_else(|| self.pawn_origins(color, to));
        let mut origins = reach & self.kind(piece) & self.side(color) & among;
        for from in origins {
            let is_obstructed = !(cozy_chess::get_between_rays(from, to) & self.all()).is_empty();
            origins ^= BitBoard(u64::from(is_obstructed) << from as u8);
        }
        origins
    }

    #[inline]
    fn pawn_origins(&self, color: Color, to: Square) -> BitBoard {
        let (all, capturers) = (self.all(), cozy_chess::get_pawn_attacks(to, !color));
        let back =
            |set: BitBoard| BitBoard(if color == Color::White { set.0 >> 8 } else { set.0 << 8 });
        let one = back(to.bitboard());
        let pushers = one | (back(one & !all) & Rank::Second.relative_to(color).bitboard());
        let file = self.en_passant_file().map_or(BitBoard::EMPTY, File::bitboard);
        let is_en_passant = (file & Rank::Sixth.relative_to(color).bitboard()).has(to);
        let on_empty = if is_en_passant { pushers | capturers } else { pushers };
        std::hint::select_unpredictable(all.has(to), capturers, on_empty)
    }

    /// The one move that `text` means for `color`.
    #[inline]
    fn resolve(&self, color: Color, text: &str) -> Result<Action, Refusal> {
        match notation::parse(text).ok_or(Refusal::NotUnderstood)? {
            Written::Null => Err(Refusal::Null),
            Written::Castle { short } => self.castle(color, short),
            Written::Move(described) => self.find(color, described),
        }
    }

    #[inline]
    fn find(&self, color: Color, described: Description) -> Result<Action, Refusal> {
        let Description { from, to, promotion, .. } = described;
        let piece = described.piece.or_else(|| self.piece_at(from.next_square()?));
        let piece = piece.ok_or(Refusal::Unreachable(None))?;
        let origins = self.origins(color, piece, from, to);
        if origins.is_empty() {
            let short = self
                .spelled_castling(color, piece, described)
                .ok_or(Refusal::Unreachable(Some(piece)))?;
            return self.castle(color, short);
        }
        let must_promote = (piece == Piece::Pawn) & (to.rank() == Rank::Eighth.relative_to(color));
        if must_promote != promotion.is_some()
            || matches!(promotion, Some(Piece::Pawn | Piece::King))
        {
            return Err(Refusal::Promotion);
        }
        let mut found = Err(Refusal::Unreachable(Some(piece)));
        for from in origins {
            let action = Action { piece, step: Move { from, to, promotion }, castles: false };
            found = match (found, self.objection(color, action)) {
                (Ok(Action { step, .. }), None) => return Err(Refusal::Ambiguous(step.from, from)),
                (Ok(earlier), Some(_)) => Ok(earlier),
                (Err(_), objection) => objection.map_or(Ok(action), Err),
            };
        }
        match (found?, described.captured) {
            (action, Some(named)) if self.victim(action) != Some(named) => {
                Err(Refusal::WrongCapture(named))
            }
            (action, _) => Ok(action),
        }
    }

    /// Castling written with the king's squares: `e1g1`, or `e1h1` as in Chess960. True if short.
    fn spelled_castling(&self, color: Color, piece: Piece, described: Description) -> Option<bool> {
        let (king, to) = (self.king_square(color)?, described.to);
        let home = Rank::First.relative_to(color);
        let is_king_move =
            piece == Piece::King && described.captured.is_none() && described.promotion.is_none();
        if !is_king_move
            || described.from != king.bitboard()
            || king.rank() != home
            || to.rank() != home
        {
            return None;
        }
        let short = king.file() < to.file();
        let rights = self.castling(color);
        let (rook, landing) = if short { (rights.short, File::G) } else { (rights.long, File::C) };
        let leaps = (king.file() as i8 - to.file() as i8).abs() > 1;
        (rook == Some(to.file()) || (leaps && to.file() == landing)).then_some(short)
    }

    fn king_square(&self, color: Color) -> Option<Square> {
        (self.kind(Piece::King) & self.side(color)).next_square()
    }

    fn castle(&self, color: Color, short: bool) -> Result<Action, Refusal> {
        let rights = self.castling(color);
        let rook_file = if short { rights.short } else { rights.long };
        let (king, rook_file) =
            self.king_square(color).zip(rook_file).ok_or(Refusal::NoCastlingRight)?;
        let rook = Square::new(rook_file, king.rank());
        let action = Action {
            piece: Piece::King,
            step: Move { from: king, to: rook, promotion: None },
            castles: true,
        };
        let path =
            |from: Square, to: Square| cozy_chess::get_between_rays(from, to) | to.bitboard();
        let crossed = path(king, action.landing()) | path(rook, rook_landing(action));
        if !(crossed & (self.all() ^ king.bitboard() ^ rook.bitboard())).is_empty() {
            return Err(Refusal::CastlingObstructed);
        }
        self.objection(color, action).map_or(Ok(action), Err)
    }

    /// A move in SAN, without its check sign.
    fn san(&self, color: Color, action: Action) -> String {
        let Action { piece, step: Move { from, to, promotion }, castles } = action;
        if castles {
            return if action.castles_short() { "O-O" } else { "O-O-O" }.to_owned();
        }
        let takes = if self.victim(action).is_some() { "x" } else { "" };
        if piece == Piece::Pawn {
            let file = if takes.is_empty() { String::new() } else { from.file().to_string() };
            let promotion = promotion.map_or(String::new(), |piece| format!("={}", letter(piece)));
            return format!("{file}{takes}{to}{promotion}");
        }
        let rivals: BitBoard = self
            .origins(color, piece, !from.bitboard(), to)
            .into_iter()
            .filter(|&from| {
                self.objection(color, Action { step: Move { from, ..action.step }, ..action })
                    .is_none()
            })
            .collect();
        let origin = if rivals.is_empty() {
            String::new()
        } else if (rivals & from.file().bitboard()).is_empty() {
            from.file().to_string()
        } else if (rivals & from.rank().bitboard()).is_empty() {
            from.rank().to_string()
        } else {
            from.to_string()
        };
        format!("{}{origin}{takes}{to}", letter(piece))
    }
}

pub fn rook_landing(castling: Action) -> Square {
    Square::new(if castling.castles_short() { File::F } else { File::D }, castling.step.to.rank())
}

/// The squares from which a piece reaches `to` on an empty board. A pawn's depend on more than that.
#[inline(always)]
pub fn rays(piece: Piece, to: Square) -> Option<BitBoard> {
    Some(match piece {
        Piece::Pawn => return None,
        Piece::Knight => cozy_chess::get_knight_moves(to),
        Piece::Bishop => cozy_chess::get_bishop_rays(to),
        Piece::Rook => cozy_chess::get_rook_rays(to),
        Piece::Queen => cozy_chess::get_bishop_rays(to) | cozy_chess::get_rook_rays(to),
        Piece::King => cozy_chess::get_king_moves(to),
    })
}
