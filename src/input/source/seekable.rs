//! A file that several readers can read at once, each at its own place, as a zip's members are.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::limits::MAX_UNPACKED_BYTES;
use crate::problem::Cause;

const WINDOW: usize = 4 << 10;

pub struct Seekable {
    file: Arc<File>,
    pub len: u64,
    at: u64,
    /// Some bytes from `window_start` on. Unlike a `BufReader`'s, they outlast a seek.
    window: Vec<u8>,
    window_start: u64,
    progress: Arc<AtomicU64>,
}

impl Seekable {
    pub fn new(file: File, progress: Arc<AtomicU64>) -> io::Result<Seekable> {
        let len = file.metadata()?.len();
        Ok(Seekable {
            file: Arc::new(file),
            len,
            at: 0,
            window: Vec::new(),
            window_start: 0,
            progress,
        })
    }

    /// Copies a stream to a temporary file that has no name.
    pub fn copy_of(stream: impl Read) -> io::Result<Seekable> {
        let mut file = tempfile::tempfile()?;
        if io::copy(&mut stream.take(MAX_UNPACKED_BYTES + 1), &mut file)? > MAX_UNPACKED_BYTES {
            return Err(Cause::CopyTooLarge.into());
        }
        Seekable::new(file, Arc::default())
    }

    fn read_here(&self, buffer: &mut [u8]) -> io::Result<usize> {
        #[cfg(unix)]
        let len = std::os::unix::fs::FileExt::read_at(&*self.file, buffer, self.at)?;
        #[cfg(windows)]
        let len = std::os::windows::fs::FileExt::seek_read(&*self.file, buffer, self.at)?;
        Ok(len)
    }
}

impl Clone for Seekable {
    fn clone(&self) -> Seekable {
        Seekable {
            file: self.file.clone(),
            window: Vec::new(),
            progress: self.progress.clone(),
            ..*self
        }
    }
}

impl Read for Seekable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_in_window =
            (self.window_start..self.window_start + self.window.len() as u64).contains(&self.at);
        let len = if !is_in_window && buffer.len() >= WINDOW {
            self.read_here(buffer)?
        } else {
            if !is_in_window {
                let mut window = vec![0; WINDOW];
                let len = self.read_here(&mut window)?;
                window.truncate(len);
                (self.window, self.window_start) = (window, self.at);
            }
            (&self.window[(self.at - self.window_start) as usize..]).read(buffer)?
        };
        self.at += len as u64;
        self.progress.fetch_add(len as u64, Relaxed);
        Ok(len)
    }
}

impl Seek for Seekable {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let at = match to {
            SeekFrom::Start(at) => Some(at),
            SeekFrom::End(offset) => self.len.checked_add_signed(offset),
            SeekFrom::Current(offset) => self.at.checked_add_signed(offset),
        };
        self.at = at.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.at)
    }
}
