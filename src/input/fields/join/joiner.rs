//! Sorts rows into games, in input order.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashMap;

use super::packed;
use super::rows::{GAP, Row, Rows};
use crate::problem::{Cause, Problem};

/// Several times the games that a server has open at once.
const GUESSES: usize = 1 << 14;

/// A row's key, or only its id.
type KeyBytes = Box<[u8]>;

pub struct JoinedGame {
    /// That of its first row.
    pub line: u64,
    pub packed: Vec<u8>,
    pub fault: Option<Box<Problem>>,
    /// Where the facts of its latest row stand in `packed`.
    facts: Range<usize>,

    /// The lowest turn number of a row with a move.
    first_turn: Option<u32>,
    /// The line of its last row that is no remark, or 0 if it has only remarks.
    last_line: u64,
}

#[derive(Default)]
pub struct Joiner {
    games: Vec<JoinedGame>,
    /// By key, the place of a game, and whether any row but a remark has had that key.
    places: HashMap<KeyBytes, (usize, bool)>,
    /// By a hash of a row's facts, a guess at its game's place. Unlike `places`, it stays in the cache.
    guesses: Vec<u32>,
    /// From the first remark on, for each id, the key and the place of its latest game.
    remarked: HashMap<KeyBytes, (KeyBytes, usize)>,
    has_remarks: bool,
    /// The lines of rows that may be a move, and belong to no known game.
    strays: Vec<u64>,
    /// The length of all games together.
    packed_len: usize,
}

impl Joiner {
    /// Takes the next rows of the file.
    pub fn take(&mut self, Rows { text, steps, rows, .. }: Rows) {
        // Only a shortcut, as blocks may be cut anywhere. A remark's place need not be that of a move.
        let mut latest = None;
        for row in rows {
            let key = &text[row.key.clone()];
            let place = match latest {
                Some((same, place)) if same == key && !row.is_remark => place,
                _ if row.is_remark || self.has_remarks => self.place_among_remarks(key, &row),
                _ => self.place_fast(&text[row.facts.clone()], key, &row),
            };
            let is_damaged =
                row.fault.as_deref().is_some_and(|cause| *cause != Cause::MoveWithNoId);
            if key.starts_with(&[GAP]) && (row.has_move || is_damaged) {
                self.strays.push(row.line);
            }
            latest = (!row.is_remark).then_some((key, place));
            self.packed_len += self.games[place].add(row, &text, &steps);
        }
    }

    /// The fast twin of `place_slow`. The labels of a key are among the facts, so a game whose latest row
    /// had the same facts is the right one.
    #[inline]
    fn place_fast(&mut self, facts: &[u8], key: &[u8], row: &Row) -> usize {
        self.guesses.resize(GUESSES, 0);
        let slot = self.places.hasher().hash_one(facts) as usize % GUESSES;
        let mut place = self.guesses[slot] as usize;
        if self.games.get(place).is_none_or(|game| game.packed[game.facts.clone()] != *facts) {
            place = self.place_slow(key, row);
            self.guesses[slot] = place as u32;
        }
        place
    }

    /// A label that only remarks give holds for their game's moves too, and the other way round.
    fn place_among_remarks(&mut self, key: &[u8], row: &Row) -> usize {
        if !self.has_remarks {
            self.start_remarks();
        }
        let id = id_of(key);
        if let Some((known, place)) = self.remarked.get_mut(id) {
            let labels = || labels_of(known).zip(labels_of(key));
            let agrees = labels()
                .all(|(ours, theirs)| ours == theirs || ours.is_empty() || theirs.is_empty());
            if agrees && (row.is_remark || self.games[*place].last_line == 0) {
                *known = labels()
                    .map(|(ours, theirs)| ours.max(theirs))
                    .collect::<Vec<_>>()
                    .join(&GAP)
                    .into();
                if !row.is_remark {
                    self.places.insert(key.into(), (*place, true));
                }
                return *place;
            }
        }
        let place = self.place_slow(key, row);
        if self.remarked.get(id).is_none_or(|(_, latest)| *latest != place) {
            self.remarked.insert(id.into(), (key.into(), place));
        }
        place
    }

    /// The first remark may be about a game that has begun.
    fn start_remarks(&mut self) {
        self.has_remarks = true;
        for (key, &(place, _)) in &self.places {
            let id = id_of(key);
            if self.remarked.get(id).is_none_or(|(_, latest)| *latest < place) {
                self.remarked.insert(id.into(), (key.clone(), place));
            }
        }
    }

    fn place_slow(&mut self, key: &[u8], row: &Row) -> usize {
        if let Some((place, is_of_moves)) = self.places.get_mut(key) {
            *is_of_moves |= !row.is_remark;
            return *place;
        }
        self.places.insert(key.into(), (self.games.len(), !row.is_remark));
        // Room for a little more than the usual game saves growing it step by step.
        let usual_len = self.packed_len.checked_div(self.games.len()).unwrap_or(0).min(512);
        let (packed, facts) = (Vec::with_capacity(usual_len + usual_len / 8), 0..0);
        self.games.push(JoinedGame {
            line: row.line,
            packed,
            fault: None,
            facts,
            first_turn: None,
            last_line: 0,
        });
        self.games.len() - 1
    }

    /// The lowest turn number of any move.
    pub fn first_turn(&self) -> Option<u32> {
        self.games.iter().filter_map(|game| game.first_turn).min()
    }

    /// The games, in the order of their first rows. `is_whole` is false if the file ended early.
    pub fn finish(mut self, is_whole: bool) -> Vec<JoinedGame> {
        self.reject_half_labelled(self.first_turn());
        for game in self.games.iter_mut().filter(|game| game.first_turn.is_none()) {
            let stray = self.strays.get(self.strays.partition_point(|&line| line + 1 < game.line));
            if let Some(&line) = stray.filter(|&&line| line < game.last_line) {
                game.reject(Cause::NearALostMove { line }.into());
            }
        }
        if !is_whole {
            self.games.iter_mut().for_each(|game| game.reject(Cause::MovesMayBeMissing.into()));
        }
        self.games
    }

    /// A sheet that gives the event or round on only some of a game's rows would be read as two games.
    /// Only turn numbers, by starting again at the file's `first_turn`, can show that they are two.
    fn reject_half_labelled(&mut self, first_turn: Option<u32>) {
        fn split(key: &[u8]) -> (&[u8], [bool; 2]) {
            let mut parts = labels_of(key);
            (parts.next().unwrap_or_default(), [(); 2].map(|()| parts.next() == Some(&[])))
        }
        let of_moves = || self.places.iter().filter(|(_, (_, is_of_moves))| *is_of_moves);
        let mut lacks = of_moves().map(|(key, _)| split(key).1);
        if lacks.next().is_none_or(|first| lacks.all(|it| it == first)) {
            return;
        }
        // For each id: the labels that one game lacks, whether another's differ, and whether any may be a piece.
        let mut seen = HashMap::<&[u8], ([bool; 2], bool, bool)>::default();
        for (key, &(place, _)) in of_moves() {
            let (id, lacks) = split(key);
            let (first, differ, has_piece) = seen.entry(id).or_insert((lacks, false, false));
            *differ |= *first != lacks;
            *has_piece |= first_turn.is_none() || self.games[place].first_turn != first_turn;
        }
        for (key, &(place, _)) in of_moves() {
            if matches!(seen.get(split(key).0), Some((_, true, true))) {
                self.games[place].reject(Cause::HalfLabelled.into());
            }
        }
    }
}

/// A key's id, event and round.
fn labels_of(key: &[u8]) -> impl Iterator<Item = &[u8]> {
    key.split(|&byte| byte == GAP)
}

fn id_of(key: &[u8]) -> &[u8] {
    labels_of(key).next().unwrap_or_default()
}

impl JoinedGame {
    /// Returns how much longer the game has become.
    #[inline]
    fn add(&mut self, row: Row, text: &[u8], steps: &[u8]) -> usize {
        let before = self.packed.len();
        self.first_turn =
            self.first_turn.into_iter().chain(row.turn.filter(|_| row.has_move)).min();
        let facts = &text[row.facts];
        if self.packed[self.facts.clone()] != *facts {
            self.facts = self.packed.len()..self.packed.len() + facts.len();
            self.packed.extend_from_slice(facts);
        }
        self.packed.extend_from_slice(&steps[row.step]);
        packed::end_row(&mut self.packed, row.is_remark);
        self.last_line = if row.is_remark { self.last_line } else { row.line };
        if let Some(cause) = row.fault {
            let mut fault = Problem::from(*cause);
            fault.at.row = Some(row.line);
            self.reject(fault);
        }
        self.packed.len() - before
    }

    fn reject(&mut self, fault: Problem) {
        self.fault.get_or_insert_with(|| Box::new(fault));
    }
}
