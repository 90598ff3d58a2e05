//! The meaning of a recorded score, and of the player that a move names.

use std::borrow::Cow;

use super::results::keyword;
use crate::input::text;
use crate::mirror::{Outcome, Player};
use crate::problem::{Cause, Problem, quoted};
use crate::record::{Labels, names};

/// How R and spreadsheets write that there is no value.
pub fn is_not_available(written: &str) -> bool {
    written.eq_ignore_ascii_case("NA") || written.eq_ignore_ascii_case("N/A")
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
pub fn bearers(name: &str, labels: &Labels) -> [bool; 2] {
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
