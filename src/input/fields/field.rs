//! The fields of a record, their spellings, and `--field` as it is typed.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Id,
    Event,
    Round,
    Date,
    Size,
    P1,
    P2,
    Players,
    P1Id,
    P2Id,
    /// The player who moved first.
    Starter,
    /// `export` writes these two, so that what it wrote is read as the log was: a 0 where no move has one, and what
    /// tells the games under one id apart.
    CountsFrom,
    Rematch,
    Moves,
    Result,
    /// The result, where the record has none under the usual names.
    Outcome,
    Scores,
    P1Score,
    P2Score,
    Reason,
    ForfeitSymmetries,
    ForfeitTurn,
    /// The list of records in an object that wraps them.
    Games,
    /// The record inside what a collector of logs has wrapped round it.
    Record,
    /// What an event is: a move, an undo, a game's start.
    Kind,
    /// What a logger calls an event. It is the kind, where the record has no other.
    Message,
    /// These two say whether the server refused a move.
    Accepted,
    Error,
    Time,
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
    pub const ALL: [(Field, &str); 37] = [
        (Field::Id, "id"),
        (Field::Event, "event"),
        (Field::Round, "round"),
        (Field::Date, "date"),
        (Field::Size, "size"),
        (Field::P1, "p1"),
        (Field::P2, "p2"),
        (Field::Players, "players"),
        (Field::P1Id, "p1_id"),
        (Field::P2Id, "p2_id"),
        (Field::Starter, "starter"),
        (Field::CountsFrom, "counts_from"),
        (Field::Rematch, "rematch"),
        (Field::Moves, "moves"),
        (Field::Result, "result"),
        (Field::Outcome, "outcome"),
        (Field::Scores, "scores"),
        (Field::P1Score, "p1_score"),
        (Field::P2Score, "p2_score"),
        (Field::Reason, "reason"),
        (Field::ForfeitSymmetries, "forfeit_symmetries"),
        (Field::ForfeitTurn, "forfeit_turn"),
        (Field::Games, "games"),
        (Field::Record, "record"),
        (Field::Kind, "kind"),
        (Field::Message, "message"),
        (Field::Accepted, "accepted"),
        (Field::Error, "error"),
        (Field::Time, "time"),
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

    pub const fn is_of_a_move(self) -> bool {
        self as u8 >= Field::Turn as u8
    }

    pub fn spelled(folded: &[u8]) -> Option<Field> {
        Some(match folded {
            b"id" | b"gameid" => Field::Id,
            b"event" | b"tournament" => Field::Event,
            b"round" => Field::Round,
            b"date" => Field::Date,
            b"size" | b"boardsize" => Field::Size,
            b"p1" | b"player1" | b"green" => Field::P1,
            b"p2" | b"player2" | b"cyan" => Field::P2,
            b"players" => Field::Players,
            b"countsfrom" => Field::CountsFrom,
            b"rematch" => Field::Rematch,
            b"p1id" => Field::P1Id,
            b"p2id" => Field::P2Id,
            b"starter" | b"startingplayer" => Field::Starter,
            b"moves" | b"history" => Field::Moves,
            b"result" | b"winner" => Field::Result,
            b"outcome" | b"finalresult" | b"gameresult" => Field::Outcome,
            b"scores" | b"finalscores" => Field::Scores,
            b"p1score" | b"score1" | b"greenscore" => Field::P1Score,
            b"p2score" | b"score2" | b"cyanscore" => Field::P2Score,
            b"termination" | [.., b'r', b'e', b'a', b's', b'o', b'n'] => Field::Reason,
            b"forfeitsymmetries" | b"forfeitsymmetry" | b"mirrorsymmetry" => {
                Field::ForfeitSymmetries
            }
            b"forfeitturn" => Field::ForfeitTurn,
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

    pub fn spelled_in_an_event(folded: &[u8]) -> Option<Field> {
        match folded {
            b"type" | b"action" => Some(Field::Kind),
            b"time" | b"timestamp" | b"ts" | b"at" | b"createdat" => Some(Field::Time),
            b"playedat" | b"movedat" | b"loggedat" | b"datetime" | b"@timestamp" | b"asctime" => {
                Some(Field::Time)
            }
            b"@t" | b"realtimetimestamp" => Some(Field::Time),
            b"msg" | b"message" => Some(Field::Message),
            b"accepted" | b"ok" | b"valid" | b"legal" | b"success" => Some(Field::Accepted),
            b"error" => Some(Field::Error),
            _ => Field::spelled(folded),
        }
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

/// One `--field FIELD=SOURCE`.
#[derive(Clone, Debug)]
pub struct Mapping {
    pub field: Field,
    pub source: String,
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
        let by_its_own_name = || Field::ALL.into_iter().find(|it| it.1 == name).map(|it| it.0);
        let field = with_folded(name, Field::spelled)
            .or_else(by_its_own_name)
            .ok_or_else(|| BadMapping::UnknownField(name.to_owned()))?;
        Ok(Mapping { field, source: source.to_owned() })
    }
}
