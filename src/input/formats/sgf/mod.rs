//! SGF, after FF[4] and what real files do. The reader is this project's own, because the sgf-parse
//! crate needs a whole file as one string. Nothing here recurses.
//!
//! `lex` makes tokens of bytes, `frame` finds where a game ends, and `parse` reads its main line.
//! `brackets` knows the signs of damage, and `charset` turns the values that are wanted into text.

mod brackets;
mod charset;
mod frame;
mod lex;
mod parse;
mod result;

use std::sync::Arc;

pub use frame::starts_game;

use super::collection::Collection;
use super::parts::Plan;
use crate::input::source::Window;

pub fn plan(window: Window) -> Plan {
    let bounds = frame::SgfBounds { is_utf8: window.encoding.is_some() };
    Plan { records: Box::new(Collection::new(window, bounds)), syntax: Arc::new(parse::SgfSyntax) }
}
