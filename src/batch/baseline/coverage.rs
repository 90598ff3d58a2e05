//! What a run has been through, and so which entries it can know to be stale.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::Path;

use crate::batch::project_paths::ProjectPaths;
use crate::input::{Globs, container_of};

/// It holds names as a baseline gives them.
#[derive(Default)]
pub struct Coverage {
    /// The files that were audited, and the archives and workbooks that they lie in.
    audited: HashSet<String>,
    /// The files, folders and members that the run came upon and did not read.
    unread: HashSet<String>,
    /// The folders that the run was given.
    pub folders: Vec<String>,
    pub exclusions: Globs,
}

impl Coverage {
    pub fn note_audited(&mut self, file: String) {
        self.audited.extend(enclosing(&file, &['!']).map(str::to_owned));
        self.audited.insert(file);
    }

    pub fn note_unread(&mut self, file: String) {
        self.unread.insert(file);
    }

    /// Whether the games of this file that the run has not met are known to have left it.
    pub fn is_vacated(&self, file: &str, paths: &ProjectPaths) -> bool {
        if self.audited.contains(file) {
            return true;
        }
        let Some(path) = paths.on_disk(file) else { return false };
        let mut levels = enclosing(file, &['/', '!']).chain([file]);
        if levels.any(|it| self.unread.contains(it)) || self.exclusions.covers(&path) {
            return false;
        }
        self.is_in_an_audited_container(file) || is_gone(&path)
    }

    /// Whether the run would have audited this file, if it were there.
    pub fn reaches(&self, file: &str) -> bool {
        let is_inside = |folder: &String| match folder.as_str() {
            "" => !file.starts_with("../"),
            folder => enclosing(file, &['/']).any(|above| above == folder),
        };
        self.audited.contains(file)
            || self.is_in_an_audited_container(file)
            || self.folders.iter().any(is_inside)
    }

    fn is_in_an_audited_container(&self, file: &str) -> bool {
        enclosing(file, &['!']).any(|container| self.audited.contains(container))
    }
}

/// The starts of a name that end before one of these signs.
fn enclosing<'a>(file: &'a str, signs: &'a [char]) -> impl Iterator<Item = &'a str> {
    file.match_indices(signs).map(|(at, _)| &file[..at])
}

/// Whether a folder that can be read shows that there is no such file. One that is locked, or a link to a disk
/// that is not there, shows nothing.
fn is_gone(path: &str) -> bool {
    let is_missing = |path: &&Path| {
        path.symlink_metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound)
    };
    let nearest = Path::new(path).ancestors().find(|path| !is_missing(path));
    is_missing(&Path::new(path))
        && container_of(path).is_none()
        && nearest.is_some_and(|folder| folder.read_dir().is_ok())
}
