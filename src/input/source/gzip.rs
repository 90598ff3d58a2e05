//! Unpacks gzip, also after macOS's tar has padded it with zeros.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use super::body::Bytes;

/// tar writes whole blocks of this size. More zeros than that are the trace of a copy that failed.
const TAR_BLOCK: u64 = 10_240;

/// flate2's own reader of several members takes padding for a damaged member.
pub struct Gzip {
    /// `None` after the last member.
    member: Option<GzDecoder<BufReader<Counted>>>,
}

struct Counted {
    bytes: Bytes,
    count: u64,
}

impl Gzip {
    pub fn new(bytes: Bytes) -> Gzip {
        let packed = BufReader::with_capacity(32 << 10, Counted { bytes, count: 0 });
        Gzip { member: Some(GzDecoder::new(packed)) }
    }

    fn open_next_member(&mut self) -> io::Result<()> {
        let Some(mut rest) = self.member.take().map(GzDecoder::into_inner) else { return Ok(()) };
        match rest.fill_buf()?.first() {
            None => {}
            Some(0) => {
                let mut zeros = Vec::new();
                rest.by_ref().take(TAR_BLOCK).read_to_end(&mut zeros)?;
                let fills_one_block = (zeros.len() as u64) < TAR_BLOCK
                    && rest.get_ref().count.is_multiple_of(TAR_BLOCK);
                if !fills_one_block || zeros.iter().any(|&byte| byte != 0) {
                    return Err(io::Error::other("zeros follow its end, so more may be lost"));
                }
            }
            Some(_) => self.member = Some(GzDecoder::new(rest)),
        }
        Ok(())
    }
}

impl Read for Gzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = self.member.as_mut().filter(|_| !buffer.is_empty()) {
            match member.read(buffer)? {
                0 => self.open_next_member()?,
                len => return Ok(len),
            }
        }
        Ok(0)
    }
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.bytes.read(buffer).inspect(|&len| self.count += len as u64)
    }
}
