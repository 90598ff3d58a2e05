//! An event together with what it means.

use std::ops::Deref;

use super::details::{Details, Marks};
use super::event::{Event, Play};
use super::files::File;
use super::kinds::action_of;
use super::timestamp::Time;
use crate::input::fields::{Action, Field, Options, Value, fold, is_a_list_of_moves, player_names};
use crate::problem::{Cause, Spot};
use crate::record::{Text, names};

/// The values of a record that are text, such as its kind and players. Records with the same values share one `Facts`.
#[derive(Default)]
pub struct Facts<'a> {
    pub marks: u8,
    /// The values of `type`, `action` and `event`, or else of `msg` and `message`.
    pub kind: Vec<&'a str>,
    pub kind_is_a_message: bool,
    pub action: Option<Action>,
    /// `--kind` has given the action.
    pub is_declared: bool,
    /// The event and the round.
    pub labels: [Text<'a>; 2],
    pub players: [Text<'a>; 2],
    pub mover: Option<&'a str>,
    pub colour: Option<&'a str>,
    /// The moves of its game so far.
    pub list: Option<&'a str>,
    pub has_result: bool,
    pub has_reason: bool,
    pub has_scores: bool,
    pub has_size: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Move,
    Undo,
    Start,
    /// It gives a result and has no move.
    Result,
    Note,
    /// The server refused it, so it does not change the board.
    Refused,
    Unknown,
}

/// Why the place of a line among the others is not sure.
#[derive(Clone, Copy, PartialEq)]
pub enum Doubt {
    /// The lines and the timestamps disagree.
    OutOfStep,
    /// It has the timestamp of a line in another file.
    Tie,
    /// It equals an earlier line, and may be a resend or a second undo or move.
    MayBeResent,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub event: Event,
    pub facts: &'a Facts<'a>,
    pub source: &'a File,
    /// What its kind says that it does.
    pub action: Option<Action>,
    pub role: Role,
    /// Its timestamp or, if it has none, that of its neighbour.
    pub sort_time: Time,
    pub doubt: Option<Doubt>,
}

impl<'a> Facts<'a> {
    pub fn read(details: &'a Details, place: u32, options: &Options) -> Facts<'a> {
        let mut facts = Facts { marks: details.marks(place), ..Facts::default() };
        let mut messages = Vec::new();
        for (target, value) in details.values(place) {
            let text = value.borrowed().unwrap_or_default();
            match target.field() {
                Some(Field::Kind) => facts.kind.push(text),
                Some(Field::Message) => messages.push(text),
                Some(Field::Event) => _ = facts.labels[0].get_or_insert(names::composed(text)),
                Some(Field::Round) => _ = facts.labels[1].get_or_insert(names::composed(text)),
                Some(field @ (Field::P1 | Field::P2 | Field::Players)) => {
                    facts.add_players(field, value, options)
                }
                Some(Field::Player) => facts.mover = facts.mover.or(Some(text)),
                Some(Field::Colour) => facts.colour = facts.colour.or(Some(text)),
                Some(Field::Moves) if is_a_list_of_moves(text) => facts.list = Some(text),
                Some(Field::Result | Field::Outcome) => facts.has_result = true,
                Some(Field::Reason) => facts.has_reason = true,
                Some(Field::Scores | Field::P1Score | Field::P2Score) => facts.has_scores = true,
                Some(Field::Size) => facts.has_size = true,
                _ => {}
            }
        }
        if facts.kind.is_empty() {
            facts.kind_is_a_message = !messages.is_empty();
            facts.kind = messages;
        }
        let actions = facts.kind.iter().rev().filter_map(|word| action_of(word, options));
        // Of several words, one that changes the board says more than one that does not.
        let meant = actions.max_by_key(|&(action, is_declared)| {
            (is_declared, !matches!(action, Action::Note | Action::Move))
        });
        (facts.action, facts.is_declared) =
            meant.map_or((None, false), |(action, it)| (Some(action), it));
        facts
    }

    fn add_players(&mut self, field: Field, value: Value<'a>, options: &Options) {
        for (known, name) in
            self.players.iter_mut().zip(player_names(field, value, &options.schema))
        {
            *known = known.take().or(name);
        }
    }

    pub fn has(&self, mark: u8) -> bool {
        self.marks & mark != 0
    }

    pub fn names_players(&self) -> bool {
        self.players != [None, None]
    }

    pub fn has_the_kind_of(&self, other: &Facts) -> bool {
        let is_same = |(one, other): (&&str, &&str)| one == other || fold(one) == fold(other);
        self.kind.len() == other.kind.len() && self.kind.iter().zip(&other.kind).all(is_same)
    }
}

impl<'a> Line<'a> {
    /// `None` if the record is ignored. `moves_have_kinds` says whether any move of its id has a kind.
    pub fn new(
        event: Event,
        facts: &'a Facts,
        source: &'a File,
        moves_have_kinds: bool,
    ) -> Option<Line<'a>> {
        let says_something =
            facts.names_players() || facts.has_size || facts.has_scores || facts.list.is_some();
        // A log with no kinds has its moves and results under the empty kind too, and `--kind =note` is not about those.
        let is_understood_as_it_is = || match event.has_move() {
            true => !moves_have_kinds,
            false => facts.has_result || says_something,
        };
        let (action, is_declared) = match facts.kind.is_empty() && !is_understood_as_it_is() {
            true => action_of("", &source.origin.options)
                .map_or((None, false), |(it, _)| (Some(it), true)),
            false => (facts.action, facts.is_declared),
        };
        let is_a_result = facts.has_result && !event.has_move();
        let role = match action {
            Some(Action::Ignore) => return None,
            _ if facts.has(Marks::REFUSED) && !is_a_result => Role::Refused,
            Some(Action::Note) if is_declared => Role::Note,
            Some(Action::Undo) => Role::Undo,
            Some(Action::Start) => Role::Start,
            _ if event.has_move() => Role::Move,
            _ if is_a_result => Role::Result,
            Some(Action::Note | Action::Move) => Role::Note,
            None if facts.kind.is_empty() && (says_something || event.play == Play::Blank) => {
                Role::Note
            }
            None => Role::Unknown,
        };
        Some(Line { event, facts, source, action, role, sort_time: Time::Absent, doubt: None })
    }

    /// Whether it puts a stone on the board or gives up. A start may carry the first move.
    pub fn is_a_move(&self) -> bool {
        self.role == Role::Move || (self.role == Role::Start && self.has_move())
    }

    /// Whether a game could come out otherwise if it stood elsewhere among the lines.
    pub fn bears_on_order(&self) -> bool {
        matches!(self.role, Role::Move | Role::Undo | Role::Start | Role::Result)
    }

    pub fn spot(&self) -> Spot {
        self.source.spot(self.line)
    }
}

impl Deref for Line<'_> {
    type Target = Event;

    fn deref(&self) -> &Event {
        &self.event
    }
}

impl Doubt {
    pub fn cause(self) -> Cause {
        match self {
            Doubt::OutOfStep => Cause::OutOfStep,
            Doubt::Tie => Cause::TiedTimestamps,
            Doubt::MayBeResent => Cause::MayBeResent,
        }
    }
}

/// Takes in the labels or players that `known` lacks. False if any that it has is another.
pub fn agrees<'a>(
    known: &mut [Text<'a>; 2],
    given: &[Text<'a>; 2],
    is_same: fn(&str, &str) -> bool,
) -> bool {
    let fits = fits(known, given, is_same);
    for (known, given) in known.iter_mut().zip(given).filter(|(known, _)| fits && known.is_none()) {
        known.clone_from(given);
    }
    fits
}

/// Whether two pairs of labels or players are the same, as far as both have them.
pub fn fits(one: &[Text; 2], other: &[Text; 2], is_same: fn(&str, &str) -> bool) -> bool {
    one.iter().zip(other).all(|pair| match pair {
        (Some(one), Some(other)) => one == other || is_same(one, other),
        _ => true,
    })
}
