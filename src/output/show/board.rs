//! Draws a position as text that is still clear with no colour.

use crate::mirror::Player;
use crate::output::terminal::{Align, Palette, Tone, WIDTH};
use crate::verdict::{Figure, Man, Ruleset, Trace};

pub fn draw(ruleset: Ruleset, trace: &Trace, turns: u32, palette: Palette) -> String {
    let [columns, rows] = &trace.axes;
    let stone_width = turns.to_string().len().max(2) + 2;
    // Long numbers fill their cells, so they get a space between them where the line has room.
    let gap = usize::from(turns > 9 && (stone_width + 1) * columns.len() + 5 <= WIDTH);
    let cell_width = if ruleset.is_chess() { 2 } else { stone_width + gap };
    let label_width = 2 + rows.iter().map(String::len).max().unwrap_or(0);
    // Every cell but a stone is padded on the right, so that it lines up with the stones' numbers.
    let pad = if ruleset.is_chess() { "" } else { " " };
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
                    tone(ruleset, man.owner),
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

/// How a player's men look, and what that side is called.
pub fn legend(ruleset: Ruleset, player: Player) -> &'static str {
    let both = match ruleset {
        Ruleset::Jelmata => ["[green]", "(cyan)"],
        Ruleset::Go => ["[Black]", "(White)"],
        _ => ["White (KQRBNP)", "Black (kqrbnp)"],
    };
    both[player.index()]
}

pub fn tone(ruleset: Ruleset, player: Player) -> Tone {
    let both = match ruleset {
        Ruleset::Jelmata => [Tone::Green, Tone::Cyan],
        Ruleset::Go => [Tone::Strong, Tone::Inverse],
        _ => [Tone::Strong, Tone::Cyan],
    };
    both[player.index()]
}

fn mark(Man { owner, figure }: Man) -> String {
    let inside = |turn: u32| if turn == 0 { "+".to_owned() } else { turn.to_string() };
    match (figure, owner) {
        (Figure::Stone(turn), Player::P1) => format!("[{}]", inside(turn)),
        (Figure::Stone(turn), Player::P2) => format!("({})", inside(turn)),
        (Figure::Piece(letter), Player::P1) => letter.to_string(),
        (Figure::Piece(letter), Player::P2) => letter.to_ascii_lowercase().to_string(),
    }
}
