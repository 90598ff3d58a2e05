//! `mirror-audit.toml`. Its keys are the long names of the flags in `groups`.

use std::path::{Path, PathBuf};

use clap::{Args, Command, Id};
use serde::Deserialize;
use serde::de::{DeserializeOwned, IntoDeserializer};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::groups::{CheckOptions, GameOptions, ReadingOptions, RuleOptions, SourceOptions};
use super::input_tables::InputTable;
use super::texts::{all_parsed, chosen, parsed};
use crate::batch::{RulingEntry, Test};
use crate::cli::exit::Error;
use crate::input::Pattern;
use crate::problem::Spot;
use crate::verdict::{Decision, Ruling};

pub const NAME: &str = "mirror-audit.toml";

/// The file in this folder or the nearest above it.
pub fn find() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    let ups = here.ancestors().position(|folder| folder.join(NAME).is_file())?;
    Some(std::iter::repeat_n("..", ups).chain([NAME]).collect())
}

#[derive(Debug, Default)]
pub struct Settings {
    pub games: GameOptions,
    pub rules: RuleOptions,
    pub sources: SourceOptions,
    pub reading: ReadingOptions,
    pub inputs: Vec<InputTable>,
    pub rulings: Vec<RulingEntry>,
    pub check: CheckOptions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct InputPath {
    #[serde(deserialize_with = "all_parsed")]
    path: Vec<Pattern>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RulingKeys {
    #[serde(deserialize_with = "all_parsed")]
    game: Vec<Test>,
    #[serde(deserialize_with = "chosen")]
    result: Option<Decision>,
    #[serde(deserialize_with = "parsed")]
    note: Option<String>,
}

/// What is wrong, and its offset in the file.
struct Flaw(usize, String);

impl From<toml::de::Error> for Flaw {
    fn from(error: toml::de::Error) -> Flaw {
        Flaw(error.span().map_or(0, |span| span.start), error.message().to_owned())
    }
}

impl Settings {
    pub fn read(path: &Path) -> Result<Settings, Error> {
        let bytes =
            std::fs::read(path).map_err(|error| Error::Read(path.display().to_string(), error))?;
        // A byte-order mark overrules UTF-8, as PowerShell writes UTF-16.
        Settings::of_text(&encoding_rs::UTF_8.decode(&bytes).0, path)
    }

    /// These settings with more lines added to their file.
    pub fn with(self, more: Settings) -> Settings {
        Settings {
            games: more.games.over(self.games),
            rules: more.rules.over(self.rules),
            sources: more.sources.over(self.sources),
            reading: more.reading.over(self.reading),
            inputs: [self.inputs, more.inputs].concat(),
            ..self
        }
    }

    /// `path` is that of the file which has this text, or is to have it.
    pub fn of_text(text: &str, path: &Path) -> Result<Settings, Error> {
        let file = path.display().to_string();
        let breaks: Vec<usize> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let spot = |offset: usize| Spot {
            file: file.as_str().into(),
            line: 1 + breaks.partition_point(|&it| it < offset) as u64,
        };
        let folder = path.parent().unwrap_or(Path::new(""));
        Settings::parse(text, folder, spot)
            .map_err(|Flaw(offset, words)| Error::Settings(spot(offset), words))
    }

    /// Paths, and globs with a `/`, are relative to `folder`.
    fn parse(text: &str, folder: &Path, spot: impl Fn(usize) -> Spot) -> Result<Settings, Flaw> {
        let relative =
            |globs: Vec<Pattern>| globs.into_iter().map(|glob| glob.relative_to(folder)).collect();
        let parsed = DeTable::parse(text).map_err(Flaw::from);
        let mut top =
            Table::new(parsed.map_err(|Flaw(offset, words)| {
                Flaw(offset, format!("this is not TOML: {words}"))
            })?);
        let mut settings = Settings {
            games: top.group()?,
            rules: top.group()?,
            sources: top.group()?,
            reading: top.group()?,
            ..Settings::default()
        };
        settings.sources.exclude = relative(settings.sources.exclude);
        for mut table in top.tables("check")? {
            settings.check = table
                .take([flags_of::<CheckOptions>(), vec!["allow-empty".to_owned()]].concat())?;
            settings.check.baseline = settings.check.baseline.map(|path| folder.join(path));
            table.finish()?;
        }
        for mut table in top.tables("input")? {
            let InputPath { path } = table.take(vec!["path".to_owned()])?;
            let reading = table.group()?;
            let offset = table.finish()?;
            if path.is_empty() {
                return Err(Flaw(
                    offset,
                    "an [[input]] table needs a path, as in path = \"logs/2025\"".to_owned(),
                ));
            }
            settings.inputs.push(InputTable {
                paths: relative(path),
                options: reading,
                written_at: spot(offset),
            });
        }
        for mut table in top.tables("ruling")? {
            let RulingKeys { game, result, note } =
                table.take(["game", "result", "note"].map(str::to_owned).to_vec())?;
            let offset = table.finish()?;
            let Some(decision) = result.filter(|_| !game.is_empty()) else {
                return Err(Flaw(offset, "a ruling needs tests and a result, as in game = [\"id=r3-b1\"] and result = \"draw\"".to_owned()));
            };
            let ruling = Ruling { decision, note: note.filter(|note| !note.trim().is_empty()) };
            settings.rulings.push(RulingEntry { tests: game, ruling, written_at: spot(offset) });
        }
        top.finish()?;
        Ok(settings)
    }
}

/// A table whose keys are dealt out to several structs. serde's `flatten` would lose their lines.
struct Table<'a> {
    left: Spanned<DeTable<'a>>,
    known: Vec<String>,
}

impl<'a> Table<'a> {
    fn new(left: Spanned<DeTable<'a>>) -> Self {
        Table { left, known: Vec::new() }
    }

    fn group<T: Args + DeserializeOwned>(&mut self) -> Result<T, Flaw> {
        self.take(flags_of::<T>())
    }

    fn take<T: DeserializeOwned>(&mut self, keys: Vec<String>) -> Result<T, Flaw> {
        let own: DeTable =
            keys.iter().filter_map(|key| self.left.get_mut().remove_entry(key.as_str())).collect();
        self.known.extend(keys);
        Ok(T::deserialize(Spanned::new(self.left.span(), own).into_deserializer())?)
    }

    /// The table under this key, or each of a list of them.
    fn tables(&mut self, key: &str) -> Result<Vec<Table<'a>>, Flaw> {
        self.known.push(key.to_owned());
        let Some(value) = self.left.get_mut().remove(key) else { return Ok(Vec::new()) };
        let values = match value.get_ref() {
            DeValue::Array(list) => list.to_vec(),
            _ => vec![value],
        };
        let table = |value: Spanned<DeValue<'a>>| match (value.span(), value.into_inner()) {
            (span, DeValue::Table(table)) => Ok(Table::new(Spanned::new(span, table))),
            (span, _) => Err(Flaw(span.start, format!("{key} takes a table"))),
        };
        values.into_iter().map(table).collect()
    }

    /// Fails on a key that nothing has taken, and else gives the table's offset.
    fn finish(mut self) -> Result<usize, Flaw> {
        let Some(key) = self.left.get_ref().keys().next() else {
            return Ok(self.left.span().start);
        };
        let name = key.get_ref().to_string();
        self.known.sort();
        let words = if flags_of::<CheckOptions>().contains(&name) || name == "allow-empty" {
            format!("{name} belongs under [check]")
        } else if top_level_flags().iter().any(|(_, long)| *long == name) {
            format!("{name} belongs at the top, above the first [table]")
        } else {
            format!("{name:?} is no key here; the keys are {}", self.known.join(", "))
        };
        Err(Flaw(key.span().start, words))
    }
}

/// The id and the long name of each flag that is also a key at the top of the file.
pub fn top_level_flags() -> Vec<(Id, String)> {
    [
        ids_of::<GameOptions>(),
        ids_of::<RuleOptions>(),
        ids_of::<SourceOptions>(),
        ids_of::<ReadingOptions>(),
    ]
    .concat()
}

fn flags_of<T: Args>() -> Vec<String> {
    ids_of::<T>().into_iter().map(|(_, long)| long).collect()
}

fn ids_of<T: Args>() -> Vec<(Id, String)> {
    T::augment_args(Command::new(""))
        .get_arguments()
        .filter_map(|flag| Some((flag.get_id().clone(), flag.get_long()?.to_owned())))
        .collect()
}
