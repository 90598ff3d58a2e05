//! One game of the suite, and its line of JSON.

use std::io::{self, Write};

use serde_json::json;

use super::answer::{Answer, Move};
use crate::mirror::{Outcome, Symmetry};

/// The keys of a line, up to its moves.
const KEYS: [&str; 8] = [
    "id",
    "about",
    "size",
    "illegal_turn",
    "forfeit_turn",
    "forfeit_symmetries",
    "scores",
    "result",
];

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
        // A real game that was added in the suite's form has players, or some other key of its own.
        value.as_object().is_some_and(|keys| {
            keys.len() == KEYS.len() + 1
                && KEYS.iter().chain(&["moves"]).all(|&key| keys.contains_key(key))
        })
    }

    /// The moves come last, as they may fill several screens.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let answer = &self.answer;
        let symmetries = answer.forfeit.map(|it| it.symmetries).unwrap_or_default();
        let values = [
            json!(self.id),
            json!(self.about),
            json!(self.size),
            json!(answer.illegal_turn),
            json!(answer.forfeit.map(|it| it.turn)),
            symmetries.iter().map(Symmetry::name).collect(),
            answer.scores.iter().map(ToString::to_string).collect(),
            json!(answer.result.map(Outcome::name)),
        ];
        write!(out, "{{")?;
        for (key, value) in KEYS.iter().zip(values) {
            write!(out, "\"{key}\":{value},")?;
        }
        writeln!(out, "\"moves\":{}}}", serde_json::to_string(&self.moves)?)
    }
}
