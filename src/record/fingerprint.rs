//! Knows a game by what its record says, wherever it stands and however it is laid out.
//!
//! Baselines store fingerprints, so a change to what goes into one needs a new version of their format.

use xxhash_rust::xxh3::Xxh3;

use super::{GoAction, Moves, Record, names};
use crate::mirror::{Cell, Outcome, Player};

/// Hashes the parts of a record, each followed by a byte that no text holds.
struct Parts(Xxh3);

impl Record<'_> {
    pub fn fingerprint(&self) -> u128 {
        let mut parts = Parts(Xxh3::new());
        for text in [&self.labels.id].into_iter().chain(self.players_before_aliases()) {
            parts.add(text.as_deref().unwrap_or_default());
        }
        let no_outcome = if self.claims.no_winner { "none" } else { "" };
        parts.add(self.claims.outcome.map_or(no_outcome, Outcome::name));
        parts.add_moves(&self.moves);
        // What could not be read is in none of those parts, so the text itself must stand for it.
        if self.problems.has_a_finding() {
            let source = String::from_utf8_lossy(&self.source);
            let words = source.split(|sign: char| sign.is_ascii() && !sign.is_ascii_alphanumeric());
            words.filter(|word| !word.is_empty()).for_each(|word| parts.add(word));
        }
        parts.0.digest128()
    }
}

impl Parts {
    /// White space does not count, as it changes with line ends and indents.
    fn add(&mut self, text: &str) {
        names::composed(text).split_whitespace().for_each(|word| self.0.update(word.as_bytes()));
        self.0.update(&[0xff]);
    }

    fn add_moves(&mut self, moves: &Moves) {
        match moves {
            Moves::Jelmata(moves) => {
                let size = moves.size.unwrap_or(0);
                self.add(&format!("jelmata{size}"));
                let is_upward = moves.spelling.coordinates.upward;
                for point in &moves.points {
                    let y = if is_upward { i16::from(size) - 1 - point.y } else { point.y };
                    self.add(&format!("{},{y}", point.x));
                }
            }
            Moves::Chess(moves) => {
                let [variant, fen] =
                    [&moves.variant, &moves.fen].map(|tag| tag.as_deref().unwrap_or_default());
                ["chess", variant, fen].iter().chain(&moves.moves).for_each(|text| self.add(text));
            }
            Moves::Go(moves) => {
                self.add(&format!("go{}", moves.size.unwrap_or(0)));
                moves.actions.iter().for_each(|&action| self.add(&go_action(action)));
            }
        }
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
