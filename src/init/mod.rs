//! Works out how to read logs, from their values and the rules of the game. All guessing is done here.
//!
//! | step | where |
//! |---|---|
//! | sample each file, and put those of one structure together | `groups`, `table` |
//! | find what wraps the records | `wrappers` |
//! | find the moves, as the values that replay legally | `moves`, `cells`, `legality` |
//! | in a log of moves, find what each kind of record does | `events` |
//! | find the size and the base, and replay the games | `board` |
//! | find the scores, players, result, reason and labels | `claims`, `players`, `results`, `reasons`, `labels` |
//! | run the ordinary readers with what was found | `trial`, `repairs` |
//! | find the log's own words for endings and byes | `own_words` |
//!
//! Each step adds to a `study` a `setting` with its evidence. `file` writes those as TOML.

mod board;
mod cells;
mod claims;
mod events;
mod file;
mod groups;
mod labels;
mod legality;
mod moves;
mod own_words;
mod players;
mod reasons;
mod repairs;
mod results;
mod setting;
mod study;
mod table;
mod trial;
mod wrappers;

use std::collections::VecDeque;
use std::sync::Arc;

pub use file::{Typed, settings_text};
pub use setting::{Certainty, Setting};

use crate::games::Rules;
use crate::input::{Reach, Reader, Walk};
use crate::problem::Problem;
use groups::Group;
use study::Study;

/// What was found out about some files of one structure.
#[derive(Default)]
pub struct GroupReading {
    /// The name of each, and of the log that it is a part of.
    pub files: Vec<(Arc<str>, Arc<str>)>,
    pub holds: Holds,
    /// Only the first of its records were studied.
    pub is_sampled: bool,
    pub columns: Vec<ColumnReading>,
    /// Each kind of record, with its count and what it does.
    pub kinds: Vec<(String, usize, &'static str)>,
    pub settings: Vec<Setting>,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Holds {
    /// How many games the sample has, and how many of those are invalid.
    Games {
        joined: bool,
        count: usize,
        invalid: usize,
    },
    /// A table of games, whose moves are in other files.
    Facts,
    ChessOrGo,
    #[default]
    NoGames,
}

pub struct ColumnReading {
    pub path: String,
    pub sample: String,
    /// The fields that it is read as.
    pub fields: Vec<&'static str>,
}

/// The options of a run that are not those of one file.
#[derive(Clone, Copy)]
pub struct Context {
    pub rules: Rules,
    pub reach: Reach,
}

/// Also returns the errors of the files that could not be sampled.
pub fn study(reader: &Reader, walk: Walk, context: Context) -> (Vec<GroupReading>, Vec<Problem>) {
    let (groups, problems) = groups::of(reader, walk);
    let mut with_moves = VecDeque::new();
    let mut others: Vec<Group> = Vec::new();
    for mut group in groups {
        match wrappers::find_moves(&mut group) {
            Some(moves) => with_moves.push_back((group, moves)),
            None => others.push(group),
        }
    }
    let mut readings = Vec::new();
    while let Some((group, moves)) = with_moves.pop_front() {
        let mut study = Study::new(group.clone(), context);
        moves::adopt(&mut study, moves);
        study.adopt_tables_of_games(&mut others);
        if let Err(files_by_size) = board::find(&mut study) {
            others.extend(study.groups.drain(1..));
            for part in group.split(&files_by_size) {
                match moves::find(&part, &part.table()) {
                    Some(moves) => with_moves.push_back((part, moves)),
                    None => others.push(part),
                }
            }
            continue;
        }
        claims::find(&mut study);
        players::find(&mut study);
        let reason = reasons::find(&mut study);
        labels::find(&mut study);
        repairs::apply(&mut study);
        reason.into_iter().for_each(|fact| own_words::find_reasons(&mut study, fact));
        own_words::find_byes(&mut study);
        readings.extend(study.into_readings());
    }
    readings.extend(others.into_iter().filter_map(|group| repairs::without_games(group, context)));
    (readings, problems)
}
