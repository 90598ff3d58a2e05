//! Builds a Jelmata record from its fields, which may come in any order and more than once.

use std::borrow::Cow;

use super::pairs::{both_in_json, both_in_text, name_in};
use super::{MoveList, Value, claims};
use crate::input::fields::tags;
use crate::input::fields::{Field, Role};
use crate::input::{Options, text};
use crate::mirror::{Outcome, Player};
use crate::record::{
    Fault, JELMATA_SIZES, JelmataMoves, Moves, Record, Spelling, Text, names_the_mirror_rule,
    quoted,
};

pub struct Draft<'a, 'o> {
    options: &'o Options,
    record: Record<'a>,
    size: Option<u8>,
    moves: Option<MoveList>,
    /// Results may name a player, so they wait until the players are known.
    result: Text<'a>,
    other_results: Vec<Cow<'a, str>>,
}

impl<'a, 'o> Draft<'a, 'o> {
    #[inline]
    pub fn new(options: &'o Options) -> Self {
        Draft {
            options,
            record: Record::default(),
            size: None,
            moves: None,
            result: None,
            other_results: Vec::new(),
        }
    }

    /// Marks the record as unreadable. None of its moves will be replayed.
    #[cold]
    pub fn reject(&mut self, cause: String) {
        self.record.fault.get_or_insert(Fault::of_record(cause));
    }

    /// Like [`Draft::reject`], for a cause that explains any other.
    #[cold]
    pub fn overrule(&mut self, cause: String) {
        self.record.fault = Some(Fault::of_record(cause));
    }

    #[inline]
    pub fn set(&mut self, role: Role, value: Value<'a>) {
        if let Some(place) = role.kept {
            tags::keep(&mut self.record.labels, place, value.clone().present());
        }
        let mut fields = role.fields();
        if let Some(first) = fields.next() {
            fields.for_each(|other| self.set_field(other, value.clone()));
            self.set_field(first, value);
        }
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
            Some(_) => self.reject(
                "the record has two different move lists; choose one with --field moves=NAME"
                    .into(),
            ),
        }
    }

    #[inline]
    fn set_field(&mut self, field: Field, value: Value<'a>) {
        match field {
            Field::Id | Field::Event | Field::Round | Field::Reason => {
                self.set_text(field, value.present())
            }
            Field::P1 | Field::P2 => self.set_text(field, name_in(value)),
            Field::Size => self.set_size(value.as_str()),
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

    #[inline]
    fn set_text(&mut self, field: Field, value: Text<'a>) {
        let Some(value) = value else { return };
        let slot = match field {
            Field::P1Score => &mut self.record.claims.scores[0],
            Field::P2Score => &mut self.record.claims.scores[1],
            Field::Reason => &mut self.record.claims.reason,
            _ => tags::label(&mut self.record.labels, field),
        };
        let Some(earlier) = slot else { return *slot = Some(value) };
        let agree = match field {
            Field::Reason => names_the_mirror_rule(earlier) == names_the_mirror_rule(&value),
            Field::Id => *earlier == value,
            _ => *earlier == value || claims::is_same_name(earlier, &value),
        };
        if !agree {
            let cause = dispute(field, earlier, &value);
            self.reject(cause);
        }
    }

    #[inline]
    fn set_size(&mut self, written: &str) {
        if written.is_empty() {
            return;
        }
        match (size(written), self.size) {
            (Ok(size), Some(earlier)) if size != earlier => {
                self.reject(dispute(Field::Size, &earlier.to_string(), written));
            }
            (Ok(size), _) => self.size = Some(size),
            (Err(cause), _) => self.reject(format!("the size {} {cause}", quoted(written))),
        }
    }

    fn set_score(&mut self, field: Field, written: Text<'a>) {
        let Some(written) = written else { return };
        let digits = match &written {
            Cow::Borrowed(text) => claims::score(text),
            Cow::Owned(text) => claims::score(text).map(|digits| digits.into_owned().into()),
        };
        if digits.is_none() {
            self.doubt(format!(
                "the score {} is ambiguous: it is not a whole number with every digit",
                quoted(&written)
            ));
        }
        self.set_text(field, digits);
    }

    /// Takes `players` or `scores`.
    fn set_both(&mut self, fields: [Field; 2], value: Value<'a>) {
        if matches!(value.as_str(), "" | "[]" | "{}") {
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
                self.doubt(format!(
                    "the scores {} are ambiguous: they are not two whole numbers",
                    quoted(value.as_str())
                ));
            }
            // Many logs give the number of players under this name.
            None if value.as_str() == "2" => {}
            None => self.reject(format!(
                "the players {} are not a list of two; to ignore them, use --field players=",
                quoted(value.as_str())
            )),
        }
    }

    fn doubt(&mut self, sentence: String) {
        if !self.record.claims.ambiguities.contains(&sentence)
            && self.record.claims.ambiguities.len() < 8
        {
            self.record.claims.ambiguities.push(sentence);
        }
    }

    #[inline]
    pub fn finish(mut self) -> Record<'a> {
        self.settle_result();
        let size = self.size.or(self.options.size);
        let mut list = self.moves.take().unwrap_or_else(|| {
            self.reject(
                "the record has no moves field; if it has another name, use --field moves=NAME, or --field games=NAME for a list of records"
                    .into(),
            );
            MoveList::default()
        });
        if size.is_none() && !list.points.is_empty() {
            self.reject("the record gives no board size; add a size field, or use --size N".into());
        }
        if self.record.fault.is_some() {
            list.points.clear();
        } else if let Some((turn, cause)) = claims::out_of_turn(&list.movers, &self.record.labels) {
            list.points.truncate(turn);
            self.record.fault = Some(Fault::of_move(turn + 1, &cause));
        } else if list.fault.is_some() {
            self.record.fault = list.fault;
        } else if list.given_up {
            self.settle_resignation(Player::after(list.points.len()));
        }
        let spelling = Spelling { coordinates: self.options.coordinates, style: list.style };
        self.record.moves = Moves::Jelmata(JelmataMoves { size, points: list.points, spelling });
        self.record
    }

    #[inline]
    fn settle_result(&mut self) {
        let Some(mut written) = self.result.take() else { return };
        let mut meaning = claims::outcome(&written, &self.record.labels);
        for other in std::mem::take(&mut self.other_results) {
            match (&meaning, claims::outcome(&other, &self.record.labels)) {
                (Ok(None), theirs) => (written, meaning) = (other, theirs),
                (_, Ok(None)) | (Err(_), Err(_)) => {}
                (ours, theirs) if *ours == theirs => {}
                _ => return self.reject(dispute(Field::Result, &written, &other)),
            }
        }
        match meaning {
            Ok(outcome) => self.record.claims.outcome = outcome,
            Err(sentence) => self.doubt(sentence),
        }
    }

    fn settle_resignation(&mut self, loser: Player) {
        let by_moves = Outcome::Win(loser.opponent());
        let recorded = *self.record.claims.outcome.get_or_insert(by_moves);
        if recorded != by_moves {
            let (loser, recorded) = (loser.name(), recorded.name());
            self.doubt(format!(
                "the moves end with {loser} giving up, but the result is given as {recorded}"
            ));
        }
    }
}

#[cold]
fn dispute(field: Field, one: &str, other: &str) -> String {
    let (field, one, other) = (field.name(), quoted(one), quoted(other));
    format!(
        "the record gives {field} as both {one} and {other}; if two fields hold it, choose one with --field {field}=NAME"
    )
}

#[inline]
fn size(written: &str) -> Result<u8, &'static str> {
    let size = written.parse().or_else(|_| {
        let (columns, rows) = written.split_once(['x', 'X', '×']).unwrap_or((written, written));
        match [columns, rows].map(|side| text::small_number(side.trim())) {
            [Some(columns), Some(rows)] if columns == rows => {
                Ok(u8::try_from(columns).unwrap_or(u8::MAX))
            }
            [Some(_), Some(_)] => Err("is not square"),
            _ => Err("is not a whole number"),
        }
    })?;
    if JELMATA_SIZES.contains(&size) { Ok(size) } else { Err("is not between 2 and 64") }
}
