//! Globs on the names of files, members and sheets, as `--exclude` and `[[input]]` tables give them.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::str::FromStr;

use fast_glob::glob_match;

use super::names::absolute;
use crate::problem::as_a_glob;
use crate::record::names::composed;

const WILD: [char; 5] = ['*', '?', '[', '{', '\\'];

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
        let glob = comparable(glob.trim_start_matches("./").trim_end_matches('/'));
        // A `!` at the start would turn the glob into its opposite.
        let glob = if glob.starts_with('!') { format!("\\{glob}") } else { glob };
        fast_glob::validate(&glob)?;
        Ok(Pattern { written, glob, is_of_a_part })
    }
}

impl Pattern {
    /// The path under which lies all that it matches. `None` if it matches a part of any path.
    pub fn root(&self) -> Option<PathBuf> {
        let plain = match self.glob.find(WILD) {
            Some(at) => self.glob[..at].rsplit_once('/').map_or("", |(folder, _)| folder),
            None => &self.glob,
        };
        (!self.is_of_a_part).then(|| plain.into())
    }

    /// The one name that it matches, if that has no `/` and no extension, and so is most likely a folder's.
    pub fn folder_name(&self) -> Option<&str> {
        Some(&*self.glob).filter(|it| self.is_of_a_part && !it.contains(WILD) && !it.contains('.'))
    }

    /// Runs of text that any name has which the glob matches.
    fn plain_pieces(&self) -> impl Iterator<Item = &str> {
        let choices = self.glob.find(['[', '{', '\\']).unwrap_or(self.glob.len());
        let after_choices =
            self.glob[choices..].rsplit_once([']', '}']).map_or("", |(_, rest)| rest);
        let outside =
            [&self.glob[..choices], after_choices].into_iter().filter(|it| !it.contains('\\'));
        outside.flat_map(|text| text.split(['*', '?', '/'])).filter(|piece| !piece.is_empty())
    }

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

/// Many globs, of which a name is tried only against the few that could match it.
#[derive(Clone, Debug, Default)]
pub struct Globs {
    patterns: Vec<Pattern>,
    /// The place of each glob, under the rarest piece of plain text that a name must have to match it.
    by_piece: HashMap<String, Vec<usize>>,
    piece_lengths: BTreeSet<usize>,
}

impl Globs {
    pub fn new(patterns: Vec<Pattern>) -> Globs {
        let mut counts = HashMap::<&str, usize>::new();
        for piece in patterns.iter().flat_map(Pattern::plain_pieces) {
            *counts.entry(piece).or_default() += 1;
        }
        let mut by_piece = HashMap::<String, Vec<usize>>::new();
        for (place, pattern) in patterns.iter().enumerate() {
            let rarest = pattern.plain_pieces().min_by_key(|piece| counts.get(piece));
            by_piece.entry(rarest.unwrap_or_default().to_owned()).or_default().push(place);
        }
        Globs { piece_lengths: by_piece.keys().map(String::len).collect(), by_piece, patterns }
    }

    /// Whether a glob matches the name, or that of a folder or container which it lies in.
    pub fn covers(&self, name: &str) -> bool {
        !self.patterns.is_empty() && !self.matching(name, &absolute(Path::new(name))).is_empty()
    }

    /// The places of the globs that cover a file, which has this name and this absolute path.
    pub fn matching(&self, name: &str, absolute: &Path) -> BTreeSet<usize> {
        let (name, absolute) = (comparable(name), comparable(&absolute.to_string_lossy()));
        let parts = name
            .split(['/', '!'])
            .chain(name.split('/'))
            .filter(|part| !matches!(*part, "" | "." | ".."));
        let wholes = starts(name.trim_start_matches("./")).chain(starts(&absolute));
        let mut places: BTreeSet<usize> =
            self.tried_on(&name).chain(self.tried_on(&absolute)).collect();
        places.retain(|&place| match &self.patterns[place] {
            Pattern { glob, is_of_a_part: true, .. } => {
                parts.clone().any(|part| glob_match(glob, part))
            }
            Pattern { glob, .. } => wholes.clone().any(|whole| glob_match(glob, whole)),
        });
        places
    }

    fn tried_on(&self, name: &str) -> impl Iterator<Item = usize> {
        let of_length = move |&len: &usize| {
            let last = if len == 0 { 0 } else { name.len() };
            (0..=last).filter_map(move |start| name.get(start..start + len))
        };
        let pieces = self.piece_lengths.iter().flat_map(of_length);
        pieces.filter_map(|piece| self.by_piece.get(piece)).flatten().copied()
    }
}

/// A name, and those of the folders and containers that it lies in.
fn starts(name: &str) -> impl Iterator<Item = &str> + Clone {
    name.match_indices(['/', '!']).map(|(at, _)| &name[..at]).chain([name])
}

/// A name or a glob with `/` between its parts. On Windows, letter case does not make another name.
fn comparable(name: &str) -> String {
    let name = composed(name).replace(std::path::MAIN_SEPARATOR, "/");
    if cfg!(windows) { name.to_lowercase() } else { name }
}
