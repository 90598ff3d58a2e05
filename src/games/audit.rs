//! The way from a record to its game's replay.

use super::rules::Rules;
use super::{chess, go, jelmata, judge};
use crate::mirror::Sieve;
use crate::problem::{Finding, Problem};
use crate::record::{JelmataMoves, Moves, Record};
use crate::verdict::{Place, Replay, Screening, Trace, Verdict};

/// Replays a record and judges its claims.
#[inline]
pub fn audit<'a>(record: &'a Record<'a>, place: Place<'a>, rules: &Rules) -> Verdict<'a> {
    let (replay, illegal) = replay(record, rules, None);
    let mut verdict = judge::judge(record, place, replay, illegal, rules);
    if let Some(sieve) = rules.sieve {
        verdict.replay.screening = screen(&verdict, sieve);
    }
    verdict
}

#[inline(never)]
fn screen(verdict: &Verdict, sieve: Sieve) -> Screening {
    let is_fit = verdict.replay.mirror.turns > 0 && !verdict.findings.contains(Finding::Invalid);
    match (&verdict.record.moves, verdict.replay.size.filter(|_| is_fit)) {
        (Moves::Chess(_), _) => Screening::NotCovered,
        (_, None) => Screening::NotDone,
        (Moves::Jelmata(moves), Some(size)) => {
            Screening::Flagged(jelmata::screen(moves, size, sieve))
        }
        (Moves::Go(moves), Some(size)) => Screening::Flagged(go::screen(moves, size, sieve)),
    }
}

/// Whether a Jelmata record would trip the rule if its numbers were counted from 1.
#[cold]
pub fn forfeits_counted_from_one(record: &Record, rules: &Rules) -> bool {
    let Moves::Jelmata(moves) = &record.moves else { return false };
    let points = moves.points.iter().map(|&point| moves.spelling.shifted(point, -1)).collect();
    jelmata::replay(&JelmataMoves { points, ..*moves }, rules, None).0.mirror.forfeit.is_some()
}

/// The turn on which the rule trips in Jelmata.
pub fn jelmata_forfeit_turn(rules: &Rules) -> usize {
    2 * rules.pairs.unwrap_or(jelmata::Game::FORFEIT_PAIRS).get() as usize
}

/// The turn on which a record's moves trip the rule, if they do.
pub fn forfeit_turn(record: &Record, rules: &Rules) -> Option<u32> {
    replay(record, rules, None).0.mirror.forfeit.map(|forfeit| forfeit.turn)
}

/// Replays a record again, keeping every turn for drawing.
pub fn trace(record: &Record, rules: &Rules) -> Trace {
    let mut trace = Trace::default();
    replay(record, rules, Some(&mut trace));
    trace
}

/// What the legal moves show, and the fault that ended them, if one did.
#[inline]
fn replay(record: &Record, rules: &Rules, trace: Option<&mut Trace>) -> (Replay, Option<Problem>) {
    match &record.moves {
        Moves::Jelmata(moves) => jelmata::replay(moves, rules, trace),
        Moves::Chess(moves) => chess::replay(moves, rules, trace),
        Moves::Go(moves) => go::replay(moves, rules, trace),
    }
}

/// A traced replay takes the slow paths, and a bare one the fast.
#[cfg(any(test, fuzzing))]
pub fn assert_fast_equals_slow(record: &Record, rules: &Rules) {
    let [fast, slow] = [None, Some(&mut Trace::default())].map(|trace| {
        let (replay, fault) = replay(record, rules, trace);
        (
            replay.mirror,
            replay.ending,
            replay.scores,
            replay.last_symmetric_turn,
            replay.digest,
            fault,
        )
    });
    assert_eq!(fast, slow);
}
