//! Tells when two paths lead to one file.

use std::fs::Metadata;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FileId(u64, u64);

impl FileId {
    /// That of a regular file or a folder.
    pub fn of_path(path: &Path) -> Option<FileId> {
        FileId::of(path, &path.metadata().ok()?)
    }

    /// Those of the regular files that standard input, output and error are, if any.
    pub fn of_standard_streams() -> [Option<FileId>; 3] {
        use same_file::Handle;
        [Handle::stdin(), Handle::stdout(), Handle::stderr()].map(|handle| {
            FileId::of_handle(
                &handle.ok().filter(|it| it.as_file().metadata().is_ok_and(|it| it.is_file()))?,
            )
        })
    }

    #[cfg(unix)]
    pub fn of(_: &Path, metadata: &Metadata) -> Option<FileId> {
        use std::os::unix::fs::MetadataExt;
        // Some network file systems give every file the number 0.
        let is_told = (metadata.is_file() || metadata.is_dir()) && metadata.ino() != 0;
        is_told.then(|| FileId(metadata.dev(), metadata.ino()))
    }

    #[cfg(unix)]
    fn of_handle(handle: &same_file::Handle) -> Option<FileId> {
        Some(FileId(handle.dev(), handle.ino()))
    }

    #[cfg(not(unix))]
    pub fn of(path: &Path, metadata: &Metadata) -> Option<FileId> {
        let handle = (metadata.is_file() || metadata.is_dir())
            .then(|| same_file::Handle::from_path(path))?;
        FileId::of_handle(&handle.ok()?)
    }

    /// A handle shows what it is only to a hasher.
    #[cfg(not(unix))]
    fn of_handle(handle: &same_file::Handle) -> Option<FileId> {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        let [one, other] = [0_u8, 1]
            .map(|salt| BuildHasherDefault::<DefaultHasher>::new().hash_one((salt, handle)));
        Some(FileId(one, other))
    }
}
