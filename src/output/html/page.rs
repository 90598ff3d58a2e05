//! The page round the list of games: the title, warnings, totals, the chart and the filter.

use std::collections::BTreeSet;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::facts::{EVENTS_NAMED, Facts, Request};
use super::file_names::FileNames;
use super::marks::{CORRECTED, DUPLICATE, FLAGGED, RULED, UNDECIDED};
use super::shelf::{Rank, Shelf};
use super::shown::{player_name, text};
use super::{legend, players};
use crate::batch::Summary;
use crate::mirror::Symmetry;
use crate::output::terminal::fit;
use crate::output::{Listed, Selection, phrases};
use crate::problem::{Finding, counted, grouped};

/// Where the games go. Escaped text can never spell it.
pub const ENTRIES: &str = "<!-- games -->";

/// The most columns of a title or a warning.
const MAX_TEXT: usize = 400;

/// Bounds the size of the page, which has no room for so many games.
const MAX_SPELLINGS: usize = 5000;

const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

const STYLE: &str = concat!(
    include_str!("style/page.css"),
    include_str!("style/games.css"),
    include_str!("style/print.css")
);

/// It runs apart from the rest, which an old browser may not even parse.
const BROWSER_CHECK: &str = include_str!("script/old-browser.js");

const SCRIPT: &str = concat!(
    "\"use strict\";\n",
    include_str!("script/address.js"),
    include_str!("script/search.js"),
    include_str!("script/players.js"),
    include_str!("script/viewer.js"),
    include_str!("script/links.js"),
    include_str!("script/games.js"),
    include_str!("script/focus.js"),
    include_str!("script/start.js"),
);

pub fn page(
    asked: &Request,
    summary: &Summary,
    facts: Facts,
    shelf: &Shelf,
    files: &FileNames,
) -> Markup {
    let title = title(asked.title, &facts.event_names);
    let in_force = |&(name, coordinates)| {
        let words = (asked.options)(facts.rulesets.get(name)?, coordinates);
        (!words.is_empty()).then(|| format!("In {name}, {words}."))
    };
    let options: BTreeSet<String> = facts.readings.iter().filter_map(in_force).collect();
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                link rel="icon" href="data:,";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body {
                main {
                    h1 tabindex="-1" { (title) }
                    p #old-browser .notice hidden {
                        "This browser is too old to open the games. They need Chrome 86, Firefox 113 or Safari 16.4, or a later version."
                    }
                    (scope(summary))
                    (warnings(&facts.warnings, files))
                    (totals(summary))
                    (players::standings(facts.players.sorted(&asked.by_player), asked.points, summary.limits_of_standings(), &facts.game_counts))
                    (facts.events.sections(&asked.by_event, asked.points, summary, &facts.game_counts))
                    (facts.rulings.section(summary))
                    (players::screening(facts.screened, &facts.game_counts))
                    (chart(summary))
                    (games(summary, facts.by_rank, shelf, &asked.selection))
                    @if !options.is_empty() { h2 { "Rules in force" } }
                    @for line in options { p.where { (line) } }
                }
                div #spellings hidden { @for (rarer, usual) in facts.spellings.iter().take(MAX_SPELLINGS) {
                    i data-rarer=(player_name(rarer)) data-usual=(player_name(usual)) {}
                } }
                (legend::men(facts.rulesets.values().map(|ruleset| ruleset.look).collect()))
                @for ruleset in facts.rulesets.values() { (legend::key(ruleset)) }
                script { (PreEscaped(BROWSER_CHECK)) }
                script { (PreEscaped(SCRIPT)) }
            }
        }
    }
}

fn title(given: Option<&str>, events: &BTreeSet<String>) -> String {
    if let Some(given) = given.filter(|given| !given.trim().is_empty()) {
        return fit(&text(given), MAX_TEXT).into_owned();
    }
    let named: Vec<String> = events.iter().take(EVENTS_NAMED).map(|event| text(event)).collect();
    match events.len() {
        0 => "Mirror audit".to_owned(),
        1..=EVENTS_NAMED => format!("Mirror audit: {}", named.join(" and ")),
        _ => "Mirror audit: several events".to_owned(),
    }
}

/// Which games the page is about.
fn scope(summary: &Summary) -> Markup {
    html! {
        p #scope {
            (counted(summary.totals.games, "game")) " in " (counted(summary.files, "file"))
            "."
            @if summary.left_out > 0 { " A filter left out " (counted(summary.left_out, "game")) "." }
            @if summary.void > 0 { " Void by a ruling: " (counted(summary.void, "game")) "." }
            @if summary.corrected > 0 { " " a href={"#finding="(CORRECTED)} { (counted(summary.corrected, "corrected result")) } "." }
            @if summary.ruled > 0 { " " a href={"#finding="(RULED)} { (counted(summary.ruled, "game")) " with a ruling" } "." }
            @if summary.skipped_duplicates > 0 { " Skipped: " (counted(summary.skipped_duplicates, "duplicate")) "." }
            " " a.on-screen href="#games" { "Go to the games" }
        }
    }
}

fn problems(problems: &Listed, files: &FileNames) -> Markup {
    html! {
        ul {
            @for problem in &problems.first {
                @let published = problem.published_with(|path| files.of(path));
                li { (fit(&text(phrases::without_cure(&phrases::located(&published))), MAX_TEXT)) }
            }
            @if problems.more > 0 { li { "and " (grouped(problems.more)) " more" } }
        }
    }
}

/// The list follows its `details`, and is folded by a style, since a browser prints nothing inside a closed one.
fn warnings(warnings: &Listed, files: &FileNames) -> Markup {
    html! {
        @if warnings.count() > 0 {
            div.warnings {
                details open[warnings.count() <= 5] {
                    summary { (counted(warnings.count(), "warning")) }
                }
                (problems(warnings, files))
            }
        }
    }
}

fn totals(summary: &Summary) -> Markup {
    html! {
        div.totals {
            a href="#games" { b { (grouped(summary.totals.games)) } "games" }
            @for finding in Finding::ALL {
                @let count = summary.totals.count(finding);
                a class=[(count > 0).then_some(finding.name())] href=[(count > 0).then(|| format!("#finding={}", finding.name()))] {
                    @let is_unchecked = finding == Finding::WrongfulForfeit && summary.grounds.with_a_reason == 0;
                    @if is_unchecked { b.unchecked title="No record gives a reason." { "not checked" } } @else { b { (grouped(count)) } }
                    @match finding {
                        Finding::MissedForfeit => { "of them missed" },
                        _ => { (counted(count, finding.about().noun).split_once(' ').unwrap_or_default().1) },
                    }
                }
            }
        }
        details.on-screen {
            summary { "What the findings mean" }
            @for finding in Finding::ALL { p { strong { (finding.name().replace('-', " ")) } ": " (finding.about().meaning) } }
        }
    }
}

fn chart(summary: &Summary) -> Markup {
    let most = summary.forfeits_by_symmetry.into_iter().max().unwrap_or(0);
    html! {
        @if most > 0 {
            section.whole {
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
}

fn games(
    summary: &Summary,
    by_rank: [u64; Rank::ALL.len()],
    shelf: &Shelf,
    selection: &Selection,
) -> Markup {
    let left_out = Rank::ALL
        .into_iter()
        .map(|(rank, words)| (by_rank[rank as usize] - shelf.count(rank), words));
    let left_out: Vec<_> = left_out
        .filter(|it| it.0 > 0)
        .map(|(count, words)| format!("{} {words}", counted(count, "game")))
        .collect();
    let only =
        selection.only.iter().map(Finding::name).chain(selection.corrected.then_some(CORRECTED));
    let found =
        Finding::ALL.into_iter().filter(|&it| summary.totals.count(it) > 0).map(Finding::name);
    html! {
        section #games data-games=(summary.totals.games) {
            h2 tabindex="-1" { "Games" @if !selection.is_all() { " (only " (only.collect::<Vec<_>>().join(", ")) ")" } }
            @if !left_out.is_empty() {
                p #more {
                    "The page keeps the most serious games that fit. Left out: " (left_out.join("; ")) "."
                }
            }
            div.filter {
                label { "Search" input #search type="search" autocomplete="off" placeholder="Player, game, event, date…"; }
                label { "Finding" select #finding autocomplete="off" {
                    option value="" { "all games" }
                    @for mark in found.chain([CORRECTED, RULED, UNDECIDED, FLAGGED, DUPLICATE]) { option value=(mark) { (mark.replace('-', " ")) } }
                } }
                label { "Sort by" select #sort autocomplete="off" {
                    option value="" { "findings first" }
                    option value="input" { "input order" }
                    option value="id" { "game" }
                    option value="p1" { "first player" }
                    option value="run" { "longest run" }
                } }
            }
            p.where { span #count role="status" {} " " button #clear .on-screen type="button" hidden { "Show all games" } }
            p #unopened .notice tabindex="-1" hidden {}
            noscript { p { "Filtering, and opening a game, need JavaScript." } }
            div #list { (PreEscaped(ENTRIES)) }
        }
    }
}
