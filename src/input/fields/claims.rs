//! The meaning of a recorded result or score, and of the player that a move names.

use std::borrow::Cow;

use crate::input::text;
use crate::mirror::{Outcome, Player};
use crate::problem::{Cause, Problem, quoted};
use crate::record::{Labels, names};

/// A result that has no single meaning is an `Err`.
#[inline]
pub fn outcome(written: &str, labels: &Labels) -> Result<Option<Outcome>, Cause> {
    let by_word = keyword(written);
    let by_name = bearers(written, labels);
    match (by_word, by_name) {
        (Some(outcome), [false, false]) => Ok(Some(outcome)),
        (Some(Outcome::Win(player)), _) if !by_name[player.opponent().index()] => Ok(by_word),
        (None, [true, false]) => Ok(Some(Outcome::Win(Player::P1))),
        (None, [false, true]) => Ok(Some(Outcome::Win(Player::P2))),
        (None, [false, false]) if matches!(written, "*" | "?") => Ok(None),
        (None, [false, false]) => Err(Cause::UnknownResult {
            written: quoted(written),
            known: "p1, p2, draw or a player's name",
        }),
        (None, [true, true]) => Err(Cause::ResultNamesBoth { written: quoted(written) }),
        (Some(_), _) => Err(Cause::ResultIsAlsoAName { written: quoted(written) }),
    }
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
    known(written).or_else(|| {
        let signs = written.chars().filter(|&sign| !sign.is_whitespace() && sign != '_');
        let folded = signs.map(|sign| {
            if matches!(sign, '‐'..='—' | '−' | ':') {
                '-'
            } else {
                sign.to_ascii_lowercase()
            }
        });
        known(&folded.take(16).collect::<String>())
    })
}

/// Whether text is a result or a bye's points, whoever is playing.
pub fn is_a_result(written: &str) -> bool {
    keyword(written).is_some() || matches!(written, "1" | "½" | "0.5" | "0")
}

/// The digits of a score, which a spreadsheet may have put in groups of three. `2.000` could be
/// either of two numbers, so it is none.
pub fn score(written: &str) -> Option<Cow<'_, str>> {
    let grouped = || {
        let mark = written.chars().find(|sign| ",.' \u{a0}\u{202f}’".contains(*sign))?;
        let (first, later) = written.split_once(mark)?;
        let is_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && later.split(mark).all(|it| it.len() == 3);
        Some(written.replace(mark, ""))
            .filter(|digits| is_grouped && digits.bytes().all(|digit| digit.is_ascii_digit()))
    };
    match (text::whole_number(written), grouped()) {
        (Some(_), Some(_)) => None,
        (bare, grouped) => bare.map(Cow::Borrowed).or(grouped.map(Cow::Owned)),
    }
}

/// Which players have this name. An exact match beats one in another letter case.
#[inline]
fn bearers(name: &str, labels: &Labels) -> [bool; 2] {
    let exact = Player::BOTH.map(|player| labels.player(player) == Some(name));
    if exact != [false, false] {
        return exact;
    }
    Player::BOTH.map(|player| labels.player(player).is_some_and(|own| names::is_same(own, name)))
}

/// The first turn (from 0) whose move names a player other than the one to move, and the cause.
///
/// A label that the record ties to neither side, such as a number, only has to alternate.
pub fn out_of_turn(movers: &[(usize, String)], labels: &Labels) -> Option<(usize, Problem)> {
    let mut unknown: [Option<&str>; 2] = [None, None];
    movers.iter().find_map(|(turn, label)| {
        let due = Player::after(*turn);
        let (own, other) = (due.index(), due.opponent().index());
        let mut sides = bearers(label, labels);
        if let Some(Outcome::Win(player)) = keyword(label) {
            sides[player.index()] = true;
        }
        let fits = if sides != [false, false] {
            sides[own]
        } else {
            let number = text::whole_number(label);
            let wrong_number =
                matches!((number, due), (Some("2"), Player::P1) | (Some("0"), Player::P2));
            let stranger = number.is_none() && labels.player(due).is_some();
            !wrong_number
                && !stranger
                && unknown[other] != Some(label)
                && *unknown[own].get_or_insert(label) == label
        };
        (!fits).then(|| {
            (*turn, Cause::OutOfTurn { label: quoted(label), due: due.name() }.on_turn(turn + 1))
        })
    })
}
