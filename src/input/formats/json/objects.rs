//! Reads one JSON object after another, and resolves each set of keys only once.

use std::borrow::Cow;

use super::extent;
use super::members::Members;
use crate::input::fields::{Field, FieldMap, MoveList, Options, Purpose, Value, fold};
use crate::input::formats::parts::Collector;
use crate::input::raw::Unparsed;
use crate::input::text;
use crate::problem::{Cause, Public, quoted};

/// More sets of keys than this in one block are not kept.
const MAX_PLANS: usize = 16;

/// The object that was read last. Its room is used again for the next.
#[derive(Default)]
pub struct Object<'a> {
    /// The key that it stands under, as in `"key": {…}`.
    pub key: Option<Value<'a>>,
    /// Why its text is no record. The members before that are still read.
    pub fault: Option<Box<Cause>>,
    members: Members<'a>,
    plan: KeyPlan,
    /// Those of earlier objects, the latest first.
    other_plans: Vec<KeyPlan>,
}

/// How the records with one set of keys are read.
#[derive(Default)]
pub struct KeyPlan {
    keys: Vec<String>,
    pub game: FieldMap,
    pub event: FieldMap,
    moves_column: Option<usize>,
    /// If not, a list of moves makes the record a whole game.
    pub may_be_an_event: bool,
    /// The column whose value, if it has one, makes the record a single move.
    pub single_move: Option<usize>,
    pub has_a_bare_id: bool,
}

impl KeyPlan {
    fn new(keys: &[Cow<str>], options: &Options) -> KeyPlan {
        let schema = &options.schema;
        let has_game_id = keys.iter().any(|key| key.len() < 16 && fold(key) == "gameid");
        let purpose = Purpose::Event {
            is_json: true,
            has_game_id: has_game_id && !schema.has_source(Field::Id),
        };
        let (game, event) =
            (FieldMap::new(keys, schema, Purpose::Game), FieldMap::new(keys, schema, purpose));
        let single_move = event.own_column(Field::Move).or(event.own_column(Field::X));
        let has_a_kind = event.has(Field::Kind) || event.has(Field::Message);
        let may_be_an_event =
            event.has(Field::Move) || event.has(Field::X) || (event.has(Field::Id) && has_a_kind);
        KeyPlan {
            keys: keys.iter().map(|key| key.to_string()).collect(),
            moves_column: game.column(Field::Moves),
            may_be_an_event,
            single_move: single_move.filter(|_| !event.has(Field::Moves)),
            has_a_bare_id: !has_game_id && !schema.has_source(Field::Id),
            game,
            event,
        }
    }
}

impl<'a> Object<'a> {
    /// `text` is that of `unparsed`, or a part of it.
    #[inline]
    pub fn read(&mut self, text: &'a str, unparsed: &Unparsed<'a>, collector: &mut Collector) {
        let json;
        (self.key, json) = split_key(text);
        self.fault = match self.members.read_fast(json, self.plan.moves_column, collector.options) {
            Some(()) => None,
            None => read_with_care(json, unparsed, &mut self.members).map(Box::new),
        };
        if !self.members.has_the_same_keys && self.plan.keys != self.members.keys {
            self.change_plan(collector);
        }
    }

    fn change_plan(&mut self, collector: &mut Collector) {
        let keys = &self.members.keys;
        let plan = match self.other_plans.iter().position(|plan| plan.keys == *keys) {
            Some(place) => self.other_plans.remove(place),
            None => {
                let plan = KeyPlan::new(keys, collector.options);
                collector.note_keys(&plan.keys);
                plan
            }
        };
        self.other_plans.truncate(MAX_PLANS);
        self.other_plans.insert(0, std::mem::replace(&mut self.plan, plan));
    }

    #[inline]
    pub fn plan(&self) -> &KeyPlan {
        &self.plan
    }

    pub fn keys(&self) -> &[Cow<'a, str>] {
        &self.members.keys
    }

    #[inline]
    pub fn values(&self) -> &[Value<'a>] {
        &self.members.values
    }

    #[inline]
    pub fn text_at(&self, column: usize) -> &str {
        self.values().get(column).map_or("", Value::as_str)
    }

    /// A list of moves that was read on the way, and its text.
    #[inline]
    pub fn take_moves(&mut self) -> Option<(&'a str, MoveList)> {
        self.members.moves.take()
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
        json = unparsed.held.keep(text::decode(&mended).into());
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
