//! Splits SGF into tokens, before its text is decoded.

use encoding_rs::{Encoding, ISO_2022_JP, SHIFT_JIS, UTF_8};

use crate::mirror::Player;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    /// `;B[pd]`: the usual node, as one token.
    Move(Player, [u8; 2]),
    Open,
    Close,
    Node,
    /// A property with its first value.
    Property(Name, &'a [u8]),
    FurtherValue(&'a [u8]),
    /// A value that the data does not close.
    OpenValue,
    Junk,
}

/// A property's name by its capitals, so that the old `SiZe` is `SZ`. Longer names are cut short.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Name([u8; 7], u8);

impl Name {
    pub fn is_move(&self) -> bool {
        matches!(self.as_bytes(), b"B" | b"W")
    }

    fn new(written: &[u8]) -> Name {
        let has_capital = written.iter().any(u8::is_ascii_uppercase);
        let mut name = Name([0; 7], 0);
        for (slot, letter) in name
            .0
            .iter_mut()
            .zip(written.iter().filter(|it| !has_capital || !it.is_ascii_lowercase()))
        {
            (*slot, name.1) = (letter.to_ascii_uppercase(), name.1 + 1);
        }
        name
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0[..usize::from(self.1)]
    }
}

pub struct Lexer<'a> {
    data: &'a [u8],
    /// The span of the last token.
    pub start: usize,
    pub end: usize,
    /// What `CA` has said so far, or the file as a whole.
    pub charset: Option<&'static Encoding>,
    /// A value of `CA` that names none.
    pub unknown_charset: Option<&'a [u8]>,
    /// More data may follow, so a value whose end depends on that is left open.
    pub is_partial: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(data: &'a [u8], is_utf8: bool) -> Self {
        Lexer {
            data,
            start: 0,
            end: 0,
            charset: is_utf8.then_some(UTF_8),
            unknown_charset: None,
            is_partial: false,
        }
    }

    fn other(&mut self) -> Option<Token<'a>> {
        let rest = self.data[self.end..].trim_ascii_start();
        self.start = self.data.len() - rest.len();
        let (token, len) = match *rest.first()? {
            b'(' => (Token::Open, 1),
            b')' => (Token::Close, 1),
            b';' => match move_fast(rest) {
                Some(token) => (token, 6),
                None => (Token::Node, 1),
            },
            b'[' => self.value(rest, goes_on_as_sgf).map_or((Token::OpenValue, rest.len()), |it| {
                (Token::FurtherValue(it), it.len() + 2)
            }),
            _ => self.property(rest),
        };
        self.end = self.start + len;
        Some(token)
    }

    fn property(&mut self, rest: &'a [u8]) -> (Token<'a>, usize) {
        let Some((name, bracket)) = name_before_value(rest) else {
            return (Token::Junk, name_len(rest).max(1));
        };
        let is_prose = matches!(name.as_bytes(), b"C" | b"GC");
        let is_cut_at = if is_prose { surely_goes_on } else { goes_on_as_sgf };
        let Some(value) = self.value(&rest[bracket..], is_cut_at) else {
            return (Token::OpenValue, rest.len());
        };
        if name.as_bytes() == b"CA" && self.charset.is_none() {
            self.charset = super::charset::named(value);
            self.unknown_charset = self.charset.is_none().then_some(value);
        }
        (Token::Property(name, value), bracket + value.len() + 2)
    }

    /// The inside of the value that opens `data`.
    ///
    /// In Shift-JIS, GBK and Big5 the second byte of a character can be `\` or `]`, and a name may be
    /// cut in mid-character. Where the bytes leave it open, the value ends only if SGF goes on after it.
    /// `is_cut_at` judges what follows a `]` that the declared charset makes part of a character.
    #[inline]
    fn value(&self, data: &'a [u8], is_cut_at: fn(&[u8]) -> bool) -> Option<&'a [u8]> {
        let inside = &data[1..];
        let end = memchr::memchr_iter(b']', inside).find(|&at| {
            let backslashes = inside[..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
            let (text, after) = (&inside[..at - backslashes], &inside[at + 1..]);
            // A character never spans an ASCII byte and the byte after it, so this starts with a whole one.
            let wide =
                &text[text.len() - text.iter().rev().take_while(|byte| !byte.is_ascii()).count()..];
            match self.charset {
                Some(charset)
                    if charset == ISO_2022_JP
                        && super::charset::ends_in_wide_mode(
                            &inside[at.saturating_sub(1024)..at],
                        ) =>
                {
                    false
                }
                _ if wide.is_empty() => backslashes.is_multiple_of(2),
                None if std::str::from_utf8(wide).is_err() => {
                    goes_on_as_sgf(after) || closes_game(after)
                }
                Some(charset) if lacks_a_byte(wide, charset) => match backslashes % 2 {
                    // The first backslash ends the character, unless the charset is not what CA says.
                    1 => goes_on_as_sgf(after) || closes_game(after),
                    _ => is_cut_at(after),
                },
                _ => backslashes.is_multiple_of(2),
            }
        })?;
        Some(&inside[..end]).filter(|value| {
            !self.is_partial
                || inside.len() - end > 256
                || std::str::from_utf8(value)
                    .is_ok_and(|_| self.charset.is_none_or(|it| it == UTF_8))
                || value.is_ascii()
        })
    }
}

/// Whether bytes outside ASCII end in the middle of a character.
fn lacks_a_byte(mut wide: &[u8], charset: &'static Encoding) -> bool {
    if charset == UTF_8 || charset.is_single_byte() {
        return charset == UTF_8 && std::str::from_utf8(wide).is_err();
    }
    loop {
        wide = match wide {
            [] => return false,
            [0xa1..=0xdf, rest @ ..] if charset == SHIFT_JIS => rest,
            [_] => return true,
            [_, _, rest @ ..] => rest,
        };
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let Some(token) = move_fast(&self.data[self.end..]) else { return self.other() };
        (self.start, self.end) = (self.end, self.end + 6);
        Some(token)
    }
}

#[inline]
fn move_fast<'a>(data: &[u8]) -> Option<Token<'a>> {
    match *data {
        [b';', side @ (b'B' | b'W'), b'[', x @ b'a'..=b'z', y @ b'a'..=b'z', b']', ..] => {
            Some(Token::Move(if side == b'B' { Player::P1 } else { Player::P2 }, [x, y]))
        }
        _ => None,
    }
}

fn name_len(data: &[u8]) -> usize {
    if data.first().is_some_and(u8::is_ascii_alphabetic) {
        data.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count()
    } else {
        0
    }
}

/// The property name that opens `data`, and the offset of its `[`.
pub fn name_before_value(data: &[u8]) -> Option<(Name, usize)> {
    let (name, rest) = data.split_at(name_len(data));
    let rest = rest.trim_ascii_start();
    (!name.is_empty() && rest.starts_with(b"[")).then(|| (Name::new(name), data.len() - rest.len()))
}

/// What follows the brackets, semicolons and padding that open `data`.
fn after_marks(data: &[u8]) -> &[u8] {
    let is_mark = |byte: &&u8| byte.is_ascii_whitespace() || b";()\0\x1a".contains(byte);
    &data[data.iter().take_while(is_mark).count()..]
}

/// Whether brackets and semicolons lead to a value, a property or the end of the data.
fn goes_on_as_sgf(data: &[u8]) -> bool {
    let rest = after_marks(data);
    let after_name = rest[name_len(rest)..].trim_ascii_start();
    after_name.is_empty()
        || (after_name[0] == b'[' && (name_len(rest) <= 2 || !rest[0].is_ascii_lowercase()))
}

/// The stronger sign that a comment needs, as prose is full of brackets: a whole move, a property of
/// two capitals, or the end of the data.
fn surely_goes_on(data: &[u8]) -> bool {
    let rest = after_marks(data);
    rest.is_empty()
        || name_before_value(rest).is_some_and(|(name, bracket)| match name.as_bytes() {
            b"B" | b"W" => matches!(rest[bracket + 1..], [b'a'..=b'z', b'a'..=b'z', b']', ..]),
            name => bracket == 2 && name.len() == 2 && rest[..2].iter().all(u8::is_ascii_uppercase),
        })
}

/// Whether a `)` ends the line, and plain text follows, as in a mail.
fn closes_game(data: &[u8]) -> bool {
    let Some(rest) = data.trim_ascii_start().strip_prefix(b")") else { return false };
    matches!(rest, [b'\n' | b'\r', ..]) && rest.trim_ascii_start().first().is_some_and(u8::is_ascii)
}
