//! `stats` as a picture: each row's rate of forfeits, with its interval and the share that was missed.

use maud::{Markup, html};

use crate::batch::{Key, KeyedGroup, Standing, Totals};
use crate::output::terminal::{fit, safe, width};
use crate::problem::{Finding, counted, grouped, without_addresses};
use crate::record::published_label;

/// More rows than this make no picture.
const MAX_ROWS: usize = 200;
const MAX_LABEL: usize = 36;
/// The quantile of the normal distribution that leaves 2.5% on each side.
const Z_95: f64 = 1.959_964;

const TOP: usize = 104;
const ROW: usize = 28;
const PLOT: f64 = 340.0;
const FIGURES: usize = 250;
/// About the width of a character.
const CHARACTER: usize = 8;

const ENFORCED: &str = "#9dbbe0";
const MISSED: &str = "#c2255c";
const INK: &str = "#1c2430";
const SOFT: &str = "#5b6675";
const GRID: &str = "#e1e5ea";

struct Bar {
    label: String,
    forfeits: u64,
    missed: u64,
    games: u64,
}

pub fn of_groups(keys: &[Key], rows: &[KeyedGroup<Totals>]) -> String {
    let bar = |(values, it): &KeyedGroup<Totals>| Bar {
        label: label(values),
        forfeits: it.count(Finding::Forfeit),
        missed: it.count(Finding::MissedForfeit),
        games: it.rate_base.unwrap_or(it.games),
    };
    chart(keys, "games", rows.iter().map(bar).collect())
}

pub fn of_players(keys: &[Key], rows: &[KeyedGroup<Standing>]) -> String {
    let bar = |(values, it): &KeyedGroup<Standing>| Bar {
        label: label(values),
        forfeits: it.forfeits,
        missed: it.missed_forfeits,
        games: it.rate_base.unwrap_or(it.games_as[1]),
    };
    chart(keys, "games as the second player", rows.iter().map(bar).collect())
}

fn label(values: &[String]) -> String {
    let shown = |value: &String| {
        if value.is_empty() { "(none)".to_owned() } else { published_label(value).into_owned() }
    };
    fit(
        &safe(&without_addresses(&values.iter().map(shown).collect::<Vec<_>>().join(", "))),
        MAX_LABEL,
    )
    .into_owned()
}

impl Bar {
    fn share(&self, count: u64) -> f64 {
        count as f64 / self.games.max(1) as f64
    }

    /// Wilson's score interval, which holds for few games and for rates near 0 too.
    fn interval(&self) -> [f64; 2] {
        let (games, rate, z2) = (self.games.max(1) as f64, self.share(self.forfeits), Z_95 * Z_95);
        let spread = Z_95 * (rate * (1.0 - rate) / games + z2 / (4.0 * games * games)).sqrt();
        [-spread, spread].map(|offset| {
            ((rate + z2 / (2.0 * games) + offset) / (1.0 + z2 / games)).clamp(0.0, 1.0)
        })
    }

    fn figures(&self) -> String {
        let missed = if self.missed > 0 {
            format!(", {} missed", grouped(self.missed))
        } else {
            String::new()
        };
        format!(
            "{} ({} of {}{missed})",
            percent(self.share(self.forfeits)),
            grouped(self.forfeits),
            grouped(self.games)
        )
    }
}

fn percent(rate: f64) -> String {
    format!("{:.*}%", if rate > 0.0 && rate < 0.001 { 3 } else { 1 }, 100.0 * rate)
}

fn chart(keys: &[Key], out_of: &str, mut bars: Vec<Bar>) -> String {
    let left_out = bars.len().saturating_sub(MAX_ROWS);
    bars.truncate(MAX_ROWS);
    let highest =
        bars.iter().filter(|bar| bar.games > 0).map(|bar| bar.interval()[1]).fold(0.0, f64::max);
    let steps = (-5..0).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10_f64.powi(power)));
    let step = steps.into_iter().find(|step| 5.0 * step >= highest).unwrap_or(0.2);
    let ticks = (highest / step).ceil().max(1.0);
    let left = 32 + CHARACTER * bars.iter().map(|bar| width(&bar.label)).max().unwrap_or(0).max(6);
    let x = |rate: f64| (10.0 * (left as f64 + PLOT * rate / (ticks * step))).round() / 10.0;
    let (whole, bottom) = (left + PLOT as usize + FIGURES, TOP + ROW * bars.len());
    let height = bottom + if left_out > 0 { 64 } else { 44 };
    let in_words = |key: &Key| match key.typed.split_once(':') {
        Some(("date", period)) => period.to_owned(),
        Some((field, period)) => format!("{period} of {field}"),
        None => key.typed.clone(),
    };
    let keys = keys.iter().map(in_words).collect::<Vec<_>>().join(" and ");
    let title = format!("Forfeits by {}", fit(&safe(&without_addresses(&keys)), 60));
    let markup = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox={"0 0 "(whole)" "(height)} width=(whole) height=(height)
            font-family="system-ui, sans-serif" font-size="13" fill=(INK) role="img" {
            title { (title) }
            rect width="100%" height="100%" rx="10" fill="#ffffff" {}
            text x="20" y="32" font-size="17" font-weight="600" { (title) }
            text x="20" y="53" fill=(SOFT) { "The share of " (out_of) " in which the mirror rule tripped." }
            (legend())
            @for rate in (0..=ticks as u32).map(|tick| f64::from(tick) * step) {
                path d={"M"(x(rate))" "(TOP - 6)"V"(bottom)} stroke=(GRID) {}
                text x=(x(rate)) y=(bottom + 18) text-anchor="middle" fill=(SOFT) { ((1e5 * rate).round() / 1e3) "%" }
            }
            @for (bar, y) in bars.iter().zip((TOP..).step_by(ROW)) {
                @let [low, high] = bar.interval();
                g.row {
                    text x=(left - 12) y=(y + 16) text-anchor="end" { (bar.label) }
                    @if bar.games > 0 {
                        title { (bar.label) ": " (bar.figures()) ", 95% interval " (percent(low)) " to " (percent(high)) }
                        path d={"M"(left)" "(y + 3)"H"(x(bar.share(bar.forfeits)))"v17H"(left)"z"} fill=(ENFORCED) {}
                        path d={"M"(left)" "(y + 3)"H"(x(bar.share(bar.missed)))"v17H"(left)"z"} fill=(MISSED) {}
                        path d={"M"(x(low))" "(y + 7)"v9m0-4.5H"(x(high))"m0-4.5v9"} stroke=(INK) stroke-width="1.5" fill="none" {}
                    }
                    text x=(left + PLOT as usize + 16) y=(y + 16) fill=(SOFT) { @if bar.games > 0 { (bar.figures()) } @else { "no games" } }
                }
            }
            @if left_out > 0 { text x="20" y=(bottom + 44) fill=(SOFT) { "Left out: " (counted(left_out as u64, "later row")) "." } }
        }
    };
    markup.into_string() + "\n"
}

fn legend() -> Markup {
    html! {
        @for (colour, words, x) in [(MISSED, "forfeit that was missed", 20), (ENFORCED, "other forfeit", 210)] {
            rect x=(x) y="68" width="14" height="14" fill=(colour) {}
            text x=(x + 20) y="80" { (words) }
        }
        path d="M336 70v9m0-4.5h24m0-4.5v9" stroke=(INK) stroke-width="1.5" fill="none" {}
        text x="367" y="80" { "95% interval (Wilson)" }
    }
}
