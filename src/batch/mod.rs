//! What only several games show.
//!
//! Totals, standings and groups are counted on any worker and then merged. Whatever depends on earlier
//! games happens in the [`Review`], which sees each block's [`Notes`] in input order, after the verdicts
//! and before the output.

pub mod baseline;
pub mod duplicates;
mod grounds;
mod groups;
mod habits;
mod merge;
mod namesakes;
mod nearest;
mod notes;
mod points;
mod project_paths;
mod query;
mod repeats;
mod review;
mod rulings;
mod screening;
mod similar_names;
mod standing;
mod summary;
mod totals;

pub use groups::{Group, Groups, KeyedGroup};
pub use merge::{Merge, add_up};
pub use notes::Notes;
pub use points::Points;
pub use project_paths::ProjectPaths;
pub use query::{Conventions, Doubts, Key, Test};
pub use review::{Circumstances, Review};
pub use rulings::{RulingEntry, Rulings};
pub use screening::{Comparison, STANDS_OUT, Screened};
pub use standing::{Standing, Standings, rank};
pub use summary::Summary;
pub use totals::Totals;
