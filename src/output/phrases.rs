//! The sentences about a game that the formats for people share. They hold users' text as it is, so
//! each format must still escape them.

use super::Tone;
use crate::batch::Warning;
use crate::mirror::{BreakReason, Outcome, Player};
use crate::record::clipped;
use crate::verdict::{Finding, Ruleset, Trace, Verdict};

/// `1 game`, `12,345 games`.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with(['o', 'h']) => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(count))
}

/// `12,345`.
pub fn grouped(count: u64) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", grouped(count / 1000), count % 1000)
    }
}

/// `games.jsonl:7`, or only the file if no line was reached.
pub fn locate(file: &str, line: Option<u64>) -> String {
    line.map_or(file.to_owned(), |line| format!("{file}:{line}"))
}

/// `games.jsonl:7: …`, as far as the warning has a place.
pub fn warning(Warning { place, text }: &Warning) -> String {
    place.as_ref().map_or(text.clone(), |(file, line)| format!("{}: {text}", locate(file, *line)))
}

pub fn tone(finding: Finding) -> Tone {
    match finding {
        Finding::Forfeit | Finding::MissedForfeit | Finding::WrongfulForfeit => Tone::Alarm,
        Finding::Mismatch | Finding::Invalid | Finding::Echo => Tone::Caution,
    }
}

/// The game's id or, if it has none, its place in the file.
pub fn game(verdict: &Verdict) -> String {
    verdict
        .labels
        .id
        .as_deref()
        .map_or_else(|| format!("#{}", verdict.place.record), |id| clipped(id).into_owned())
}

/// `Ada vs Ben`, if either has a name.
pub fn players(verdict: &Verdict) -> Option<String> {
    let names = Player::BOTH.map(|player| verdict.labels.player(player));
    let [p1, p2] = names.map(|name| clipped(name.unwrap_or("?")));
    (names != [None, None]).then(|| format!("{p1} vs {p2}"))
}

/// `game r1-b3, Ada vs Ben`.
pub fn title(verdict: &Verdict) -> String {
    let players = players(verdict).map_or(String::new(), |players| format!(", {players}"));
    format!("game {}{players}", game(verdict))
}

/// `Spring Open, round 1, jelmata 5×5`.
pub fn setting(verdict: &Verdict) -> String {
    let (labels, replay) = (verdict.labels, &verdict.replay);
    let size = replay
        .size
        .filter(|_| !replay.ruleset.is_chess())
        .map_or(String::new(), |size| format!(" {size}×{size}"));
    let event = labels.event.as_deref().map(|event| clipped(event).into_owned());
    let round = labels.round.as_deref().map(|round| format!("round {}", clipped(round)));
    event
        .into_iter()
        .chain(round)
        .chain([replay.ruleset.name().to_owned() + &size])
        .collect::<Vec<_>>()
        .join(", ")
}

/// `Ben (p2)`, or only the side.
pub fn who(verdict: &Verdict, player: Player) -> String {
    let side = verdict.replay.ruleset.side(player);
    verdict
        .labels
        .player(player)
        .map_or(side.to_owned(), |name| format!("{} ({side})", clipped(name)))
}

/// `p1`, `White` or `draw`.
pub fn winner(ruleset: Ruleset, outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win(player)) => ruleset.side(player),
        Some(Outcome::Draw) => "draw",
        None => "",
    }
}

/// `Verdict: forfeit, Ada (p1) wins`.
pub fn verdict(verdict: &Verdict) -> String {
    let result = match verdict.winner {
        Some(Outcome::Win(player)) => format!(", {} wins", who(verdict, player)),
        Some(Outcome::Draw) => ", a draw".to_owned(),
        None => String::new(),
    };
    format!("Verdict: {}{result}", verdict.status.name())
}

/// A finding's name and its cause: `echo: Ben (p2) copied…`.
pub fn finding(verdict: &Verdict, finding: Finding) -> String {
    format!("{}: {}", finding.name(), cause(verdict, finding))
}

/// Why the game has a finding.
pub fn cause(verdict: &Verdict, finding: Finding) -> String {
    let (mirror, numbering) = (&verdict.replay.mirror, verdict.replay.numbering);
    match (finding, mirror.forfeit, mirror.run) {
        (Finding::Forfeit, Some(forfeit), _) => {
            let (copier, pairs) =
                (who(verdict, Player::P2), counted((forfeit.turn / 2).into(), "pair"));
            format!(
                "{copier} mirrored {pairs} under {} and forfeits on {}",
                forfeit.symmetries,
                numbering.name(forfeit.turn)
            )
        }
        (Finding::Echo, _, Some(run)) => {
            let (copier, pairs) = (who(verdict, run.copier), counted(run.pairs.into(), "pair"));
            format!(
                "{copier} copied {pairs} in a row under {}, from {}",
                run.symmetries,
                numbering.name(run.start)
            )
        }
        _ => verdict
            .causes
            .iter()
            .filter(|(it, _)| *it == finding)
            .map(|(_, cause)| cause.as_str())
            .collect(),
    }
}

/// How long the opening mirror lasted, and what ended it.
pub fn opening(verdict: &Verdict) -> String {
    let (replay, mirror) = (&verdict.replay, &verdict.replay.mirror);
    let (copier, pairs) =
        (replay.ruleset.side(Player::P2), counted(mirror.opening_pairs.into(), "pair"));
    let Some(broke) = mirror.broke else {
        return match replay.ruleset {
            _ if mirror.opening_pairs == 0 => "there is no opening mirror".to_owned(),
            Ruleset::Missoum | Ruleset::Howe => {
                format!("{pairs} of twin moves, as the variant demands")
            }
            _ => format!("{copier} mirrored {pairs}, and the mirror never broke"),
        };
    };
    let turn = replay.numbering.name(broke.turn);
    let ending = match (&replay.obstacle, broke.reason) {
        (Some(obstacle), _) => obstacle.clone(),
        (None, BreakReason::Choice) => {
            format!("on {turn} {copier} chose another move, though a twin was playable")
        }
        (None, _) => format!("on {turn} no twin was playable"),
    };
    if mirror.opening_pairs == 0 { ending } else { format!("{copier} mirrored {pairs}; {ending}") }
}

/// The move that would have kept the opening mirror, unless [`opening`] names it.
pub fn missed_twin(verdict: &Verdict, trace: &Trace) -> Option<String> {
    let broke = verdict.replay.mirror.broke.filter(|_| verdict.replay.obstacle.is_none())?;
    let state = if broke.reason == BreakReason::Choice { "" } else { ", where a stone stood" };
    let twins = trace.twins_at_break.join(" or ");
    (!twins.is_empty()).then(|| format!("the twin would have been {twins}{state}"))
}
