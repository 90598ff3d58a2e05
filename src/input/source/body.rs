//! Opens a file's bytes, undoes their compression and decodes them.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::guard::guarded;
use super::gzip::Gzip;
use super::pipe::Pipe;
use super::window::Window;
use crate::input::text;
use crate::limits::MAX_UNPACKED_BYTES;
use crate::problem::Cause;

/// Enough to know a file's kind by: the first header of a tar archive.
const START: usize = 512;
/// A download may be compressed again, but not without end.
const MAX_LAYERS: usize = 3;
/// Enough for `xz -9`.
const XZ_MEMORY_KB: u32 = 96 << 10;

pub type Bytes = Box<dyn Read + Send>;

/// Bytes that have not been opened yet, so that any worker can do it.
pub enum Body {
    File {
        path: PathBuf,
        len: u64,
        progress: Arc<AtomicU64>,
    },
    Held(Arc<[u8]>),
    /// A temporary copy of a stream.
    Copy(Arc<File>),
    /// It can be read only once. A live one may pause for any length of time, as `tail -f` does.
    Stream {
        bytes: Bytes,
        is_live: bool,
    },
}

/// Bytes whose start can be looked at.
pub struct Unpacked {
    pub start: Vec<u8>,
    rest: Bytes,
    pub was_compressed: bool,
}

impl Body {
    /// Before unpacking. A stream has none.
    pub fn len(&self) -> Option<u64> {
        match self {
            Body::File { len, .. } => Some(*len),
            Body::Held(bytes) => Some(bytes.len() as u64),
            Body::Copy(_) | Body::Stream { .. } => None,
        }
    }

    pub fn is_live(&self) -> bool {
        matches!(self, Body::Stream { is_live: true, .. })
    }

    /// Makes a stream readable more than once.
    pub fn copy_of(stream: impl Read) -> io::Result<Body> {
        Ok(Body::Copy(Arc::new(temporary_copy(stream)?)))
    }

    pub fn try_clone(&self) -> Option<Body> {
        match self {
            Body::File { path, len, progress } => {
                Some(Body::File { path: path.clone(), len: *len, progress: progress.clone() })
            }
            Body::Held(bytes) => Some(Body::Held(bytes.clone())),
            Body::Copy(file) => Some(Body::Copy(file.clone())),
            Body::Stream { .. } => None,
        }
    }

    pub(super) fn unpack(self) -> io::Result<Unpacked> {
        let mut unpacked = Unpacked::new(match self {
            Body::File { path, len, progress } => {
                Box::new(Watched { file: File::open(path)?, len, read: 0, progress })
            }
            Body::Held(bytes) => Box::new(Cursor::new(bytes)),
            Body::Copy(file) => {
                (&*file).rewind()?;
                Box::new(file)
            }
            Body::Stream { bytes, .. } => bytes,
        });
        for _ in 0..MAX_LAYERS {
            let decoder = match unpacked.start[..] {
                [0x1f, 0x8b, ..] => named("gzip archive", Gzip::new(unpacked.whole())),
                [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                    let mut decoder = zstd::Decoder::new(unpacked.whole())?;
                    // `zstd --long` needs a larger window than is allowed by default.
                    decoder.window_log_max(if usize::BITS == 64 { 31 } else { 30 })?;
                    named("zstd archive", decoder)
                }
                [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => {
                    named("bzip2 archive", bzip2::read::MultiBzDecoder::new(unpacked.whole()))
                }
                [0xfd, b'7', b'z', b'X', b'Z', ..] => {
                    let packed = io::BufReader::new(unpacked.whole());
                    named(
                        "xz archive",
                        lzma_rust2::XzReader::new_mem_limit(packed, true, XZ_MEMORY_KB),
                    )
                }
                _ => break,
            };
            unpacked = Unpacked { was_compressed: true, ..Unpacked::new(decoder) };
        }
        Ok(unpacked)
    }

    /// Its text, in the encoding that a byte-order mark gives, or else in the stated one. With neither, its
    /// bytes pass as they are.
    pub fn open(self, stated: Option<&'static Encoding>) -> io::Result<Window> {
        let is_live = self.is_live();
        let unpacked = self.unpack()?;
        let encoding = Encoding::for_bom(&unpacked.start).map(|(marked, _)| marked).or(stated);
        if let Some(cause) = super::policy::unsupported_by_start(&unpacked.start) {
            return Err(cause.into());
        }
        // Text that is marked as UTF-8 passes as it is too, so that a bad byte in it is not replaced unseen.
        let text = DecodeReaderBytesBuilder::new()
            .encoding(encoding.filter(|_| !unpacked.start.starts_with(text::BOM)))
            .utf8_passthru(true)
            .strip_bom(true)
            .build(unpacked.whole());
        let mut window = Window::new(
            if is_live { Box::new(Pipe::live(text)) } else { Box::new(text) },
            encoding,
        );
        window.is_live = is_live;
        Ok(window)
    }
}

impl Unpacked {
    fn new(mut bytes: Bytes) -> Unpacked {
        let mut start = Vec::new();
        let mut chunk = [0; 8 * START];
        // A live pipe may give no more for a long time, and a line of text is no archive.
        let is_text = |start: &[u8]| start.contains(&b'\n') && start.iter().all(|&it| it >= b'\t');
        while start.len() < START && !(start.len() > 4 && is_text(&start)) {
            match bytes.read(&mut chunk) {
                Ok(0) => break,
                Ok(len) => start.extend_from_slice(&chunk[..len]),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    bytes = Box::new(Failed(error.into()));
                    break;
                }
            }
        }
        Unpacked { start, rest: bytes, was_compressed: false }
    }

    pub fn whole(self) -> Bytes {
        Box::new(Cursor::new(self.start).chain(self.rest))
    }
}

/// A file that has no name.
pub fn temporary_copy(stream: impl Read) -> io::Result<File> {
    let mut copy = tempfile::tempfile().map_err(|error| {
        io::Error::other(format!("no temporary copy can be made in TMPDIR: {error}"))
    })?;
    if io::copy(&mut stream.take(MAX_UNPACKED_BYTES + 1), &mut copy)? > MAX_UNPACKED_BYTES {
        return Err(Cause::CopyTooLarge.into());
    }
    copy.rewind().map(|()| copy)
}

/// Gives its error once the bytes that came before it have been read.
struct Failed(Cause);

impl Read for Failed {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(self.0.clone().into())
    }
}

/// A file that must not shrink while it is read.
struct Watched {
    file: File,
    len: u64,
    read: u64,
    progress: Arc<AtomicU64>,
}

impl Read for Watched {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.file.read(buffer)?;
        self.read += len as u64;
        self.progress.fetch_add(len as u64, Relaxed);
        let is_at_end = len == 0 && !buffer.is_empty();
        let has_grown = self.len > 0 && self.read > self.len;
        if is_at_end
            && (self.read < self.len || has_grown && self.file.metadata()?.len() < self.read)
        {
            return Err(Cause::Shrank.into());
        }
        Ok(len)
    }
}

fn named(kind: &'static str, decoder: impl Read + Send + 'static) -> Bytes {
    Box::new(Named(kind, decoder))
}

/// Says in a decoder's errors which kind of archive they are about.
struct Named<R>(&'static str, R);

impl<R: Read> Read for Named<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        guarded(self.0, || self.1.read(buffer))
    }
}
