//! Splits SGF into tokens, before its text is decoded.

use encoding_rs::{Encoding, UTF_8};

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
}

impl<'a> Lexer<'a> {
    pub fn new(data: &'a [u8], is_utf8: bool) -> Self {
        Lexer { data, start: 0, end: 0, charset: is_utf8.then_some(UTF_8) }
    }

    fn other(&mut self) -> Option<Token<'a>> {
        let rest = self.data[self.end..].trim_ascii_start();
        self.start = self.data.len() - rest.len();
        let (token, len) = match *rest.first()? {
            b'(' => (Token::Open, 1),
            b')' => (Token::Close, 1),
            b';' => match usual_move(rest) {
                Some(token) => (token, 6),
                None => (Token::Node, 1),
            },
            b'[' => self.value(rest).map_or((Token::OpenValue, rest.len()), |it| {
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
        let Some(value) = self.value(&rest[bracket..]) else {
            return (Token::OpenValue, rest.len());
        };
        if name.as_bytes() == b"CA" && self.charset.is_none() {
            self.charset =
                Encoding::for_label(value).filter(|charset| charset.is_ascii_compatible());
        }
        (Token::Property(name, value), bracket + value.len() + 2)
    }

    /// The inside of the value that opens `data`.
    ///
    /// In Shift-JIS, GBK and Big5 the second byte of a character can be `\` or `]`, and a name may be
    /// cut in mid-character. Where that is possible, the value ends only if SGF goes on after it.
    #[inline]
    fn value(&self, data: &'a [u8]) -> Option<&'a [u8]> {
        let inside = &data[1..];
        let end = memchr::memchr_iter(b']', inside).find(|&at| {
            let backslashes = inside[..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
            if self.may_lack_second_byte(&inside[..at - backslashes]) {
                return goes_on_as_sgf(&inside[at + 1..]);
            }
            backslashes.is_multiple_of(2)
        })?;
        Some(&inside[..end])
    }

    fn may_lack_second_byte(&self, text: &[u8]) -> bool {
        let wide =
            &text[text.len() - text.iter().rev().take_while(|byte| !byte.is_ascii()).count()..];
        !wide.is_empty()
            && match self.charset {
                Some(charset) => charset != UTF_8 && !charset.is_single_byte(),
                None => std::str::from_utf8(wide).is_err(),
            }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    #[inline]
    fn next(&mut self) -> Option<Token<'a>> {
        let Some(token) = usual_move(&self.data[self.end..]) else { return self.other() };
        (self.start, self.end) = (self.end, self.end + 6);
        Some(token)
    }
}

#[inline]
fn usual_move<'a>(data: &[u8]) -> Option<Token<'a>> {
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

/// Whether brackets and semicolons lead to a value, a property or the end of the data.
fn goes_on_as_sgf(data: &[u8]) -> bool {
    let marks =
        data.iter().take_while(|byte| byte.is_ascii_whitespace() || b";()".contains(byte)).count();
    let (marks, rest) = data.split_at(marks);
    let closes_line = marks.windows(2).any(|pair| matches!(pair, b")\n" | b")\r"));
    let after_name = rest[name_len(rest)..].trim_ascii_start();
    closes_line || after_name.is_empty() || (after_name[0] == b'[' && !rest[0].is_ascii_lowercase())
}
