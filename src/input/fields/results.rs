//! Results as servers and arbiters write them, in every format.

use std::borrow::Cow;

use super::claims::bearers;
use super::result_words::{ResultWord, meaning_among};
use crate::mirror::{Outcome, Player};
use crate::problem::{Cause, quoted};
use crate::record::{Labels, Record, names_the_mirror_rule};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Decided(Outcome),
    /// Both lost, or a bye gave no points.
    NoWinner,
    Unknown,
}

const P1_WINS: Meaning = Meaning::Decided(Outcome::Win(Player::P1));
const P2_WINS: Meaning = Meaning::Decided(Outcome::Win(Player::P2));

/// In a game with no moves, `BYE` is an empty seat. Returns the one player of such a game.
#[inline]
pub fn seat_of_a_bye(labels: &mut Labels, has_moves: bool) -> Option<Player> {
    if has_moves {
        return None;
    }
    for name in &mut labels.players {
        name.take_if(|name| name.eq_ignore_ascii_case("bye"));
    }
    match labels.players {
        [Some(_), None] => Some(Player::P1),
        [None, Some(_)] => Some(Player::P2),
        _ => None,
    }
}

/// What a result means, and the note in brackets after it. One with no single meaning is an `Err`.
#[inline]
pub fn read<'w>(
    written: &'w str,
    labels: &Labels,
    bye: Option<Player>,
    words: &[ResultWord],
) -> Result<(Meaning, Option<&'w str>), Cause> {
    let whole = read_bare(written, labels, bye, words);
    let noted = || {
        let (result, note) = written.strip_suffix([')', ']'])?.rsplit_once(['(', '['])?;
        Some((read_bare(result.trim_end(), labels, bye, words).ok()?, Some(note.trim())))
    };
    whole.map(|meaning| (meaning, None)).or_else(|cause| noted().ok_or(cause))
}

/// Puts what was read into the record's claims. A note is the reason if there is no other, or if it alone
/// claims a mirror forfeit.
#[inline]
pub fn claim(record: &mut Record, read: Result<(Meaning, Option<&str>), Cause>) {
    match read {
        Ok((meaning, note)) => {
            let claims = &mut record.claims;
            claims.outcome =
                if let Meaning::Decided(outcome) = meaning { Some(outcome) } else { None };
            claims.no_winner = meaning == Meaning::NoWinner;
            if let Some(note) = note.filter(|note| {
                claims.reason.is_none() || (names_the_mirror_rule(note) && !claims.mirror_forfeit())
            }) {
                claims.reason = Some(Cow::Owned(note.to_owned()));
            }
        }
        Err(ambiguity) => record.problems.add(ambiguity),
    }
}

#[inline]
fn read_bare(
    written: &str,
    labels: &Labels,
    bye: Option<Player>,
    words: &[ResultWord],
) -> Result<Meaning, Cause> {
    // In a bye a number is points, whatever it means in a game.
    let said = meaning_among(words, written)
        .map(|meaning| bye.and_then(|_| sign(written, bye)).unwrap_or(meaning));
    let said = said.or_else(|| keyword(written).map(Meaning::Decided));
    match (said, bearers(written, labels)) {
        (Some(meaning), [false, false]) => Ok(meaning),
        (Some(meaning @ Meaning::Decided(Outcome::Win(player))), named)
            if !named[player.opponent().index()] =>
        {
            Ok(meaning)
        }
        (Some(_), _) => Err(Cause::ResultIsAlsoAName { written: quoted(written) }),
        (None, [true, false]) => Ok(P1_WINS),
        (None, [false, true]) => Ok(P2_WINS),
        (None, [true, true]) => Err(Cause::ResultNamesBoth { written: quoted(written) }),
        (None, [false, false]) => sign(written, bye).ok_or_else(|| {
            let may_be_a_name = labels.is_nameless()
                && written.chars().filter(|it| it.is_alphanumeric()).count() > 1;
            Cause::UnknownResult { written: quoted(written), may_be_a_name }
        }),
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
    known(written).or_else(|| known(&folded(written)))
}

/// What an arbiter writes for a game that was not played, and the signs for an unknown result.
fn sign(written: &str, bye: Option<Player>) -> Option<Meaning> {
    Some(match (&*folded(written), bye) {
        ("1f-0f" | "1f-0" | "1-0f" | "+/-" | "+--" | "+-", _) => P1_WINS,
        ("0f-1f" | "0f-1" | "0-1f" | "-/+" | "--+" | "-+", _) => P2_WINS,
        ("0-0" | "0f-0f" | "-/-" | "---", _) => Meaning::NoWinner,
        ("*" | "?" | "na" | "n/a", _) => Meaning::Unknown,
        ("1" | "1.0" | "1,0", Some(player)) => Meaning::Decided(Outcome::Win(player)),
        ("½" | "1/2" | "0.5" | "0,5", Some(_)) => Meaning::Decided(Outcome::Draw),
        ("0" | "0.0" | "0,0", Some(_)) => Meaning::NoWinner,
        _ => return None,
    })
}

/// In lower case, with no spaces, and with `-` for every dash and colon.
fn folded(written: &str) -> String {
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

/// Whether text is a result or a bye's points, whoever is playing.
pub fn is_a_result(written: &str, words: &[ResultWord]) -> bool {
    read(written, &Labels::default(), Some(Player::P1), words)
        .is_ok_and(|(meaning, _)| meaning != Meaning::Unknown)
}
