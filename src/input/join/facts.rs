//! Gives the rows of a table of games to the games of their id.

use std::collections::HashMap;

use super::event::Event;
use super::game::Game;
use crate::problem::Cause;

/// Whether an event is a row of such a table, and so has no place in time among the moves.
pub fn is_a_fact(event: &Event) -> bool {
    let is_a_listing = event.about.players != [None, None] && !event.is_a_start();
    event.file.shows_no_move && is_a_listing && !event.has_move
}

/// A row that fits no game is a game of 0 turns.
pub fn add<'e, 'a>(games: &mut Vec<Game<'e, 'a>>, rows: &'e [Event<'a>]) {
    let mut by_round: HashMap<_, Vec<usize>> = HashMap::new();
    for (place, row) in rows.iter().enumerate() {
        by_round.entry(&row.about.labels[1]).or_default().push(place);
    }
    let mut is_taken = vec![false; rows.len()];
    for game in games.iter_mut() {
        let mut fitting: Vec<usize> = match &game.labels[1] {
            None => (0..rows.len()).collect(),
            round => {
                [round, &None].iter().filter_map(|it| by_round.get(it)).flatten().copied().collect()
            }
        };
        fitting.retain(|&place| game.fits(&rows[place].about.labels));
        let has_its_players = |&place: &usize| game.has_the_players(&rows[place].about.players);
        if fitting.iter().any(has_its_players) || fitting.len() > 1 {
            fitting.retain(has_its_players);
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
        games.push_mut(Game::new(row, true)).take_facts(row);
    }
}
