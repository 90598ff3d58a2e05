//! From paths to records, in layers. Each imports only from those above it in this list.
//!
//! | layer | job |
//! |---|---|
//! | `text` | small tools for text as people save it |
//! | `source` | paths to named streams of bytes |
//! | `fields` | named values to a record, the same in every format |
//! | `framing` | a stream to blocks of whole records, whatever the format |
//! | `formats` | each format's *framer*, which finds records in order, and *parser*, which any worker runs |
//! | `joined` | a file with a record per move, as blocks of whole games |
//! | `log_file` | one file from its opening to its end |
//! | `reader` | chooses how each file is read, and says whether one holds games |

mod fields;
mod formats;
mod framing;
mod joined;
mod log_file;
#[cfg(any(test, fuzzing))]
pub mod properties;
mod reader;
mod source;
#[cfg(test)]
mod tests;
mod text;

pub use fields::{Asker, Field, Mapping, Options, ResultWord, Schema, advice};
pub use formats::{BASELINE_MARK, InputFormat};
pub use framing::Block;
pub use log_file::{FileEnd, LogFile};
pub use reader::{Contents, Reader};
pub use source::{
    Entry, Exclusions, FileId, Found, Input, Pattern, Scope, Walk, absolute, container_of,
};
