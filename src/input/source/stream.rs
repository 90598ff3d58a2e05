//! The bytes of one file, of which the head can be looked at and the tail given back.

use std::io::{self, Read};
use std::time::{Duration, Instant};

use super::buffer::Buffer;
use super::pipe::Pipe;

/// The format and a table's header must show within this many bytes.
pub const HEAD: usize = 64 << 10;
/// How long what has arrived through a pipe waits for more.
const IDLE: Duration = Duration::from_millis(200);

pub enum Supply {
    Steady(Box<dyn Read + Send>),
    /// It may pause for any length of time, as `tail -f` does.
    Live(Pipe),
}

impl Supply {
    pub fn steady(reader: impl Read + Send + 'static) -> Supply {
        Supply::Steady(Box::new(reader))
    }

    /// Whether a read would return before the deadline.
    fn is_ready_by(&mut self, deadline: Option<Instant>) -> bool {
        match self {
            Supply::Steady(_) => true,
            Supply::Live(pipe) => pipe.wait(deadline),
        }
    }
}

impl Read for Supply {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self {
            Supply::Steady(reader) => reader.read(buffer),
            Supply::Live(pipe) => pipe.read(buffer),
        }
    }
}

pub struct Stream {
    supply: Supply,
    /// Bytes that were read and not used, from `used` on.
    held: Vec<u8>,
    used: usize,
    /// The last bytes handed out came from the supply, not from `held`.
    fresh: bool,
    /// How the supply ended, once it has.
    end: Option<io::Result<()>>,
    is_idle: bool,
}

impl Stream {
    /// Reads the head at once, so that it can be looked at.
    pub fn new(supply: Supply) -> Stream {
        let mut stream = Stream {
            supply,
            held: Vec::with_capacity(HEAD),
            used: 0,
            fresh: false,
            end: None,
            is_idle: false,
        };
        stream.extend_head();
        stream
    }

    pub fn head(&self) -> &[u8] {
        &self.held
    }

    /// False if a pipe went idle before its head was full.
    pub fn has_whole_head(&self) -> bool {
        self.has_ended() || self.held.len() >= HEAD
    }

    /// Reads until the head is whole, or until more has arrived and a pipe has gone idle.
    pub fn extend_head(&mut self) {
        let mut deadline = None;
        while !self.has_whole_head() && self.supply.is_ready_by(deadline) {
            let room = (HEAD - self.held.len()) as u64;
            // A steady supply is read without zeroing the room first, which counts with many small files.
            let read = match &mut self.supply {
                Supply::Steady(reader) => reader.take(room).read_to_end(&mut self.held),
                Supply::Live(pipe) => {
                    let arrived = room.min(pipe.arrived().max(1));
                    pipe.take(arrived).read_to_end(&mut self.held)
                }
            };
            match read {
                Ok(len)
                    if len == 0
                        || (matches!(self.supply, Supply::Steady(_)) && (len as u64) < room) =>
                {
                    self.end = Some(Ok(()))
                }
                Ok(_) => deadline = deadline.or_else(|| Some(Instant::now() + IDLE)),
                Err(error) => self.end = Some(Err(error)),
            }
        }
    }

    pub fn error(&self) -> Option<&io::Error> {
        self.end.as_ref()?.as_ref().err()
    }

    /// The whole stream again, to be put through a decoder.
    pub fn into_reader(self) -> Box<dyn Read + Send> {
        let head = io::Cursor::new(self.held);
        match self.end {
            None => Box::new(head.chain(self.supply)),
            Some(end) => Box::new(head.chain(Ended(Some(end)))),
        }
    }

    pub fn has_ended(&self) -> bool {
        self.end.is_some()
    }

    pub fn is_drained(&self) -> bool {
        self.has_ended() && self.used == self.held.len()
    }

    /// Whether the last top-up stopped short, because nothing more arrived in time.
    pub fn is_idle(&self) -> bool {
        self.is_idle
    }

    /// It waits without end only if it has been idle already, and has nothing to hand out.
    pub fn top_up(&mut self, buffer: &mut Buffer, up_to: usize) {
        let held = &self.held[self.used..];
        let held = &held[..held.len().min(up_to.saturating_sub(buffer.len()))];
        buffer.append(held);
        self.used += held.len();
        if std::mem::take(&mut self.is_idle) && held.is_empty() {
            self.supply.is_ready_by(None);
        }
        let deadline = Instant::now() + IDLE;
        while buffer.len() < up_to && self.end.is_none() {
            if !self.supply.is_ready_by(Some(deadline)) {
                self.is_idle = true;
                return;
            }
            if !self.fresh {
                (self.held, self.used, self.fresh) = (Vec::new(), 0, true);
            }
            match self.supply.read(buffer.room(up_to)) {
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
