//! Where the data goes. A file is replaced in one step at the end of the run, or not at all.

use std::fs::{self, OpenOptions};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;
use tempfile::TempPath;

use super::exit::Error;
use crate::input::{Input, InputFormat, Reader};

pub struct Destination {
    pub writer: BufWriter<Box<dyn Write + Send>>,
    pub is_stdout: bool,
    pub on_terminal: bool,
    name: String,
    /// The file that is being written, and the real path that it is to replace.
    staged: Option<(TempPath, PathBuf)>,
}

impl Destination {
    pub fn open(
        path: Option<&Path>,
        inputs: &[Input],
        reader: &Reader,
    ) -> Result<Destination, Error> {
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
        if path.is_file() && is_input(path, inputs, reader) {
            return Err(Error::OutputIsInput(name));
        }
        if is_stream(path) {
            let file = OpenOptions::new().append(true).open(path).map_err(failed)?;
            return Ok(Destination {
                on_terminal: file.is_terminal(),
                ..Destination::new(Box::new(file), name)
            });
        }
        let target = real_path(path).map_err(failed)?;
        let (file, temporary) = stage(&target).map_err(failed)?.into_parts();
        Ok(Destination {
            staged: Some((temporary, target)),
            ..Destination::new(Box::new(file), name)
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

    /// The real path of the file that will be replaced.
    pub fn target(&self) -> Option<PathBuf> {
        self.staged.as_ref().map(|(_, target)| target.clone())
    }

    pub fn error(&self, error: io::Error) -> Error {
        Error::Write(self.name.clone(), error)
    }

    /// Puts the file in its place. If this is never called, the old one stays as it was.
    pub fn commit(self) -> Result<(), Error> {
        drop(self.writer);
        let Some((temporary, target)) = self.staged else { return Ok(()) };
        temporary.persist(target).map_err(|failed| Error::Write(self.name, failed.error))
    }
}

/// A device or a pipe is simply written to. `/dev/stdout` is one even when it leads to a file.
fn is_stream(path: &Path) -> bool {
    let is_descriptor =
        ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"].iter().any(|it| path.starts_with(it));
    is_descriptor || fs::metadata(path).is_ok_and(|metadata| !metadata.is_file())
}

/// A file that is named as input or piped in, or that the scan of such a folder would read. Only an
/// earlier report there may be replaced: a log that cannot be read with these options is still a log.
fn is_input(path: &Path, inputs: &[Input], reader: &Reader) -> bool {
    let (Ok(output), Ok(real)) = (Handle::from_path(path), path.canonicalize()) else {
        return false;
    };
    inputs.iter().any(|input| match input {
        Input::Stdin => Handle::stdin().is_ok_and(|stdin| stdin == output),
        Input::File(folder) if folder.is_dir() => {
            let is_inside = folder.canonicalize().is_ok_and(|folder| real.starts_with(folder))
                || path.starts_with(folder);
            is_inside && InputFormat::of_name(path).is_some() && !reader.is_replaceable(path)
        }
        // Opening a named pipe to look at it would block.
        Input::File(file) => {
            file.is_file() && Handle::from_path(file).is_ok_and(|file| file == output)
        }
    })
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
    let temporary = file.path().to_owned();
    // Without the handler, an interrupted run still leaves the target whole, and only this file behind.
    let _ = ctrlc::set_handler(move || {
        let _ = fs::remove_file(&temporary);
        std::process::exit(130);
    });
    Ok(file)
}
