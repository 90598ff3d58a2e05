//! Values and counts as messages give them.

use std::borrow::Cow;
use std::fmt;

/// A value from a log, cut to a length that suits a message. It is shown in quotes.
#[derive(Clone, Debug, PartialEq)]
pub struct Quoted(Box<str>);

impl fmt::Display for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{}\"", self.0)
    }
}

pub fn quoted(value: &str) -> Quoted {
    Quoted(clipped(value).into())
}

impl Quoted {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// `--result` as it would be typed for this value.
    pub(super) fn result_option(&self) -> String {
        let written = if self.0.ends_with('…') { "RESULT" } else { &self.0 };
        format!("--result {}", typed(&format!("{written}=WINNER")))
    }
}

pub fn clipped(value: &str) -> Cow<'_, str> {
    match value.char_indices().nth(48) {
        Some((cut, _)) => format!("{}…", &value[..cut]).into(),
        None => value.into(),
    }
}

/// An option's value as it must be typed in a shell.
pub fn typed(value: &str) -> Cow<'_, str> {
    let needs_nothing =
        value.chars().all(|sign| sign.is_alphanumeric() || "_-.=/:,".contains(sign));
    match needs_nothing {
        true => value.into(),
        // Only double quotes group words in `cmd`.
        false if cfg!(windows) => format!("\"{}\"", value.replace('"', "\"\"")).into(),
        false => format!("'{}'", value.replace('\'', r"'\''")).into(),
    }
}

/// The glob that matches just this path.
pub fn as_a_glob(path: &str) -> String {
    let literal = |sign| match sign {
        _ if std::path::is_separator(sign) => "/".to_owned(),
        '\\' => r"\\".to_owned(),
        '*' | '?' | '[' | '{' => format!("[{sign}]"),
        _ => sign.to_string(),
    };
    path.chars().map(literal).collect()
}

/// `1 game`, `12,345 games`.
pub fn counted(count: u64, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('o') || noun.ends_with("ch") || noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{} {noun}{ending}", grouped(count))
}

/// `12,345`.
pub fn grouped(count: u64) -> String {
    if count < 1000 {
        count.to_string()
    } else {
        format!("{},{:03}", grouped(count / 1000), count % 1000)
    }
}
