//! A baseline on the disk: read when a run starts, and replaced at its end unless someone else has done so.

use std::fs::OpenOptions;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use super::exit::Error;
use super::staged::Staged;

pub struct BaselineFile {
    path: PathBuf,
    /// What it held when the run started. `None` if there was no such file.
    bytes: Option<Vec<u8>>,
}

impl BaselineFile {
    pub fn read(path: &Path) -> Result<BaselineFile, Error> {
        let bytes = match std::fs::read(path) {
            Ok(bytes) => Some(bytes),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(Error::Read(path.display().to_string(), error)),
        };
        Ok(BaselineFile { path: path.to_owned(), bytes })
    }

    pub fn text(&self) -> Option<String> {
        Some(encoding_rs::UTF_8.decode(self.bytes.as_ref()?).0.into_owned())
    }

    pub fn replace(&self, text: &str) -> Result<(), Error> {
        let name = self.path.display().to_string();
        match self.replace_if_unchanged(text) {
            Ok(true) => Ok(()),
            Ok(false) => Err(Error::BaselineChanged(name)),
            Err(error) => Err(Error::Write(name, error)),
        }
    }

    fn replace_if_unchanged(&self, text: &str) -> io::Result<bool> {
        let mut staged = Staged::new(&self.path)?;
        staged.file.write_all(text.as_bytes())?;
        let Some(expected) = &self.bytes else {
            return match staged.create() {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => Ok(false),
                created => created.map(|()| true),
            };
        };
        let file = OpenOptions::new().read(true).write(true).open(&self.path)?;
        file.lock()?;
        // Whoever held the lock before may have put another file in this one's place.
        let mut locked = Handle::from_file(file)?;
        let mut bytes = Vec::new();
        locked.as_file_mut().read_to_end(&mut bytes)?;
        if bytes != *expected || locked != Handle::from_path(&self.path)? {
            return Ok(false);
        }
        staged.replace_locked(locked).map(|()| true)
    }
}
