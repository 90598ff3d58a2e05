//! Runs the ordinary readers and the referee on the samples, under some options.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use foldhash::quality::FixedState;

use super::Context;
use super::groups::{Group, Part, Structure};
use crate::games;
use crate::input::{FileOptions, InputFormat, Options, Reader, read_serially};
use crate::problem::Finding;
use crate::record::Record;

/// Every record of a trial has its place in the sample under this name, written as a timestamp.
pub const PLACE: &str = "mirror-audit place";
const FIRST_PLACE: usize = 1_500_000_000;

/// The samples of some groups, as files.
pub struct Trial<'g> {
    groups: &'g [Group],
    texts: Vec<Vec<Arc<[u8]>>>,
    context: Context,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub games: usize,
    pub invalid: usize,
    pub errors: usize,
    /// The games whose stones fill a square.
    pub full: usize,
    /// A hash of the moves of all valid games, whatever their order.
    pub moves: u64,
}

impl Tally {
    /// Under the true settings games are legal, and boards fill up.
    pub fn fit(&self) -> i64 {
        self.full as i64 - self.invalid as i64 - 1000 * self.errors as i64
    }

    pub fn is_sound(&self) -> bool {
        self.errors == 0 && super::table::is_most(self.games - self.invalid, self.games)
    }
}

impl<'g> Trial<'g> {
    pub fn new(groups: &'g [Group], context: Context) -> Trial<'g> {
        let mut places = FIRST_PLACE..;
        let mut texts_of = |group: &Group| {
            group
                .parts
                .iter()
                .map(|part| text(part, &group.structure, &mut places).into())
                .collect()
        };
        Trial { texts: groups.iter().map(&mut texts_of).collect(), groups, context }
    }

    /// `options` has those of each group. `take` is given each valid game, with its file.
    pub fn run(&self, options: Vec<Options>, mut take: impl FnMut(&Record, &str)) -> Tally {
        let (mut by_file, mut entries) = (HashMap::new(), Vec::new());
        for ((group, texts), options) in self.groups.iter().zip(&self.texts).zip(options) {
            let format = if matches!(group.structure, Structure::Table(_)) {
                InputFormat::Csv
            } else {
                InputFormat::JsonLines
            };
            let options =
                FileOptions { format: Some(format), encoding: None, fields: Arc::new(options) };
            by_file
                .extend(group.parts.iter().map(|part| (part.sample.name.clone(), options.clone())));
            entries.extend(
                group
                    .parts
                    .iter()
                    .zip(texts)
                    .map(|(part, text)| part.sample.entry_with(text.clone())),
            );
        }
        let reader = Reader {
            options_for: Box::new(move |file| by_file.get(file).cloned().unwrap_or_default()),
        };
        let mut tally = Tally::default();
        let Context { reach, rules } = self.context;
        let problems = read_serially(&reader, entries, reach, rules, |record, place| {
            tally.games += 1;
            if games::audit(record, place, &rules).findings.contains(Finding::Invalid) {
                return tally.invalid += 1;
            }
            let points = record.moves.points();
            if !points.is_empty() {
                tally.moves = tally.moves.wrapping_add(FixedState::default().hash_one(points));
                tally.full += usize::from(fills_a_square(points));
            }
            take(record, place.file);
        });
        Tally { errors: problems.iter().filter(|it| it.severity().is_an_error()).count(), ..tally }
    }
}

/// Also where the cells are numbers that were laid out on a board of the largest size.
fn fills_a_square(points: &[crate::record::Point]) -> bool {
    let span = |of: fn(&crate::record::Point) -> i32| {
        1 + points.iter().map(of).max().unwrap_or(0) - points.iter().map(of).min().unwrap_or(0)
    };
    let side = points.len().isqrt() as i32;
    let is_a_square = [span(|it| it.x.into()), span(|it| it.y.into())] == [side; 2]
        || span(|it| i32::from(it.x) + 64 * i32::from(it.y)) == side * side;
    side > 2 && (side * side) as usize == points.len() && is_a_square
}

fn text(part: &Part, structure: &Structure, places: &mut std::ops::RangeFrom<usize>) -> Vec<u8> {
    let Structure::Table(names) = structure else {
        let members = part
            .objects
            .iter()
            .filter_map(|object| object.strip_prefix('{'))
            .filter(|rest| rest.trim() != "}");
        let line = |(rest, place): (&str, usize)| {
            format!("{{\"{PLACE}\":{place},{}\n", rest.replace(['\n', '\r'], " ")).into_bytes()
        };
        return members.zip(places).flat_map(line).collect();
    };
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let firsts = [PLACE.to_owned()].into_iter().chain(places.map(|place| place.to_string()));
    for (row, first) in [names].into_iter().chain(&part.rows).zip(firsts) {
        let cells = (0..names.len().max(row.len()))
            .map(|column| row.get(column).map_or("", String::as_str));
        // Writing to memory cannot fail.
        let _ = writer.write_record([&*first].into_iter().chain(cells));
    }
    writer.into_inner().unwrap_or_default()
}
