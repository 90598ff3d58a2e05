//! The meaning of a recorded score or symmetry, and of the player that a move names.

use std::borrow::Cow;

use super::result_words::{bearers, keyword};
use crate::input::text;
use crate::mirror::{Outcome, Player, Symmetries, Symmetry};
use crate::problem::{Cause, Problem, quoted};
use crate::record::Labels;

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

/// What a spreadsheet makes of `1-0` or `24:18`, such as `Jan-00`, `2026-01-02` or `01:00:00`.
pub fn is_a_date_or_time(written: &str) -> bool {
    const MONTHS: &str = "jan feb mar apr may jun jul aug sep oct nov dec";
    let is_number =
        |part: &str| (1..=4).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_digit());
    let is_month = |part: &str| MONTHS.split(' ').any(|month| part.eq_ignore_ascii_case(month));
    let first_word = written.split([' ', 'T']).next().unwrap_or_default();
    ['-', '/', ':', '.'].into_iter().any(|sign| {
        match first_word.split(sign).collect::<Vec<_>>()[..] {
            [one, other] => {
                (is_month(one) && is_number(other)) || (is_number(one) && is_month(other))
            }
            [first, second, third] => {
                is_number(first)
                    && is_number(third)
                    && (is_month(second) || is_number(second) && second.len() < 3)
            }
            _ => false,
        }
    })
}

/// One symmetry by its name, or a list of them. Anything else names none.
pub fn symmetries(written: &str) -> Option<Symmetries> {
    let names =
        written.split(|sign: char| "[]\"',;| ".contains(sign)).filter(|name| !name.is_empty());
    let all: Symmetries = names.map(|name| name.parse::<Symmetry>().ok()).collect::<Option<_>>()?;
    (!all.is_empty()).then_some(all)
}

/// The first turn (from 0) whose move names a player other than the one to move, and the cause.
///
/// A label that the record ties to neither side, such as a number or `B`, only has to alternate.
pub fn out_of_turn(
    movers: &[(usize, String)],
    labels: &Labels,
    starter: Player,
) -> Option<(usize, Problem)> {
    let mut unknown: [Option<&str>; 2] = [None, None];
    movers.iter().find_map(|(turn, label)| {
        let due = Player::after(*turn + starter.index());
        let own = due.index();
        let other = due.opponent().index();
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
            !wrong_number
                && unknown[other] != Some(label)
                && *unknown[own].get_or_insert(label) == label
        };
        (!fits).then(|| {
            (*turn, Cause::OutOfTurn { label: quoted(label), due: due.name() }.on_turn(turn + 1))
        })
    })
}
