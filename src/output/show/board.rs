//! Draws a position as text that is still clear with no colour.

use crate::mirror::Player;
use crate::output::terminal::{Align, Palette, Tone, WIDTH};
use crate::verdict::{Figure, Look, Man, Tint, Trace};

pub fn draw(look: &Look, trace: &Trace, turns: u32, palette: Palette) -> String {
    let [columns, rows] = &trace.axes;
    let has_pieces = matches!(look.emblem, Figure::Piece { .. });
    let stone_width = turns.to_string().len().max(2) + 2;
    // Long numbers fill their cells, so they get a space between them where the line has room.
    let gap = usize::from(turns > 9 && (stone_width + 1) * columns.len() + 5 <= WIDTH);
    let cell_width = if has_pieces { 2 } else { stone_width + gap };
    let label_width = 2 + rows.iter().map(String::len).max().unwrap_or(0);
    // Every cell but a stone is padded on the right, so that it lines up with the stones' numbers.
    let pad = if has_pieces { "" } else { " " };
    let mut text = " ".repeat(label_width + 1);
    for name in columns {
        palette.cell(&mut text, Tone::Faint, name, Align::Right, cell_width - pad.len());
        text += pad;
    }
    for (name, men) in rows.iter().zip(trace.position(turns)) {
        text.truncate(text.trim_end_matches(' ').len());
        text += "\n";
        palette.cell(&mut text, Tone::Faint, name, Align::Right, label_width);
        text += " ";
        for man in men {
            match man {
                Some(man) => palette.cell(
                    &mut text,
                    tone(look, man.owner),
                    &mark(man),
                    Align::Right,
                    cell_width,
                ),
                None => {
                    palette.cell(&mut text, Tone::Faint, "·", Align::Right, cell_width - pad.len());
                    text += pad;
                }
            }
        }
    }
    text.trim_end_matches(' ').to_owned() + "\n"
}

pub fn tone(look: &Look, player: Player) -> Tone {
    match look.men[player.index()].tint {
        Tint::Bold => Tone::Strong,
        Tint::Inverse => Tone::Inverse,
        Tint::Green => Tone::Green,
        Tint::Cyan => Tone::Cyan,
    }
}

fn mark(Man { owner, figure }: Man) -> String {
    let inside = |turn: u32| if turn == 0 { "+".to_owned() } else { turn.to_string() };
    match (figure, owner) {
        (Figure::Stone(turn), Player::P1) => format!("[{}]", inside(turn)),
        (Figure::Stone(turn), Player::P2) => format!("({})", inside(turn)),
        (Figure::Piece { letter, .. }, Player::P1) => letter.to_string(),
        (Figure::Piece { letter, .. }, Player::P2) => letter.to_ascii_lowercase().to_string(),
    }
}
