//! Builds a Jelmata record from its fields, which may come in any order and more than once.

use std::borrow::Cow;

use super::pairs::{both_in_json, both_in_text, name_in};
use super::results::{self, Meaning};
use super::{MoveList, Value, claims, paths};
use crate::input::fields::{Field, Options, Role, tags};
use crate::input::text;
use crate::limits::JELMATA_SIZES;
use crate::mirror::{Outcome, Player};
use crate::problem::{Cause, SizeFlaw, quoted};
use crate::record::{JelmataMoves, Moves, Record, Spelling, Text, names, names_the_mirror_rule};

pub struct Draft<'a, 'o> {
    options: &'o Options,
    record: Record<'a>,
    size: Option<u8>,
    moves: Option<MoveList>,
    /// A field of moves was null or empty, which disputes no other.
    has_blank_moves: bool,
    /// Results may name a player, so they wait until the players are known.
    result: Text<'a>,
    other_results: Vec<Cow<'a, str>>,
    /// The fields that names which do not yield have given.
    given: Role,
    /// The values of names that yield, which wait until it is known whether they must.
    fallbacks: Vec<(Role, Value<'a>)>,
    fallback_moves: Vec<MoveList>,
}

impl<'a, 'o> Draft<'a, 'o> {
    #[inline]
    pub fn new(options: &'o Options) -> Self {
        Draft {
            options,
            record: Record::default(),
            size: None,
            moves: None,
            has_blank_moves: false,
            result: None,
            other_results: Vec::new(),
            given: Role::default(),
            fallbacks: Vec::new(),
            fallback_moves: Vec::new(),
        }
    }

    /// Notes a problem. If it is a fault, none of the moves will be replayed.
    pub fn report(&mut self, cause: Cause) {
        self.record.problems.add(cause);
    }

    /// Notes a fault that explains any other.
    pub fn overrule(&mut self, cause: Cause) {
        self.record.problems.overrule(cause);
    }

    #[inline(always)]
    pub fn set(&mut self, role: Role, value: Value<'a>) {
        if !role.is_direct() {
            return self.set_indirectly(role, value);
        }
        if !value.as_str().is_empty() {
            self.given = self.given.with_fields_of(role);
        }
        match role.only_field() {
            Some(field) => self.set_field(field, value),
            None => self.set_directly(role, value),
        }
    }

    #[inline(never)]
    fn set_indirectly(&mut self, role: Role, value: Value<'a>) {
        if let Some(inner) = role.inner {
            paths::follow(inner, &value, &self.options.schema, &mut |role, found| {
                self.set(role, found)
            });
        }
        let (firm, mut yielding) = role.split();
        if yielding.is(Field::Moves) && !value.as_str().is_empty() {
            self.fallback_moves.push(MoveList::read(&value, self.options));
            yielding = yielding.without(Field::Moves);
        }
        if firm.is_used() {
            self.set(firm, value.clone());
        }
        if yielding.is_used() {
            self.fallbacks.push((yielding, value));
        }
    }

    /// Takes moves that a name with this role gives, and that have been read already.
    #[inline]
    pub fn set_moves_of(&mut self, role: Role, list: MoveList) {
        if role.is_direct() { self.set_moves(list) } else { self.fallback_moves.push(list) }
    }

    fn take_fallbacks(&mut self) {
        if self.moves.is_none() {
            std::mem::take(&mut self.fallback_moves)
                .into_iter()
                .for_each(|list| self.set_moves(list));
        }
        for (role, value) in std::mem::take(&mut self.fallbacks) {
            self.set_directly(role.unless(self.given), value);
        }
    }

    fn set_directly(&mut self, role: Role, value: Value<'a>) {
        if let Some(place) = role.kept() {
            tags::keep(&mut self.record.labels, place, value.clone().present());
        }
        role.fields().for_each(|field| self.set_field(field, value.clone()));
    }

    #[inline]
    pub fn set_moves(&mut self, list: MoveList) {
        let meaning = |list: &MoveList| (list.given_up, list.fault.is_some());
        match &mut self.moves {
            None => self.moves = Some(list),
            Some(earlier)
                if earlier.points == list.points && meaning(earlier) == meaning(&list) =>
            {
                earlier.movers.extend(list.movers);
            }
            Some(_) => self.report(Cause::DisputedMoves),
        }
    }

    #[inline]
    fn set_field(&mut self, field: Field, value: Value<'a>) {
        match field {
            Field::Id | Field::Event | Field::Round | Field::Reason => {
                self.set_text(field, value.present())
            }
            Field::P1 | Field::P2 => match name_in(value) {
                Ok(name) => self.set_text(field, name),
                Err(key) => self.report(Cause::PlayerWithNoName {
                    field: field.name(),
                    key: key.map(Into::into),
                }),
            },
            Field::Size => self.set_size(value.as_str()),
            Field::Moves if is_blank(value.as_str()) => self.has_blank_moves = true,
            Field::Moves => self.set_moves(MoveList::read(&value, self.options)),
            Field::Result if self.result.is_none() => self.result = value.present(),
            Field::Result => self
                .other_results
                .extend(value.present().filter(|it| Some(it) != self.result.as_ref())),
            Field::P1Score | Field::P2Score => self.set_score(field, value.present()),
            Field::Players => self.set_both([Field::P1, Field::P2], value),
            Field::Scores => self.set_both([Field::P1Score, Field::P2Score], value),
            Field::Games
            | Field::Turn
            | Field::X
            | Field::Y
            | Field::Move
            | Field::Player
            | Field::MoveNumber
            | Field::Sequence
            | Field::Colour => {}
        }
    }

    #[inline(always)]
    fn set_text(&mut self, field: Field, value: Text<'a>) {
        let Some(value) = value else { return };
        let slot = match field {
            Field::P1Score => &mut self.record.claims.scores[0],
            Field::P2Score => &mut self.record.claims.scores[1],
            Field::Reason => &mut self.record.claims.reason,
            _ => tags::label(&mut self.record.labels, field),
        };
        let Some(earlier) = slot else { return *slot = Some(value) };
        if !agree(field, earlier, &value) {
            let cause = dispute(field, earlier, &value);
            self.report(cause);
        }
    }

    #[inline]
    fn set_size(&mut self, written: &str) {
        if written.is_empty() {
            return;
        }
        match (size(written), self.size) {
            (Ok(size), Some(earlier)) if size != earlier => {
                self.report(dispute(Field::Size, &earlier.to_string(), written));
            }
            (Ok(size), _) => self.size = Some(size),
            (Err(flaw), _) => self.report(Cause::BadSize { written: quoted(written), flaw }),
        }
    }

    fn set_score(&mut self, field: Field, written: Text<'a>) {
        let Some(written) = written.filter(|it| !claims::is_not_available(it)) else { return };
        let digits = match &written {
            Cow::Borrowed(text) => claims::score(text),
            Cow::Owned(text) => claims::score(text).map(|digits| digits.into_owned().into()),
        };
        if digits.is_none() {
            self.report(Cause::InexactScore { written: quoted(&written) });
        }
        self.set_text(field, digits);
    }

    /// Takes `players` or `scores`.
    fn set_both(&mut self, fields: [Field; 2], value: Value<'a>) {
        let is_replaced = fields.iter().all(|&field| self.options.schema.has_source(field));
        if is_replaced
            || matches!(value.as_str(), "" | "[]" | "{}")
            || claims::is_not_available(value.as_str())
        {
            return;
        }
        let both = match &value {
            Value::Nested(json) => both_in_json(json, self.options),
            Value::Text(_) => {
                both_in_text(value.as_str(), fields[0] == Field::P1Score, self.options)
            }
        };
        match both {
            Some(both) => {
                for (field, value) in fields.into_iter().zip(both) {
                    if !self.options.schema.has_source(field) {
                        self.set_field(field, value);
                    }
                }
            }
            None if fields[0] == Field::P1Score => {
                self.report(Cause::NotTwoScores { written: quoted(value.as_str()) });
            }
            // Many logs give the number of players under this name.
            None if value.as_str() == "2" => {}
            None => self.report(Cause::NotTwoPlayers { written: quoted(value.as_str()) }),
        }
    }

    #[inline]
    pub fn finish(mut self) -> Record<'a> {
        if !self.fallbacks.is_empty() || !self.fallback_moves.is_empty() {
            self.take_fallbacks();
        }
        let has_moves =
            self.moves.as_ref().is_some_and(|list| !list.points.is_empty() || list.fault.is_some());
        let bye = results::seat_of_a_bye(&mut self.record.labels, has_moves);
        self.settle_result(bye);
        let size = self.size.or(self.options.size);
        let were_given = self.moves.is_some() || self.has_blank_moves;
        if !were_given {
            self.record.labels.may_be_other_text = self.record.labels.is_nameless();
            self.report(Cause::NoMoves { cure: None });
        }
        let mut list = self.moves.take().unwrap_or_default();
        if size.is_none() && !list.points.is_empty() {
            self.report(Cause::NoSize { cure: None });
        }
        if let Some(size) = size.filter(|_| self.options.coordinates.cell_index) {
            list.place_cell_numbers(size);
        }
        if self.record.problems.fault().is_some() {
            list.points.clear();
        } else if let Some((turn, fault)) = claims::out_of_turn(&list.movers, &self.record.labels) {
            list.points.truncate(turn);
            self.record.problems.add(fault);
        } else if let Some(fault) = list.fault {
            self.record.problems.add(*fault);
        } else if list.given_up {
            self.settle_resignation(Player::after(list.points.len()));
        }
        let spelling = Spelling { coordinates: self.options.coordinates, style: list.style };
        self.record.moves =
            Moves::Jelmata(JelmataMoves { size, points: list.points, spelling, were_given });
        self.record
    }

    #[inline]
    fn settle_result(&mut self, bye: Option<Player>) {
        let Some(first) = self.result.take() else { return };
        let (others, words) = (std::mem::take(&mut self.other_results), &self.options.result_words);
        let (mut written, mut read) =
            (&first, results::read(&first, &self.record.labels, bye, words));
        for other in &others {
            match (&read, results::read(other, &self.record.labels, bye, words)) {
                (Ok((Meaning::Unknown, _)), theirs) => (written, read) = (other, theirs),
                (_, Ok((Meaning::Unknown, _))) | (Err(_), Err(_)) => {}
                (Ok((ours, note)), Ok((theirs, their_note))) if *ours == theirs => {
                    read = Ok((theirs, note.or(their_note)))
                }
                _ => return self.report(dispute(Field::Result, written, other)),
            }
        }
        results::claim(&mut self.record, read);
    }

    fn settle_resignation(&mut self, loser: Player) {
        if self.record.claims.no_winner {
            return self.report(Cause::WinnerGaveUp { loser: loser.name(), recorded: "no winner" });
        }
        let by_moves = Outcome::Win(loser.opponent());
        let recorded = *self.record.claims.outcome.get_or_insert(by_moves);
        if recorded != by_moves {
            self.report(Cause::WinnerGaveUp { loser: loser.name(), recorded: recorded.name() });
        }
    }
}

/// Whether a field of moves only says that there are none.
#[inline]
fn is_blank(moves: &str) -> bool {
    matches!(moves, "" | "-" | "–" | "—")
        || claims::is_not_available(moves)
        || moves.eq_ignore_ascii_case("bye")
}

/// Whether two values of one field mean the same.
#[inline(never)]
fn agree(field: Field, one: &str, other: &str) -> bool {
    match field {
        Field::Reason => names_the_mirror_rule(one) == names_the_mirror_rule(other),
        Field::Id => one == other,
        _ => one == other || names::is_same(one, other),
    }
}

#[cold]
fn dispute(field: Field, one: &str, other: &str) -> Cause {
    Cause::DisputedField { field: field.name(), one: quoted(one), other: quoted(other) }
}

#[inline]
pub fn size(written: &str) -> Result<u8, SizeFlaw> {
    let size = written.parse().or_else(|_| {
        let (columns, rows) = written.split_once(['x', 'X', '×']).unwrap_or((written, written));
        match [columns, rows].map(|side| text::small_number(side.trim())) {
            [Some(columns), Some(rows)] if columns == rows => {
                Ok(u8::try_from(columns).unwrap_or(u8::MAX))
            }
            [Some(_), Some(_)] => Err(SizeFlaw::Oblong),
            _ => Err(SizeFlaw::NotANumber),
        }
    })?;
    if JELMATA_SIZES.contains(&size) { Ok(size) } else { Err(SizeFlaw::OutOfRange) }
}
