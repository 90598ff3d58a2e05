//! Gives the rows of a table of games to the games of their id.

use std::collections::HashMap;

use super::event::Event;
use super::game::Game;
use crate::problem::Cause;
use crate::record::{Text, names};

/// More rows than this are no repeats of one game's row, but those of games that nothing tells apart.
const MAX_ROWS_OF_A_GAME: usize = 32;

/// Whether an event is a row of such a table, and so has no place in time among the moves.
pub fn is_a_fact(event: &Event) -> bool {
    let is_a_listing = event.about.players != [None, None] && !event.is_a_start();
    event.file.shows_no_move && is_a_listing && !event.has_move
}

/// A row that fits no game is a game of 0 turns.
pub fn add<'e, 'a>(games: &mut Vec<Game<'e, 'a>>, rows: &'e [Event<'a>]) {
    let index = Index::new(rows);
    let mut is_taken = vec![false; rows.len()];
    for game in games.iter_mut() {
        let has_its_labels = |&place: &usize| game.fits(&rows[place].about.labels);
        let has_its_players = |&place: &usize| game.has_the_players(&rows[place].about.players);
        let near = index.near(&game.labels, &game.players);
        let mut fitting: Vec<usize> = near
            .filter(has_its_labels)
            .filter(has_its_players)
            .take(MAX_ROWS_OF_A_GAME + 1)
            .collect();
        if fitting.is_empty() {
            // The only row with its labels is its own, even if that names other players.
            fitting.extend(index.near(&game.labels, &[None, None]).filter(has_its_labels).take(2));
            fitting.truncate(usize::from(fitting.len() == 1));
        }
        if let Some(&place) = fitting.get(MAX_ROWS_OF_A_GAME) {
            game.spoil(&rows[place], Cause::ChoiceOfGames);
        }
        for place in fitting {
            is_taken[place] = true;
            let about = &rows[place].about;
            if !game.fits(&about.labels) || !game.has_the_players(&about.players) {
                game.spoil(&rows[place], Cause::ChoiceOfGames);
            }
            game.take_facts(&rows[place]);
        }
    }
    for (row, _) in rows.iter().zip(is_taken).filter(|(_, is_taken)| !is_taken) {
        games.push_mut(Game::new(row, true, 1)).take_facts(row);
    }
}

/// The places of the rows by their event, their round and each of their players.
struct Index {
    by_key: [HashMap<Option<String>, Vec<usize>>; 4],
    all: Vec<usize>,
}

impl Index {
    fn new(rows: &[Event]) -> Index {
        let mut index = Index { by_key: Default::default(), all: (0..rows.len()).collect() };
        // Nearly every id has just one row.
        for (place, Event { about, .. }) in rows.iter().enumerate().filter(|_| rows.len() > 1) {
            for (places, key) in index.by_key.iter_mut().zip(keys(&about.labels, &about.players)) {
                places.entry(key).or_default().push(place);
            }
        }
        index
    }

    /// A few rows, among which are all that dispute none of these labels and players.
    fn near(
        &self,
        labels: &[Text; 2],
        players: &[Text; 2],
    ) -> impl Iterator<Item = usize> + use<'_> {
        let indexed = self.by_key.iter().filter(|places| !places.is_empty());
        let choices = indexed.zip(keys(labels, players)).filter(|(_, key)| key.is_some());
        let with_it_or_none = choices.map(|(places, key)| {
            [key, None].map(|key| places.get(&key).map_or(&[][..], Vec::as_slice))
        });
        let fewest = with_it_or_none.min_by_key(|[with, without]| with.len() + without.len());
        fewest.unwrap_or([&self.all, &[]]).into_iter().flatten().copied()
    }
}

fn keys(labels: &[Text; 2], players: &[Text; 2]) -> impl Iterator<Item = Option<String>> {
    let labels = labels.iter().map(|label| label.as_deref().map(str::to_owned));
    labels.chain(players.iter().map(|name| name.as_deref().map(names::bare)))
}
