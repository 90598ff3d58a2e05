//! Turns flags into the settings of an audit.

use std::io::{self, IsTerminal};
use std::mem::take;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::Path;
use std::sync::Arc;

use clap::ValueEnum;

use super::flags::{Common, General};
use super::groups::ReadingOptions;
use super::input_tables::InputTables;
use super::settings::{self, Settings};
use super::values::{Axes, Origin};
use crate::batch::duplicates::{Handling, Policy};
use crate::batch::{Conventions, Key, ProjectPaths, Rulings, Test};
use crate::cli::exit::Error;
use crate::games::Rules;
use crate::input::{self, Asker, FileOptions, Globs, Input, Kept, Reader, Schema, Scope};
use crate::mirror::{Symmetries, Symmetry};
use crate::pipeline::Audit;
use crate::problem::counted;
use crate::record::{Alias, Aliases, Coordinates};
use crate::verdict::Ruleset;

/// More threads than this only cost memory.
const MAX_THREADS: NonZeroUsize = NonZeroUsize::new(256).expect("256 is not 0");

impl Common {
    /// Lays the flags over the settings file in force, which `config` then names.
    pub fn add_settings(&mut self) -> Result<(), Error> {
        self.config = self.config.take().or_else(settings::find).filter(|_| !self.no_config);
        if let Some(path) = self.config.clone() {
            self.lay_over(Settings::read(&path)?, &path);
        }
        Ok(())
    }

    /// Lays the flags over the settings of the file at this path.
    pub fn lay_over(&mut self, settings: Settings, path: &Path) {
        self.settings = settings;
        self.input_tables =
            Arc::new(InputTables::new(take(&mut self.settings.inputs), path, &self.paths));
        self.games = take(&mut self.games).over(take(&mut self.settings.games));
        self.rules = take(&mut self.rules).over(take(&mut self.settings.rules));
        self.sources = take(&mut self.sources).over(take(&mut self.settings.sources));
    }

    /// Records will keep the fields that are `kept` already, and those that `by` and the tests name.
    pub fn audit(&self, general: &General, mut kept: Kept, by: &mut [Key]) -> Result<Audit, Error> {
        let conventions = self.conventions();
        by.iter_mut().for_each(|key| key.bind(conventions, |name| kept.keep(name, Asker::By)));
        let mut bind = |test: &mut Test, paths: &Arc<ProjectPaths>| {
            test.bind(conventions, paths, |name| kept.keep(name, Asker::Where))
        };
        let here = Arc::new(ProjectPaths::new(Path::new(settings::NAME)));
        let paths =
            self.config.as_deref().map_or(here.clone(), |it| Arc::new(ProjectPaths::new(it)));
        let mut tests = self.games.tests.clone();
        tests.iter_mut().try_for_each(|test| bind(test, &here))?;
        let mut rulings = self.settings.rulings.clone();
        for entry in &mut rulings {
            let bound = entry.tests.iter_mut().try_for_each(|test| bind(test, &paths));
            bound.map_err(|cause| Error::Settings(entry.written_at.clone(), cause.to_string()))?;
        }
        let threads = general.threads.or(std::thread::available_parallelism().ok());
        let duplicates = self.games.duplicates;
        Ok(Audit {
            reader: self.reader(kept),
            reach: self.sources.join.unwrap_or_default(),
            rules: self.rules(),
            aliases: Aliases::new(&self.games.alias, conventions.names),
            conventions,
            rulings: Rulings::new(rulings),
            tests,
            paths,
            keys: by.iter().filter(|key| key.is_shared_by_copies()).cloned().collect(),
            duplicates: Policy {
                handling: duplicates.unwrap_or(Handling::Settle),
                is_asked: duplicates.is_some(),
            },
            threads: threads.unwrap_or(NonZeroUsize::MIN).min(MAX_THREADS),
        })
    }

    pub fn conventions(&self) -> Conventions {
        Conventions { dates: self.games.dates, names: self.games.names.unwrap_or_default() }
    }

    /// A later `[[input]]` table wins over an earlier one and over the top level, and a flag over all.
    fn reader(&self, kept: Kept) -> Reader {
        let byes =
            self.games.alias.iter().filter_map(Alias::name_of_a_bye).map(str::to_owned).collect();
        let shared = input::Options { dates: self.games.dates, byes, ..input::Options::default() };
        let typed = self.reading.clone();
        let top = self.settings.reading.clone();
        let tables = self.input_tables.clone();
        let usual = file_options(typed.clone().over(top.clone()), &kept, &shared);
        let options_for = move |path: &str| match tables.options_for(path) {
            Some(own) => file_options(typed.clone().over(own).over(top.clone()), &kept, &shared),
            None => usual.clone(),
        };
        Reader { options_for: Box::new(options_for) }
    }

    fn rules(&self) -> Rules {
        let listed: Symmetries = self.rules.symmetries.iter().copied().collect();
        let usual = Rules::default();
        Rules {
            pairs: self.rules.pairs,
            echo_pairs: self.rules.echo_pairs,
            symmetries: if listed.is_empty() { usual.symmetries } else { listed },
            chess: self.rules.rules.unwrap_or(usual.chess),
            sieve: None,
        }
    }

    pub fn scope(&self) -> Result<Scope, Error> {
        let exclusions = Globs::new(self.sources.exclude.clone());
        Ok(Scope {
            exclusions,
            containers: self.sources.containers.unwrap_or(true),
            ..Reader::scope(self.inputs()?)
        })
    }

    fn inputs(&self) -> Result<Vec<Input>, Error> {
        match &self.paths[..] {
            [] if io::stdin().is_terminal() => Err(Error::NoInput),
            [] => Ok(vec![Input::Stdin]),
            paths => Ok(paths
                .iter()
                .map(
                    |it| if it.as_os_str() == "-" { Input::Stdin } else { Input::File(it.clone()) },
                )
                .collect()),
        }
    }

    pub fn format<F: ValueEnum + Copy + Default>(&self, asked: Option<F>) -> Result<F, Error> {
        asked.map_or_else(|| format_of(self.output.as_deref()), Ok)
    }

    /// The rules that are not the usual ones for this rule set, for readers who type no commands.
    pub fn in_words(&self, ruleset: &Ruleset, coordinates: Coordinates) -> String {
        let (rules, usual) = (self.rules(), Rules::default());
        let changed = |of: fn(&Rules, &Ruleset) -> Option<NonZeroU32>| {
            of(&rules, ruleset).filter(|_| of(&rules, ruleset) != of(&usual, ruleset))
        };
        let mut words = Vec::new();
        words.extend(
            changed(Rules::forfeit_pairs).map(|pairs| {
                format!("the rule trips after {}", counted(pairs.get().into(), "pair"))
            }),
        );
        words.extend(
            changed(Rules::echo_pairs)
                .map(|pairs| format!("an echo needs {}", counted(pairs.get().into(), "pair"))),
        );
        words.extend(
            (rules.symmetries != usual.symmetries)
                .then(|| format!("the only symmetries that count are {}", rules.symmetries)),
        );
        let of_cells = [
            (coordinates.base.number() == 1, "rows and columns count from 1"),
            (coordinates.row_first, "a move gives its row first"),
            (coordinates.upward, "rows count from the bottom"),
            (coordinates.cell_index, "cells are numbered row by row"),
        ];
        words.extend(
            of_cells
                .into_iter()
                .filter(|it| it.0 && ruleset.takes_coordinates)
                .map(|it| it.1.to_owned()),
        );
        words.join("; ")
    }

    /// The options that bear on a game of this rule set, as they would be typed.
    pub fn in_force(&self, ruleset: &Ruleset, coordinates: Coordinates) -> String {
        let rules = self.rules();
        let mut options = Vec::new();
        options.push(
            rules
                .forfeit_pairs(ruleset)
                .map_or("no forfeit rule".to_owned(), |pairs| format!("--pairs {pairs}")),
        );
        options.extend(rules.echo_pairs(ruleset).map(|pairs| format!("--echo-pairs {pairs}")));
        options.push(match rules.symmetries {
            Symmetries::ALL if ruleset.symmetries != Symmetries::ALL => {
                format!("the {} symmetry", ruleset.symmetries)
            }
            Symmetries::ALL => "all symmetries".to_owned(),
            some => format!(
                "--symmetries {}",
                some.iter().map(Symmetry::name).collect::<Vec<_>>().join(",")
            ),
        });
        if ruleset.takes_coordinates {
            let base = coordinates.base.number();
            let axes = typed(if coordinates.row_first { &Axes::RowCol } else { &Axes::ColRow });
            let origin =
                typed(if coordinates.upward { &Origin::BottomLeft } else { &Origin::TopLeft });
            options.push(format!("--base {base}, --axes {axes}, --origin {origin}"));
            options.extend(coordinates.cell_index.then(|| "--cell-index".to_owned()));
        }
        options.join(", ")
    }
}

/// The format that an output's extension names. With none, or with `.txt`, it is the command's first.
pub fn format_of<F: ValueEnum + Default>(output: Option<&Path>) -> Result<F, Error> {
    format_named_by(output).map(Option::unwrap_or_default)
}

pub fn format_named_by<F: ValueEnum>(output: Option<&Path>) -> Result<Option<F>, Error> {
    let extension = output.and_then(Path::extension).unwrap_or_default();
    let extension = extension.to_string_lossy().to_lowercase();
    let name = match extension.as_str() {
        "" | "txt" => return Ok(None),
        "ndjson" => "jsonl",
        "htm" => "html",
        "xml" => "junit",
        other => other,
    };
    let formats = || F::value_variants().iter().map(typed).collect::<Vec<_>>().join(", ");
    F::from_str(name, false)
        .map(Some)
        .map_err(|_| Error::NoSuchFormat(extension.clone(), formats()))
}

fn file_options(options: ReadingOptions, kept: &Kept, shared: &input::Options) -> FileOptions {
    let coordinates = Coordinates {
        base: options.base.unwrap_or_default(),
        row_first: options.axes == Some(Axes::RowCol),
        upward: options.origin == Some(Origin::BottomLeft),
        cell_index: options.cell_index.unwrap_or(false),
    };
    let fields = input::Options {
        schema: Schema::new(&options.field, kept),
        size: options.size.map(|size| size.0),
        coordinates,
        result_words: options.result,
        reason_words: options.reason,
        kind_words: options.kind,
        order: options.order,
        event: options.event.filter(|name| !name.trim().is_empty()),
        ..shared.clone()
    };
    FileOptions {
        format: options.input_format,
        encoding: options.encoding.map(|label| label.0),
        fields: Arc::new(fields),
    }
}

fn typed(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
