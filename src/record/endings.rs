//! How a record says that its game ended, read from the words of its reasons.

use super::{Claims, Record};

const TIME: [&[&str]; 10] = [
    &["timeout"],
    &["time", "out"],
    &["timed", "out"],
    &["on", "time"],
    &["out", "of", "time"],
    &["time", "expired"],
    &["time", "loss"],
    &["time", "forfeit"],
    &["flag", "fell"],
    &["flag", "fall"],
];
const MIRROR: [&str; 2] = ["mirror", "symmetr"];
const RESIGNATION: [&str; 3] = ["resign", "abandon", "disconnect"];
const OTHER_FORFEIT: [&str; 3] = ["forfeit", "disqualif", "penalt"];
const NEGATIONS: [&str; 4] = ["no", "not", "non", "without"];
const REJECTIONS: [&str; 4] = ["rejected", "denied", "dismissed", "withdrawn"];

/// The endings that a record gives. It may give several, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Endings {
    pub mirror: bool,
    pub time: bool,
    pub resignation: bool,
    pub other_forfeit: bool,
    /// The record says that the mirror rule decided the game. One who "resigned after mirroring" was not forfeited.
    pub claims_a_mirror_forfeit: bool,
}

impl Endings {
    /// Whether a reason names any ending, whoever is playing.
    pub fn are_named_in(reason: &str) -> bool {
        let claims = Claims { reason: Some(reason.into()), ..Claims::default() };
        Record { claims, ..Record::default() }.endings() != Endings::default()
    }
}

/// A last move that is no turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GivingUp {
    Resignation,
    Timeout,
}

impl Record<'_> {
    pub fn endings(&self) -> Endings {
        let claims = &self.claims;
        let names = self.players_before_aliases().iter().flatten().map(|name| &**name);
        let words = words(claims.reason.as_deref().unwrap_or_default(), names);
        let has = |starts: &[&str]| {
            words.iter().any(|word| starts.iter().any(|start| word.starts_with(start)))
        };
        // A claim that failed did not end the game, whatever it was about.
        let stands = !(has(&["claim"]) && has(&REJECTIONS));
        let mirror = stands && has(&MIRROR);
        let is_just_time = |reason: &str| reason.eq_ignore_ascii_case("time");
        let time = TIME.iter().any(|phrase| has_phrase(&words, phrase))
            || claims.reason.as_deref().is_some_and(|all| all.split("; ").any(is_just_time));
        Endings {
            mirror: mirror || claims.symmetries.is_some(),
            time: (stands && time) || claims.last_move == Some(GivingUp::Timeout),
            resignation: has(&RESIGNATION) || claims.last_move == Some(GivingUp::Resignation),
            other_forfeit: (stands && has(&OTHER_FORFEIT)) || claims.is_a_forfeit,
            claims_a_mirror_forfeit: (mirror && !has(&["resign"])) || claims.symmetries.is_some(),
        }
    }

    /// The same answer as [`Record::endings`] gives, without cutting every game's reason into words.
    #[inline]
    pub fn claims_a_mirror_forfeit(&self) -> bool {
        let claims = &self.claims;
        (claims.symmetries.is_some() || claims.reason.as_deref().is_some_and(may_name_the_rule))
            && self.endings().claims_a_mirror_forfeit
    }
}

pub(super) fn may_name_the_rule(reason: &str) -> bool {
    MIRROR.iter().any(|start| {
        let mut parts = reason.as_bytes().windows(start.len());
        parts.any(|part| part.eq_ignore_ascii_case(start.as_bytes()))
    })
}

/// The last word of a phrase may go on, as in "timeouts".
fn has_phrase(words: &[String], phrase: &[&str]) -> bool {
    let Some((last, earlier)) = phrase.split_last() else { return false };
    let is_it = |found: &[String]| {
        found.split_last().is_some_and(|(end, start)| start == earlier && end.starts_with(last))
    };
    words.windows(phrase.len()).any(is_it)
}

/// The words of some reasons, in lower case. An empty word stands for one that was cancelled, and between two reasons.
fn words<'n>(reasons: &str, names: impl Iterator<Item = &'n str>) -> Vec<String> {
    let mut names: Vec<&str> = names.collect();
    // One name may be a part of the other.
    names.sort_by_key(|name| std::cmp::Reverse(name.len()));
    let reasons = names.iter().fold(reasons.to_owned(), |text, name| without_name(&text, name));
    let mut words = vec![String::new()];
    let mut previous = ' ';
    for sign in reasons.chars() {
        let ends_a_word =
            !sign.is_alphanumeric() || (previous.is_lowercase() && sign.is_uppercase());
        if ends_a_word && previous.is_alphanumeric() {
            words.push(String::new());
        }
        match words.last_mut() {
            Some(word) if sign.is_alphanumeric() => word.extend(sign.to_lowercase()),
            _ if sign == ';' => words.push(String::new()),
            _ => {}
        }
        previous = sign;
    }
    let mut is_cancelled = false;
    for word in &mut words {
        if std::mem::replace(&mut is_cancelled, NEGATIONS.contains(&word.as_str())) {
            word.clear();
        }
    }
    words
}

/// Puts a `;` for the name wherever it stands as whole words, in any letter case.
fn without_name(text: &str, name: &str) -> String {
    let is_in_a_word = |sign: char| sign.is_alphanumeric() || sign == '_';
    let mut left = String::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let after_name = rest
            .split_at_checked(name.len())
            .filter(|(start, _)| {
                !left.ends_with(is_in_a_word) && super::names::is_same(start, name)
            })
            .filter(|(start, after)| !start.is_empty() && !after.starts_with(is_in_a_word));
        left.push(if after_name.is_some() { ';' } else { first });
        rest = after_name.map_or(&rest[first.len_utf8()..], |(_, after)| after);
    }
    left
}
