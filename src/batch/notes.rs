//! What a worker notes about one block of a file, for the review.

use std::sync::Arc;

use super::pieces::Piece;
use super::summary::Summary;
use crate::games::{self, Rules};
use crate::input::FileEnd;
use crate::problem::Problem;
use crate::verdict::Verdict;

#[derive(Default)]
pub struct Notes {
    pub file: Arc<str>,
    pub summary: Summary,
    /// Those that are no finding of a game.
    pub problems: Vec<Problem>,
    /// Its games, if they were joined from a record per move.
    pub pieces: Vec<Piece>,
    /// Given with the last block of the file.
    pub end: Option<FileEnd>,
    /// The file was passed over.
    pub is_unread: bool,
    /// Nothing more has arrived through the file's pipe for now.
    pub is_idle: bool,
}

impl Notes {
    #[inline]
    pub fn add(&mut self, verdict: &Verdict, rules: &Rules) {
        let record = verdict.record;
        self.summary.add(verdict);
        self.summary.signs.add(record, verdict, || games::forfeits_counted_from_one(record, rules));
        verdict.warnings().for_each(|warning| self.problems.push(warning));
    }
}
