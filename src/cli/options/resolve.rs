//! Turns flags into the settings of an audit.

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;

use clap::ValueEnum;

use super::flags::{Axes, Common, General, Origin};
use crate::batch::Key;
use crate::batch::duplicates::{Handling, Policy};
use crate::cli::exit::Error;
use crate::games::Rules;
use crate::input::{self, Asker, Exclusions, Input, Reader, Schema, Scope};
use crate::mirror::{Symmetries, Symmetry};
use crate::pipeline::Audit;
use crate::record::{Aliases, Coordinates};
use crate::verdict::Ruleset;

/// More threads than this only cost memory.
const MAX_THREADS: NonZeroUsize = NonZeroUsize::new(256).expect("256 is not 0");

impl Common {
    /// Records will keep the fields that `keep` and `by` name.
    pub fn audit(
        &self,
        general: &General,
        keep: &[String],
        by: &mut [Key],
    ) -> Result<Audit, Error> {
        let coordinates = Coordinates {
            base: self.base.unwrap_or(0),
            row_first: self.axes == Axes::RowCol,
            upward: self.origin == Origin::BottomLeft,
            cell_index: self.cell_index,
        };
        let mut schema = Schema::new(&self.field);
        // These come first, as their places are those of the report's last columns.
        keep.iter().for_each(|name| _ = schema.keep(name, Asker::Keep));
        by.iter_mut().for_each(|key| key.bind(self.dates, |name| schema.keep(name, Asker::By)));
        let mut tests = self.tests.clone();
        tests
            .iter_mut()
            .try_for_each(|test| test.bind(self.dates, |name| schema.keep(name, Asker::Where)))?;
        let threads = general
            .threads
            .or(std::thread::available_parallelism().ok())
            .unwrap_or(NonZeroUsize::MIN);
        let reader = Reader::new(
            self.input_format,
            input::Options {
                schema,
                size: self.size,
                coordinates,
                result_words: self.result.clone(),
            },
        );
        Ok(Audit {
            reader,
            rules: self.rules(),
            aliases: Aliases::new(&self.alias),
            tests,
            duplicates: Policy {
                handling: self.duplicates.unwrap_or(Handling::Warn),
                is_capped: self.duplicates.is_none(),
            },
            threads: threads.min(MAX_THREADS),
        })
    }

    fn rules(&self) -> Rules {
        let symmetries = if self.symmetries.is_empty() {
            Symmetries::ALL
        } else {
            self.symmetries.iter().copied().collect()
        };
        Rules {
            pairs: self.pairs,
            echo_pairs: self.echo_pairs,
            symmetries,
            chess: self.rules,
            sieve: None,
        }
    }

    pub fn scope(&self, reader: &Reader) -> Result<Scope, Error> {
        let exclusions = Exclusions(self.exclude.clone());
        Ok(Scope { exclusions, containers: self.containers, ..reader.scope(self.inputs()?) })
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

    /// The format that was asked for, else the one of the output's extension, else the first.
    pub fn format<F: ValueEnum + Copy + Default>(&self, asked: Option<F>) -> Result<F, Error> {
        /// Plain text under one of these names would only puzzle whatever opens it.
        const NOT_TEXT: &str =
            "csv tsv json jsonl html junit svg xlsx xls ods png jpg pdf gz zst zip";
        let extension = self
            .output
            .as_ref()
            .and_then(|path| path.extension())
            .unwrap_or_default()
            .to_string_lossy()
            .to_lowercase();
        let name = match extension.as_str() {
            "ndjson" => "jsonl",
            "htm" => "html",
            "xml" => "junit",
            other => other,
        };
        match asked.or_else(|| F::from_str(name, false).ok()) {
            None if NOT_TEXT.split(' ').any(|known| known == name) => Err(Error::NoSuchFormat(
                extension,
                F::value_variants().iter().map(typed).collect::<Vec<_>>().join(", "),
            )),
            format => Ok(format.unwrap_or_default()),
        }
    }

    /// The options that bear on a game of this rule set, as they would be typed.
    pub fn in_force(&self, ruleset: &Ruleset) -> String {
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
            let (base, axes, origin) =
                (self.base.unwrap_or(0), typed(&self.axes), typed(&self.origin));
            options.push(format!("--base {base}, --axes {axes}, --origin {origin}"));
            options.extend(self.cell_index.then(|| "--cell-index".to_owned()));
        }
        options.join(", ")
    }
}

fn typed(value: &impl ValueEnum) -> String {
    value.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
