//! One game on the page: its findings, its board, and the turns for the script to step through.

use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use crate::mirror::{Cell, Outcome, Player};
use crate::output::focus::Focus;
use crate::output::terminal::without_controls;
use crate::output::{Selection, phrases, svg};
use crate::problem::{Finding, clipped};
use crate::verdict::{Look, Man, Step, Surface, Trace, Verdict};

pub fn card(verdict: &Verdict, trace: &Trace, selection: &Selection) -> Markup {
    let (replay, look) = (&verdict.replay, verdict.replay.ruleset.look);
    let text = |text: &str| without_controls(text).into_owned();
    let result = |outcome: Option<Outcome>| match outcome {
        Some(Outcome::Win(player)) => text(&phrases::who(verdict, player)),
        Some(Outcome::Draw) => "draw".to_owned(),
        None => "none".to_owned(),
    };
    let findings: Vec<&str> = verdict.findings.iter().map(Finding::name).collect();
    let players = text(&phrases::players(verdict).unwrap_or_default());
    html! {
        article.game data-findings=(findings.join(" ")) data-players=(players) data-id=(text(&phrases::game(verdict)))
            data-run=(replay.mirror.run.map_or(0, |run| run.pairs)) {
            div.about {
                h3 { "Game " (text(&phrases::game(verdict))) }
                p.where { (text(&phrases::setting(verdict))) br; (text(verdict.place.file)) ":" (verdict.place.line) }
                @for player in Player::BOTH {
                    p.player {
                        svg data-surface=(surface(look)) viewBox="-20 -20 40 40" aria-hidden="true" { use href={"#"(man_id(look, player))} {} }
                        (text(&phrases::who(verdict, player)))
                    }
                }
                @for finding in verdict.findings.iter() {
                    p.finding { strong class={"badge "(finding.name())} { (finding.name()) } " " (text(&phrases::cause(verdict, finding))) }
                }
                dl {
                    dt { "Winner" } dd { (result(verdict.winner)) }
                    dt { "Recorded" } dd { (result(verdict.claims.outcome)) }
                    @if let Some([p1, p2]) = &replay.scores { dt { "Scores" } dd { (p1) " : " (p2) } }
                    @if replay.mirror.turns > 0 { dt { "Opening" } dd { (phrases::opening(verdict)) } }
                    @for (name, value) in selection.kept(verdict) {
                        @if let Some(value) = value { dt { (text(name)) } dd { (text(&clipped(value))) } }
                    }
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

fn viewer(verdict: &Verdict, trace: &Trace) -> Markup {
    let (look, focus, extent) =
        (verdict.replay.ruleset.look, Focus::new(verdict, trace), svg::extent(trace));
    let first_shown = verdict.replay.mirror.forfeit.map_or(focus.turns, |forfeit| forfeit.turn);
    let steps: Vec<Value> =
        trace.steps.iter().zip(1..).map(|(step, turn)| describe(verdict, step, turn)).collect();
    let stressed = focus.stressed.as_ref().map(|turns| [turns.start(), turns.end()]);
    // Nothing in here is text from the log, so it cannot close its element.
    let turns = json!({ "start": changes(&trace.start), "steps": steps, "stressed": stressed });
    html! {
        div.viewer data-look=(look.name) data-surface=(surface(look)) data-cell=(svg::CELL) {
            svg.board viewBox={"0 0 "(extent)" "(extent)} role="img" aria-label="The board at the turn described below" {
                (svg::board(look, trace, &focus, html! {}))
            }
            div.controls {
                button type="button" data-step="-1" aria-label="Previous turn" { "‹" }
                input type="range" min="0" max=(trace.steps.len()) value=(first_shown) aria-label="Turn";
                button type="button" data-step="1" aria-label="Next turn" { "›" }
            }
            p.caption {}
            script type="application/json" { (PreEscaped(turns.to_string())) }
        }
    }
}

/// A caption, the changed cells, and the cell to mark.
fn describe(verdict: &Verdict, step: &Step, turn: u32) -> Value {
    let mirror = &verdict.replay.mirror;
    let name = if verdict.replay.numbering.is_in_names() {
        step.name.clone()
    } else {
        format!("Turn {turn}: {}", step.name)
    };
    let note = match () {
        () if mirror.forfeit.is_some_and(|it| it.turn == turn) => {
            format!(", the rule trips ({})", step.surviving)
        }
        () if mirror.broke.is_some_and(|it| it.turn == turn) => {
            ", the opening mirror breaks".to_owned()
        }
        () if step.fits.is_empty() => String::new(),
        () => format!(", a twin ({})", step.fits),
    };
    json!([name + &note, changes(&step.changes), step.cell.map(|cell| [cell.x, cell.y])])
}

/// `[x, y]` clears a cell, and `[x, y, side, label]` puts a man on it.
fn changes(changes: &[(Cell, Option<Man>)]) -> Vec<Value> {
    let change = |&(Cell { x, y }, man): &(Cell, Option<Man>)| match man {
        Some(man) => json!([x, y, man.owner.name(), svg::label(man)]),
        None => json!([x, y]),
    };
    changes.iter().map(change).collect()
}
