//! The words for who won: the usual ones, the players' names, and those that `--result` gives.

use std::str::FromStr;

use crate::input::text;
use crate::mirror::{Outcome, Player};
use crate::record::{Labels, names};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Decided(Outcome),
    /// Both lost, or a bye gave no points.
    NoWinner,
    Unknown,
}

#[derive(Clone, Debug, PartialEq)]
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

/// The result that a word or score means, whoever is playing.
#[inline]
pub fn keyword(written: &str) -> Option<Outcome> {
    let known = |word: &str| match word {
        "p1" | "player1" | "green" | "1-0" => Some(Outcome::Win(Player::P1)),
        "p2" | "player2" | "cyan" | "0-1" => Some(Outcome::Win(Player::P2)),
        "draw" | "tie" | "1/2-1/2" | "½-½" | "0.5-0.5" | "0,5-0,5" => Some(Outcome::Draw),
        _ => None,
    };
    known(written).or_else(|| known(&folded(written)))
}

/// Which players have this name. An exact match beats one in another letter case.
#[inline]
pub fn bearers(name: &str, labels: &Labels) -> [bool; 2] {
    let exact = Player::BOTH.map(|player| labels.player(player) == Some(name));
    if exact != [false, false] {
        return exact;
    }
    Player::BOTH.map(|player| labels.player(player).is_some_and(|own| names::is_same(own, name)))
}

/// In lower case, with no spaces, and with `-` for every dash and colon.
pub fn folded(written: &str) -> String {
    let signs = written.chars().filter(|&sign| !sign.is_whitespace() && sign != '_');
    signs
        .map(|sign| {
            if matches!(sign, '‐'..='—' | '−' | ':') {
                '-'
            } else {
                sign.to_ascii_lowercase()
            }
        })
        .take(16)
        .collect()
}
