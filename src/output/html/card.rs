//! One game once it is opened: its findings, its board, and the turns for the script to step through.

use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::entry::FLAGGED;
use super::text;
use crate::mirror::{Cell, Outcome, Player};
use crate::output::focus::Focus;
use crate::output::{Selection, phrases, svg};
use crate::problem::{Finding, clipped};
use crate::score::Score;
use crate::verdict::{Figure, Look, Man, Step, Surface, Trace, Verdict};

/// A board with more cells along its side gets a row of its own, and can be enlarged.
const SMALL_BOARD: u8 = 9;

pub fn card(verdict: &Verdict, trace: &Trace, selection: &Selection) -> Markup {
    let (replay, look) = (&verdict.replay, verdict.replay.ruleset.look);
    let result = |outcome: Option<Outcome>| match outcome {
        Some(Outcome::Win(player)) => text(&phrases::who(verdict, player)),
        Some(Outcome::Draw) => "draw".to_owned(),
        None => "none".to_owned(),
    };
    let at_forfeit = replay
        .mirror
        .forfeit
        .filter(|it| it.turn < replay.mirror.turns)
        .zip(trace.groups_at_forfeit.as_ref());
    html! {
        div.card {
            div.about {
                @for player in Player::BOTH {
                    p.player {
                        svg data-surface=(surface(look)) viewBox="-20 -20 40 40" aria-hidden="true" { use href={"#"(man_id(look, player))} {} }
                        (text(&phrases::who(verdict, player)))
                    }
                }
                @for finding in verdict.findings.iter() {
                    p.finding { strong class={"badge "(finding.name())} { (finding.name().replace('-', " ")) } " " (text(&phrases::cause(verdict, finding))) }
                }
                @for stretch in replay.screening.stretches() {
                    p.finding {
                        strong class={"badge "(FLAGGED)} { (FLAGGED.replace('-', " ")) } " " (text(&phrases::stretch(verdict, stretch)))
                        ". That changes no result, and some honest styles give such a stretch."
                    }
                }
                dl {
                    dt { "Winner" } dd { (result(verdict.winner)) }
                    dt { "Recorded" } dd { (result(verdict.claims.outcome)) }
                    @if let Some((forfeit, [p1, p2])) = at_forfeit {
                        dt { "Scores" } dd { (Score::product(p1)) " : " (Score::product(p2)) " at the forfeit, after turn " (forfeit.turn) }
                    }
                    @if let Some([p1, p2]) = &replay.scores { dt { "Final scores" } dd { (p1) " : " (p2) " after turn " (replay.mirror.turns) } }
                    @if replay.mirror.turns > 0 { dt { "Opening" } dd { (phrases::opening(verdict)) } }
                    @for (name, value) in selection.kept(verdict) {
                        @if let Some(value) = value { dt { (text(name)) } dd { (text(&clipped(value))) } }
                    }
                    dt { "Record" } dd { (text(&clipped(verdict.place.file))) ", line " (verdict.place.line) }
                }
            }
            @if trace.size() > 0 { (viewer(verdict, trace)) }
        }
    }
}

/// The id of the man that the script copies for this side.
pub fn man_id(look: &Look, player: Player) -> String {
    format!("{}-{}", look.name, player.name())
}

fn surface(look: &Look) -> &'static str {
    match look.surface {
        Surface::Cells => "cells",
        Surface::Lines { .. } => "lines",
        Surface::Chequer { .. } => "chequer",
    }
}

/// A turn that the reader can jump to, and what happens on it.
type Moment = (u32, &'static str);

/// The moments of a game, with the one that the board opens at first.
fn moments(verdict: &Verdict) -> Vec<Moment> {
    let mirror = &verdict.replay.mirror;
    let mut moments = Vec::new();
    moments.extend(mirror.forfeit.map(|it| (it.turn, "the rule trips")));
    moments.extend(
        verdict
            .findings
            .contains(Finding::Invalid)
            .then_some((mirror.turns, "the last turn before the fault")),
    );
    if let Some(run) = verdict.echo() {
        moments.extend([
            (run.start - 1 + 2 * run.pairs, "the run ends"),
            (run.start, "the run starts"),
        ]);
    }
    for stretch in verdict.replay.screening.stretches() {
        moments.extend([(stretch.end, "the stretch ends"), (stretch.start, "the stretch starts")]);
    }
    moments.extend(
        (!verdict.findings.contains(Finding::Invalid)).then_some((mirror.turns, "the record ends")),
    );
    moments.extend(
        mirror
            .broke
            .filter(|_| mirror.opening_pairs > 0)
            .map(|it| (it.turn, "the opening mirror breaks")),
    );
    moments
}

fn viewer(verdict: &Verdict, trace: &Trace) -> Markup {
    let (look, focus, extent) =
        (verdict.replay.ruleset.look, Focus::new(verdict, trace), svg::extent(trace));
    let (mut moments, last) = (moments(verdict), trace.steps.len() as u32);
    let first_shown = moments.first().map_or(last, |&(turn, _)| turn.min(last));
    moments.retain(|&(turn, _)| turn <= last);
    moments.sort_by_key(|&(turn, _)| turn);
    let steps: Vec<Value> = trace
        .steps
        .iter()
        .zip(1..)
        .map(|(step, turn)| describe(verdict, step, turn, &moments, &focus))
        .collect();
    let stressed = focus.stressed.as_ref().map(|turns| [turns.start(), turns.end()]);
    // Nothing in here is text from the log, so it cannot close its element.
    let turns = json!({ "start": changes(&trace.start, 0), "steps": steps, "stressed": stressed });
    let is_large = trace.size() > SMALL_BOARD;
    html! {
        div.viewer.large[is_large] data-look=(look.name) data-surface=(surface(look)) data-cell=(svg::CELL) style={"--extent:"(extent)"px"} {
            div.frame {
                svg.board viewBox={"0 0 "(extent)" "(extent)} role="img" aria-label="The board at the turn described below" {
                    (svg::board(look, trace, &focus, html! {}))
                }
            }
            p.caption aria-live="polite" {}
            div.controls {
                button type="button" data-step="-1" aria-label="Previous turn" { "‹" }
                input type="range" min="0" max=(last) value=(first_shown) aria-label="Turn";
                button type="button" data-step="1" aria-label="Next turn" { "›" }
            }
            div.controls.jumps {
                select aria-label="Go to a move" {}
                @if is_large { button.zoom type="button" aria-pressed="false" { "Enlarge" } }
                @for (turn, event) in &moments { button type="button" data-turn=(turn) { (event.trim_start_matches("the ")) } }
            }
            script type="application/json" { (PreEscaped(turns.to_string())) }
        }
    }
}

/// A caption, the changed cells, and the cell to mark unless it is the first of those. `@` stands for the
/// turn's number, which would else take most of a packed card.
fn describe(verdict: &Verdict, step: &Step, turn: u32, moments: &[Moment], focus: &Focus) -> Value {
    let mut caption = match verdict.replay.numbering.is_in_names() {
        true => step.name.clone(),
        false => format!("Turn @: {}", step.name),
    };
    if !step.fits.is_empty() {
        caption += &format!(", a twin ({})", step.fits);
    }
    let skip = focus.skips.contains(&turn).then_some("a playable twin is skipped");
    for event in skip.into_iter().chain(moments.iter().filter(|it| it.0 == turn).map(|it| it.1)) {
        caption += &format!("; {event}");
    }
    let changed = changes(&step.changes, turn);
    match step.cell.filter(|&cell| step.changes.first().is_none_or(|first| first.0 != cell)) {
        None if step.cell.is_some() => json!([caption, changed]),
        marked => json!([caption, changed, marked.map(|cell| [cell.x, cell.y])]),
    }
}

/// `[x, y]` clears a cell, and `[x, y, side, label]` puts a man on it.
fn changes(changes: &[(Cell, Option<Man>)], turn: u32) -> Vec<Value> {
    let change = |&(Cell { x, y }, man): &(Cell, Option<Man>)| match man {
        Some(Man { owner, figure: Figure::Stone(number @ 1..) }) if number == turn => {
            json!([x, y, owner.name(), "@"])
        }
        Some(man) => json!([x, y, man.owner.name(), svg::label(man)]),
        None => json!([x, y]),
    };
    changes.iter().map(change).collect()
}
