//! The options that say what a log's values mean.

use std::str::FromStr;

use super::field::fold;
use super::reason_words::ReasonWord;
use super::result_words::ResultWord;
use super::schema::Schema;
use crate::record::date::DateOrder;
use crate::record::{Base, Coordinates};

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub schema: Schema,
    /// For Jelmata records that give no size.
    pub size: Option<u8>,
    /// `size` is only the largest that a board may be, as `init` does not know the true one yet.
    pub is_size_a_bound: bool,
    pub coordinates: Coordinates,
    pub result_words: Vec<ResultWord>,
    pub reason_words: Vec<ReasonWord>,
    pub kind_words: Vec<KindWord>,
    pub order: Option<Order>,
    pub dates: Option<DateOrder>,
    /// For records that name no event.
    pub event: Option<String>,
    /// The names that an alias turns into `BYE`.
    pub byes: Vec<String>,
}

impl Options {
    /// For a log that has shown that it counts from 1.
    pub fn counting_from_one(&self) -> Options {
        let coordinates = Coordinates { base: Base::ShownOne, ..self.coordinates };
        Options { coordinates, ..self.clone() }
    }
}

/// What `--order` trusts to put the records of a game in order.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Time,
    Lines,
    /// The lines, from last to first.
    Reverse,
}

/// What a kind of record does in a log of moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Move,
    Undo,
    Start,
    /// What the record says of its game is read, and the board stays as it is.
    Note,
    Ignore,
}

/// One `--kind KIND=ACTION`.
#[derive(Clone, Debug)]
pub struct KindWord {
    pub folded: String,
    pub action: Action,
}

impl FromStr for KindWord {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<KindWord, Self::Err> {
        const FORM: &str = "give a kind of record, and then move, undo, start, note or ignore, as in --kind hover=ignore";
        let (kind, action) = typed.rsplit_once('=').ok_or(FORM)?;
        let action = match action.trim() {
            "move" => Action::Move,
            "undo" => Action::Undo,
            "start" => Action::Start,
            "note" => Action::Note,
            "ignore" => Action::Ignore,
            _ => return Err(FORM),
        };
        Ok(KindWord { folded: fold(kind), action })
    }
}
