//! The findings that a project has accepted, so that only new ones fail.
//!
//! `file` reads and writes the entries. A [`Baseline`] is shown each finding in input order and says
//! whether an entry excuses it. `paths` gives a file one name, however it was reached.

mod file;
mod paths;

use std::collections::{HashMap, HashSet};
use std::path::Path;

pub use file::{BadBaseline, Entry};
use paths::Paths;

use crate::input::Exclusions;

/// One finding or warning of this run.
#[derive(Clone)]
pub struct Occurrence {
    /// As the run names it. A warning about the whole batch has none.
    pub file: Option<String>,
    /// The id or the players of its game, if it has any.
    pub title: String,
    pub finding: &'static str,
    pub fingerprint: u128,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Ruling {
    Excused,
    /// Only another file's entry could excuse it, and the end of the run will show whether that is free.
    Undecided,
    New,
    /// Its game has an entry, which was made when the record said something else.
    Edited,
    /// The entries for it are used up by other copies of its game.
    Copied,
}

pub struct Baseline {
    entries: Vec<Entry>,
    /// The fingerprint and the finding of each entry.
    listed: HashSet<(u128, String)>,
    /// By fingerprint and then by file, the entries that nothing has matched yet.
    free: HashMap<u128, HashMap<String, Vec<usize>>>,
    /// The file and the game of each entry, with its fingerprint.
    games: HashMap<(String, String), HashSet<u128>>,
    /// How many entries have excused a game in another file than their own.
    pub moved: usize,
    audited: HashSet<String>,
    paths: Paths,
    exclusions: Exclusions,
    trailer: Vec<String>,
    added: Vec<Entry>,
}

impl Baseline {
    /// `text` is that of the file at `path`, or `None` if there is no such file yet.
    pub fn new(
        path: &Path,
        text: Option<&str>,
        exclusions: Exclusions,
    ) -> Result<Baseline, BadBaseline> {
        let (entries, trailer) = text.map_or(Ok(Default::default()), file::parse)?;
        let (mut paths, mut free, mut games) = (
            Paths::new(path),
            HashMap::<_, HashMap<_, Vec<_>>>::new(),
            HashMap::<_, HashSet<_>>::new(),
        );

        for (place, entry) in entries.iter().enumerate().rev() {
            let file = paths.of_entry(&entry.file);
            free.entry(entry.fingerprint).or_default().entry(file.clone()).or_default().push(place);
            games.entry((file, entry.title.clone())).or_default().insert(entry.fingerprint);
        }
        let (listed, audited) = (
            entries.iter().map(|it| (it.fingerprint, it.finding.clone())).collect(),
            HashSet::new(),
        );
        Ok(Baseline {
            entries,
            listed,
            free,
            games,
            moved: 0,
            audited,
            paths,
            exclusions,
            trailer,
            added: Vec::new(),
        })
    }

    /// Notes that the run has been through this file.
    pub fn audited(&mut self, file: &str) {
        if !self.entries.is_empty() {
            let file = self.paths.of_run(Some(file));
            self.audited.extend(file.match_indices('!').map(|(at, _)| file[..at].to_owned()));
            self.audited.insert(file);
        }
    }

    pub fn rule(&mut self, found: &Occurrence) -> Ruling {
        let file = self.paths.of_run(found.file.as_deref());
        if self.take(found, &[file]).is_some() {
            return Ruling::Excused;
        }
        let mut others =
            self.free.get(&found.fingerprint).into_iter().flat_map(HashMap::values).flatten();
        if others.any(|&place| self.entries[place].finding == found.finding) {
            Ruling::Undecided
        } else {
            self.refusal(found)
        }
    }

    /// Rules on what was undecided, once every file has been audited.
    pub fn settle(&mut self, found: &Occurrence) -> Ruling {
        let files = self.free.get(&found.fingerprint).into_iter().flat_map(HashMap::keys);
        // A warning about a whole file has no game to be known by, so it follows only a file of that name.
        let name = |file: &str| file.rsplit(['/', '\\']).next().map(str::to_owned);
        let may_be_it = |file: &str| {
            found.fingerprint != 0 || name(file) == found.file.as_deref().and_then(name)
        };
        let vacated: Vec<String> =
            files.filter(|file| may_be_it(file) && self.has_let_go(file)).cloned().collect();
        let Some(place) = self.take(found, &vacated) else { return self.refusal(found) };
        self.entries[place].file = self.paths.of_run(found.file.as_deref());
        self.moved += 1;
        Ruling::Excused
    }

    /// Makes an entry of a finding.
    pub fn accept(&mut self, found: &Occurrence) {
        let (file, finding) = (self.paths.of_run(found.file.as_deref()), found.finding.to_owned());
        self.added.push(Entry {
            file,
            title: found.title.clone(),
            finding,
            fingerprint: found.fingerprint,
            ..Entry::default()
        });
    }

    pub fn accepted(&self) -> usize {
        self.added.len()
    }

    /// The entries that nothing matched, although their file was audited or is gone.
    pub fn stale(&self) -> Vec<&Entry> {
        self.stale_places().into_iter().map(|place| &self.entries[place]).collect()
    }

    /// The file after an update: without the stale entries, and with those that were accepted.
    pub fn updated(&self) -> String {
        let stale = self.stale_places();
        let kept = self
            .entries
            .iter()
            .enumerate()
            .filter(|(place, _)| stale.binary_search(place).is_err());
        // An edited game keeps the note that someone wrote about it.
        let mut notes: HashMap<_, _> =
            self.stale().into_iter().map(|it| ((&it.file, &it.title, &it.finding), it)).collect();
        let added = self.added.iter().map(|new| {
            match notes
                .remove(&(&new.file, &new.title, &new.finding))
                .filter(|_| !new.title.is_empty())
            {
                Some(old) => Entry { fingerprint: new.fingerprint, ..old.clone() },
                None => new.clone(),
            }
        });
        file::text(kept.map(|(_, entry)| entry.clone()).chain(added).collect(), &self.trailer)
    }

    fn stale_places(&self) -> Vec<usize> {
        let of_files = self.free.values().flatten().filter(|(file, _)| self.has_let_go(file));
        let mut places: Vec<usize> = of_files.flat_map(|(_, places)| places).copied().collect();
        places.sort_unstable();
        places
    }

    /// Whether an entry of this file that nothing has matched is known to be there no longer.
    fn has_let_go(&self, file: &str) -> bool {
        if self.audited.contains(file) {
            return true;
        }
        let Some(path) = self.paths.on_disk(file) else { return false };
        let is_in_an_audited_container =
            file.match_indices('!').any(|(at, _)| self.audited.contains(&file[..at]));
        paths::is_gone(&path) || (is_in_an_audited_container && !self.exclusions.covers(&path))
    }

    /// Uses up the first free entry for this finding in any of these files.
    fn take(&mut self, found: &Occurrence, files: &[String]) -> Option<usize> {
        let free = self.free.get_mut(&found.fingerprint)?;
        let first_in = |file| {
            let places: &Vec<usize> = free.get(file)?;
            let at =
                places.iter().rposition(|&place| self.entries[place].finding == found.finding)?;
            Some((places[at], at, file))
        };
        let (_, at, file) = files.iter().filter_map(first_in).min()?;
        Some(free.get_mut(file)?.remove(at))
    }

    fn refusal(&mut self, found: &Occurrence) -> Ruling {
        let known =
            self.games.get(&(self.paths.of_run(found.file.as_deref()), found.title.clone()));

        match known {
            _ if !found.title.is_empty()
                && self.listed.contains(&(found.fingerprint, found.finding.to_owned())) =>
            {
                Ruling::Copied
            }
            Some(known) if !found.title.is_empty() && !known.contains(&found.fingerprint) => {
                Ruling::Edited
            }
            _ => Ruling::New,
        }
    }
}
