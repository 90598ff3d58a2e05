//! Jelmata's words and look.

use super::Game;
use crate::mirror::Symmetries;
use crate::verdict::{Figure, KeyMoment, Limit, Look, ManLook, Ruleset, Shape, Surface, Tint};

pub static JELMATA: Ruleset = Ruleset {
    name: "jelmata",
    explanation: None,
    sides: ["p1", "p2"],
    symmetries: Symmetries::ALL,
    forfeit_pairs: Limit::ByDefault(Game::FORFEIT_PAIRS.get()),
    echo_pairs: Limit::ByDefault(5),
    demands_twins: false,
    has_one_size: false,
    has_scores: true,

    takes_coordinates: true,
    look: &Look {
        name: "jelmata",
        surface: Surface::Cells,
        men: [GREEN, CYAN],
        emblem: Figure::Stone(0),
        key_moment: KeyMoment::End,
    },
};

const GREEN: ManLook = ManLook {
    legend: "[green]",
    tint: Tint::Green,
    shape: Shape::Tile,
    fill: "#1e7d3a",
    outline: None,
    ink: "#ffffff",
};

const CYAN: ManLook = ManLook {
    legend: "(cyan)",
    tint: Tint::Cyan,
    shape: Shape::Disc { radius: 16.5 },
    fill: "#5fdcf0",
    outline: Some("#0b7285"),
    ink: "#06323a",
};
