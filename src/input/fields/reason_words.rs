//! What `--reason` says that a log's own reasons mean.

use std::str::FromStr;

use crate::record::{Claims, Endings, names};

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

/// Gives each of a record's reasons the ending that the user has said it means.
pub fn translate(words: &[ReasonWord], claims: &mut Claims) {
    let Some(all) = claims.reason.as_deref() else { return };
    let each = || all.split("; ").map(|it| translated(words, it).unwrap_or_else(|| it.to_owned()));
    let reason = translated(words, all).unwrap_or_else(|| each().collect::<Vec<_>>().join("; "));
    claims.reason = Some(reason.into());
}

/// A reason matches whole, whatever its letter case. Of two meanings, the later counts.
fn translated(words: &[ReasonWord], written: &str) -> Option<String> {
    let ending = words.iter().rfind(|word| names::is_same(&word.written, written))?.ending;
    // Messages quote the log's own words, so those stay unless they would name another ending.
    Some(if Endings::are_named_in(written) {
        ending.to_owned()
    } else {
        format!("{written}; {ending}")
    })
}
