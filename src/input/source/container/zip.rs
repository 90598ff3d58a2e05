//! The members of a zip. Each is unpacked by the worker that audits it.

use std::io::{self, Read, Seek, SeekFrom};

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
    let archive = ZipArchive::new(file.clone()).map_err(|error| match error {
        ZipError::Io(error) => error,
        // A zip's list of members is at its end.
        _ => io::Error::other("its list of members is missing, as when a download is cut off"),
    })?;
    // The zip crate takes whatever stands before the last whole zip in a file for a prefix.
    if archive.offset() != 0 {
        return Err(io::Error::other(
            "its list of members covers only a part of it, as when it is cut off or zips are joined",
        ));
    }
    let (mut packed, mut last_listed) = (0_u64, None);
    for index in 0..archive.len() {
        let member = archive.by_index_data(index)?;
        if member.encrypted() {
            return Err(Cause::Password.into());
        }
        packed = packed.saturating_add(member.compressed_size());
        last_listed = last_listed.max(Some(member.central_header_start()));
    }
    if !archive.has_duplicate_names() && list_goes_on(file, last_listed)? {
        return Err(io::Error::other(
            "it has more members than it says, as when over 65,535 are packed without Zip64",
        ));
    }
    // Members that share their bytes can make a small file unpack to any size.
    if packed > len { Err(io::Error::other("its members overlap")) } else { Ok(archive) }
}

/// Whether the list of members has another entry after the one at this offset, or has one at all. The zip
/// crate reads only as many as the archive's count says.
fn list_goes_on(mut file: Seekable, last: Option<u64>) -> io::Result<bool> {
    const FIXED_PART: usize = 46;
    let (mut entry, mut signature) = ([0; FIXED_PART], [0; 4]);
    let Some(last) = last else {
        file.rewind()?;
        return file.read_exact(&mut signature).map(|()| signature == *b"PK\x03\x04");
    };
    file.seek(SeekFrom::Start(last))?;
    file.read_exact(&mut entry)?;
    // The lengths of its name, its extra field and its comment.
    let rest = [28, 30, 32].map(|at| i64::from(u16::from_le_bytes([entry[at], entry[at + 1]])));
    file.seek(SeekFrom::Current(rest.iter().sum()))?;
    file.read_exact(&mut signature).map(|()| signature == *b"PK\x01\x02")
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
        () if !zip::SUPPORTED_COMPRESSION_METHODS.contains(&entry.compression()) => {
            Content::Unreadable(Cause::UnsupportedKind {
                kind: "packed by a method that is not read",
                cure: "pack the zip again with Deflate, the usual one",
            })
        }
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
