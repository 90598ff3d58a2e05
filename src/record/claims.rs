//! What a record says of how its game ended.

use super::Text;
use crate::mirror::{Outcome, Symmetries};

/// Past this length, reasons that are read together take only one that claims a mirror forfeit.
const MAX_REASON_BYTES: usize = 4096;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Claims<'a> {
    pub outcome: Option<Outcome>,
    /// The game is over and has no outcome: both lost, or a bye gave no points.
    pub no_winner: bool,
    /// The result is written as a forfeit, as `+/-` is.
    pub is_a_forfeit: bool,
    /// Digits with no leading zero.
    pub scores: [Text<'a>; 2],
    pub reason: Text<'a>,
    /// Those under which the mirror rule is said to have tripped, and the turn.
    pub symmetries: Option<Symmetries>,
    pub turn: Option<u32>,
}

impl<'a> Claims<'a> {
    /// Whether it says that the game is over, with or without a winner.
    #[inline]
    pub fn has_result(&self) -> bool {
        self.outcome.is_some() || self.no_winner
    }

    #[inline]
    pub fn add_reason(&mut self, reason: Text<'a>) {
        let Some(reason) = reason else { return };
        match &mut self.reason {
            None => self.reason = Some(reason),
            Some(all) if all.len() > MAX_REASON_BYTES && !names_the_rule(&reason) => {}
            Some(all) if all.len() > 2 * MAX_REASON_BYTES => {}
            Some(all) if all.split("; ").any(|known| known == reason) => {}
            Some(all) => *all = format!("{all}; {reason}").into(),
        }
    }

    #[inline]
    pub fn mirror_forfeit(&self) -> bool {
        let by_reason = |reason: &str| names_the_rule(reason) && !is_a_failed_claim(reason);
        self.symmetries.is_some() || self.reason.as_deref().is_some_and(by_reason)
    }

    /// Whether the game was decided off the board, by something other than the mirror rule.
    pub fn other_forfeit(&self) -> bool {
        const WORDS: [&str; 11] = [
            "on time",
            "out of time",
            "timeout",
            "timed out",
            "time expired",
            "time loss",
            "flag fell",
            "flag fall",
            "forfeit",
            "disqualif",
            "penalt",
        ];
        let by_reason = |reason: &str| {
            let is_time = reason.split("; ").any(|it| it.eq_ignore_ascii_case("time"));
            (is_time || WORDS.iter().any(|word| holds(reason, word))) && !is_a_failed_claim(reason)
        };
        (self.is_a_forfeit || self.reason.as_deref().is_some_and(by_reason))
            && !self.mirror_forfeit()
    }
}

fn names_the_rule(reason: &str) -> bool {
    holds(reason, "mirror") || holds(reason, "symmetr")
}

fn is_a_failed_claim(reason: &str) -> bool {
    const ANSWERS: [&str; 4] = ["rejected", "denied", "dismissed", "withdrawn"];
    holds(reason, "claim") && ANSWERS.iter().any(|answer| holds(reason, answer))
}

/// Whether text holds a word, in any letter case and with `_` or `-` for its spaces.
pub fn holds(text: &str, word: &str) -> bool {
    let is_same = |(found, due): (&u8, u8)| {
        found.eq_ignore_ascii_case(&due) || (due == b' ' && matches!(found, b'_' | b'-'))
    };
    text.as_bytes().windows(word.len()).any(|part| part.iter().zip(word.bytes()).all(is_same))
}
