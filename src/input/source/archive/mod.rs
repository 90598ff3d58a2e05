//! Tells archives and workbooks by their first bytes, and gives an archive's members in order.

mod tar;
mod zip;

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::mpsc::IntoIter;

use super::body::{Body, Unpacked, temporary_copy};
use super::guard::guarded;
use super::names;
use super::pipe::{self, Outlet, Pipe};
use super::workbook::Workbook;
use crate::problem::{Cause, Passed};

/// A member up to this size is unpacked whole, and a larger one streams.
const SMALL_MEMBER: u64 = 128 << 10;
const MEMBERS_AHEAD: usize = 64;

pub enum Container {
    Archive(Members),
    Workbook(Arc<Workbook>),
}

/// An error is the archive's own. A member's stream must be read or dropped before the next is asked for.
pub type Members = IntoIter<io::Result<Member>>;

pub struct Member {
    pub name: String,
    pub content: Content,
}

pub enum Content {
    File(Result<Body, Cause>),
    Link,
    /// Its bytes stand only under the name of this earlier member.
    HardLink(String),
}

/// The container that a file is, or else its body again.
pub fn open(name: &str, body: Body) -> io::Result<Result<Container, Body>> {
    let again = body.try_clone();
    let is_live = body.is_live();
    let unpacked = body.unpack()?;
    let start = &unpacked.start[..];
    // The last part of a split zip starts anywhere, and has the list of members.
    let may_be_a_last_part = name.ends_with(".zip") && std::str::from_utf8(start).is_err();
    Ok(Ok(match start {
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            Container::Workbook(Workbook::of_compound_file(seekable(unpacked, again)?)?)
        }
        _ if tar::is_header(start) => Container::Archive(tar::members(unpacked)),
        _ if matches!(start, [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..])
            || may_be_a_last_part =>
        {
            let file = seekable(unpacked, again)?;
            guarded(zip::KIND, || zip::open(file))?
        }
        _ => {
            return Ok(Err(
                again.unwrap_or_else(|| Body::Stream { bytes: unpacked.whole(), is_live })
            ));
        }
    }))
}

/// The file itself or, if there is none, a temporary copy that has no name.
fn seekable(unpacked: Unpacked, body: Option<Body>) -> io::Result<File> {
    if let Some(Body::File { path, .. }) = body.filter(|_| !unpacked.was_compressed) {
        return File::open(path);
    }
    temporary_copy(unpacked.whole())
}

/// Sends a member that should be `len` bytes long. An error in its bytes goes to whoever reads it.
fn send_file(
    outlet: &Outlet<Member>,
    kind: &'static str,
    name: String,
    len: u64,
    bytes: impl Read,
) -> io::Result<()> {
    let mut bytes = bytes.take(len.saturating_add(1));
    let check = |read: u64| match read.cmp(&len) {
        std::cmp::Ordering::Equal => Ok(()),
        std::cmp::Ordering::Less => Err(io::ErrorKind::UnexpectedEof.into()),
        std::cmp::Ordering::Greater => Err(io::Error::other("a member is larger than it says")),
    };
    if names::is_document(&name) {
        return outlet.send(Member { name, content: Content::File(Err(Passed::OtherFile.once())) });
    }
    if len <= SMALL_MEMBER {
        let mut whole = Vec::with_capacity(len as usize + 1);
        let read = guarded(kind, || check(bytes.read_to_end(&mut whole)? as u64));
        let body = read.map(|()| Body::Held(whole.into())).map_err(Cause::from);
        return outlet.send(Member { name, content: Content::File(body) });
    }
    let (chunks, receiver) = pipe::channel(pipe::CHUNKS_AHEAD);
    let body = Body::Stream { bytes: Box::new(Pipe::new(receiver)), is_live: false };
    outlet.send(Member { name, content: Content::File(Ok(body)) })?;
    chunks.close(guarded(kind, || check(chunks.forward(&mut bytes)?)));
    Ok(())
}
