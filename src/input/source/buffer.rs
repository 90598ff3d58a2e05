//! Bytes that are read into again and again.

/// It stays initialised beyond its length, so that reading into it needs no zeroing.
#[derive(Debug, Default)]
pub struct Buffer {
    bytes: Vec<u8>,
    len: usize,
}

/// A copy has no spare room.
impl Clone for Buffer {
    fn clone(&self) -> Buffer {
        Buffer { bytes: self.to_vec(), len: self.len }
    }
}

impl Buffer {
    pub fn capacity(&self) -> usize {
        self.bytes.len()
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn append(&mut self, bytes: &[u8]) {
        self.room(self.len + bytes.len()).copy_from_slice(bytes);
        self.len += bytes.len();
    }

    /// Removes some bytes, and moves those after them up.
    pub fn remove(&mut self, span: std::ops::Range<usize>) {
        self.bytes.copy_within(span.end..self.len, span.start);
        self.len -= span.len();
    }

    /// The space after the bytes, up to a length of `up_to`. [`Buffer::grow`] takes in what was put there.
    pub fn room(&mut self, up_to: usize) -> &mut [u8] {
        if self.bytes.len() < up_to {
            self.bytes.resize(up_to, 0);
        }
        &mut self.bytes[self.len..up_to]
    }

    pub fn grow(&mut self, len: usize) {
        self.len += len;
    }
}

impl std::ops::Deref for Buffer {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..self.len]
    }
}
