//! From paths to named streams of bytes. It knows no format of log.
//!
//! [`Walk`] finds the files in order, each once, and gives an [`Entry`] for each. `open` unpacks and
//! transcodes an entry's [`Body`], and the [`Stream`] that it gives fills a [`Buffer`] piece by piece.
//! A `container` is walked as a folder is, and each sheet of a `workbook` becomes a stream of CSV. A
//! `pipe` brings the bytes that another thread produces.

mod buffer;
mod container;
mod entry;
mod exclude;
mod guard;
mod identity;
mod members;
mod names;
mod open;
mod pipe;
mod seekable;
mod stream;
mod unpack;
mod walk;
mod workbook;

pub use buffer::Buffer;
pub use entry::{Body, Entry, Found, Input, Sheet};
pub use exclude::{Exclusions, Pattern};
pub use identity::FileId;
pub use members::SheetTest;
pub use names::{absolute, container_of, extension};
pub use open::{Opened, open, open_sheet};
pub use stream::Stream;
pub use walk::{Scope, Walk};
pub use workbook::{LINE_BREAK, NO_VALUE};
