//! From named values to a record, in the same way for every format.
//!
//! The [`Schema`] says what each name is read as, and a [`FieldMap`] holds that for a header or a set of keys.
//! A format hands the values to a [`Draft`], which reads results, players and moves in all their spellings and
//! makes a Jelmata record of them. `tags` fills the labels of chess and Go. Where a record cannot be read,
//! `unread` says what it has in place of moves.

mod children;
mod claims;
mod cursor;
mod draft;
mod field;
mod field_map;
mod move_list;
mod move_list_fast;
mod move_parts;
mod move_reader;
mod move_text;
mod numbers;
mod options;
mod pairs;
pub mod reason_words;
mod result_words;
pub mod results;
mod same_shape;
mod schema;
pub mod signs;
pub mod tags;
pub mod unread;
mod value;

pub use cursor::Cursor;
pub use draft::{Draft, size};
pub use field::{Field, Mapping, fold, with_folded};
pub use field_map::{FieldMap, Targets};
pub use move_list::MoveList;
pub use move_list_fast::read_fast as read_moves_fast;
pub use move_parts::MoveParts;
#[cfg(any(test, fuzzing))]
pub use move_reader::read_slow as read_moves_slow;
pub use move_reader::{is_a_list_of_moves, read_moves, read_place, read_single_move};
pub use options::{Action, KindWord, Options, Order};
pub use pairs::player_names;
pub use reason_words::ReasonWord;
pub use result_words::ResultWord;
pub use schema::{Asked, Asker, Kept, Purpose, Schema, Target};
pub use value::{NON_NUMBERS, Value, for_each_child, for_each_member};
