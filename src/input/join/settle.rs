//! Joins every id's events once the last file is read, and says what has become of each file's records.

use std::collections::BTreeMap;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use rayon::prelude::*;

use super::batch::{Condition, Original};
use super::details::{Details, Marks};
use super::event::Event;
use super::files::{self, File};
use super::game::{Faults, JoinedGame};
use super::games::{self, GameLines};
use super::joiner::{Id, Joiner};
use super::line::{Facts, Line};
use super::record::Context;
use super::{listings, play};
use crate::games::{Rules, jelmata_forfeit_turn};
use crate::input::fields::fold;
use crate::input::raw::Origin;
use crate::problem::{Cause, Passed, Problem, UnknownKinds, clipped};

/// What is left to audit of one file, and what is said about it.
pub struct Settled {
    pub origin: Arc<Origin>,
    /// The games that start in the file, in the order of their lines.
    pub games: Vec<DeferredGame>,
    pub problems: Vec<Problem>,
}

/// A game that could not be audited before every file was read.
pub enum DeferredGame {
    Joined(Box<JoinedGame>),
    Whole(Original),
}

/// A file's place, and a line of it.
type Spot = (u32, u64);

/// What has become of some ids.
#[derive(Default)]
struct JoinedIds {
    #[expect(
        clippy::vec_box,
        reason = "games are merged, sorted and handed on, and a box moves faster"
    )]
    games: Vec<Box<JoinedGame>>,
    /// The lines that list their moves, and are games by themselves.
    whole_games: Vec<Spot>,
    /// The files with no move of their own that are about games of other files.
    met: HashSet<u32>,
    /// The files that have a kind which only a log of moves has.
    with_known_kinds: HashSet<u32>,
    /// Each kind that is not understood, under its folded name, with its first line, its spelling there and its count.
    unknown_kinds: BTreeMap<String, (Spot, String, u64)>,
    /// By file and reason, the first line that is passed over and their count.
    passed: BTreeMap<(u32, Passed), (u64, u64)>,
}

struct Tables<'j> {
    files: &'j [File],
    details: &'j Details,
    faults: &'j Faults,
    rule_turn: usize,
}

impl Joiner {
    pub fn finish(mut self, rules: Rules) -> (Vec<Settled>, Context) {
        self.close();
        let Joiner { reach, mut files, parts, ids, details, faults, .. } = self;
        files::arrange(&mut files, &parts, reach);
        let tables = Tables {
            files: &files,
            details: &details,
            faults: &faults,
            rule_turn: jelmata_forfeit_turn(&rules),
        };
        let join = |mut outcome: JoinedIds, id: Id| {
            outcome.join(&id, &tables);
            outcome
        };
        let mut outcome = ids
            .into_par_iter()
            .fold(JoinedIds::default, join)
            .reduce(JoinedIds::default, JoinedIds::merge);
        doubt_beginnings(&mut outcome.games, &files);
        (outcome.settle(files), Context { details, rules })
    }
}

impl JoinedIds {
    fn join(&mut self, id: &Id, tables: &Tables) {
        let events: Vec<Event> = id.track.events().collect();
        let (facts, places) = facts_of(&events, tables);
        let mut lines = self.lines(&events, places.iter().map(|&place| &facts[place]), tables);
        if lines.iter().all(|line| line.facts.list.is_some() && !line.has_move()) {
            return self.whole_games.extend(lines.iter().map(|line| (line.file, line.line)));
        }
        let has_moves = lines.iter().any(|line| line.has_move() || line.facts.list.is_some());
        for line in lines.iter().filter(|line| !line.source.has_single_moves) {
            self.met.extend(has_moves.then_some(line.file));
            self.with_known_kinds.extend(line.facts.action.map(|_| line.file));
        }
        let rows: Vec<Line> = lines.extract_if(.., |line| listings::is_a_listing(line)).collect();
        let mut games = match lines.first() {
            // What has no id of its own is one invalid game, whatever its lines say.
            Some(first)
                if id.text.is_empty()
                    || matches!(
                        tables.faults.get(&(first.file, first.line)),
                        Some(Cause::RoundedId { .. })
                    ) =>
            {
                vec![GameLines::of(lines, false)]
            }
            Some(_) => games::games(lines),
            None => Vec::new(),
        };
        if !rows.is_empty() {
            listings::add(&mut games, &rows);
        }
        // Where a game's lines are out of order, so are the places where later games seem to begin.
        let mut disorder: Option<(Line, Cause)> = None;
        for mut game in games {
            if let Some((line, cause)) = disorder.as_ref().filter(|_| !game.has_its_own_beginning())
            {
                game.spoil(line, cause.clone());
            }
            let own = self.add(&id.text, game, tables);
            disorder = disorder.or(own);
        }
    }

    fn lines<'a>(
        &mut self,
        events: &[Event],
        facts: impl Iterator<Item = &'a Facts<'a>> + Clone,
        tables: &'a Tables,
    ) -> Vec<Line<'a>> {
        let moves_have_kinds = events
            .iter()
            .zip(facts.clone())
            .any(|(event, facts)| event.has_move() && !facts.kind.is_empty());
        let mut lines = Vec::with_capacity(events.len());
        for (event, facts) in events.iter().zip(facts) {
            let file = &tables.files[event.file as usize];
            match Line::new(*event, facts, file, moves_have_kinds) {
                // Where games have a `game_id`, a bare `id` is that of a request or of the record itself.
                _ if facts.has(Marks::BARE_ID)
                    && file.has_a_game_id
                    && !event.has_move()
                    && facts.list.is_none() =>
                {
                    self.pass_over(Passed::OtherEvent, (event.file, event.line))
                }
                Some(_)
                    if facts.has(Marks::AUDITED) && !file.has_single_moves && !event.has_move() => {
                }
                line => lines.extend(line),
            }
        }
        lines
    }

    /// Returns what shows that the game's lines cannot be played in their order, if anything does.
    fn add<'a>(
        &mut self,
        id: &str,
        mut game: GameLines<'a>,
        tables: &Tables,
    ) -> Option<(Line<'a>, Cause)> {
        let first = *game.lines.first()?;
        let is_audited =
            |line: &&Line| line.facts.has(Marks::AUDITED) && !line.facts.has(Marks::FAULTY);
        if let Some(&audited) = game.lines.iter().find(is_audited)
            && game.lines.iter().any(|line| {
                line.has_move() && (line.file, line.line) != (audited.file, audited.line)
            })
        {
            game.spoil(&audited, Cause::GameOrEvent);
        } else if game.lines.iter().all(|line| line.facts.has(Marks::AUDITED)) {
            return None;
        }
        let is_about_a_game = |line: &Line| {
            line.has_move() || line.facts.list.is_some() || line.facts.has(Marks::FAULTY)
        };
        if game.players == [None, None] && !game.lines.iter().any(is_about_a_game) {
            self.pass_over(Passed::IdWithNoGame, (first.file, first.line));
            return None;
        }
        let mut is_understood = true;
        for line in play::of_unknown_kinds(&game).filter(|line| !line.facts.has(Marks::FAULTY)) {
            // A word that the game's moves have too, such as the name of a tournament, is not what is unknown.
            let is_shared =
                |word: &&&str| game.lines.iter().take(64).all(|it| it.facts.kind.contains(word));
            let word = line
                .facts
                .kind
                .iter()
                .find(|word| !is_shared(word))
                .or(line.facts.kind.first())
                .unwrap_or(&"");
            self.note_unknown(fold(word), ((line.file, line.line), (*word).to_owned(), 1));
            is_understood = false;
        }
        let board = is_understood.then(|| play::play(&game, tables.rule_turn))?;
        self.games.extend(JoinedGame::new(id, &game, &board, tables.faults).map(Box::new));
        board.flaw.map(|(line, cause)| (*line, cause))
    }

    fn note_unknown(&mut self, folded: String, (spot, written, count): (Spot, String, u64)) {
        let known = self.unknown_kinds.entry(folded).or_insert((spot, written.clone(), 0));
        *known = if spot < known.0 {
            (spot, written, known.2 + count)
        } else {
            (known.0, std::mem::take(&mut known.1), known.2 + count)
        };
    }

    fn pass_over(&mut self, what: Passed, (file, line): Spot) {
        self.count_passed((file, what), (line, 1));
    }

    fn count_passed(&mut self, key: (u32, Passed), (line, count): (u64, u64)) {
        let known = self.passed.entry(key).or_insert((line, 0));
        *known = (known.0.min(line), known.1 + count);
    }

    fn merge(mut self, mut other: JoinedIds) -> JoinedIds {
        self.games.append(&mut other.games);
        self.whole_games.append(&mut other.whole_games);
        self.met.extend(other.met);
        self.with_known_kinds.extend(other.with_known_kinds);
        other.unknown_kinds.into_iter().for_each(|(folded, it)| self.note_unknown(folded, it));
        other.passed.into_iter().for_each(|(key, it)| self.count_passed(key, it));
        self
    }

    fn settle(mut self, mut files: Vec<File>) -> Vec<Settled> {
        let logs_with_moves: HashSet<Arc<str>> =
            files.iter().filter(|it| it.has_single_moves).map(|it| it.origin.log.clone()).collect();
        // Any other file's records were meant as whole games, and lack their moves.
        let is_of_events = |(place, file): (u32, &File)| {
            (logs_with_moves.contains(&file.origin.log) && file.refusal.is_none())
                || self.met.contains(&place)
                || (!logs_with_moves.is_empty() && self.with_known_kinds.contains(&place))
        };
        let are_of_events: Vec<bool> = (0..).zip(&files).map(is_of_events).collect();
        self.passed.retain(|&(file, _), _| are_of_events[file as usize]);
        self.unknown_kinds.retain(|_, &mut ((file, _), ..)| are_of_events[file as usize]);
        self.games.retain(|game| are_of_events[game.file as usize]);
        self.games.sort_by_key(|game| (game.file, game.line));
        self.whole_games.sort_unstable();

        let mut settled = Vec::new();
        for ((place, file), is_of_events) in (0..).zip(&mut files).zip(are_of_events) {
            let mut games = Vec::new();
            for original in std::mem::take(&mut file.originals) {
                let spot = (place, original.line);
                match original.is_a_game_unless {
                    Condition::IdHasEvents if self.whole_games.binary_search(&spot).is_err() => {}
                    Condition::FileMeetsMoves if is_of_events => {}
                    Condition::LogHasSingleMoves if is_of_events => {
                        self.pass_over(Passed::OtherEvent, spot)
                    }
                    Condition::FileHasGames if is_of_events || file.has_whole_games => {
                        self.pass_over(Passed::OtherEvent, spot)
                    }
                    _ => games.push(DeferredGame::Whole(original)),
                }
            }
            let problems =
                Vec::from_iter(file.refusal.take().filter(|_| !is_of_events).map(Problem::from));
            settled.push(Settled { origin: file.origin.clone(), games, problems });
        }
        for (file, problem) in self.refusals(&files) {
            settled[file as usize].problems.push(problem);
        }
        for ((file, what), (line, count)) in self.passed {
            settled[file as usize]
                .problems
                .push(Cause::PassedOver { what, count, first: Vec::new() }.on_line(line));
        }
        self.games
            .into_iter()
            .for_each(|game| settled[game.file as usize].games.push(DeferredGame::Joined(game)));
        for file in &mut settled {
            file.games.sort_by_key(|game| match game {
                DeferredGame::Joined(game) => game.line,
                DeferredGame::Whole(original) => original.line,
            });
        }
        settled
    }

    /// Takes out the games that are refused. Each cause is said once for the run, in the file of its first game.
    fn refusals(&mut self, files: &[File]) -> Vec<(u32, Problem)> {
        let mut refusals: Vec<(u32, Problem)> = Vec::new();
        for game in self
            .games
            .extract_if(.., |game| game.flaw().is_some_and(|it| it.severity().is_an_error()))
        {
            let Some(flaw) = game.flaw() else { continue };
            match refusals.iter_mut().find(|(_, known)| known.cause.kind() == flaw.cause.kind()) {
                Some((_, known)) => known.at.further_games += 1,
                None => refusals.push((game.file, flaw.clone().at_line(game.line))),
            }
        }
        let mut kinds: Vec<_> = std::mem::take(&mut self.unknown_kinds).into_values().collect();
        kinds.sort();
        if let Some(&((file, line), ..)) = kinds.first() {
            let listed = kinds.iter().map(|&((file, line), ref word, count)| {
                (clipped(word).into(), count, files[file as usize].spot(line))
            });
            refusals.push((
                file,
                Cause::MixedEvents { kinds: UnknownKinds(listed.collect()) }.on_line(line),
            ));
        }
        refusals
    }
}

/// What the distinct entries of some events say, and the place of each event's among those.
fn facts_of<'j>(events: &[Event], tables: &Tables<'j>) -> (Vec<Facts<'j>>, Vec<usize>) {
    let mut facts = Vec::new();
    let mut known = HashMap::default();
    let mut places = Vec::with_capacity(events.len());
    for alike in events.chunk_by(|one, other| (one.facts, one.file) == (other.facts, other.file)) {
        let Event { facts: entry, file, .. } = alike[0];
        let place = *known.entry((entry, file)).or_insert_with(|| {
            facts.push(Facts::read(
                tables.details,
                entry,
                &tables.files[file as usize].origin.options,
            ));
            facts.len() - 1
        });
        places.extend(std::iter::repeat_n(place, alike.len()));
    }
    // `--event` keeps the games of two logs apart, unless the records name an event themselves.
    if facts.iter().all(|it| it.labels[0].is_none()) {
        for ((_, file), place) in known {
            facts[place].labels[0] =
                tables.files[file as usize].origin.options.event.as_deref().map(Into::into);
        }
    }
    (facts, places)
}

/// A game that begins otherwise than those of its log has lost its first lines.
fn doubt_beginnings(games: &mut [Box<JoinedGame>], files: &[File]) {
    let logs = |game: &JoinedGame| {
        [game.file, game.move_files[0], game.move_files[1]].map(|it| files[it as usize].log)
    };
    let logs_where = |holds: fn(&JoinedGame) -> bool| -> HashSet<usize> {
        games.iter().filter(|game| holds(game)).flat_map(|game| logs(game)).collect()
    };
    let with_starts = logs_where(|game| game.has_start);
    let from_zero = logs_where(|game| game.first_turn == Some(Some(0)));
    for game in games.iter_mut() {
        let is_in = |those: &HashSet<usize>| logs(game).iter().any(|log| those.contains(log));
        let lacks_its_start = !game.has_start && is_in(&with_starts);
        let cause = match game.first_turn {
            Some(Some(turn @ 2..)) if !game.has_start => Cause::BeganEarlier { turn },
            Some(Some(1)) if is_in(&from_zero) => Cause::LateFirstTurn,
            Some(None) if lacks_its_start => Cause::NoStart,
            _ => {
                game.lacks_its_start = lacks_its_start;
                continue;
            }
        };
        // An undo of a move that is not in the log is no fault of its own.
        if game.flaw().is_none_or(|flaw| flaw.cause == Cause::NothingToUndo) {
            game.set_flaw(cause.into());
        }
    }
}
