//! The games that had to wait until every file was read, block by block.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::base::BaseTally;
use super::block::{Block, Content, Continuation};
use super::fields::{Options, Targets};
use super::formats::json::JsonSyntax;
use super::join::{Context, DeferredGame, JoinedGame, Joiner, Settled};
use super::raw::{Origin, Raw, RawRecords};
use crate::games::Rules;
use crate::problem::Cause;
use crate::record::Base;

const GAMES_IN_A_BLOCK: usize = 256;

pub fn blocks(joiner: Joiner, rules: Rules) -> impl Iterator<Item = Block> + Send {
    let (mut files, context) = joiner.finish(rules);
    let readings = Arc::new(readings(&mut files, &context));
    let context = Arc::new(context);
    files.into_iter().flat_map(move |file| blocks_of_file(file, readings.clone(), context.clone()))
}

/// For each file, the log that its moves are a part of and the options that they are read with.
type Readings = Vec<(Arc<str>, Arc<Options>)>;

/// Finds the base of each log, and notes it in the log's first file.
fn readings(files: &mut [Settled], context: &Context) -> Readings {
    let mut tallies: HashMap<Arc<str>, BaseTally> = HashMap::new();
    for game in files.iter().flat_map(|file| &file.games) {
        let DeferredGame::Joined(game) = game else { continue };
        let Origin { log, options, .. } = &*files[game.move_files[0] as usize].origin;
        let tally = tallies.entry(log.clone()).or_default();
        if options.coordinates.base == Base::Unstated && !tally.is_full() {
            tally.add(&game.record(context, options, &mut Targets::default()));
        }
    }
    let mut noted = HashSet::new();
    let reading = |Settled { origin, problems, .. }: &mut Settled| {
        let Origin { log, options, is_piped, .. } = &**origin;
        let is_from_one = options.coordinates.base == Base::Unstated
            && tallies.get(log).is_some_and(BaseTally::counts_from_one);
        if is_from_one && noted.insert(log.clone()) {
            problems.push(
                if *is_piped { Cause::PipeCountsFromOne } else { Cause::CountsFromOne }.into(),
            );
        }
        (
            log.clone(),
            if is_from_one && !is_piped {
                Arc::new(options.counting_from_one())
            } else {
                options.clone()
            },
        )
    };
    files.iter_mut().map(reading).collect()
}

fn blocks_of_file(
    file: Settled,
    readings: Arc<Readings>,
    context: Arc<Context>,
) -> impl Iterator<Item = Block> {
    let Settled { origin, games, problems } = file;
    let late =
        |origin: &Arc<Origin>, content| Block { is_joined: true, ..Block::new(origin, content) };
    let last =
        Block { continuation: Continuation::End, problems, ..late(&origin, Content::Nothing) };
    let mut games = games.into_iter().zip(1..).peekable();
    let files_of = |game: &DeferredGame| match game {
        DeferredGame::Joined(game) => Some([game.move_files[0], game.result_file]),
        DeferredGame::Whole(_) => None,
    };
    let full_blocks = std::iter::from_fn(move || {
        let files = files_of(&games.peek()?.0);
        let alike = std::iter::from_fn(|| games.next_if(|(game, _)| files_of(game) == files));
        let (mut joined, mut whole): (Vec<(Box<JoinedGame>, u64)>, _) =
            (Vec::new(), RawRecords::default());
        for (game, number) in alike.take(GAMES_IN_A_BLOCK) {
            match game {
                DeferredGame::Joined(game) => joined.push((game, number)),
                DeferredGame::Whole(it) => whole.push(
                    Raw { damage: it.damage, ..Raw::whole(&it.text[..], it.line) },
                    it.number,
                ),
            }
        }
        Some(match files {
            Some([of_moves, of_result]) => {
                let (log, mut options) = readings[of_moves as usize].clone();
                let Options { result_words, reason_words, .. } = &*readings[of_result as usize].1;
                if (result_words, reason_words) != (&options.result_words, &options.reason_words) {
                    let own = Arc::make_mut(&mut options);
                    own.result_words.clone_from(result_words);
                    own.reason_words.extend_from_slice(reason_words);
                }
                Block { log, options, ..late(&origin, Content::Joined(joined, context.clone())) }
            }
            None => late(&origin, Content::Raw(whole, Arc::new(JsonSyntax::WholeGames))),
        })
    });
    full_blocks.chain([last])
}
