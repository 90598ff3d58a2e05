//! SGF, after FF[4] and what real files do. The reader is this project's own, because the sgf-parse
//! crate needs a whole file as one string. Nothing here recurses.

mod charset;
mod frame;
mod lex;
mod parse;

pub use frame::{Games, starts_game};
pub use parse::parse;
