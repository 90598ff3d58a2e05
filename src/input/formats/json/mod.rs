//! JSON in all its shapes: lines, values one after another, lists, and objects that stand for lists.
//!
//! `records` finds the records, by way of `extent`, which asks serde_json where a value ends. `lines` knows
//! JSON Lines and what loggers add to them, and `holders` tells a record from what holds several. `members`
//! splits a record into its keys and values, and `parse` makes a game or a row of those.

mod extent;
mod holders;
mod lines;
mod members;
mod parse;
mod records;
mod unwrap;

use std::sync::Arc;

pub use lines::prefix_len;
#[cfg(any(test, fuzzing))]
pub use members::assert_twins_agree;
pub use parse::Events;
use parse::JsonSyntax;
use records::JsonRecords;
pub use records::Shape as JsonShape;

use super::parts::{Plan, Syntax};
use crate::input::fields::Options;
use crate::input::source::Window;

/// `events` says how the earlier file of this log was read, and is set for the next.
pub fn plan(
    window: Window,
    shape: JsonShape,
    options: &Arc<Options>,
    events: &mut Option<Events>,
) -> Plan {
    let head = JsonRecords::new(window.on_head(), shape, options.clone());
    *events = Events::shown_by(head, options, *events);
    let records = Box::new(JsonRecords::new(window, shape, options.clone()));
    Plan { records, syntax: Arc::new(JsonSyntax(*events)) }
}

/// For records that are whole games.
pub fn syntax_of_games() -> Arc<dyn Syntax> {
    Arc::new(JsonSyntax(None))
}
