//! Sorts the rows of a row-per-move table into games. Any later row may belong to any game, so this
//! is the one reader whose memory grows with its file.

use std::collections::HashMap;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::Layout;
use super::cells::Cells;
use crate::input::block::{BLOCK_BYTES, BLOCK_RECORDS, Block, Damage, Frame};
use crate::input::dialect::Dialect;
use crate::input::fields::Field;
use crate::input::framing::Blocks;
use crate::input::text;
use crate::record::Unreadable;

/// Event, round and id.
type Key = [String; 3];

struct Game {
    line: u64,
    rows: Vec<u8>,
    count: usize,
    fault: Option<String>,
}

pub struct Gathered {
    layout: Arc<Layout>,
    games: std::iter::Zip<std::vec::IntoIter<Game>, std::ops::RangeFrom<u64>>,
    end: Result<(), Unreadable>,
    pub doubt: Option<&'static str>,
}

impl Gathered {
    pub fn read(mut blocks: Blocks, layout: Arc<Layout>) -> Gathered {
        let (mut games, mut places) = (Vec::new(), HashMap::<Key, usize>::new());
        let (mut block, mut key) = (Block::default(), Key::default());
        let end = loop {
            let end = blocks.fill(&mut block);
            for frame in &block.frames {
                let row = text::decode(&block.bytes[frame.span.clone()]);
                read_key(&row, &layout, frame.damage.is_some(), &mut key);
                let place = places.get(&key).copied().unwrap_or_else(|| {
                    places.insert(key.clone(), games.len());
                    games.push(Game { line: frame.line, rows: Vec::new(), count: 0, fault: None });
                    games.len() - 1
                });
                games[place].add(&row, frame, key[2].is_empty());
            }
            if let Some(end) = end {
                break end;
            }
        };
        reject_half_labelled(&places, &mut games);
        if end.is_err() {
            for game in &mut games {
                game.fault.get_or_insert(
                    "the file cannot be read to its end, so moves of this game may be missing"
                        .into(),
                );
            }
        }
        let is_in_pieces = games.len() > 2 && games.iter().all(|game| game.count <= 2);
        let doubt = is_in_pieces.then_some(
            "no game has more than two rows; if id or round numbers the moves, use --field id=COLUMN or --field round=",
        );
        Gathered { layout, games: games.into_iter().zip(1..), end, doubt }
    }

    /// Fills `block` with the next games, each as one record of its rows.
    pub fn fill(&mut self, block: &mut Block) -> Option<Result<(), Unreadable>> {
        block.clear();
        block.dialect = Dialect::Csv(Arc::clone(&self.layout));
        while block.filled < BLOCK_BYTES && block.frames.len() < BLOCK_RECORDS {
            let Some((game, record)) = self.games.next() else { return Some(self.end.clone()) };
            let span = block.filled..block.filled + game.rows.len();
            block.append(&game.rows);
            let damage = game.fault.map(|cause| Box::new(Damage::Unreadable(cause)));
            block.frames.push(Frame { span, line: game.line, record, damage });
        }
        None
    }
}

impl Game {
    fn add(&mut self, row: &str, frame: &Frame, lacks_id: bool) {
        self.count += 1;
        let cause = match frame.damage.as_deref() {
            Some(Damage::Unreadable(cause)) => cause,
            Some(Damage::Unclosed { .. }) => "a quote is never closed",
            None if lacks_id => {
                "the row has no id, so it belongs to no game; fill in the id on every row"
            }
            None => return self.rows.extend_from_slice(row.as_bytes()),
        };
        self.fault.get_or_insert_with(|| format!("line {}: {cause}", frame.line));
    }
}

/// In a damaged row the quotes are ignored, so that it can still spoil the game that it belongs to.
fn read_key(row: &str, layout: &Layout, damaged: bool, key: &mut Key) {
    let unquoted = damaged.then(|| row.replace('"', ""));
    let row = unquoted.as_deref().unwrap_or(row);
    key.iter_mut().for_each(String::clear);
    for (cell, role) in Cells::new(row.as_bytes(), layout.separator).zip(&layout.roles) {
        for (part, field) in key.iter_mut().zip([Field::Event, Field::Round, Field::Id]) {
            if role.is(field) && part.is_empty() {
                match text::trim(&cell.text(row)) {
                    plain if plain.is_ascii() => part.push_str(plain),
                    accented => part.extend(accented.nfc()),
                }
            }
        }
    }
}

/// A sheet that gives the event or round on a game's first row only would be read as two games.
fn reject_half_labelled(places: &HashMap<Key, usize>, games: &mut [Game]) {
    let labels =
        |[event, round, _]: &Key| u8::from(!event.is_empty()) | u8::from(!round.is_empty()) << 1;
    // For each id, the labels that some game of a single row has, and those that all games have.
    let mut seen = HashMap::<&str, (u8, u8)>::new();
    for (key, &place) in places {
        let (single, all) = seen.entry(&key[2]).or_insert((0, 3));
        *single |= if games[place].count == 1 { labels(key) } else { 0 };
        *all &= labels(key);
    }
    for (key, &place) in places {
        if seen.get(key[2].as_str()).is_some_and(|(single, all)| single & !all != 0) {
            let cause = "some rows with this id give an event or round and some do not; fill them in on every row";
            games[place].fault.get_or_insert(cause.into());
        }
    }
}
