//! What only several games show.
//!
//! Totals, standings and groups are counted on any worker and then merged. Whatever depends on earlier
//! games happens in the [`Review`], which sees each block's [`Notes`] in input order, after the verdicts
//! and before the output.

pub mod baseline;
mod groups;
mod merge;
mod notes;
mod repeats;
mod review;
mod signs;
mod standing;
mod summary;
mod totals;

pub use groups::{Groups, Key};
pub use merge::Merge;
pub use notes::Notes;
pub use review::{Assurances, Review};
pub use standing::Standing;
pub use summary::Summary;
pub use totals::Totals;
