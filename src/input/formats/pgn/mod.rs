//! PGN. The reader is this project's own, because the maintained crate is under the GPL and passes
//! over tokens that it cannot read, where an audit must name them.
//!
//! `lex` makes tokens, with `lex_fast` as its fast version. `frame` finds where a game ends, and `parse`
//! reads its tags and main line. `tag` and `comment` handle the two things that are often damaged.

mod comment;
mod frame;
mod lex;
mod lex_fast;
mod parse;
mod tag;

use std::sync::Arc;

pub use frame::starts_game;
#[cfg(fuzzing)]
pub use lex_fast::assert_fast_equals_slow;

use super::collection::Collection;
use super::parts::Plan;
use crate::input::source::Window;

pub fn plan(window: Window) -> Plan {
    Plan {
        records: Box::new(Collection::new(window, frame::PgnBounds)),
        syntax: Arc::new(parse::PgnSyntax),
    }
}
