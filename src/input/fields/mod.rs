//! The meaning of a Jelmata record's fields, which is the same in JSON and in CSV.

mod claims;
mod cursor;
mod draft;
mod move_list;
mod move_list_fast;
mod move_parts;
mod move_text;
mod numbers;
mod pairs;
mod same_shape;
mod schema;
pub mod tags;
mod value;

pub use cursor::Cursor;
pub use draft::Draft;
pub use move_list::MoveList;
pub use move_list_fast::read as read_moves_fast;
pub use move_parts::MoveParts;
pub use schema::{Field, Mapping, Role, Schema, with_folded};
pub use value::{Value, for_each_member};
