//! Gives a file the name that a baseline or a ruling knows it by: from their folder, with `/` between its parts.

use std::path::{Component, Path, PathBuf};

use crate::input::{absolute, container_of};

/// Standard input, and the whole batch.
const NO_FILES: [&str; 2] = ["-", ""];

#[derive(Debug)]
pub struct ProjectPaths {
    folder: PathBuf,
    /// The same with its links followed.
    real_folder: PathBuf,
    /// The last name that was asked for and its answer, as findings come file by file.
    last: (String, String),
}

impl ProjectPaths {
    /// `file` is the baseline or the settings file.
    pub fn new(file: &Path) -> ProjectPaths {
        let folder = absolute(file).parent().map(Path::to_owned).unwrap_or_default();
        ProjectPaths {
            real_folder: folder.canonicalize().unwrap_or(folder.clone()),
            folder,
            last: Default::default(),
        }
    }

    /// For a file as the run names it.
    pub fn of_run(&mut self, file: Option<&str>) -> String {
        let file = file.unwrap_or_default();
        if self.last.0 != file {
            self.last = (file.to_owned(), self.name(file));
        }
        self.last.1.clone()
    }

    /// For a file as an entry names it, which may since have become a link.
    pub fn of_entry(&mut self, file: &str) -> String {
        self.on_disk(file).map_or(file.to_owned(), |path| self.of_run(Some(&path)))
    }

    pub fn on_disk(&self, file: &str) -> Option<String> {
        (!is_no_file(file))
            .then(|| absolute(&self.folder.join(file)).to_string_lossy().into_owned())
    }

    pub fn name(&self, file: &str) -> String {
        if is_no_file(file) {
            return file.to_owned();
        }
        let (path, member) = file.split_at(container_of(file).map_or(file.len(), str::len));
        // A link that leads out of the project may lead elsewhere on another machine, so it is not followed.
        let real =
            Path::new(path).canonicalize().ok().filter(|real| real.starts_with(&self.real_folder));
        let (path, folder) = real.map_or_else(
            || (absolute(Path::new(path)), &self.folder),
            |real| (real, &self.real_folder),
        );
        let shared = path
            .components()
            .zip(folder.components())
            .take_while(|(one, other)| one == other)
            .count();
        let up = folder.components().skip(shared).map(|_| Component::ParentDir);
        let parts: Vec<_> = up
            .chain(path.components().skip(shared))
            .map(|part| part.as_os_str().to_string_lossy())
            .collect();
        parts.join("/") + member
    }
}

fn is_no_file(file: &str) -> bool {
    NO_FILES.contains(&file) || file.starts_with("-!")
}
