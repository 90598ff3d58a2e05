//! Takes the rows of every file, and gives their games once the last is read.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::event::{self, File};
use super::game::Game;
use super::rows::{Original, Rows};
use super::tracks::{Track, Tracks};
use super::{facts, games, order};
use crate::input::raw::{Damage, Origin};
use crate::problem::{Cause, Problem};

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
pub struct Joiner {
    reach: Reach,
    files: Vec<File>,
    /// By file, what is said or read if its rows meet no move.
    fallbacks: Vec<(Option<Cause>, Vec<Original>)>,
    /// By its name, the place of each log's first file.
    logs: HashMap<Arc<str>, usize>,
    tracks: Tracks,
}

pub struct JoinedGame {
    pub packed: Vec<u8>,
    /// That of its first record.
    pub line: u64,
    file: u32,
    /// The file whose options it is read with: that of its first move.
    pub moves_file: u32,
    pub damage: Option<Box<Damage>>,
    first_turn: Option<u32>,
    has_moves: bool,
    has_start: bool,
}

/// What has become of one file's rows.
pub struct Settled {
    pub origin: Arc<Origin>,
    /// Those whose first record lies in it, in order.
    pub games: Vec<JoinedGame>,
    pub refusal: Option<Cause>,
    pub originals: Vec<Original>,
}

impl Joiner {
    pub fn new(reach: Reach) -> Joiner {
        Joiner { reach, ..Joiner::default() }
    }

    pub fn take(&mut self, origin: &Arc<Origin>, mut rows: Rows) {
        if rows.is_empty() {
            return;
        }
        if !self.has_rows_of(origin) {
            let place = self.files.len();
            let log = match self.reach {
                Reach::Rotations => *self.logs.entry(origin.log.clone()).or_insert(place),
                Reach::All => 0,
                Reach::Files => {
                    self.tracks.forget_ids();
                    place
                }
            };
            let shows_no_move = rows.shows_no_move();
            self.files.push(File { origin: origin.clone(), log, shows_no_move, is_whole: true });
            self.fallbacks.push((rows.refusal.take(), Vec::new()));
        }
        if let Some((_, originals)) = self.fallbacks.last_mut() {
            originals.append(&mut rows.originals);
        }
        self.tracks.take(self.files.len() as u32 - 1, &mut rows);
    }

    /// Notes the end of a file, and says whether any of its games are still to come.
    pub fn end_file(&mut self, origin: &Origin, is_whole: bool) -> bool {
        let has_rows = self.has_rows_of(origin);
        if let Some(file) = self.files.last_mut().filter(|_| has_rows) {
            file.is_whole = is_whole;
        }
        has_rows
    }

    fn has_rows_of(&self, origin: &Origin) -> bool {
        self.files.last().is_some_and(|file| Arc::ptr_eq(&file.origin.file, &origin.file))
    }

    pub fn finish(mut self) -> Vec<Settled> {
        self.tracks.forget_ids();
        let Tracks { all, faults, .. } = self.tracks;
        let (games, meetings): (Vec<_>, Vec<_>) =
            all.into_par_iter().map(|track| join(&track, &self.files, &faults)).unzip();
        let mut games: Vec<JoinedGame> = games.into_iter().flatten().collect();
        doubt_beginnings(&mut games, &self.files);
        games.sort_by_key(|game| (game.file, game.line));

        let mut has_met: Vec<bool> = self.files.iter().map(|file| !file.shows_no_move).collect();
        let has_moves = games.iter().any(|game| game.has_moves);
        let starts = games.iter().filter(|game| game.has_start && has_moves).map(|game| game.file);
        meetings.into_iter().flatten().chain(starts).for_each(|file| has_met[file as usize] = true);
        let settle = |((file, (refusal, originals)), &has_met): ((File, _), _)| match has_met {
            true => Settled {
                origin: file.origin,
                games: Vec::new(),
                refusal: None,
                originals: Vec::new(),
            },
            false => Settled { origin: file.origin, games: Vec::new(), refusal, originals },
        };
        let mut settled: Vec<Settled> =
            self.files.into_iter().zip(self.fallbacks).zip(&has_met).map(settle).collect();
        for game in games.into_iter().filter(|game| has_met[game.file as usize]) {
            settled[game.file as usize].games.push(game);
        }
        settled
    }
}

/// The games of one id, and the files with no move whose rows have met one here.
fn join(track: &Track, files: &[File], faults: &[Cause]) -> (Vec<JoinedGame>, Vec<u32>) {
    let mut events = event::events(track, files, faults);
    let has_moves = events.iter().any(|event| event.has_move);
    let met = events.iter().filter(|event| has_moves && event.file.shows_no_move);
    let met = met.map(|event| event.file_place as u32).collect();
    let listed: Vec<_> = events.extract_if(.., |event| facts::is_a_fact(event)).collect();
    order::oldest_first(&mut events);
    let mut games = games::cut(&events);
    if !listed.is_empty() {
        facts::add(&mut games, &listed);
    }
    (games.iter().map(JoinedGame::of).collect(), met)
}

impl JoinedGame {
    fn of(game: &Game) -> JoinedGame {
        let fault = game.fault.clone().map(|(event, cause)| {
            let mut fault = Problem::from(cause);
            fault.at.row = Some(event.line);
            fault.at.row_file =
                (event.file_place != game.first.file_place).then(|| event.spot().file);
            fault
        });
        let lacks_its_start =
            game.is_followed_by_a_start && !game.has_start && game.first_turn().is_none();
        let doubt = (game.has_moves_after_its_end.then_some(Cause::MovesAfterTheResult))
            .or(lacks_its_start.then_some(Cause::NoStart));
        let damage = fault.or(game.lost_move().map(Problem::from)).map(Damage::Fault);
        JoinedGame {
            packed: game.packed(),
            line: game.first.line,
            file: game.first.file_place as u32,
            moves_file: game.first_move().unwrap_or(game.first).file_place as u32,
            damage: damage.or(doubt.map(Damage::Doubt)).map(Box::new),
            first_turn: game.first_turn(),
            has_moves: game.first_move().is_some(),
            has_start: game.has_start,
        }
    }
}

/// A game that begins otherwise than those of its log may have lost its first lines.
fn doubt_beginnings(games: &mut [JoinedGame], files: &[File]) {
    #[derive(Clone, Default)]
    struct Habits {
        games: usize,
        starts: usize,
        counts_from_zero: bool,
    }
    let mut by_log = vec![Habits::default(); files.len()];
    for game in games.iter().filter(|game| game.has_moves) {
        let habits = &mut by_log[files[game.moves_file as usize].log];
        habits.games += 1;
        habits.starts += usize::from(game.has_start);
        habits.counts_from_zero |= game.first_turn == Some(0);
    }
    for game in games.iter_mut().filter(|game| game.has_moves && game.damage.is_none()) {
        let habits = &by_log[files[game.moves_file as usize].log];
        let doubt = match game.first_turn {
            Some(1) if habits.counts_from_zero => Cause::LateFirstTurn,
            None if !game.has_start && 2 * habits.starts > habits.games => Cause::NoStart,
            _ => continue,
        };
        game.damage = Some(Box::new(Damage::Doubt(doubt)));
    }
}
