//! Knows a game by what its record says, wherever it stands and however it is laid out.
//!
//! Baselines store these, so what goes into one is fixed for good. `docs/ci.md` describes it.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use xxhash_rust::xxh3::xxh3_128;

use super::{Base, Claims, GoAction, Moves, Record, Style, Text, names};
use crate::mirror::{Cell, Outcome, Player};

/// A record as it was before aliases, further names and spellings, and a rejection changed it.
#[derive(Debug, PartialEq)]
pub struct FirstReading<'a> {
    players: [Text<'a>; 2],
    claims: Claims<'a>,
    moves: Option<Moves<'a>>,
    /// Something in it could not be read, or had no single meaning.
    has_words: bool,
}

/// The parts of a record, each followed by a byte that no text holds.
struct Parts(Vec<u8>);

impl<'a> Record<'a> {
    /// Keeps what changes after this out of the fingerprint.
    pub fn keep_fingerprint(&mut self) -> &mut FirstReading<'a> {
        self.first_reading.get_or_insert_with(|| {
            Box::new(FirstReading {
                players: self.labels.players.clone(),
                claims: self.claims.clone(),
                moves: None,
                has_words: self.problems.has_a_finding(),
            })
        })
    }

    /// The same, for a claim that the fingerprint knows only by the words of the record's text.
    pub fn keep_fingerprint_of_words(&mut self) {
        if self.first_reading.is_none() {
            self.keep_fingerprint().has_words = true;
        }
    }

    pub(super) fn keep_fingerprint_of_moves(&mut self) {
        let moves = self.moves.clone();
        self.keep_fingerprint().moves.get_or_insert(moves);
    }

    /// Whether the words of its text are a part of its fingerprint.
    pub fn is_known_by_words(&self) -> bool {
        self.first_reading.as_ref().map_or(self.problems.has_a_finding(), |first| first.has_words)
    }

    pub fn fingerprint(&self) -> u128 {
        let labels = &self.labels;
        let first = self.first_reading.as_deref();
        let [p1, p2] = first.map_or(&labels.players, |first| &first.players);
        let claims = first.map_or(&self.claims, |first| &first.claims);
        let legacy = self.encoding.filter(|it| it.output_encoding() != UTF_8);
        let mut parts = Parts(Vec::new());
        let [p1_score, p2_score] = &claims.scores;
        for text in
            [&labels.id, &labels.event, &labels.round, p1, p2, p1_score, p2_score, &claims.reason]
        {
            let text = text.as_deref().unwrap_or_default();
            match legacy.filter(|_| !matches!(self.moves, Moves::Go(_))) {
                Some(encoding) => parts.add(&WINDOWS_1252.decode(&encoding.encode(text).0).0),
                None => parts.add(text),
            }
        }
        parts.add(claims.outcome.map_or(if claims.no_winner { "none" } else { "" }, Outcome::name));
        match first.and_then(|first| first.moves.as_ref()).unwrap_or(&self.moves) {
            Moves::Jelmata(moves) => {
                parts.add(&format!("jelmata{}", moves.size.unwrap_or(0)));
                // Only a base that an option states counts.
                let spelling = moves.spelling;
                let is_shifted =
                    spelling.coordinates.base == Base::ShownOne && spelling.style != Style::Name;
                for &point in &moves.points {
                    let point = if is_shifted { spelling.shifted(point, 1) } else { point };
                    parts.add(&format!("{},{}", point.x, point.y));
                }
            }
            Moves::Chess(moves) => {
                let start = [
                    "chess",
                    moves.variant.as_deref().unwrap_or_default(),
                    moves.fen.as_deref().unwrap_or_default(),
                ];
                start.iter().chain(&moves.moves).for_each(|text| parts.add(text));
            }
            Moves::Go(moves) => {
                parts.add(&format!("go{}", moves.size.unwrap_or(0)));
                moves.actions.iter().for_each(|&action| parts.add(&go_action(action)));
            }
        }
        if self.is_known_by_words() {
            let source = as_saved(&self.source, legacy);
            let words = source.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
            words.filter(|word| !word.is_empty()).for_each(|word| parts.add_bytes(word));
        }
        xxh3_128(&parts.0)
    }
}

fn as_saved<'s>(source: &'s [u8], legacy: Option<&'static Encoding>) -> Cow<'s, [u8]> {
    match (legacy, str::from_utf8(source)) {
        (Some(encoding), Ok(text)) => encoding.encode(text).0,
        _ => source.into(),
    }
}

impl Parts {
    /// White space does not count, as it changes with line ends and indents.
    fn add(&mut self, text: &str) {
        self.add_bytes(names::composed(text).split_whitespace().collect::<String>().as_bytes());
    }

    fn add_bytes(&mut self, bytes: &[u8]) {
        self.0.extend(bytes.iter().chain(&[0xff]));
    }
}

fn go_action(action: GoAction) -> String {
    let place = |Cell { x, y }| format!("{x},{y}");
    match action {
        GoAction::Setup(owner, corner, opposite) => {
            format!("{}+{}:{}", owner.map_or("", Player::name), place(corner), place(opposite))
        }
        GoAction::Turn(mover, cell) => {
            format!("{}@{}", mover.name(), cell.map_or(String::new(), place))
        }
    }
}
