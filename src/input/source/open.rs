//! The one place that opens input. It unpacks, turns UTF-16 into UTF-8 and refuses what is no text.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

use super::Input;
use super::stream::Stream;
use crate::input::text;
use crate::problem::{Cause, describe};

/// The format and a CSV header must show within this many bytes.
const HEAD: usize = 64 << 10;
/// An archive may hold an archive, as when a download was compressed again, but not without end.
const LAYERS: usize = 3;

pub struct Opened {
    pub stream: Stream,
    /// A byte-order mark or UTF-16 has settled the encoding of the whole file.
    pub is_utf8: bool,
}

/// Opens an input. `progress` counts the bytes read from it, before unpacking.
pub fn open(input: &Input, progress: &Arc<AtomicU64>) -> Result<Opened, Cause> {
    let progress = Arc::clone(progress);
    let reader: Box<dyn Read + Send> = match input {
        Input::Stdin => Box::new(Counted(io::stdin(), progress)),
        Input::File(path) => Box::new(Counted(File::open(path)?, progress)),
    };
    unpack(reader)
}

pub fn unpack(reader: Box<dyn Read + Send>) -> Result<Opened, Cause> {
    let mut stream = Stream::new(reader, HEAD);
    for _ in 0..LAYERS {
        let unpacked: Box<dyn Read + Send> = match stream.head() {
            [0x1f, 0x8b, ..] => {
                Box::new(Archive("gzip", flate2::read::MultiGzDecoder::new(stream.into_reader())))
            }
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Box::new(Archive("zstd", unzstd(stream.into_reader())?))
            }
            _ => break,
        };
        stream = Stream::new(unpacked, HEAD);
    }
    if let Some(cause) = known_binary(stream.head()) {
        return Err(cause);
    }
    let wide = utf16(stream.head());
    let is_utf8 = wide.is_some() || stream.head().starts_with(text::BOM);
    if wide.is_some() {
        let decoder = encoding_rs_io::DecodeReaderBytesBuilder::new()
            .encoding(wide)
            .build(stream.into_reader());
        stream = Stream::new(Box::new(decoder), HEAD);
    }
    match stream.error() {
        Some(error) if stream.head().is_empty() => Err(error.into()),
        _ if is_binary(stream.head()) => Err(Cause::Binary),
        _ => Ok(Opened { stream, is_utf8 }),
    }
}

fn unzstd(reader: Box<dyn Read + Send>) -> io::Result<impl Read + Send> {
    let mut decoder = zstd::Decoder::new(reader)?;
    // Archives made with `zstd --long` need a larger window than is allowed by default.
    decoder.window_log_max(if usize::BITS == 64 { 31 } else { 30 })?;
    Ok(decoder)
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
        [b'P', b'K', 3, 4, ..] => (
            "a spreadsheet workbook or a zip archive",
            "save the sheet as CSV, or unpack the archive",
        ),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => ("a spreadsheet workbook", "save the sheet as CSV"),
        [0xfd, b'7', b'z', b'X', b'Z', ..]
        | [b'B', b'Z', b'h', b'1'..=b'9', b'1', ..]
        | [b'7', b'z', 0xbc, 0xaf, ..] => {
            ("an archive", "only gzip and zstd archives are read, so unpack this one first")
        }
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => ("text in UTF-32", "save it as UTF-8"),
        _ if head.starts_with(b"SQLite format 3") => {
            ("a database", "export the games as CSV or JSON")
        }
        _ if head.get(257..263).is_some_and(|mark| mark == b"ustar\0" || mark == b"ustar ")
            && head.contains(&0) =>
        {
            ("a tar archive", "unpack it and audit the folder")
        }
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

struct Counted<R>(R, Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&len| _ = self.1.fetch_add(len as u64, Relaxed))
    }
}

/// Says in a decoder's errors which kind of archive they are about.
struct Archive<R>(&'static str, R);

impl<R: Read> Read for Archive<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.read(buffer).map_err(|error| match error.kind() {
            io::ErrorKind::Interrupted => error,
            io::ErrorKind::UnexpectedEof => {
                io::Error::other(format!("the {} archive is cut off", self.0))
            }
            _ => io::Error::other(format!(
                "the {} archive is damaged ({})",
                self.0,
                describe(&error)
            )),
        })
    }
}
