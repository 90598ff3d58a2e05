//! Results as servers and arbiters write them, in every format.

use super::claims::is_a_date_or_time;
pub use super::result_words::{Meaning, keyword, meaning_among};
use super::result_words::{ResultWord, bearers, folded};
use crate::mirror::{Outcome, Player};
use crate::problem::{Cause, quoted};
use crate::record::names::Matching;
use crate::record::{Labels, Record};

const P1_WINS: Meaning = Meaning::Decided(Outcome::Win(Player::P1));
const P2_WINS: Meaning = Meaning::Decided(Outcome::Win(Player::P2));

/// Empties the seats that a dash holds or, in a game with no moves, `BYE`. Returns the one player of such a game.
#[inline]
pub fn seat_of_a_bye(labels: &mut Labels, has_moves: bool, byes: &[String]) -> Option<Player> {
    let is_a_bye = |name: &str| {
        name.eq_ignore_ascii_case("bye")
            || byes.iter().any(|bye| Matching::Loose.is_one_player(bye, name))
    };
    for name in &mut labels.players {
        name.take_if(|name| is_a_dash(name) || (!has_moves && is_a_bye(name)));
    }
    match &labels.players {
        [Some(_), None] if !has_moves => Some(Player::P1),
        [None, Some(_)] if !has_moves => Some(Player::P2),
        _ => None,
    }
}

fn is_a_dash(name: &str) -> bool {
    matches!(name, "-" | "–" | "—")
}

/// What a written result says.
#[derive(Clone, Copy)]
pub struct Reading<'w> {
    pub meaning: Meaning,
    /// The words after it.
    pub note: Option<&'w str>,
    /// It is written as a win by forfeit, as `+/-` is.
    pub is_a_forfeit: bool,
}

impl Reading<'_> {
    pub fn of(meaning: Meaning) -> Self {
        Reading { meaning, note: None, is_a_forfeit: false }
    }
}

/// A result with no single meaning is an `Err`.
#[inline]
pub fn read<'w>(
    written: &'w str,
    labels: &Labels,
    bye: Option<Player>,
    words: &[ResultWord],
) -> Result<Reading<'w>, Cause> {
    let noted = |result: &str, note: Option<&'w str>, meaning| {
        let is_walkover =
            note.is_some_and(|note| matches!(&*folded(note), "ff" | "f" | "w/o" | "wo"));
        Reading {
            note,
            is_a_forfeit: is_walkover || is_a_forfeit_sign(result),
            ..Reading::of(meaning)
        }
    };
    let cause = match read_bare(written, labels, bye, words) {
        Ok(meaning) => return Ok(noted(written, None, meaning)),
        Err(cause) => cause,
    };
    let bare = |result: &str| read_bare(result, labels, bye, words).ok();
    let in_brackets = written.strip_suffix([')', ']']).and_then(|it| it.rsplit_once(['(', '[']));
    if let Some((result, note)) = in_brackets
        && let Some(meaning) = bare(result.trim_end())
    {
        return Ok(noted(result, Some(note.trim()), meaning));
    }
    let (result, note) = split_off_words(written);
    let is_a_draw = matches!(&*folded(result), "1/2" | "½" | "=" | "remis");
    let of_a_bye = bye.filter(|_| result.eq_ignore_ascii_case("bye")).map(Outcome::Win);
    let meaning =
        bare(result).or(is_a_draw.then_some(Outcome::Draw).or(of_a_bye).map(Meaning::Decided));
    match meaning.filter(|_| matches!(cause, Cause::UnknownResult { .. })) {
        Some(meaning) => Ok(noted(result, note, meaning)),
        None => Err(cause),
    }
}

/// A result in figures or signs, and the words after it.
fn split_off_words(written: &str) -> (&str, Option<&str>) {
    let starts_a_word = |&at: &usize| {
        written[at..]
            .trim_start()
            .starts_with(|sign: char| sign.is_alphabetic() || "([".contains(sign))
    };
    let gap = written.match_indices(' ').map(|(at, _)| at).take(8).find(starts_a_word);
    match gap.filter(|_| !written.starts_with(char::is_alphabetic)) {
        Some(at) => {
            let note = written[at..].trim_matches([' ', '(', ')', '[', ']']);
            (written[..at].trim_end_matches([' ', ',', ';']), Some(note))
        }
        None => (written, None),
    }
}

/// Puts what was read into the record's claims. A note is one of its reasons.
#[inline]
pub fn claim(record: &mut Record, read: Result<Reading, Cause>) {
    let reading = match read {
        Ok(reading) => reading,
        Err(ambiguity) => return record.problems.add(ambiguity),
    };
    let claims = &mut record.claims;
    claims.outcome =
        if let Meaning::Decided(outcome) = reading.meaning { Some(outcome) } else { None };
    claims.no_winner = reading.meaning == Meaning::NoWinner;
    claims.is_a_forfeit = reading.is_a_forfeit;
    claims.add_reason(reading.note.map(|note| note.to_owned().into()));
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
            let is_a_date = is_a_date_or_time(written);
            Cause::UnknownResult { written: quoted(written), may_be_a_name, is_a_date }
        }),
    }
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

#[inline]
fn is_a_forfeit_sign(written: &str) -> bool {
    let has_the_mark = written.starts_with(['+', '-', '–']) || written.contains(['f', 'F']);
    has_the_mark && sign(written, None).is_some()
}

/// Whether text is a result or a bye's points, whoever is playing.
pub fn is_a_result(written: &str, words: &[ResultWord]) -> bool {
    read(written, &Labels::default(), Some(Player::P1), words)
        .is_ok_and(|reading| reading.meaning != Meaning::Unknown)
}
