//! The options that commands share.
//!
//! `flags` has those that can only be typed, and `groups` those that `settings` can also read from a project's
//! file. `values` says how each value is written, and `resolve` makes an audit of them all.

mod flags;
mod groups;
mod input_tables;
mod resolve;
pub mod settings;
mod texts;
mod values;

pub use flags::{Common, CsvFlags, General};
pub use groups::{CheckOptions, GameOptions, ReadingOptions, RuleOptions, SourceOptions};
pub use resolve::{format_named_by, format_of};
pub use values::one_of;
