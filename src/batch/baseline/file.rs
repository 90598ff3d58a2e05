//! The text of a baseline. Users store it, so every later release must read what this one writes.

use crate::input::BASELINE_MARK;

const VERSION: u32 = 2;
const LEGEND: &str =
    "# file, game, finding, fingerprint. Write a note after an entry, or on # lines above it.";

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Entry {
    pub file: String,
    /// The game's id, or else its players.
    pub title: String,
    pub finding: String,
    /// With none, the entry excuses any one finding of its game and kind.
    pub fingerprint: Option<u128>,
    /// What people have written after it, and on the lines above it.
    pub(super) note: String,
    pub(super) comments: Vec<String>,
    pub line: u64,
}

#[derive(Debug, thiserror::Error)]
#[error("{line}: {flaw}")]
pub struct BadBaseline {
    line: u64,
    flaw: Flaw,
}

#[derive(Debug, thiserror::Error)]
enum Flaw {
    #[error("this is no baseline, whose first line is `{BASELINE_MARK}{VERSION}`")]
    NoVersion,
    #[error(
        "this baseline is of version {0}, and this release reads up to version {VERSION}; upgrade mirror-audit"
    )]
    LaterVersion(u32),
    #[error(
        "this is the mark of a merge conflict; keep the entries of both sides, delete the marks, and run --update-baseline"
    )]
    ConflictMark,
    #[error(
        "this is no entry, which is \"FILE\" \"GAME\" FINDING and 32 hexadecimal digits or -; start a note with #"
    )]
    NoEntry,
}

#[derive(Default)]
pub struct Stored {
    pub entries: Vec<Entry>,
    /// The comments after the last entry.
    pub trailer: Vec<String>,
    pub is_of_an_earlier_version: bool,
}

pub fn parse(text: &str) -> Result<Stored, BadBaseline> {
    let lines = || {
        text.trim_start_matches('\u{feff}')
            .lines()
            .map(str::trim)
            .zip(1..)
            .filter(|(text, _)| !text.is_empty())
    };
    let is_a_mark = |text: &str| {
        ["<<<<<<<", "=======", ">>>>>>>", "|||||||"].iter().any(|mark| text.starts_with(mark))
    };
    if let Some((_, line)) = lines().find(|(text, _)| is_a_mark(text)) {
        return Err(BadBaseline { line, flaw: Flaw::ConflictMark });
    }
    let (first, line) = lines().next().unwrap_or(("", 1));
    let version = match first.strip_prefix(BASELINE_MARK).and_then(|it| it.parse().ok()) {
        Some(version @ 1..=VERSION) => version,
        Some(later @ 1..) => return Err(BadBaseline { line, flaw: Flaw::LaterVersion(later) }),
        _ => return Err(BadBaseline { line, flaw: Flaw::NoVersion }),
    };
    let (mut entries, mut comments) = (Vec::new(), Vec::new());
    for (text, line) in lines().skip(1).filter(|(text, _)| *text != LEGEND) {
        if text.starts_with('#') {
            comments.push(text.to_owned());
        } else {
            let entry = entry(text).ok_or(BadBaseline { line, flaw: Flaw::NoEntry })?;
            // The fingerprints of version 1 covered other things, so they say nothing now.
            let fingerprint = entry.fingerprint.filter(|_| version == VERSION);
            entries.push(Entry {
                fingerprint,
                comments: std::mem::take(&mut comments),
                line,
                ..entry
            });
        }
    }
    Ok(Stored { entries, trailer: comments, is_of_an_earlier_version: version < VERSION })
}

fn entry(text: &str) -> Option<Entry> {
    let mut strings = serde_json::Deserializer::from_str(text).into_iter::<String>();
    let (file, title) = (strings.next()?.ok()?, strings.next()?.ok()?);
    let (finding, rest) =
        text[strings.byte_offset()..].trim_start().split_once(char::is_whitespace)?;
    let rest = rest.trim_start();
    let (digits, note) = rest.split_at_checked(if rest.starts_with('-') { 1 } else { 32 })?;
    let is_a_number = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
    let fingerprint = match digits {
        _ if note.starts_with(char::is_alphanumeric) => return None,
        "-" => None,
        _ => Some(u128::from_str_radix(digits, 16).ok().filter(|_| is_a_number)?),
    };
    Some(Entry {
        file,
        title,
        finding: finding.to_owned(),
        fingerprint,
        note: note.trim().to_owned(),
        ..Entry::default()
    })
}

pub fn text(mut entries: Vec<Entry>, trailer: &[String]) -> String {
    entries.sort();
    let mut lines = vec![format!("{BASELINE_MARK}{VERSION}"), LEGEND.to_owned()];
    for Entry { file, title, finding, fingerprint, note, comments, .. } in entries {
        let [file, title] = [file, title].map(serde_json::Value::from);
        let fingerprint = fingerprint.map_or("-".to_owned(), |it| format!("{it:032x}"));
        lines.extend(comments);
        lines.push(format!("{file} {title} {finding} {fingerprint} {note}").trim_end().to_owned());
    }
    lines.iter().chain(trailer).map(|line| format!("{line}\n")).collect()
}
