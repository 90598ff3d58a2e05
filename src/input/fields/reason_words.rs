//! What `--reason` says that a log's own reasons mean.

use std::str::FromStr;

use crate::record::{Claims, names};

/// The endings that can be typed. The audit understands each of these words, and the last names no ending.
pub const ENDINGS: [&str; 5] = ["mirror", "time", "resignation", "forfeit", "none"];

/// One `--reason WRITTEN=ENDING`.
#[derive(Clone, Debug, PartialEq)]
pub struct ReasonWord {
    written: String,
    ending: &'static str,
}

impl FromStr for ReasonWord {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<ReasonWord, Self::Err> {
        const FORM: &str = "give a reason as the log writes it, and then mirror, time, resignation, forfeit or none, as in --reason clock=time";
        let (written, ending) =
            typed.rsplit_once('=').filter(|(written, _)| !written.trim().is_empty()).ok_or(FORM)?;
        let ending = ENDINGS.into_iter().find(|&known| known == ending.trim()).ok_or(FORM)?;
        Ok(ReasonWord { written: written.trim().to_owned(), ending })
    }
}

/// The ending that the user has given to a whole reason, whatever its letter case. Of two, the later counts.
pub fn ending_among(words: &[ReasonWord], written: &str) -> Option<&'static str> {
    words.iter().rfind(|word| names::is_same(&word.written, written)).map(|word| word.ending)
}

/// Replaces each of a record's reasons by the ending that the user has given to it.
pub fn translate(words: &[ReasonWord], claims: &mut Claims) {
    let Some(all) = claims.reason.as_deref() else { return };
    let each = || all.split("; ").map(|it| ending_among(words, it).unwrap_or(it));
    let translated = ending_among(words, all)
        .map_or_else(|| each().collect::<Vec<_>>().join("; ").into(), Into::into);
    claims.reason = Some(translated);
}
