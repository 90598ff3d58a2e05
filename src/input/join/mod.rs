//! Joins records that are single moves, or notes on a game, into games.
//!
//! The rules go by what the records show. Where that leaves room for two readings, the game is invalid or the
//! run is refused. Any later record of any file may belong to any game, so this is the one stage whose memory grows.
//!
//! | step | where | when |
//! |---|---|---|
//! | parse each record into an event | `batch`, `event`, `details`, `timestamp` | on any worker |
//! | file the events under their ids | `joiner`, `track`, `files` | in input order |
//! | say what each of an id's records does | `line`, `kinds` | when all files are read |
//! | drop resends, and put the rest in order | `order` | |
//! | cut them into games, and add the rows of a table of games | `games`, `listings` | |
//! | play each game's moves and undos | `play` | |
//! | hold each game against the others of its log | `settle` | |
//! | make a record of a game | `game`, `record` | on any worker |

mod batch;
mod details;
mod event;
mod files;
mod game;
mod games;
mod joiner;
mod kinds;
mod line;
mod listings;
mod order;
mod play;
mod record;
mod settle;
mod timestamp;
mod track;

pub use batch::{Batch, Condition, Original, Source};
pub use files::Reach;
pub use game::JoinedGame;
pub use joiner::Joiner;
pub use kinds::action_of;
pub use record::Context;
pub use settle::{DeferredGame, Settled};
pub use timestamp::{Time, time_in_prefix};
