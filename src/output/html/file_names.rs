//! Names each file with no more of its path than tells it from the other files of the run.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use crate::problem::{WITHHELD, file_name};

pub struct FileNames<'a> {
    /// Only the paths whose last part is not enough.
    longer: HashMap<&'a str, Arc<str>>,
}

/// A path that is being read from its end.
struct Naming<'a> {
    path: &'a str,
    unread: std::str::RSplit<'a, [char; 2]>,
    /// From the file's name up.
    shown: Vec<&'a str>,
}

impl<'a> FileNames<'a> {
    pub fn new(paths: &'a BTreeSet<Arc<str>>) -> Self {
        let start = |path: &'a Arc<str>| Naming {
            path,
            unread: path.rsplit(['/', '\\']),
            shown: Vec::new(),
        };
        let mut longer = HashMap::new();
        let mut groups: Vec<Vec<Naming>> = vec![paths.iter().map(start).collect()];
        while let Some(alike) = groups.pop() {
            for (part, group) in split_by_next_part(alike) {
                if part.is_some() && group.len() > 1 {
                    groups.push(group);
                } else {
                    longer.extend(group.into_iter().filter_map(Naming::finish));
                }
            }
        }
        FileNames { longer }
    }

    pub fn of(&self, path: &str) -> Arc<str> {
        self.longer.get(path).cloned().unwrap_or_else(|| file_name(path).into())
    }
}

/// Reads one more part of each path. A folder that they all share tells none apart, and is withheld.
fn split_by_next_part(alike: Vec<Naming<'_>>) -> BTreeMap<Option<&str>, Vec<Naming<'_>>> {
    let mut groups: BTreeMap<_, Vec<Naming>> = BTreeMap::new();
    for mut naming in alike {
        groups.entry(naming.unread.next()).or_default().push(naming);
    }
    let is_shared = groups.len() == 1;
    for (&part, group) in &mut groups {
        for naming in group {
            let is_withheld = is_shared && !naming.shown.is_empty();
            naming.shown.extend(part.map(|part| if is_withheld { WITHHELD } else { part }));
        }
    }
    groups
}

impl<'a> Naming<'a> {
    /// The path and its name, if that holds a folder.
    fn finish(mut self) -> Option<(&'a str, Arc<str>)> {
        self.shown.dedup_by(|folder, below| *folder == WITHHELD && *below == WITHHELD);
        self.shown.pop_if(|folder| *folder == WITHHELD);
        self.shown.reverse();
        (self.shown.len() > 1).then(|| (self.path, self.shown.join("/").into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(paths: &[&str]) -> Vec<String> {
        let all = paths.iter().map(|&path| path.into()).collect();
        let names = FileNames::new(&all);
        paths.iter().map(|path| names.of(path).to_string()).collect()
    }

    #[test]
    fn a_name_holds_only_the_folders_that_tell_it_apart() {
        assert_eq!(names(&["/top/a/g"]), ["g"]);
        assert_eq!(names(&["/top/a/g", "/top/b/g", "/top/b/h"]), ["a/g", "b/g", "h"]);
        assert_eq!(names(&["top/a/x/y/g", "top/b/x/y/g"]), ["a/…/g", "b/…/g"]);
        assert_eq!(names(&["top/a/x/g", "top/b/x/g", "top/y/g"]), ["a/x/g", "b/x/g", "y/g"]);
        assert_eq!(names(&["x/g", "top/a/x/g"]), ["g", "a/…/g"]);
        assert_eq!(names(&["top/a.zip!r1/g", "top/b.zip!r1/g"]), ["a.zip!r1/g", "b.zip!r1/g"]);
        assert_eq!(names(&[r"C:\top\a\g", r"C:\top\b\g"]), ["a/g", "b/g"]);
    }
}
