//! One game once it is opened: its findings, its facts and its board.

use maud::{Markup, html};

use super::legend::emblem;
use super::marks::{CORRECTED, FLAGGED, RULED};
use super::shown::text;
use super::viewer::viewer;
use crate::mirror::{Outcome, Player, Run, Stretch};
use crate::output::focus::last_turn;
use crate::output::{Selection, phrases};
use crate::problem::{Finding, clipped};
use crate::score::Score;
use crate::verdict::{Trace, Verdict};

pub fn card(verdict: &Verdict, trace: &Trace, selection: &Selection) -> Markup {
    let replay = &verdict.replay;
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
                    p.player { (emblem(replay.ruleset.look, player)) (text(&phrases::who(verdict, player))) }
                }
                @if let Some(rules) = replay.ruleset.explanation { p.where.rules { (rules) } }
                @for finding in verdict.findings.iter() {
                    p.finding { strong class={"badge "(finding.name())} { (finding.name().replace('-', " ")) } " " (text(phrases::without_cure(&phrases::cause(verdict, finding)))) }
                }
                @for (mark, words) in [(RULED, phrases::ruling(verdict)), (CORRECTED, phrases::correction(verdict))] {
                    @if let Some(words) = words { p.finding { strong class={"badge "(mark)} { (mark) } " " (text(&words)) } }
                }
                @for stretch in replay.screening.stretches() { (flagged(verdict, trace, stretch)) }
                dl {
                    @if let Some(date) = &verdict.labels.date { dt { "Date" } dd { (text(&clipped(date))) } }
                    dt { "Winner" } dd { (result(verdict.winner)) }
                    dt { "Recorded" } dd { (result(verdict.claims.outcome)) }
                    @if let Some((forfeit, [p1, p2])) = at_forfeit {
                        dt { "Scores" } dd { (Score::product(p1)) " : " (Score::product(p2)) " at the forfeit, after turn " (forfeit.turn) }
                    }
                    @if let Some([p1, p2]) = &replay.scores { dt { "Final scores" } dd { (p1) " : " (p2) " after turn " (replay.mirror.turns) } }
                    @if replay.mirror.turns > 0 { dt { "Opening" } dd { (phrases::opening(verdict)) } }
                    @if let Some(run) = replay.mirror.run { dt { "Longest run" } dd { (text(&longest_run(verdict, run))) } }
                    @for (name, value) in selection.kept(verdict) {
                        @if let Some(value) = value { dt { (text(name)) } dd { (text(&clipped(value))) } }
                    }
                    // The script fills in the file, whose name depends on the files that are still to come.
                    dt { "Record" } dd { span.file {} ", line " (verdict.place.line) }
                }
            }
            @if trace.size() > 0 { (viewer(verdict, trace)) }
        }
    }
}

/// A flagged stretch, with each reply that had a playable twin.
fn flagged(verdict: &Verdict, trace: &Trace, stretch: &Stretch) -> Markup {
    let name = |turn: u32| Some(&trace.step(turn)?.name);
    html! {
        p.finding {
            strong class={"badge "(FLAGGED)} { (FLAGGED.replace('-', " ")) } " " (text(&phrases::stretch(verdict, stretch)))
            ". That changes no result, and some honest styles give such a stretch."
        }
        div.scroll.replies tabindex="0" role="region" aria-label="Copied and skipped replies" {
            table {
                thead { tr { @for head in ["turns", "move", "reply", "twin"] { th scope="col" { (head) } } } }
                tbody {
                    @for &(turn, is_copy) in &stretch.replies {
                        @if let Some((lead, reply)) = name(turn - 1).zip(name(turn)) {
                            tr.skipped[!is_copy] {
                                td { (turn - 1) "–" (turn) }
                                td { (lead) }
                                td { (reply) }
                                td { @if is_copy { "copied" } @else { "skipped" } }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// `Ben (p2) copied 3 pairs in a row under vertical, from turn 5 to turn 10`.
fn longest_run(verdict: &Verdict, run: Run) -> String {
    let end = verdict.replay.numbering.name(last_turn(run));
    format!("{} to {end}", phrases::cause(verdict, Finding::Echo))
}
