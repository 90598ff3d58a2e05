//! Follows the brackets and strings of one JSON value to its end, without parsing it.

use std::ops::ControlFlow;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// The value has this length.
    Closed(usize),
    /// The data ends first.
    Open,
    /// A bracket or quote is where none can be.
    Broken,
    TooDeep,
    /// The visitor had seen enough.
    Stopped,
}

/// Scans the object or list that opens `data`; or, `within` an object, to the end of that.
/// `visit` gets each key of the outermost object, and the offset after its colon.
pub fn scan(
    data: &[u8],
    within: bool,
    max_depth: u32,
    mut visit: impl FnMut(&[u8], usize) -> ControlFlow<()>,
) -> End {
    // One bit for each open bracket, innermost lowest: 1 for an object.
    let (mut objects, mut depth) = (u128::from(within), u32::from(within));
    let (mut at, mut previous, mut string) = (0, b'[', &data[..0]);
    while let Some(&byte) = data.get(at) {
        at += 1;
        match byte {
            b' ' | b'\n' | b'\r' | b'\t' => continue,
            b'"' => {
                if !matches!(previous, b'{' | b'[' | b',' | b':') {
                    return End::Broken;
                }
                match string_len(&data[at..]) {
                    Ok(len) => (string, at) = (&data[at..at + len], at + len + 1),
                    Err(end) => return end,
                }
            }
            b'{' | b'[' => {
                if if objects & 1 == 1 {
                    previous != b':'
                } else {
                    !matches!(previous, b'[' | b',')
                } {
                    return End::Broken;
                }
                if depth == max_depth {
                    return End::TooDeep;
                }
                (objects, depth) = (objects << 1 | u128::from(byte == b'{'), depth + 1);
            }
            b'}' | b']' => {
                if depth == 0 || (objects & 1 == 1) != (byte == b'}') {
                    return End::Broken;
                }
                (objects, depth) = (objects >> 1, depth - 1);
                if depth == 0 {
                    return End::Closed(at);
                }
            }
            b':' if depth == 1 && previous == b'"' && visit(string, at).is_break() => {
                return End::Stopped;
            }
            _ => {}
        }
        previous = byte;
    }
    End::Open
}

/// The length of a string up to its closing quote. A string never holds a line break.
#[inline]
pub fn string_len(data: &[u8]) -> Result<usize, End> {
    let mut at = 0;
    loop {
        match *data.get(at).ok_or(End::Open)? {
            b'"' => return Ok(at),
            b'\n' | b'\r' => return Err(End::Broken),
            b'\\' if matches!(data.get(at + 1), Some(b'"' | b'\\')) => at += 2,
            _ => at += 1,
        }
    }
}

pub fn ignore_keys(_: &[u8], _: usize) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
