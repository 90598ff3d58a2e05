//! Chess: chooses the rule set and the starting position, then replays.

mod bare_board;
mod drawing;
mod fen;
mod notation;
mod position;
mod standard;
mod standard_fast;
#[cfg(test)]
mod tests;
mod variants;

use std::fmt::Display;

use cozy_chess::Color;

use super::Rules;
use crate::mirror::{Player, Symmetry};
use crate::record::{ChessMoves, Fault, clipped, quoted};
use crate::verdict::{Numbering, Replay, Ruleset, Trace};

pub(super) fn replay(
    moves: &ChessMoves,
    rules: &Rules,
    trace: Option<&mut Trace>,
) -> (Replay, Option<Fault>) {
    let mut replay = Replay { ruleset: Ruleset::Chess, size: Some(8), ..Replay::default() };
    let fault = play(moves, rules, &mut replay, trace)
        .unwrap_or_else(|cause| Some(Fault::of_record(cause)));
    (replay, fault)
}

/// Fails if the game cannot even start.
fn play(
    moves: &ChessMoves,
    rules: &Rules,
    replay: &mut Replay,
    mut trace: Option<&mut Trace>,
) -> Result<Option<Fault>, String> {
    let (ruleset, any_rook) = match moves.variant.as_deref() {
        // Many Chess960 records have a FEN tag and nothing else to say what they are.
        None => (rules.chess, true),
        Some(name) => variant(name)?,
    };
    replay.ruleset = ruleset;
    let start = fen::start(moves.fen.as_deref(), any_rook)?;
    let skipped = 2 * (u32::from(start.fullmove_number()) - 1) + start.side_to_move() as u32;
    replay.numbering = if ruleset == Ruleset::Howe {
        Numbering::Howe { skipped }
    } else {
        Numbering::Chess { skipped }
    };
    if let Some(trace) = trace.as_deref_mut() {
        drawing::note_start(trace, &start);
    }
    let tracker = rules.tracker(ruleset, Symmetry::Horizontal.into());
    Ok(match ruleset {
        Ruleset::Missoum | Ruleset::Howe => {
            variants::replay(&start, &moves.moves, tracker, replay, trace)
        }
        _ => standard::replay(start, &moves.moves, tracker, replay, trace),
    })
}

/// The rule set that a `Variant` tag names, and whether it castles as Chess960 does.
fn variant(name: &str) -> Result<(Ruleset, bool), String> {
    let folded: String =
        name.chars().filter(|sign| sign.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    match folded.as_str() {
        "standard" | "normal" | "chess" | "fromposition" => Ok((Ruleset::Chess, false)),
        "chess960" | "fischerandom" | "fischerrandom" => Ok((Ruleset::Chess, true)),
        "missoum" => Ok((Ruleset::Missoum, true)),
        "howe" => Ok((Ruleset::Howe, true)),
        _ => Err(format!(
            "the variant {} is not supported; Standard, Chess960, Missoum and Howe are",
            quoted(name)
        )),
    }
}

fn player(color: Color) -> Player {
    Player::BOTH[color as usize]
}

#[cold]
fn refuse(numbering: Numbering, turn: u32, text: &str, cause: &dyn Display) -> Fault {
    Fault { cause: format!("{} {cause}", numbering.number(turn, &clipped(text))), is_move: true }
}
