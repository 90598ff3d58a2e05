//! What must hold for any input. The tests and the fuzzer share these.

use std::sync::Arc;

use super::source::{Body, Found, HEAD, Trust};
use super::{Entry, FileOptions, InputFormat, Options, Reach, Reader, read_serially};
use crate::games::{self, Rules};
use crate::verdict::Place;

#[derive(PartialEq)]
pub struct Audited {
    /// The line and the verdict of each.
    pub games: Vec<(u64, String)>,
    pub has_an_error: bool,
}

pub fn audit(bytes: &[u8], format: Option<InputFormat>) -> Audited {
    audit_with(Options::default(), bytes, format)
}

/// A reader sees its file through a window, and no verdict may depend on where that ends. So the text is repeated
/// until it fills one, and is then pushed along by spaces.
pub fn assert_windows_change_nothing(bytes: &[u8], format: Option<InputFormat>, shift: usize) {
    let text = bytes.repeat(HEAD / bytes.len().max(1) + 2);
    let [near, far] =
        [1, 2 + shift].map(|spaces| audit(&[&vec![b' '; spaces], &text[..]].concat(), format));
    let difference = near.games.iter().zip(&far.games).find(|(one, other)| one != other);
    assert!(near == far, "{shift}: {difference:?} in {:?}", String::from_utf8_lossy(bytes));
}

pub fn audit_with(options: Options, bytes: &[u8], format: Option<InputFormat>) -> Audited {
    let options = FileOptions { format, encoding: None, fields: Arc::new(options) };
    let reader = Reader { options_for: Box::new(move |_| options.clone()) };
    let body = Body::Held(bytes.into());
    let entry = Entry {
        name: "-".into(),
        log: "-".into(),
        age: Default::default(),
        found: Found::Text(body, Trust::Named),
    };
    let mut games = Vec::new();
    let take = |record: &crate::record::Record, place: Place| {
        games.push((place.line, verdict(record, place.record)))
    };
    let problems = read_serially(&reader, vec![entry], Reach::default(), Rules::default(), take);
    let has_an_error = problems.iter().any(|it| it.severity().is_an_error());
    Audited { games, has_an_error }
}

fn verdict(record: &crate::record::Record, place: u64) -> String {
    let rules = Rules::default();
    games::assert_fast_equals_slow(record, &rules);
    let verdict = games::audit(record, Place { file: "-", line: 0, record: place }, &rules);
    let (replay, labels) = (&verdict.replay, verdict.labels);
    let claims = (verdict.claims.outcome, &verdict.claims.scores, &verdict.claims.reason);
    format!(
        "{place} {labels:?} {claims:?} {} {:?} {:?} {:?}",
        replay.ruleset.name,
        (replay.size, replay.mirror, &replay.scores),
        (verdict.status, verdict.winner, verdict.findings),
        verdict.problems
    )
}

/// Nothing panics, no verdict depends on where a window ends, fast and slow paths agree, and time
/// stays in proportion.
#[cfg(fuzzing)]
pub fn fuzz(bytes: &[u8]) {
    let format =
        InputFormat::of_name(&format!("log.{}", std::env::var("FORMAT").unwrap_or_default()));
    let sum =
        bytes.iter().fold(0, |sum: usize, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    audit(bytes, format);
    if sum % 64 == 0 && format.is_some() {
        assert_windows_change_nothing(bytes, format, sum % 199);
    }
    let text = String::from_utf8_lossy(bytes);
    super::formats::json::assert_fast_equals_slow(
        &Vec::from_iter(text.lines()),
        &Options::default(),
    );
    super::formats::pgn::assert_fast_equals_slow(bytes);
    if sum % 2048 == 0 && bytes.len() > 1 {
        let (start, piece) = bytes.split_at(sum / 2048 % bytes.len());
        let seconds = |len: usize| {
            let (log, started) =
                ([start, &piece.repeat(len / piece.len() + 1)].concat(), std::time::Instant::now());
            audit(&log, format);
            started.elapsed().as_secs_f64()
        };
        let (short, long) = (seconds(16 << 10), seconds(128 << 10));
        // A collection's first credit alone can take some seconds in this build.
        assert!(
            long < 10.0 || long < 32.0 * short,
            "eight times the input took {short} s, then {long} s"
        );
    }
}
