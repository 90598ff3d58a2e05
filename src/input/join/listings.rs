//! Gives the rows of a table of games to the games of their id.

use foldhash::HashMap;

use super::games::GameLines;
use super::line::{Line, Role, fits};
use crate::problem::Cause;
use crate::record::{Text, names};

/// More rows than this are no repeats of one game's row, but those of games that nothing tells apart.
const MAX_ROWS_OF_A_GAME: usize = 32;

/// Whether a line is a row of such a table, and so has no place in time among the moves.
pub fn is_a_listing(line: &Line) -> bool {
    let facts = line.facts;
    let is_an_untimed_result =
        facts.kind.is_empty() && facts.has_result && line.time.nanos().is_none();
    !line.source.has_single_moves
        && !line.has_move()
        && facts.action.is_none()
        && (facts.names_players() || is_an_untimed_result)
}

/// A row that fits no game is a game of 0 turns.
pub fn add<'a>(games: &mut Vec<GameLines<'a>>, rows: &[Line<'a>]) {
    let index = Index::new(rows);
    // For each row, the files in which a game has taken it. A copy of a log may take it again.
    let mut takers: Vec<Vec<usize>> = vec![Vec::new(); rows.len()];
    for game in games.iter_mut() {
        let has_its_labels =
            |&place: &usize| fits(&game.labels, &rows[place].facts.labels, str::eq);
        let has_its_players =
            |&place: &usize| fits(&game.players, &rows[place].facts.players, names::is_same);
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
        let log = game.lines.first().map_or(0, |line| line.source.log);
        let is_the_only = fitting.len() == 1;
        for (count, place) in fitting.into_iter().enumerate() {
            let row = Line { role: Role::Note, ..rows[place] };
            let is_taken = takers[place].last() == Some(&log);
            let is_disputed = !game.learn_names(&row) && !is_the_only;
            if is_disputed || count == MAX_ROWS_OF_A_GAME || (is_taken && row.facts.has_result) {
                game.spoil(&row, Cause::ChoiceOfGames);
            }
            takers[place].extend((!is_taken).then_some(log));
            game.listings.push(row);
        }
    }
    for (row, _) in rows.iter().zip(takers).filter(|(_, takers)| takers.is_empty()) {
        games.push(GameLines::of(vec![Line { role: Role::Note, ..*row }], false));
    }
}

/// The places of the rows by their event, their round and each of their players.
struct Index {
    by_key: [HashMap<Option<String>, Vec<usize>>; 4],
    all: Vec<usize>,
}

impl Index {
    fn new(rows: &[Line]) -> Index {
        let mut index = Index { by_key: Default::default(), all: (0..rows.len()).collect() };
        // Nearly every id has just one row.
        for (place, Line { facts, .. }) in rows.iter().enumerate().filter(|_| rows.len() > 1) {
            for (places, key) in index.by_key.iter_mut().zip(keys(&facts.labels, &facts.players)) {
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
