//! Where a JSON value ends, by serde_json.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use crate::input::fields::NON_NUMBERS;
use crate::input::text;

pub enum Extent {
    /// The value has this length.
    Whole(usize),
    /// The text ends first.
    Open,
    /// It is no JSON from this offset on, for this reason.
    Broken(usize, String),
}

/// That of the value with which the text starts.
pub fn of(text: &[u8]) -> Extent {
    let as_written = strictly(text);
    let Extent::Broken(at, _) = as_written else { return as_written };
    let around = &text[at.saturating_sub(1)..];
    if !around.iter().take(2).any(|byte| b"NI".contains(byte)) {
        return as_written;
    }
    let mut len = at;
    loop {
        len = text.len().min(2 * len + 64);
        match strictly(&without_non_numbers(&text[..len])) {
            // The end of the part that was tried may have cut a word in two.
            Extent::Broken(at, _)
                if at + 10 > len && is_cut_word(&text[at.saturating_sub(9)..len]) => {}
            Extent::Open => {}
            extent => return extent,
        }
        if len == text.len() {
            return Extent::Open;
        }
    }
}

fn is_cut_word(end: &[u8]) -> bool {
    NON_NUMBERS.iter().any(|word| (1..word.len()).any(|len| end.ends_with(&word.as_bytes()[..len])))
}

fn strictly(text: &[u8]) -> Extent {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    match values.next() {
        // A number may go on.
        Some(Ok(_))
            if values.byte_offset() == text.len() && !matches!(text[0], b'{' | b'[' | b'"') =>
        {
            Extent::Open
        }
        Some(Ok(_)) => Extent::Whole(values.byte_offset()),
        Some(Err(error)) if !error.is_eof() => {
            Extent::Broken(offset_of(&error, text).saturating_sub(1), flaw_of(&error))
        }
        _ => Extent::Open,
    }
}

/// The offset just after the byte at which serde_json gave up. It counts line feeds only.
pub fn offset_of(error: &serde_json::Error, text: &[u8]) -> usize {
    let line_start =
        error.line().checked_sub(2).and_then(|breaks| memchr::memchr_iter(b'\n', text).nth(breaks));
    text.len().min(line_start.map_or(0, |at| at + 1) + error.column())
}

pub fn flaw_of(error: &serde_json::Error) -> String {
    let message = error.to_string();
    message.rsplit_once(" at line ").map_or(&*message, |(flaw, _)| flaw).to_owned()
}

/// Text of the same length, with an empty string for each bare `NaN` and `Infinity`, as Python writes them.
pub fn without_non_numbers(text: &[u8]) -> Cow<'_, [u8]> {
    let mut mended = Cow::Borrowed(text);
    let mut is_in_a_string = false;
    let mut at = 0;
    while let Some(&byte) = text.get(at) {
        is_in_a_string ^= byte == b'"';
        let word = NON_NUMBERS
            .iter()
            .find(|word| !is_in_a_string && text[at..].starts_with(word.as_bytes()));
        if let Some(word) = word {
            let place = &mut mended.to_mut()[at..at + word.len()];
            place.fill(b' ');
            // The string ends where the word did, as that is the end of the value.
            place[word.len() - 2..].fill(b'"');
        }
        at += word.map_or(1 + usize::from(is_in_a_string && byte == b'\\'), |word| word.len());
    }
    mended
}

/// The key with which the text starts, and the offset of its value.
pub fn key(text: &[u8]) -> Result<(String, usize), Extent> {
    let broken = |at: usize, flaw: &str| Err(Extent::Broken(at, flaw.to_owned()));
    let len = match of(text) {
        Extent::Whole(len) if text[0] == b'"' => len,
        Extent::Whole(_) => return broken(0, "key must be a string"),
        other => return Err(other),
    };
    let written = text::decode(&text[..len]);
    let key = serde_json::from_str(&written).unwrap_or_else(|_| written.into_owned());
    match text[len..].trim_ascii_start() {
        [b':', value @ ..] if !value.trim_ascii_start().is_empty() => {
            Ok((key, text.len() - value.trim_ascii_start().len()))
        }
        [] | [b':', ..] => Err(Extent::Open),
        _ => broken(len, "expected `:`"),
    }
}

/// The members of the object with which some text starts, as far as it is valid. Each is a key, and the text
/// from its value on.
pub struct Members<'a> {
    rest: &'a [u8],
    is_at_a_value: bool,
    /// The text has ended before the object.
    pub is_open: bool,
    /// Another object stands where a comma is due, as after a line that was cut off behind a key.
    pub runs_into_an_object: bool,
}

pub fn members(text: &[u8]) -> Members<'_> {
    Members {
        rest: text.strip_prefix(b"{").unwrap_or(b"}"),
        is_at_a_value: false,
        is_open: false,
        runs_into_an_object: false,
    }
}

impl<'a> Members<'a> {
    fn advance(&mut self) -> Result<(String, &'a [u8]), Extent> {
        if std::mem::replace(&mut self.is_at_a_value, true) {
            let extent = of(self.rest);
            let Extent::Whole(len) = extent else { return Err(extent) };
            self.rest = match self.rest[len..].trim_ascii_start() {
                [b',', rest @ ..] => rest,
                [] => return Err(Extent::Open),
                rest => {
                    self.runs_into_an_object = rest.starts_with(b"{");
                    return Err(Extent::Whole(0));
                }
            };
        }
        let text = self.rest.trim_ascii_start();
        let (key, at) = key(text)?;
        self.rest = &text[at..];
        Ok((key, self.rest))
    }
}

impl<'a> Iterator for Members<'a> {
    type Item = (String, &'a [u8]);

    fn next(&mut self) -> Option<Self::Item> {
        self.advance().map_err(|end| self.is_open = matches!(end, Extent::Open)).ok()
    }
}
