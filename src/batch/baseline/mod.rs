//! The findings that a project has accepted, so that only new ones fail.
//!
//! `file` reads and writes the entries. A [`Baseline`] is shown each finding in input order and says
//! whether an entry excuses it. `ProjectPaths` gives a file one name, however it was reached, and
//! `coverage` knows which files the run has been through.

mod coverage;
mod file;

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use super::project_paths::ProjectPaths;
use coverage::Coverage;
pub use file::{BadBaseline, Entry};

use crate::input::Globs;
use crate::problem::file_name;

/// One finding or warning of this run.
#[derive(Clone)]
pub struct Occurrence {
    /// As the run names it. A warning about the whole batch has none.
    pub file: Option<String>,
    /// The id or the players of its game, if it has any.
    pub title: String,
    pub finding: &'static str,
    /// A warning that is about no game has none.
    pub fingerprint: Option<u128>,
    /// The code of its cause. A stored entry may have that for its finding, from when the cause was a warning.
    pub code: Option<&'static str>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Answer {
    Excused,
    /// Only another file's entry could excuse it, and the end of the run will show whether that is free.
    Undecided,
    New,
    /// Its game has an entry, which was made when the record said something else.
    Edited,
    /// The entries for it are used up by other copies of its game.
    Copied,
}

/// How an entry knows its game.
#[derive(Clone, PartialEq, Eq, Hash)]
enum GameKey {
    Fingerprint(u128),
    Title(String),
}

/// What an entry excuses, in whichever file: a game and a finding.
type Subject = (GameKey, String);

/// The places of some entries, in order.
type Places = VecDeque<usize>;

pub struct Baseline {
    entries: Vec<Entry>,
    /// By their subject and then by their file, the entries that nothing has matched yet.
    free: HashMap<Subject, HashMap<String, Places>>,
    /// By their places, the entries that have excused something, as an update would write them.
    used: HashMap<usize, Vec<Entry>>,
    /// Once the run is over, the free entries whose games have left their files. Each stands under its subject
    /// alone, and also with the name of its file.
    vacated: Option<HashMap<(Subject, Option<String>), Places>>,
    /// The file and the game of each entry, with its fingerprint.
    games: HashMap<(String, String), HashSet<u128>>,
    /// How many entries have excused a game in another file than their own.
    pub moved: usize,
    pub is_of_an_earlier_version: bool,
    coverage: Coverage,
    paths: ProjectPaths,
    trailer: Vec<String>,
    added: Vec<Entry>,
}

impl Baseline {
    /// `text` is that of the file at `path`, or `None` if there is no such file yet. The run has these `inputs`.
    pub fn new(
        path: &Path,
        text: Option<&str>,
        inputs: &[PathBuf],
        exclusions: Globs,
    ) -> Result<Baseline, BadBaseline> {
        let file::Stored { entries, trailer, is_of_an_earlier_version } =
            text.map_or(Ok(Default::default()), file::parse)?;
        let mut paths = ProjectPaths::new(path);
        let mut free = HashMap::<Subject, HashMap<String, Places>>::new();
        let mut games = HashMap::<_, HashSet<u128>>::new();
        for (place, entry) in entries.iter().enumerate() {
            let file = paths.of_entry(&entry.file);
            let game =
                entry.fingerprint.map_or(GameKey::Title(entry.title.clone()), GameKey::Fingerprint);
            let of_subject = free.entry((game, entry.finding.clone())).or_default();
            of_subject.entry(file.clone()).or_default().push_back(place);
            games.entry((file, entry.title.clone())).or_default().extend(entry.fingerprint);
        }
        let mut coverage = Coverage::default();
        coverage.exclusions = exclusions;
        for folder in inputs.iter().filter(|input| input.is_dir()) {
            coverage.folders.push(paths.of_run(Some(&folder.to_string_lossy())));
        }
        Ok(Baseline {
            used: HashMap::new(),
            is_of_an_earlier_version,
            entries,
            free,
            vacated: None,
            games,
            moved: 0,
            coverage,
            paths,
            trailer,
            added: Vec::new(),
        })
    }

    pub fn note_audited(&mut self, file: &str) {
        if !self.entries.is_empty() {
            self.coverage.note_audited(self.paths.of_run(Some(file)));
        }
    }

    /// Notes a file, a folder or a member that the run came upon and did not read.
    pub fn note_unread(&mut self, file: &str) {
        if !self.entries.is_empty() {
            self.coverage.note_unread(self.paths.of_run(Some(file)));
        }
    }

    pub fn answer(&mut self, found: &Occurrence) -> Answer {
        let file = self.paths.of_run(found.file.as_deref());
        let take_own = |subject: Subject| {
            let by_file = self.free.get_mut(&subject)?;
            let places = by_file.get_mut(&file)?;
            let place = places.pop_front();
            if places.is_empty() {
                by_file.remove(&file);
            }
            place
        };
        let own = found.subjects().find_map(take_own);
        // A stored entry for this former warning about a whole file stands for each of its games.
        let of_whole_file = || {
            let subject = (
                GameKey::Title(String::new()),
                found.code.filter(|&it| it == "other-size")?.to_owned(),
            );
            self.free.get(&subject)?.get(&file)?.front().copied()
        };
        if let Some(place) = own.or_else(of_whole_file) {
            return self.excuse(place, found, None);
        }
        let is_free_elsewhere = |it: Subject| self.free.get(&it).is_some_and(|it| !it.is_empty());
        if found.subjects().any(is_free_elsewhere) {
            Answer::Undecided
        } else {
            self.refusal(found)
        }
    }

    /// Answers what was undecided, once every file has been audited.
    pub fn settle(&mut self, found: &Occurrence) -> Answer {
        let file = self.paths.of_run(found.file.as_deref());
        // A warning about a whole file has no game to be known by, so it follows only a file of that name.
        let name = found.fingerprint.is_none().then(|| file_name(&file).to_owned());
        let mut vacated = self.vacated.take().unwrap_or_else(|| self.vacated_entries());
        let place = found.subjects().find_map(|subject| {
            let places = vacated.get_mut(&(subject, name.clone()))?;
            std::iter::from_fn(|| places.pop_front()).find(|it| !self.used.contains_key(it))
        });
        self.vacated = Some(vacated);
        let Some(place) = place else { return self.refusal(found) };
        self.moved += 1;
        self.excuse(place, found, Some(file))
    }

    /// An update gives the entry the fingerprint of what it has excused, so that a later edit shows.
    fn excuse(&mut self, place: usize, found: &Occurrence, new_file: Option<String>) -> Answer {
        let mut entry = self.entries[place].clone();
        if entry.fingerprint.is_none() {
            entry.fingerprint = found.fingerprint;
            entry.title.clone_from(&found.title);
            entry.finding = found.finding.to_owned();
        }
        entry.file = new_file.unwrap_or(entry.file);
        self.used.entry(place).or_default().push(entry);
        Answer::Excused
    }

    pub fn has_entries_for(&self, finding: &str) -> bool {
        self.entries.iter().any(|entry| entry.finding == finding)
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
        let kept = kept.flat_map(|(place, entry)| {
            self.used.get(&place).map_or(std::slice::from_ref(entry), Vec::as_slice)
        });
        file::text(kept.cloned().chain(added).collect(), &self.trailer)
    }

    fn stale_places(&self) -> Vec<usize> {
        let in_reach = self.in_vacated_files().filter(|(_, file, _)| self.coverage.reaches(file));
        let places = in_reach.flat_map(|(.., places)| places).copied();
        let mut places: Vec<usize> =
            places.filter(|place| !self.used.contains_key(place)).collect();
        places.sort_unstable();
        places
    }

    fn vacated_entries(&self) -> HashMap<(Subject, Option<String>), Places> {
        let mut vacated = HashMap::<_, Places>::new();
        for (subject, file, places) in self.in_vacated_files() {
            for name in [None, Some(file_name(file).to_owned())] {
                vacated.entry((subject.clone(), name)).or_default().extend(places);
            }
        }
        vacated.values_mut().for_each(|places| places.make_contiguous().sort_unstable());
        vacated
    }

    /// The free entries of the files that their games are known to have left.
    fn in_vacated_files(&self) -> impl Iterator<Item = (&Subject, &String, &Places)> {
        let mut answers = HashMap::new();
        let all = self.free.iter().flat_map(|(subject, by_file)| {
            by_file.iter().map(move |(file, places)| (subject, file, places))
        });
        all.filter(move |&(_, file, _)| {
            *answers.entry(file).or_insert_with(|| self.coverage.is_vacated(file, &self.paths))
        })
    }

    fn refusal(&mut self, found: &Occurrence) -> Answer {
        let Some(fingerprint) = found.fingerprint.filter(|_| !found.title.is_empty()) else {
            return Answer::New;
        };
        let game = (self.paths.of_run(found.file.as_deref()), found.title.clone());
        let subject = (GameKey::Fingerprint(fingerprint), found.finding.to_owned());
        match self.games.get(&game) {
            _ if self.free.contains_key(&subject) => Answer::Copied,
            Some(known) if !known.is_empty() && !known.contains(&fingerprint) => Answer::Edited,
            _ => Answer::New,
        }
    }
}

impl Occurrence {
    /// The subjects of the entries that could excuse it, the most exact first.
    fn subjects(&self) -> impl Iterator<Item = Subject> {
        let exact = self.fingerprint.map(|it| (GameKey::Fingerprint(it), self.finding.to_owned()));
        let findings = [self.finding].into_iter().chain(self.code);
        exact
            .into_iter()
            .chain(findings.map(|it| (GameKey::Title(self.title.clone()), it.to_owned())))
    }
}
