//! Where the data goes. A file is replaced in one step at the end of the run, or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use tempfile::TempPath;

use super::exit::Error;
use crate::input::{Contents, FileId, Input, Reader, Scope, Walk};

pub struct Destination {
    pub writer: BufWriter<Box<dyn Write + Send>>,
    pub is_stdout: bool,
    pub on_terminal: bool,
    name: String,
    /// The file that is being written, and the real path that it is to replace.
    staged: Option<(fs::File, TempPath, PathBuf)>,
}

impl Destination {
    pub fn open(path: Option<&Path>, scope: &Scope, reader: &Reader) -> Result<Destination, Error> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
            // Where escape codes need turning on, as on Windows, this does it. Nothing is stripped.
            let stdout = anstream::AutoStream::always_ansi(io::stdout());
            let it = Destination::new(Box::new(stdout), "standard output".to_owned());
            return Ok(Destination {
                is_stdout: true,
                on_terminal: io::stdout().is_terminal(),
                ..it
            });
        };
        let name = path.display().to_string();
        let failed = |error| Error::Write(name.clone(), error);
        if is_stream(path) {
            let file = OpenOptions::new().append(true).open(path).map_err(failed)?;
            return Ok(Destination {
                on_terminal: file.is_terminal(),
                ..Destination::new(Box::new(file), name)
            });
        }
        if path.is_file() {
            protect(path, scope, reader)?;
        }
        Destination::replacing(path)
    }

    /// A file that takes the place of `path` when it is committed.
    pub fn replacing(path: &Path) -> Result<Destination, Error> {
        let name = path.display().to_string();
        let failed = |error| Error::Write(name.clone(), error);
        let target = real_path(path).map_err(failed)?;
        let (file, temporary) = stage(&target).map_err(failed)?.into_parts();
        let writer = Box::new(file.try_clone().map_err(failed)?);
        Ok(Destination {
            staged: Some((file, temporary, target)),
            ..Destination::new(writer, name)
        })
    }

    fn new(writer: Box<dyn Write + Send>, name: String) -> Destination {
        Destination {
            writer: BufWriter::with_capacity(64 << 10, writer),
            is_stdout: false,
            on_terminal: false,
            name,
            staged: None,
        }
    }

    /// The files that this run writes or will replace.
    pub fn files(&self) -> Vec<FileId> {
        let [_, stdout, stderr] = FileId::of_standard_streams();
        let target = self.staged.as_ref().and_then(|(.., target)| FileId::of_path(target));
        [stdout, stderr, target].into_iter().flatten().collect()
    }

    pub fn error(&self, error: io::Error) -> Error {
        Error::Write(self.name.clone(), error)
    }

    /// Puts the file in its place. If this is never called, the old one stays as it was.
    pub fn commit(self) -> Result<(), Error> {
        drop(self.writer);
        let Some((file, temporary, target)) = self.staged else { return Ok(()) };
        // Without this, a crash soon after could leave neither the old file nor the new.
        let replaced =
            file.sync_all().and_then(|()| temporary.persist(target).map_err(|it| it.error));
        replaced.map_err(|error| Error::Write(self.name, error))
    }
}

/// A device or a pipe is simply written to. `/dev/stdout` is one even when it leads to a file.
fn is_stream(path: &Path) -> bool {
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|it| path.starts_with(it));
    is_descriptor || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// Refuses to replace a file that holds games or is named as input. Of the other files that a scan
/// would read, only an earlier report may go: a log that these options cannot read is still a log.
fn protect(path: &Path, scope: &Scope, reader: &Reader) -> Result<(), Error> {
    let (id, contents, name) =
        (FileId::of_path(path), reader.assess(path), path.display().to_string());
    let is_named = scope.inputs.iter().any(|input| match input {
        Input::Stdin => id.is_some() && FileId::of_standard_streams()[0] == id,
        Input::File(file) => file == path || (id.is_some() && FileId::of_path(file) == id),
    });
    let is_scanned = || id.is_some_and(|id| Walk::new(scope.clone()).takes(id));
    match contents {
        _ if is_named || (contents != Contents::Replaceable && is_scanned()) => {
            Err(Error::OutputIsInput(name))
        }
        Contents::Baseline => Err(Error::OutputIsBaseline(name)),
        Contents::Games => Err(Error::OutputHoldsGames(name)),
        Contents::Replaceable | Contents::Unknown => Ok(()),
    }
}

/// Follows links, so that they stay links, even to a file that is not there yet.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..40 {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        match fs::read_link(&path) {
            Ok(next) => path = folder.join(next),
            Err(_) => return Ok(folder.canonicalize()?.join(name)),
        }
    }
    Err(io::Error::other("it is not the name of a file"))
}

/// A hidden file beside the target, with the permissions that the target has or would get.
fn stage(target: &Path) -> io::Result<tempfile::NamedTempFile> {
    let old = fs::metadata(target).ok();
    if old.is_some() {
        // A file that may not be written is not replaced behind its back either.
        OpenOptions::new().append(true).open(target)?;
    }
    let create = |path: &Path| OpenOptions::new().write(true).create_new(true).open(path);
    let file = tempfile::Builder::new()
        .prefix(".mirror-audit-")
        .make_in(target.parent().unwrap_or(target), create)?;
    if let Some(old) = old {
        // Some file systems have no permissions to set.
        let _ = file.as_file().set_permissions(old.permissions());
    }
    static STAGED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    STAGED.lock().unwrap_or_else(PoisonError::into_inner).push(file.path().to_owned());
    // This fails, and changes nothing, where a signal is being ignored, as under `nohup`. Without the
    // handler, an interrupted run still leaves the target whole, and only this file behind.
    let _ = ctrlc::try_set_handler(|| {
        STAGED
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .iter()
            .for_each(|it| _ = fs::remove_file(it));
        std::process::exit(130);
    });
    Ok(file)
}
