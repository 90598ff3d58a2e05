//! Reads one move in SAN, long algebraic or UCI, without looking at a board.

use std::hint::select_unpredictable;

use cozy_chess::{BitBoard, File, Piece, Rank, Square};

use crate::record::CHESS_GLYPHS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Written {
    Castle { short: bool },
    Move(Description),
    Null,
}

/// All that a written move says about itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Description {
    /// Absent when the move has only its two squares, which any piece may have.
    pub piece: Option<Piece>,
    /// The squares that it may start from.
    pub from: BitBoard,
    pub to: Square,
    pub captured: Option<Piece>,
    pub promotion: Option<Piece>,
}

#[inline]
pub fn parse(text: &str) -> Option<Written> {
    match parse_fast(text.as_bytes()) {
        Some(described) => Some(Written::Move(described)),
        None => parse_slow(text),
    }
}

/// SAN that needs no more than a file to tell pieces apart, and does not promote: nine moves in ten.
/// Its shape cannot be foreseen, so this takes no branch on it. A test holds it equal to `parse_slow`.
#[inline(always)]
pub fn parse_fast(text: &[u8]) -> Option<Description> {
    let len = text.len().checked_sub(usize::from(*text.last()? == b'+'))?;
    let [.., to_file, to_rank] = *text.get(..len)? else { return None };
    let to = Square::new(file(to_file)?, rank(to_rank)?);
    let named = PIECES[usize::from(text[0])];
    let mut at = usize::from(named.is_some());
    let letter = text[at].wrapping_sub(b'a');
    let names_file = (letter < 8) & (at + 2 < len);
    at += usize::from(names_file);
    at += usize::from(text[at] == b'x');
    let file = select_unpredictable(names_file, letter % 8, to.file() as u8);
    let piece = select_unpredictable(named.is_some(), named, Some(Piece::Pawn));
    let from = select_unpredictable(
        names_file | (piece == Some(Piece::Pawn)),
        File::A.bitboard().0 << file,
        u64::MAX,
    );
    (at + 2 == len).then_some(Description {
        piece,
        from: BitBoard(from),
        to,
        captured: None,
        promotion: None,
    })
}

pub fn parse_slow(text: &str) -> Option<Written> {
    parse_ascii(text.as_bytes()).or_else(|| parse_ascii(&to_ascii(text)?))
}

/// Replaces figurines and typographic signs, and drops an evaluation that is joined to the move.
#[cold]
fn to_ascii(text: &str) -> Option<Vec<u8>> {
    let text = text.trim_end_matches(|sign| CHESS_GLYPHS.contains(sign));
    let text = ["+/-", "-/+", "+-", "-+", "+=", "=+", "="]
        .iter()
        .find_map(|sign| text.strip_suffix(sign))
        .unwrap_or(text);
    let in_ascii = |sign: char| match sign {
        '♔'..='♟' => Some(b"KQRBNP"[(sign as usize - '♔' as usize) % 6]),
        '‐'..='—' | '−' => Some(b'-'),
        '×' => Some(b'x'),
        _ => u8::try_from(sign).ok(),
    };
    // The variation selectors only choose how a figurine is drawn.
    text.chars().filter(|sign| !matches!(sign, '\u{fe0e}' | '\u{fe0f}')).map(in_ascii).collect()
}

/// Works from the end, where the destination is.
#[inline]
fn parse_ascii(whole: &[u8]) -> Option<Written> {
    let mut text = whole;
    while !matches!(text, [.., b'1'..=b'8']) {
        match text {
            [rest @ .., b'+' | b'#' | b'!' | b'?']
            | [rest @ .., b'e', b'p']
            | [rest @ .., b'e', b'.', b'p', b'.'] => {
                text = rest;
            }
            _ => break,
        }
    }
    let (text, promotion) = match text {
        [.., b'1'..=b'8'] => (text, None),
        b"O-O" | b"0-0" | b"o-o" => return Some(Written::Castle { short: true }),
        b"O-O-O" | b"0-0-0" | b"o-o-o" => return Some(Written::Castle { short: false }),
        b"--" | b"Z0" | b"0000" | b"@@@@" => return Some(Written::Null),
        [rest @ .., b'=' | b'/', letter] | [rest @ .., letter] => {
            (rest, Some(piece(letter.to_ascii_uppercase())?))
        }
        [] => return None,
    };
    let [text @ .., to_file, to_rank] = text else { return None };
    let to = Square::new(file(*to_file)?, rank(*to_rank)?);
    let (named, text) = take_first(text, piece);
    let (from_file, text) = take_first(text, file);
    let (from_rank, text) = take_first(text, rank);
    let captured = match text {
        [] | [b'x' | b'-' | b':'] => None,
        [b'x' | b'-' | b':', letter] => Some(piece(*letter)?),
        _ => return None,
    };
    let piece = named.or((from_file.is_none() || from_rank.is_none()).then_some(Piece::Pawn));
    // A pawn that names no file stays on its own.
    let from_file = from_file.or((piece == Some(Piece::Pawn)).then_some(to.file()));
    let from = from_file.map_or(BitBoard::FULL, File::bitboard)
        & from_rank.map_or(BitBoard::FULL, Rank::bitboard);
    Some(Written::Move(Description { piece, from, to, captured, promotion }))
}

#[inline]
fn take_first<T>(text: &[u8], read: impl Fn(u8) -> Option<T>) -> (Option<T>, &[u8]) {
    match text.split_first().and_then(|(&first, rest)| Some((read(first)?, rest))) {
        Some((value, rest)) => (Some(value), rest),
        None => (None, text),
    }
}

const PIECES: [Option<Piece>; 256] = {
    let (mut table, mut piece) = ([None; 256], 0);
    while piece < Piece::NUM {
        table[b"PNBRQK"[piece] as usize] = Some(Piece::ALL[piece]);
        piece += 1;
    }
    table
};

fn piece(letter: u8) -> Option<Piece> {
    PIECES[usize::from(letter)]
}

fn file(letter: u8) -> Option<File> {
    File::try_index(letter.wrapping_sub(b'a').into())
}

fn rank(digit: u8) -> Option<Rank> {
    Rank::try_index(digit.wrapping_sub(b'1').into())
}

pub fn letter(piece: Piece) -> char {
    char::from(piece).to_ascii_uppercase()
}
