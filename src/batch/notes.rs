//! What a worker notes about one block of a file, for the review.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::habits::Habits;
use super::rulings::Matches;
use super::summary::Summary;
use crate::input::{Asked, Continuation};
use crate::problem::Problem;

#[derive(Default)]
pub struct Notes {
    pub file: Arc<str>,
    pub log: Arc<str>,
    pub continuation: Continuation,
    pub summary: Summary,
    pub habits: Habits,
    pub rulings: Matches,
    /// Those that are no finding of a game.
    pub problems: Vec<Problem>,
    /// Each option that names a field, and whether a record here has that field.
    pub asked: Vec<(Asked, bool)>,
    /// Some of the keys that its records do have.
    pub keys: BTreeSet<String>,
}
