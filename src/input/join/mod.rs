//! Joins records that are single moves, or remarks on a game, into games.
//!
//! Any later record of any file may belong to any game, so this is the one stage whose memory grows.
//!
//! | step | where | when |
//! |---|---|---|
//! | pack each record's values | `rows`, `packed` | on any worker |
//! | file the rows under their ids | `tracks` | in input order |
//! | read one id's rows as events, oldest first | `event`, `order` | when all files are read |
//! | cut them into games, and play each one's undos and resends | `games`, `game` | |
//! | add the facts of a table of games | `facts` | |
//! | hold each game against the others of its log | `joiner` | |
//! | make a record of a game | `record`, `reasons` | on any worker |

mod event;
mod facts;
mod game;
mod games;
mod joiner;
mod order;
mod packed;
mod reasons;
mod record;
mod rows;
mod tracks;

pub use event::speaks_of_an_undo;
pub use joiner::{Joiner, Reach, Settled};
pub use record::parse;
pub use rows::{Original, Rows};
