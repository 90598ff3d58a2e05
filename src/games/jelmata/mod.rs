//! Jelmata: stones on empty cells, scored by the product of group sizes.
//!
//! [`Game`] is the library's referee, and needs nothing but `mirror` and `score`. `replay` leads a
//! record through it.

mod board;
mod game;
mod groups;
#[cfg(feature = "cli")]
mod replay;
#[cfg(feature = "cli")]
mod ruleset;

pub use game::{Game, IllegalMove, InvalidSize};
#[cfg(feature = "cli")]
pub(super) use replay::replay;

#[cfg(feature = "cli")]
mod screen;
#[cfg(feature = "cli")]
pub(super) use screen::screen;
