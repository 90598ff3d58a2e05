//! The meaning of a Jelmata record's fields, which is the same in JSON and in CSV.

mod claims;
mod draft;
mod move_list;
mod move_parts;
mod move_text;
mod numbers;
mod pairs;
mod plain_moves;
mod repeat;
mod value;

pub use draft::Draft;
pub use move_list::MoveList;
pub use move_parts::MoveParts;
pub use plain_moves::read as read_plain_moves;
pub use value::{Value, for_each_member};
