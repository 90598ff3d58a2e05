//! PGN. The reader is this project's own, because the maintained crate is under the GPL and passes
//! over tokens that it cannot read, where an audit must name them.

mod frame;
mod lex;
mod lex_fast;
mod parse;

pub use frame::{Games, starts_game};
pub use parse::parse;
