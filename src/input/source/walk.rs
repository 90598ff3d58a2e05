//! Turns the paths that were given into files, members and sheets, in order and each once.

use std::collections::{HashSet, VecDeque};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::archive::{self, Container, Content, Member, Members};
use super::body::Body;
use super::identity::FileId;
use super::names;
use super::policy::{Input, SPLIT_ZIP, Scope, Trust, unsupported_by_name};
use super::rotation::{self, Age};
use super::workbook::Workbook;
use crate::limits::MAX_CONTAINER_DEPTH;
use crate::problem::{Cause, Passed};

pub struct Entry {
    /// The name that reports give it.
    pub name: Arc<str>,
    /// What it is a part of: a rotated log, a workbook, or else just itself.
    pub log: Arc<str>,
    pub age: Age,
    pub found: Found,
}

pub enum Found {
    Text(Body, Trust),
    /// The sheet at this place in its workbook.
    Sheet(Arc<Workbook>, usize),
    /// It is not read, with this error, warning or note.
    Unread(Cause),
}

impl Entry {
    /// What it has to read, before unpacking. A stream or a sheet does not say.
    pub fn byte_count(&self) -> Option<u64> {
        match &self.found {
            Found::Text(body, _) => body.len(),
            Found::Sheet(..) => None,
            Found::Unread(_) => Some(0),
        }
    }

    /// Whether it must be read before the walk can go on.
    pub fn is_a_stream(&self) -> bool {
        matches!(self.found, Found::Text(Body::Stream { .. }, _))
    }
}

pub struct Walk {
    scope: Scope,
    given: std::vec::IntoIter<Input>,
    /// The path that was given last, and what lies under it.
    tree: Option<(PathBuf, walkdir::IntoIter)>,
    /// The archives that are open, outermost first, each with what is said if it holds no log.
    archives: Vec<(Arc<str>, Members, Cause)>,
    ready: VecDeque<Entry>,
    /// The folders that were entered and the files that were taken.
    seen: HashSet<FileId>,
    named: HashSet<FileId>,
    /// The logs of which an older file has been met.
    rotated: HashSet<Arc<str>>,
}

impl Scope {
    /// The files on the disk that a walk would take for logs or containers, without opening any.
    pub fn files(&self) -> impl Iterator<Item = DirEntry> {
        let is_entered = |entry: &DirEntry| {
            !is_clutter(entry) && !self.exclusions.covers(&entry.path().to_string_lossy())
        };
        let is_read = |entry: &DirEntry| {
            let trust = self.judge(&entry.path().to_string_lossy(), false);
            entry.file_type().is_file() && (entry.depth() == 0 || trust == Ok(Trust::ByName))
        };
        let trees = self.inputs.iter().filter_map(Input::path).map(WalkDir::new);
        trees
            .flat_map(move |tree| tree.follow_links(true).into_iter().filter_entry(is_entered))
            .filter_map(Result::ok)
            .filter(is_read)
    }
}

impl Input {
    pub fn path(&self) -> Option<&Path> {
        if let Input::File(path) = self { Some(path) } else { None }
    }
}

fn is_clutter(entry: &DirEntry) -> bool {
    entry.depth() > 0 && names::is_clutter(&entry.file_name().to_string_lossy())
}

impl Walk {
    pub fn new(scope: Scope) -> Walk {
        let mut given = scope.inputs.clone();
        rotation::gather(&mut given, |input| {
            input.path().map_or("-".to_owned(), |path| path.to_string_lossy().into_owned())
        });
        Walk {
            named: given.iter().filter_map(Input::path).filter_map(FileId::of_path).collect(),
            given: given.into_iter(),
            tree: None,
            archives: Vec::new(),
            ready: VecDeque::new(),
            seen: HashSet::new(),
            rotated: HashSet::new(),
            scope,
        }
    }

    /// Goes one step further. `None` at the end.
    fn advance(&mut self) -> Option<()> {
        if let Some((archive, members, _)) = self.archives.last_mut() {
            let archive = archive.clone();
            match members.next() {
                Some(Ok(member)) => self.member(&archive, member),
                Some(Err(error)) => self.unread(archive, error.into()),
                None => self.archives.pop().map(|(.., no_log)| self.unread(archive, no_log))?,
            }
        } else if let Some(next) = self.tree.as_mut().and_then(|(_, tree)| tree.next()) {
            match next {
                Ok(entry) => self.visit(&entry),
                Err(error) => self.fail(error),
            }
        } else {
            match self.given.next()? {
                Input::Stdin => self.stdin(),
                Input::File(path) => {
                    let tree = WalkDir::new(&path).follow_links(true).sort_by(oldest_first);
                    self.tree = Some((path, tree.into_iter()));
                }
            }
        }
        Some(())
    }

    fn visit(&mut self, entry: &DirEntry) {
        let name: Arc<str> = entry.path().to_string_lossy().into();
        let taken = match entry.path().metadata() {
            _ if is_clutter(entry) => Err(None),
            _ if self.scope.exclusions.covers(&name) => Err(Some(Passed::Excluded.once())),
            Ok(metadata) if metadata.is_dir() => self.enter(entry, &metadata).map_err(Some),
            Ok(metadata) => self.file(entry, &name, &metadata).map_err(Some),
            Err(error) => Err(Some(error.into())),
        };
        let Err(cause) = taken else { return };
        if let Some((_, tree)) = self.tree.as_mut().filter(|_| entry.file_type().is_dir()) {
            tree.skip_current_dir();
        }
        if let Some(cause) = cause {
            self.unread(name, cause);
        }
    }

    fn enter(&mut self, folder: &DirEntry, metadata: &fs::Metadata) -> Result<(), Cause> {
        // walkdir knows a loop only within its own tree, and a link may lead to a folder above that.
        if let Some((top, _)) = &self.tree
            && folder.depth() > 0
            && folder.path_is_symlink()
            && top.canonicalize()?.starts_with(folder.path().canonicalize()?)
        {
            return Err(Cause::LinkLoop);
        }
        self.note_seen(FileId::of(folder.path(), metadata))
    }

    fn file(
        &mut self,
        entry: &DirEntry,
        name: &Arc<str>,
        metadata: &fs::Metadata,
    ) -> Result<(), Cause> {
        let id = FileId::of(entry.path(), metadata);
        let is_named = entry.depth() == 0;
        if id.is_some_and(|id| self.scope.outputs.contains(&id)) {
            // The shell has emptied a file that `*` names only because an earlier run wrote it.
            return if is_named && metadata.len() > 0 { Err(Cause::InputIsOutput) } else { Ok(()) };
        }
        let trust = match self.scope.judge(name, false) {
            _ if is_named => Trust::Named,
            // A pipe or a device in a folder could block for ever.
            _ if !metadata.is_file() => return Err(Passed::OtherFile.once()),
            Ok(Trust::ByName) => Trust::ByName,
            _ if id.is_some_and(|id| self.named.contains(&id)) => return Ok(()),
            judged => judged?,
        };
        self.note_seen(id)?;
        let path = entry.path().to_owned();
        let body = match metadata.is_file() {
            true => Body::File { path, len: metadata.len(), progress: self.scope.progress.clone() },
            false => Body::Stream { bytes: Box::new(File::open(path)?), is_live: true },
        };
        self.take(name, body, trust)
    }

    fn fail(&mut self, error: walkdir::Error) {
        let top = self.tree.as_ref().map(|(top, _)| top.as_path());
        let path = error.path().or(top).unwrap_or(Path::new("")).to_owned();
        let name: Arc<str> = path.to_string_lossy().into();
        let is_found = error.depth() > 0;
        if is_found && path.file_name().is_some_and(|it| names::is_clutter(&it.to_string_lossy())) {
            return;
        }
        let cause = match error.into_io_error() {
            _ if self.scope.exclusions.covers(&name) => Passed::Excluded.once(),
            None => Cause::LinkLoop,
            // What cannot even be looked at may be a folder full of games, unless it is a dangling link.
            Some(_)
                if is_found
                    && !path.exists()
                    && path.is_symlink()
                    && !self.scope.may_hold_games(&name) =>
            {
                Passed::OtherFile.once()
            }
            Some(error) => error.into(),
        };
        self.unread(name, cause);
    }

    fn stdin(&mut self) {
        let [id, ..] = FileId::of_standard_streams();
        let name = Arc::from("-");
        let body = Body::Stream { bytes: Box::new(io::stdin()), is_live: id.is_none() };
        let taken = match id {
            Some(id) if self.scope.outputs.contains(&id) => Err(Cause::InputIsOutput),
            _ => self.note_seen(id).and_then(|()| self.take(&name, body, Trust::Named)),
        };
        taken.unwrap_or_else(|cause| self.unread(name, cause));
    }

    fn member(&mut self, archive: &str, member: Member) {
        let name_of = |member: &str| format!("{archive}!{}", member.trim_start_matches("./"));
        let name: Arc<str> = name_of(&member.name).into();
        let is_unread = |member: &str| {
            let name = name_of(member);
            names::is_clutter_in_an_archive(member)
                || self.scope.exclusions.covers(&name)
                || self.scope.judge(&name, true).is_err()
        };
        let taken = match member.content {
            _ if names::is_clutter_in_an_archive(&member.name) => Ok(()),
            _ if self.scope.exclusions.covers(&name) => Err(Passed::Excluded.once()),
            Content::HardLink(target) if is_unread(&target) && self.scope.may_hold_games(&name) => {
                Err(Cause::UnreadLink)
            }
            Content::Link | Content::HardLink(_) => Err(Passed::Link.once()),
            Content::File(body) => {
                self.scope.judge(&name, true).and_then(|trust| self.take(&name, body?, trust))
            }
        };
        taken.unwrap_or_else(|cause| self.unread(name, cause));
    }

    /// Takes a file for text or, if its start shows that, for a container.
    fn take(&mut self, name: &Arc<str>, body: Body, trust: Trust) -> Result<(), Cause> {
        // A worker can open a log, and do so in parallel with others.
        if trust == Trust::ByName && (self.scope.is_log_name)(name) {
            self.push(name.clone(), Found::Text(body, trust));
            return Ok(());
        }
        let may_open = self.scope.containers || trust == Trust::Named || !self.archives.is_empty();
        let no_log =
            if trust == Trust::Named { Cause::NoLogInside } else { Passed::NoLogInside.once() };
        match archive::open(name, body)? {
            Err(body) => match unsupported_by_name(name) {
                Some(cause) if cause == SPLIT_ZIP => return Err(cause),
                _ => self.push(name.clone(), Found::Text(body, trust)),
            },
            Ok(_) if !may_open => return Err(Passed::Container.once()),
            Ok(_) if self.archives.len() == MAX_CONTAINER_DEPTH => {
                return Err(Cause::ContainersTooDeep);
            }
            Ok(Container::Archive(members)) => self.archives.push((name.clone(), members, no_log)),
            Ok(Container::Workbook(workbook)) => {
                for (place, sheet) in workbook.sheets.iter().enumerate() {
                    let whole: Arc<str> = format!("{name}!{sheet}").into();
                    let found = match self.scope.exclusions.covers(&whole) {
                        true => Found::Unread(Passed::Excluded.once()),
                        false => Found::Sheet(workbook.clone(), place),
                    };
                    let age = Age::Current;
                    self.ready.push_back(Entry { name: whole, log: name.clone(), age, found });
                }
                self.unread(name.clone(), no_log);
            }
        }
        Ok(())
    }

    fn note_seen(&mut self, id: Option<FileId>) -> Result<(), Cause> {
        if id.is_none_or(|id| self.seen.insert(id)) {
            Ok(())
        } else {
            Err(Passed::SecondPath.once())
        }
    }

    fn unread(&mut self, name: Arc<str>, cause: Cause) {
        self.push(name, Found::Unread(cause));
    }

    fn push(&mut self, name: Arc<str>, found: Found) {
        let (log, age) = rotation::of(&name);
        if age != Age::Current {
            self.rotated.insert(log.into());
        }
        // With no older file, `games.csv.gz` is a log of its own, and may be a copy of `games.csv`.
        let log = self.rotated.get(log).unwrap_or(&name).clone();
        self.ready.push_back(Entry { name, log, age, found });
    }
}

fn oldest_first(one: &DirEntry, other: &DirEntry) -> std::cmp::Ordering {
    let [one, other] = [one, other].map(|entry| entry.file_name().to_string_lossy());
    (rotation::of(&one), &one).cmp(&(rotation::of(&other), &other))
}

impl Iterator for Walk {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        while self.ready.is_empty() {
            self.advance()?;
        }
        self.ready.pop_front()
    }
}
