//! From paths to named streams of bytes. It knows no format of log.
//!
//! [`Walk`] finds the files in order, each once, and gives an [`Entry`] for each. `open` unpacks and
//! transcodes an entry's [`Body`], and the [`Stream`] that it gives fills a [`Buffer`] piece by piece.
//! A `pipe` brings the bytes that arrive in their own time.

mod buffer;
mod entry;
mod identity;
mod names;
mod open;
mod pipe;
mod stream;
mod unpack;
mod walk;

pub use buffer::Buffer;
pub use entry::{Body, Entry, Found, Input};
pub use identity::FileId;
pub use names::extension;
pub use open::{Opened, open};
pub use stream::Stream;
pub use walk::{Scope, Walk};
