//! What only several games show.
//!
//! Totals, standings and groups are counted on any worker and then merged. Whatever depends on earlier
//! games happens in the [`Review`], which sees each block's [`Notes`] in input order, after the verdicts
//! and before the output.

pub mod baseline;
pub mod duplicates;
mod groups;
mod merge;
mod notes;
mod pieces;
mod query;
mod repeats;
mod review;
mod screening;
mod signs;
mod similar_names;
mod standing;
mod summary;
mod totals;

pub use groups::{Group, Groups, Row};
pub use merge::{Merge, add_up};
pub use notes::Notes;
pub use pieces::Piece;
pub use query::{DateOrder, Doubts, Key, Test};
pub use review::{Assurances, Review};
pub use screening::{Comparison, STANDS_OUT, Screened};
pub use similar_names::similar_names;
pub use standing::Standing;
pub use summary::Summary;
pub use totals::Totals;
