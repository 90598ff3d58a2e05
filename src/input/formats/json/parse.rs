//! Parses JSON records. Each says by itself whether it is a whole game, an event or neither.

use super::holders::{holds_moves, names_moves};
use super::objects::Object;
use super::wrapper::{self, Inside};
use crate::input::fields::signs::Sign;
use crate::input::fields::{
    Draft, Field, Options, Target, Value, is_a_list_of_moves, signs, unread,
};
use crate::input::formats::parts::{Collector, Syntax};
use crate::input::join::{Condition, Original, Source, Time, action_of, time_in_prefix};
use crate::input::raw::{Damage, RawRecords, Unparsed};
use crate::problem::{Cause, Passed};
use crate::record::{Moves, Record};

#[derive(Clone, Copy, PartialEq)]
pub enum JsonSyntax {
    /// Its file is a program's log by name, and so may hold records about anything.
    ProgramLog,
    OtherFile,
    /// The whole run has shown that each record was meant as a game.
    WholeGames,
}

/// What is done with a record.
enum Route {
    Game,
    /// It is a game, unless its id turns out to have single moves too.
    GameAndEvent,
    /// With what would make it a game after all.
    Event(Option<Condition>),
    /// It has no id, so it is either a game that lacks its moves or of no interest.
    Undecided(Condition),
}

impl Syntax for JsonSyntax {
    fn parse<'b>(&self, records: &'b RawRecords, collector: &mut Collector<'_, 'b>) {
        let options = collector.options;
        let is_wrapped = options.schema.has_source(Field::Record);
        let [mut outer, mut inner] = [Object::default(), Object::default()];
        for unparsed in records.iter() {
            outer.read(unparsed.text, &unparsed, collector);
            match is_wrapped.then(|| wrapper::inside(&outer, &unparsed)) {
                None | Some(Inside::Nothing) => self.take(&mut outer, None, &unparsed, collector),
                Some(Inside::NoRecord(cause)) => collector.note(cause, &unparsed),
                Some(Inside::Record { prefix, json }) => {
                    inner.read(json, &unparsed, collector);
                    self.take(&mut inner, Some((&outer, prefix)), &unparsed, collector);
                }
            }
        }
    }

    fn is_numbered(&self, record: &[u8], options: &Options) -> bool {
        !wrapper::holds_only_words(record, &options.schema)
    }

    fn may_hold_jelmata_games(&self) -> bool {
        true
    }
}

impl JsonSyntax {
    /// `wrapper` has the object round the record, and any prefix before the record in that.
    #[inline]
    fn take<'b>(
        self,
        object: &mut Object<'b>,
        wrapper: Option<(&Object, &str)>,
        unparsed: &Unparsed<'b>,
        collector: &mut Collector<'_, 'b>,
    ) {
        let route = if self == JsonSyntax::WholeGames {
            Route::Game
        } else {
            route(object, unparsed, collector.options)
        };
        match route {
            Route::Game => {}
            Route::GameAndEvent => add_event(object, wrapper, true, unparsed, collector),
            Route::Event(condition) => {
                add_event(object, wrapper, false, unparsed, collector);
                return condition.into_iter().for_each(|it| self.hold(it, unparsed, collector));
            }
            Route::Undecided(condition) => return self.hold(condition, unparsed, collector),
        }
        let mut record = game(object, unparsed, collector);
        collector.byproducts.events.has_whole_games |=
            matches!(&record.moves, Moves::Jelmata(it) if it.were_given);
        collector.game(&mut record, unparsed);
    }

    /// Keeps a record's text until the run has shown what it is, unless its block has shown that already.
    fn hold(self, condition: Condition, unparsed: &Unparsed, collector: &mut Collector) {
        let events = &mut collector.byproducts.events;
        let is_settled = match condition {
            Condition::IdHasEvents => false,
            Condition::FileMeetsMoves if events.has_single_moves => return,
            Condition::FileHasGames if self == JsonSyntax::ProgramLog || events.has_whole_games => {
                true
            }
            _ => events.has_single_moves,
        };
        if is_settled {
            return collector.note(Passed::OtherEvent.once(), unparsed);
        }
        let (text, held) = (unparsed.bytes.into(), unparsed.held);
        let damage = held.damage.clone();
        events.originals.push(Original {
            text,
            line: held.line,
            number: held.number,
            damage,
            is_a_game_unless: condition,
        });
    }
}

#[inline]
fn route(object: &Object, unparsed: &Unparsed, options: &Options) -> Route {
    let is_sound = object.fault.is_none() && unparsed.held.damage.is_none();
    // Nearly every record is one of these two, and need not be gone through again.
    let plan = object.plan();
    let moves = || plan.game.first_value(Field::Moves, object.values());
    match plan.single_move {
        _ if !plan.may_be_an_event && moves().is_some_and(|it| is_a_list_of_moves(it.as_str())) => {
            Route::Game
        }
        Some(column) if is_sound && !object.text_at(column).is_empty() => Route::Event(None),
        _ => route_with_care(object, is_sound, options),
    }
}

fn route_with_care(object: &Object, is_sound: bool, options: &Options) -> Route {
    let (mut has_id, mut has_move, mut has_players, mut has_kind, mut has_turn) =
        (false, false, false, false, false);
    let (mut has_list, mut has_blank_list) = (false, false);
    let (mut is_known, mut is_declared) = (false, false);
    object.plan().event.read(object.values(), |target, value| {
        match (target.field(), value.as_str()) {
            (Some(Field::Moves), written) if is_a_list_of_moves(written) => has_list = true,
            (Some(Field::Moves), written) => {
                has_blank_list |= !written.starts_with(|it: char| it.is_ascii_digit())
            }
            (_, "") => {}
            (Some(Field::Id), _) => has_id = true,
            (Some(Field::Move | Field::X | Field::Y), _) => has_move = true,
            (Some(Field::Turn), _) => has_turn = true,
            (Some(Field::P1 | Field::P2 | Field::Players), _) => has_players = true,
            (Some(field @ (Field::Kind | Field::Message)), word) => {
                let action = action_of(word, options);
                has_kind |= field == Field::Kind;
                is_known |= action.is_some();
                is_declared |= action.is_some_and(|(_, is_declared)| is_declared);
            }
            _ => {}
        }
    });
    let wants_single_moves = options.schema.asks_for_single_moves();
    let whole_game = if has_id || !is_sound { Route::GameAndEvent } else { Route::Game };
    let sign = || signs::in_record(object.keys(), object.values(), options);
    match () {
        () if has_move
            && is_sound
            && (wants_single_moves || !(has_list || has_blank_list && !is_known)) =>
        {
            Route::Event(None)
        }
        () if has_move && (has_list || !has_id || has_blank_list && !is_known) => whole_game,
        () if has_list && has_id && is_sound && (is_declared || (has_kind && !has_players)) => {
            Route::Event(Some(Condition::IdHasEvents))
        }
        () if has_list => Route::Game,
        () if has_blank_list && !(has_id && (is_known || wants_single_moves)) => whole_game,
        () if !has_id && !is_sound => whole_game,
        () if !(is_sound || has_kind || has_move || has_turn) && object.plan().has_a_bare_id => {
            whole_game
        }
        () if has_id && (has_kind || !is_sound || sign() < Sign::Moves) => {
            Route::Event(Some(Condition::FileMeetsMoves))
        }
        () => match sign() {
            Sign::Moves => Route::Game,
            Sign::Move if !has_id => Route::Game,
            Sign::Nothing => Route::Undecided(Condition::FileHasGames),
            _ => Route::Undecided(Condition::LogHasSingleMoves),
        },
    }
}

#[inline]
fn add_event(
    object: &Object,
    wrapper: Option<(&Object, &str)>,
    is_audited: bool,
    unparsed: &Unparsed,
    collector: &mut Collector,
) {
    let (plan, values, options) = (object.plan(), object.values(), collector.options);
    let is_lost = |(column, _): (usize, _)| unparsed.has_lost(object.text_at(column));
    let fault = match unparsed.held.damage.as_deref() {
        _ if unparsed.has_lost(unparsed.text) && plan.event.targets().any(is_lost) => {
            Some(Box::new(Cause::not_utf8()))
        }
        Some(Damage::Fault(fault)) => Some(Box::new(fault.cause.clone())),
        _ => object.fault.clone(),
    };
    let outer_time = || {
        let mut time = Time::Absent;
        if let Some((wrapper, _)) = wrapper {
            wrapper.plan().event.read(wrapper.values(), |target, value| {
                if target == Target::Field(Field::Time) {
                    time = time.max(Time::read(value.as_str(), options.dates));
                }
            });
        }
        let prefix = wrapper.map_or(unparsed.prefix, |(_, prefix)| prefix);
        if time == Time::Absent && !prefix.is_empty() && !options.schema.ignores(Field::Time) {
            time_in_prefix(prefix)
        } else {
            time
        }
    };
    let source = Source {
        field_map: &plan.event,
        values,
        line: unparsed.held.line,
        fault,
        outer_time: &outer_time,
        has_a_bare_id: plan.has_a_bare_id,
        is_audited,
        is_a_row: false,
    };
    collector.byproducts.events.add(source, options, &mut collector.byproducts.met);
}

#[inline]
fn game<'b>(
    object: &mut Object<'b>,
    unparsed: &Unparsed<'b>,
    collector: &mut Collector,
) -> Record<'b> {
    let options = collector.options;
    let mut draft = Draft::new(options, &mut collector.byproducts.met);
    let mut moves = object.take_moves();
    object.plan().game.read(
        object.values(),
        #[inline(always)]
        |target, value| {
            match (target, value) {
                (Target::Field(Field::Moves), &Value::Nested(json))
                    if let Some((_, list)) =
                        moves.take_if(|(read, _)| std::ptr::eq(*read, json)) =>
                {
                    return draft.set_moves(list);
                }
                (Target::Field(Field::Games), Value::Nested(json))
                    if holds_moves(json.as_bytes(), options) =>
                {
                    draft.report(Cause::HoldsOtherGames)
                }
                _ if unparsed.has_lost(value.as_str()) => draft.report(Cause::not_utf8()),
                _ => {}
            }
            draft.set(target, value.clone());
        },
    );
    object.fault.iter().for_each(|cause| draft.overrule(Cause::clone(cause)));
    let mut record = draft.finish();
    if object.fault.is_some() {
        record.source = own_part(unparsed.bytes, options).into();
    } else if record.problems.fault().is_some() {
        collector.byproducts.shows_unread_moves |=
            signs::in_record(object.keys(), object.values(), options) >= Sign::Move;
        explain(&mut record, object);
    }
    // The key under which a record stands is its id, if it has no other.
    if let Some(key) = object
        .key
        .take()
        .filter(|_| record.labels.id.is_none() && !options.schema.ignores(Field::Id))
    {
        record.labels.id = key.present();
    }
    record
}

/// A record that was cut off is known by its own words, and not by those of one that follows on its line.
fn own_part<'b>(bytes: &'b [u8], options: &Options) -> &'b [u8] {
    let [opened, closed] = [b'{', b'}'].map(|brace| memchr::memchr_iter(brace, bytes).count());
    let mut starts =
        memchr::memchr_iter(b'{', bytes).filter(|&at| at > 0 && opened > closed).take(256);
    &bytes[..starts.find(|&at| names_moves(&bytes[at..], &options.schema)).unwrap_or(bytes.len())]
}

#[cold]
fn explain(record: &mut Record, object: &Object) {
    let (keys, values, field_map) = (object.keys(), object.values(), &object.plan().game);
    let first_key =
        |value: &Value| Some(value.as_str().strip_prefix('{')?.split('"').nth(1)?.to_owned());
    let are_columns = values.len() > 1
        && values
            .iter()
            .all(|it| first_key(it).is_some() && first_key(it) == first_key(&values[0]));
    if are_columns && field_map.targets().any(|(_, target)| target.field().is_some()) {
        record.problems.overrule(Cause::DataFrameColumns);
    } else {
        unread::explain(record, keys, values);
    }
}
