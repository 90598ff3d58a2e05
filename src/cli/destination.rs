//! Where the data goes. A file is replaced in one step at the end of the run, or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::exit::Error;
use super::options::settings;
use super::staged::{Staged, is_a_descriptor, real_path};
use crate::input::{Contents, FileId, Input, Reader, Scope};

pub struct Destination {
    pub writer: BufWriter<Box<dyn Write + Send>>,
    pub is_stdout: bool,
    pub on_terminal: bool,
    name: String,
    /// The file that is written to or is to be replaced, if there is one yet.
    id: Option<FileId>,
    staged: Option<Staged>,
}

impl Destination {
    pub fn open(path: Option<&Path>, scope: &Scope, reader: &Reader) -> Result<Destination, Error> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            // Where escape codes need turning on, as on Windows, this does it. Nothing is stripped.
            let stdout = anstream::AutoStream::always_ansi(io::stdout());
            let it = Destination::new(Box::new(stdout), "standard output".to_owned());
            return Ok(Destination {
                is_stdout: true,
                id: FileId::of_standard_streams()[1],
                on_terminal: io::stdout().is_terminal(),
                ..it
            });
        };
        let name = path.display().to_string();
        let failed = |error| Error::Write(name.clone(), error);
        let id = FileId::of_path(path);
        if path.is_file() {
            protect(path, scope, reader)?;
        }
        if path.ends_with(settings::NAME) {
            return Err(Error::OutputIsKept(name, "the settings file"));
        }
        if is_stream(path) {
            let file = OpenOptions::new().append(true).open(path).map_err(failed)?;
            let on_terminal = file.is_terminal();
            return Ok(Destination { on_terminal, id, ..Destination::new(Box::new(file), name) });
        }
        let staged = Staged::new(path).map_err(failed)?;
        let writer = Box::new(staged.file.try_clone().map_err(failed)?);
        Ok(Destination { id, staged: Some(staged), ..Destination::new(writer, name) })
    }

    fn new(writer: Box<dyn Write + Send>, name: String) -> Destination {
        Destination {
            writer: BufWriter::with_capacity(64 << 10, writer),
            is_stdout: false,
            on_terminal: false,
            name,
            id: None,
            staged: None,
        }
    }

    /// The files that this run writes or will replace.
    pub fn files(&self) -> Vec<FileId> {
        let [_, stdout, stderr] = FileId::of_standard_streams();
        [stdout, stderr, self.id].into_iter().flatten().collect()
    }

    /// Whether it is this file, however the path is spelled and even if the file is not there yet.
    pub fn writes_to(&self, path: &Path) -> bool {
        let is_its_target = |staged: &Staged| real_path(path).is_ok_and(|it| it == staged.target);
        self.id.is_some_and(|id| FileId::of_path(path) == Some(id))
            || self.staged.as_ref().is_some_and(is_its_target)
    }

    pub fn is_staged(&self) -> bool {
        self.staged.is_some()
    }

    pub fn error(&self, error: io::Error) -> Error {
        Error::Write(self.name.clone(), error)
    }

    /// Puts the file in its place. If this is never called, the old one stays as it was.
    pub fn commit(self) -> Result<(), Error> {
        drop(self.writer);
        self.staged.map_or(Ok(()), Staged::replace).map_err(|error| Error::Write(self.name, error))
    }
}

/// A device or a pipe is simply written to. `/dev/stdout` is one even when it leads to a file.
fn is_stream(path: &Path) -> bool {
    // Windows has `NUL` in every folder, and gives it a path of this form.
    let is_a_device = |whole: PathBuf| whole.as_os_str().as_encoded_bytes().starts_with(br"\\.\");
    std::path::absolute(path).is_ok_and(is_a_device)
        || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
        || real_path(path).is_ok_and(|real| is_a_descriptor(&real))
}

/// Refuses to replace a file that holds games or is named as input. Of the other files that a scan
/// would read, only an earlier report may go: a log that these options cannot read is still a log.
fn protect(path: &Path, scope: &Scope, reader: &Reader) -> Result<(), Error> {
    let (id, contents, name) =
        (FileId::of_path(path), reader.contents_of(path), path.display().to_string());
    let is_named = scope.inputs.iter().any(|input| match input {
        Input::Stdin => id.is_some() && FileId::of_standard_streams()[0] == id,
        Input::File(file) => file == path || (id.is_some() && FileId::of_path(file) == id),
    });
    let is_scanned =
        || id.is_some() && scope.files().any(|file| FileId::of_path(file.path()) == id);
    match contents {
        _ if is_named || (contents != Contents::Replaceable && is_scanned()) => {
            Err(Error::OutputIsInput(name))
        }
        Contents::Baseline => Err(Error::OutputIsKept(name, "a baseline")),
        Contents::Games => Err(Error::OutputHoldsGames(name)),
        Contents::Replaceable | Contents::Unknown => Ok(()),
    }
}
