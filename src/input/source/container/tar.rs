//! The members of a tar archive, which can only be read one after another.

use std::cell::Cell;
use std::io::{self, Read};

use crate::input::source::entry::Body;
use crate::input::source::members::{Content, Members, Producer, SMALL_MEMBER, produced};
use crate::input::source::names;
use crate::problem::Cause;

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
        let target = entry.link_name_bytes().filter(|_| kind.is_hard_link());
        let target = target.map(|it| String::from_utf8_lossy(&it).into_owned());
        let is_sparse = |it: io::Result<tar::PaxExtension>| {
            it.is_ok_and(|it| it.key_bytes().starts_with(b"GNU.sparse."))
        };
        let is_pax_sparse =
            is_file && entry.pax_extensions()?.is_some_and(|mut all| all.any(is_sparse));
        let mut member = Exact(entry.by_ref().take(len));
        if is_pax_sparse {
            let cure = "pack it again without tar's --sparse";
            producer.send(
                name,
                Content::Unreadable(Cause::UnsupportedKind {
                    kind: "a sparse file in the pax format",
                    cure,
                }),
            )?;
        } else if target.is_some_and(|target| may_go_unread(&target, &name)) {
            producer.send(name, Content::LinkToUnread)?;
        } else if kind.is_symlink() || kind.is_hard_link() {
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

/// A hard link's bytes stand only under its target's name, which may be hidden or of another kind.
fn may_go_unread(target: &str, link: &str) -> bool {
    target.split('/').any(|part| names::is_clutter(part.as_bytes()))
        || names::extension(target) != names::extension(link)
}

/// Whether this is a tar archive's first header. The oldest have no mark, and only their checksum shows it.
pub fn is_header(head: &[u8]) -> bool {
    let Some(block) = head.first_chunk::<{ BLOCK as usize }>().filter(|it| it.contains(&0)) else {
        return false;
    };
    let mut summed = tar::Header::from_byte_slice(block).clone();
    let stated = summed.cksum().ok();
    summed.set_cksum();
    stated.is_some() && stated == summed.cksum().ok()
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
