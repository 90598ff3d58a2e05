//! A game's board, with its controls and the turns for the script to step through.

use maud::{Markup, PreEscaped, html};
use serde_json::{Value, json};

use super::legend::surface;
use crate::mirror::{Cell, Run};
use crate::output::focus::{Focus, last_turn};
use crate::output::svg;
use crate::problem::Finding;
use crate::verdict::{Figure, Man, Step, Trace, Verdict};

/// A board with more cells along its side gets a row of its own, and can be enlarged.
const SMALL_BOARD: u8 = 9;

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
    moments.extend(verdict.echo().into_iter().flat_map(ends_of_run));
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
        .extend(mirror.run.filter(|_| verdict.echo().is_none()).into_iter().flat_map(ends_of_run));
    moments
}

fn ends_of_run(run: Run) -> [Moment; 2] {
    [(last_turn(run), "the run ends"), (run.start, "the run starts")]
}

pub fn viewer(verdict: &Verdict, trace: &Trace) -> Markup {
    let ruleset = verdict.replay.ruleset;
    let look = ruleset.look;
    let foci = Focus::all(verdict, trace);
    let extent = svg::extent(trace);
    let last = trace.steps.len() as u32;
    let mut moments = moments(verdict);
    let first_shown = moments.first().map_or(last, |&(turn, _)| turn.min(last));
    moments.retain(|&(turn, _)| turn <= last);
    moments.sort_by_key(|&(turn, _)| turn);
    let steps: Vec<Value> = trace
        .steps
        .iter()
        .zip(1..)
        .map(|(step, turn)| describe(verdict, step, turn, &moments))
        .collect();
    let spans: Vec<_> = foci
        .iter()
        .map(|focus| focus.span.as_ref().map(|span| [span.start(), span.end()]))
        .collect();
    let pales = foci.iter().any(|focus| focus.pales_others);
    // Nothing in here is text from the log, so it cannot close its element.
    let turns = json!({ "start": changes(&trace.start, 0), "steps": steps, "spans": spans, "pales": pales });
    let is_large = trace.size() > SMALL_BOARD;
    html! {
        div.viewer.large[is_large] data-rules=(ruleset.name) data-look=(look.name) data-surface=(surface(look)) data-cell=(svg::CELL) style={"--extent:"(extent)"px"} {
            div.frame {
                svg.board viewBox={"0 0 "(extent)" "(extent)} role="img" aria-label="The board at the turn described below" {
                    (svg::board(look, trace, &foci, html! {}))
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
fn describe(verdict: &Verdict, step: &Step, turn: u32, moments: &[Moment]) -> Value {
    let mut caption = match verdict.replay.numbering.is_in_names() {
        true => step.name.clone(),
        false => format!("Turn @: {}", step.name),
    };
    if !step.fits.is_empty() {
        caption += &format!(", a twin ({})", step.fits);
    }
    let stretches = verdict.replay.screening.stretches();
    let is_a_skip = stretches.iter().any(|stretch| stretch.replies.contains(&(turn, false)));
    let skip = is_a_skip.then_some("a playable twin is skipped");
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
