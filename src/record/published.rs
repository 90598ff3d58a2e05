//! What of a record's labels may be published.

use std::borrow::Cow;

use super::{Labels, Text};
use crate::problem::WITHHELD;

impl Labels<'_> {
    pub fn published(&self) -> Labels<'_> {
        if self.may_be_other_text {
            return Labels::default();
        }
        fn shown<'a>(label: &'a Text) -> Text<'a> {
            label.as_deref().map(published_label)
        }
        Labels {
            id: shown(&self.id),
            event: shown(&self.event),
            round: shown(&self.round),
            date: shown(&self.date),
            players: self.players.each_ref().map(shown),
            kept: self.kept.iter().map(|value| value.as_deref().map(Cow::Borrowed)).collect(),
            may_be_other_text: false,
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
    match label.match_indices(['{', '[']).find(opens_values) {
        _ if is_an_object => WITHHELD.into(),
        Some((at, _)) => format!("{}{WITHHELD}", &label[..at]).into(),
        None => label.into(),
    }
}
