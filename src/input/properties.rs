//! What must hold for any input. The tests and the fuzzer share these.

use std::sync::Arc;

use super::fields::Role;
use super::formats::json;
use super::source::Body;
use super::{Block, InputFormat, Options, Reader};
use crate::games::{self, Rules};
use crate::verdict::Place;

/// The line and the verdict of each game, and whether the file was read to its end, in blocks of this size.
pub fn audit(
    bytes: &[u8],
    format: Option<InputFormat>,
    block_bytes: usize,
) -> (Vec<(u64, String)>, bool) {
    audit_with(Options::default(), bytes, format, block_bytes)
}

pub fn audit_with(
    options: Options,
    bytes: &[u8],
    format: Option<InputFormat>,
    block_bytes: usize,
) -> (Vec<(u64, String)>, bool) {
    let (rules, reader) = (Rules::default(), Reader { block_bytes, ..Reader::new(None, options) });
    let mut log = reader.read(Body::of_bytes(bytes.to_vec()), format);
    let (mut block, mut rows) = (Block::default(), Vec::new());
    // Each round uses a byte or yields a game, so one more would be a reader that hangs.
    for _ in 0..20 * bytes.len() + 1000 {
        let end = log.fill(&mut block);
        block.for_each_record(|record, line, place| {
            let verdict = games::audit(record, Place { file: "-", line: 0, record: place }, &rules);

            let (replay, labels, claims) = (&verdict.replay, verdict.labels, verdict.claims);
            games::assert_twins_agree(record, &rules);
            rows.push((
                line,
                format!(
                    "{place} {labels:?} {claims:?} {} {:?} {:?} {:?}",
                    replay.ruleset.name,
                    (replay.size, replay.mirror, &replay.scores),
                    (verdict.status, verdict.winner, verdict.findings),
                    verdict.problems
                ),
            ));
        });
        if let Some(end) = end {
            return (rows, end.unreadable.is_none());
        }
    }
    panic!("the reader does not come to an end");
}

pub fn assert_json_twins_agree(
    text: &str,
    options: &Arc<Options>,
    keys: &mut json::KeyCache<Role>,
) {
    if text.starts_with('{') {
        let rewritten = Default::default();
        let fast = json::parse(text, 1, options, keys, &rewritten);
        assert_eq!(
            fast,
            json::parse_slow(rewritten.get().map_or(text, |it| it), 1, options),
            "{text}"
        );
    }
    json::assert_event_twins_agree(text, options);
    json::assert_twins_agree(text.as_bytes());
}

/// Nothing panics, no verdict depends on where blocks are cut, fast and slow twins agree, and time
/// stays in proportion.
#[cfg(fuzzing)]
pub fn fuzz(bytes: &[u8]) {
    let name = std::env::var("FORMAT").unwrap_or_default();
    let format = InputFormat::ALL.into_iter().find(|it| it.1 == name).map(|it| it.0);
    let sum =
        bytes.iter().fold(0, |sum: usize, &byte| sum.wrapping_mul(31).wrapping_add(byte.into()));
    assert_eq!(audit(bytes, format, 1 + sum % 199), audit(bytes, format, 1 << 16));
    let mut keys = json::KeyCache::default();
    String::from_utf8_lossy(bytes)
        .lines()
        .for_each(|line| assert_json_twins_agree(line, &Arc::default(), &mut keys));
    super::formats::pgn::assert_twins_agree(bytes);
    if sum % 2048 == 0 && bytes.len() > 1 {
        let (start, piece) = bytes.split_at(sum / 2048 % bytes.len());
        let seconds = |len: usize| {
            let (log, started) =
                ([start, &piece.repeat(len / piece.len() + 1)].concat(), std::time::Instant::now());
            audit(&log, format, 1 << 18);
            started.elapsed().as_secs_f64()
        };
        let (short, long) = (seconds(16 << 10), seconds(128 << 10));
        assert!(
            long < 3.0 || long < 32.0 * short,
            "eight times the input took {short} s, then {long} s"
        );
    }
}
