//! The games that were joined, block by block, once every file has been read.

use std::collections::HashMap;
use std::sync::Arc;

use super::base::BaseTally;
use super::block::{Block, Sequel};
use super::fields::{Options, Targets};
use super::formats::{Harvest, Syntax, json};
use super::join::{self, Joiner, Settled};
use super::raw::{Damage, Origin, Raw, RawRecords};
use super::text;
use crate::problem::Cause;
use crate::record::Base;

struct JoinedSyntax;

impl Syntax for JoinedSyntax {
    fn parse<'b>(&self, records: &'b RawRecords, harvest: &mut Harvest<'_, 'b>) {
        for unparsed in records.iter() {
            let has_a_fault = matches!(unparsed.held.damage.as_deref(), Some(Damage::Fault(_)));
            // The rows have told which names were met.
            let mut record =
                join::parse(unparsed.text, has_a_fault, harvest.options, &mut Targets::default());
            // The size is lost with the start, and the start is what to look for.
            if let Some(Damage::Doubt(Cause::NoStart)) = unparsed.held.damage.as_deref()
                && record
                    .problems
                    .fault()
                    .is_some_and(|it| matches!(it.cause, Cause::NoSize { .. }))
            {
                record.problems.overrule(Cause::NoStart);
            }
            harvest.game(&mut record, &unparsed);
        }
    }
}

pub fn blocks(joiner: Joiner) -> impl Iterator<Item = Block> + Send {
    let files = joiner.finish();
    let readings = Arc::new(readings(&files));
    files
        .into_iter()
        .enumerate()
        .flat_map(move |(place, file)| blocks_of_file(file, place, readings.clone()))
}

/// How the moves of one file are read.
struct Reading {
    log: Arc<str>,
    options: Arc<Options>,
    /// It is the first file of a log that has shown that it counts from 1.
    has_a_note: bool,
}

fn readings(files: &[Settled]) -> Vec<Reading> {
    let mut tallies: HashMap<&str, BaseTally> = HashMap::new();
    for games in
        files.iter().flat_map(|file| file.games.chunk_by(|a, b| a.moves_file == b.moves_file))
    {
        let Origin { log, options, .. } = &*files[games[0].moves_file as usize].origin;
        let tally = tallies.entry(log).or_default();
        for game in games.iter().filter(|_| options.coordinates.base == Base::Unstated) {
            if tally.is_full() {
                break;
            }
            tally.add(&join::parse(
                &text::decode(&game.packed),
                false,
                options,
                &mut Targets::default(),
            ));
        }
    }
    let reading = |(place, file): (usize, &Settled)| {
        let Origin { log, options, .. } = &*file.origin;
        let is_from_one = options.coordinates.base == Base::Unstated
            && tallies.get(&**log).is_some_and(BaseTally::counts_from_one);
        Reading {
            log: log.clone(),
            options: if is_from_one {
                Arc::new(options.counting_from_one())
            } else {
                options.clone()
            },
            has_a_note: is_from_one
                && files[..place].last().is_none_or(|before| before.origin.log != *log),
        }
    };
    files.iter().enumerate().map(reading).collect()
}

fn blocks_of_file(
    file: Settled,
    place: usize,
    readings: Arc<Vec<Reading>>,
) -> impl Iterator<Item = Block> {
    let Settled { origin, games, refusal, originals } = file;
    let mut last = Block {
        sequel: Sequel::End,
        is_joined: true,
        ..Block::new(&origin, Some(json::syntax_of_games()))
    };
    last.problems.extend(
        refusal
            .into_iter()
            .chain(readings[place].has_a_note.then_some(Cause::CountsFromOne))
            .map(Into::into),
    );
    for original in originals {
        last.records.push(Raw::whole(original.text.into_bytes(), original.line), original.number);
    }
    let mut games = games.into_iter().zip(1..).peekable();
    let full_blocks = std::iter::from_fn(move || {
        let moves_file = games.peek()?.0.moves_file;
        let Reading { log, options, .. } = &readings[moves_file as usize];
        let block = Block::new(&origin, Some(Arc::new(JoinedSyntax)));
        let mut block =
            Block { log: log.clone(), options: options.clone(), is_joined: true, ..block };
        while let Some((game, number)) =
            games.next_if(|(game, _)| game.moves_file == moves_file && !block.is_full())
        {
            block.records.push(
                Raw { bytes: game.packed.into(), line: game.line, damage: game.damage },
                number,
            );
        }
        Some(block)
    });
    full_blocks.chain([last])
}
