//! Archives and workbooks: tells them by their first bytes, and lists their members.

mod tar;
mod zip;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::guard::guarded;
use super::members::{Members, SheetTest};
use super::seekable::Seekable;
use super::stream::Stream;
use super::workbook;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// An archive, or a workbook in one of the XML formats.
    Zip,
    /// Microsoft's compound file, which holds an `.xls` workbook or a protected `.xlsx`.
    Compound,
    Tar,
}

impl Kind {
    pub fn of_head(head: &[u8]) -> Option<Kind> {
        match head {
            [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(Kind::Zip),
            [0xd0, 0xcf, 0x11, 0xe0, ..] => Some(Kind::Compound),
            _ if matches!(head.get(257..263), Some(b"ustar\0" | b"ustar "))
                && head.contains(&0) =>
            {
                Some(Kind::Tar)
            }
            _ => tar::is_header(head).then_some(Kind::Tar),
        }
    }

    /// That of a file as it lies on the disk, without unpacking it.
    pub fn of_file(path: &Path) -> Option<Kind> {
        let mut head = Vec::with_capacity(512);
        File::open(path).ok()?.take(512).read_to_end(&mut head).ok()?;
        Kind::of_head(&head)
    }

    /// The members of the container that `stream` starts. `path` is its file, if it has one of its own.
    pub fn members(
        self,
        stream: Stream,
        path: Option<&Path>,
        progress: &Arc<AtomicU64>,
        test: &SheetTest,
    ) -> io::Result<Members> {
        let seekable = |stream: Stream| match path.filter(|path| Kind::of_file(path) == Some(self))
        {
            Some(path) => Seekable::new(File::open(path)?, progress.clone()),
            None => Seekable::copy_of(stream.into_reader()),
        };
        match self {
            Kind::Tar => Ok(tar::members(stream.into_reader())),
            Kind::Compound => Ok(workbook::of_compound_file(seekable(stream)?, test.clone())),
            Kind::Zip => {
                let file = seekable(stream)?;
                let archive = guarded(zip::KIND, || zip::open(file.clone()))?;
                Ok(workbook::of_zip(&archive, file, test.clone())?
                    .unwrap_or_else(|| zip::members(archive)))
            }
        }
    }
}
