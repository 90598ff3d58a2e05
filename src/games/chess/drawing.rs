//! Fills a trace from chess positions, with White at the bottom.

use cozy_chess::{Color, File, Rank, Square};

use super::player;
use super::position::{Action, Position};
use super::ruleset::figure;
use crate::mirror::{Cell, Symmetries, Tracker};
use crate::verdict::{Man, Step, Trace};

pub fn note_start(trace: &mut Trace, start: &impl Position) {
    trace.axes = [
        File::ALL.iter().map(File::to_string).collect(),
        Rank::ALL.iter().rev().map(Rank::to_string).collect(),
    ];
    trace.start =
        start.all().into_iter().map(|square| (cell(square), man(start, square))).collect();
}

#[cold]
pub fn note_turn<P: Position>(
    trace: &mut Trace,
    before: &P,
    after: &P,
    name: String,
    action: Action,
    fits: Symmetries,
    tracker: &Tracker,
) {
    if trace.has_room() {
        let changed =
            Square::ALL.into_iter().filter(|&square| man(before, square) != man(after, square));
        let changes = changed.map(|square| (cell(square), man(after, square))).collect();
        trace.steps.push(Step {
            name,
            cell: Some(cell(action.landing())),
            changes,
            fits,
            surviving: tracker.opening(),
        });
    }
}

fn cell(square: Square) -> Cell {
    Cell::new(square.file() as u8, square.rank().flip() as u8)
}

fn man(position: &impl Position, square: Square) -> Option<Man> {
    let color = Color::ALL.into_iter().find(|&color| position.side(color).has(square))?;
    Some(Man { owner: player(color), figure: figure(position.piece_at(square)?) })
}
