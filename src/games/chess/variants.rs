//! Missoum's and Howe's variants. Both have no check, and make the two moves of a pair at once, so
//! each is judged in the symmetric position before the pair. They differ in who leads a pair.

use cozy_chess::{BitBoard, Board, CastleRights, Color, File, Move, Piece, Rank, Square};

use super::position::{Action, Position, Refusal, rook_landing};
use super::{drawing, refuse};
use crate::mirror::{BreakReason, Mirror, Outcome, Player, Symmetries, Tracker};
use crate::record::Fault;
use crate::verdict::{Replay, Ruleset, Trace};

/// A position in which a king may stand attacked, which cozy-chess's `Board` does not allow.
#[derive(Clone, Debug)]
pub struct MirrorBoard {
    kinds: [BitBoard; Piece::NUM],
    sides: [BitBoard; Color::NUM],
    /// The same for both sides.
    castling: CastleRights,
    en_passant: Option<File>,
}

impl Position for MirrorBoard {
    fn kind(&self, piece: Piece) -> BitBoard {
        self.kinds[piece as usize]
    }

    fn side(&self, color: Color) -> BitBoard {
        self.sides[color as usize]
    }

    fn castling(&self, _: Color) -> CastleRights {
        self.castling
    }

    fn en_passant_file(&self) -> Option<File> {
        self.en_passant
    }

    fn objection(&self, action: Action) -> Option<Refusal> {
        match self.victim(action)? {
            Piece::King => Some(Refusal::CapturesKing),
            Piece::Pawn => None,
            victim => (victim == action.piece).then_some(Refusal::CapturesOwnKind(victim)),
        }
    }
}

impl MirrorBoard {
    /// `None` unless White is to move in a symmetric position.
    pub fn new(board: &Board) -> Option<MirrorBoard> {
        let castling = board.castling(Color::White);
        let even = board.side_to_move() == Color::White && castling == board.castling(Color::Black);
        (even && board.is_symmetric()).then(|| MirrorBoard {
            kinds: Piece::ALL.map(|piece| board.kind(piece)),
            sides: Color::ALL.map(|color| board.side(color)),
            castling,
            en_passant: board.en_passant(),
        })
    }

    /// Makes one half of a pair. Neither half can take the piece that makes the other, as that is of
    /// its own kind and on its own file, so the halves can be made one after the other.
    pub fn make(&mut self, color: Color, action: Action) {
        let Move { from, to, promotion } = action.step;
        if action.piece == Piece::Pawn && from.file() != to.file() && !self.all().has(to) {
            self.clear(Square::new(to.file(), from.rank()));
        }
        self.clear(from);
        self.clear(to);
        self.put(color, promotion.unwrap_or(action.piece), action.landing());
        if action.castles {
            self.put(color, Piece::Rook, rook_landing(action));
        }
    }

    /// Updates the rights, once both halves of a pair are made.
    pub fn close_pair(&mut self, action: Action) {
        let Move { from, to, .. } = action.step;
        let touches = |file: File| {
            [from, to]
                .iter()
                .any(|at| at.file() == file && matches!(at.rank(), Rank::First | Rank::Eighth))
        };
        for right in [&mut self.castling.short, &mut self.castling.long] {
            *right = right.filter(|&file| action.piece != Piece::King && !touches(file));
        }
        let double_step =
            action.piece == Piece::Pawn && (from.rank() as i8 - to.rank() as i8).abs() == 2;
        self.en_passant = double_step.then_some(to.file());
    }

    fn clear(&mut self, square: Square) {
        self.kinds.iter_mut().chain(&mut self.sides).for_each(|set| *set &= !square.bitboard());
    }

    fn put(&mut self, color: Color, piece: Piece, square: Square) {
        self.kinds[piece as usize] |= square.bitboard();
        self.sides[color as usize] |= square.bitboard();
    }
}

pub fn replay(
    start: &Board,
    moves: &[&str],
    mut tracker: Tracker,
    replay: &mut Replay,
    mut trace: Option<&mut Trace>,
) -> Option<Fault> {
    let Some(mut board) = MirrorBoard::new(start) else {
        return Some(Fault::of_record(
            "the variant needs a symmetric starting position with White to move",
        ));
    };
    let (numbering, counted) = (replay.numbering, tracker.opening());
    let mut before_pair = board.clone();
    let mut twin: Option<Action> = None;
    let mut illegal = None;
    for (text, turn) in moves.iter().zip(1..) {
        let color = Color::ALL[numbering.locate(turn).1.index()];
        let action = match (before_pair.resolve(color, text), twin) {
            (Ok(action), None) => action,
            (Ok(action), Some(twin)) if action == twin => twin,
            (Ok(_), Some(twin)) => {
                let cause = format!(
                    "is forbidden by the variant: the reply must be {}",
                    before_pair.san(color, twin)
                );
                illegal = Some(refuse(numbering, turn, text, &cause));
                break;
            }
            (Err(refusal), _) => {
                illegal = Some(refuse(numbering, turn, text, &refusal));
                break;
            }
        };
        let fits = if twin.is_some() { counted } else { Symmetries::NONE };
        // Whoever leads a pair, it counts towards the opening mirror.
        tracker.push(Player::after(turn as usize - 1), fits, |_| BreakReason::Choice);
        let before = board.clone();
        board.make(color, action);
        if let Some(trace) = trace.as_deref_mut() {
            let name = numbering.number(turn, &before_pair.san(color, action));
            drawing::note_turn(trace, &before, &board, name, action, fits, &tracker);
        }
        if twin.take().is_none() {
            twin = Some(action.twin());
        } else {
            board.close_pair(action);
            before_pair = board.clone();
        }
    }
    replay.mirror = Mirror { run: None, ..*tracker.mirror() };
    let after_a_pair = twin.is_none() && replay.mirror.turns > 0;
    replay.ending = (replay.ruleset == Ruleset::Missoum && after_a_pair).then_some(Outcome::Draw);
    illegal
}
