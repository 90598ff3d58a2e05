//! The first records of a file as they are written, with no meaning given to them. `init` studies these.

use std::io::Read;
use std::sync::Arc;

use super::fields::{Field, Kept, Mapping, Options, Schema};
use super::formats::json::{self, Framing, JsonSyntax};
use super::formats::{self, InputFormat, Item};
use super::opening::FileOptions;
use super::opening::open_head;
use super::reader::Reader;
use super::source::{self, Age, Body, Entry, Found, Trust, Window};
use super::text::{self, CELL_GAP};
use crate::problem::Cause;

/// A sample has no more records than this, and no more lines are looked through for them.
pub const MAX_RECORDS: usize = 25_000;
const MAX_LINES: usize = 2_000_000;

#[derive(Clone)]
pub struct Sample {
    pub name: Arc<str>,
    pub log: Arc<str>,
    pub age: Age,
    pub options: Arc<Options>,
    pub contents: Sampled,
    /// The file has nothing more.
    pub is_whole: bool,
    /// A scan came upon it, and its name does not say that it is a log.
    pub is_by_chance: bool,
    /// The path of the list that the records were taken from, in an object too large to be a record.
    pub games_path: Option<String>,
}

#[derive(Clone)]
pub enum Sampled {
    Json(Vec<String>),
    /// A table's text, whose separator and header are not known yet.
    Csv(String),
    Sheet(Vec<Vec<String>>),
    ChessOrGo,
    /// With the error or the note.
    Unread(Cause),
}

impl Reader {
    /// Reads about this many bytes of records.
    pub fn sample(&self, Entry { name, log, age, found }: Entry, bytes: usize) -> Sample {
        let options = (self.options_for)(&name);
        let mut sample = Sample {
            name,
            log,
            age,
            options: options.fields.clone(),
            contents: Sampled::ChessOrGo,
            is_whole: true,
            is_by_chance: matches!(found, Found::Text(_, Trust::ByContent)),
            games_path: None,
        };
        let contents = match found {
            Found::Unread(cause) => Err(cause),
            Found::Sheet(workbook, place) => {
                let rows = workbook
                    .rows(place)
                    .map(|row| Ok(Some(text::decode(&row?.cells).into_owned())));
                let cells =
                    |row: String| row.split(char::from(CELL_GAP)).map(str::to_owned).collect();
                sample.take(rows, bytes).and_then(|rows| match rows.first() {
                    Some(header) if formats::is_report(header.as_bytes()) => {
                        Err(Cause::EarlierReport)
                    }
                    _ => Ok(Sampled::Sheet(rows.into_iter().map(cells).collect())),
                })
            }
            Found::Text(body, trust) => sample.of_text(body, trust, options, bytes),
        };
        sample.contents = contents.unwrap_or_else(Sampled::Unread);
        sample
    }
}

impl Sample {
    /// An entry with this file's name and place, and another text.
    pub fn entry_with(&self, text: Arc<[u8]>) -> Entry {
        Entry {
            name: self.name.clone(),
            log: self.log.clone(),
            age: self.age,
            found: Found::Text(Body::Held(text), Trust::Named),
        }
    }

    fn of_text(
        &mut self,
        body: Body,
        trust: Trust,
        mut options: FileOptions,
        bytes: usize,
    ) -> Result<Sampled, Cause> {
        let again = body.try_clone().filter(|_| self.games_path.is_none());
        let named = options.format.or(InputFormat::of_name(&self.name));
        let mut window = open_head(body, trust, &self.name, &options, named)?;
        let of_a_log = source::is_a_program_log(&self.name).then_some(InputFormat::Json);
        match named
            .or_else(|| {
                formats::of_content(&window, &options.fields)
                    .filter(|it| *it != InputFormat::Csv || of_a_log.is_none())
            })
            .or(of_a_log)
        {
            _ if formats::is_report(window.head()) => Err(Cause::EarlierReport),
            None => Err(Cause::UnknownFormat),
            Some(InputFormat::Pgn | InputFormat::Sgf) => Ok(Sampled::ChessOrGo),
            Some(InputFormat::Csv) => {
                let mut start = Vec::new();
                Read::take(&mut window, bytes as u64).read_to_end(&mut start)?;
                self.is_whole = start.len() < bytes;
                if !self.is_whole {
                    start.truncate(memchr::memrchr(b'\n', &start).unwrap_or(start.len()));
                }
                Ok(Sampled::Csv(text::decode(&start).into_owned()))
            }
            Some(InputFormat::Json | InputFormat::JsonLines) => {
                match (self.of_json(window, &options, bytes), again) {
                    (Err(Cause::UnknownWrapper { path }), Some(body)) => {
                        let mut mappings = options.fields.schema.mappings.clone();
                        mappings.push(Mapping { field: Field::Games, source: path.to_string() });
                        Arc::make_mut(&mut options.fields).schema =
                            Schema::new(&mappings, &Kept::default());
                        self.games_path = Some(path.into());
                        self.of_text(body, trust, options, bytes)
                    }
                    (records, _) => records.map(Sampled::Json),
                }
            }
        }
    }

    fn of_json(
        &mut self,
        window: Window,
        options: &FileOptions,
        bytes: usize,
    ) -> Result<Vec<String>, Cause> {
        let framing = Framing::of(&self.name, options.format, self.name.as_ref() == "-");
        let mut records = json::plan(
            window,
            json::Setting { framing, syntax: JsonSyntax::ProgramLog },
            &options.fields,
        )
        .records;
        let texts = std::iter::from_fn(|| {
            let text = |item| match item {
                Item::Record(raw) if raw.damage.is_none() => {
                    Some(text::decode(&raw.bytes).into_owned())
                }
                _ => None,
            };
            match records.next() {
                Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => Some(Ok(None)),
                item => item.map(|item| item.map(text)).transpose(),
            }
        });
        self.take(texts, bytes)
    }

    /// Damage after the first record only ends the sample, as the audit will report it.
    fn take(
        &mut self,
        items: impl Iterator<Item = std::io::Result<Option<String>>>,
        mut bytes: usize,
    ) -> Result<Vec<String>, Cause> {
        let mut records = Vec::new();
        for (count, item) in items.enumerate() {
            if bytes == 0 || records.len() == MAX_RECORDS || count == MAX_LINES {
                self.is_whole = false;
                break;
            }
            match item {
                Ok(record) => {
                    records.extend(record.inspect(|it| bytes = bytes.saturating_sub(it.len())))
                }
                Err(error) if records.is_empty() => return Err(error.into()),
                Err(_) => break,
            }
        }
        Ok(records)
    }
}
