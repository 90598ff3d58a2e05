//! `mirror-audit.toml`. Each key is turned into the flag of its name, so an option is defined once, and
//! a new flag under one of the [`HEADINGS`] is a key with no further code.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::cli::exit::{Error, SettingsFlaw};
use crate::input::{Mapping, absolute};

pub const NAME: &str = "mirror-audit.toml";
const HEADINGS: [&str; 3] = ["Rules", "Input", "Games"];
const CHECK_KEYS: [&str; 4] = ["fail-on", "strict", "allow-empty", "baseline"];
/// Given as a flag too, these have the values of both.
const ADDED_TO: [&str; 2] = ["exclude", "where"];

/// The file in this folder or the nearest above it.
pub fn find() -> Option<PathBuf> {
    let here = std::env::current_dir().ok()?;
    let ups = here.ancestors().position(|folder| folder.join(NAME).is_file())?;
    Some(std::iter::repeat_n("..", ups).chain([NAME]).collect())
}

struct Settings<'a> {
    path: &'a Path,
    text: &'a str,
    program: &'a Command,
    /// The command that is being run, and the flags that it was given.
    command: &'a Command,
    typed: &'a ArgMatches,
    flags: Vec<OsString>,
}

/// The flags that the file at `path` adds to a command, to stand before those that were typed.
pub fn flags(
    path: &Path,
    program: &Command,
    command: &Command,
    typed: &ArgMatches,
) -> Result<Vec<OsString>, Error> {
    let bytes =
        std::fs::read(path).map_err(|error| Error::Read(path.display().to_string(), error))?;
    // A byte-order mark overrules UTF-8, as PowerShell writes UTF-16.
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let mut settings = Settings { path, text: &text, program, command, typed, flags: Vec::new() };
    let table = DeTable::parse(&text).map_err(|error| {
        settings.error(
            error.span().map_or(0, |span| span.start),
            SettingsFlaw::Syntax(error.message().to_owned()),
        )
    })?;
    settings.read(table.get_ref(), false)?;
    Ok(settings.flags)
}

impl<'a> Settings<'a> {
    fn read(&mut self, table: &DeTable, is_of_check: bool) -> Result<(), Error> {
        for (key, value) in table {
            let name = key.get_ref().as_ref();
            match (
                self.keys(is_of_check).find(|(_, arg)| arg.get_long() == Some(name)),
                value.get_ref(),
            ) {
                (None, DeValue::Table(table)) if name == "check" && !is_of_check => {
                    self.read(table, true)?
                }
                (None, _) => {
                    return Err(self.error(key.span().start, self.unknown(name, is_of_check)));
                }
                (Some((owner, arg)), _) => {
                    let applies = if is_of_check {
                        self.command.get_name() == "check"
                    } else {
                        self.command.get_arguments().any(|it| it.get_id() == arg.get_id())
                    };
                    for (at, value) in self.values(arg, value)? {
                        let flag = value
                            .as_ref()
                            .map_or(format!("--{name}"), |value| format!("--{name}={value}"));
                        self.validate(owner, &flag, at)?;
                        self.flags.extend(
                            (applies && !self.is_replaced(arg, value.as_deref()))
                                .then(|| flag.into()),
                        );
                    }
                }
            }
        }
        Ok(())
    }

    /// The options that a table may hold, each with a command that takes it.
    fn keys(&self, is_of_check: bool) -> impl Iterator<Item = (&'a Command, &'a Arg)> + use<'a> {
        let all = self
            .program
            .get_subcommands()
            .flat_map(|command| command.get_arguments().map(move |arg| (command, arg)));
        all.filter(move |(command, arg)| match is_of_check {
            true => {
                command.get_name() == "check"
                    && arg.get_long().is_some_and(|name| CHECK_KEYS.contains(&name))
            }
            false => arg.get_help_heading().is_some_and(|heading| HEADINGS.contains(&heading)),
        })
    }

    fn unknown(&self, key: &str, is_of_check: bool) -> SettingsFlaw {
        let mut known: Vec<String> = self
            .keys(is_of_check)
            .filter_map(|(_, arg)| Some(arg.get_long()?.to_owned()))
            .collect();
        known.sort();
        known.dedup();
        match self.keys(!is_of_check).any(|(_, arg)| arg.get_long() == Some(key)) {
            true if is_of_check => SettingsFlaw::BelongsAtTheTop(key.to_owned()),
            true => SettingsFlaw::BelongsUnderCheck(key.to_owned()),
            false => SettingsFlaw::UnknownKey { key: key.to_owned(), known },
        }
    }

    /// The value of each flag that a key stands for, with its offset in the file.
    fn values(
        &self,
        arg: &Arg,
        value: &Spanned<DeValue>,
    ) -> Result<Vec<(usize, Option<String>)>, Error> {
        let due = match arg.get_action() {
            ArgAction::SetTrue => "true or false",
            _ if takes_entries(arg) => "a table of texts",
            ArgAction::Append => "a list of texts",
            _ => "one number or text",
        };
        let wrong = |at| {
            self.error(
                at,
                SettingsFlaw::WrongType { key: arg.get_long().unwrap_or_default().to_owned(), due },
            )
        };
        let single = |prefix: &str, value: &Spanned<DeValue>| {
            let text = match value.get_ref() {
                DeValue::String(text) => self.relative_to_file(arg, text),
                DeValue::Integer(number) if number.radix() == 10 => number.as_str().to_owned(),
                DeValue::Float(number) => number.as_str().to_owned(),
                _ => return Err(wrong(value.span().start)),
            };
            Ok((value.span().start, Some(format!("{prefix}{text}"))))
        };
        match (arg.get_action(), value.get_ref()) {
            (ArgAction::SetTrue, DeValue::Boolean(is_set)) => {
                Ok(Vec::from_iter(is_set.then_some((value.span().start, None))))
            }
            (ArgAction::SetTrue, _) => Err(wrong(value.span().start)),
            (_, DeValue::Table(table)) if takes_entries(arg) => table
                .iter()
                .map(|(key, value)| single(&format!("{}=", key.get_ref()), value))
                .collect(),
            // An empty list would leave the option's default in force, which is not what it says.
            (ArgAction::Append, DeValue::Array(list))
                if !list.is_empty() || arg.get_value_delimiter().is_none() =>
            {
                list.iter().map(|it| single("", it)).collect()
            }
            _ => Ok(vec![single("", value)?]),
        }
    }

    /// Paths, and globs with a `/`, are relative to the settings file.
    fn relative_to_file(&self, arg: &Arg, value: &str) -> String {
        let folder = self.path.parent().unwrap_or(Path::new(""));
        match value_name(arg) {
            "FILE" => folder.join(value).to_string_lossy().into_owned(),
            "GLOB"
                if value.trim_end_matches('/').contains('/') && !Path::new(value).is_absolute() =>
            {
                let glob = value.trim_start_matches("./");
                let rest = glob.trim_start_matches("../");
                let start = absolute(&folder.join(&glob[..glob.len() - rest.len()]).join("."));
                let start = start.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
                format!(
                    "{}/{rest}",
                    globset::escape(start.trim_end_matches('/')).replace('\\', "\\\\")
                )
            }
            _ => value.to_owned(),
        }
    }

    fn validate(&self, owner: &Command, flag: &str, at: usize) -> Result<(), Error> {
        owner.clone().try_get_matches_from([owner.get_name(), flag]).map(drop).map_err(|error| {
            let words = error.to_string();
            let cause =
                words.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            self.error(
                at,
                SettingsFlaw::BadValue(cause.split_whitespace().collect::<Vec<_>>().join(" ")),
            )
        })
    }

    /// Whether a typed flag takes the place of this value.
    fn is_replaced(&self, arg: &Arg, value: Option<&str>) -> bool {
        let id = arg.get_id().as_str();
        let entry = |text: &str| {
            let field =
                text.parse::<Mapping>().ok().filter(|_| id == "field").map(|it| it.field.name());
            let parts = if id == "result" { text.rsplit_once('=') } else { text.split_once('=') };
            field.or(parts.map(|(name, _)| name)).map(str::to_owned)
        };
        let mut typed = self.typed.get_raw(id).into_iter().flatten();
        self.typed.value_source(id) == Some(ValueSource::CommandLine)
            && !arg.get_long().is_some_and(|name| ADDED_TO.contains(&name))
            && (!takes_entries(arg)
                || typed.any(|it| entry(&it.to_string_lossy()) == value.and_then(entry)))
    }

    fn error(&self, at: usize, flaw: SettingsFlaw) -> Error {
        let line = 1 + self.text.bytes().take(at).filter(|&byte| byte == b'\n').count();
        Error::Settings { file: self.path.display().to_string(), line, flaw }
    }
}

fn value_name(arg: &Arg) -> &str {
    arg.get_value_names().and_then(<[_]>::first).map_or("", |name| name.as_str())
}

/// As `--field FIELD=SOURCE` does.
fn takes_entries(arg: &Arg) -> bool {
    value_name(arg).contains('=')
}
