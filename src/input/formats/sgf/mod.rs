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

pub use frame::{SgfFramer, starts_game};
