//! Reads the simple subset of JSON that nearly all logs keep to, for the fast paths. `None` means "not
//! simple", never "invalid": the caller then leaves the decision to serde_json.

const ENDS_UNESCAPED: [bool; 256] = crate::byte_table!(0..0x20 | b'"' | b'\\');

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    #[inline]
    pub fn new(text: &'a str) -> Self {
        Cursor { text, at: 0 }
    }

    pub fn offset(&self) -> usize {
        self.at
    }

    #[inline]
    pub fn rest(&self) -> &'a str {
        self.text.get(self.at..).unwrap_or_default()
    }

    #[inline]
    pub fn bytes(&self) -> &'a [u8] {
        self.text.as_bytes().get(self.at..).unwrap_or_default()
    }

    #[inline]
    pub fn advance(&mut self, len: usize) {
        self.at += len;
    }

    /// Passes white space, and returns the byte after it.
    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        loop {
            match *self.text.as_bytes().get(self.at)? {
                b' ' | b'\n' | b'\r' | b'\t' => self.at += 1,
                byte => return Some(byte),
            }
        }
    }

    #[inline]
    pub fn take(&mut self, byte: u8) -> Option<()> {
        (self.text.as_bytes().get(self.at) == Some(&byte) || self.peek()? == byte)
            .then(|| self.at += 1)
    }

    /// Passes this text, if it comes next.
    #[inline(always)]
    pub fn take_text(&mut self, text: &str) -> Option<()> {
        starts_with(self.bytes(), text.as_bytes()).then(|| self.at += text.len())
    }

    /// One or two digits. Whatever follows is the caller's to check.
    #[inline]
    pub fn small_number(&mut self) -> Option<i16> {
        self.peek()?;
        let (value, len) = match *self.bytes() {
            [tens @ b'1'..=b'9', ones @ b'0'..=b'9', ..] => ((tens - b'0') * 10 + (ones - b'0'), 2),
            [ones @ b'0'..=b'9', ..] => (ones - b'0', 1),
            _ => return None,
        };
        self.at += len;
        Some(value.into())
    }

    /// The inside of a string with no escape.
    #[inline(always)]
    pub fn unescaped_string(&mut self) -> Option<&'a str> {
        self.take(b'"')?;
        let len = self.bytes().iter().position(|&byte| ENDS_UNESCAPED[usize::from(byte)])?;
        let inside = self.text.get(self.at..self.at + len)?;
        self.at += len + 1;
        (self.text.as_bytes()[self.at - 1] == b'"').then_some(inside)
    }

    /// A key and its colon.
    #[inline]
    pub fn key(&mut self) -> Option<&'a str> {
        let key = self.unescaped_string()?;
        self.take(b':').map(|()| key)
    }

    /// A string with no escape, a number with no exponent or a literal, as text. Null is empty.
    #[inline(always)]
    pub fn simple_scalar(&mut self) -> Option<&'a str> {
        if self.peek()? == b'"' {
            return self.unescaped_string();
        }
        let (start, bytes) = (self.at, self.bytes());
        let digits = |from: usize| {
            from + bytes[from..].iter().take_while(|byte| byte.is_ascii_digit()).count()
        };
        let sign = usize::from(bytes[0] == b'-');
        let whole = match bytes[sign..] {
            [b'0', ..] => sign + 1,
            [b'1'..=b'9', ..] => digits(sign),
            _ => {
                let literal = ["null", "true", "false"]
                    .into_iter()
                    .find(|word| bytes.starts_with(word.as_bytes()))?;
                self.at += literal.len();
                return Some(if literal == "null" { "" } else { literal });
            }
        };
        self.at += if matches!(bytes[whole..], [b'.', b'0'..=b'9', ..]) {
            digits(whole + 1)
        } else {
            whole
        };
        self.text.get(start..self.at)
    }
}

/// For a start so short that a call would cost more than comparing it.
#[inline(always)]
fn starts_with(text: &[u8], start: &[u8]) -> bool {
    let Some(text) = text.get(..start.len()) else { return false };
    match start.len() {
        4..8 => ends_agree::<4>(text, start),
        8..=16 => ends_agree::<8>(text, start),
        _ => text == start,
    }
}

#[inline(always)]
fn ends_agree<const N: usize>(one: &[u8], other: &[u8]) -> bool {
    one.first_chunk::<N>() == other.first_chunk() && one.last_chunk::<N>() == other.last_chunk()
}
