//! Builds a Jelmata record from its fields, which may come in any order and more than once.

use std::borrow::Cow;

use super::field::Field;
use super::field_map::Targets;
use super::move_list::MoveList;
use super::move_reader::{is_blank, read_moves};
use super::options::Options;
use super::pairs::{Person, both_in, person_in};
use super::results::{self, Meaning};
use super::schema::Target;
use super::value::{Value, keys_of};
use super::{claims, tags};
use crate::input::text;
use crate::limits::JELMATA_SIZES;
use crate::mirror::{Outcome, Player};
use crate::problem::{Cause, Keys, SizeFlaw, quoted};
use crate::record::{Base, JelmataMoves, Moves, Point, Record, Spelling, Text, names};

pub struct Draft<'a, 'o> {
    options: &'o Options,
    /// The targets that any record so far has had a name for.
    met: &'o mut Targets,
    record: Record<'a>,
    size: Option<u8>,
    moves: Option<MoveList>,
    /// A field of moves was null or empty, which disputes no other.
    has_blank_moves: bool,
    /// Results may name a player, so they wait until the players are known.
    result: Text<'a>,
    other_results: Vec<Cow<'a, str>>,
    outcomes: Vec<Cow<'a, str>>,
    starter: Text<'a>,
    counts_from_zero: bool,
    rejection: Option<Box<Cause>>,
}

impl<'a, 'o> Draft<'a, 'o> {
    #[inline]
    pub fn new(options: &'o Options, met: &'o mut Targets) -> Self {
        Draft {
            options,
            met,
            record: Record::default(),
            size: None,
            moves: None,
            has_blank_moves: false,
            result: None,
            other_results: Vec::new(),
            outcomes: Vec::new(),
            starter: None,
            counts_from_zero: false,
            rejection: None,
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

    /// See [`Record::reject`].
    pub fn reject(&mut self, cause: Cause) {
        self.rejection.get_or_insert_with(|| Box::new(cause));
    }

    #[inline]
    pub fn set(&mut self, target: Target, value: Value<'a>) {
        self.met.insert(target);
        if text::is_an_error_value(value.as_str())
            && let Some(field) = target.field().filter(|field| *field != Field::Date)
        {
            self.reject(Cause::ErrorValue { field: field.name(), written: quoted(value.as_str()) });
        }
        match target {
            Target::Field(field) => self.set_field(field, value),
            Target::Kept(place) => tags::keep(&mut self.record.labels, place, value.present()),
        }
    }

    /// Gives the record this date, unless it has one or `--field` ignores dates.
    pub fn date_if_undated(&mut self, date: impl FnOnce() -> Option<String>) {
        let schema = &self.options.schema;
        let is_due = self.record.labels.date.is_none() && !schema.ignores(Field::Date);
        let Some(date) = is_due.then(date).flatten() else { return };
        schema
            .kept_date()
            .into_iter()
            .for_each(|kept| self.set(kept, Value::Text(date.clone().into())));
        self.record.labels.date = Some(date.into());
    }

    #[inline]
    pub fn set_moves(&mut self, list: MoveList) {
        self.met.insert(Target::Field(Field::Moves));
        self.met.extend(list.fields_met);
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
        let claims = &mut self.record.claims;
        match field {
            Field::Id | Field::Event | Field::Round => self.set_text(field, value.present()),
            Field::Date if self.record.labels.date.is_none() => {
                self.set_text(field, value.present())
            }
            Field::P1 | Field::P2 => self.set_player(field, value, ["p1.id", "p2.id"]),
            Field::P1Id => {
                self.record.labels.set_player_id(Player::P1, value.present(), ["p1_id", "p2_id"])
            }
            Field::P2Id => {
                self.record.labels.set_player_id(Player::P2, value.present(), ["p1_id", "p2_id"])
            }
            Field::Starter => self.set_text(field, value.present()),
            Field::CountsFrom => self.counts_from_zero = value.as_str() == "0",
            Field::Rematch => self.record.labels.read_rematch(value.as_str()),
            Field::Size => self.set_size(value.as_str()),
            Field::Moves if is_blank(value.as_str()) => self.has_blank_moves = true,
            Field::Moves => self.set_moves(read_moves(value.as_str(), self.options)),
            Field::Result if self.result.is_none() => self.result = value.present(),
            Field::Result => self
                .other_results
                .extend(value.present().filter(|it| Some(it) != self.result.as_ref())),
            Field::Outcome => self.outcomes.extend(value.present()),
            Field::Reason => claims.add_reason(value.present()),
            Field::P1Score | Field::P2Score => self.set_score(field, value.present()),
            Field::Players => self.set_both([Field::P1, Field::P2], value),
            Field::Scores => self.set_both([Field::P1Score, Field::P2Score], value),
            Field::ForfeitSymmetries => {
                claims.symmetries = claims.symmetries.or(claims::symmetries(value.as_str()))
            }
            Field::ForfeitTurn => claims.turn = claims.turn.or(text::small_number(value.as_str())),
            _ => {}
        }
    }

    /// `id_sources` are the paths to both players' ids, if those are objects.
    #[inline]
    fn set_player(&mut self, field: Field, value: Value<'a>, id_sources: [&'static str; 2]) {
        let Some(Person { name, id }) = person_in(value.clone()) else {
            return self.report(Cause::PlayerWithNoName {
                field: field.name(),
                keys: keys_of(value.as_str()),
            });
        };
        self.set_text(field, name);
        let (side, id_field) =
            if field == Field::P1 { (Player::P1, Field::P1Id) } else { (Player::P2, Field::P2Id) };
        if id.is_some() && !self.options.schema.has_source(id_field) {
            self.record.labels.set_player_id(side, id, id_sources);
        }
    }

    #[inline]
    fn set_text(&mut self, field: Field, value: Text<'a>) {
        let slot = match field {
            Field::P1Score => Some(&mut self.record.claims.scores[0]),
            Field::P2Score => Some(&mut self.record.claims.scores[1]),
            Field::Starter => Some(&mut self.starter),
            _ => tags::label(&mut self.record.labels, field),
        };
        let Some((slot, value)) = slot.zip(value) else { return };
        let Some(earlier) = slot else { return *slot = Some(value) };
        if *earlier != value && (field == Field::Id || !names::is_same(earlier, &value)) {
            let cause = dispute(field, earlier, &value);
            self.report(cause);
        }
    }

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
            let is_a_date = claims::is_a_date_or_time(&written);
            self.report(Cause::InexactScore { written: quoted(&written), is_a_date });
        }
        self.set_text(field, digits);
    }

    /// Takes `players` or `scores`.
    fn set_both(&mut self, fields: [Field; 2], value: Value<'a>) {
        let schema = &self.options.schema;
        let written = value.as_str();
        let are_scores = fields[0] == Field::P1Score;
        let is_replaced = fields.iter().all(|&field| schema.has_source(field));
        if is_replaced || matches!(written, "" | "[]" | "{}") || claims::is_not_available(written) {
            return;
        }
        if are_scores && claims::is_a_date_or_time(written) {
            self.report(Cause::InexactScore { written: quoted(written), is_a_date: true });
        }
        match both_in(&value, are_scores, schema) {
            Some(both) => {
                for (field, value) in fields.into_iter().zip(both) {
                    match are_scores {
                        _ if schema.has_source(field) => {}
                        true => self.set_field(field, value),
                        false => self.set_player(field, value, ["players.0.id", "players.1.id"]),
                    }
                }
            }
            None if are_scores => self.report(Cause::NotTwoScores { written: quoted(written) }),
            // Many logs give the number of players under this name.
            None if written == "2" => {}
            None => self.report(Cause::NotTwoPlayers { written: quoted(written) }),
        }
    }

    #[inline]
    pub fn finish(mut self) -> Record<'a> {
        let has_moves =
            self.moves.as_ref().is_some_and(|list| !list.points.is_empty() || list.fault.is_some());
        let bye = results::seat_of_a_bye(&mut self.record.labels, has_moves, &self.options.byes);
        if self.result.is_none() && !self.outcomes.is_empty() {
            self.result = Some(self.outcomes.remove(0));
            self.other_results = std::mem::take(&mut self.outcomes);
        }
        self.settle_result(bye);
        if !self.outcomes.is_empty() {
            self.compare_outcomes(bye);
        }
        let starter = self.starter.take().map_or(Player::P1, |written| self.side_named(&written));
        let loser = self.settle_moves(starter);
        self.settle_resignation(loser);
        if starter == Player::P2 {
            self.record.swap_sides();
        }
        if let Some(cause) = self.rejection {
            self.record.reject(*cause);
        }
        self.record
    }

    /// The starter is written like a winner. If it names neither side, the record is invalid.
    #[cold]
    fn side_named(&mut self, written: &str) -> Player {
        let read = results::read(written, &self.record.labels, None, &self.options.result_words);
        if let Ok(Meaning::Decided(Outcome::Win(side))) = read.map(|it| it.meaning) {
            return side;
        }
        self.report(Cause::UnknownStarter { written: quoted(written) });
        Player::P1
    }

    /// Returns the player who gave up, if the moves end so. Sides are still those that the record gives.
    #[inline]
    fn settle_moves(&mut self, starter: Player) -> Option<Player> {
        let size = self.size.or(self.options.size);
        let were_given = self.moves.is_some() || self.has_blank_moves;
        if !were_given {
            self.record.labels.may_be_other_text = self.record.labels.is_nameless();
            self.report(Cause::NoMoves { keys: Keys::default() });
        }
        let mut list = self.moves.take().unwrap_or_default();
        if size.is_none() && !list.points.is_empty() {
            self.report(Cause::NoSize { keys: Keys::default() });
        }
        if let Some(size) = size.filter(|_| self.options.coordinates.cell_index) {
            list.place_cell_numbers(size);
        }
        if self.record.problems.fault().is_some() {
            list.points.clear();
        } else if let Some((turn, fault)) =
            claims::out_of_turn(&list.movers, &self.record.labels, starter)
        {
            list.points.truncate(turn);
            self.record.problems.add(fault);
        } else if let Some(fault) = list.fault {
            self.record.problems.add(*fault);
        }
        if self.size.is_none()
            && !self.options.is_size_a_bound
            && let Some(side) = filled_square(&list.points).filter(|&side| Some(side) < size)
        {
            self.reject(Cause::SmallerBoardFilled { size: side });
        }
        self.record.claims.last_move =
            list.given_up.filter(|_| self.record.problems.fault().is_none());
        let loser = self
            .record
            .claims
            .last_move
            .map(|_| Player::after(list.points.len() + starter.index()));
        let mut spelling = Spelling { coordinates: self.options.coordinates, style: list.style };
        if self.counts_from_zero && spelling.coordinates.base == Base::Unstated {
            spelling.coordinates.base = Base::Stated(0);
        }
        self.record.moves =
            Moves::Jelmata(JelmataMoves { size, points: list.points, spelling, were_given });
        loser
    }

    /// Holds each `outcome` that can be read against the result that stands beside it.
    #[inline(never)]
    fn compare_outcomes(&mut self, bye: Option<Player>) {
        let Record { labels, claims, problems, .. } = &mut self.record;
        let recorded = claims.outcome.map_or(Meaning::NoWinner, Meaning::Decided);
        let disagreeing = |written: &Cow<str>| {
            let meaning =
                match results::read(written, labels, bye, &self.options.result_words).ok()?.meaning
                {
                    meaning if meaning == recorded => return None,
                    Meaning::Unknown => return None,
                    Meaning::NoWinner => "0-0",
                    Meaning::Decided(outcome) => outcome.name(),
                };
            Some(Cause::OutcomeDiffers { written: quoted(written), meaning })
        };
        self.outcomes
            .iter()
            .find_map(disagreeing)
            .filter(|_| claims.has_result())
            .into_iter()
            .for_each(|cause| problems.add(cause));
    }

    #[inline]
    fn settle_result(&mut self, bye: Option<Player>) {
        let Some(first) = self.result.take() else { return };
        let others = std::mem::take(&mut self.other_results);
        let read =
            |written| results::read(written, &self.record.labels, bye, &self.options.result_words);
        let mut written = &first;
        let mut ours = read(&first);
        for other in &others {
            match (&mut ours, read(other)) {
                (Ok(reading), theirs) if reading.meaning == Meaning::Unknown => {
                    written = other;
                    ours = theirs;
                }
                (_, Ok(theirs)) if theirs.meaning == Meaning::Unknown => {}
                (Err(_), Err(_)) => {}
                (Ok(reading), Ok(theirs)) if reading.meaning == theirs.meaning => {
                    reading.note = reading.note.or(theirs.note);
                    reading.is_a_forfeit |= theirs.is_a_forfeit;
                }
                _ => return self.report(dispute(Field::Result, written, other)),
            }
        }
        results::claim(&mut self.record, ours);
    }

    fn settle_resignation(&mut self, loser: Option<Player>) {
        let Some(loser) = loser else { return };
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

/// The side of the square that these stones fill. From 4×4 on, play on a larger board as good as never does.
fn filled_square(points: &[Point]) -> Option<u8> {
    let side = points.len().isqrt();
    let is_inside = |point: &Point| (point.x.max(point.y) as usize) < side;
    (side >= 4 && side * side == points.len() && points.iter().all(is_inside)).then_some(side as u8)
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
