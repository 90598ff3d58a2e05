//! Finds where a PGN game ends: at its result, or else where the next game plainly starts.

use super::lex::{self, Lexer, Token, has_blank_line};
use crate::input::formats::collection::{Bounds, Piece};
use crate::input::text;

pub struct PgnBounds;

/// What has been seen of the game so far.
#[derive(Default)]
struct Seen {
    has_tags: bool,
    /// One bit for each tag that a game has only once.
    roster: u8,
    /// The last tag with a blank line before it, other than the first.
    after_gap: Option<usize>,
    has_movetext: bool,
    moves: u32,
    depth: u32,
}

impl Seen {
    /// Anything else between games is commentary on the one before.
    fn frame(&self, data: &[u8], len: usize) -> Option<Piece> {
        Some(match (self.depth, self.has_tags || self.moves > 0) {
            (0, true) => Piece::Game(len),
            (0, false) => Piece::Gap(len),
            _ => Piece::Cut(next_game(&data[..len]).unwrap_or(len)),
        })
    }

    /// Takes a tag. If the game has it already, returns where the next game starts: this one then has
    /// no moves, as a forfeit may not.
    fn repeat(&mut self, name: &[u8], start: usize, space_before: &[u8]) -> Option<usize> {
        if has_blank_line(space_before) {
            self.after_gap = Some(start);
        }
        let bit = match name {
            b"Event" => 1,
            b"Site" => 2,
            b"Round" => 4,
            b"White" => 8,
            b"Black" => 16,
            b"Result" => 32,
            _ => return None,
        };
        let is_repeat = self.roster & bit != 0;
        self.roster |= bit;
        self.after_gap.or((bit == 1).then_some(start)).filter(|_| is_repeat)
    }

    /// Whether move number 1 starts the next game although this one has no result. It may also be a
    /// slip of the pen, or stand before Black's first move.
    fn starts_again(&self, space_before: &[u8]) -> bool {
        let is_apart = has_blank_line(space_before);
        if self.depth > 0 {
            // Only a variation on the first move has that number.
            return is_apart && (self.moves > 1 || self.depth > 8);
        }
        if self.has_tags { is_apart && self.moves > 1 } else { self.moves > u32::from(!is_apart) }
    }
}

impl Bounds for PgnBounds {
    fn piece(&self, data: &[u8], last: bool) -> Option<Piece> {
        if lex::gap(data) > 0 {
            return Some(Piece::Gap(lex::gap(data)));
        }
        let mut lexer = Lexer::new(data);
        let mut seen = Seen::default();
        let mut previous_end = 0;
        let mut after_inner_result = false;
        while let Some(token) = lexer.next() {
            let Lexer { start, end, .. } = lexer;
            // The last token may not be whole, and what a token is can depend on the bytes after it.
            let may_change = token != Token::Word || data[start] == b'[';
            if !last && may_change && !is_settled(&token, &data[end..]) {
                return None;
            }
            match token {
                Token::Word => {
                    seen.has_movetext = true;
                    seen.moves += u32::from(seen.depth == 0);
                    if seen.moves > 1 {
                        lexer.skip_moves_fast();
                    }
                }
                Token::Remark if start == 0 && !data[0].is_ascii_digit() => {
                    return Some(Piece::Gap(end));
                }
                Token::Remark => {}
                Token::Tag { .. } | Token::BadTag if seen.has_movetext => {
                    return seen.frame(data, start);
                }
                Token::Tag { ref name, .. } => {
                    let space_before = &data[previous_end..start];
                    if let Some(next) = seen.repeat(&data[name.clone()], start, space_before) {
                        return seen.frame(data, next);
                    }
                    seen.has_tags = true;
                }
                // It may be where the game was cut off, so an `Event` after it starts the next.
                Token::BadTag => (seen.has_tags, seen.roster) = (true, seen.roster | 1),
                Token::FirstNumber
                    if after_inner_result || seen.starts_again(&data[previous_end..start]) =>
                {
                    return seen.frame(data, start);
                }
                Token::FirstNumber => {}
                Token::Result(_) if seen.depth == 0 => return seen.frame(data, end),
                Token::Result(_) => {}
                Token::Open => (seen.depth, seen.has_movetext) = (seen.depth + 1, true),
                Token::Close if seen.depth == 0 => {
                    (seen.moves, seen.has_movetext) = (seen.moves + 1, true)
                }
                Token::Close => seen.depth -= 1,
                Token::OpenComment => return None,
                Token::RunawayComment => return Some(Piece::Cut(end)),
            }
            previous_end = lexer.end;
            after_inner_result = matches!(token, Token::Result(_));
        }
        if last && seen.depth == 0 { seen.frame(data, data.len()) } else { None }
    }

    fn next_game(&self, data: &[u8]) -> Option<usize> {
        next_game(data)
    }
}

/// The first plausible start of a game after the tags of this one.
fn next_game(data: &[u8]) -> Option<usize> {
    let mut lexer = Lexer::new(data);
    lexer.find(|token| !matches!(token, Token::Tag { .. } | Token::BadTag))?;
    lex::next_game(&data[lexer.start..]).map(|len| lexer.start + len)
}

/// Whether enough follows a token that more data could not make it another.
#[inline]
fn is_settled(token: &Token, after: &[u8]) -> bool {
    match token {
        Token::FirstNumber => after.len() - lex::gap(after) >= 3,
        Token::Tag { .. } => after.len() > 4096 || text::line_end(after, false).is_some(),
        // What starts with `[` is a tag after all if its `]` is still to come.
        Token::BadTag | Token::Word => after.len() > 4096,
        Token::Result(_) if matches!(after, [b'\n' | b'\r', ..]) => true,
        _ => after.len() >= 3,
    }
}

/// Whether text starts as a game does: with a tag, with `1.` and a move, or with a move in UCI.
pub fn starts_game(data: &[u8]) -> bool {
    let is_uci = matches!(data, [b'a'..=b'h', b'1'..=b'8', b'a'..=b'h', b'1'..=b'8', b' ', ..]);
    let mut lexer = Lexer::new(data);
    match lexer.next() {
        Some(Token::Tag { .. }) => true,
        Some(Token::FirstNumber) if data[lexer.end - 1] == b'.' => {
            lexer.next() == Some(Token::Word)
                && data[lexer.start..lexer.end].iter().any(u8::is_ascii_digit)
        }
        _ => is_uci,
    }
}
