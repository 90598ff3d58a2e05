//! Sorts the rows of a row-per-move table into games. Any later row may belong to any game, so this
//! is the one reader whose memory grows with its file.

use std::collections::HashMap;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::Layout;
use super::cells::Cells;
use crate::input::fields::Field;
use crate::input::framing::Blocks;
use crate::input::framing::Dialect;
use crate::input::framing::{BLOCK_BYTES, BLOCK_RECORDS, Block, Damage, Frame};
use crate::input::text;
use crate::record::{Doubt, Unreadable};

/// Event, round and id.
pub type Key = [String; 3];

struct Game {
    line: u64,
    rows: Vec<u8>,
    count: usize,
    /// The lowest number in the turn column of a row with a move.
    first_turn: Option<u32>,
    fault: Option<String>,
}

pub struct Gathered {
    layout: Arc<Layout>,
    games: std::iter::Zip<std::vec::IntoIter<Game>, std::ops::RangeFrom<u64>>,
    end: Result<(), Unreadable>,
    doubts: Vec<Doubt>,
}

impl Gathered {
    pub fn read(mut blocks: Blocks, layout: Arc<Layout>) -> Gathered {
        let (mut games, mut places) = (Vec::new(), HashMap::<Key, usize>::new());
        let (mut block, mut key) = (Block::default(), Key::default());
        let mut doubts = Vec::new();
        let end = loop {
            let end = blocks.fill(&mut block);
            doubts.append(&mut block.doubts);
            for frame in &block.frames {
                let row = text::decode(&block.bytes[frame.span.clone()]);
                let turn = read_key(&row, &layout, frame.damage.is_some(), &mut key);
                let place = places.get(&key).copied().unwrap_or_else(|| {
                    places.insert(key.clone(), games.len());
                    games.push(Game {
                        line: frame.line,
                        rows: Vec::new(),
                        count: 0,
                        first_turn: None,
                        fault: None,
                    });
                    games.len() - 1
                });
                let game = &mut games[place];
                game.add(&row, frame, key[2].is_empty());
                game.first_turn = game.first_turn.into_iter().chain(turn).min();
            }
            if let Some(end) = end {
                break end;
            }
        };
        let first_turn = games.iter().filter_map(|game| game.first_turn).min();
        reject_half_labelled(&places, &mut games, first_turn);
        let late = games.iter().filter(|game| first_turn == Some(0) && game.first_turn == Some(1));
        doubts.extend(late.map(|game| Doubt {
            line: Some(game.line),
            text: "this game's turns start at 1 and others' at 0; if its first row is lost, the verdict is wrong",
        }));
        if end.is_err() {
            for game in &mut games {
                game.fault.get_or_insert(
                    "the file cannot be read to its end, so moves of this game may be missing"
                        .into(),
                );
            }
        }
        if games.len() > 2 && games.iter().map(|game| game.count).max() == Some(2) {
            let text = "no game has more than two rows; if id or round numbers the pairs, use --field id=COLUMN or --field round=";
            doubts.push(Doubt { line: None, text });
        }
        Gathered { layout, games: games.into_iter().zip(1..), end, doubts }
    }

    /// Fills `block` with the next games, each as one record of its rows.
    pub fn fill(&mut self, block: &mut Block) -> Option<Result<(), Unreadable>> {
        block.clear();
        block.doubts.append(&mut self.doubts);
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

/// Reads which game a row belongs to, and returns its turn if it has a move.
///
/// In a damaged row the quotes are ignored, so that it can still spoil the game that it belongs to.
pub fn read_key(row: &str, layout: &Layout, damaged: bool, key: &mut Key) -> Option<u32> {
    let unquoted = damaged.then(|| row.replace('"', ""));
    let row = unquoted.as_deref().unwrap_or(row);
    key.iter_mut().for_each(String::clear);
    let (mut turn, mut has_move) = (None, false);
    for (cell, role) in Cells::new(row.as_bytes(), layout.separator).zip(&layout.roles) {
        for (part, field) in key.iter_mut().zip([Field::Event, Field::Round, Field::Id]) {
            if role.is(field) && part.is_empty() {
                match text::trim(&cell.text(row)) {
                    plain if plain.is_ascii() => part.push_str(plain),
                    accented => part.extend(accented.nfc()),
                }
            }
        }
        if role.is(Field::Turn) {
            turn = text::small_number(&cell.text(row));
        }
        has_move |= (role.is(Field::Move) || role.is(Field::X)) && !cell.text(row).is_empty();
    }
    turn.filter(|_| has_move)
}

/// A sheet that gives the event or round on only some of a game's rows would be read as two games.
/// Only a turn column, by starting again at the file's `first_turn`, can show that they are two.
fn reject_half_labelled(places: &HashMap<Key, usize>, games: &mut [Game], first_turn: Option<u32>) {
    let labels = |[event, round, _]: &Key| [event.is_empty(), round.is_empty()];
    // For each id: the labels of one game, whether another's differ, and whether any may be a piece.
    let mut seen = HashMap::<&str, ([bool; 2], bool, bool)>::new();
    for (key, &place) in places {
        let (first, differ, has_piece) = seen.entry(&key[2]).or_insert((labels(key), false, false));
        *differ |= *first != labels(key);
        *has_piece |= first_turn.is_none() || games[place].first_turn != first_turn;
    }
    for (key, &place) in places {
        if matches!(seen.get(key[2].as_str()), Some((_, true, true))) {
            let cause = "some rows with this id give an event or round and some do not; fill them in on every row";
            games[place].fault.get_or_insert(cause.into());
        }
    }
}
