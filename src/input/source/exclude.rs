//! `--exclude`: the files, members and sheets that are left out.

use std::path::Path;
use std::str::FromStr;

use fast_glob::glob_match;

use super::names::absolute;
use crate::problem::as_a_glob;
use crate::record::names::composed;

#[derive(Clone, Debug)]
pub struct Pattern {
    written: String,
    glob: String,
    /// It has no `/`, and so is matched against each part of a name.
    is_of_a_part: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum BadPattern {
    #[error(transparent)]
    Glob(#[from] fast_glob::Error),
    /// A glob matches bytes, so `[é]` would match half of `ü` too.
    #[error("only ASCII can stand between [ and ]; give other choices as in {{é,è}}")]
    WideClass,
}

impl FromStr for Pattern {
    type Err = BadPattern;

    fn from_str(glob: &str) -> Result<Pattern, BadPattern> {
        let glob = &glob.replace(std::path::MAIN_SEPARATOR, "/");
        // A bracket that stands for itself opens no class.
        let unescaped = glob.replace("\\[", "").replace("[[]", "");
        if unescaped
            .split('[')
            .skip(1)
            .any(|rest| !rest.split(']').next().unwrap_or(rest).is_ascii())
        {
            return Err(BadPattern::WideClass);
        }
        let is_of_a_part = !glob.trim_end_matches('/').contains('/');
        let written = glob.to_owned();
        let glob = composed(glob.trim_start_matches("./").trim_end_matches('/'));
        // A `!` at the start would turn the glob into its opposite.
        let glob = if glob.starts_with('!') { format!("\\{glob}") } else { glob.into_owned() };
        fast_glob::validate(&glob)?;
        Ok(Pattern { written, glob, is_of_a_part })
    }
}

impl Pattern {
    /// As it is meant in a file that lies in this folder.
    pub fn relative_to(self, folder: &Path) -> Pattern {
        if self.is_of_a_part || Path::new(&self.written).is_absolute() {
            return self;
        }
        let glob = self.written.trim_start_matches("./");
        let rest = glob.trim_start_matches("../");
        let start = absolute(&folder.join(&glob[..glob.len() - rest.len()]).join("."));
        let start = as_a_glob(&start.to_string_lossy());
        let start = start.trim_end_matches('/');
        format!("{start}/{rest}").parse().unwrap_or(self)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Exclusions(pub Vec<Pattern>);

impl Exclusions {
    /// Whether a glob matches the name, or that of a folder or container which it lies in.
    pub fn covers(&self, name: &str) -> bool {
        if self.0.is_empty() {
            return false;
        }
        let plain = |name: &str| composed(name).replace(std::path::MAIN_SEPARATOR, "/");
        let (name, absolute) = (plain(name), plain(&absolute(Path::new(name)).to_string_lossy()));
        let starts = |whole: &str| -> Vec<String> {
            let ends = whole.match_indices(['/', '!']).map(|(at, _)| at).chain([whole.len()]);
            ends.map(|end| whole[..end].to_owned()).collect()
        };
        let parts = name
            .split(['/', '!'])
            .chain(name.split('/'))
            .filter(|part| !matches!(*part, "" | "." | ".."));
        let wholes = [starts(name.trim_start_matches("./")), starts(&absolute)].concat();
        self.0.iter().any(|Pattern { glob, is_of_a_part, .. }| match is_of_a_part {
            true => parts.clone().any(|part| glob_match(glob, part)),
            false => wholes.iter().any(|whole| glob_match(glob, whole)),
        })
    }
}
