//! Which of the files that a walk comes upon are read.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::globs::Globs;
use super::identity::FileId;
use super::names;
use crate::problem::{Cause, Passed};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Stdin,
    File(PathBuf),
}

/// What a walk takes and what it leaves.
#[derive(Clone)]
pub struct Scope {
    pub inputs: Vec<Input>,
    /// The files that this run writes or keeps, which are never input.
    pub outputs: Vec<FileId>,
    pub exclusions: Globs,
    /// The archives and workbooks in a folder are read too.
    pub containers: bool,
    pub is_log_name: fn(&str) -> bool,
    /// Counts the bytes that have been read, before they are unpacked.
    pub progress: Arc<AtomicU64>,
}

/// How sure it is that a file is meant to be read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trust {
    /// The user named it.
    Named,
    /// It has the extension of a log or of a container.
    ByName,
    /// Only its content can tell.
    ByContent,
}

impl Scope {
    /// Whether a name is that of a log or of a container.
    pub(super) fn may_hold_games(&self, name: &str) -> bool {
        (self.is_log_name)(name) || names::is_container(name)
    }

    /// How a file that a scan has found is taken, or else why it is not read.
    pub(super) fn judge(&self, name: &str, is_a_member: bool) -> Result<Trust, Cause> {
        if (self.is_log_name)(name) {
            return Ok(Trust::ByName);
        }
        if names::is_container(name) {
            let is_read = self.containers || is_a_member;
            return if is_read { Ok(Trust::ByName) } else { Err(Passed::Container.once()) };
        }
        if names::is_document(name) {
            return Err(Passed::OtherFile.once());
        }
        unsupported_by_name(name).map_or(Ok(Trust::ByContent), |why| Err(why.unread()))
    }
}

/// Whether a name is that of a log or a container, with one more extension.
pub fn wraps_a_log(name: &str, is_log_name: fn(&str) -> bool) -> bool {
    name.rsplit_once('.').is_some_and(|(inner, _)| {
        names::is_a_program_log(inner) || is_log_name(inner) || names::is_container(inner)
    })
}

const DATABASE: Cause = Cause::UnsupportedKind {
    kind: "a database",
    cure: "export its games and moves as CSV or JSON",
};
const OTHER_ARCHIVE: Cause = Cause::UnsupportedKind {
    kind: "a kind of archive that is not read",
    cure: "unpack it, or pack it as zip or tar",
};
pub(super) const OTHER_WORKBOOK: Cause = Cause::UnsupportedKind {
    kind: "a kind of workbook that is not read",
    cure: "save it as .xlsx",
};
pub(super) const SPLIT_ZIP: Cause = Cause::UnsupportedKind {
    kind: "a part of a split zip",
    cure: "join the parts, as with zip -s 0 NAME.zip --out whole.zip",
};

pub(super) fn unsupported_by_name(name: &str) -> Option<Cause> {
    match names::extension(name)?.as_bytes() {
        b"db" | b"sqlite" | b"sqlite3" | b"duckdb" | b"sql" | b"dump" | b"bson" => Some(DATABASE),
        b"parquet" | b"mdb" | b"accdb" | b"cbh" | b"si4" => Some(DATABASE),
        b"numbers" | b"xlsb" | b"fods" | b"gnumeric" => Some(OTHER_WORKBOOK),
        b"7z" | b"rar" | b"cab" | b"cpio" | b"lzh" | b"arj" => Some(OTHER_ARCHIVE),
        [b'z', b'0'..=b'9', b'0'..=b'9'] => Some(SPLIT_ZIP),
        _ => None,
    }
}

pub(super) fn unsupported_by_start(start: &[u8]) -> Option<Cause> {
    match start {
        [b'R', b'a', b'r', b'!', 0x1a, ..] | [b'7', b'z', 0xbc, 0xaf, ..] => Some(OTHER_ARCHIVE),
        [b'P', b'K', 7, 8, ..] => Some(SPLIT_ZIP),
        [b'P', b'K', 3, 4, ..] | [0xd0, 0xcf, 0x11, 0xe0, ..] => Some(Cause::UnsupportedKind {
            kind: "an archive or a workbook under a log's extension",
            cure: "name it as a path to read it",
        }),
        [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
            Some(Cause::UnsupportedKind { kind: "text in UTF-32", cure: "save it as UTF-8" })
        }
        _ => start.starts_with(b"SQLite format 3").then_some(DATABASE),
    }
}
