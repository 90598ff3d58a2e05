//! Finds e-mail addresses in text that is to be published.

use std::borrow::Cow;
use std::ops::Range;

const AT_SIGNS: [char; 2] = ['@', '＠'];

/// Where each address stands. One that was cut short after its `@` counts too.
pub fn addresses(text: &str) -> impl Iterator<Item = Range<usize>> {
    let is_in_a_domain = |sign: char| sign.is_alphanumeric() || "-._".contains(sign);
    let is_in_a_name = move |sign: char| is_in_a_domain(sign) || "+%".contains(sign);
    let mut taken = 0;
    text.match_indices(AT_SIGNS).filter_map(move |(at, sign)| {
        let before = text.get(taken..at)?;
        let start = taken + before.trim_end_matches(is_in_a_name).len();
        let after = &text[at + sign.len()..];
        let rest = after.trim_start_matches(is_in_a_domain);
        let domain = after[..after.len() - rest.len()].trim_end_matches('.');
        let has_an_ending = domain.split('.').skip(1).any(|it| it.starts_with(char::is_alphabetic));
        let is_cut = !domain.is_empty() && rest.starts_with('…');
        (start < at && (has_an_ending || is_cut)).then(|| {
            taken = at + sign.len() + domain.len();
            start..taken
        })
    })
}

/// Puts `o…@…` for each address, followed by the number that `number_of` gives it, if any.
pub fn masked(text: &str, number_of: impl Fn(&str) -> Option<usize>) -> Cow<'_, str> {
    let mut shown = String::new();
    let mut taken = 0;
    for span in addresses(text) {
        let address = &text[span.clone()];
        shown += &text[taken..span.start];
        shown.extend(address.chars().take(1).flat_map(char::to_lowercase));
        shown += "…@…";
        shown.extend(number_of(address).map(|number| format!(" ({number})")));
        taken = span.end;
    }
    if taken == 0 { text.into() } else { (shown + &text[taken..]).into() }
}

pub fn without_addresses(text: &str) -> Cow<'_, str> {
    masked(text, |_| None)
}
