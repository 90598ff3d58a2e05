//! The options that commands share: `flags` as they are typed, and `settings` to add those of a project's
//! file, and `resolve` to make an audit of them.

mod flags;
mod resolve;
pub mod settings;

pub use flags::{Common, CsvFlags, General, finding};
