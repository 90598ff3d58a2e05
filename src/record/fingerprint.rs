//! Knows a game by what its record says, wherever it stands and however it is laid out.
//!
//! Baselines store these, so what goes into one is fixed for good. `docs/ci.md` describes it.

use xxhash_rust::xxh3::xxh3_128;

use super::{GoAction, Moves, Record, names};
use crate::mirror::{Cell, Outcome, Player};

/// The parts of a record, each followed by a byte that no text holds.
struct Parts(Vec<u8>);

impl Record<'_> {
    pub fn fingerprint(&self) -> u128 {
        let (labels, claims, mut parts) = (&self.labels, &self.claims, Parts(Vec::new()));
        let [p1, p2] = self.recorded_players.as_deref().unwrap_or(&labels.players);
        for text in [
            &labels.id,
            &labels.event,
            &labels.round,
            p1,
            p2,
            &claims.scores[0],
            &claims.scores[1],
            &claims.reason,
        ] {
            parts.add(text.as_deref().unwrap_or_default());
        }
        parts.add(claims.outcome.map_or(if claims.no_winner { "none" } else { "" }, Outcome::name));
        match &self.moves {
            Moves::Jelmata(moves) => {
                parts.add(&format!("jelmata{}", moves.size.unwrap_or(0)));
                moves
                    .points
                    .iter()
                    .for_each(|point| parts.add(&format!("{},{}", point.x, point.y)));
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
        // What could not be read, or has no single meaning, is known by the words of the record's text.
        if self.problems.has_a_finding() {
            let words = self.source.split(|byte| byte.is_ascii() && !byte.is_ascii_alphanumeric());
            words.filter(|word| !word.is_empty()).for_each(|word| parts.add_bytes(word));
        }
        xxh3_128(&parts.0)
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
