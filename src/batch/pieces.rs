//! Notices a game whose moves may lie in two files, as when a log with a record per move is rotated.
//!
//! Each file's rows are joined by themselves, so each piece would pass for a game with another opening.

use std::collections::hash_map::Entry;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::HashMap;
use foldhash::quality::FixedState;

use crate::mirror::Player;
use crate::problem::{Cause, Finding, Problem, Spot};
use crate::verdict::Verdict;

/// What a worker notes of a game that was joined from rows.
pub struct Piece {
    /// A hash of its id, event and round.
    labels: u64,
    marks: Marks,
}

#[derive(Clone, Copy)]
struct Marks {
    line: u32,
    /// A hash of each name, or 0 for none.
    players: [u16; 2],
    /// It has moves and an end, and is valid.
    is_whole: bool,
}

impl Piece {
    pub fn of(verdict: &Verdict) -> Option<Piece> {
        let (labels, hasher) = (verdict.labels, FixedState::default());
        let has_ended = verdict.replay.ending.is_some() || verdict.claims.has_result();
        let marks = Marks {
            line: verdict.place.line.try_into().unwrap_or(u32::MAX),
            players: Player::BOTH
                .map(|side| labels.player(side).map_or(0, |name| hasher.hash_one(name) as u16 | 1)),
            is_whole: has_ended
                && verdict.replay.mirror.turns > 0
                && !verdict.findings.contains(Finding::Invalid),
        };
        Some(Piece {
            labels: hasher.hash_one((labels.id.as_deref()?, &labels.event, &labels.round)),
            marks,
        })
    }
}

/// The joined games so far. It is shown them in input order.
#[derive(Default)]
pub struct Pieces {
    /// By their labels, the latest game and the place of its file.
    seen: HashMap<u64, (Marks, u32)>,
    files: Vec<Arc<str>>,
}

impl Pieces {
    pub fn take(&mut self, file: &Arc<str>, Piece { labels, marks }: Piece) -> Option<Problem> {
        if self.files.last().is_none_or(|last| !Arc::ptr_eq(last, file)) {
            self.files.push(Arc::clone(file));
        }
        let here = self.files.len() as u32 - 1;
        let (other, there) = match self.seen.entry(labels) {
            Entry::Occupied(mut entry) => entry.insert((marks, here)),
            Entry::Vacant(entry) => *entry.insert((marks, here)),
        };
        let mut names = marks.players.into_iter().zip(other.players);
        let may_be_one = there != here
            && !(marks.is_whole && other.is_whole)
            && names.all(|(ours, theirs)| ours == theirs || ours == 0 || theirs == 0);
        let other = may_be_one
            .then(|| Spot { file: self.files[there as usize].clone(), line: other.line.into() })?;
        Some(Cause::GameInTwoFiles { other }.on_line(marks.line.into()))
    }
}
