//! Field names: their spellings, `--field` and `--keep`.

use std::str::FromStr;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Id,
    Event,
    Round,
    Size,
    P1,
    P2,
    Players,
    Moves,
    Result,
    Scores,
    P1Score,
    P2Score,
    Reason,
    /// The list of records in an object that wraps them.
    Games,
    // The rest describe a single move.
    Turn,
    X,
    Y,
    Move,
    Player,
    /// Like `Turn`, but it may count pairs, so it cannot order the rows of a table.
    MoveNumber,
    /// A number that is only checked not to fall, as it may count other things than moves too.
    Sequence,
    /// Only checked if it names a side.
    Colour,
}

impl Field {
    const ALL: [(Field, &str); 22] = [
        (Field::Id, "id"),
        (Field::Event, "event"),
        (Field::Round, "round"),
        (Field::Size, "size"),
        (Field::P1, "p1"),
        (Field::P2, "p2"),
        (Field::Players, "players"),
        (Field::Moves, "moves"),
        (Field::Result, "result"),
        (Field::Scores, "scores"),
        (Field::P1Score, "p1_score"),
        (Field::P2Score, "p2_score"),
        (Field::Reason, "reason"),
        (Field::Games, "games"),
        (Field::Turn, "turn"),
        (Field::X, "x"),
        (Field::Y, "y"),
        (Field::Move, "move"),
        (Field::Player, "player"),
        (Field::MoveNumber, "move_number"),
        (Field::Sequence, "seq"),
        (Field::Colour, "color"),
    ];

    pub fn name(self) -> &'static str {
        Field::ALL[self as usize].1
    }

    pub fn is_of_a_move(self) -> bool {
        self as u8 >= Field::Turn as u8
    }

    pub fn is_a_score(self) -> bool {
        matches!(self, Field::Scores | Field::P1Score | Field::P2Score)
    }

    fn spelled(folded: &[u8]) -> Option<Field> {
        Some(match folded {
            b"id" | b"gameid" => Field::Id,
            b"event" | b"tournament" => Field::Event,
            b"round" => Field::Round,
            b"size" | b"boardsize" => Field::Size,
            b"p1" | b"player1" | b"green" => Field::P1,
            b"p2" | b"player2" | b"cyan" => Field::P2,
            b"players" => Field::Players,
            b"moves" | b"history" => Field::Moves,
            b"result" | b"winner" => Field::Result,
            b"scores" => Field::Scores,
            b"p1score" | b"score1" => Field::P1Score,
            b"p2score" | b"score2" => Field::P2Score,
            b"reason" | b"termination" => Field::Reason,
            b"turn" | b"ply" => Field::Turn,
            b"x" | b"col" | b"column" => Field::X,
            b"y" | b"row" => Field::Y,
            b"move" => Field::Move,
            b"player" => Field::Player,
            b"games" => Field::Games,
            b"movenumber" | b"movenum" | b"moveno" | b"turnnumber" => Field::MoveNumber,
            b"seq" | b"sequence" => Field::Sequence,
            b"color" | b"colour" | b"side" => Field::Colour,
            _ => return None,
        })
    }
}

/// A name without what does not matter in it: letter case, spaces, `_` and `-`.
pub fn fold(name: &str) -> String {
    let matters = |sign: &char| !sign.is_whitespace() && !matches!(sign, '_' | '-' | '\u{feff}');
    name.chars().filter(matters).flat_map(char::to_lowercase).collect()
}

/// Calls `read` with the folded name. Short ASCII names, which is nearly all, need no allocation.
#[inline]
pub fn with_folded<T>(name: &str, read: impl FnOnce(&[u8]) -> T) -> T {
    let mut folded = [0; 32];
    if name.len() > folded.len() || !name.is_ascii() {
        return read(fold(name).as_bytes());
    }
    let mut len = 0;
    for byte in name.bytes() {
        folded[len] = byte.to_ascii_lowercase();
        len += usize::from(!matches!(byte, b' ' | b'\t'..=b'\r' | b'_' | b'-'));
    }
    read(&folded[..len])
}

/// What a key, column or tag is read as.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Role {
    fields: u32,
    /// Its place among the `--keep` names.
    pub kept: Option<usize>,
}

impl Role {
    pub fn is(self, field: Field) -> bool {
        self.fields & (1 << field as u32) != 0
    }

    /// Whether it is this field and has no other use.
    pub fn is_only(self, field: Field) -> bool {
        self == Role::default().and(field)
    }

    pub fn is_field(self) -> bool {
        self.fields != 0
    }

    pub fn fields(self) -> impl Iterator<Item = Field> {
        let mut left = self.fields;
        std::iter::from_fn(move || {
            let (field, _) = Field::ALL.get(left.trailing_zeros() as usize)?;
            left &= left - 1;
            Some(*field)
        })
    }

    /// A small number for each of its uses. The fields of a move have the smallest.
    #[inline]
    pub fn slots(self) -> impl Iterator<Item = usize> {
        let of_fields = self.fields().map(|field| Field::ALL.len() - 1 - field as usize);
        of_fields.chain(self.kept.map(|place| Field::ALL.len() + place))
    }

    #[inline]
    pub fn of_slot(slot: usize) -> Role {
        match slot.checked_sub(Field::ALL.len()) {
            Some(place) => Role { fields: 0, kept: Some(place) },
            None => Role { fields: 1 << (Field::ALL.len() - 1 - slot), kept: None },
        }
    }

    pub fn and(self, field: Field) -> Role {
        Role { fields: self.fields | 1 << field as u32, ..self }
    }
}

/// One `--field FIELD=SOURCE`.
#[derive(Clone, Debug)]
pub struct Mapping {
    field: Field,
    source: String,
}

#[derive(Debug, thiserror::Error)]
pub enum BadMapping {
    #[error("write it as FIELD=SOURCE, such as id=Board")]
    NoEqualsSign,
    #[error("{:?} is not a field; the fields are {}", .0, Field::ALL.map(|(_, name)| name).join(", "))]
    UnknownField(String),
}

impl FromStr for Mapping {
    type Err = BadMapping;

    fn from_str(text: &str) -> Result<Mapping, BadMapping> {
        let (name, source) = text.split_once('=').ok_or(BadMapping::NoEqualsSign)?;
        let field = with_folded(name, Field::spelled)
            .ok_or_else(|| BadMapping::UnknownField(name.to_owned()))?;
        Ok(Mapping { field, source: source.to_owned() })
    }
}

/// A name that the user gave.
#[derive(Debug)]
struct Wanted {
    folded: String,
    /// The option that gave it, for the warning if it is never met.
    option: String,
    met: AtomicBool,
}

impl Wanted {
    fn new(name: &str, option: String) -> Wanted {
        Wanted { folded: fold(name), option, met: AtomicBool::new(false) }
    }

    fn matches(&self, folded: &[u8]) -> bool {
        let matches = !folded.is_empty() && self.folded.as_bytes() == folded;
        if matches && !self.met.load(Relaxed) {
            self.met.store(true, Relaxed);
        }
        matches
    }
}

impl Clone for Wanted {
    fn clone(&self) -> Wanted {
        Wanted {
            folded: self.folded.clone(),
            option: self.option.clone(),
            met: AtomicBool::new(false),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Schema {
    sources: Vec<(Field, Wanted)>,
    /// The fields whose usual spellings no longer count.
    overridden: Role,
    kept: Vec<Wanted>,
    kept_names: Vec<String>,
}

impl Schema {
    pub fn new(mappings: &[Mapping], keep: &[String]) -> Schema {
        let mut schema = Schema::default();
        for Mapping { field, source } in mappings {
            schema
                .sources
                .push((*field, Wanted::new(source, format!("--field {}={source}", field.name()))));
            let covered: &[Field] = match field {
                Field::Players => &[Field::P1, Field::P2],
                Field::Scores => &[Field::P1Score, Field::P2Score],
                Field::Move if source.is_empty() => &[],
                Field::Move => &[Field::X, Field::Y, Field::Moves],
                Field::X | Field::Y => &[Field::Move, Field::Moves],
                _ => &[],
            };
            schema.overridden =
                covered.iter().fold(schema.overridden.and(*field), |role, &field| role.and(field));
        }
        for name in keep.iter().map(|name| name.trim()) {
            if !schema.kept.iter().any(|wanted| wanted.folded == fold(name)) {
                schema.kept.push(Wanted::new(name, format!("--keep {name}")));
                schema.kept_names.push(name.to_owned());
            }
        }
        schema
    }

    pub fn kept_names(&self) -> &[String] {
        &self.kept_names
    }

    /// Whether the user named any source or kept any field.
    pub fn is_customised(&self) -> bool {
        !self.sources.is_empty() || !self.kept.is_empty()
    }

    /// Whether `--field` names a source for this very field.
    pub fn has_source(&self, field: Field) -> bool {
        self.sources.iter().any(|&(target, _)| target == field)
    }

    /// Whether `--field` has said to ignore this field.
    pub fn ignores(&self, field: Field) -> bool {
        self.sources.iter().any(|(target, wanted)| *target == field && wanted.folded.is_empty())
    }

    /// The role of a key or column in a Jelmata log.
    #[inline]
    pub fn role(&self, name: &str) -> Role {
        with_folded(name, |folded| {
            let role = self.asked_for(folded);
            match Field::spelled(folded) {
                Some(field) if !role.is_field() && !self.overridden.is(field) => role.and(field),
                _ => role,
            }
        })
    }

    /// The role that `--field` and `--keep` alone give to a name.
    pub fn custom_role(&self, name: &str) -> Role {
        with_folded(name, |folded| self.asked_for(folded))
    }

    /// The options whose name no record had, which is most likely a typing mistake.
    pub fn never_met(&self) -> impl Iterator<Item = &str> {
        let all = self.sources.iter().map(|(_, wanted)| wanted).chain(&self.kept);
        all.filter(|wanted| !wanted.folded.is_empty() && !wanted.met.load(Relaxed))
            .map(|wanted| wanted.option.as_str())
    }

    #[inline]
    fn asked_for(&self, folded: &[u8]) -> Role {
        let kept =
            Role { fields: 0, kept: self.kept.iter().position(|wanted| wanted.matches(folded)) };
        self.sources
            .iter()
            .filter(|(_, wanted)| wanted.matches(folded))
            .fold(kept, |role, &(field, _)| role.and(field))
    }
}
