//! The findings that a project has accepted, so that only new ones fail.
//!
//! `file` reads and writes the entries. A [`Baseline`] is shown each finding in input order and says
//! whether an entry excuses it. `paths` gives a file one name, however it was reached, and
//! `coverage` knows which files the run has been through.

mod coverage;
mod file;
mod paths;

use std::collections::{HashMap, HashSet, VecDeque};
use std::path::{Path, PathBuf};

use coverage::Coverage;
pub use file::{BadBaseline, Entry};
use paths::Paths;

use crate::input::Exclusions;
use crate::problem::file_name;

/// One finding or warning of this run.
#[derive(Clone)]
pub struct Occurrence {
    /// As the run names it. A warning about the whole batch has none.
    pub file: Option<String>,
    /// The id or the players of its game, if it has any.
    pub title: String,
    pub finding: &'static str,
    pub fingerprint: u128,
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

/// What an entry excuses, in whichever file: a fingerprint and a finding.
type Subject = (u128, String);

/// The places of some entries, in order.
type Places = VecDeque<usize>;

pub struct Baseline {
    entries: Vec<Entry>,
    /// By their subject and then by their file, the entries that nothing has matched yet.
    free: HashMap<Subject, HashMap<String, Places>>,
    /// Whether each entry has excused something.
    is_used: Vec<bool>,
    /// Once the run is over, the free entries whose games have left their files.
    vacated: Option<HashMap<(Subject, String), Places>>,
    /// The file and the game of each entry, with its fingerprint.
    games: HashMap<(String, String), HashSet<u128>>,
    /// How many entries have excused a game in another file than their own.
    pub moved: usize,
    coverage: Coverage,
    paths: Paths,
    trailer: Vec<String>,
    added: Vec<Entry>,
}

impl Baseline {
    /// `text` is that of the file at `path`, or `None` if there is no such file yet. The run has these `inputs`.
    pub fn new(
        path: &Path,
        text: Option<&str>,
        inputs: &[PathBuf],
        exclusions: Exclusions,
    ) -> Result<Baseline, BadBaseline> {
        let (entries, trailer) = text.map_or(Ok(Default::default()), file::parse)?;
        let mut paths = Paths::new(path);
        let mut free = HashMap::<Subject, HashMap<String, Places>>::new();
        let mut games = HashMap::<_, HashSet<u128>>::new();
        for (place, entry) in entries.iter().enumerate() {
            let file = paths.of_entry(&entry.file);
            let of_subject = free.entry((entry.fingerprint, entry.finding.clone())).or_default();
            of_subject.entry(file.clone()).or_default().push_back(place);
            games.entry((file, entry.title.clone())).or_default().insert(entry.fingerprint);
        }
        let mut coverage = Coverage::default();
        coverage.exclusions = exclusions;
        for folder in inputs.iter().filter(|input| input.is_dir()) {
            coverage.folders.push(paths.of_run(Some(&folder.to_string_lossy())));
        }
        Ok(Baseline {
            is_used: vec![false; entries.len()],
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
        let of_whole_file =
            found.code.and_then(|code| self.free.get(&(0, code.to_owned()))?.get(&file)?.front());
        if let Some(&place) = of_whole_file {
            self.is_used[place] = true;
            return Answer::Excused;
        }
        let found = &self.as_stored(found);
        let Some(by_file) = self.free.get_mut(&found.subject()) else { return self.refusal(found) };
        let Some(places) = by_file.get_mut(&file) else {
            return if by_file.is_empty() { self.refusal(found) } else { Answer::Undecided };
        };
        if let Some(place) = places.pop_front() {
            self.is_used[place] = true;
        }
        if places.is_empty() {
            by_file.remove(&file);
        }
        Answer::Excused
    }

    /// Answers what was undecided, once every file has been audited.
    pub fn settle(&mut self, found: &Occurrence) -> Answer {
        let file = self.paths.of_run(found.file.as_deref());
        let found = &self.as_stored(found);
        let mut vacated = self.vacated.take().unwrap_or_else(|| self.vacated_entries());
        let place = vacated.get_mut(&followed(found.subject(), &file)).and_then(Places::pop_front);
        self.vacated = Some(vacated);
        let Some(place) = place else { return self.refusal(found) };
        self.is_used[place] = true;
        self.entries[place].file = file;
        self.moved += 1;
        Answer::Excused
    }

    fn as_stored(&self, found: &Occurrence) -> Occurrence {
        let is_stored =
            |code: &&str| self.free.contains_key(&(found.fingerprint, (*code).to_owned()));
        Occurrence {
            finding: found.code.filter(is_stored).unwrap_or(found.finding),
            ..found.clone()
        }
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
        file::text(kept.map(|(_, entry)| entry.clone()).chain(added).collect(), &self.trailer)
    }

    fn stale_places(&self) -> Vec<usize> {
        let in_reach = self.in_vacated_files().filter(|(_, file, _)| self.coverage.reaches(file));
        let places = in_reach.flat_map(|(.., places)| places).copied();
        let mut places: Vec<usize> = places.filter(|&place| !self.is_used[place]).collect();
        places.sort_unstable();
        places
    }

    fn vacated_entries(&self) -> HashMap<(Subject, String), Places> {
        let mut vacated = HashMap::<_, Places>::new();
        for (subject, file, places) in self.in_vacated_files() {
            vacated.entry(followed(subject.clone(), file)).or_default().extend(places);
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
        let known =
            self.games.get(&(self.paths.of_run(found.file.as_deref()), found.title.clone()));

        match known {
            _ if !found.title.is_empty() && self.free.contains_key(&found.subject()) => {
                Answer::Copied
            }
            Some(known) if !found.title.is_empty() && !known.contains(&found.fingerprint) => {
                Answer::Edited
            }
            _ => Answer::New,
        }
    }
}

impl Occurrence {
    fn subject(&self) -> Subject {
        (self.fingerprint, self.finding.to_owned())
    }
}

/// What an entry follows to another file. A warning about a whole file has no game to be known by, so it
/// follows only a file of that name.
fn followed(subject: Subject, file: &str) -> (Subject, String) {
    let name = if subject.0 == 0 { file_name(file) } else { "" };
    (subject, name.to_owned())
}
