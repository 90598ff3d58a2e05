//! What is asked for, and what a walk finds.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::pipe::Pipe;
use super::stream::{Stream, Supply};
use crate::problem::Cause;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Stdin,
    File(PathBuf),
}

pub struct Entry {
    /// The name that reports give it.
    pub name: Arc<str>,
    pub found: Found,
}

#[derive(Clone, Debug, Default)]
pub struct Sheet {
    /// Its name, if that is the round of games that give none.
    pub round: Option<Arc<str>>,
}

pub enum Found {
    Log(Body),
    Sheet(Body, Sheet),
    /// A file whose name is no log's. It is only looked at, to warn if it holds games.
    Other(Body),
    Unreadable(Cause),
    /// Something that is not read, with a warning or a note.
    Skipped(Cause),
}

/// Bytes that have not been opened yet, so that any worker can do it.
pub struct Body {
    /// Before unpacking, if it is known.
    pub len: Option<u64>,
    open: Box<dyn FnOnce() -> io::Result<Stream> + Send>,
}

impl Body {
    pub(super) fn new(
        len: Option<u64>,
        open: impl FnOnce() -> io::Result<Supply> + Send + 'static,
    ) -> Body {
        Body { len, open: Box::new(|| open().map(Stream::new)) }
    }

    /// A body that had to be opened to see what it is.
    pub(super) fn of_stream(stream: Stream) -> Body {
        Body { len: None, open: Box::new(|| Ok(stream)) }
    }

    pub fn of_bytes(bytes: Vec<u8>) -> Body {
        Body::new(Some(bytes.len() as u64), || Ok(Supply::steady(io::Cursor::new(bytes))))
    }

    /// A file with no length is a pipe or a device. `progress` counts the bytes that are read.
    pub fn of_file(path: PathBuf, len: Option<u64>, progress: Arc<AtomicU64>) -> Body {
        Body::new(len, move || Ok(supply(Counted(File::open(path)?, progress), len.is_none())))
    }

    pub(super) fn of_stdin(is_file: bool, progress: Arc<AtomicU64>) -> Body {
        Body::new(None, move || Ok(supply(Counted(io::stdin(), progress), !is_file)))
    }

    pub(super) fn open(self) -> io::Result<Stream> {
        (self.open)()
    }
}

fn supply(mut reader: impl Read + Send + 'static, may_go_idle: bool) -> Supply {
    match may_go_idle {
        true => Supply::Live(Pipe::fed_by(move |pipe| pipe.forward(&mut reader))),
        false => Supply::steady(reader),
    }
}

pub(super) struct Counted<R>(pub R, pub Arc<AtomicU64>);

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&len| _ = self.1.fetch_add(len as u64, Relaxed))
    }
}
