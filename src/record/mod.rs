//! What a log says about a game. Nothing here has been checked against the rules.

mod coordinates;

use std::borrow::Cow;

pub use coordinates::{Coordinates, Point, Spelling, Style};

use crate::mirror::{Cell, Outcome, Player};

pub const JELMATA_SIZES: std::ops::RangeInclusive<u8> = 2..=64;
/// The cells of the largest Jelmata board, and so the turns of the longest game.
pub const MAX_CELLS: usize = (*JELMATA_SIZES.end() as usize).pow(2);

/// A value as the log has it, borrowed from the input where possible.
pub type Text<'a> = Option<Cow<'a, str>>;

#[derive(Debug, Default, PartialEq)]
pub struct Record<'a> {
    pub labels: Labels<'a>,
    pub claims: Claims<'a>,
    pub moves: Moves<'a>,
    /// Why the record could not be read to its end. The moves read before that still count.
    pub fault: Option<Fault>,
    /// Why the reading, though the format allows it, may not be what the writer meant.
    pub doubt: Option<&'static str>,
}

/// What names a game.
#[derive(Debug, Default, PartialEq)]
pub struct Labels<'a> {
    pub id: Text<'a>,
    pub event: Text<'a>,
    pub round: Text<'a>,
    pub players: [Text<'a>; 2],
    /// The values of `--keep`, in its order. Absent values at the end may be left out.
    pub kept: Vec<Text<'a>>,
}

impl Labels<'_> {
    pub fn player(&self, player: Player) -> Option<&str> {
        self.players[player.index()].as_deref()
    }
}

/// What the record says of how the game ended.
#[derive(Debug, Default, PartialEq)]
pub struct Claims<'a> {
    pub outcome: Option<Outcome>,
    /// Digits with no leading zero.
    pub scores: [Text<'a>; 2],
    pub reason: Text<'a>,
    /// A sentence for each result or score that has no single meaning.
    pub ambiguities: Vec<String>,
}

impl Claims<'_> {
    pub fn mirror_forfeit(&self) -> bool {
        self.reason.as_deref().is_some_and(names_the_mirror_rule)
    }
}

pub fn names_the_mirror_rule(reason: &str) -> bool {
    reason.as_bytes().windows(6).any(|word| word.eq_ignore_ascii_case(b"mirror"))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    pub cause: String,
    /// The unreadable part is a further move, so the game went on past the moves that were read.
    pub is_move: bool,
}

impl Fault {
    pub fn of_record(cause: impl Into<String>) -> Fault {
        Fault { cause: cause.into(), is_move: false }
    }

    pub fn of_move(turn: usize, cause: &str) -> Fault {
        Fault { cause: format!("turn {turn}: {cause}"), is_move: true }
    }
}

/// A file that could not be read to its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Unreadable {
    /// The first line that was not audited, if any line was reached.
    pub line: Option<u64>,
    pub cause: String,
}

/// A sign that a game may have been misread or missed. It is a warning, and changes no verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doubt {
    /// Absent if it is about a whole file.
    pub line: Option<u64>,
    pub text: &'static str,
}

#[derive(Debug, PartialEq)]
pub enum Moves<'a> {
    Jelmata(JelmataMoves),
    Chess(ChessMoves<'a>),
    Go(GoMoves),
}

impl Default for Moves<'_> {
    fn default() -> Self {
        Moves::Jelmata(JelmataMoves::default())
    }
}

#[derive(Debug, Default, PartialEq)]
pub struct JelmataMoves {
    /// From 2 to 64. Absent only when there are no points.
    pub size: Option<u8>,
    pub points: Vec<Point>,
    pub spelling: Spelling,
}

#[derive(Debug, Default, PartialEq)]
pub struct ChessMoves<'a> {
    pub variant: Text<'a>,
    pub fen: Text<'a>,
    /// The main line, as written.
    pub moves: Vec<&'a str>,
}

#[derive(Debug, Default, PartialEq)]
pub struct GoMoves {
    /// From 2 to 52. Absent only when there are no actions.
    pub size: Option<u8>,
    pub actions: Vec<GoAction>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum GoAction {
    /// Fills the rectangle between two corners with a player's stones, or clears it.
    Setup(Option<Player>, Cell, Cell),
    /// A stone, or a pass.
    Turn(Player, Option<Cell>),
}

/// A value from a log in quotes, cut to a length that suits a message.
pub fn quoted(value: &str) -> String {
    format!("\"{}\"", clipped(value))
}

pub fn clipped(value: &str) -> Cow<'_, str> {
    match value.char_indices().nth(48) {
        Some((cut, _)) => format!("{}…", &value[..cut]).into(),
        None => value.into(),
    }
}
