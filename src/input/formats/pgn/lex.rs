//! Splits PGN into tokens. It works on bytes, as the framer sees them before they are decoded.

use std::ops::Range;

use super::tag::{self, GAME_START};
use crate::input::text;
use crate::mirror::{Outcome, Player};
use crate::record::CHESS_GLYPHS;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Tag {
        name: Range<usize>,
        value: Range<usize>,
    },
    /// A line that starts with `[` and is no tag.
    BadTag,
    /// Anything that is none of the others, and so must be a move.
    Word,
    /// `1.` with no further dots, or `1` before a move, with which a game starts.
    FirstNumber,
    /// The mark that ends a game. `*` has no outcome.
    Result(Option<Outcome>),
    Open,
    Close,
    /// A move number, a comment or a glyph.
    Remark,
    /// A comment that the data does not close.
    OpenComment,
    /// A comment that runs into the next game.
    RunawayComment,
}

const ENDS_WORD: [bool; 256] = crate::byte_table!(
    b' ' | b'\t'
        ..=b'\r' | 0 | 0x1a | b',' | b'{' | b'(' | b')' | b'[' | b';' | b'$' | b'*' | 0xc2 | 0xef
);

pub struct Lexer<'a> {
    pub(super) data: &'a [u8],
    /// The span of the last token.
    pub start: usize,
    pub end: usize,
}

impl<'a> Lexer<'a> {
    pub fn new(data: &'a [u8]) -> Self {
        Lexer { data, start: 0, end: 0 }
    }

    fn starts_line(&self) -> bool {
        matches!(
            self.data[..self.start].iter().rfind(|byte| !matches!(byte, b' ' | b'\t')),
            None | Some(b'\n' | b'\r')
        )
    }

    fn other_token(&self, rest: &[u8]) -> (Token, usize) {
        match rest[0] {
            b'0'..=b'9' => numeric(rest),
            b'(' => (Token::Open, 1),
            b')' => (Token::Close, 1),
            b'*' => (Token::Result(None), 1),
            b'{' => comment(rest),
            b';' => (Token::Remark, text::first_line(rest).len()),
            // The standard's escape, which counts only in the first column.
            b'%' if matches!(self.data[..self.start], [] | [.., b'\n' | b'\r']) => {
                (Token::Remark, text::first_line(rest).len())
            }
            b'`' if self.starts_line() && text::is_fence(text::first_line(rest)) => {
                (Token::Remark, word_len(rest))
            }
            b'[' => match tag::read(self.data, self.start) {
                Some((name, value, end)) => (Token::Tag { name, value }, end - self.start),
                None if self.starts_line() => {
                    let ends = |&at: &usize| {
                        at > 0 && (rest[at] != b'[' || rest[at..].starts_with(GAME_START))
                    };
                    (
                        Token::BadTag,
                        memchr::memchr3_iter(b'[', b'\n', b'\r', rest)
                            .find(ends)
                            .unwrap_or(rest.len()),
                    )
                }
                None => word(rest),
            },
            b'$' if digits(&rest[1..]) > 0 => (Token::Remark, 1 + digits(&rest[1..])),
            _ if dots(rest) > 0 => (Token::Remark, dots(rest)),
            _ => word(rest),
        }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Token;

    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        self.start = self.end + gap(&self.data[self.end..]);
        let rest = &self.data[self.start..];
        let (token, len) = match *rest {
            [] => return None,
            [b'e', b'.' | b'p', ..] => word(rest),
            [b'A'..=b'Z' | b'a'..=b'z', ..] => (Token::Word, word_len(rest)),
            [b'2'..=b'9', b'.', b' ' | b'A'..=b'z', ..] => (Token::Remark, 2),
            [b'1'..=b'9', b'0'..=b'9', b'.', b' ' | b'A'..=b'z', ..] => (Token::Remark, 3),
            _ => self.other_token(rest),
        };
        self.end = self.start + len;
        Some(token)
    }
}

/// The length of the white space and commas between tokens.
#[inline]
pub fn gap(data: &[u8]) -> usize {
    let mut rest = data;
    while let [b' ' | b'\t'..=b'\r' | b',' | 0 | 0x1a | 0xa0, tail @ ..]
    | [0xc2, 0xa0, tail @ ..]
    | [0xef, 0xbb, 0xbf, tail @ ..] = rest
    {
        rest = tail;
    }
    data.len() - rest.len()
}

#[inline]
pub fn has_blank_line(space: &[u8]) -> bool {
    space.len() > 1 && space != b"\r\n" && text::later_lines(space).count() > 1
}

#[inline(always)]
fn word_len(data: &[u8]) -> usize {
    let mut len = 1;
    while let Some(&byte) = data.get(len) {
        // Of the characters outside ASCII, only the no-break space and the byte-order mark end a word.
        if ENDS_WORD[usize::from(byte)] && (byte.is_ascii() || gap(&data[len..]) > 0) {
            break;
        }
        len += 1;
    }
    len
}

fn word(data: &[u8]) -> (Token, usize) {
    let word = &data[..word_len(data)];
    let token = match outcome(word) {
        Some(outcome) => Token::Result(Some(outcome)),
        None if is_remark(word) => Token::Remark,
        None => Token::Word,
    };
    (token, word.len())
}

/// A mark that stands by itself and says nothing about which move was played.
fn is_remark(word: &[u8]) -> bool {
    let word = text::decode(word);
    let is_glyph = |sign: char| "!?+-=/#−–".contains(sign) || CHESS_GLYPHS.contains(sign);
    matches!(word.trim_end_matches(is_glyph), "e.p." | "e.p" | "ep" | "")
        && word.trim_end_matches(['+', '!', '?']) != "--"
}

/// `1-0`, `0-1`, `1/2-1/2` or `½-½`, with any kind of dash.
pub fn outcome(word: &[u8]) -> Option<Outcome> {
    match word {
        b"1-0" => Some(Outcome::Win(Player::P1)),
        b"0-1" => Some(Outcome::Win(Player::P2)),
        b"1/2-1/2" | b"1/2" => Some(Outcome::Draw),
        _ if word.is_ascii() || word.len() > 16 => None,
        _ => {
            let in_ascii =
                text::decode(word).replace('½', "1/2").replace(['‐', '‑', '‒', '–', '—', '−'], "-");
            in_ascii.is_ascii().then(|| outcome(in_ascii.as_bytes()))?
        }
    }
}

#[inline]
fn digits(data: &[u8]) -> usize {
    data.iter().take_while(|byte| byte.is_ascii_digit()).count()
}

#[inline]
fn dots(data: &[u8]) -> usize {
    let mut rest = data;
    while let [b'.', tail @ ..] | [0xe2, 0x80, 0xa6, tail @ ..] = rest {
        rest = tail;
    }
    data.len() - rest.len()
}

/// A move number, with or without dots; else a result, or castling written with zeros.
#[inline]
fn numeric(data: &[u8]) -> (Token, usize) {
    let number = digits(data);
    let len = number + dots(&data[number..]);
    let stands_alone = || {
        data.get(len).is_none_or(|&next| ENDS_WORD[usize::from(next)] || next.is_ascii_alphabetic())
    };
    match &data[..len] {
        b"1." if dots(&data[len + gap(&data[len..])..]) == 0 => (Token::FirstNumber, len),
        b"1" if matches!(data, [_, b' ', b'A'..=b'Z' | b'a'..=b'h', ..]) => {
            (Token::FirstNumber, len)
        }
        _ if len > number || (data[0] != b'0' && stands_alone()) => (Token::Remark, len),
        _ => word(data),
    }
}

/// Comments do not nest, and may hold what looks like a game. But one that reaches the start of a
/// game and then another `{` was never closed: the `}` ahead belongs to that later comment.
fn comment(data: &[u8]) -> (Token, usize) {
    let mut from = 0;
    for at in memchr::memchr2_iter(b'{', b'}', data).skip(1) {
        if data[at] == b'}' {
            return (Token::Remark, at + 1);
        }
        if let Some(len) = next_game(&data[from..at]) {
            return (Token::RunawayComment, from + len);
        }
        from = at;
    }
    (Token::OpenComment, data.len())
}

/// The first plausible start of a later game: a tag that starts a line or follows a result, an `Event`
/// tag anywhere, or `1.` after a result or a blank line.
pub fn next_game(data: &[u8]) -> Option<usize> {
    memchr::memchr2_iter(b'[', b'1', data).filter(|&at| at > 0).find(|&at| {
        let (before, rest) = data.split_at(at);
        let before = before.strip_suffix(text::BOM).unwrap_or(before);
        let (earlier, space) = before.split_at(before.trim_ascii_end().len());
        // No result is longer than this.
        let last_word = earlier[earlier.len().saturating_sub(17)..]
            .rsplit(u8::is_ascii_whitespace)
            .next()
            .unwrap_or_default();
        let after_result = || last_word == b"*" || outcome(last_word).is_some();
        match rest {
            [b'[', ..] => {
                let starts_line = text::later_lines(space).next().is_some();
                (starts_line || rest.starts_with(GAME_START) || after_result())
                    && tag::read(data, at).is_some()
            }
            [_, b'.', ..] => {
                !space.is_empty()
                    && (has_blank_line(space) || after_result())
                    && numeric(rest).0 == Token::FirstNumber
            }
            _ => false,
        }
    })
}
