//! Splits PGN into tokens. It works on bytes, as the framer sees them before they are decoded.

use std::ops::Range;

use crate::input::text;
use crate::mirror::{Outcome, Player};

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

/// Inside another tag, this means that the file was cut there and another joined on.
const GAME_START: &[u8] = b"[Event \"";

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
            b'%' if self.starts_line() => (Token::Remark, text::first_line(rest).len()),
            b'`' if self.starts_line() && text::is_fence(text::first_line(rest)) => {
                (Token::Remark, word_len(rest))
            }
            b'[' => match tag(rest) {
                Some((name, value, len)) => {
                    let shift = |span: Range<usize>| span.start + self.start..span.end + self.start;
                    (Token::Tag { name: shift(name), value: shift(value) }, len)
                }
                None if self.starts_line() => {
                    let line = text::first_line(rest);
                    (
                        Token::BadTag,
                        memchr::memmem::find(&line[1..], GAME_START)
                            .map_or(line.len(), |at| at + 1),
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
    // A move is short and of no foreseeable length, so its first bytes are all looked at together.
    if let Some([_, ahead @ ..]) = data.first_chunk::<8>() {
        let ends = ahead
            .iter()
            .rev()
            .fold(1_u32, |ends, &byte| ends << 1 | u32::from(ENDS_WORD[usize::from(byte)]));
        len += ends.trailing_zeros() as usize;
    }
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
    let is_glyph = |sign: char| "!?+-=/#±∓⩲⩱∞‼⁇⁉⁈□−–".contains(sign);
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

/// The first later line that plausibly starts a game: a tag, or `1.` after a result or blank line.
pub fn next_game(data: &[u8]) -> Option<usize> {
    let mut previous = text::first_line(data);
    text::later_lines(data).find(|&start| {
        let line = text::first_line(&data[start..]);
        let before = std::mem::replace(&mut previous, line).trim_ascii_end();
        let line = &line[gap(line)..];
        let last_word = before.rsplit(u8::is_ascii_whitespace).next().unwrap_or_default();
        let after_game = matches!(last_word, b"" | b"*") || outcome(last_word).is_some();
        tag(line).is_some()
            || (after_game && line.starts_with(b"1.") && numeric(line).0 == Token::FirstNumber)
    })
}

/// `[Name "value"]`, with the value on one line: the name, the value and the whole length.
///
/// Quotes and backslashes inside a value often go unescaped, so it ends only at `"]`.
#[inline]
pub fn tag(data: &[u8]) -> Option<(Range<usize>, Range<usize>, usize)> {
    /// Without a limit, a line of tags that never close would take quadratic time.
    const MAX_QUOTES: usize = 64;
    let after = |from: usize, test: fn(&u8) -> bool| {
        from + data[from..].iter().take_while(|byte| test(byte)).count()
    };
    // 0xc2 and 0xa0 are the two bytes of a no-break space.
    let is_blank = |byte: &u8| byte.is_ascii_whitespace() || matches!(byte, 0xc2 | 0xa0);
    let name_start = after((data.first() == Some(&b'[')).then_some(1)?, is_blank);
    let name = name_start..after(name_start, |byte| {
        byte.is_ascii_alphanumeric() || b"_-+#=:.".contains(byte)
    });
    let start = after(name.end, is_blank) + 1;
    if name.is_empty() || data.get(start - 1) != Some(&b'"') {
        return None;
    }
    let mut escaped_end = None;
    for end in memchr::memchr3_iter(b'"', b'\n', b'\r', &data[start..])
        .map(|at| start + at)
        .take(MAX_QUOTES)
    {
        if data[end] != b'"' || data[..=end].ends_with(GAME_START) {
            break;
        }
        let bracket = after(end + 1, is_blank);
        if data.get(bracket) == Some(&b']') {
            let found = Some((name.clone(), start..end, bracket + 1));
            if data[start..end]
                .iter()
                .rev()
                .take_while(|&&byte| byte == b'\\')
                .count()
                .is_multiple_of(2)
            {
                return found;
            }
            escaped_end = found;
        }
    }
    escaped_end
}
