//! What of a record's labels may be published.

use std::borrow::Cow;
use std::collections::HashMap;

use super::names::Matching;
use super::{Labels, Text};
use crate::problem::{WITHHELD, addresses, masked};

/// Numbers the e-mail addresses in labels, so that their masks keep players apart.
#[derive(Default)]
pub struct Masks {
    numbers: HashMap<String, usize>,
    matching: Matching,
}

impl Masks {
    pub fn new(matching: Matching) -> Masks {
        Masks { numbers: HashMap::new(), matching }
    }

    pub fn add(&mut self, labels: &Labels) {
        for address in labels.addresses() {
            let next = self.numbers.len() + 1;
            self.numbers.entry(self.matching.key(address)).or_insert(next);
        }
    }

    pub fn count(&self) -> usize {
        self.numbers.len()
    }

    fn apply<'t>(&self, text: Cow<'t, str>) -> Cow<'t, str> {
        match masked(&text, |address| self.numbers.get(&self.matching.key(address)).copied()) {
            Cow::Owned(masked) => masked.into(),
            Cow::Borrowed(_) => text,
        }
    }
}

impl Labels<'_> {
    pub fn addresses(&self) -> impl Iterator<Item = &str> {
        let texts = self.texts().flatten().filter(|_| !self.may_be_other_text);
        texts.flat_map(|text| addresses(text).map(|span| &text[span]))
    }

    pub fn published<'l>(&'l self, masks: &Masks) -> Labels<'l> {
        if self.may_be_other_text {
            return Labels::default();
        }
        let shown = |label: &'l Text| Some(masks.apply(published_label(label.as_deref()?)));
        Labels {
            id: shown(&self.id),
            event: shown(&self.event),
            round: shown(&self.round),
            date: shown(&self.date),
            players: self.players.each_ref().map(shown),
            kept: self
                .kept
                .iter()
                .map(|value| Some(masks.apply(value.as_deref()?.into())))
                .collect(),
            ..Labels::default()
        }
    }
}

/// A label up to where other values begin in it: an object or a list that was given in its place, or the next
/// tag or property, which a lost bracket has joined to it.
pub fn published_label(label: &str) -> Cow<'_, str> {
    let last_closer = label.rfind(']');
    let opens_values = |&(at, bracket): &(usize, &str)| {
        let inside = label[at + 1..].trim_start();
        let is_never_closed = bracket == "[" && last_closer < Some(at);
        inside.starts_with(['"', '\'', '{', '[']) || is_never_closed
    };
    let is_an_object = label.starts_with('{') && label.contains([':', '=']);
    // A name may stand in brackets, as `[BOT]` does.
    let inside = label.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    let is_a_list =
        inside.is_some_and(|it| it.contains([',', '@']) || !it.contains(char::is_alphabetic));
    match label.match_indices(['{', '[']).find(opens_values) {
        _ if is_an_object || is_a_list => WITHHELD.into(),
        Some((at, _)) => format!("{}{WITHHELD}", &label[..at]).into(),
        None => label.into(),
    }
}
