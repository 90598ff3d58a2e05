//! JSON in all its shapes: lines, values one after another, lists, and objects that stand for lists.
//!
//! `records` finds the records, by way of `extent`, which asks serde_json where a value ends. `lines` knows
//! JSON Lines and what loggers add to them, and `holders` tells a record from what holds several. `members`
//! splits a record into its keys and values, and `objects` resolves those keys. `wrapper` finds a record inside
//! another, and `parse` makes a game or an event of it.

mod extent;
mod holders;
mod lines;
mod members;
mod objects;
mod parse;
mod records;
mod wrapper;

use std::sync::Arc;

pub use lines::{may_open_a_record, prefix_len};
#[cfg(any(test, fuzzing))]
pub use members::assert_fast_equals_slow;
pub use parse::JsonSyntax;
pub use records::Framing;
use records::JsonRecords;

use super::parts::Plan;
use crate::input::fields::Options;
use crate::input::source::Window;

/// What a file's name and options say about its JSON.
#[derive(Clone, Copy)]
pub struct Setting {
    pub framing: Framing,
    pub syntax: JsonSyntax,
}

impl Setting {
    /// For a part of a file that is searched for games.
    pub const ON_TRIAL: Setting = Setting { framing: Framing::Log, syntax: JsonSyntax::ProgramLog };
}

pub fn plan(window: Window, setting: Setting, options: &Arc<Options>) -> Plan {
    let records = Box::new(JsonRecords::new(window, setting.framing, options.clone()));
    Plan { records, syntax: Arc::new(setting.syntax) }
}
