//! Sorts rows into games, in input order.

use std::collections::HashMap;
use std::ops::Range;

use super::packed;
use super::rows::{GAP, Row, Rows};
use crate::problem::{Cause, Problem};

pub struct JoinedGame {
    /// That of its first row.
    pub line: u64,
    pub packed: String,
    pub fault: Option<Box<Problem>>,
    /// Where the facts of its latest row stand in `packed`.
    facts: Range<usize>,

    /// The lowest turn number of a row with a move.
    first_turn: Option<u32>,
}

#[derive(Default)]
pub struct Joiner {
    games: Vec<JoinedGame>,
    places: HashMap<Box<str>, usize>,
}

impl Joiner {
    /// Takes the next rows of the file, and leaves `rows` empty.
    pub fn take(&mut self, rows: &mut Rows) {
        let mut latest = None;
        for row in rows.rows.drain(..) {
            let key = &rows.text[row.key.clone()];
            let place = match latest {
                Some((same, place)) if same == key => place,
                _ => self.place(key, row.line),
            };
            latest = Some((key, place));
            self.games[place].add(row, &rows.text);
        }
        rows.text.clear();
    }

    fn place(&mut self, key: &str, line: u64) -> usize {
        self.places.get(key).copied().unwrap_or_else(|| {
            self.places.insert(key.into(), self.games.len());
            self.games.push(JoinedGame {
                line,
                packed: String::new(),
                fault: None,
                facts: 0..0,

                first_turn: None,
            });
            self.games.len() - 1
        })
    }

    /// The lowest turn number of any move.
    pub fn first_turn(&self) -> Option<u32> {
        self.games.iter().filter_map(|game| game.first_turn).min()
    }

    /// The games, in the order of their first rows. `is_whole` is false if the file ended early.
    pub fn finish(mut self, is_whole: bool) -> Vec<JoinedGame> {
        self.reject_half_labelled(self.first_turn());
        if !is_whole {
            self.games.iter_mut().for_each(|game| game.reject(Cause::MovesMayBeMissing.into()));
        }
        self.games
    }

    /// A sheet that gives the event or round on only some of a game's rows would be read as two games.
    /// Only turn numbers, by starting again at the file's `first_turn`, can show that they are two.
    fn reject_half_labelled(&mut self, first_turn: Option<u32>) {
        fn split(key: &str) -> (&str, [bool; 2]) {
            let mut parts = key.split(GAP);
            (parts.next().unwrap_or_default(), [(); 2].map(|()| parts.next() == Some("")))
        }
        // For each id: the labels that one game lacks, whether another's differ, and whether any may be a piece.
        let mut seen = HashMap::<&str, ([bool; 2], bool, bool)>::new();
        for (key, &place) in &self.places {
            let (id, lacks) = split(key);
            let (first, differ, has_piece) = seen.entry(id).or_insert((lacks, false, false));
            *differ |= *first != lacks;
            *has_piece |= first_turn.is_none() || self.games[place].first_turn != first_turn;
        }
        for (key, &place) in &self.places {
            if matches!(seen.get(split(key).0), Some((_, true, true))) {
                self.games[place].reject(Cause::HalfLabelled.into());
            }
        }
    }
}

impl JoinedGame {
    #[inline]
    fn add(&mut self, row: Row, text: &str) {
        self.first_turn =
            self.first_turn.into_iter().chain(row.turn.filter(|_| row.has_move)).min();
        let facts = &text[row.facts];
        if self.packed[self.facts.clone()] != *facts {
            self.facts = self.packed.len()..self.packed.len() + facts.len();
            self.packed += facts;
        }
        self.packed += &text[row.step];
        packed::end_row(&mut self.packed);
        if let Some(cause) = row.fault {
            let mut fault = Problem::from(*cause);
            fault.at.row = Some(row.line);
            self.reject(fault);
        }
    }

    fn reject(&mut self, fault: Problem) {
        self.fault.get_or_insert_with(|| Box::new(fault));
    }
}
