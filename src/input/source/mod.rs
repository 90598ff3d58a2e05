//! From paths to named streams of bytes. It knows no format of log.
//!
//! [`Walk`] finds the files in order, [`open`] unpacks and transcodes one, and the [`Stream`] that it
//! gives fills a [`Buffer`] piece by piece.

mod buffer;
mod open;
mod stream;
mod walk;

pub use buffer::Buffer;
#[cfg(test)]
pub use open::unpack;
pub use open::{Opened, open};
pub use stream::Stream;
pub use walk::{Entry, Input, Walk};
