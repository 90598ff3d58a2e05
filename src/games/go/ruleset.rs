//! Go's words and look.

use crate::mirror::Symmetries;
use crate::verdict::{Figure, KeyMoment, Limit, Look, ManLook, Ruleset, Shape, Surface, Tint};

pub static GO: Ruleset = Ruleset {
    name: "go",
    explanation: None,
    sides: ["Black", "White"],
    symmetries: Symmetries::ALL,
    forfeit_pairs: Limit::OnlyIfAsked,
    echo_pairs: Limit::ByDefault(8),
    demands_twins: false,
    has_one_size: false,
    has_scores: false,

    takes_coordinates: false,
    look: &Look {
        name: "go",
        surface: Surface::Lines { ground: "#e6c47c", ink: "#5c4718" },
        men: [BLACK, WHITE],
        emblem: Figure::Stone(0),
        key_moment: KeyMoment::LastPair,
    },
};

const BLACK: ManLook = ManLook {
    legend: "[Black]",
    tint: Tint::Bold,
    shape: Shape::Disc { radius: 18.5 },
    fill: "#16181d",
    outline: Some("#16181d"),
    ink: "#ffffff",
};

const WHITE: ManLook =
    ManLook { legend: "(White)", tint: Tint::Inverse, fill: BLACK.ink, ink: BLACK.fill, ..BLACK };
