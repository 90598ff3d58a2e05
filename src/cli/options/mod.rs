//! The options that commands share: `flags` as they are typed, and `resolve` to make an audit of them.

mod flags;
mod resolve;

pub use flags::{Common, CsvFlags, General, finding, one_of};
