//! The one place that opens input. It unpacks, turns UTF-16 into UTF-8 and refuses what is no text.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::container::Kind;
use super::entry::Body;
use super::names::DATABASE;
use super::stream::{Stream, Supply};
use super::unpack::unpack;
use crate::input::text;
use crate::problem::Cause;

pub struct Opened {
    pub stream: Stream,
    /// A byte-order mark or UTF-16 has settled the encoding of the whole file.
    pub is_utf8: bool,
}

/// A sheet, which is UTF-8 already.
pub fn open_sheet(body: Body) -> Result<Opened, Cause> {
    Ok(Opened { stream: body.open()?, is_utf8: true })
}

pub fn open_unpacked(body: Body) -> std::io::Result<Stream> {
    let mut stream = body.open()?;
    // Only whole lines of text can be told from the start of an archive or of UTF-16.
    let is_text = |head: &[u8]| {
        head.len() > 4 && head.contains(&b'\n') && head.iter().all(|&byte| byte >= b'\t')
    };
    while !stream.has_whole_head() && !is_text(stream.head()) {
        stream.extend_head();
    }
    unpack(stream)
}

pub fn open(body: Body) -> Result<Opened, Cause> {
    let mut stream = open_unpacked(body)?;
    if let Some(cause) = known_binary(stream.head()) {
        return Err(cause);
    }
    let wide = utf16(stream.head());
    let is_utf8 = wide.is_some() || stream.head().starts_with(text::BOM);
    if wide.is_some() {
        let decoder = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .encoding(wide)
            .build(stream.into_reader());
        stream = Stream::new(Supply::steady(decoder));
    }
    match stream.error() {
        Some(error) if stream.head().is_empty() => Err(error.into()),
        _ if is_binary(stream.head()) => Err(Cause::Binary),
        _ => Ok(Opened { stream, is_utf8 }),
    }
}

fn utf16(head: &[u8]) -> Option<&'static Encoding> {
    match head {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, 1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, 0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => None,
    }
}

fn known_binary(head: &[u8]) -> Option<Cause> {
    let (kind, cure) = match head {
        _ if Kind::of_head(head).is_some() => {
            ("an archive or a workbook under another extension", "name it as a path to read it")
        }
        [b'R', b'a', b'r', b'!', 0x1a, ..] | [b'7', b'z', 0xbc, 0xaf, ..] => {
            ("a 7z or RAR archive", "unpack it, or pack it as zip or tar")
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => ("text in UTF-32", "save it as UTF-8"),
        _ if head.starts_with(b"SQLite format 3") => return Some(DATABASE),
        _ => return None,
    };
    Some(Cause::UnsupportedKind { kind, cure })
}

/// Text has next to no control characters. Exports and crashes pad it with NULs, but it is not all NULs.
fn is_binary(head: &[u8]) -> bool {
    if !head.is_empty() && head.iter().all(|&byte| byte == 0) {
        return true;
    }
    let sample = &head[..head.len().min(512)];
    let controls = sample
        .iter()
        .map(|byte| u16::from(matches!(byte, 1..=8 | 0x0e..=0x19 | 0x1c..=0x1f)))
        .sum::<u16>();
    let damaged_log = matches!(head[text::padding(head)..], [b'{', b'"', ..] | [b'(', b';', ..]);
    controls >= 3 && usize::from(controls) * 25 > sample.len() && !damaged_log
}
