//! Draws boards as SVG, for `show` and for the HTML page.
//!
//! Colours are attributes, so that any viewer shows them. The page overrides some by class.

use maud::{Markup, html};

use super::focus::{Focus, after};
use super::phrases;
use super::terminal::{fit, safe, wrap};
use crate::mirror::{Cell, Player, Symmetry};
use crate::problem::{Finding, without_addresses};
use crate::verdict::{Figure, KeyMoment, Look, Man, ManLook, Shape, Surface, Trace, Verdict};

pub const CELL: u32 = 40;
/// Room for the names of the rows and columns.
const MARGIN: u32 = 30;
pub const ACCENT: &str = "#c2255c";
const GROUND: &str = "#f3f5f7";
const INK: &str = "#1c2430";
const SOFT: &str = "#5b6675";

/// The width and height of a board with its margins.
pub fn extent(trace: &Trace) -> u32 {
    u32::from(trace.size()) * CELL + 2 * MARGIN
}

/// A whole picture: the players, the board, the verdict and any unusual rules that it was reached with.
pub fn picture(verdict: &Verdict, trace: &Trace, options: &str) -> String {
    let (look, mut focus, extent) =
        (verdict.replay.ruleset.look, Focus::new(verdict, trace), extent(trace));
    // The stones that follow a missed forfeit would hide the mirror.
    if let Some(forfeit) = verdict
        .replay
        .mirror
        .forfeit
        .filter(|it| it.turn < focus.turns && look.key_moment == KeyMoment::End)
    {
        (focus.turns, focus.moment) = (forfeit.turn, "at the forfeit");
    }
    let width = extent.max(460);
    let columns = (width as usize - 40) * 10 / 76;
    let mut notes = vec![phrases::verdict(verdict)];
    notes.extend(
        verdict
            .findings
            .iter()
            .map(|it| phrases::without_cure(&phrases::finding(verdict, it)).to_owned()),
    );
    let shows_a_run =
        [Finding::Forfeit, Finding::Echo].iter().any(|&it| verdict.findings.contains(it));
    if look.key_moment == KeyMoment::Break
        || (!shows_a_run && verdict.replay.screening.stretches().is_empty())
    {
        notes.push(phrases::opening(verdict));
        notes.extend(phrases::missed_twin(verdict, trace));
    }
    notes.extend(phrases::after_forfeit(verdict));
    notes.extend(
        verdict
            .replay
            .screening
            .stretches()
            .iter()
            .map(|it| format!("worth a look: {}", phrases::stretch(verdict, it))),
    );
    notes.extend((!focus.skips.is_empty()).then(|| {
        "A line joins each copy to its move. A dashed ring marks a skipped twin's reply.".to_owned()
    }));
    let when = if focus.turns < verdict.replay.mirror.turns { " at the record's end" } else { "" };
    notes.extend(verdict.replay.scores.iter().map(|[p1, p2]| format!("scores{when}: {p1} : {p2}")));
    notes.extend(verdict.replay.ruleset.explanation.map(str::to_owned));
    notes.extend(phrases::ruling(verdict).map(|ruling| format!("ruling: {ruling}")));
    let small_print = notes.len();
    notes.push(format!("The board {}, {}.", focus.moment, after(verdict, trace, focus.turns)));
    notes.extend((!options.is_empty()).then(|| format!("Here {options}.")));
    let (top, mut height, mut lines) = (96, 96 + extent + 8, Vec::new());
    for (place, note) in notes.iter().enumerate() {
        for line in wrap(&without_addresses(note), columns) {
            lines.push((line, height, place == 0, place >= small_print));
            height += 19;
        }
        height += 7;
    }
    let heading = format!("Game {}: {}", phrases::game(verdict), phrases::setting(verdict));
    let markup = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={"0 0 "(width)" "(height)} width=(width) height=(height)
            font-family="system-ui, sans-serif" font-size="14" fill=(INK) role="img" {
            title { (safe(&phrases::title(verdict))) }
            rect width="100%" height="100%" rx="10" fill="#ffffff" {}
            text x="20" y="30" font-weight="600" { (fit(&safe(&heading), columns - 4)) }
            @for (player, y) in Player::BOTH.into_iter().zip([54, 80]) {
                g transform={"translate(30 "(y)") scale(.6)"} { (man(look, Man { owner: player, figure: look.emblem })) }
                text x="48" y=(y + 5) { (fit(&safe(&phrases::who(verdict, player)), columns - 4)) }
            }
            g transform={"translate("((width - extent) / 2)" "(top)")"} {
                (board(look, trace, std::slice::from_ref(&focus), men(look, trace, &focus)))
            }
            @for (line, y, is_verdict, is_small_print) in &lines {
                text x="20" y=(y) font-weight=[is_verdict.then_some(600)] fill=[is_small_print.then_some(SOFT)] { (line) }
            }
        }
    };
    markup.into_string() + "\n"
}

/// The board with its names, the symmetry and the pairs, under the given men.
/// With several foci, the marks of each carry its place, so that the page can show one at a time.
pub fn board(look: &Look, trace: &Trace, foci: &[Focus], men: Markup) -> Markup {
    let tag = |place: usize| (foci.len() > 1).then_some(place);
    let [columns, rows] = &trace.axes;
    let side = u32::from(trace.size()) * CELL;
    html! {
        g transform={"translate("(MARGIN)" "(MARGIN)")"} text-anchor="middle" {
            g.names fill=(SOFT) font-size="13" {
                @for (name, x) in columns.iter().zip(0..) { text x=(centre(x)) y="-10" { (name) } }
                @for (name, y) in rows.iter().zip(0..) { text x="-16" y=(centre(y) + 5) { (name) } }
            }
            (surface(look, trace.size()))
            @for (place, focus) in foci.iter().enumerate() {
                g.guides data-focus=[tag(place)] fill="none" stroke=(ACCENT) stroke-width="2" {
                    @for symmetry in focus.symmetries.iter().filter(|_| side > 0) { (guide(symmetry, side)) }
                }
                g.pairs data-focus=[tag(place)] fill="none" stroke=(ACCENT) stroke-width="2.5" stroke-linecap="round" opacity=".7" {
                    @for &lead in &focus.leads { (link(trace, lead)) }
                }
            }
            g.men { (men) }
            @for (place, focus) in foci.iter().enumerate() {
                g.skips data-focus=[tag(place)] fill="none" stroke=(ACCENT) stroke-width="2.5" stroke-dasharray="4 3" {
                    @for (turn, cell) in focus.skips.iter().filter_map(|&turn| Some((turn, trace.step(turn)?.cell?))) {
                        circle cx=(centre(cell.x)) cy=(centre(cell.y)) r="20" data-turn=(turn) {}
                    }
                }
            }
        }
    }
}

/// One man, centred on the origin.
pub fn man(look: &Look, man: Man) -> Markup {
    let (ManLook { shape, fill, outline, ink, .. }, label) =
        (&look.men[man.owner.index()], label(man));
    let base = match shape {
        Shape::Tile => {
            html! { rect x="-16" y="-16" width="32" height="32" rx="6" fill=(fill) stroke=[outline] {} }
        }
        Shape::Disc { radius } => html! { circle r=(radius) fill=(fill) stroke=[outline] {} },
        Shape::Glyph => {
            return html! {
                text y="12" font-size="34" text-anchor="middle" fill=(fill) stroke=[outline] stroke-width="2"
                    paint-order="stroke" font-family="DejaVu Sans, Segoe UI Symbol, sans-serif" { (label) }
            };
        }
    };
    html! {
        (base)
        text y="5" font-size=(if label.len() > 3 { 12 } else { 15 }) font-weight="600" text-anchor="middle" fill=(ink) { (label) }
    }
}

/// A man on the board. Where men can be pale, each lies on a patch that hides the lines beneath it.
pub fn standing_man(look: &Look, standing: Man, is_pale: bool) -> Markup {
    html! {
        @match (look.surface, look.men[standing.owner.index()].shape) {
            (Surface::Cells, Shape::Disc { radius }) => circle.cells r=(radius) fill=(GROUND) {},
            (Surface::Cells, _) => rect.cells x="-16" y="-16" width="32" height="32" rx="6" fill=(GROUND) {},
            _ => {},
        }
        g.man opacity=[is_pale.then_some(".45")] { (man(look, standing)) }
    }
}

/// What is written on a man: a stone's turn, or a piece's sign.
pub fn label(man: Man) -> String {
    match man.figure {
        Figure::Stone(0) => String::new(),
        Figure::Stone(turn) => turn.to_string(),
        // The selector keeps phones from drawing the sign as an emoji.
        Figure::Piece { glyph, .. } => format!("{glyph}\u{fe0e}"),
    }
}

fn men(look: &Look, trace: &Trace, focus: &Focus) -> Markup {
    let is_pale = |man: Man| matches!(man.figure, Figure::Stone(turn) if focus.is_pale(turn));
    html! {
        @for (row, y) in trace.position(focus.turns).into_iter().zip(0..) {
            @for (standing, x) in row.into_iter().zip(0..) {
                @if let Some(standing) = standing {
                    g transform={"translate("(centre(x))" "(centre(y))")"} {
                        (standing_man(look, standing, is_pale(standing)))
                    }
                }
            }
        }
    }
}

fn centre(line: u8) -> u32 {
    u32::from(line) * CELL + CELL / 2
}

fn surface(look: &Look, size: u8) -> Markup {
    let side = u32::from(size) * CELL;
    let grid = |lines: &mut dyn Iterator<Item = u32>, from: u32, to: u32| -> String {
        lines.map(|at| format!("M{from} {at}H{to}M{at} {from}V{to}")).collect()
    };
    let dark_squares = || -> String {
        let corners = (0..u32::from(size))
            .flat_map(|y| (0..u32::from(size)).map(move |x| (x, y)))
            .filter(|(x, y)| (x + y) % 2 == 1);
        corners.map(|(x, y)| format!("M{} {}h{CELL}v{CELL}h-{CELL}z", x * CELL, y * CELL)).collect()
    };
    html! {
        @match look.surface {
            _ if size == 0 => {},
            Surface::Cells => {
                rect.cells width=(side) height=(side) fill=(GROUND) {}
                path.grid d=(grid(&mut (0..=side).step_by(CELL as usize), 0, side)) stroke="#c6ccd4" {}
            },
            Surface::Lines { ground, ink } => {
                rect width=(side) height=(side) fill=(ground) {}
                path d=(grid(&mut (0..size).map(centre), centre(0), centre(size - 1))) stroke=(ink) {}
            },
            Surface::Chequer { light, dark } => {
                rect width=(side) height=(side) fill=(light) {}
                path d=(dark_squares()) fill=(dark) {}
            },
        }
    }
}

/// The axis of a reflection, or the centre of a rotation.
fn guide(symmetry: Symmetry, side: u32) -> Markup {
    let (middle, near, far) = (side / 2, -5, side + 5);
    let axis = match symmetry {
        Symmetry::Vertical => Some(format!("M{middle} {near}V{far}")),
        Symmetry::Horizontal => Some(format!("M{near} {middle}H{far}")),
        Symmetry::MainDiagonal => Some(format!("M{near} {near}L{far} {far}")),
        Symmetry::AntiDiagonal => Some(format!("M{near} {far}L{far} {near}")),
        Symmetry::Rotate90 | Symmetry::Rotate180 | Symmetry::Rotate270 => None,
    };
    html! {
        @match axis {
            Some(axis) => path.axis d=(axis) stroke-dasharray="7 5" { title { (symmetry) } },
            None => g.centre {
                title { (symmetry) }
                circle cx=(middle) cy=(middle) r="24" stroke-dasharray="7 5" {}
                circle cx=(middle) cy=(middle) r="3" fill=(ACCENT) {}
            },
        }
    }
}

/// Joins a move to its twin, in a slight arc so that pairs on one line stay apart.
fn link(trace: &Trace, lead: u32) -> Markup {
    let point = |turn: u32| {
        trace.step(turn)?.cell.map(|Cell { x, y }| (centre(x) as i32, centre(y) as i32))
    };
    html! {
        @if let Some(((x1, y1), (x2, y2))) = point(lead).zip(point(lead + 1)) {
            @let (bend_x, bend_y) = ((x1 + x2) / 2 + (y2 - y1) / 8, (y1 + y2) / 2 - (x2 - x1) / 8);
            path d={"M"(x1)" "(y1)"Q"(bend_x)" "(bend_y)" "(x2)" "(y2)} data-turn=(lead + 1) {}
        }
    }
}
