//! The page's list of the arbiter's rulings. It is the only place where a voided game stands.

use maud::{Markup, html};

use super::shown::text;
use super::{entry, link};
use crate::batch::{Merge, Summary};
use crate::output::phrases;
use crate::output::terminal::fit;
use crate::problem::{Spot, counted};
use crate::verdict::{Trace, Verdict};

const MAX_LISTED: usize = 500;
const MAX_NOTE: usize = 400;

#[derive(Default)]
pub struct Rulings {
    listed: Vec<Ruled>,
    left_out: u64,
}

struct Ruled {
    id: String,
    key: String,
    /// The players, the event and the round.
    about: String,
    decision: String,
    /// Where the record is, if the game is void.
    voided: Option<Spot>,
}

impl Rulings {
    /// `verdict` is the published one, and `spot` has the whole path of its file.
    pub fn add(
        &mut self,
        verdict: &Verdict,
        spot: impl FnOnce() -> Spot,
        trace: &dyn Fn() -> Trace,
    ) {
        let Some(decision) = phrases::ruling(verdict) else { return };
        let about = [entry::pairing(verdict), text(&phrases::setting(verdict))];
        self.listed.push(Ruled {
            id: text(&phrases::game(verdict)),
            key: link::key(verdict, &trace()),
            about: about.into_iter().filter(|it| !it.is_empty()).collect::<Vec<_>>().join(", "),
            decision: fit(&text(&decision), MAX_NOTE).into_owned(),
            voided: verdict.is_void().then(spot),
        });
    }

    pub fn section(&self, summary: &Summary) -> Markup {
        html! {
            @if !self.listed.is_empty() {
                section #rulings {
                    h2 { "Rulings" }
                    ul { @for Ruled { id, key, about, decision, voided } in &self.listed {
                        li {
                            @match voided {
                                Some(_) => span.voided data-game=(id) data-key=(key) { "Game " (id) },
                                None => a data-game=(id) data-key=(key) { "Game " (id) },
                            }
                            ", " (about) ": " strong { (decision) }
                            @if voided.as_ref().is_some_and(|spot| summary.superseded.contains(spot)) { ". Another record stands for this game." }
                        }
                    } }
                    @if self.left_out > 0 { p.where { "Left out: " (counted(self.left_out, "later ruling")) "." } }
                }
            }
        }
    }
}

impl Merge for Rulings {
    fn merge(&mut self, mut other: Rulings) {
        self.listed.append(&mut other.listed);
        self.left_out += other.left_out + self.listed.len().saturating_sub(MAX_LISTED) as u64;
        self.listed.truncate(MAX_LISTED);
    }
}
