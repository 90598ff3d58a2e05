//! What the script copies into an opened game: the men, and the key to the board.

use maud::{Markup, html};

use crate::mirror::Player;
use crate::output::svg::{self, ACCENT};
use crate::verdict::{Figure, Look, Man, Ruleset, Surface};

/// One man of each side of each game, and the frame round the latest move.
pub fn men(mut looks: Vec<&Look>) -> Markup {
    looks.sort_by_key(|look| look.name);
    looks.dedup_by_key(|look| look.name);
    html! {
        svg width="0" height="0" aria-hidden="true" {
            defs {
                @for look in looks {
                    @for player in Player::BOTH {
                        g id=(man_id(look, player)) { (svg::standing_man(look, Man { owner: player, figure: look.emblem }, false)) }
                    }
                }
                rect #latest x="-19.5" y="-19.5" width="39" height="39" rx="5" fill="none" stroke="#f76707" stroke-width="3" {}
            }
        }
    }
}

/// The key to a rule set's boards. The script drops a line if its `data-if` selects nothing in the game.
pub fn key(ruleset: &Ruleset) -> Markup {
    let look = ruleset.look;
    let stone = |is_pale| {
        svg::standing_man(look, Man { owner: Player::P1, figure: Figure::Stone(7) }, is_pale)
    };
    let mark = |shape: Markup| {
        icon(look, html! { g.guides fill="none" stroke=(ACCENT) stroke-width="3" { (shape) } })
    };
    html! {
        template id={"key-"(ruleset.name)} {
            ul.key aria-label="Key to the board" {
                @for player in Player::BOTH { li { (emblem(look, player)) (ruleset.side(player)) } }
                @if matches!(look.emblem, Figure::Stone(_)) {
                    li { (icon(look, stone(false))) "played on turn 7" }
                    li data-if=".pales" { (icon(look, stone(true))) "pale: outside the marked turns" }
                }
                li { (icon(look, html! { use href="#latest" transform="scale(.85)" {} })) "the latest move" }
                li data-if=".pairs path" { (mark(html! { path d="M-16 12Q-4 -6 16 -12" {} })) "joins a move to its twin" }
                li data-if=".axis" { (mark(html! { path d="M0 -18V18" stroke-dasharray="7 5" {} })) "the mirror's axis" }
                li data-if=".centre" {
                    (mark(html! { circle r="16" stroke-dasharray="7 5" {} circle r="2" {} })) "the centre of the rotation"
                }
                li data-if=".skips circle" {
                    (mark(html! { circle r="16" stroke-dasharray="4 3" {} })) "a reply that skipped a playable twin"
                }
            }
        }
    }
}

/// A side's man, to stand beside a word.
pub fn emblem(look: &Look, player: Player) -> Markup {
    icon(look, html! { use href={"#"(man_id(look, player))} {} })
}

fn icon(look: &Look, drawing: Markup) -> Markup {
    html! { svg.icon data-surface=(surface(look)) viewBox="-20 -20 40 40" aria-hidden="true" { (drawing) } }
}

fn man_id(look: &Look, player: Player) -> String {
    format!("{}-{}", look.name, player.name())
}

/// The surface's name in the style sheets.
pub fn surface(look: &Look) -> &'static str {
    match look.surface {
        Surface::Cells => "cells",
        Surface::Lines { .. } => "lines",
        Surface::Chequer { .. } => "chequer",
    }
}
