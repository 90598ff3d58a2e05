//! Turns the paths that were given into files, members and sheets, in order and each once.
//!
//! walkdir would sort a folder by holding every entry with its whole path, which for half a million
//! files is past the memory limit. This holds their names only.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::{fs, io};

use super::container::Kind;
use super::entry::{Body, Entry, Found, Input};
use super::exclude::Exclusions;
use super::identity::FileId;
use super::members::{Content, Member, Members, SheetTest};
use super::{names, open};
use crate::limits::MAX_CONTAINER_DEPTH;
use crate::problem::{Cause, Passed};

/// What a walk takes and what it leaves.
#[derive(Clone)]
pub struct Scope {
    pub inputs: Vec<Input>,
    /// The files that this run writes, which are never input.
    pub outputs: Vec<FileId>,
    pub exclusions: Exclusions,
    /// Containers that a folder's scan finds are read too.
    pub containers: bool,
    pub is_log_name: fn(&str) -> bool,
    pub sheet_test: SheetTest,
    /// Counts the bytes that have been read, before they are unpacked.
    pub progress: Arc<AtomicU64>,
}

struct Folder {
    path: PathBuf,
    id: Option<FileId>,
    names: std::vec::IntoIter<Box<OsStr>>,
}

struct Container {
    name: Arc<str>,
    members: Members,
    was_given: bool,
    /// It has a log, or something that has been reported in place of one.
    is_accounted_for: bool,
}

/// Something with bytes, before it is known whether it is a log.
struct Candidate {
    body: Body,
    /// The file, if it can be opened again.
    path: Option<PathBuf>,
    was_given: bool,
}

pub struct Walk {
    scope: Scope,
    given: std::vec::IntoIter<Input>,
    folders: Vec<Folder>,
    /// Those that are open, which all lie in the innermost folder.
    containers: Vec<Container>,
    /// The folders that were entered and the files that were taken.
    seen: BTreeSet<FileId>,
    /// The files that were given, which a scan need not warn of.
    named: BTreeSet<FileId>,
    /// Nothing is opened, and a container is taken for a log.
    is_dry: bool,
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
        let (named, (folders, containers, seen)) =
            (given.iter().filter_map(id).collect(), Default::default());
        Walk { scope, given: given.into_iter(), folders, containers, seen, named, is_dry: false }
    }

    /// The length of all that would be read, unless some of it is a pipe.
    pub fn total_len(mut self) -> Option<u64> {
        self.is_dry = true;
        self.map(|entry| if let Found::Log(body) = entry.found { body.len } else { Some(0) }).sum()
    }

    /// Whether this file would be read.
    pub fn takes(mut self, file: FileId) -> bool {
        self.is_dry = true;
        self.by_ref().for_each(drop);
        self.seen.contains(&file)
    }

    /// `None` for what was entered, and for a file that needs no word.
    fn visit(&mut self, path: PathBuf, was_given: bool) -> Option<Entry> {
        let name: Arc<str> = path.to_string_lossy().into();
        let found = match fs::metadata(&path) {
            _ if self.scope.exclusions.covers(&name) => Found::Skipped(Passed::Excluded.once()),
            Ok(metadata) if metadata.is_dir() => self
                .enter(path, &metadata)
                .unwrap_or_else(|error| Some(Found::Unreadable(error.into())))?,
            // A pipe or device in a folder could block for ever.
            Ok(metadata) if !was_given && !metadata.is_file() => {
                Found::Skipped(Passed::OtherFile.once())
            }
            Ok(metadata) => self.file(path, &name, &metadata, was_given)?,
            // What cannot even be looked at may be a folder full of games, unless it is a dangling link.
            Err(_) if !was_given && !(self.scope.is_log_name)(&name) && path.is_symlink() => {
                Found::Skipped(Passed::OtherFile.once())
            }
            Err(error) => Found::Unreadable(error.into()),
        };
        Some(Entry { name, found })
    }

    fn file(
        &mut self,
        path: PathBuf,
        name: &Arc<str>,
        metadata: &fs::Metadata,
        was_given: bool,
    ) -> Option<Found> {
        let (id, len) = (FileId::of(&path, metadata), metadata.is_file().then_some(metadata.len()));
        if id.is_some_and(|id| self.scope.outputs.contains(&id)) {
            // The shell has emptied a file that `*` names only because an earlier run wrote it.
            return (was_given && len != Some(0))
                .then_some(Found::Unreadable(Cause::InputIsOutput));
        }
        let is_wanted = was_given
            || (self.scope.is_log_name)(name)
            || (self.scope.containers && names::is_container(name));
        match id {
            Some(id) if is_wanted && !self.seen.insert(id) => {
                return Some(Found::Skipped(Passed::SecondPath.once()));
            }
            Some(id) if !is_wanted && (self.named.contains(&id) || self.seen.contains(&id)) => {
                return None;
            }
            _ => {}
        }
        let progress = if is_wanted { self.scope.progress.clone() } else { Arc::default() };
        let body = Body::of_file(path.clone(), len, progress);
        self.sort(name, Candidate { body, path: len.map(|_| path), was_given })
    }

    /// Decides what a file or member is, by its name where that will do, as a worker can then open it.
    fn sort(&mut self, name: &Arc<str>, candidate: Candidate) -> Option<Found> {
        let (is_log, is_container) = ((self.scope.is_log_name)(name), names::is_container(name));
        let reads_containers = self.scope.containers || !self.containers.is_empty();
        Some(match candidate {
            Candidate { was_given: true, body, .. } if self.is_dry => Found::Log(body),
            Candidate { was_given: true, path: Some(path), body }
                if is_log && Kind::of_file(&path).is_none() =>
            {
                Found::Log(body)
            }
            Candidate { was_given: true, .. } => return self.look_into(name, candidate),
            Candidate { body, .. } if is_log => Found::Log(body),
            _ if is_container && !reads_containers => Found::Skipped(Cause::UnreadContainer),
            Candidate { body, .. } if is_container && self.is_dry => Found::Log(body),
            _ if let Some(why) = names::unsupported(name) => {
                Found::Skipped(Cause::UnreadFile { why: Box::new(why) })
            }
            _ if names::is_document(name) => Found::Skipped(Passed::OtherFile.once()),
            _ if reads_containers && !self.is_dry => return self.look_into(name, candidate),
            Candidate { body, .. } => Found::Other(body),
        })
    }

    /// Opens something that may be a container, and enters it if it is.
    fn look_into(
        &mut self,
        name: &Arc<str>,
        Candidate { body, path, was_given }: Candidate,
    ) -> Option<Found> {
        let (len, is_wanted) = (body.len, was_given || names::is_container(name));
        let look = || {
            let stream = open::open_unpacked(body)?;
            let Some(kind) = Kind::of_head(stream.head()) else {
                return Ok(Some(match &path {
                    _ if !is_wanted => Found::Other(Body::of_bytes(stream.head().to_vec())),
                    Some(path) => {
                        Found::Log(Body::of_file(path.clone(), len, self.scope.progress.clone()))
                    }
                    None => Found::Log(Body::of_stream(stream)),
                }));
            };
            if self.containers.len() == MAX_CONTAINER_DEPTH {
                return Err(Cause::ContainersTooDeep.into());
            }
            let members = kind.members(
                stream,
                path.as_deref(),
                &self.scope.progress,
                &self.scope.sheet_test,
            )?;
            self.containers.push(Container {
                name: name.clone(),
                members,
                was_given,
                is_accounted_for: false,
            });
            Ok(None)
        };
        look().unwrap_or_else(|error: io::Error| Some(Found::Unreadable(error.into())))
    }

    fn next_member(&mut self) -> Option<Entry> {
        let container = self.containers.last_mut()?;
        let entry = match container.members.next() {
            Some(Ok(member)) => {
                let name =
                    format!("{}!{}", container.name, member.name.trim_start_matches("./")).into();
                self.member(&name, member).map(|found| Entry { name, found })?
            }
            Some(Err(cause)) => {
                Entry { name: self.containers.pop()?.name, found: Found::Unreadable(cause) }
            }
            None => {
                let Container { name, was_given, is_accounted_for, .. } = self.containers.pop()?;
                let why = (!is_accounted_for).then_some(Cause::NoLogInside)?;
                let found = if was_given {
                    Found::Unreadable(why)
                } else {
                    Found::Skipped(Cause::UnreadFile { why: Box::new(why) })
                };
                Entry { name, found }
            }
        };
        if matches!(
            entry.found,
            Found::Log(_)
                | Found::Sheet(..)
                | Found::Unreadable(_)
                | Found::Skipped(Cause::PassedOver { what: Passed::Excluded, .. })
        ) {
            self.containers.iter_mut().for_each(|container| container.is_accounted_for = true);
        }
        Some(entry)
    }

    fn member(&mut self, name: &Arc<str>, member: Member) -> Option<Found> {
        let is_clutter = || member.name.split('/').any(|part| names::is_clutter(part.as_bytes()));
        Some(match member.content {
            Content::File(_) | Content::Link | Content::LinkToUnread | Content::Unreadable(_)
                if is_clutter() =>
            {
                return None;
            }
            _ if self.scope.exclusions.covers(name) => Found::Skipped(Passed::Excluded.once()),
            Content::File(body) => {
                return self.sort(name, Candidate { body, path: None, was_given: false });
            }
            Content::LinkToUnread if (self.scope.is_log_name)(name) => {
                Found::Skipped(Cause::UnreadLink)
            }
            Content::Link | Content::LinkToUnread => Found::Skipped(Passed::Link.once()),
            Content::Unreadable(_) if names::is_document(name) => {
                Found::Skipped(Passed::OtherFile.once())
            }
            Content::Unreadable(cause) => Found::Unreadable(cause),
            Content::Sheet(body, sheet) => Found::Sheet(body, sheet),
            Content::OtherSheet(why) => Found::Skipped(Cause::UnreadSheet { why: Box::new(why) }),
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
            if !names::is_clutter(name.as_encoded_bytes()) {
                names.push(name.into_boxed_os_str());
            }
        }
        names.sort_unstable();
        self.folders.push(Folder { path, id, names: names.into_iter() });
        Ok(None)
    }

    /// Whether a link leads to a folder that is being read, or to one above the path that was given.
    fn makes_a_loop(&self, link: &Path, id: Option<FileId>) -> io::Result<bool> {
        let Some(top) = self.folders.first() else { return Ok(false) };
        Ok(self.folders.iter().any(|folder| id.is_some() && folder.id == id)
            || top.path.canonicalize()?.starts_with(link.canonicalize()?))
    }

    fn stdin(&mut self) -> Option<Entry> {
        let (name, [id, ..]) = ("-".into(), FileId::of_standard_streams());
        let found = match id {
            Some(id) if self.scope.outputs.contains(&id) => Found::Unreadable(Cause::InputIsOutput),
            Some(id) if !self.seen.insert(id) => Found::Skipped(Passed::SecondPath.once()),
            _ => {
                let body = Body::of_stdin(id.is_some(), self.scope.progress.clone());
                self.sort(&name, Candidate { body, path: None, was_given: true })?
            }
        };
        Some(Entry { name, found })
    }
}

impl Iterator for Walk {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        loop {
            let entry = match self.folders.last_mut() {
                _ if !self.containers.is_empty() => self.next_member(),
                Some(folder) => match folder.names.next() {
                    Some(name) => {
                        let path = folder.path.join(&*name);
                        self.visit(path, false)
                    }
                    None => self.folders.pop().and(None),
                },
                None => match self.given.next()? {
                    Input::File(path) => self.visit(path, true),
                    Input::Stdin => self.stdin(),
                },
            };
            if entry.is_some() {
                return entry;
            }
        }
    }
}
