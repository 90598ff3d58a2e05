//! Parses the records of one block into events, on any worker.

use std::ops::Range;

use xxhash_rust::xxh3::xxh3_128;

use super::details::{Details, Marks, NewEntry};
use super::event::{Event, Play};
use super::timestamp::Time;
use crate::input::fields::{Field, FieldMap, MoveParts, Options, Targets, Value, read_single_move};
use crate::input::raw::Damage;
use crate::input::text;
use crate::problem::{Cause, quoted};
use crate::record::names;

/// Among a billion ids, two share these 96 bits in one run of 10¹¹.
pub(super) type IdHash = [u32; 3];

#[derive(Default)]
pub struct Batch {
    /// Each with the place of its id.
    pub(super) events: Vec<(u32, Event)>,
    /// An id stands here again each time that another has come between.
    pub(super) ids: Vec<(IdHash, Range<usize>)>,
    pub(super) id_texts: String,
    pub(super) details: Details,
    /// By line, why a record or its move could not be read.
    pub(super) faults: Vec<(u64, Cause)>,
    /// The lines that may have been moves, and belong to no known game.
    pub strays: Vec<u64>,
    pub originals: Vec<Original>,
    /// For a table that has no moves: what is said if no other file has them.
    pub refusal: Option<Cause>,
    pub has_single_moves: bool,
    pub has_whole_games: bool,
    pub(super) has_a_game_id: bool,
    names_players: bool,
    /// Scratch for the record that is being parsed.
    facts: NewEntry,
    extras: NewEntry,
}

/// A JSON record as its file has it. Only the rest of the run can show whether it was meant as a whole game.
pub struct Original {
    pub text: Box<[u8]>,
    pub damage: Option<Box<Damage>>,
    pub line: u64,
    pub number: u64,
    pub is_a_game_unless: Condition,
}

/// What other records must show for a record not to be a game by itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Condition {
    /// The record lists a game's moves. It only sums the game up if its id has single moves too.
    IdHasEvents,
    /// The record has an id and no moves. It is a note if its file is about games of single moves.
    FileMeetsMoves,
    /// The record has no id, but a size or the like. It is passed over in a log of single moves.
    LogHasSingleMoves,
    /// The record has nothing that games have. It is passed over if its file holds games.
    FileHasGames,
}

/// A record that is to become an event.
pub struct Source<'s, 'a> {
    pub field_map: &'s FieldMap,
    pub values: &'s [Value<'a>],
    pub line: u64,
    /// A fault spoils the record's game.
    pub fault: Option<Box<Cause>>,
    /// This gives the time in the record's wrapper or logger's prefix.
    pub outer_time: &'s dyn Fn() -> Time,
    pub has_a_bare_id: bool,
    /// The record is audited as a game by itself too.
    pub is_audited: bool,
    /// A row of a table needs an id, whether or not it has a move.
    pub is_a_row: bool,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.events.is_empty() && self.originals.is_empty() && self.strays.is_empty()
    }

    /// Whether any of its events names a game's players, or names its game under `game_id`.
    pub fn is_about_games(&self) -> bool {
        self.names_players || self.has_a_game_id
    }

    #[inline]
    pub fn add(&mut self, source: Source, options: &Options, met: &mut Targets) {
        let Source { field_map, values, line, mut fault, .. } = source;
        let Batch { facts, extras, .. } = self;
        facts.clear();
        extras.clear();
        let mut id = None;
        let mut parts = MoveParts::default();
        let mut time = Time::Absent;
        let later = field_map.later_values(values);
        met.extend(field_map.targets_among(&later));
        for (target, value) in
            field_map.firm_values(values).chain(later.iter().map(|(target, it)| (*target, it)))
        {
            let (written, is_nested) = (value.as_str(), matches!(value, Value::Nested(_)));
            match target.field() {
                _ if written.is_empty() => {}
                Some(Field::Id) => match *id.get_or_insert(written) {
                    first if first == written => {}
                    first => fault = fault.or(Some(Box::new(two_ids(first, written)))),
                },
                // One of several may say when the game began, so the latest is the record's own.
                Some(Field::Time) => time = time.max(Time::read(written, options.dates)),
                Some(field @ (Field::Accepted | Field::Error)) => {
                    match is_refused(field, written) {
                        Some(is_refused) => facts.mark(if is_refused { Marks::REFUSED } else { 0 }),
                        None => {
                            fault = fault
                                .or(Some(Box::new(Cause::UnknownFlag { written: quoted(written) })))
                        }
                    }
                }
                Some(
                    Field::Turn
                    | Field::MoveNumber
                    | Field::Sequence
                    | Field::X
                    | Field::Y
                    | Field::Move,
                ) => target
                    .field()
                    .into_iter()
                    .for_each(|field| parts.set(field, written, is_nested)),
                Some(Field::Date) | None => extras.push(target, written, is_nested),
                Some(_) => facts.push(target, written, is_nested),
            }
        }
        let has_move = !parts.is_empty();
        if id.is_none() {
            self.strays.extend((has_move || fault.is_some()).then_some(line));
            if !source.is_a_row && (!has_move || source.is_audited) {
                return;
            }
            fault = fault.or(Some(Box::new(Cause::MoveWithNoId)));
        }
        let id = id.unwrap_or_default();
        if is_rounded(id.as_bytes()) {
            fault = Some(Box::new(Cause::RoundedId { written: quoted(id) }));
        }
        let number = parts.number().and_then(|(field, it)| Some((field, text::small_number(it)?)));
        if let (None, Some(written), true) = (number, parts.get(Field::Turn), has_move) {
            fault = fault.or(Some(Box::new(Cause::BadTurnNumber { written: quoted(written) })));
        }
        facts.mark(
            (u8::from(fault.is_some()) * Marks::FAULTY)
                | (u8::from(source.has_a_bare_id) * Marks::BARE_ID)
                | (u8::from(source.is_audited) * Marks::AUDITED),
        );
        let play = match has_move.then(|| read_single_move(&parts, options)) {
            Some(Ok(Ok((point, style)))) => Play::Stone(point, style),
            Some(Ok(Err(how))) => Play::GivesUp(how),
            Some(Err(cause)) => {
                fault = fault.or(Some(cause));
                Play::Unreadable
            }
            None if [Field::Move, Field::X].into_iter().any(|it| field_map.has(it)) => Play::Blank,
            None => Play::Absent,
        };
        let event = Event {
            file: 0,
            line,
            time: if time.nanos().is_some() { time } else { time.max((source.outer_time)()) },
            number,
            play,
            facts: self.details.add(&self.facts),
            extras: self.details.add(&self.extras),
        };
        self.faults.extend(fault.map(|cause| (line, *cause)));
        self.has_single_moves |= has_move && !source.is_audited;
        self.has_a_game_id |= !source.has_a_bare_id && !id.is_empty();
        self.names_players |= field_map.has(Field::P2) || field_map.has(Field::Players);
        self.push(id, event);
    }

    #[inline]
    fn push(&mut self, id: &str, event: Event) {
        if self.ids.last().is_none_or(|(_, last)| self.id_texts[last.clone()] != *id) {
            let hash = xxh3_128(names::composed(id).as_bytes());
            let start = self.id_texts.len();
            self.id_texts.push_str(id);
            self.ids.push((
                [0, 32, 64].map(|shift| (hash >> shift) as u32),
                start..self.id_texts.len(),
            ));
        }
        self.events.push((self.ids.len() as u32 - 1, event));
    }
}

#[cold]
fn two_ids(one: &str, other: &str) -> Cause {
    Cause::DisputedField { field: Field::Id.name(), one: quoted(one), other: quoted(other) }
}

/// `None` if the value of `accepted` is not understood.
fn is_refused(field: Field, written: &str) -> Option<bool> {
    let is_among = |words: &[&str]| words.iter().any(|word| written.eq_ignore_ascii_case(word));
    let is_false = is_among(&["false", "0", "0.0", "f", "no", "n"]);
    match field {
        Field::Error => Some(!is_false && !is_among(&["{}", "[]"])),
        _ => (is_false || is_among(&["true", "1", "1.0", "t", "yes", "y"])).then_some(is_false),
    }
}

/// Whether a spreadsheet has written a long number as `1.59502E+18`, which many ids may have become.
#[inline]
fn is_rounded(id: &[u8]) -> bool {
    let [b'1'..=b'9', fraction @ .., b'E' | b'e', b'+', b'0'..=b'9', b'0'..=b'9'] = id else {
        return false;
    };
    matches!(fraction, [] | [b'.' | b',', ..]) && fraction.iter().skip(1).all(u8::is_ascii_digit)
}
