//! Turns the paths that were given into files, in order and each once.
//!
//! walkdir would sort a folder by holding every entry with its whole path, which for half a million
//! files is past the memory limit. This holds their names only.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::{fs, io};

use super::entry::{Body, Entry, Found, Input};
use super::identity::FileId;
use super::names;
use crate::problem::{Cause, Passed};

/// What a walk takes and what it leaves.
#[derive(Clone)]
pub struct Scope {
    pub inputs: Vec<Input>,
    /// The files that this run writes, which are never input.
    pub outputs: Vec<FileId>,
    pub is_log_name: fn(&str) -> bool,
    /// Counts the bytes that have been read, before they are unpacked.
    pub progress: Arc<AtomicU64>,
}

struct Folder {
    path: PathBuf,
    id: Option<FileId>,
    names: std::vec::IntoIter<Box<OsStr>>,
}

pub struct Walk {
    scope: Scope,
    given: std::vec::IntoIter<Input>,
    open: Vec<Folder>,
    /// The folders that were entered and the files that were taken.
    seen: BTreeSet<FileId>,
    /// The files that were given, which a scan need not warn of.
    named: BTreeSet<FileId>,
}

impl Walk {
    pub fn new(mut scope: Scope) -> Walk {
        let given = std::mem::take(&mut scope.inputs);
        let id = |input: &Input| match input {
            Input::File(path) if !(scope.is_log_name)(&path.to_string_lossy()) => {
                FileId::of_path(path)
            }
            _ => None,
        };
        let named = given.iter().filter_map(id).collect();
        Walk { scope, given: given.into_iter(), open: Vec::new(), seen: BTreeSet::new(), named }
    }

    /// The length of all that would be read, unless some of it is a pipe.
    pub fn total_len(self) -> Option<u64> {
        self.map(|entry| if let Found::Log(body) = entry.found { body.len } else { Some(0) }).sum()
    }

    /// Whether this file would be read.
    pub fn takes(mut self, file: FileId) -> bool {
        self.by_ref().for_each(drop);
        self.seen.contains(&file)
    }

    /// `None` for a folder that was entered, and for a file that needs no word.
    fn visit(&mut self, path: PathBuf, was_given: bool) -> Option<Entry> {
        let name: Arc<str> = path.to_string_lossy().into();
        let is_wanted = was_given || (self.scope.is_log_name)(&name);
        let found = match fs::metadata(&path) {
            Ok(metadata) if metadata.is_dir() => self
                .enter(path, &metadata)
                .unwrap_or_else(|error| Some(Found::Unreadable(error.into())))?,
            // A pipe or device in a folder could block for ever.
            Ok(metadata) if !was_given && !metadata.is_file() => {
                Found::Skipped(Passed::OtherFile.once())
            }
            Ok(metadata) => self.file(path, &name, &metadata, is_wanted, was_given)?,
            // What cannot even be looked at may be a folder full of games, unless it is a dangling link.
            Err(_) if !is_wanted && path.is_symlink() => Found::Skipped(Passed::OtherFile.once()),
            Err(error) => Found::Unreadable(error.into()),
        };
        Some(Entry { name, found })
    }

    fn file(
        &mut self,
        path: PathBuf,
        name: &str,
        metadata: &fs::Metadata,
        is_wanted: bool,
        was_given: bool,
    ) -> Option<Found> {
        let (id, len) = (FileId::of(&path, metadata), metadata.is_file().then_some(metadata.len()));
        if id.is_some_and(|id| self.scope.outputs.contains(&id)) {
            // The shell has emptied a file that `*` names only because an earlier run wrote it.
            return (was_given && len != Some(0))
                .then_some(Found::Unreadable(Cause::InputIsOutput));
        }
        if is_wanted {
            return Some(match id.is_none_or(|id| self.seen.insert(id)) {
                true => Found::Log(Body::of_file(path, len, Arc::clone(&self.scope.progress))),
                false => Found::Skipped(Passed::SecondPath.once()),
            });
        }
        if id.is_some_and(|id| self.named.contains(&id) || self.seen.contains(&id)) {
            return None;
        }
        Some(match names::unsupported(name) {
            Some(why) => Found::Skipped(Cause::UnreadFile { why: Box::new(why) }),
            None if names::is_document(name) => Found::Skipped(Passed::OtherFile.once()),
            None => Found::Other(Body::of_file(path, len, Arc::default())),
        })
    }

    fn enter(&mut self, path: PathBuf, metadata: &fs::Metadata) -> io::Result<Option<Found>> {
        let id = FileId::of(&path, metadata);
        if path.is_symlink() && self.makes_a_loop(&path, id)? {
            return Ok(Some(Found::Skipped(Cause::LinkLoop)));
        }
        if id.is_some_and(|id| !self.seen.insert(id)) {
            return Ok(Some(Found::Skipped(Passed::SecondPath.once())));
        }
        let mut names = Vec::new();
        for entry in fs::read_dir(&path)? {
            let name = entry?.file_name();
            if !name.as_encoded_bytes().starts_with(b".") {
                names.push(name.into_boxed_os_str());
            }
        }
        names.sort_unstable();
        self.open.push(Folder { path, id, names: names.into_iter() });
        Ok(None)
    }

    /// Whether a link leads to a folder that is being read, or to one above the path that was given.
    fn makes_a_loop(&self, link: &Path, id: Option<FileId>) -> io::Result<bool> {
        let Some(top) = self.open.first() else { return Ok(false) };
        Ok(self.open.iter().any(|folder| id.is_some() && folder.id == id)
            || top.path.canonicalize()?.starts_with(link.canonicalize()?))
    }

    fn stdin(&mut self) -> Entry {
        let [id, ..] = FileId::of_standard_streams();
        let found = match id {
            Some(id) if self.scope.outputs.contains(&id) => Found::Unreadable(Cause::InputIsOutput),
            Some(id) if !self.seen.insert(id) => Found::Skipped(Passed::SecondPath.once()),
            _ => Found::Log(Body::of_stdin(id.is_some(), Arc::clone(&self.scope.progress))),
        };
        Entry { name: "-".into(), found }
    }
}

impl Iterator for Walk {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        loop {
            let entry = match self.open.last_mut() {
                Some(folder) => match folder.names.next() {
                    Some(name) => {
                        let path = folder.path.join(&*name);
                        self.visit(path, false)
                    }
                    None => self.open.pop().and(None),
                },
                None => match self.given.next()? {
                    Input::File(path) => self.visit(path, true),
                    Input::Stdin => Some(self.stdin()),
                },
            };
            if entry.is_some() {
                return entry;
            }
        }
    }
}
