//! Jelmata's mirror rule, for a game server to enforce move by move.
//!
//! `p2` forfeits when each of their first three replies is the twin of `p1`'s move under one and
//! the same [`Symmetry`]. A [`Game`] takes the moves, refuses illegal ones, says when the rule
//! trips and gives exact scores. The `mirror-audit` command replays records through the same type,
//! so a server and its audit agree.
//!
//! ```
//! use mirror_audit::{Cell, Game, IllegalMove, Outcome, Player, Symmetry};
//!
//! let mut game = Game::new(5)?;
//! for (x, y) in [(0, 1), (1, 0), (1, 3), (3, 1), (2, 4)] {
//!     assert_eq!(game.play(Cell::new(x, y))?, None);
//! }
//! assert_eq!(game.play(Cell::new(0, 1)), Err(IllegalMove::Taken(Cell::new(0, 1))));
//!
//! let forfeit = game.play(Cell::new(4, 2))?.expect("the third mirrored reply");
//! assert_eq!(forfeit.turn, 6);
//! assert!(forfeit.symmetries.contains(Symmetry::MainDiagonal));
//! assert_eq!(game.outcome(), Some(Outcome::Win(Player::P1)));
//! assert_eq!(game.score(Player::P2).to_string(), "1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default `cli` feature holds the command and all its readers. A server should turn it off with
//! `default-features = false`.

// The tracker also follows what only an audit reports.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod games;
mod limits;
mod mirror;
mod score;

#[cfg(feature = "cli")]
mod batch;
#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod init;
#[cfg(feature = "cli")]
mod input;
#[cfg(feature = "cli")]
mod order;
#[cfg(feature = "cli")]
mod output;
#[cfg(feature = "cli")]
mod panics;
#[cfg(feature = "cli")]
mod pipeline;
#[cfg(feature = "cli")]
mod problem;
#[cfg(feature = "cli")]
mod record;
#[cfg(feature = "cli")]
mod suite;
#[cfg(feature = "cli")]
mod verdict;

// Only for `main.rs`, and no part of the promise to users: it reads the arguments, and may exit.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::run;
pub use games::jelmata::{Game, IllegalMove, InvalidSize};
// Only for the fuzzer in `tests/fuzz`.
#[cfg(fuzzing)]
#[doc(hidden)]
pub use input::properties::fuzz;
pub use mirror::{Cell, Forfeit, Outcome, Player, Symmetries, Symmetry, UnknownSymmetry};
pub use score::Score;

/// Which bytes match a pattern, as a table. In a hot loop that is one load and no branch.
#[cfg(feature = "cli")]
macro_rules! byte_table {
    ($pattern:pat) => {{
        let (mut table, mut byte) = ([false; 256], 0);
        while byte < table.len() {
            table[byte] = matches!(byte as u8, $pattern);
            byte += 1;
        }
        table
    }};
}
#[cfg(feature = "cli")]
use byte_table;

/// The settings of a property test that runs the same cases every time.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(7);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
