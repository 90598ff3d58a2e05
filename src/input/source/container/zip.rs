//! The members of a zip. Each is unpacked by the worker that audits it.

use std::io::{self, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::input::source::entry::Body;
use crate::input::source::guard::guarded;
use crate::input::source::members::{Content, Member, Members, SMALL_MEMBER};
use crate::input::source::pipe::Pipe;
use crate::input::source::seekable::Seekable;
use crate::input::source::stream::Supply;
use crate::problem::Cause;

pub const KIND: &str = "zip archive";

type Archive = ZipArchive<Seekable>;

pub fn open(file: Seekable) -> io::Result<Archive> {
    let len = file.len;
    let archive = ZipArchive::new(file).map_err(|error| match error {
        ZipError::Io(error) => error,
        // A zip's list of members is at its end.
        _ => io::Error::other("its list of members is missing, as when a download is cut off"),
    })?;
    let mut packed = 0_u64;
    for index in 0..archive.len() {
        let member = archive.by_index_data(index)?;
        if member.encrypted() {
            return Err(Cause::Password.into());
        }
        packed = packed.saturating_add(member.compressed_size());
    }
    // Members that share their bytes can make a small file unpack to any size.
    if packed > len { Err(io::Error::other("its members overlap")) } else { Ok(archive) }
}

pub fn members(archive: Archive) -> Members {
    let count = archive.len();
    // The zip crate keeps only one member of each name.
    let lost = archive.has_duplicate_names().then_some(Err(Cause::MembersShareAName));
    let read =
        move |index| guarded(KIND, || member(&archive, index)).map_err(Cause::from).transpose();
    Box::new((0..count).filter_map(read).chain(lost))
}

/// `None` for a folder.
fn member(archive: &Archive, index: usize) -> io::Result<Option<Member>> {
    let entry = archive.by_index_data(index)?;
    // Many programs write UTF-8 without saying so.
    let name =
        String::from_utf8(entry.name_raw().to_vec()).or_else(|_| entry.name().map(String::from))?;
    let (len, archive) = (entry.size(), archive.clone());
    let content = match () {
        () if entry.is_dir() => return Ok(None),
        () if entry.is_symlink() => Content::Link,
        () => Content::File(Body::new(Some(len), move || unpack(archive, index, len))),
    };
    Ok(Some(Member { name: name.replace('\\', "/"), content }))
}

fn unpack(mut archive: Archive, index: usize, len: u64) -> io::Result<Supply> {
    if len > SMALL_MEMBER {
        let pipe =
            Pipe::fed_by(move |pipe| guarded(KIND, || pipe.forward(&mut archive.by_index(index)?)));
        return Ok(Supply::steady(pipe));
    }
    let mut bytes = Vec::with_capacity(len as usize + 1);
    guarded(KIND, || {
        match archive.by_index(index)?.take(len + 1).read_to_end(&mut bytes)? as u64 {
            read if read == len => Ok(()),
            _ => Err(io::Error::other("a member has another size than it says")),
        }
    })?;
    Ok(Supply::steady(io::Cursor::new(bytes)))
}
