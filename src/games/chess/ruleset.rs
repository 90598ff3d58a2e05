//! The words and look of chess and its two mirror variants.

use cozy_chess::Piece;

use crate::games::rules::ChessRules;
use crate::mirror::{Symmetries, Symmetry};
use crate::verdict::{Figure, KeyMoment, Limit, Look, ManLook, Ruleset, Shape, Surface, Tint};

impl ChessRules {
    pub fn ruleset(self) -> &'static Ruleset {
        match self {
            ChessRules::Standard => &STANDARD,
            ChessRules::Missoum => {
                &Ruleset { name: "chess-missoum", explanation: Some(MISSOUM), ..MIRRORED }
            }
            ChessRules::Howe => {
                &Ruleset { name: "chess-howe", explanation: Some(HOWE), ..MIRRORED }
            }
        }
    }
}

const MISSOUM: &str = "In Missoum's variant Black must mirror every move, and both moves of a pair are made at once. There is no check.";
const HOWE: &str = "In Howe's variant each side mirrors the other's last move and then makes a free one, so it moves twice in a row. There is no check.";

const STANDARD: Ruleset = Ruleset {
    name: "chess",
    explanation: None,
    sides: ["White", "Black"],
    symmetries: Symmetries::only(Symmetry::Horizontal),
    forfeit_pairs: Limit::OnlyIfAsked,
    echo_pairs: Limit::ByDefault(8),
    demands_twins: false,
    has_one_size: true,
    has_scores: false,

    takes_coordinates: false,
    look: &Look {
        name: "chess",
        surface: Surface::Chequer { light: "#f0dfc0", dark: "#b89168" },
        men: [WHITE, BLACK],
        emblem: figure(Piece::King),
        key_moment: KeyMoment::Break,
    },
};

const MIRRORED: Ruleset = Ruleset {
    forfeit_pairs: Limit::Never,
    echo_pairs: Limit::Never,
    demands_twins: true,
    ..STANDARD
};

const WHITE: ManLook = ManLook {
    legend: "White (KQRBNP)",
    tint: Tint::Bold,
    shape: Shape::Glyph,
    fill: "#ffffff",
    outline: Some("#16181d"),
    ink: "#16181d",
};

const BLACK: ManLook =
    ManLook { legend: "Black (kqrbnp)", tint: Tint::Cyan, fill: WHITE.ink, outline: None, ..WHITE };

pub const fn figure(piece: Piece) -> Figure {
    Figure::Piece {
        letter: b"PNBRQK"[piece as usize] as char,
        glyph: ['♟', '♞', '♝', '♜', '♛', '♚'][piece as usize],
    }
}
