//! The files into which a log was rotated: `events.jsonl.2.gz`, `events.jsonl-20260105` and the like.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::names::COMPRESSIONS;

/// A file's place in its log, oldest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Age {
    Counted(Reverse<u32>),
    /// The digits of the date, and those of any time or count after it.
    Dated(u64, u64),
    #[default]
    Current,
}

/// The name of the log that a file is a part of, and its place in that.
pub fn of(name: &str) -> (&str, Age) {
    let unpacked = match name.rsplit_once('.') {
        Some((stem, extension)) if COMPRESSIONS.contains(&extension) => stem,
        _ => name,
    };
    let log = unpacked.trim_end_matches(|sign: char| sign.is_ascii_digit() || ".-_".contains(sign));
    let suffix = &unpacked[log.len()..];
    let digits = suffix.bytes().filter(u8::is_ascii_digit);
    let is_dated = suffix.starts_with(['.', '-', '_']) && digits.clone().count() >= 6;
    let append = |number: u64, digit: u8| 10 * number + u64::from(digit - b'0');
    let date = digits.clone().take(8).fold(0, append);
    let within_the_day = digits.skip(8).take(18).fold(0, append);
    match unpacked.rsplit_once('.').map(|(log, count)| (log, count.parse())) {
        _ if is_dated && ends_with_its_year(&suffix[1..]) => (unpacked, Age::Current),
        _ if is_dated => (log, Age::Dated(date, within_the_day)),
        Some((log, Ok(count))) => (log, Age::Counted(Reverse(count))),
        _ => (unpacked, Age::Current),
    }
}

/// Nothing shows whether such a date starts with its day or its month, so its files cannot be put in order.
fn ends_with_its_year(date: &str) -> bool {
    let mut groups = date.split(['.', '-', '_']);
    match groups.next().unwrap_or_default() {
        first if first.len() <= 2 => groups.take(2).any(|group| group.len() == 4),
        first => first.len() == 8 && first[4..6] > *"12",
    }
}

/// Puts the parts of each log together, oldest first, where the first of them stood.
pub fn gather<T>(files: &mut [T], name: impl Fn(&T) -> String) {
    let mut places = HashMap::new();
    for (place, file) in files.iter().enumerate() {
        places.entry(of(&name(file)).0.to_owned()).or_insert(place);
    }
    files.sort_by_cached_key(|file| {
        let name = name(file);
        let (log, age) = of(&name);
        (places.get(log).copied(), age)
    });
}
