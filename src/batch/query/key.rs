//! What games are grouped by and tested on.

use std::collections::BTreeMap;
use std::str::FromStr;

use super::number::Bands;
use crate::batch::Merge;
use crate::mirror::{Player, Symmetries, Symmetry};
use crate::problem::{Cause, Finding, file_name, quoted};
use crate::record::date::{Date, DateOrder, Flaw, Period};
use crate::record::names::Matching;
use crate::verdict::{COLUMN_KINDS, COLUMN_NAMES, COLUMN_READERS, ColumnKind, Datum, Verdict};

#[derive(Clone, Debug)]
pub struct Key {
    /// As it was typed, with its suffix.
    pub typed: String,
    name: String,
    source: Source,
    bucket: Option<Bucket>,
    pub(super) conventions: Conventions,
}

/// How values are compared: `--dates` and `--names`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Conventions {
    pub dates: Option<DateOrder>,
    pub names: Matching,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Source {
    Player,
    Symmetry,
    /// By its place among `report`'s columns.
    Column(usize),
    /// By its place among the fields that records keep.
    Field(usize),
}

#[derive(Clone, Copy, Debug)]
enum Bucket {
    Period(Period),
    Band(Bands),
}

#[derive(Debug, thiserror::Error)]
#[error(
    "a key is a name, perhaps with :year, :month, :week, :day or a band's width, as in player, date:month or rating:200"
)]
pub struct BadKey;

impl FromStr for Key {
    type Err = BadKey;

    fn from_str(typed: &str) -> Result<Key, BadKey> {
        let typed = typed.trim();
        let (name, suffix) = typed
            .rsplit_once(':')
            .map_or((typed, None), |(name, suffix)| (name.trim(), Some(suffix.trim())));
        let bucket = suffix.map(|suffix| match suffix.to_lowercase().as_str() {
            "year" => Ok(Bucket::Period(Period::Year)),
            "month" => Ok(Bucket::Period(Period::Month)),
            "week" => Ok(Bucket::Period(Period::Week)),
            "day" => Ok(Bucket::Period(Period::Day)),
            width => Bands::new(width).map(Bucket::Band).ok_or(BadKey),
        });
        let source = match name {
            _ if !name.contains(char::is_alphanumeric) => return Err(BadKey),
            "player" => Source::Player,
            "symmetry" => Source::Symmetry,
            _ => COLUMN_NAMES
                .iter()
                .position(|column| *column == name)
                .map_or(Source::Field(0), Source::Column),
        };
        Ok(Key {
            typed: typed.to_owned(),
            name: name.to_owned(),
            source,
            bucket: bucket.transpose()?,
            conventions: Conventions::default(),
        })
    }
}

impl Key {
    pub fn player(conventions: Conventions) -> Key {
        let name = "player".to_owned();
        Key { typed: name.clone(), name, source: Source::Player, bucket: None, conventions }
    }

    pub fn event() -> Key {
        let name = "event".to_owned();
        let source =
            Source::Column(COLUMN_NAMES.iter().position(|column| *column == name).unwrap_or(0));
        Key { typed: name.clone(), name, source, bucket: None, conventions: Conventions::default() }
    }

    /// Readies the key for a run. `keep` has records keep a field, and returns its place.
    pub fn bind(&mut self, conventions: Conventions, keep: impl FnOnce(&str) -> usize) {
        self.conventions = conventions;
        if let Source::Field(place) = &mut self.source {
            *place = keep(&self.name);
        }
    }

    pub fn is_player(&self) -> bool {
        self.source == Source::Player
    }

    /// How its values are matched, if they are players' names.
    pub fn name_matching(&self) -> Option<Matching> {
        let holds_names = self.bucket.is_none() && matches!(&*self.name, "player" | "p1" | "p2");
        holds_names.then_some(self.conventions.names)
    }

    pub fn is_file(&self) -> bool {
        self.typed == "file"
    }

    /// Whether two copies of a game should have the same value, and may not. Their players and moves are the same already.
    pub fn is_shared_by_copies(&self) -> bool {
        matches!(self.source, Source::Field(_)) || matches!(&*self.name, "id" | "event" | "round")
    }

    pub fn is_symmetry(&self) -> bool {
        self.source == Source::Symmetry
    }

    /// Whether it holds ids, events, rounds or names, in which `1.1` is not `1.10`.
    pub(super) fn is_label(&self) -> bool {
        const LABELS: [&str; 9] =
            ["player", "id", "event", "round", "p1", "p2", "white", "black", "file"];
        self.bucket.is_none() && LABELS.iter().any(|label| self.name.eq_ignore_ascii_case(label))
    }

    /// Whether its value is several words with `|` between them.
    pub(super) fn is_list(&self) -> bool {
        matches!(self.column_kind(), Some(ColumnKind::Findings | ColumnKind::Symmetries))
    }

    /// Whether every value is a number.
    pub fn is_numeric(&self) -> bool {
        match self.bucket {
            Some(bucket) => matches!(bucket, Bucket::Band(_)),
            None => matches!(self.column_kind(), Some(ColumnKind::Number | ColumnKind::Score)),
        }
    }

    /// What all values share that a test takes for equal.
    pub fn lookup_form(&self, value: &str) -> String {
        match value.trim().parse::<f64>() {
            _ if self.is_file() => file_name(value).to_lowercase(),
            Ok(number) if !self.is_label() => (number + 0.0).to_string(),
            _ => self.name_matching().unwrap_or(Matching::Exact).key(value.trim()),
        }
    }

    /// Whether it is a record's own field, and this record has none.
    pub(super) fn is_missing(&self, verdict: &Verdict) -> bool {
        matches!(self.source, Source::Field(place) if verdict.labels.kept_at(place).is_none())
    }

    fn column_kind(&self) -> Option<ColumnKind> {
        if let Source::Column(place) = self.source { Some(COLUMN_KINDS[place]) } else { None }
    }

    /// Hands over each value in this game, with the side that it names, if any. An absent value is
    /// empty. Only `symmetry` can have none at all.
    pub fn each_value(
        &self,
        verdict: &Verdict,
        doubts: &mut Doubts,
        take: &mut dyn FnMut(&str, Option<Player>, &mut Doubts),
    ) {
        let mut give = |text: &str, side| match self.bucket {
            Some(_) if is_placeholder(text) => take("", side, doubts),
            Some(bucket) => {
                let mut bound = std::mem::take(&mut doubts.scratch);
                bound.clear();
                if let Err(flaw) = self.write_bucket(bucket, text.trim(), &mut bound) {
                    doubts.add(self, flaw, text, verdict);
                }
                take(&bound, side, doubts);
                doubts.scratch = bound;
            }
            None => take(text, side, doubts),
        };
        match self.source {
            Source::Player => {
                let names = Player::BOTH.map(|side| (verdict.labels.player(side), side));
                let is_bye = verdict.replay.mirror.turns == 0
                    && names.iter().any(|(name, _)| name.is_some());
                // The empty seat of a bye is nobody's game.
                let seats = names.into_iter().filter(|(name, _)| name.is_some() || !is_bye);
                seats.for_each(|(name, side)| give(name.unwrap_or_default(), Some(side)));
            }
            Source::Symmetry => {
                let forfeit = verdict.replay.mirror.forfeit.map(|it| it.symmetries);
                let fitted = forfeit.or(verdict.echo().map(|run| run.symmetries));
                fitted.unwrap_or(Symmetries::NONE).iter().for_each(|it| give(it.name(), None));
            }
            Source::Column(place) => COLUMN_READERS[place](verdict, &mut |datum| match datum {
                Datum::Text(Some(text)) | Datum::Word(Some(text)) => give(text, None),
                Datum::Literal(text) => give(text, None),
                Datum::Number(Some(number)) => give(itoa::Buffer::new().format(number), None),
                Datum::Score(Some(score)) => give(&score.to_string(), None),
                Datum::Symmetries(set) => {
                    give(&set.iter().map(Symmetry::name).collect::<Vec<_>>().join("|"), None)
                }
                Datum::Findings(set) => {
                    give(&set.iter().map(Finding::name).collect::<Vec<_>>().join("|"), None)
                }
                _ => give("", None),
            }),
            Source::Field(place) => give(verdict.labels.kept_at(place).unwrap_or_default(), None),
        }
    }

    fn write_bucket(&self, bucket: Bucket, text: &str, out: &mut String) -> Result<(), Flaw> {
        match bucket {
            Bucket::Period(period) => {
                Date::read(text, self.conventions.dates).map(|date| date.write_period(period, out))
            }
            Bucket::Band(bands) => bands.write_bound(text, out).ok_or(Flaw::Unreadable),
        }
    }
}

/// Whether a text only says that there is no value, as PGN's `?` and `????.??.??` do, and R's `NA`.
pub(super) fn is_placeholder(text: &str) -> bool {
    text.chars().all(|sign| "?.- ".contains(sign)) || matches!(text, "NA" | "N/A" | "NaN")
}

/// The values that could not be read as their key demands.
#[derive(Debug, Default)]
pub struct Doubts {
    /// For each key and kind of flaw, the problem with the first value and a count.
    found: BTreeMap<(String, u8), Cause>,
    /// Each key's latest doubted value and its record. A game in several groups is read several times.
    latest: BTreeMap<String, (u64, String)>,
    scratch: String,
}

impl Doubts {
    #[cold]
    pub(super) fn add(&mut self, key: &Key, flaw: Flaw, text: &str, verdict: &Verdict) {
        let doubted = (verdict.place.record, text.to_owned());
        if self.latest.insert(key.typed.clone(), doubted.clone()) == Some(doubted) {
            return;
        }
        let written = quoted(text);
        let place = verdict.spot();
        let due = if key.is_numeric() { "number" } else { "date" };
        let cause = match flaw {
            Flaw::Ambiguous => Cause::AmbiguousDate { written, place: place.to_string().into() },
            Flaw::Unreadable => Cause::UnreadValues {
                key: key.typed.as_str().into(),
                due,
                count: 1,
                written,
                place,
            },
        };
        self.note((key.typed.clone(), flaw as u8), cause);
    }

    /// Notes what keeps a test from having an answer.
    #[cold]
    pub(super) fn refuse(&mut self, test: &str, cause: impl FnOnce() -> Cause) {
        self.found.entry((test.to_owned(), u8::MAX)).or_insert_with(cause);
    }

    fn note(&mut self, kind: (String, u8), cause: Cause) {
        match (self.found.get_mut(&kind), cause) {
            (Some(Cause::UnreadValues { count, .. }), Cause::UnreadValues { count: more, .. }) => {
                *count += more
            }
            (Some(_), _) => {}
            (None, cause) => _ = self.found.insert(kind, cause),
        }
    }

    pub fn causes(&self) -> impl Iterator<Item = Cause> {
        self.found.values().cloned()
    }
}

impl Merge for Doubts {
    fn merge(&mut self, other: Doubts) {
        other.found.into_iter().for_each(|(kind, cause)| self.note(kind, cause));
    }
}
