//! Makes a game of a JSON record or, in a log of moves, a row to be joined.

use super::extent;
use super::holders::{holds_moves, names_moves};
use super::members::Members;
use crate::input::fields::{
    Draft, Field, Options, Purpose, Shape, Target, Value, advice, fold, read_moves,
};
use crate::input::formats::parts::{Harvest, Item, Records, Syntax};
use crate::input::join::{Original, speaks_of_an_undo};
use crate::input::raw::{Damage, RawRecords, Unparsed};
use crate::input::text;
use crate::problem::{Cause, Passed, Public, quoted};
use crate::record::Record;

/// With `None`, each record is a game.
pub struct JsonSyntax(pub Option<Events>);

/// How a log of moves is read.
#[derive(Clone, Copy, Default)]
pub struct Events {
    has_game_id: bool,
    /// Its records may all be games that lack their moves.
    shows_no_move: bool,
}

/// What the records with one set of keys are read as.
struct Known {
    keys: Vec<String>,
    game: Shape,
    /// The column of a game's moves.
    of_moves: Option<usize>,
    /// With and without any list of moves.
    summary: Shape,
    event: Shape,
    /// The column in which a logger may have put what an event is, where nothing else says that.
    of_a_message: Option<usize>,
}

impl Known {
    fn new(members: &Members, events: Option<Events>, options: &Options) -> Known {
        let has_game_id = events.is_some_and(|it| it.has_game_id);
        let keys = if events.is_some() { &members.keys[..] } else { &[] };
        let purpose = Purpose::Event { is_json: true, has_game_id };
        let summary = Shape::new(keys, &options.schema, purpose);
        let game = Shape::new(&members.keys, &options.schema, Purpose::Game);
        let lacks_a_kind = !summary.has(Field::Kind) && !options.schema.has_source(Field::Kind);
        let message = keys.iter().position(|key| matches!(&*fold(key), "msg" | "message"));
        Known {
            of_moves: game.column(Field::Moves),
            of_a_message: message.filter(|_| lacks_a_kind && summary.has(Field::Id)),
            keys: members.keys.iter().map(|key| key.to_string()).collect(),
            game,
            event: summary.clone().without(Field::Moves),
            summary,
        }
    }

    fn unread_undo(&self, values: &[Value]) -> Option<Box<Cause>> {
        let column = self.of_a_message?;
        let message = values.get(column)?.as_str();
        speaks_of_an_undo(message).then(|| {
            Box::new(Cause::UndoInAMessage {
                written: quoted(message),
                cure: advice::option(Field::Kind, &self.keys[column..=column]).into(),
            })
        })
    }
}

impl Syntax for JsonSyntax {
    fn parse<'b>(&self, records: &'b RawRecords, harvest: &mut Harvest<'_, 'b>) {
        let options = harvest.options;
        let mut members = Members::default();
        // The latest comes first.
        let mut shapes: Vec<Known> = Vec::new();
        for unparsed in records.iter() {
            let (key, json) = split_key(unparsed.text);
            let of_moves = shapes.first().and_then(|known| known.of_moves);
            let fault = match members.read_fast(json, of_moves, options) {
                Some(()) => None,
                None => read_with_care(json, &unparsed, &mut members).map(Box::new),
            };
            match shapes
                .iter()
                .position(|known| members.has_the_same_keys || known.keys == members.keys)
            {
                Some(0) => {}
                Some(place) => shapes.swap(0, place),
                None => {
                    shapes.truncate(15);
                    shapes.insert(0, Known::new(&members, self.0, options));
                    harvest
                        .remains
                        .unread_scores
                        .extend(advice::unread_scores(&shapes[0].keys, &shapes[0].game));
                }
            }
            if self.0.is_none_or(|events| {
                !add_row(events, &shapes[0], &members, &fault, &unparsed, harvest)
            }) {
                let mut record = game(&shapes[0].game, &mut members, fault, &unparsed, harvest);
                // The key under which a record stands is its id, if it has no other.
                if let Some(key) =
                    key.filter(|_| record.labels.id.is_none() && !options.schema.ignores(Field::Id))
                {
                    record.labels.id = key.present();
                }
                harvest.game(&mut record, &unparsed);
            }
        }
    }

    fn is_of_jelmata_games(&self) -> bool {
        self.0.is_none()
    }
}

/// The key of `"key": {…}`, and the record.
#[inline]
fn split_key(text: &str) -> (Option<Value<'_>>, &str) {
    let keyed = text.starts_with('"').then(|| extent::key(text.as_bytes()).ok()).flatten();
    keyed.map_or((None, text), |(key, start)| (Some(Value::Text(key.into())), &text[start..]))
}

/// Returns why the text is no record, if it is none.
#[cold]
fn read_with_care<'b>(
    json: &'b str,
    unparsed: &Unparsed<'b>,
    members: &mut Members<'b>,
) -> Option<Cause> {
    let mut json = json.trim_ascii_end();
    if let std::borrow::Cow::Owned(mended) = extent::without_non_numbers(json.as_bytes()) {
        json = unparsed.held.rewritten.get_or_init(|| text::decode(&mended).into());
    }
    let error = members.read_slow(json).err()?;
    if unparsed.may_hide_a_character_in(b'\\') {
        return Some(Cause::not_utf8());
    }
    if !json.starts_with('{') {
        return Some(Cause::NotAnObject {
            written: quoted(json.lines().next().unwrap_or_default()),
        });
    }
    if error.is_eof() {
        return Some(Cause::JsonCutOff);
    }
    let before = &json[..json.floor_char_boundary(extent::offset_of(&error, json.as_bytes()))];
    let line = unparsed.held.line + text::line_breaks(before.trim_end().as_bytes());
    let context =
        before[before.floor_char_boundary(before.len().saturating_sub(24))..].rsplit(['\n', '\r']);
    let context = context.map(str::trim).find(|part| !part.is_empty()).unwrap_or_default();
    Some(Cause::BadJson {
        line,
        flaw: Public::new(extent::flaw_of(&error)),
        context: context.into(),
    })
}

#[inline]
fn game<'b>(
    shape: &Shape,
    members: &mut Members<'b>,
    fault: Option<Box<Cause>>,
    unparsed: &Unparsed<'b>,
    harvest: &mut Harvest,
) -> Record<'b> {
    let options = harvest.options;
    let mut draft = Draft::new(options, &mut harvest.remains.met);
    shape.read(
        &members.values,
        #[inline(always)]
        |target, value| {
            match (target, value) {
                (Target::Field(Field::Moves), &Value::Nested(json))
                    if let Some((_, list)) =
                        members.moves.take_if(|(read, _)| std::ptr::eq(*read, json)) =>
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
    let is_json = fault.is_none();
    fault.into_iter().for_each(|cause| draft.overrule(*cause));
    let mut record = draft.finish();
    if !is_json {
        record.source = own_part(unparsed.bytes, options).into();
    } else if record.problems.fault().is_some() {
        advise(&mut record, members, shape, options);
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
fn advise(
    record: &mut Record,
    Members { keys, values, .. }: &Members,
    shape: &Shape,
    options: &Options,
) {
    let first_key =
        |value: &Value| Some(value.as_str().strip_prefix('{')?.split('"').nth(1)?.to_owned());
    let are_columns = values.len() > 1
        && values
            .iter()
            .all(|it| first_key(it).is_some() && first_key(it) == first_key(&values[0]));
    if are_columns && shape.targets().any(|(_, target)| target.field().is_some()) {
        record.problems.overrule(Cause::DataFrameColumns);
    } else if advice::may_help(record) {
        advice::advise(record, &advice::leaves(keys, values), options);
    }
}

/// What a record gives, as far as that decides what its file is.
#[derive(Default)]
struct Signs {
    has_move: bool,
    has_list: bool,
    /// It has a field of moves, with none in it.
    has_blank_list: bool,
    has_id: bool,
    has_kind: bool,
    players: usize,
}

impl Signs {
    fn of(summary: &Shape, values: &[Value], options: &Options) -> Signs {
        let mut signs = Signs::default();
        summary.read(values, |target, value| match (target.field(), value.as_str()) {
            (Some(Field::Moves), written) => {
                let list = read_moves(written, options);
                let lists = text::whole_number(written).is_none()
                    && (!list.points.is_empty() || list.fault.is_some());
                signs.has_list |= lists;
                signs.has_blank_list |= !lists;
            }
            (_, "") => {}
            (Some(Field::Move | Field::X | Field::Y), _) => signs.has_move = true,
            (Some(Field::Id), _) => signs.has_id = true,
            (Some(Field::Kind), _) => signs.has_kind = true,
            (Some(Field::P1 | Field::P2), _) => signs.players += 1,
            (Some(Field::Players), _) => signs.players += 2,
            _ => {}
        });
        signs
    }
}

/// False if the record is a game by itself.
fn add_row(
    events: Events,
    known: &Known,
    members: &Members,
    fault: &Option<Box<Cause>>,
    unparsed: &Unparsed,
    harvest: &mut Harvest,
) -> bool {
    let mut shape = &known.event;
    if known.summary.has(Field::Moves) {
        let signs = Signs::of(&known.summary, &members.values, harvest.options);
        // An event that lists the moves so far, and names no player, only sums up the game of its id.
        match signs.has_list && !signs.has_move {
            true if signs.has_id && signs.has_kind && signs.players == 0 => shape = &known.summary,
            true => return false,
            false => {}
        }
    }
    let is_lost = |(column, _): (usize, _)| unparsed.has_lost(members.values[column].as_str());
    let fault = match unparsed.held.damage.as_deref() {
        _ if unparsed.has_lost(unparsed.text) && shape.targets().any(is_lost) => {
            Some(Box::new(Cause::not_utf8()))
        }
        Some(Damage::Fault(fault)) => Some(Box::new(fault.cause.clone())),
        _ => fault.clone().or_else(|| known.unread_undo(&members.values)),
    };
    let remains = &mut harvest.remains;
    let Unparsed { held, text, .. } = unparsed;
    if !remains.rows.add((shape, &members.values), held.line, fault, false, &mut remains.met) {
        let is_an_event = !events.shows_no_move || shape.has(Field::Kind);
        remains.problems.extend(is_an_event.then(|| Passed::OtherEvent.once().on_line(held.line)));
        return is_an_event;
    }
    if events.shows_no_move {
        remains.rows.originals.push(Original {
            text: text.to_string(),
            line: held.line,
            number: held.number,
        });
    }
    true
}

impl Events {
    /// A file is a log of moves if more of its first records have a single move than have a list of them, or
    /// if they name games and have neither. `earlier` is what the file before it in its log was.
    pub fn shown_by(
        mut head: impl Records,
        options: &Options,
        earlier: Option<Events>,
    ) -> Option<Events> {
        let mut has_game_id = earlier.is_some_and(|it| it.has_game_id);
        let [mut moves, mut lists, mut namings, mut cures] = [0; 4];
        while lists <= moves
            && let Ok(Some(item)) = head.next()
        {
            let Item::Record(raw) = item else { continue };
            let bytes = extent::without_non_numbers(&raw.bytes);
            let text = text::decode(&bytes);
            let mut members = Members::default();
            let _ = members.read_slow(split_key(&text).1);
            has_game_id |= members.keys.iter().any(|key| fold(key) == "gameid");
            let purpose = Purpose::Event { is_json: true, has_game_id: false };
            let signs = Signs::of(
                &Shape::new(&members.keys, &options.schema, purpose),
                &members.values,
                options,
            );
            if signs.has_list || (signs.has_blank_list && !signs.has_kind && moves == 0) {
                lists += 1;
            } else if signs.has_move {
                moves += 1;
            } else if moves == 0 && cures == 0 {
                namings += usize::from(signs.has_id && (signs.players >= 2 || signs.has_kind));
                let leaves = advice::leaves(&members.keys, &members.values);
                cures += usize::from(
                    advice::options_for(&leaves, options)
                        .or(advice::other_game(&leaves).map(|_| String::new()))
                        .is_some(),
                );
            }
        }
        has_game_id &= !options.schema.has_source(Field::Id);
        let is_due =
            options.schema.asks_for_single_moves() || earlier.is_some_and(|it| !it.shows_no_move);
        if moves > lists || (lists == 0 && is_due) {
            return Some(Events { has_game_id, shows_no_move: false });
        }
        (lists == 0 && namings > 0 && cures == 0)
            .then_some(Events { has_game_id, shows_no_move: true })
    }
}
