//! Undoes the compression of a single stream.

use std::io::{self, BufRead, BufReader, Read};

use bzip2::bufread::BzDecoder;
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
            [0x1f, 0x8b, ..] => {
                named("gzip archive", Padded(Some(GzDecoder::new(buffered(stream)))))
            }
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                named("zstd archive", unzstd(stream)?)
            }
            [b'B', b'Z', b'h', b'1'..=b'9', 0x31 | 0x17, ..] => {
                named("bzip2 archive", Padded(Some(BzDecoder::new(buffered(stream)))))
            }
            [0xfd, b'7', b'z', b'X', b'Z', ..] => {
                named("xz archive", XzReader::new_mem_limit(buffered(stream), true, XZ_MEMORY_KB))
            }
            _ => break,
        });
    }
    Ok(stream)
}

type Packed = BufReader<Box<dyn Read + Send>>;

fn buffered(stream: Stream) -> Packed {
    BufReader::with_capacity(32 << 10, stream.into_reader())
}

fn unzstd(stream: Stream) -> io::Result<impl Read + Send> {
    let mut decoder = zstd::Decoder::new(stream.into_reader())?;
    // Archives made with `zstd --long` need a larger window than is allowed by default.
    decoder.window_log_max(if usize::BITS == 64 { 31 } else { 30 })?;
    Ok(decoder)
}

/// A decoder that stops at the end of one compressed stream.
trait Single: Read + Sized {
    fn packed(&mut self) -> &mut Packed;
    fn next_stream(self) -> Self;
}

impl Single for GzDecoder<Packed> {
    fn packed(&mut self) -> &mut Packed {
        self.get_mut()
    }

    fn next_stream(self) -> Self {
        GzDecoder::new(self.into_inner())
    }
}

impl Single for BzDecoder<Packed> {
    fn packed(&mut self) -> &mut Packed {
        self.get_mut()
    }

    fn next_stream(self) -> Self {
        BzDecoder::new(self.into_inner())
    }
}

/// Streams one after another. Unlike the crates' own readers of those, it passes over the zeros with
/// which tapes and some downloads pad them.
struct Padded<D>(Option<D>);

impl<D: Single> Read for Padded<D> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(decoder) = &mut self.0 {
            match decoder.read(buffer)? {
                0 if !buffer.is_empty() => {}
                len => return Ok(len),
            }
            let has_more = skip_zeros(decoder.packed())?;
            self.0 = self.0.take().filter(|_| has_more).map(D::next_stream);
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
