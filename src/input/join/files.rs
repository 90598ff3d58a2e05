//! The files that have given events, and what is known of their order.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::batch::Original;
use crate::input::fields::Order;
use crate::input::raw::Origin;
use crate::input::source::Age;
use crate::problem::{Cause, Spot};

/// Which files are one log: `--join`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Reach {
    #[default]
    Rotations,
    All,
    /// Each file is a log, and nothing is joined across files.
    Files,
}

#[derive(Default)]
pub struct File {
    pub origin: Arc<Origin>,
    pub is_cut_short: bool,
    pub has_single_moves: bool,
    pub has_whole_games: bool,
    /// The lines that may have been moves, and belong to no known game.
    pub strays: Vec<u64>,
    pub originals: Vec<Original>,
    pub refusal: Option<Cause>,
    /// Its earliest and its latest timestamp.
    pub span: Option<(i64, i64)>,
    /// How often an id's timestamp is later than on its line before, and how often earlier.
    pub rises: u64,
    pub falls: u64,
    pub events: u64,
    /// Whether any record of it names its game under `game_id`. [`arrange`] spreads this over its log.
    pub has_a_game_id: bool,
    /// The place of its log's first file. [`arrange`] sets this and the rest.
    pub log: usize,
    /// Files whose lines are known to follow one another share the first number, and the second gives their order.
    pub sequence: (usize, usize),
    /// Its place among all files by their timestamps, oldest first.
    pub seniority: usize,
}

impl File {
    pub fn order(&self) -> Option<Order> {
        self.origin.options.order
    }

    pub fn is_newest_first(&self) -> bool {
        match self.order() {
            Some(Order::Lines) => false,
            Some(Order::Reverse) => true,
            Some(Order::Time) | None => self.rises == 0 && self.falls > 0,
        }
    }

    /// Whether its lines can settle the order of equal timestamps. One that mostly runs backwards shows neither way.
    pub fn settles_ties(&self) -> bool {
        self.is_newest_first() || self.falls <= self.rises
    }

    pub fn spot(&self, line: u64) -> Spot {
        Spot { file: self.origin.file.clone(), line }
    }
}

/// `parts` has every numbered part of a rotated log that the run has read, also those with no event.
pub fn arrange(files: &mut [File], parts: &HashSet<(Arc<str>, u32)>, reach: Reach) {
    let mut first_files = HashMap::new();
    for (place, file) in files.iter_mut().enumerate() {
        file.log = match reach {
            Reach::Rotations => *first_files.entry(file.origin.log.clone()).or_insert(place),
            Reach::All => 0,
            Reach::Files => place,
        };
    }
    let with_game_ids: HashSet<_> = files
        .iter()
        .filter(|file| file.has_a_game_id)
        .map(|file| file.origin.log.clone())
        .collect();
    files.iter_mut().for_each(|file| file.has_a_game_id = with_game_ids.contains(&file.origin.log));

    // A tar archive may give the parts of a rotation in any order.
    let mut places: Vec<usize> = (0..files.len()).collect();
    let mut first_parts = HashMap::new();
    let starts: Vec<usize> = places
        .iter()
        .map(|&it| *first_parts.entry(files[it].origin.log.clone()).or_insert(it))
        .collect();
    places.sort_by_key(|&place| (starts[place], files[place].origin.age));
    let mut sequence = 0;
    for (rank, &place) in places.iter().enumerate() {
        let goes_on =
            rank.checked_sub(1).map(|before| &files[places[before]]).is_some_and(|before| {
                before.log == files[place].log
                    && (reach == Reach::All || follows(&before.origin, &files[place].origin, parts))
            });
        sequence += usize::from(!goes_on);
        files[place].sequence = (sequence, rank);
    }

    // A backup starts when its log does, and has less.
    places.sort_by_key(|&place| {
        (files[place].span.map(|(first, _)| first), Reverse(files[place].events))
    });
    places.into_iter().enumerate().for_each(|(rank, place)| files[place].seniority = rank);
}

/// Whether no part of a log can be missing between these two.
fn follows(older: &Origin, newer: &Origin, parts: &HashSet<(Arc<str>, u32)>) -> bool {
    let has_all = |numbers: std::ops::Range<u32>| {
        numbers.into_iter().all(|it| parts.contains(&(older.log.clone(), it)))
    };
    match (older.age, newer.age) {
        (Age::Counted(Reverse(older)), Age::Counted(Reverse(newer))) => {
            newer < older && has_all(newer..older)
        }
        (Age::Counted(Reverse(older)), Age::Current) => has_all(1..older),
        (Age::Counted(_), Age::Dated(..)) => false,
        // The sheets of a workbook have no age, and follow one another. A part's compressed copy does not follow it.
        (older_age, newer_age) => {
            older_age < newer_age
                || newer.file.strip_prefix(&*newer.log).is_some_and(|it| it.starts_with('!'))
        }
    }
}
