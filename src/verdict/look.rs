//! How a game is drawn, in a terminal and in a picture. Colours are CSS colours.

use super::Figure;

#[derive(Debug)]
pub struct Look {
    /// Tells this look from the others on one page. Rule sets may share it.
    pub name: &'static str,
    pub surface: Surface,
    /// For `p1` and `p2`. They must differ in shape or shade as well as in colour.
    pub men: [ManLook; 2],
    /// What stands for a side beside its player's name.
    pub emblem: Figure,
    pub key_moment: KeyMoment,
}

#[derive(Clone, Copy, Debug)]
pub enum Surface {
    /// Men stand in the cells of a grid that takes the page's colours.
    Cells,
    /// Men stand where lines cross.
    Lines {
        ground: &'static str,
        ink: &'static str,
    },
    Chequer {
        light: &'static str,
        dark: &'static str,
    },
}

#[derive(Debug)]
pub struct ManLook {
    /// The side's name in a terminal, written as its men are.
    pub legend: &'static str,
    pub tint: Tint,
    pub shape: Shape,
    pub fill: &'static str,
    pub outline: Option<&'static str>,
    /// For what is written on it.
    pub ink: &'static str,
}

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    Tile,
    /// A cell is 40 wide.
    Disc {
        radius: f32,
    },
    /// The figure's own sign, with nothing under it.
    Glyph,
}

/// A side's colour in a terminal.
#[derive(Clone, Copy, Debug)]
pub enum Tint {
    Bold,
    Inverse,
    Green,
    Cyan,
}

/// The position that best shows a game's mirror play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum KeyMoment {
    /// Stones stay where they are put, so the last position shows it all.
    End,
    /// Stones can be captured, so it is the one after the last mirrored pair.
    LastPair,
    /// Men move on, so it is the one in which the mirror broke.
    Break,
}
