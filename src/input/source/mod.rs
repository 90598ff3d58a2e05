//! From paths to named sources of text or rows. It knows no format of log.
//!
//! A [`Walk`] gives an [`Entry`] for each file, member of an `archive` and sheet of a `workbook`, in order and
//! each once. `policy` says which of them are read. A [`Body`] opens as a [`Window`] on its text.

mod archive;
mod body;
mod globs;
mod guard;
mod gzip;
mod identity;
mod names;
mod pipe;
mod policy;
mod rotation;
mod walk;
mod window;
mod workbook;

pub use body::Body;
pub use globs::{Globs, Pattern};
pub use identity::FileId;
pub use names::{
    absolute, container_of, extension, is_a_program_log, is_container, is_document,
    may_be_text_of_games,
};
pub use policy::{Input, Scope, Trust, wraps_a_log};
pub use rotation::Age;
pub use walk::{Entry, Found, Walk};
pub use window::{HEAD, LOOKAHEAD, Window};
pub use workbook::{NO_VALUE, SheetRows, Workbook};
