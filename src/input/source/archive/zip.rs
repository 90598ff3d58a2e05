//! The members of a zip. The zip crate trusts the list at the file's end, so that is first held against the
//! contents.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};

use zip::ZipArchive;
use zip::result::ZipError;

use super::{Container, Content, Member, send_file};
use crate::input::source::guard::guarded;
use crate::input::source::pipe::{Outlet, produced};
use crate::input::source::policy::SPLIT_ZIP;
use crate::input::source::rotation;
use crate::input::source::workbook::{Workbook, Zip};
use crate::problem::Cause;

pub const KIND: &str = "zip archive";
/// What may follow a member's bytes: their checksum and sizes.
const MAX_TRAILER: u64 = 24;
const OTHER_METHOD: Cause = Cause::UnsupportedKind {
    kind: "packed by a method that is not read",
    cure: "pack the zip again with Deflate, the usual one",
};

pub fn open(mut file: File) -> io::Result<Container> {
    if is_a_last_part(&mut file).unwrap_or(false) {
        return Err(SPLIT_ZIP.into());
    }
    let mut archive =
        ZipArchive::new(BufReader::new(file.try_clone()?)).map_err(|error| match error {
            ZipError::Io(error) => error,
            _ => io::Error::other("its list of members is missing, as when a download is cut off"),
        })?;
    // The zip crate keeps only one member of each name.
    let flaw = match archive.has_duplicate_names() {
        true => Err(Cause::MembersShareAName.into()),
        false => verify(&archive, &mut file)?,
    };
    if let Some(format) = Workbook::format_of(&mut archive) {
        return Ok(Container::Workbook(flaw.and_then(|()| Workbook::of_zip(archive, format))?));
    }
    let members =
        produced(KIND, super::MEMBERS_AHEAD, move |outlet| send_members(archive, outlet).and(flaw));
    Ok(Container::Archive(members.into_iter()))
}

fn is_a_last_part(file: &mut File) -> io::Result<bool> {
    let mut end = [0; 22];
    file.seek(SeekFrom::End(-22))?;
    file.read_exact(&mut end)?;
    Ok(end.starts_with(b"PK\x05\x06") && !matches!(end[4..6], [0, 0] | [0xff, 0xff]))
}

/// Checks that the listed members fill the archive, each under its own name. The outer error is one after
/// which no member can be trusted.
fn verify(archive: &Zip, file: &mut File) -> io::Result<io::Result<()>> {
    let mut members = Vec::with_capacity(archive.len());
    let mut agrees = true;
    for index in 0..archive.len() {
        let member = archive.by_index_data(index)?;
        if member.encrypted() {
            return Err(Cause::Password.into());
        }
        let (listed_name, _) = read_header(file, member.central_header_start(), 46, 28)?;
        let (own_name, bytes_start) = read_header(file, member.header_start(), 30, 26)?;
        agrees &= own_name == listed_name;
        members.push((member.header_start(), bytes_start.saturating_add(member.compressed_size())));
    }
    members.sort_unstable();
    members.push((archive.central_directory_start(), u64::MAX));
    let mut end = 0;
    for (start, next_end) in members {
        // Members that share their bytes can make a small file unpack to any size.
        let gap = start.checked_sub(end).ok_or_else(|| io::Error::other("its members overlap"))?;
        agrees &= gap <= MAX_TRAILER;
        end = next_end;
    }
    let flaw =
        "its list of members disagrees with its contents, as when it is cut off or zips are joined";
    Ok(if agrees { Ok(()) } else { Err(io::Error::other(flaw)) })
}

/// The name in a header, and where its extra field ends. The lengths of both stand at `lengths_at`.
fn read_header(
    file: &mut File,
    start: u64,
    fixed_len: usize,
    lengths_at: usize,
) -> io::Result<(Vec<u8>, u64)> {
    let mut reader = BufReader::with_capacity(256, file);
    reader.seek(SeekFrom::Start(start))?;
    let mut fixed = vec![0; fixed_len];
    reader.read_exact(&mut fixed)?;
    let [name_len, extra_len] = [lengths_at, lengths_at + 2]
        .map(|at| usize::from(u16::from_le_bytes([fixed[at], fixed[at + 1]])));
    let mut name = vec![0; name_len];
    reader.read_exact(&mut name)?;
    Ok((name, start + (fixed_len + name_len + extra_len) as u64))
}

fn send_members(mut archive: Zip, outlet: &Outlet<Member>) -> io::Result<()> {
    let mut members = Vec::with_capacity(archive.len());
    for index in 0..archive.len() {
        let member = archive.by_index_data(index)?;
        // Many programs write UTF-8 without saying so.
        let name = String::from_utf8(member.name_raw().to_vec())
            .or_else(|_| member.name().map(String::from))?;
        members.extend((!member.is_dir()).then(|| (name.replace('\\', "/"), index)));
    }
    rotation::gather(&mut members, |(name, _)| name.clone());
    for (name, index) in members {
        let listed = archive.by_index_data(index)?;
        let is_link = listed.is_symlink();
        let opened = match zip::SUPPORTED_COMPRESSION_METHODS.contains(&listed.compression()) {
            true => guarded(KIND, || Ok(archive.by_index(index)?)).map_err(Cause::from),
            false => Err(OTHER_METHOD),
        };
        match opened {
            Ok(link) if is_link => {
                // One changed bit marks a log as a link.
                let is_a_path = io::read_to_string(link.take(4096))
                    .is_ok_and(|it| !it.contains(['\n', '{', ';']));
                let damage = Cause::ContainerDamaged {
                    kind: KIND,
                    flaw: "a file is listed as a link".into(),
                };
                let content = if is_a_path { Content::Link } else { Content::File(Err(damage)) };
                outlet.send(Member { name, content })?;
            }
            Ok(bytes) => send_file(outlet, KIND, name, bytes.size(), bytes)?,
            Err(cause) => outlet.send(Member { name, content: Content::File(Err(cause)) })?,
        }
    }
    Ok(())
}
