//! Holds a record's claims against its replay. The same for every game.

use super::rules::Rules;
use crate::mirror::{Forfeit, Outcome, Player};
use crate::problem::{Cause, Finding, Findings, Problem, Public, Severity, clipped, quoted};
use crate::record::{Claims, Endings, Moves, Record, published_label};
use crate::verdict::{Place, Replay, Status, Verdict};

#[inline]
pub fn judge<'a>(
    record: &'a Record<'a>,
    place: Place<'a>,
    mut replay: Replay,
    illegal: Option<Problem>,
    rules: &Rules,
) -> Verdict<'a> {
    let claims = &record.claims;
    // An illegal move comes before whatever stopped the reader.
    let fault = illegal.as_ref().or(record.problems.fault());
    let forfeit = replay.mirror.forfeit;

    let mut problems = Vec::new();
    if let Some(forfeit) = forfeit {
        problems.extend(missed_forfeit(forfeit, &replay, record, fault).map(Problem::from));
    }
    let ending = replay.ending.filter(|&ending| !is_overruled(ending, record));
    if let Some(fault) = fault {
        replay.scores = None;
        problems
            .push(record.move_lines.map_or_else(|| fault.clone(), |it| it.locate(fault.clone())));
    } else {
        if forfeit.is_none() && record.claims_a_mirror_forfeit() {
            problems.extend(wrongful_forfeit(&replay, claims, rules).map(Problem::from));
        }
        add_mismatches(&replay, ending, record, &mut problems);
        problems.extend(unexplained(&replay, record, rules).map(Problem::from));
    }

    let finding = |problem: &Problem| match problem.severity() {
        Severity::Finding(finding) => Some(finding),
        _ => None,
    };
    let mut findings: Findings = problems.iter().filter_map(finding).collect();
    let run_pairs = replay.mirror.run.map_or(0, |run| run.pairs);
    if forfeit.is_some() {
        findings.insert(Finding::Forfeit);
    } else if rules.echo_pairs(replay.ruleset).is_some_and(|pairs| run_pairs >= pairs.get()) {
        findings.insert(Finding::Echo);
    }

    let is_void = findings.contains(Finding::WrongfulForfeit) && replay.mirror.broke.is_some();
    let (status, winner) = match ending.or(claims.outcome) {
        _ if forfeit.is_some() => (Status::Forfeit, Some(Outcome::Win(Player::P1))),
        _ if fault.is_some() => (Status::Invalid, claims.outcome),
        _ if is_void && ending.is_none() => (Status::Unfinished, None),
        Some(outcome) => (Status::Complete, Some(outcome)),
        None if claims.no_winner => (Status::Complete, None),
        None => (Status::Unfinished, None),
    };
    Verdict {
        place,
        record,
        labels: &record.labels,
        claims,
        replay,
        status,
        winner,
        findings,
        problems,
        ruling: None,
    }
}

/// Whether a full Jelmata board yields to a forfeit of another kind, such as a loss on time.
#[inline]
fn is_overruled(ending: Outcome, record: &Record) -> bool {
    let claims = &record.claims;
    claims.has_result()
        && claims.outcome != Some(ending)
        && matches!(record.moves, Moves::Jelmata(_))
        && matches!(record.endings(), it if (it.time || it.other_forfeit) && !it.claims_a_mirror_forfeit)
}

/// A Jelmata game that ends just as a forfeit would, although the rule did not trip and the record names no ending.
#[inline]
fn unexplained(replay: &Replay, record: &Record, rules: &Rules) -> Option<Cause> {
    let turn = rules.forfeit_pairs(replay.ruleset)?.get().saturating_mul(2);
    let looks_like_a_forfeit = replay.mirror.turns == turn
        && replay.ending.is_none()
        && record.claims.outcome == Some(Outcome::Win(Player::P1))
        && matches!(record.moves, Moves::Jelmata(_));
    (looks_like_a_forfeit
        && replay.mirror.forfeit.is_none()
        && record.endings() == Endings::default())
    .then(|| Cause::Unexplained { turn, has_a_reason: record.claims.reason.is_some() })
}

fn missed_forfeit(
    forfeit: Forfeit,
    replay: &Replay,
    record: &Record,
    fault: Option<&Problem>,
) -> Option<Cause> {
    let name = |turn: u32| Public::new(replay.numbering.name(turn));
    let last_turn = replay.mirror.turns + u32::from(fault.is_some_and(Problem::is_a_further_move));
    let last_turn = (last_turn > forfeit.turn).then(|| name(last_turn));
    let undone =
        record.claims.is_forfeit_undone.then(|| Public::new("an undo that takes the forfeit back"));
    let result = undone
        .or_else(|| other_result(replay, &record.claims, Outcome::Win(Player::P1)))
        .or_else(|| {
            let endings = last_turn.is_none().then(|| record.endings()).filter(|it| !it.mirror)?;
            let on_time = endings.time.then_some("a loss on time, and no forfeit");
            on_time
                .or(endings.resignation.then_some("a resignation, and no forfeit"))
                .map(Public::new)
        });
    (last_turn.is_some() || result.is_some()).then(|| Cause::MissedForfeit {
        turn: name(forfeit.turn),
        symmetries: forfeit.symmetries,
        last_turn,
        result,
    })
}

/// The recorded result in words, if there is one and it is not `due`.
#[inline]
fn other_result(replay: &Replay, claims: &Claims, due: Outcome) -> Option<Public> {
    match claims.outcome {
        Some(recorded) => (recorded != due).then(|| Public::new(replay.ruleset.outcome(recorded))),
        None => claims.no_winner.then(|| Public::new("no winner")),
    }
}

fn quoted_reason(claims: &Claims) -> Option<Public> {
    Some(Public::new(quoted(&published_label(claims.reason.as_deref()?))))
}

fn wrongful_forfeit(replay: &Replay, claims: &Claims, rules: &Rules) -> Option<Cause> {
    Some(Cause::WrongfulForfeit {
        reason: claims.symmetries.map(Public::new).or_else(|| quoted_reason(claims))?,
        broke: replay
            .mirror
            .broke
            .map(|it| (it.symmetries, Public::new(replay.numbering.name(it.turn)))),
        fitted: replay.mirror.opening_pairs,
        needed: rules.forfeit_pairs(replay.ruleset)?.get(),
    })
}

#[inline]
fn add_mismatches(
    replay: &Replay,
    ending: Option<Outcome>,
    record: &Record,
    problems: &mut Vec<Problem>,
) {
    let claims = &record.claims;
    for (player, score) in Player::BOTH.into_iter().zip(replay.scores.iter().flatten()) {
        if let Some(recorded) = &claims.scores[player.index()]
            && !score.is_spelled(recorded)
        {
            let (recorded, actual) = (Public::new(clipped(recorded)), Public::new(score));
            problems.push(Cause::WrongScore { side: player.name(), recorded, actual }.into());
        }
    }
    if let Some(Forfeit { turn, symmetries }) = replay.mirror.forfeit {
        let other_symmetries = claims.symmetries.filter(|&claimed| claimed & symmetries != claimed);
        problems.extend(
            other_symmetries
                .map(|recorded| Cause::WrongSymmetry { recorded, actual: symmetries }.into()),
        );
        let other_turn = claims.turn.filter(|&claimed| claimed != turn);
        problems.extend(
            other_turn.map(|recorded| Cause::WrongForfeitTurn { recorded, actual: turn }.into()),
        );
    } else if let Some(actual) = ending
        && let Some(recorded) = other_result(replay, claims, actual)
    {
        // Only in Jelmata can a reason stand against the board.
        let is_unknown =
            matches!(record.moves, Moves::Jelmata(_)) && record.endings() == Endings::default();
        let reason = quoted_reason(claims).filter(|_| is_unknown);
        let actual = Public::new(replay.ruleset.outcome(actual));
        problems.push(Cause::WrongResult { recorded, actual, reason }.into());
    }
    for ambiguity in record.problems.of(Severity::Finding(Finding::Mismatch)) {
        problems.push(ambiguity.clone());
    }
}
