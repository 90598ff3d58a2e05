//! One game in the list: a line that says what matters, and its card, packed until it is opened.

use std::io::Write;

use base64::Engine;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use maud::html;

use super::marks::{CORRECTED, DUPLICATE, FLAGGED, RULED, UNDECIDED};
use super::shown::{player_name, text};
use super::{card, link};
use crate::mirror::{Outcome, Player};
use crate::output::{Selection, phrases};
use crate::problem::{Finding, clipped};
use crate::verdict::{Status, Trace, Verdict};

/// A `details` element from after its tag's name, so that the ordered step can give it its number and its file.
pub fn entry(
    verdict: &Verdict,
    trace: &Trace,
    selection: &Selection,
    is_duplicate: bool,
) -> String {
    let mirror = &verdict.replay.mirror;
    let stretches = verdict.replay.screening.stretches();
    let mut marks: Vec<&str> = verdict.findings.iter().map(Finding::name).collect();
    let others = [
        (CORRECTED, verdict.is_corrected()),
        (RULED, verdict.ruling.is_some()),
        (UNDECIDED, verdict.is_undecided()),
        (FLAGGED, !stretches.is_empty()),
        (DUPLICATE, is_duplicate),
    ];
    marks.extend(others.into_iter().filter(|&(_, holds)| holds).map(|(mark, _)| mark));
    let [p1, p2] = Player::BOTH.map(|side| verdict.labels.player(side).map(player_name));
    let result = match (verdict.winner, verdict.status) {
        (Some(Outcome::Win(Player::P1)), _) => "1–0",
        (Some(Outcome::Win(Player::P2)), _) => "0–1",
        (Some(Outcome::Draw), _) => "½–½",
        (None, Status::Unfinished) => "unfinished",
        (None, _) if verdict.is_undecided() => "no result",
        (None, _) => "0–0",
    };
    let id = text(&phrases::game(verdict));
    let element = html! {
        details data-id=(id) data-key=(link::key(verdict, trace)) data-marks=(marks.join(" ")) data-p1=[p1] data-p2=[p2]
            data-run=(mirror.run.map_or(0, |run| run.pairs)) data-card=(packed(&card::card(verdict, trace, selection).into_string())) {
            summary {
                b.id { (id) } " "
                span.names { (pairing(verdict)) } " "
                span.result { (result) } " "
                span.where {
                    @let setting = phrases::setting_in_a_list(verdict);
                    (text(&setting))
                    @if let Some(date) = &verdict.labels.date { @if !setting.is_empty() { ", " } span.date { (text(&clipped(date))) } }
                } " "
                span.marks { @for mark in &marks { span class={"badge "(mark)} { (mark.replace('-', " ")) } " " } }
            }
        }
    };
    element.into_string().split_off("<details".len())
}

/// `Ada vs Ben`, with the names as the standings have them.
pub fn pairing(verdict: &Verdict) -> String {
    match Player::BOTH.map(|side| verdict.labels.player(side).map(player_name)) {
        [None, None] => String::new(),
        [Some(name), None] | [None, Some(name)] if verdict.replay.mirror.turns == 0 => {
            format!("{name}, bye")
        }
        names => names.map(|name| name.unwrap_or("?".to_owned())).join(" vs "),
    }
}

fn packed(markup: &str) -> String {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::default());
    let bytes = packer.write_all(markup.as_bytes()).and_then(|()| packer.finish());
    base64::engine::general_purpose::STANDARD.encode(bytes.expect("writing to memory cannot fail"))
}
