//! Bytes that another thread produces. Unlike a reader, a pipe can be asked whether any have arrived.
//!
//! The producer is no worker of rayon's pool and waits for nothing but its input, so a worker that
//! blocks on it cannot deadlock.

use std::io::{self, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Instant;

const CHUNK_BYTES: usize = 64 << 10;
const CHUNKS: usize = 16;

/// An empty chunk marks the end.
type Chunk = io::Result<Vec<u8>>;

pub struct Pipe {
    chunks: Receiver<Chunk>,
    current: io::Cursor<Vec<u8>>,
    end: Option<io::Result<()>>,
}

pub struct PipeWriter(SyncSender<Chunk>);

impl Pipe {
    pub fn new() -> (PipeWriter, Pipe) {
        let (sender, chunks) = sync_channel(CHUNKS);
        (PipeWriter(sender), Pipe { chunks, current: io::Cursor::default(), end: None })
    }

    /// A pipe that `produce` fills from a thread of its own.
    pub fn fed_by(
        produce: impl FnOnce(&mut PipeWriter) -> io::Result<()> + Send + 'static,
    ) -> Pipe {
        let (mut writer, pipe) = Pipe::new();
        std::thread::spawn(move || {
            let produced = produce(&mut writer);
            writer.close(produced);
        });
        pipe
    }

    /// How many bytes can be read without waiting.
    pub fn arrived(&self) -> u64 {
        self.current.get_ref().len() as u64 - self.current.position()
    }

    /// Waits until a read would not block, and says whether that came before the deadline.
    pub fn wait(&mut self, deadline: Option<Instant>) -> bool {
        if self.end.is_some() || self.arrived() > 0 {
            return true;
        }
        let next = match deadline {
            Some(deadline) => {
                self.chunks.recv_timeout(deadline.saturating_duration_since(Instant::now()))
            }
            None => self.chunks.recv().map_err(RecvTimeoutError::from),
        };
        match next {
            Ok(Ok(chunk)) if chunk.is_empty() => self.end = Some(Ok(())),
            Ok(Ok(chunk)) => self.current = io::Cursor::new(chunk),
            Ok(Err(error)) => self.end = Some(Err(error)),
            Err(RecvTimeoutError::Disconnected) => {
                self.end = Some(Err(io::Error::other("reading stopped early")))
            }
            Err(RecvTimeoutError::Timeout) => return false,
        }
        true
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.wait(None);
        match &mut self.end {
            Some(end) => std::mem::replace(end, Ok(())).map(|()| 0),
            None => self.current.read(buffer),
        }
    }
}

impl PipeWriter {
    /// Passes on whatever `reader` gives, as soon as it does.
    pub fn forward(&mut self, reader: &mut impl Read) -> io::Result<()> {
        let mut chunk = vec![0; CHUNK_BYTES];
        loop {
            match reader.read(&mut chunk) {
                Ok(0) => return Ok(()),
                Ok(len) => io::Write::write_all(self, &chunk[..len])?,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
        }
    }

    pub fn close(self, end: io::Result<()>) {
        // A reader that has left needs no word of the end.
        let _ = self.0.send(end.map(|()| Vec::new()));
    }
}

impl io::Write for PipeWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if !bytes.is_empty() {
            self.0.send(Ok(bytes.to_vec())).map_err(|_| io::ErrorKind::BrokenPipe)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
