//! Writes what was found as the text of a settings file.

use std::collections::{BTreeSet, HashSet};

use toml_writer::{ToTomlKey, ToTomlValue, TomlKeyBuilder, TomlStringBuilder};

use super::setting::{Certainty, Choice, Setting, name_of};
use super::{GroupReading, Holds};
use crate::batch::ProjectPaths;
use crate::input::Order;
use crate::problem::as_a_glob;

/// An option as it was typed: its long name, and its values.
pub type Typed = (String, Vec<String>);

/// The options whose values are `KEY=VALUE`, and so are tables.
const TABLES: [&str; 5] = ["field", "result", "reason", "kind", "alias"];

/// Lines of TOML under one heading. A key may stand only once there, so all its values go on its first line.
#[derive(Default)]
struct Section {
    lines: Vec<Line>,
}

enum Line {
    Comment(String),
    Entry { key: String, values: Vec<String> },
}

/// `adds_to_a_file` puts all that is found in `[[input]]` tables, which can be added at a file's end.
pub fn settings_text(
    typed: &[Typed],
    readings: &[GroupReading],
    paths: &ProjectPaths,
    adds_to_a_file: bool,
) -> String {
    let mut top = Section::default();
    top.lines.extend(
        (!typed.is_empty())
            .then(|| Line::Comment("\n# These were given on the command line.".to_owned())),
    );
    for (name, value) in
        typed.iter().flat_map(|(name, values)| values.iter().map(move |value| (name, value)))
    {
        let split = if matches!(&**name, "result" | "reason" | "kind") {
            value.rsplit_once('=')
        } else {
            value.split_once('=')
        };
        match split.filter(|_| TABLES.contains(&&**name)) {
            Some((key, value)) => top.set(dotted(name, key), string(value)),
            None if value.parse::<bool>().is_ok()
                && matches!(&**name, "cell-index" | "containers") =>
            {
                top.set(name.clone(), value.clone())
            }
            None => top.set(
                name.clone(),
                value
                    .parse::<u16>()
                    .ok()
                    .filter(|it| it.to_string() == *value)
                    .map_or_else(|| string(value), |it| it.to_string()),
            ),
        }
    }
    let is_the_only =
        readings.iter().filter(|it| it.holds != Holds::NoGames).count() == 1 && !adds_to_a_file;
    let mut tables = String::new();
    for reading in readings.iter().filter(|it| !it.settings.is_empty()) {
        let globs = globs(reading, readings, paths);
        let mut table = Section::default();
        for setting in &reading.settings {
            // An `[[input]]` table can hold no alias.
            let is_for_the_top = is_the_only
                || reading.holds == Holds::NoGames
                || matches!(setting.choices[..], [Choice::Bye(_)]);
            if is_for_the_top { &mut top } else { &mut table }.add(setting, &globs);
        }
        if !table.lines.is_empty() {
            tables += &format!("\n[[input]]\npath = {}\n{}", list(&globs), table.text());
        }
    }
    top.text() + &tables
}

impl Section {
    fn set(&mut self, key: String, value: String) {
        let known = self.lines.iter_mut().find_map(|line| match line {
            Line::Entry { key: known, values } if *known == key => Some(values),
            _ => None,
        });
        match known {
            Some(values) => values.extend((!values.contains(&value)).then_some(value)),
            None => self.lines.push(Line::Entry { key, values: vec![value] }),
        }
    }

    fn add(&mut self, setting: &Setting, globs: &[String]) {
        let lead = match setting.certainty {
            Certainty::Shown => "",
            Certainty::Question => "QUESTION: ",
            Certainty::Suggestion => "Suggestion: ",
        };
        self.lines.push(Line::Comment(format!("\n# {lead}{}", setting.evidence)));
        for (key, values) in setting.choices.iter().map(|choice| entry(choice, globs)) {
            match setting.certainty {
                Certainty::Shown => {
                    values.into_iter().for_each(|value| self.set(key.clone(), value))
                }
                _ => self.lines.push(Line::Comment(format!("# {key} = {}", list(&values)))),
            }
        }
    }

    fn text(&self) -> String {
        let line = |line: &Line| match line {
            Line::Comment(text) => format!("{text}\n"),
            Line::Entry { key, values } => format!("{key} = {}\n", list(values)),
        };
        self.lines.iter().map(line).collect()
    }
}

/// A key and its values, as TOML.
fn entry(choice: &Choice, globs: &[String]) -> (String, Vec<String>) {
    let (key, value) = match choice {
        Choice::Field(field, path) => (dotted("field", field.name()), string(path)),
        Choice::Result(written, meaning) => (dotted("result", written), string(meaning)),
        Choice::Reason(written, ending) => (dotted("reason", written), string(ending)),
        Choice::Kind(kind, action) => (dotted("kind", kind), string(name_of(*action))),
        Choice::Bye(name) => (dotted("alias", name), string("BYE")),
        Choice::Size(size) => ("size".to_owned(), size.to_string()),
        Choice::Base(base) => ("base".to_owned(), base.to_string()),
        Choice::CellIndex => ("cell-index".to_owned(), "true".to_owned()),
        Choice::Order(Order::Lines) => ("order".to_owned(), string("lines")),
        Choice::Order(Order::Reverse) => ("order".to_owned(), string("reverse")),
        Choice::Order(Order::Time) => ("order".to_owned(), string("time")),
        Choice::Exclude => return ("exclude".to_owned(), globs.to_vec()),
    };
    (key, vec![value])
}

/// Globs, as TOML, that match a group's files and later ones like them, and no file of another group.
fn globs(reading: &GroupReading, all: &[GroupReading], paths: &ProjectPaths) -> Vec<String> {
    let widest_first = |(name, log): &(std::sync::Arc<str>, std::sync::Arc<str>)| {
        let [name, log] = [name, log]
            .map(|it| as_a_glob(&paths.name(it)))
            .map(|it| if it.contains('/') { it } else { format!("./{it}") });
        let in_its_folder = log
            .rsplit_once('/')
            .and_then(|(folder, file)| Some(format!("{folder}/*.{}*", file.rsplit_once('.')?.1)));
        let is_left_out = reading.holds == Holds::NoGames;
        let wide =
            in_its_folder.into_iter().chain([format!("{log}*")]).filter(move |_| !is_left_out);
        wide.chain([name]).collect::<Vec<_>>()
    };
    let others =
        all.iter().filter(|other| !std::ptr::eq(*other, reading) && other.holds != Holds::NoGames);
    let mut taken: HashSet<String> =
        others.flat_map(|other| &other.files).flat_map(widest_first).collect();
    // `*.json*` would match `.jsonl` too.
    taken.extend(
        taken
            .iter()
            .filter_map(|glob| {
                Some(format!(
                    "{}*",
                    glob.strip_suffix("l*")
                        .or(glob.strip_suffix("x*"))
                        .or(glob.strip_suffix("m*"))?
                ))
            })
            .collect::<Vec<_>>(),
    );
    let chosen = |file| {
        let mut globs = widest_first(file);
        let exact = globs.pop();
        globs.into_iter().find(|glob| !taken.contains(glob)).or(exact)
    };
    reading
        .files
        .iter()
        .filter_map(chosen)
        .collect::<BTreeSet<_>>()
        .iter()
        .map(|glob| string(glob))
        .collect()
}

fn list(values: &[String]) -> String {
    if let [only] = values { only.clone() } else { format!("[{}]", values.join(", ")) }
}

fn dotted(table: &str, key: &str) -> String {
    let builder = TomlKeyBuilder::new(key);
    format!("{table}.{}", builder.as_unquoted().unwrap_or(builder.as_basic()).to_toml_key())
}

fn string(text: &str) -> String {
    TomlStringBuilder::new(text).as_basic().to_toml_value()
}
