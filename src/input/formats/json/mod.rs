//! JSON in all its shapes: lines, values one after another, lists, and objects that stand for lists.
//!
//! `frame` finds the records, by way of `scan` and its fast twin. `wrapper` tells a record from an
//! object that holds others, and `prefix` knows what a logger puts before one. `parse` hands the members
//! of a game to `fields`, and `split` those of a single move, which `event` reads. `keys` spares both
//! from looking up a key that the record before had too.
//! `repair` rewrites what is not quite JSON.

mod event;

mod frame;
mod keys;
mod parse;
mod prefix;
mod repair;
mod scan;
mod scan_fast;
mod split;
mod wrapper;

use std::sync::Arc;

use frame::{LineFramer, ValueFramer};
pub use prefix::has_a_prefix;
#[cfg(any(test, fuzzing))]
pub use scan_fast::assert_twins_agree;
use split::EventSplitter;
#[cfg(any(test, fuzzing))]
pub use split::assert_event_twins_agree;
#[cfg(any(test, fuzzing))]
pub use {
    keys::KeyCache,
    parse::{parse, parse_slow},
};

use super::plan::Plan;
use crate::input::fields::{Field, Options};
use crate::input::framing::Framer;

/// `is_by_line` asks for strictly one record a line.
pub fn plan(head: &[u8], is_by_line: bool, options: Arc<Options>) -> Plan {
    let framer = |telling: Field, options: Arc<Options>| -> Box<dyn Framer> {
        if is_by_line {
            Box::new(LineFramer(options))
        } else {
            Box::new(ValueFramer::new(telling, options))
        }
    };
    match EventSplitter::of_head(head, &mut *framer(Field::Moves, options.clone()), &options) {
        Some(splitter) => {
            Plan { framer: framer(Field::Id, options), splitter: Some(Box::new(splitter)) }
        }
        None => Plan { framer: framer(Field::Moves, options), splitter: None },
    }
}
