//! Finds the name and the value of one tag.

use std::ops::Range;

/// Inside another tag, this means that the file was cut there and another joined on.
pub const GAME_START: &[u8] = b"[Event \"";

/// Without a limit, a line of tags that never close would take quadratic time.
const MAX_QUOTES: usize = 64;
const IS_OF_A_NAME: [bool; 256] = crate::byte_table!(b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' | b'_' | b'-' | b'+' | b'#' | b'=' | b':' | b'.');
const ROSTER: [&[u8]; 7] = [b"Event", b"Site", b"Date", b"Round", b"White", b"Black", b"Result"];

/// The name, the value and the end of the `[Name "value"]` at `at`. The value is on one line.
#[inline]
pub fn read(data: &[u8], at: usize) -> Option<(Range<usize>, Range<usize>, usize)> {
    let name_start = after(data, at + 1, is_blank);
    let name = name_start..after(data, name_start, |&byte| IS_OF_A_NAME[usize::from(byte)]);
    let start = after(data, name.end, is_blank);
    let (value, end) = match data.get(start)? {
        _ if name.is_empty() => return None,
        b'"' => quoted(data, start + 1)?,
        // A remark in square brackets looks the same, so this must be a usual tag or follow another.
        _ if start > name.end
            && (ROSTER.contains(&&data[name.clone()])
                || data[..at].trim_ascii_end().ends_with(b"]")) =>
        {
            unquoted(data, start)?
        }
        _ => return None,
    };
    Some((name, value, end))
}

/// Quotes and backslashes inside a value often go unescaped, so it ends only at `"]`.
#[inline]
fn quoted(data: &[u8], start: usize) -> Option<(Range<usize>, usize)> {
    let mut escaped_end = None;
    for end in memchr::memchr3_iter(b'"', b'\n', b'\r', &data[start..])
        .map(|at| start + at)
        .take(MAX_QUOTES)
    {
        if data[end] != b'"' || data[..=end].ends_with(GAME_START) {
            break;
        }
        let bracket = after(data, end + 1, is_blank);
        if data.get(bracket) == Some(&b']') {
            let backslashes =
                data[start..end].iter().rev().take_while(|&&byte| byte == b'\\').count();
            escaped_end = Some((start..end, bracket + 1));
            if backslashes.is_multiple_of(2) {
                break;
            }
        }
    }
    escaped_end
}

fn unquoted(data: &[u8], start: usize) -> Option<(Range<usize>, usize)> {
    let end = after(data, start, |byte| !b"[]\"\n\r".contains(byte));
    // Curly quotes are a word processor's, and no part of the value.
    let value = &data[start..end];
    let inside = value.strip_prefix("“".as_bytes()).and_then(|it| it.strip_suffix("”".as_bytes()));
    let margin = inside.map_or(0, |_| "“".len());
    (data.get(end) == Some(&b']')).then_some((start + margin..end - margin, end + 1))
}

#[inline]
fn after(data: &[u8], from: usize, test: impl Fn(&u8) -> bool) -> usize {
    from + data[from..].iter().take_while(|byte| test(byte)).count()
}

/// 0xc2 and 0xa0 are the two bytes of a no-break space.
fn is_blank(byte: &u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, 0xc2 | 0xa0)
}
