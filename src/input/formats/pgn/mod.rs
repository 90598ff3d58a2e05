//! PGN. The reader is this project's own, because the maintained crate is under the GPL and passes
//! over tokens that it cannot read, where an audit must name them.
//!
//! `lex` makes tokens, with `lex_fast` as its fast twin. `frame` finds where a game ends, and `parse`
//! reads its tags and main line.

mod frame;
mod lex;
mod lex_fast;
mod parse;

pub use frame::{PgnFramer, starts_game};
