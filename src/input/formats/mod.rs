pub mod detect;
pub mod json;
pub mod pgn;
pub mod sgf;
pub mod table;
