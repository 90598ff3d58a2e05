//! The page round the cards: totals, the chart, the players and the filter.

use std::cmp::Reverse;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::card::man_id;
use super::{Facts, LIMIT};
use crate::batch::{Key, Standing, Summary};
use crate::mirror::{Player, Symmetry};
use crate::output::stats::columns::{Column, STANDINGS};
use crate::output::terminal::without_controls;
use crate::output::{InForce, Listed, phrases, stats, svg};
use crate::problem::{Finding, Findings, clipped, counted, grouped};
use crate::verdict::{Look, Man};

/// Where the cards go. Escaped text can never spell it.
pub const CARDS: &str = "<!-- games -->";

const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

pub fn page(summary: &Summary, facts: Facts, only: Findings, options: InForce) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { "Mirror audit" }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                main {
                    h1 { "Mirror audit" }
                    p.where { (counted(summary.totals.games, "game")) " in " (counted(summary.files, "file")) ". " a href="#findings" { "Go to the games with findings" } }
                    (unreadable(summary, &facts.unreadable))
                    (warnings(&facts.warnings))
                    (totals(summary))
                    (chart(summary))
                    (players(facts.players.sorted(&[Key::player()]).into_iter().map(|(values, it)| (values.concat(), it)).collect()))
                    (games(summary, facts.with_findings, only))
                    h2 { "Options in force" }
                    @for (name, ruleset) in &facts.rulesets { p.where { (name) ": " (options(ruleset)) } }
                }
                (men(facts.rulesets.values().map(|ruleset| ruleset.look).collect()))
                script { (PreEscaped(include_str!("page.js"))) }
            }
        }
    }
}

fn unreadable(summary: &Summary, files: &Listed) -> Markup {
    html! {
        @if summary.unreadable > 0 {
            section.unreadable {
                h2 { "This audit is incomplete: " (counted(summary.unreadable, "file")) " could not be read" }
                ul { @for file in &files.first { li { (without_controls(&phrases::located(file))) } } }
            }
        }
    }
}

fn warnings(warnings: &Listed) -> Markup {
    html! {
        @if warnings.count() > 0 {
            details.warnings open[warnings.count() <= 5] {
                summary { (counted(warnings.count(), "warning")) ": games may have been misread or missed" }
                ul {
                    @for warning in &warnings.first { li { (without_controls(&phrases::located(warning))) } }
                    @if warnings.more > 0 { li { "and " (grouped(warnings.more)) " more" } }
                }
            }
        }
    }
}

fn totals(summary: &Summary) -> Markup {
    html! {
        dl.totals {
            div { dt { "games" } dd { (grouped(summary.totals.games)) } }
            @for finding in Finding::ALL {
                @let count = summary.totals.count(finding);
                div class=[(count > 0).then_some(finding.name())] { dt { (finding.name()) } dd { (grouped(count)) } }
            }
        }
        details {
            summary { "What the findings mean" }
            @for finding in Finding::ALL { p { strong { (finding.name()) } ": " (finding.about().meaning) } }
        }
    }
}

fn chart(summary: &Summary) -> Markup {
    let most = summary.forfeits_by_symmetry.into_iter().max().unwrap_or(0).max(1);
    html! {
        section {
            h2 { "Forfeits by symmetry" }
            table.chart {
                @for (symmetry, count) in Symmetry::ALL.into_iter().zip(summary.forfeits_by_symmetry) {
                    tr {
                        th scope="row" { (symmetry) }
                        td { (grouped(count)) }
                        td { div.bar style={"width:"((100 * count).div_ceil(most))"%"} {} }
                    }
                }
            }
            p.where { "A forfeit that fits several symmetries counts under each." }
        }
    }
}

fn players(mut players: Vec<(String, Standing)>) -> Markup {
    players.retain(|(name, _)| !name.is_empty());
    players.sort_by_key(|(_, standing)| Reverse(standing.half_points()));
    // A phone shows only the first few columns.
    let mut columns = STANDINGS.each_ref();
    columns.sort_by_key(|Column(name, ..)| !name.ends_with("points"));
    html! {
        @if !players.is_empty() {
            section {
                h2 #players { "Players" }
                div.scroll tabindex="0" role="region" aria-labelledby="players" {
                    table.players {
                        thead { tr {
                            th scope="col" { "player" }
                            @for Column(name, ..) in columns { th scope="col" { (name.replace('_', " ")) } }
                        } }
                        tbody {
                            @for (player, standing) in players.iter().take(LIMIT) {
                                tr {
                                    th scope="row" { (without_controls(&clipped(player))) }
                                    @for Column(name, _, value) in columns {
                                        @let marked = *name == "recorded_points" && standing.is_corrected();
                                        td.corrected[marked] { @if marked { "*" } (stats::table::show(value(standing))) }
                                    }
                                }
                            }
                        }
                    }
                }
                p.where {
                    "Points follow the audit. A * marks a player with a recorded result that the audit changes."
                    @if players.len() > LIMIT { " These are the first " (LIMIT) " of " (counted(players.len() as u64, "player")) "." }
                }
            }
        }
    }
}

fn games(summary: &Summary, with_findings: u64, only: Findings) -> Markup {
    let more = with_findings.saturating_sub(LIMIT as u64);
    html! {
        section #findings {
            h2 { "Games with findings" @if !only.is_empty() { " (only " (only.iter().map(Finding::name).collect::<Vec<_>>().join(", ")) ")" } }
            @if more > 0 {
                p #more { "The first " (LIMIT) " are drawn. " (counted(more, "more game")) " with findings can be listed with " code { "mirror-audit check --all" } "." }
            }
            @if with_findings == 0 {
                p { "There are none." }
            } @else {
                div.filter {
                    label { "Search" input #search type="search" placeholder="Player, game, symmetry…"; }
                    label { "Finding" select #finding {
                        option value="" { "any" }
                        @for finding in Finding::ALL.into_iter().filter(|&it| summary.totals.count(it) > 0) { option { (finding.name()) } }
                    } }
                    label { "Sort by" select #sort {
                        option value="input" { "input order" }
                        option value="id" { "game" }
                        option value="players" { "players" }
                        option value="run" { "longest run" }
                    } }
                }
                p #count .where role="status" {}
                noscript { p { "Filtering and the stones on the boards need JavaScript." } }
            }
            div #games { (PreEscaped(CARDS)) }
        }
    }
}

/// One man of each side of each game, which the script copies onto the boards.
fn men(mut looks: Vec<&Look>) -> Markup {
    looks.dedup_by_key(|look| look.name);
    html! {
        svg width="0" height="0" aria-hidden="true" {
            defs {
                @for look in looks {
                    @for player in Player::BOTH {
                        g id=(man_id(look, player)) { (svg::man(look, Man { owner: player, figure: look.emblem })) }
                    }
                }
                rect #latest x="-19.5" y="-19.5" width="39" height="39" rx="5" fill="none" stroke="#f76707" stroke-width="3" {}
            }
        }
    }
}
