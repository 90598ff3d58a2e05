//! The starting position of a record.
//!
//! cozy-chess reads the pieces. The other fields are often missing or careless in real files, so a
//! castling right without its rook and an impossible en passant square are dropped, not refused.

use std::sync::LazyLock;

use cozy_chess::{Board, BoardBuilder, Color, File, Piece, Rank};

use crate::problem::{Cause, quoted};

static USUAL: LazyLock<Board> = LazyLock::new(Board::startpos);

/// `any_rook` allows castling from the squares of Chess960.
pub fn start(fen: Option<&str>, any_rook: bool) -> Result<Board, Cause> {
    let Some(fen) = fen else { return Ok(USUAL.clone()) };
    read(fen, any_rook).ok_or_else(|| Cause::BadFen { written: quoted(fen) })
}

fn read(fen: &str, any_rook: bool) -> Option<Board> {
    let mut fields = fen.split_whitespace();
    let (pieces, side) = (fields.next()?, fields.next().unwrap_or("w"));
    let (castling, en_passant) = (fields.next().unwrap_or("-"), fields.next().unwrap_or("-"));
    let move_number = fields.nth(1).map_or(Some(1), |number| number.parse::<u16>().ok())?;
    if pieces.split('/').count() != 8 {
        return None;
    }
    let bare =
        Board::from_fen(&format!("{pieces} {side} - - 0 {}", move_number.max(1)), false).ok()?;
    if cozy_chess::get_king_moves(bare.king(Color::White)).has(bare.king(Color::Black)) {
        return None;
    }
    let mut builder = BoardBuilder::from_board(&bare);
    for right in castling.chars().filter(|&right| right != '-') {
        grant(&mut builder, &bare, right, any_rook)?;
    }
    let without_en_passant = builder.build().ok()?;
    if en_passant != "-" {
        builder.en_passant = Some(en_passant.parse().ok()?);
    }
    Some(builder.build().unwrap_or(without_en_passant))
}

/// Grants one castling right: `K` or `Q` for the outermost rook, or the rook's file.
fn grant(builder: &mut BoardBuilder, board: &Board, right: char, any_rook: bool) -> Option<()> {
    let color = if right.is_ascii_uppercase() { Color::White } else { Color::Black };
    let (king, home) = (board.king(color), Rank::First.relative_to(color));
    let mut rooks = (board.colored_pieces(color, Piece::Rook) & home.bitboard())
        .into_iter()
        .map(|rook| rook.file());
    let rook = match right.to_ascii_lowercase() {
        'k' => rooks.last().filter(|&rook| rook > king.file()),
        'q' => rooks.next().filter(|&rook| rook < king.file()),
        letter => {
            let named = File::try_from(letter).ok()?;
            rooks.find(|&rook| rook == named)
        }
    };
    let usual = king.file() == File::E && matches!(rook, Some(File::A | File::H));
    if let Some(rook) = rook.filter(|_| king.rank() == home && (usual || any_rook)) {
        let rights = builder.castle_rights_mut(color);
        *(if rook > king.file() { &mut rights.short } else { &mut rights.long }) = Some(rook);
    }
    Some(())
}
