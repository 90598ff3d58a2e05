//! A file that is written out of sight, and then takes its place in one step.
//!
//! It has no name until it is whole, so a run that is stopped, by whatever signal, leaves nothing behind.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

pub struct Staged {
    pub file: File,
    /// The real path that it is to have.
    pub target: PathBuf,
}

impl Staged {
    pub fn new(path: &Path) -> io::Result<Staged> {
        let target = real_path(path)?;
        if target.exists() {
            // A file that may not be written is not replaced behind its back either.
            OpenOptions::new().append(true).open(&target)?;
        }
        Ok(Staged { file: tempfile::tempfile_in(folder_of(&target))?, target })
    }

    pub fn replace(mut self) -> io::Result<()> {
        Ok(self.named()?.persist(self.target)?)
    }

    /// `old` is the open and locked file that it replaces. Windows cannot replace an open file, so there that is
    /// closed at the last moment.
    pub fn replace_locked(mut self, old: same_file::Handle) -> io::Result<()> {
        let named = self.named()?;
        let _still_locked = Some(old).filter(|_| !cfg!(windows));
        Ok(named.persist(self.target)?)
    }

    /// Fails with `AlreadyExists` if there is such a file by now.
    pub fn create(mut self) -> io::Result<()> {
        Ok(self.named()?.persist_noclobber(self.target)?)
    }

    /// Gives it a hidden name beside its target.
    fn named(&mut self) -> io::Result<TempPath> {
        let mut names = tempfile::Builder::new();
        names.prefix(".mirror-audit-");
        let folder = folder_of(&self.target);
        settle(&self.file, &self.target)?;
        if let Ok(linked) = names.make_in(folder, |path| link(&self.file, path)) {
            return Ok(linked.into_temp_path());
        }
        let mut copy = names.make_in(folder, |path| File::create_new(path))?;
        settle(copy.as_file(), &self.target)?;
        self.file.rewind()?;
        io::copy(&mut self.file, copy.as_file_mut())?;
        copy.as_file().sync_all()?;
        Ok(copy.into_temp_path())
    }
}

/// Gives a file the owner and the permissions of the one that it replaces, as far as the system allows, and
/// puts it on the disk. Without that, a crash soon after could leave neither the old file nor the new.
fn settle(file: &File, replaced: &Path) -> io::Result<()> {
    if let Ok(old) = fs::metadata(replaced) {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            // A user who may not give a file away may still keep its group.
            let _ = fchown(file, None, Some(old.gid()));
            let _ = fchown(file, Some(old.uid()), None);
        }
        let _ = file.set_permissions(old.permissions());
    }
    file.sync_all()
}

#[cfg(target_os = "linux")]
fn link(file: &File, path: &Path) -> io::Result<()> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};
    let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(linkat(CWD, descriptor, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}

#[cfg(not(target_os = "linux"))]
fn link(_: &File, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Follows links, so that they stay links, even to a file that is not there yet. It stops at an open
/// descriptor, such as the one that `/dev/stdout` leads to.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..40 {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { break };
        let real = folder.canonicalize()?.join(name);
        match fs::read_link(&real) {
            Ok(next) if !is_a_descriptor(&real) => path = folder_of(&real).join(next),
            _ => return Ok(real),
        }
    }
    Err(io::Error::other("it is not the name of a file"))
}

pub fn is_a_descriptor(real_path: &Path) -> bool {
    let folder = folder_of(real_path);
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}
