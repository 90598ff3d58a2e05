//! Chess: chooses the rules and the starting position, then replays.
//!
//! `notation` reads a move as it is written, and `position` finds the one move that it means.
//! `standard` replays standard chess on cozy-chess's board, with `standard_fast` as its fast version, and
//! `variants` replays Missoum's and Howe's games.

mod bare_board;
mod drawing;
mod fen;
mod notation;
mod position;
mod ruleset;
mod standard;
mod standard_fast;
#[cfg(test)]
mod tests;
mod variants;

use cozy_chess::Color;

use super::rules::{ChessRules, Rules};
use crate::mirror::Player;
use crate::problem::chess::Refusal;
use crate::problem::{Cause, Problem, Public, clipped, quoted};
use crate::record::ChessMoves;
use crate::verdict::{Numbering, Replay, Trace};

pub(super) fn replay(
    moves: &ChessMoves,
    rules: &Rules,
    trace: Option<&mut Trace>,
) -> (Replay, Option<Problem>) {
    let mut replay = Replay::new(ChessRules::Standard.ruleset(), Some(8));
    let fault = play(moves, rules, &mut replay, trace).unwrap_or_else(|cause| Some(cause.into()));
    (replay, fault)
}

/// Fails if the game cannot even start.
fn play(
    moves: &ChessMoves,
    rules: &Rules,
    replay: &mut Replay,
    mut trace: Option<&mut Trace>,
) -> Result<Option<Problem>, Cause> {
    let (chess_rules, any_rook) = match moves.variant.as_deref() {
        // Many Chess960 records have a FEN tag and nothing else to say what they are.
        None => (rules.chess, true),
        Some(name) => variant(name)?,
    };
    replay.ruleset = chess_rules.ruleset();
    let start = fen::start(moves.fen.as_deref(), any_rook)?;
    replay.digest = start.hash().into();
    let skipped = 2 * (u32::from(start.fullmove_number()) - 1) + start.side_to_move() as u32;
    replay.numbering = if chess_rules == ChessRules::Howe {
        Numbering::DoubleMoves { skipped }
    } else {
        Numbering::Moves { skipped }
    };
    if let Some(trace) = trace.as_deref_mut() {
        drawing::note_start(trace, &start);
    }
    let tracker = rules.tracker(replay.ruleset);
    Ok(match chess_rules {
        ChessRules::Missoum | ChessRules::Howe => {
            variants::replay(&start, &moves.moves, tracker, replay, trace)
        }
        ChessRules::Standard => standard::replay(start, &moves.moves, tracker, replay, trace),
    })
}

/// The rule set that a `Variant` tag names, and whether it castles as Chess960 does.
fn variant(name: &str) -> Result<(ChessRules, bool), Cause> {
    let folded: String =
        name.chars().filter(|sign| sign.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    match folded.as_str() {
        "standard" | "normal" | "chess" | "classical" => Ok((ChessRules::Standard, false)),
        "fromposition" | "chess960" | "fischerandom" | "fischerrandom" => {
            Ok((ChessRules::Standard, true))
        }
        "missoum" => Ok((ChessRules::Missoum, true)),
        "howe" => Ok((ChessRules::Howe, true)),
        _ => Err(Cause::UnknownVariant { written: quoted(name) }),
    }
}

fn player(color: Color) -> Player {
    Player::BOTH[color as usize]
}

#[cold]
fn refuse(numbering: Numbering, turn: u32, text: &str, refusal: Refusal) -> Problem {
    let cause = match refusal {
        Refusal::NotUnderstood => Cause::UnreadChessMove {
            number: Public::new(numbering.number(turn, "")),
            written: clipped(text).into(),
        },
        _ => Cause::IllegalChessMove {
            numbered: Public::new(numbering.number(turn, &clipped(text))),
            refusal,
        },
    };
    cause.into()
}
