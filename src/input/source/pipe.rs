//! What another thread produces. The crates that read archives and workbooks only lend their contents for a
//! moment, and a live pipe must be watched for pauses.
//!
//! A producer is no worker of rayon's pool and waits for nothing but its input, so a worker that waits for it
//! cannot deadlock.

use std::io::{self, Cursor, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use super::guard::guarded;

const CHUNK_BYTES: usize = 64 << 10;
pub const CHUNKS_AHEAD: usize = 16;
/// A live pipe that gives nothing for this long has gone idle. It only bridges the gaps in a steady stream.
const IDLE_AFTER: Duration = Duration::from_millis(2);
/// What has arrived waits no longer than this, however steadily more trickles in.
const PATIENCE: Duration = Duration::from_millis(200);

pub struct Outlet<T>(SyncSender<io::Result<T>>);

/// The producer may be this many items `ahead`.
pub fn channel<T>(ahead: usize) -> (Outlet<T>, Receiver<io::Result<T>>) {
    let (sender, receiver) = sync_channel(ahead);
    (Outlet(sender), receiver)
}

/// Runs `produce` on a thread of its own. Its error, which is damage to this `kind` of file, comes last.
pub fn produced<T: Send + 'static>(
    kind: &'static str,
    ahead: usize,
    produce: impl FnOnce(&Outlet<T>) -> io::Result<()> + Send + 'static,
) -> Receiver<io::Result<T>> {
    let (outlet, receiver) = channel(ahead);
    std::thread::spawn(move || outlet.close(guarded(kind, || produce(&outlet))));
    receiver
}

impl<T> Outlet<T> {
    /// Fails once the receiver has left.
    pub fn send(&self, item: T) -> io::Result<()> {
        self.0.send(Ok(item)).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    pub fn close(&self, end: io::Result<()>) {
        if let Err(error) = end {
            // A receiver that has left needs no word of it.
            let _ = self.0.send(Err(error));
        }
    }
}

impl Outlet<Vec<u8>> {
    /// Passes on whatever `reader` gives, as soon as it does, and returns how much that was.
    pub fn forward(&self, reader: &mut impl Read) -> io::Result<u64> {
        let mut chunk = vec![0; CHUNK_BYTES];
        let mut total = 0;
        loop {
            let len = match reader.read(&mut chunk) {
                Ok(0) => return Ok(total),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read?,
            };
            self.send(chunk[..len].to_vec())?;
            total += len as u64;
        }
    }
}

pub struct Pipe {
    chunks: Receiver<io::Result<Vec<u8>>>,
    current: Cursor<Vec<u8>>,
    is_live: bool,
    /// When a live pipe counts as idle. One that has been idle waits for its next bytes without end.
    deadline: Option<Instant>,
}

impl Pipe {
    pub fn new(chunks: Receiver<io::Result<Vec<u8>>>) -> Pipe {
        Pipe { chunks, current: Cursor::default(), is_live: false, deadline: None }
    }

    /// Fails with `WouldBlock` each time that `reader` goes idle.
    pub fn live(mut reader: impl Read + Send + 'static) -> Pipe {
        let chunks =
            produced("stream", CHUNKS_AHEAD, move |outlet| outlet.forward(&mut reader).map(drop));
        Pipe { is_live: true, ..Pipe::new(chunks) }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.position() == self.current.get_ref().len() as u64 {
            let next = match self.deadline {
                Some(deadline) => self.chunks.recv_timeout(
                    deadline.saturating_duration_since(Instant::now()).min(IDLE_AFTER),
                ),
                None => self.chunks.recv().map_err(RecvTimeoutError::from),
            };
            match next {
                Ok(chunk) => self.current = Cursor::new(chunk?),
                Err(RecvTimeoutError::Disconnected) => return Ok(0),
                Err(RecvTimeoutError::Timeout) => {
                    self.deadline = None;
                    return Err(io::ErrorKind::WouldBlock.into());
                }
            }
            if self.is_live {
                self.deadline.get_or_insert_with(|| Instant::now() + PATIENCE);
            }
        }
        self.current.read(buffer)
    }
}
