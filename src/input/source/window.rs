//! A window that slides over a file's text, and grows until a whole record fits in it.

use std::io::{self, Read};

use encoding_rs::Encoding;

use crate::input::text;
use crate::limits::MAX_RECORD_BYTES;
use crate::problem::Cause;

/// The format and a table's header must show within this many bytes.
pub const HEAD: usize = 64 << 10;
/// How far past a record a reader may need to look.
pub const LOOKAHEAD: usize = 64 << 10;
const LIMIT: usize = MAX_RECORD_BYTES + LOOKAHEAD;
/// What is kept of a record that is past the limit, to name its game.
const STUB: usize = 1024;

/// Where a live pipe has gone idle, a method fails once with `WouldBlock`, and can then be called again.
pub struct Window {
    reader: Box<dyn Read + Send>,
    bytes: Vec<u8>,
    start: usize,
    has_ended: bool,
    is_idle: bool,
    /// Its text comes through a pipe that may pause.
    pub is_live: bool,
    /// Why no more can be read.
    pub failure: Option<Cause>,
    /// The one that a mark or an option has stated, from which the text was decoded.
    pub encoding: Option<&'static Encoding>,
    /// The line and the offset at which the window starts.
    pub line: u64,
    pub offset: u64,
    is_after_cr: bool,
}

impl Window {
    pub fn new(reader: Box<dyn Read + Send>, encoding: Option<&'static Encoding>) -> Window {
        Window {
            reader,
            bytes: Vec::new(),
            start: 0,
            has_ended: false,
            is_idle: false,
            is_live: false,
            failure: None,
            encoding,
            line: 1,
            offset: 0,
            is_after_cr: false,
        }
    }

    /// A window on a copy of this one's head, with which that can be read on trial.
    pub fn on_head(&self) -> Window {
        self.on_start(HEAD)
    }

    /// The same for at most this many bytes.
    pub fn on_start(&self, len: usize) -> Window {
        let empty = Window::new(Box::new(io::empty()), self.encoding);
        Window {
            bytes: self.rest()[..self.rest().len().min(len)].to_vec(),
            has_ended: true,
            ..empty
        }
    }

    pub fn rest(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    pub fn head(&self) -> &[u8] {
        &self.rest()[..self.rest().len().min(HEAD)]
    }

    /// Whether it reaches the end of the file.
    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// Reads until the head is whole. False if a pipe goes idle before that.
    pub fn fill_head(&mut self) -> bool {
        self.is_idle = false;
        let filled = self.look(|text, is_last| (is_last || text.len() >= HEAD).then_some(()));
        // Whoever reads on must still learn of the pause.
        self.is_idle = filled.is_err() && self.failure.is_none();
        !self.is_idle
    }

    /// Shows `decide` more and more text, and whether that is the last, until it has an answer. `None` if it
    /// has none at the end of the file or at the limit of a record.
    #[inline]
    pub fn look<T>(
        &mut self,
        mut decide: impl FnMut(&[u8], bool) -> Option<T>,
    ) -> io::Result<Option<T>> {
        loop {
            if let Some(answer) = decide(self.rest(), self.has_ended) {
                return Ok(Some(answer));
            }
            if self.has_ended || self.rest().len() >= LIMIT {
                return Ok(None);
            }
            self.grow()?;
        }
    }

    /// Passes whatever `gap` measures, however long it is. False at the end of the file.
    #[inline]
    pub fn skip(&mut self, gap: impl Fn(&[u8]) -> usize) -> io::Result<bool> {
        loop {
            let len = gap(self.rest());
            if len == 0 && self.rest().len() >= text::BOM.len() {
                return Ok(true);
            }
            self.take(len);
            // A byte-order mark may have arrived only in part.
            let may_go_on = text::BOM.starts_with(self.rest());
            if self.has_ended || !may_go_on {
                return Ok(!self.rest().is_empty());
            }
            self.grow()?;
        }
    }

    pub fn take(&mut self, len: usize) -> &[u8] {
        let taken = &self.bytes[self.start..self.start + len];
        if let (Some(&first), Some(&last)) = (taken.first(), taken.last()) {
            self.line += text::line_breaks(taken) - u64::from(self.is_after_cr && first == b'\n');
            self.is_after_cr = last == b'\r';
        }
        self.start += len;
        self.offset += len as u64;
        taken
    }

    /// [`Window::take`] for text that has no line break before its last byte.
    #[inline]
    pub fn take_line(&mut self, len: usize) -> &[u8] {
        let taken = &self.bytes[self.start..self.start + len];
        self.line += u64::from(matches!(taken, [.., b'\n' | b'\r']));
        self.is_after_cr = taken.ends_with(b"\r");
        self.start += len;
        self.offset += len as u64;
        taken
    }

    /// The last bytes that were taken. They are gone once the window has moved on.
    pub fn taken(&self, len: usize) -> &[u8] {
        &self.bytes[self.start.saturating_sub(len)..self.start]
    }

    /// Passes a record that is past the limit, without holding it. Returns its start and its last line.
    pub fn pass_oversized(
        &mut self,
        next_record: impl Fn(&[u8]) -> Option<usize>,
    ) -> io::Result<(Vec<u8>, u64)> {
        let stub = self.rest()[..self.rest().len().min(STUB)].to_vec();
        loop {
            let end = next_record(self.rest()).or(self.has_ended.then_some(self.rest().len()));
            if let Some(end) = end {
                self.take(self.rest()[..end].trim_ascii_end().len());
                return Ok((stub, self.line));
            }
            self.take(self.rest().len().saturating_sub(LOOKAHEAD));
            self.grow_patiently()?;
        }
    }

    fn grow_patiently(&mut self) -> io::Result<()> {
        match self.grow() {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => self.grow(),
            grown => grown,
        }
    }

    /// Doubles the window, so that a long record is gone through only a few times.
    fn grow(&mut self) -> io::Result<()> {
        if let Some(cause) = &self.failure {
            return Err(cause.clone().into());
        }
        if std::mem::take(&mut self.is_idle) {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        self.bytes.drain(..std::mem::take(&mut self.start));
        let wanted = self.bytes.len().max(HEAD).min(LIMIT - self.bytes.len());
        self.bytes.reserve_exact(wanted);
        match self.reader.by_ref().take(wanted as u64).read_to_end(&mut self.bytes) {
            Ok(len) => self.has_ended = len < wanted,
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => self.is_idle = true,
            Err(error) => self.failure = Some(error.into()),
        }
        Ok(())
    }
}

impl Read for Window {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.rest().is_empty() && !self.has_ended {
            self.grow_patiently()?;
        }
        let len = buffer.len().min(self.rest().len());
        buffer[..len].copy_from_slice(self.take(len));
        Ok(len)
    }
}
