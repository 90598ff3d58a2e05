//! `--result`: a log's own words for who won.

use std::str::FromStr;

use super::results::Meaning;
use crate::input::text;
use crate::mirror::{Outcome, Player};
use crate::record::names;

#[derive(Clone, Debug)]
pub struct ResultWord {
    written: String,
    meaning: Meaning,
}

impl FromStr for ResultWord {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<ResultWord, Self::Err> {
        const FORM: &str = "give a result as the log writes it, and then p1, p2, draw, none or unknown, as in --result home=p1";
        // Chess writes a draw as `=`, so the last sign is the one that divides.
        let (written, meaning) =
            typed.rsplit_once('=').filter(|(written, _)| !written.trim().is_empty()).ok_or(FORM)?;
        let meaning = match meaning.trim() {
            "p1" => Meaning::Decided(Outcome::Win(Player::P1)),
            "p2" => Meaning::Decided(Outcome::Win(Player::P2)),
            "draw" => Meaning::Decided(Outcome::Draw),
            "none" => Meaning::NoWinner,
            "unknown" => Meaning::Unknown,
            _ => return Err(FORM),
        };
        Ok(ResultWord { written: written.trim().to_owned(), meaning })
    }
}

/// What the user has said that a result means, whatever its letter case. Of two words for it, the later counts.
#[inline]
pub fn meaning_among(words: &[ResultWord], written: &str) -> Option<Meaning> {
    // A column of numbers with gaps in it is often exported as `1.0`.
    fn number(text: &str) -> Option<(bool, &str)> {
        Some((text.starts_with('-'), text::whole_number(text.strip_prefix('-').unwrap_or(text))?))
    }
    let is_it = |word: &&ResultWord| {
        names::is_same(&word.written, written)
            || number(written).is_some_and(|it| number(&word.written) == Some(it))
    };
    words.iter().rfind(is_it).map(|word| word.meaning)
}
