//! The rules of each game. They turn a record into a verdict, and know nothing of files or terminals.
//!
//! Each game has a folder with a `replay`, which tells a `Tracker` the symmetries that each turn
//! fits, and a `ruleset.rs` with its words and its look. `judge.rs` then holds the replay against
//! what the record claims, in the same way for all.

#[cfg(feature = "cli")]
mod audit;
#[cfg(feature = "cli")]
mod broken_mirror;
#[cfg(feature = "cli")]
mod chess;
#[cfg(feature = "cli")]
mod go;
#[cfg(feature = "cli")]
mod identity;
pub mod jelmata;
#[cfg(feature = "cli")]
mod judge;
#[cfg(feature = "cli")]
mod rules;

#[cfg(all(feature = "cli", any(test, fuzzing)))]
pub use audit::assert_fast_equals_slow;
#[cfg(feature = "cli")]
pub use {
    audit::{audit, forfeit_turn, forfeits_counted_from_one, jelmata_forfeit_turn, trace},
    identity::{Identity, MIN_DISTINCTIVE_TURNS, identity},
    rules::{ChessRules, Rules},
};
