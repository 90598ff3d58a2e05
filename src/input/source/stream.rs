//! The bytes of one file, of which the head can be looked at and the tail given back.

use std::io::{self, Read};

use super::Buffer;

pub struct Stream {
    reader: Box<dyn Read + Send>,
    /// Bytes that were read and not used, from `used` on.
    held: Vec<u8>,
    used: usize,
    /// The last bytes handed out came from the reader, not from `held`.
    fresh: bool,
    /// How the reader ended, once it has.
    end: Option<io::Result<()>>,
}

impl Stream {
    /// Reads the first `head` bytes at once, so that they can be looked at.
    pub fn new(mut reader: Box<dyn Read + Send>, head: usize) -> Stream {
        let mut held = Vec::with_capacity(head);
        let end = match reader.by_ref().take(head as u64).read_to_end(&mut held) {
            Ok(len) => (len < head).then_some(Ok(())),
            Err(error) => Some(Err(error)),
        };
        Stream { reader, held, used: 0, fresh: false, end }
    }

    pub fn head(&self) -> &[u8] {
        &self.held
    }

    pub fn error(&self) -> Option<&io::Error> {
        self.end.as_ref()?.as_ref().err()
    }

    /// The whole stream again, to be put through a decoder.
    pub fn into_reader(self) -> Box<dyn Read + Send> {
        let head = io::Cursor::new(self.held);
        match self.end {
            None => Box::new(head.chain(self.reader)),
            Some(end) => Box::new(head.chain(Ended(Some(end)))),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    pub fn is_drained(&self) -> bool {
        self.has_ended() && self.used == self.held.len()
    }

    pub fn top_up(&mut self, buffer: &mut Buffer, up_to: usize) {
        let held = &self.held[self.used..];
        let held = &held[..held.len().min(up_to.saturating_sub(buffer.len()))];
        buffer.append(held);
        self.used += held.len();
        while buffer.len() < up_to && self.end.is_none() {
            if !self.fresh {
                (self.held, self.used, self.fresh) = (Vec::new(), 0, true);
            }
            match self.reader.read(buffer.room(up_to)) {
                Ok(0) => self.end = Some(Ok(())),
                Ok(len) => buffer.grow(len),
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.end = Some(Err(error)),
            }
        }
    }

    /// Takes back the last bytes that were handed out.
    pub fn take_back(&mut self, tail: &[u8]) {
        if std::mem::take(&mut self.fresh) {
            self.held = tail.to_vec();
        } else {
            self.used -= tail.len();
        }
    }
}

/// Repeats how a reader ended.
struct Ended(Option<io::Result<()>>);

impl Read for Ended {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        self.0.take().unwrap_or(Ok(())).map(|()| 0)
    }
}
