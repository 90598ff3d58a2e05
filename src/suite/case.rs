//! One game of the suite, and its line of JSON.

use std::io::{self, Write};

use serde_json::json;

use super::answer::{Answer, Move};
use crate::mirror::{Outcome, Symmetry};

pub struct Case {
    pub(super) id: String,
    pub(super) about: String,
    pub(super) size: u8,
    pub(super) moves: Vec<Move>,
    pub(super) answer: Answer,
}

impl Case {
    pub fn is_forfeit(&self) -> bool {
        self.answer.is_forfeit()
    }

    /// Whether [`Case::write`] could have written this line.
    pub fn is_written_as(line: &[u8]) -> bool {
        let value = serde_json::from_slice::<serde_json::Value>(line).unwrap_or_default();
        ["about", "illegal_turn", "moves"].iter().all(|key| value.get(key).is_some())
    }

    /// The moves come last, as they may fill several screens.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let answer = &self.answer;
        let symmetries = answer.forfeit.map(|it| it.symmetries).unwrap_or_default();
        let fields = [
            ("id", json!(self.id)),
            ("about", json!(self.about)),
            ("size", json!(self.size)),
            ("illegal_turn", json!(answer.illegal_turn)),
            ("forfeit_turn", json!(answer.forfeit.map(|it| it.turn))),
            ("forfeit_symmetries", symmetries.iter().map(Symmetry::name).collect()),
            ("scores", answer.scores.iter().map(ToString::to_string).collect()),
            ("result", json!(answer.result.map(Outcome::name))),
        ];
        write!(out, "{{")?;
        for (key, value) in fields {
            write!(out, "\"{key}\":{value},")?;
        }
        writeln!(out, "\"moves\":{}}}", serde_json::to_string(&self.moves)?)
    }
}
