//! Turns the paths that were given into files, in order.
//!
//! walkdir would sort a folder by holding every entry with its whole path, which for half a million
//! files is past the memory limit. This holds their names only.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use crate::problem::Cause;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Stdin,
    File(PathBuf),
}

impl Input {
    /// The name that reports give it.
    pub fn name(&self) -> String {
        match self {
            Input::Stdin => "-".to_owned(),
            Input::File(path) => path.to_string_lossy().into_owned(),
        }
    }
}

#[derive(Debug)]
pub enum Entry {
    /// Something to read, with its length if it is a regular file.
    Readable(Input, Option<u64>),
    Failed(Input, Cause),
    /// Something that is not read although it may hold games, and why.
    Skipped(PathBuf, Cause),
}

struct Folder {
    path: PathBuf,
    real_path: PathBuf,
    names: std::vec::IntoIter<Box<OsStr>>,
}

pub struct Walk {
    given: std::vec::IntoIter<Input>,
    open: Vec<Folder>,
    /// The real path of the output file, which is never input.
    output: Option<PathBuf>,
    /// Files in folders that have none of the known extensions: how many, and the first few.
    passed_over: (u64, Vec<String>),
    is_log_name: fn(&Path) -> bool,
}

impl Walk {
    pub fn new(given: Vec<Input>, output: Option<PathBuf>, is_log_name: fn(&Path) -> bool) -> Walk {
        Walk {
            given: given.into_iter(),
            open: Vec::new(),
            output,
            passed_over: (0, Vec::new()),
            is_log_name,
        }
    }

    /// The note on the files that were passed over, if any were.
    pub fn passed_over(self) -> Option<Cause> {
        let (count, first) = self.passed_over;
        (count > 0).then_some(Cause::OtherFiles { count, first })
    }

    /// `None` for a folder that was entered, and for a file that is not to be read.
    fn visit(&mut self, path: PathBuf, was_given: bool) -> Option<Entry> {
        let metadata = fs::metadata(&path);
        if metadata.as_ref().is_ok_and(fs::Metadata::is_dir) {
            return self
                .enter(&path)
                .unwrap_or_else(|error| Some(Entry::Failed(Input::File(path), error.into())));
        }
        if !was_given {
            if self.is_output(&path) {
                return None;
            }
            // A pipe or device in a folder could block for ever. What cannot even be looked at may
            // be a folder full of games, so it is reported unless it is only a dangling link.
            let is_log = (self.is_log_name)(&path);
            let wanted = metadata
                .as_ref()
                .map_or_else(|_| is_log || !path.is_symlink(), |it| is_log && it.is_file());
            if !wanted {
                let (count, names) = &mut self.passed_over;
                *count += 1;
                names.extend((*count <= 3).then(|| path.display().to_string()));

                return is_workbook(&path).then_some(Entry::Skipped(path, Cause::UnreadWorkbook));
            }
        }
        Some(match metadata {
            Ok(metadata) => {
                Entry::Readable(Input::File(path), metadata.is_file().then_some(metadata.len()))
            }
            Err(error) => Entry::Failed(Input::File(path), error.into()),
        })
    }

    fn enter(&mut self, path: &Path) -> std::io::Result<Option<Entry>> {
        let real_path = path.canonicalize()?;
        if self.open.iter().any(|folder| folder.real_path.starts_with(&real_path)) {
            return Ok(Some(Entry::Skipped(path.to_owned(), Cause::LinkLoop)));
        }
        let mut names = Vec::new();
        for entry in fs::read_dir(path)? {
            let name = entry?.file_name();
            if !name.as_encoded_bytes().starts_with(b".") {
                names.push(name.into_boxed_os_str());
            }
        }
        names.sort_unstable();
        self.open.push(Folder { path: path.to_owned(), real_path, names: names.into_iter() });
        Ok(None)
    }

    fn is_output(&self, path: &Path) -> bool {
        self.output.as_deref().is_some_and(|output| {
            output.file_name() == path.file_name()
                && path.canonicalize().is_ok_and(|real| real == output)
        })
    }
}

fn is_workbook(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["xlsx", "xlsm", "xls", "ods", "numbers"].iter().any(|it| extension.eq_ignore_ascii_case(it))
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
                    Input::Stdin => Some(Entry::Readable(Input::Stdin, None)),
                },
            };
            if entry.is_some() {
                return entry;
            }
        }
    }
}
