//! Undoes the compression of a single stream.

use std::io::{self, BufRead, BufReader, Read};

use bzip2::bufread::MultiBzDecoder;
use flate2::bufread::GzDecoder;
use lzma_rust2::XzReader;

use super::guard::guarded;
use super::stream::{Stream, Supply};

/// A stream may be compressed again, as a download can be, but not without end.
const LAYERS: usize = 3;
/// Enough for `xz -9`.
const XZ_MEMORY_KB: u32 = 96 << 10;

pub fn unpack(mut stream: Stream) -> io::Result<Stream> {
    for _ in 0..LAYERS {
        stream = Stream::new(match stream.head() {
            [0x1f, 0x8b, ..] => named("gzip archive", Gzip(Some(GzDecoder::new(buffered(stream))))),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                named("zstd archive", unzstd(stream)?)
            }
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => {
                named("bzip2 archive", MultiBzDecoder::new(buffered(stream)))
            }
            [0xfd, b'7', b'z', b'X', b'Z', ..] => {
                named("xz archive", XzReader::new_mem_limit(buffered(stream), true, XZ_MEMORY_KB))
            }
            _ => break,
        });
    }
    Ok(stream)
}

fn buffered(stream: Stream) -> BufReader<Box<dyn Read + Send>> {
    BufReader::with_capacity(32 << 10, stream.into_reader())
}

fn unzstd(stream: Stream) -> io::Result<impl Read + Send> {
    let mut decoder = zstd::Decoder::new(stream.into_reader())?;
    // Archives made with `zstd --long` need a larger window than is allowed by default.
    decoder.window_log_max(if usize::BITS == 64 { 31 } else { 30 })?;
    Ok(decoder)
}

/// gzip members one after another. Unlike flate2's own reader of those, it passes over the zeros with
/// which tapes and some downloads pad them.
struct Gzip<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for Gzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            match member.read(buffer)? {
                0 if !buffer.is_empty() => {}
                len => return Ok(len),
            }
            let has_more = skip_zeros(member.get_mut())?;
            self.0 = self.0.take().filter(|_| has_more).map(|it| GzDecoder::new(it.into_inner()));
        }
        Ok(0)
    }
}

/// Says whether anything follows the zeros.
fn skip_zeros(reader: &mut impl BufRead) -> io::Result<bool> {
    loop {
        let ahead = reader.fill_buf()?;
        match ahead.iter().take_while(|&&byte| byte == 0).count() {
            0 => return Ok(!ahead.is_empty()),
            zeros => reader.consume(zeros),
        }
    }
}

fn named(kind: &'static str, decoder: impl Read + Send + 'static) -> Supply {
    Supply::steady(Named(kind, decoder))
}

/// Says in a decoder's errors which kind of archive they are about.
struct Named<R>(&'static str, R);

impl<R: Read> Read for Named<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        guarded(self.0, || self.1.read(buffer))
    }
}
