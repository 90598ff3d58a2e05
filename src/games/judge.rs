//! Holds a record's claims against its replay. The same for every game.

use super::Rules;
use crate::mirror::{Forfeit, Outcome, Player};
use crate::record::{Claims, Fault, Record, clipped, quoted};
use crate::verdict::{Finding, Findings, Place, Replay, Ruleset, Status, Verdict};

#[inline]
pub fn judge<'a>(
    record: &'a Record<'a>,
    place: Place<'a>,
    mut replay: Replay,
    illegal: Option<Fault>,
    rules: &Rules,
) -> Verdict<'a> {
    let claims = &record.claims;
    // An illegal move comes before whatever stopped the reader.
    let fault = illegal.as_ref().or(record.fault.as_ref());
    let forfeit = replay.mirror.forfeit;

    let mut causes = Vec::new();
    if let Some(cause) = forfeit.and_then(|forfeit| missed_forfeit(forfeit, &replay, claims, fault))
    {
        causes.push((Finding::MissedForfeit, cause));
    }
    if let Some(fault) = fault {
        replay.scores = None;
        causes.push((Finding::Invalid, fault.cause.clone()));
    } else {
        causes.extend(
            wrongful_forfeit(&replay, claims, rules).map(|cause| (Finding::WrongfulForfeit, cause)),
        );
        causes.extend(mismatch(&replay, claims).map(|cause| (Finding::Mismatch, cause)));
    }

    let mut findings: Findings = causes.iter().map(|&(finding, _)| finding).collect();
    let run_pairs = replay.mirror.run.map_or(0, |run| run.pairs);
    if forfeit.is_some() {
        findings.insert(Finding::Forfeit);
    } else if rules.echo_pairs(replay.ruleset).is_some_and(|pairs| run_pairs >= pairs.get()) {
        findings.insert(Finding::Echo);
    }

    let (status, winner) = match replay.ending.or(claims.outcome) {
        _ if forfeit.is_some() => (Status::Forfeit, Some(Outcome::Win(Player::P1))),
        _ if fault.is_some() => (Status::Invalid, None),
        Some(outcome) => (Status::Complete, Some(outcome)),
        None => (Status::Unfinished, None),
    };
    Verdict { place, labels: &record.labels, claims, replay, status, winner, findings, causes }
}

fn missed_forfeit(
    forfeit: Forfeit,
    replay: &Replay,
    claims: &Claims,
    fault: Option<&Fault>,
) -> Option<String> {
    let last_turn = replay.mirror.turns + u32::from(fault.is_some_and(|fault| fault.is_move));
    let went_on = (last_turn > forfeit.turn)
        .then(|| format!("goes on to {}", replay.numbering.name(last_turn)));
    let misruled = claims.outcome.filter(|&outcome| outcome != Outcome::Win(Player::P1));
    let misruled = misruled.map(|outcome| format!("gives {}", replay.ruleset.outcome(outcome)));
    let faults: Vec<String> = went_on.into_iter().chain(misruled).collect();
    (!faults.is_empty()).then(|| {
        let (turn, faults) = (replay.numbering.name(forfeit.turn), faults.join(" and "));
        format!("the rule tripped on {turn} ({}), but the record {faults}", forfeit.symmetries)
    })
}

fn wrongful_forfeit(replay: &Replay, claims: &Claims, rules: &Rules) -> Option<String> {
    if replay.mirror.forfeit.is_some() || !claims.mirror_forfeit() {
        return None;
    }
    let (needed, fitted) = (rules.forfeit_pairs(replay.ruleset)?, replay.mirror.opening_pairs);
    let reason = quoted(claims.reason.as_deref()?);
    let what_happened = match replay.mirror.broke {
        Some(broke) if fitted > 0 => {
            format!(
                "the mirror ({}) broke on {}",
                broke.symmetries,
                replay.numbering.name(broke.turn)
            )
        }
        Some(broke) => format!("the reply on {} is no twin", replay.numbering.name(broke.turn)),
        None => "the opening mirror stops".to_owned(),
    };
    Some(format!(
        "the record claims a mirror forfeit ({reason}), but {what_happened}, with {fitted} of the {needed} pairs needed"
    ))
}

fn mismatch(replay: &Replay, claims: &Claims) -> Option<String> {
    let mut faults = Vec::new();
    for (player, score) in Player::BOTH.into_iter().zip(replay.scores.iter().flatten()) {
        if let Some(recorded) = &claims.scores[player.index()]
            && !score.is_spelled(recorded)
        {
            let (side, recorded) = (player.name(), clipped(recorded));
            faults.push(format!(
                "{side}'s score is recorded as {recorded}, but the board gives {score}"
            ));
        }
    }
    if let (None, Some(actual), Some(recorded)) =
        (replay.mirror.forfeit, replay.ending, claims.outcome)
        && actual != recorded
    {
        let [recorded, actual] =
            [recorded, actual].map(|outcome| Ruleset::outcome(replay.ruleset, outcome));
        faults.push(format!("the record gives {recorded}, but the board gives {actual}"));
    }
    faults.extend_from_slice(&claims.ambiguities);
    (!faults.is_empty()).then(|| faults.join("; "))
}
