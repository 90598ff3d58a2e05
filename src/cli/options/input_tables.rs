//! The `[[input]]` tables of the settings: which files each is for, by whatever path a file is reached.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use walkdir::WalkDir;

use super::groups::ReadingOptions;
use crate::input::{Globs, Pattern, absolute, container_of};
use crate::problem::{Cause, Spot};

#[derive(Clone, Debug)]
pub struct InputTable {
    pub paths: Vec<Pattern>,
    pub options: ReadingOptions,
    pub written_at: Spot,
}

#[derive(Debug, Default)]
pub struct InputTables {
    tables: Vec<InputTable>,
    globs: Globs,
    /// For each glob, the place of its table.
    table_of_glob: Vec<usize>,
    /// By its real path, the other paths that lead to a file or folder and that a glob might match.
    links: HashMap<PathBuf, Vec<PathBuf>>,
    /// For each table, whether it has matched a file.
    is_used: Vec<AtomicBool>,
    /// The real path of the folder that holds the settings.
    folder: PathBuf,
    /// The folders that the run was given, by their real paths.
    scanned: Vec<PathBuf>,
}

impl InputTables {
    /// The run has these `inputs`.
    pub fn new(tables: Vec<InputTable>, settings: &Path, inputs: &[PathBuf]) -> InputTables {
        let paths = || tables.iter().flat_map(|table| &table.paths);
        let matches_anywhere = paths().any(|glob| glob.root().is_none());
        let roots = paths()
            .filter_map(Pattern::root)
            .chain(inputs.iter().filter(|_| matches_anywhere).cloned());
        let folders = inputs.iter().filter(|input| input.is_dir());
        let places =
            tables.iter().enumerate().flat_map(|(place, it)| it.paths.iter().map(move |_| place));
        let folder = absolute(settings).with_file_name("");
        InputTables {
            globs: Globs::new(paths().cloned().collect()),
            table_of_glob: places.collect(),
            links: links_under(&roots.collect()),
            is_used: tables.iter().map(|_| AtomicBool::new(false)).collect(),
            scanned: folders.filter_map(|folder| folder.canonicalize().ok()).collect(),
            tables,
            folder: folder.canonicalize().unwrap_or(folder),
        }
    }

    /// The options of the tables that match a file, member or sheet. A later table wins over an earlier one.
    pub fn options_for(&self, name: &str) -> Option<ReadingOptions> {
        self.tables.first()?;
        let of_other_paths = self.other_paths(name).into_iter().flat_map(|path| {
            // A glob with no `/` is not about the folders that the project itself lies in.
            let shared = path
                .iter()
                .zip(&absolute(&self.folder))
                .take_while(|(one, other)| one == other)
                .count();
            let own: PathBuf = path.iter().skip(shared).collect();
            self.globs.matching(&own.to_string_lossy(), &path)
        });
        let globs = of_other_paths.chain(self.globs.matching(name, &absolute(Path::new(name))));
        let places: BTreeSet<usize> = globs.map(|glob| self.table_of_glob[glob]).collect();
        places.iter().for_each(|&place| self.is_used[place].store(true, Relaxed));
        let options = places.into_iter().map(|place| self.tables[place].options.clone());
        options.reduce(|earlier, later| later.over(earlier))
    }

    /// The warnings about tables that have matched nothing, although the run has been where their files should be.
    pub fn unused(&self, exclusions: &Globs) -> impl Iterator<Item = Cause> {
        let was_due = |glob: &Pattern| {
            let root = glob
                .root()
                .unwrap_or_else(|| self.folder.join(glob.folder_name().unwrap_or_default()));
            let name = root.to_string_lossy();
            let real = Path::new(container_of(&name).unwrap_or(&name)).canonicalize().ok();
            let is_scanned = |real: PathBuf| self.scanned.iter().any(|it| real.starts_with(it));
            !exclusions.covers(&name) && real.is_none_or(is_scanned)
        };
        let unused = self.tables.iter().zip(&self.is_used).filter(|(_, it)| !it.load(Relaxed));
        unused
            .filter(move |(table, _)| table.paths.iter().all(was_due))
            .map(|(table, _)| Cause::UnusedInputTable { table: table.written_at.clone() })
    }

    /// A file's path with its links followed, and as each known link leads to it.
    fn other_paths(&self, name: &str) -> Vec<PathBuf> {
        let (path, member) = name.split_at(container_of(name).map_or(name.len(), str::len));
        let Ok(real) = Path::new(path).canonicalize() else { return Vec::new() };
        let mut paths = vec![real.clone()];
        for target in real.ancestors() {
            let below = real.strip_prefix(target).unwrap_or(&real);
            let links = self.links.get(target).into_iter().flatten();
            paths.extend(links.map(|link| link.iter().chain(below).collect()));
        }
        paths
            .iter()
            .map(|path| absolute(Path::new(&format!("{}{member}", path.display()))))
            .collect()
    }
}

/// The roots that are reached through a link, and the links that lie under them, each by its real path.
fn links_under(roots: &BTreeSet<PathBuf>) -> HashMap<PathBuf, Vec<PathBuf>> {
    let mut links = HashMap::<_, Vec<_>>::new();
    for root in roots {
        let name = root.to_string_lossy();
        let root = Path::new(container_of(&name).unwrap_or(&name));
        // The whole disk is too much to go through.
        let depth = if root.parent().is_some() { usize::MAX } else { 0 };
        let is_hidden = |name: &std::ffi::OsStr| name.as_encoded_bytes().starts_with(b".");
        let tree = WalkDir::new(root).max_depth(depth).into_iter();
        let entries =
            tree.filter_entry(|it| it.depth() == 0 || !is_hidden(it.file_name())).flatten();
        for entry in entries.filter(|it| it.depth() == 0 || it.path_is_symlink()) {
            if let Some(real) = entry.path().canonicalize().ok().filter(|it| it != entry.path()) {
                links.entry(real).or_default().push(entry.into_path());
            }
        }
    }
    links
}
