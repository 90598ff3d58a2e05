//! Cuts one id's events into games.

use std::collections::HashMap;

use super::event::{Event, Role};
use super::game::Game;
use crate::problem::Cause;
use crate::record::Text;

/// How many of an id's latest games a record that lacks a label may belong to.
const RECENT_GAMES: usize = 32;

pub fn cut<'e, 'a>(events: &'e [Event<'a>]) -> Vec<Game<'e, 'a>> {
    let mut games: Vec<Game> = Vec::new();
    let mut by_labels = HashMap::new();
    for (at, event) in events.iter().enumerate() {
        let later = &events[at + 1..];
        let place = match find(&mut games, &by_labels, event) {
            Some(place) if !begins_another(&games[place], event, later) => place,
            earlier => {
                if let Some(place) = earlier.filter(|_| event.is_a_start()) {
                    games[place].is_followed_by_a_start = true;
                }
                if let Some(latest) = games.last() {
                    by_labels.insert(latest.labels.clone(), games.len() - 1);
                }
                let supersedes = games.last().is_none_or(|it| is_superseded(it, event));
                // Most ids have one game.
                let room = if games.is_empty() { events.len().min(256) } else { 0 };
                games.push(Game::new(event, supersedes, room));
                games.len() - 1
            }
        };
        // A game that goes on beside a later one was not over.
        if let Some(latest) = games[place + 1..].last_mut() {
            latest.supersedes_others = false;
        }
        let game = &mut games[place];
        if goes_on_from_another_log(game, event) {
            game.spoil(event, Cause::GameInTwoFiles { other: event.spot() });
        }
        game.take(event);
    }
    games
}

/// The latest game with the event's labels. A label that either lacks disputes nothing.
fn find<'e, 'a>(
    games: &mut [Game<'e, 'a>],
    by_labels: &HashMap<[Text; 2], usize>,
    event: &'e Event<'a>,
) -> Option<usize> {
    let labels = &event.about.labels;
    if games.last()?.labels == *labels {
        return Some(games.len() - 1);
    }
    if let Some(&place) = by_labels.get(labels).filter(|_| *labels != [None, None]) {
        return Some(place);
    }
    let recent = (0..games.len()).rev().take(RECENT_GAMES);
    let mut fitting = recent.filter(|&place| games[place].fits(labels));
    let latest = fitting.next()?;
    let is_a_rival = |&place: &usize| games[place].labels != games[latest].labels;
    if let Some(rival) = fitting.find(is_a_rival).filter(|_| !games[latest].supersedes_others) {
        for place in [rival, latest] {
            games[place].spoil(event, Cause::ChoiceOfGames);
        }
    }
    Some(latest)
}

/// Whether a game is plainly over when this event begins the next.
fn is_superseded(game: &Game, next: &Event) -> bool {
    let is_a_beginning = !next.is_a_move() || next.turn.is_some_and(|turn| turn <= 1);
    game.last_move().is_some_and(|last| is_a_beginning || last.file_place != next.file_place)
        || game.has_ended
}

fn begins_another(game: &Game, event: &Event, later: &[Event]) -> bool {
    if matches!(event.fault, Some(Cause::MoveWithNoId | Cause::RoundedId { .. })) {
        return false;
    }
    if game.is_new(&event.about) && !game.has_the_players(&event.about.players) {
        return true;
    }
    let Some(last_move) = game.last_move() else { return false };
    if event.is_a_start() {
        // A game's own start may be logged late, which only turn numbers can show.
        let next_turn = later.iter().take_while(|it| !it.is_a_start()).find(|it| it.is_a_move());
        let is_late = last_move.turn.is_some() && next_turn.is_none_or(|next| next.turn > Some(1));
        return game.has_start || !is_late;
    }
    event.is_a_move() && game.is_first_turn_again(event) && contradicts(game, event, later)
}

/// Whether the run of moves that begins with this event gives a turn of the game another cell.
fn contradicts(game: &Game, first: &Event, later: &[Event]) -> bool {
    let goes_on = |event: &&Event| {
        let is_first_again = event.is_a_move() && event.turn == first.turn;
        event.about.role == Role::Plain
            && !is_first_again
            && game.has_the_players(&event.about.players)
    };
    let mut run = std::iter::once(first).chain(later.iter().take_while(goes_on));
    run.any(|event| {
        let is_of_the_game = event.is_a_move() && game.fits(&event.about.labels);
        is_of_the_game
            && game.move_on(event.turn).is_some_and(|known| !known.has_the_cell_of(event))
    })
}

/// Whether the game's last move lies in another log, and nothing shows that this move follows it.
fn goes_on_from_another_log(game: &Game, event: &Event) -> bool {
    if game.last_move().is_none_or(|last| last.file.log == event.file.log) {
        return false;
    }
    let only_the_earlier_part_is_named = event.about.players == [None, None]
        && game.named_in.is_some_and(|log| log != event.file.log);
    event.is_a_move() && event.turn.is_none() && !only_the_earlier_part_is_named
}
