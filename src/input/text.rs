//! Small tools for text as people save it.

use std::borrow::Cow;

pub const BOM: &[u8] = b"\xef\xbb\xbf";

/// Stands between the cells of a row.
pub const CELL_GAP: u8 = 0x1f;

/// The text of bytes, with U+FFFD for any that are not UTF-8.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

/// Drops the spaces round a value, and the NULs with which fixed-width exports pad it.
#[inline]
pub fn trim(value: &str) -> &str {
    match value.as_bytes() {
        [b'!'..=b'~'] | [b'!'..=b'~', .., b'!'..=b'~'] => value,
        _ => trim_padded(value),
    }
}

#[inline(never)]
fn trim_padded(value: &str) -> &str {
    if value.trim().is_empty() {
        ""
    } else {
        value.trim_matches([' ', '\0', '\u{a0}', '\u{3000}', '\u{feff}'])
    }
}

/// The trimmed value, unless nothing is left.
#[inline]
pub fn present(value: Cow<'_, str>) -> Option<Cow<'_, str>> {
    let trimmed = match value {
        Cow::Borrowed(text) => Cow::Borrowed(trim(text)),
        Cow::Owned(text) => Cow::Owned(trim_owned(text)),
    };
    (!trimmed.is_empty()).then_some(trimmed)
}

#[inline(never)]
fn trim_owned(text: String) -> String {
    trim(&text).to_owned()
}

/// The length of what may stand between records and means nothing: white space, byte-order marks,
/// NULs and the end-of-file mark of DOS.
#[inline]
pub fn padding(data: &[u8]) -> usize {
    let mut rest = data;
    while let [b' ' | b'\t'..=b'\r' | 0 | 0x1a, tail @ ..] | [0xef, 0xbb, 0xbf, tail @ ..] = rest {
        rest = tail;
    }
    data.len() - rest.len()
}

/// Where the first line ends, before its line break. `None` if more of it may follow.
pub fn line_end(data: &[u8], last: bool) -> Option<usize> {
    memchr::memchr2(b'\n', b'\r', data).or(last.then_some(data.len()))
}

/// The offset of every line but the first. CRLF counts as one line break.
pub fn later_lines(data: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr2_iter(b'\n', b'\r', data)
        .filter(|&at| !data[at..].starts_with(b"\r\n"))
        .map(|at| at + 1)
}

pub fn line_breaks(data: &[u8]) -> u64 {
    let lone_returns =
        memchr::memchr_iter(b'\r', data).filter(|&at| data.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', data).count() + lone_returns.count()) as u64
}

/// Every line, without its line break.
pub fn lines(data: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::once(0).chain(later_lines(data)).map(|start| first_line(&data[start..]))
}

pub fn first_line(data: &[u8]) -> &[u8] {
    &data[..line_end(data, true).unwrap_or(data.len())]
}

/// The fence of a Markdown code block, which comes along when a log is copied from a chat.
pub fn is_fence(line: &[u8]) -> bool {
    line.strip_prefix(b"```")
        .is_some_and(|language| language.trim_ascii().iter().all(u8::is_ascii_alphanumeric))
}

/// The digits of a whole number with no sign and no leading zero. It may end in `.0`.
pub fn whole_number(text: &str) -> Option<&str> {
    if let [b'0'..=b'9'] | [b'1'..=b'9', b'0'..=b'9'] = text.as_bytes() {
        return Some(text);
    }
    let (digits, fraction) = text.split_once('.').unwrap_or((text, "0"));
    let is_made_of = |part: &str, highest: u8| {
        !part.is_empty() && part.bytes().all(|b| (b'0'..=highest).contains(&b))
    };
    (is_made_of(digits, b'9') && is_made_of(fraction, b'0')).then(|| {
        match digits.trim_start_matches('0') {
            "" => "0",
            digits => digits,
        }
    })
}

/// A size, coordinate or turn. One this small loses nothing in a spreadsheet's `6E+00` either.
#[inline]
pub fn small_number(text: &str) -> Option<u32> {
    match *text.as_bytes() {
        [ones @ b'0'..=b'9'] => Some((ones - b'0').into()),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => {
            Some((10 * (tens - b'0') + (ones - b'0')).into())
        }
        _ => longer_number(text),
    }
}

fn longer_number(text: &str) -> Option<u32> {
    let in_exponent_form = || {
        let value = text
            .parse::<f64>()
            .ok()
            .filter(|_| text.contains(['e', 'E']) && !text.starts_with(['-', '+']))?;
        (value.fract() == 0.0).then_some(value as u32)
    };
    whole_number(text).map(|digits| digits.parse().unwrap_or(u32::MAX)).or_else(in_exponent_form)
}

/// What a spreadsheet shows where a formula has failed.
#[inline]
pub fn is_an_error_value(written: &str) -> bool {
    const ERRORS: &str = "#N/A #REF! #VALUE! #NAME? #DIV/0! #NUM! #NULL! #SPILL! #CALC! #ERROR! #BUSY! #FIELD! \
        #BLOCKED! #CONNECT! #UNKNOWN! #EXTERNAL! #PYTHON! #GETTING_DATA";
    match written.as_bytes() {
        [b'#', ..] => ERRORS.split(' ').any(|error| error == written),
        // LibreOffice numbers most of its own.
        [b'E', b'r', b'r', b':', b'5', b'0'..=b'9', b'0'..=b'9'] => true,
        _ => false,
    }
}
