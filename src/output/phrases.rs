//! The sentences about a game that the formats for people share. They hold users' text as it is, so
//! each format must still escape them.

use super::Tone;
use crate::mirror::{BreakReason, Outcome, Player, Stretch};
use crate::problem::{Finding, Problem, Severity, clipped, counted};
use crate::verdict::{Ruleset, Status, Trace, Verdict};

/// `games.jsonl:7: code: …`, as far as the problem has a place. Only a warning and a refusal show their code.
pub fn located(problem: &Problem) -> String {
    let code = matches!(problem.severity(), Severity::Warning | Severity::Refusal)
        .then(|| problem.cause.code().to_owned());
    problem
        .place()
        .into_iter()
        .chain(code)
        .chain([problem.to_string()])
        .collect::<Vec<_>>()
        .join(": ")
}

/// A message up to the clause that first names an option or a command, which a reader of the page cannot type.
pub fn without_cure(message: &str) -> &str {
    let is_an_option =
        |&at: &usize| message[at + 3..].starts_with(|it: char| it.is_ascii_lowercase());
    let options = message.match_indices(" --").map(|(at, _)| at).filter(is_an_option);
    let first = options
        .chain(["`mirror-audit ", "the command "].iter().filter_map(|words| message.find(words)))
        .min();
    let clause =
        first.and_then(|at| ["; ", ". "].iter().filter_map(|end| message[..at].rfind(end)).max());
    &message[..clause.unwrap_or(message.len())]
}

pub fn tone(finding: Finding) -> Tone {
    if finding.about().is_alarming { Tone::Alarm } else { Tone::Caution }
}

/// The game's id or, if it has none, its place in the file.
pub fn game(verdict: &Verdict) -> String {
    verdict
        .labels
        .id
        .as_deref()
        .map_or_else(|| format!("#{}", verdict.place.record), |id| clipped(id).into_owned())
}

/// `game r1-b3, Ada vs Ben`.
pub fn title(verdict: &Verdict) -> String {
    let players = verdict.labels.pairing().map_or(String::new(), |players| format!(", {players}"));
    format!("game {}{players}", game(verdict))
}

/// `Spring Open, round 1, jelmata 5×5`.
pub fn setting(verdict: &Verdict) -> String {
    setting_with(verdict, verdict.replay.ruleset.name)
}

/// The same for a list that is searched. With `jelmata` in every row, a name such as Elm or Mat would match them all.
pub fn setting_in_a_list(verdict: &Verdict) -> String {
    let is_jelmata = matches!(verdict.record.moves, crate::record::Moves::Jelmata(_));
    setting_with(verdict, if is_jelmata { "" } else { verdict.replay.ruleset.name })
}

fn setting_with(verdict: &Verdict, ruleset: &str) -> String {
    let (labels, replay) = (verdict.labels, &verdict.replay);
    let size = replay
        .size
        .filter(|_| !replay.ruleset.has_one_size)
        .map_or(String::new(), |size| format!(" {size}×{size}"));
    let event = labels.event.as_deref().map(|event| clipped(event).into_owned());
    let round = labels.round.as_deref().map(round);
    let board =
        Some(format!("{ruleset}{size}").trim_start().to_owned()).filter(|it| !it.is_empty());
    event.into_iter().chain(round).chain(board).collect::<Vec<_>>().join(", ")
}

/// `round 3`, unless the log has that word itself.
pub fn round(round: &str) -> String {
    let word = if round.to_lowercase().contains("round") { "" } else { "round " };
    format!("{word}{}", clipped(round))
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
pub fn winner(ruleset: &Ruleset, outcome: Option<Outcome>) -> &'static str {
    match outcome {
        Some(Outcome::Win(player)) => ruleset.side(player),
        Some(Outcome::Draw) => "draw",
        None => "",
    }
}

/// `Verdict: forfeit, Ada (p1) wins`.
pub fn verdict(verdict: &Verdict) -> String {
    let result = match verdict.winner {
        _ if verdict.is_void() => return "Verdict: void, by a ruling".to_owned(),
        Some(Outcome::Win(player)) => format!(", {} wins", who(verdict, player)),
        Some(Outcome::Draw) => ", a draw".to_owned(),
        None => String::new(),
    };
    format!("Verdict: {}{result}", verdict.status.name())
}

/// `recorded as a win for Ben (p2), now a win for Ada (p1), as the mirror rule tripped`.
pub fn correction(verdict: &Verdict) -> Option<String> {
    if !verdict.is_corrected() {
        return None;
    }
    let why = match verdict.status {
        _ if verdict.ruling.is_some() => "by a ruling",
        Status::Forfeit => "as the mirror rule tripped",
        Status::Unfinished => "as the forfeit is void",
        Status::Complete | Status::Invalid => "as the game ended on the board",
    };
    Some(format!(
        "recorded as {}, now {}, {why}",
        result(verdict, verdict.claims.outcome),
        final_result(verdict)
    ))
}

/// `a draw (agreed on appeal)`.
pub fn ruling(verdict: &Verdict) -> Option<String> {
    let note = verdict.ruling?.note.as_ref().map_or(String::new(), |note| format!(" ({note})"));
    Some(final_result(verdict) + &note)
}

fn final_result(verdict: &Verdict) -> String {
    match () {
        () if verdict.is_void() => "void".to_owned(),
        () if verdict.is_undecided() => "undecided".to_owned(),
        () => result(verdict, verdict.winner),
    }
}

fn result(verdict: &Verdict, outcome: Option<Outcome>) -> String {
    match outcome {
        Some(Outcome::Win(player)) => format!("a win for {}", who(verdict, player)),
        Some(Outcome::Draw) => "a draw".to_owned(),
        None => "a loss for both".to_owned(),
    }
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
        _ => {
            let causes =
                verdict.problems.iter().filter(|it| it.severity() == Severity::Finding(finding));
            causes.map(Problem::to_string).collect::<Vec<_>>().join("; ")
        }
    }
}

/// `Ben (p2) copied 11 of 15 playable twins under rotate-90, turns 2 to 36 (evidence 9.5)`.
pub fn stretch(verdict: &Verdict, stretch: &Stretch) -> String {
    let Stretch { player, symmetry, start, end, replies, evidence } = stretch;
    let (copier, copied, playable) =
        (who(verdict, *player), stretch.copied(), counted(replies.len() as u64, "playable twin"));
    format!(
        "{copier} copied {copied} of {playable} under {symmetry}, turns {start} to {end} (evidence {evidence:.1})"
    )
}

/// How far the copying went on after a forfeit, which bears on whether that was an accident.
pub fn after_forfeit(verdict: &Verdict) -> Option<String> {
    let (mirror, numbering) = (&verdict.replay.mirror, verdict.replay.numbering);
    let forfeit = mirror.forfeit?;
    Some(match mirror.opening_pairs - forfeit.turn / 2 {
        0 if mirror.turns < forfeit.turn + 2 => "no reply follows the forfeit, so the record cannot show whether the copying would have gone on".to_owned(),
        0 => "the next reply after the forfeit did not continue the mirror".to_owned(),
        more => format!("the copying went on for {} after the forfeit, to {}", counted(more.into(), "more pair"), numbering.name(2 * mirror.opening_pairs)),
    })
}

/// How long the opening mirror lasted, and what ended it.
pub fn opening(verdict: &Verdict) -> String {
    let (replay, mirror) = (&verdict.replay, &verdict.replay.mirror);
    let (copier, pairs) =
        (replay.ruleset.side(Player::P2), counted(mirror.opening_pairs.into(), "pair"));
    let Some(broke) = mirror.broke else {
        return match replay.ruleset.demands_twins {
            _ if mirror.opening_pairs == 0 => "there is no opening mirror".to_owned(),
            true => {
                format!("{pairs} of twin moves, as the variant demands")
            }
            false => format!("{copier} mirrored {pairs}, and the mirror never broke"),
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
