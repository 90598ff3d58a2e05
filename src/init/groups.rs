//! Samples the files, and puts those of one structure together.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::setting::Setting;
use super::table::{Table, counts};
use crate::input::fields::{Purpose, fold, for_each_child};
use crate::input::sample::{MAX_RECORDS, Sample, Sampled};
use crate::input::{Options, Reader, Walk};
use crate::problem::{Cause, Problem};

/// How many bytes of records are studied: of one group, of the whole run, and of a file once those are reached.
const OF_A_GROUP: usize = 4 << 20;
const OF_A_RUN: usize = 48 << 20;
const OF_A_LATE_FILE: usize = 16 << 10;
/// After so many files of one structure in a row, the others of their folder and extension are taken to be like them.
const ALIKE_IN_A_ROW: usize = 200;
const SEPARATORS: [u8; 4] = *b",;\t|";

/// Files of one structure.
#[derive(Clone)]
pub struct Group {
    pub files: Vec<(Arc<str>, Arc<str>)>,
    pub parts: Vec<Part>,
    pub structure: Structure,
    /// The options that were typed or that the settings file already has.
    pub given: Arc<Options>,
    pub is_whole: bool,
    pub settings: Vec<Setting>,
    bytes: usize,
}

#[derive(Clone, PartialEq)]
pub enum Structure {
    /// With the keys of its records.
    Json(BTreeSet<String>),
    /// With its header.
    Table(Vec<String>),
    ChessOrGo,
}

/// The sample of one file.
#[derive(Clone)]
pub struct Part {
    /// Its contents have been moved to the other two fields.
    pub sample: Sample,
    pub objects: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

pub fn of(reader: &Reader, walk: Walk) -> (Vec<Group>, Vec<Problem>) {
    let (mut groups, mut problems) = (Vec::<Group>::new(), Vec::new());
    // By folder and extension, the group of the latest files and how many those are.
    let mut runs: HashMap<(String, String), (usize, usize)> = HashMap::new();
    for entry in walk {
        let (folder, name) = entry.name.rsplit_once(['/', '\\']).unwrap_or(("", &entry.name));
        let kind = (folder.to_owned(), name.rsplit_once('.').map_or("", |(_, it)| it).to_owned());
        let run = runs.get(&kind).copied();
        let of_its_log = groups.iter().position(|it| {
            it.files.last().is_some_and(|(_, log)| *log == entry.log) && !entry.name.contains('!')
        });
        let likely =
            of_its_log.or(run.map(|(place, _)| place)).filter(|&place| groups[place].is_full());
        if let Some(place) = likely.filter(|_| {
            of_its_log.is_some() || run.is_some_and(|(_, count)| count >= ALIKE_IN_A_ROW)
        }) {
            groups[place].files.push((entry.name, entry.log));
            groups[place].is_whole = false;
            continue;
        }
        let is_late =
            likely.is_some() || groups.iter().map(|it| it.bytes).sum::<usize>() > OF_A_RUN;
        let sample = reader.sample(entry, if is_late { OF_A_LATE_FILE } else { OF_A_GROUP });
        let (file, is_by_chance) = (sample.name.clone(), sample.is_by_chance);
        match Group::new(sample) {
            Ok(new) => {
                let known = groups
                    .iter()
                    .enumerate()
                    .position(|(place, it)| it.is_like(&new, of_its_log == Some(place)));
                let place = known.unwrap_or(groups.len());
                match groups.get_mut(place) {
                    Some(group) => group.merge(new),
                    None => groups.push(new),
                }
                runs.insert(
                    kind,
                    (place, run.filter(|it| it.0 == place).map_or(1, |(_, count)| count + 1)),
                );
            }
            Err(Some(cause))
                if cause.severity().is_an_error()
                    && !(is_by_chance
                        && matches!(cause, Cause::UnknownFormat | Cause::EarlierReport)) =>
            {
                let mut problem = Problem::from(cause);
                problem.at.file = Some(file);
                problems.push(problem);
            }
            Err(_) => {}
        }
    }
    (groups, problems)
}

impl Group {
    /// An `Err` with no cause is a file with no record.
    fn new(mut sample: Sample) -> Result<Group, Option<Cause>> {
        let (mut objects, mut rows) = (Vec::new(), Vec::new());
        let structure = match std::mem::replace(&mut sample.contents, Sampled::ChessOrGo) {
            Sampled::Unread(cause) => return Err(Some(cause)),
            Sampled::ChessOrGo => Structure::ChessOrGo,
            Sampled::Json(records) => {
                objects.extend(
                    records
                        .iter()
                        .filter_map(|record| Some(record[record.find('{')?..].trim().to_owned())),
                );
                let mut keys = BTreeSet::new();
                objects.iter().take(200).for_each(|object| {
                    for_each_child(object, |key, _| _ = keys.insert(key.to_owned()))
                });
                Structure::Json(Some(keys).filter(|keys| !keys.is_empty()).ok_or(None)?)
            }
            Sampled::Csv(text) => {
                rows = rows_of(&text);
                sample.is_whole &= rows.len() < MAX_RECORDS;
                Structure::Table(take_header(&mut rows).ok_or(None)?)
            }
            Sampled::Sheet(cells) => {
                rows = cells;
                Structure::Table(take_header(&mut rows).ok_or(None)?)
            }
        };
        Ok(Group {
            files: vec![(sample.name.clone(), sample.log.clone())],
            structure,
            given: sample.options.clone(),
            is_whole: sample.is_whole,
            settings: Vec::new(),
            bytes: objects.iter().chain(rows.iter().flatten()).map(|text| text.len() + 24).sum(),
            parts: vec![Part { sample, objects, rows }],
        })
    }

    fn is_full(&self) -> bool {
        let records: usize = self.parts.iter().map(Part::len).sum();
        !self.is_whole
            || self.bytes >= OF_A_GROUP
            || records >= MAX_RECORDS
            || self.parts.len() >= 5 * ALIKE_IN_A_ROW
    }

    /// The parts of one log may each have other kinds of record.
    fn is_like(&self, other: &Group, is_of_its_log: bool) -> bool {
        let has_the_structure = match (&self.structure, &other.structure) {
            (Structure::Json(own), Structure::Json(keys)) => {
                is_of_its_log || 4 * own.intersection(keys).count() >= 3 * own.len().min(keys.len())
            }
            (own, structure) => own == structure,
        };
        has_the_structure
            && (Arc::ptr_eq(&self.given, &other.given)
                || format!("{:?}", self.given) == format!("{:?}", other.given))
    }

    fn merge(&mut self, mut other: Group) {
        self.files.append(&mut other.files);
        if self.is_full() {
            self.is_whole = false;
            return;
        }
        if let (Structure::Json(own), Structure::Json(keys)) =
            (&mut self.structure, other.structure)
        {
            own.extend(keys);
        }
        self.parts.append(&mut other.parts);
        self.bytes += other.bytes;
        self.is_whole = other.is_whole;
    }

    /// A group for each list of files, and one for any others.
    pub fn split(&self, lists: &[Vec<Arc<str>>]) -> Vec<Group> {
        let list_of = |file: &Arc<str>| lists.iter().position(|files| files.contains(file));
        let part = |list: Option<usize>| {
            let mut part = self.clone();
            part.files.retain(|(name, _)| list_of(name) == list);
            part.parts.retain(|it| list_of(&it.sample.name) == list);
            part
        };
        (0..lists.len())
            .map(Some)
            .chain([None])
            .map(part)
            .filter(|it| !it.files.is_empty())
            .collect()
    }

    pub fn table(&self) -> Table {
        let mut table = Table::default();
        for part in &self.parts {
            part.objects.iter().for_each(|object| table.add_object(object));
            if let Structure::Table(names) = &self.structure {
                part.rows.iter().for_each(|row| table.add_row(names, row));
            }
        }
        table
    }

    /// What its records are taken for, if they are single moves or notes on a game.
    pub fn purpose_of_events(&self, table: &Table) -> Purpose {
        let has_game_id = table.columns.iter().any(|column| fold(&column.path) == "gameid");
        Purpose::Event { is_json: matches!(self.structure, Structure::Json(_)), has_game_id }
    }
}

impl Part {
    pub fn len(&self) -> usize {
        self.objects.len() + self.rows.len()
    }
}

/// The separator is the one under which most rows have one width, and the widest of equals.
fn rows_of(text: &str) -> Vec<Vec<String>> {
    let rows = |separator: u8| {
        let reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .from_reader(text.as_bytes());
        reader.into_records().map_while(Result::ok)
    };
    let regularity = |&separator: &u8| {
        let widths =
            counts(rows(separator).take(300).map(|row| row.len()).filter(|&width| width > 1));
        widths.first().map(|&(width, count)| (count, width))
    };
    let separator = SEPARATORS.into_iter().max_by_key(regularity).unwrap_or(b',');
    rows(separator).take(MAX_RECORDS).map(|row| row.iter().map(str::to_owned).collect()).collect()
}

/// The header is the first row that is as wide as the table and has no number. It goes, with the titles above it.
fn take_header(rows: &mut Vec<Vec<String>>) -> Option<Vec<String>> {
    let filled = |row: &Vec<String>| row.iter().filter(|cell| !cell.trim().is_empty()).count();
    rows.retain(|row| filled(row) > 0);
    let (usual, _) = counts(rows.iter().take(300).map(filled))
        .into_iter()
        .max_by_key(|&(width, count)| width * count)?;
    let place = rows.iter().position(|row| {
        filled(row) + 1 >= usual.max(3)
            && row.iter().all(|cell| cell.trim().parse::<f64>().is_err())
    })?;
    let header = rows.drain(..=place).next_back()?;
    rows.retain(|row| *row != header);
    Some(header.iter().map(|name| name.trim().to_owned()).collect())
}
