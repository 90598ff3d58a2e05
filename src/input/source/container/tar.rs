//! The members of a tar archive, which can only be read one after another.

use std::cell::Cell;
use std::io::{self, Read};

use crate::input::source::entry::Body;
use crate::input::source::members::{Content, Members, Producer, SMALL_MEMBER, produced};

const BLOCK: u64 = 512;
/// What may stand between two members. The tar crate holds a long name whole, whatever its length.
const MAX_HEADER_BYTES: u64 = 16 << 20;

pub fn members(reader: Box<dyn Read + Send>) -> Members {
    produced("tar archive", |producer| produce(reader, producer))
}

fn produce(reader: impl Read, producer: &Producer) -> io::Result<()> {
    let allowance = Cell::new(MAX_HEADER_BYTES);
    let mut archive = tar::Archive::new(Rationed(reader, &allowance));
    // This reads archives that were joined, and reads on to the checksum of a compressed one.
    archive.set_ignore_zeros(true);
    for entry in archive.entries()? {
        let mut entry = entry?;
        allowance.set(u64::MAX);
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let (kind, len) = (entry.header().entry_type(), entry.size());
        let is_file = kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse();
        let mut member = Exact(entry.by_ref().take(len));
        if kind.is_symlink() || kind.is_hard_link() {
            producer.send(name, Content::Link)?;
        } else if is_file && len <= SMALL_MEMBER {
            let mut bytes = Vec::with_capacity(len as usize);
            member.read_to_end(&mut bytes)?;
            producer.send(name, Content::File(Body::of_bytes(bytes)))?;
        } else if is_file {
            producer.stream(name, Content::File, |pipe| pipe.forward(&mut member))?;
        }
        io::copy(&mut member, &mut io::sink())?;
        allowance.set(MAX_HEADER_BYTES);
    }
    // A whole archive ends with blocks of zeros.
    let has_its_end = MAX_HEADER_BYTES - allowance.get() >= BLOCK;
    if has_its_end { Ok(()) } else { Err(io::ErrorKind::UnexpectedEof.into()) }
}

/// Fails once it has read its allowance.
struct Rationed<'a, R>(R, &'a Cell<u64>);

impl<R: Read> Read for Rationed<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.0.read(buffer)?;
        let left = self.1.get().checked_sub(len as u64);
        self.1.set(left.ok_or_else(|| io::Error::other("a header is far too long"))?);
        Ok(len)
    }
}

/// Fails if the bytes end before their limit.
struct Exact<R>(io::Take<R>);

impl<R: Read> Read for Exact<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.0.read(buffer)? {
            0 if self.0.limit() > 0 && !buffer.is_empty() => {
                Err(io::ErrorKind::UnexpectedEof.into())
            }
            len => Ok(len),
        }
    }
}
