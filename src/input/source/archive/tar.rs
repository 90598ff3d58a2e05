//! The members of a tar archive.

use std::cell::Cell;
use std::io::{self, Read};

use super::{Content, Member, Members, send_file};
use crate::input::source::body::Unpacked;
use crate::input::source::pipe::{Outlet, produced};
use crate::problem::Cause;

const KIND: &str = "tar archive";
const BLOCK: usize = 512;
/// What may stand between two members. The tar crate holds a long name whole, whatever its length.
const MAX_HEADER_BYTES: u64 = 16 << 20;
const SPARSE: Cause = Cause::UnsupportedKind {
    kind: "a sparse file in the pax format",
    cure: "pack it again without tar's --sparse",
};

/// Whether this is a tar archive's first header. The oldest have no mark, and only their checksum shows it.
pub fn is_header(start: &[u8]) -> bool {
    if start.contains(&0) && matches!(start.get(257..263), Some(b"ustar\0" | b"ustar ")) {
        return true;
    }
    let Some(block) = start.first_chunk::<BLOCK>().filter(|it| it.contains(&0)) else {
        return false;
    };
    let mut summed = tar::Header::from_byte_slice(block).clone();
    let stated = summed.cksum().ok();
    summed.set_cksum();
    stated.is_some() && stated == summed.cksum().ok()
}

pub fn members(mut archive: Unpacked) -> Members {
    // The tar crate refuses the header of a volume's label, which gives no size.
    if archive.start.len() >= BLOCK && archive.start[156] == b'V' {
        archive.start.drain(..BLOCK);
    }
    produced(KIND, super::MEMBERS_AHEAD, |outlet| produce(archive.whole(), outlet)).into_iter()
}

fn produce(reader: impl Read, outlet: &Outlet<Member>) -> io::Result<()> {
    let allowance = Cell::new(MAX_HEADER_BYTES);
    let mut archive = tar::Archive::new(Rationed(reader, &allowance));
    // This reads archives that were joined, and reads on to the checksum of a compressed one.
    archive.set_ignore_zeros(true);
    for entry in archive.entries()? {
        let mut entry = entry?;
        allowance.set(u64::MAX);
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let kind = entry.header().entry_type();
        let is_file = kind.is_file() || kind.is_contiguous() || kind.is_gnu_sparse();
        let target =
            String::from_utf8_lossy(&entry.link_name_bytes().unwrap_or_default()).into_owned();
        let is_sparse = |it: io::Result<tar::PaxExtension>| {
            it.is_ok_and(|it| it.key_bytes().starts_with(b"GNU.sparse."))
        };
        if is_file && entry.pax_extensions()?.is_some_and(|mut all| all.any(is_sparse)) {
            outlet.send(Member { name, content: Content::File(Err(SPARSE)) })?;
        } else if is_file {
            send_file(outlet, KIND, name, entry.size(), &mut entry)?;
        } else if kind.is_hard_link() {
            outlet.send(Member { name, content: Content::HardLink(target) })?;
        } else if kind.is_symlink() {
            outlet.send(Member { name, content: Content::Link })?;
        }
        io::copy(&mut entry, &mut io::sink())?;
        allowance.set(MAX_HEADER_BYTES);
    }
    // A whole archive ends with blocks of zeros.
    let has_its_end = MAX_HEADER_BYTES - allowance.get() >= BLOCK as u64;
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
