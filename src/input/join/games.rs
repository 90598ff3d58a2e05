//! Cuts one id's lines into games.

use std::collections::BTreeSet;

use foldhash::{HashMap, HashSet};

use super::line::{Doubt, Line, Role, agrees, fits};
use super::order::{self, is_one_sequence};
use crate::games::MIN_DISTINCTIVE_TURNS;
use crate::problem::Cause;
use crate::record::{Text, names};

/// The lines of one game.
#[derive(Default)]
pub struct GameLines<'a> {
    pub lines: Vec<Line<'a>>,
    /// The rows of tables of games that are about it.
    pub listings: Vec<Line<'a>>,
    pub labels: [Text<'a>; 2],
    pub players: [Text<'a>; 2],
    pub reads_by_numbers: bool,
    /// How many games with these labels and players its log has had, this one included.
    pub count: u32,
    /// Why it is invalid or refused, and the line that shows that.
    pub flaw: Option<(Line<'a>, Cause)>,
}

impl<'a> GameLines<'a> {
    pub fn of(lines: Vec<Line<'a>>, reads_by_numbers: bool) -> GameLines<'a> {
        let mut game = GameLines { reads_by_numbers, count: 1, ..GameLines::default() };
        for of_one_kind in lines.chunk_by(|one, other| std::ptr::eq(one.facts, other.facts)) {
            game.learn_names(&of_one_kind[0]);
        }
        GameLines { lines, ..game }
    }

    /// False if the line has other labels or players than the game.
    pub fn learn_names(&mut self, line: &Line<'a>) -> bool {
        agrees(&mut self.labels, &line.facts.labels, str::eq)
            & agrees(&mut self.players, &line.facts.players, names::is_same)
    }

    /// Whether a start or the players' names come no later than its first move.
    pub fn has_its_own_beginning(&self) -> bool {
        let first_move = self.lines.iter().position(Line::is_a_move);
        let begins = |line: &Line| line.role == Role::Start || line.facts.names_players();
        first_move.is_some_and(|at| self.lines[..=at].iter().any(begins))
    }

    /// A refusal outweighs a reason to be invalid, and else the first flaw stands.
    pub fn spoil(&mut self, line: &Line<'a>, cause: Cause) {
        let is_an_error = |cause: &Cause| cause.severity().is_an_error();
        if self.flaw.as_ref().is_none_or(|(_, first)| is_an_error(&cause) && !is_an_error(first)) {
            self.flaw = Some((*line, cause));
        }
    }
}

/// The games of the lines that share an id, whatever their events and rounds.
pub fn games(lines: Vec<Line<'_>>) -> Vec<GameLines<'_>> {
    let (groups, unplaced) = by_labels(lines);
    let mut games: Vec<GameLines> = groups.into_iter().flat_map(with_one_set_of_labels).collect();
    if let Some(line) = unplaced {
        games.iter_mut().for_each(|game| game.spoil(&line, Cause::ChoiceOfGames));
    }
    if games.len() > 1 {
        count_rematches(&mut games);
    }
    games
}

/// Two games of one log are never the same game, however alike they are.
fn count_rematches(games: &mut [GameLines]) {
    let mut counts = HashMap::<_, u32>::default();
    for game in games {
        let mut players = game.players.each_ref().map(|it| it.as_deref().map(names::bare));
        players.sort_unstable();
        let count = counts
            .entry((game.lines.first().map(|it| it.source.log), game.labels.clone(), players))
            .or_default();
        *count += 1;
        game.count = *count;
    }
}

/// Also returns a line that lacks the label which would tell its group, if there is one.
fn by_labels(mut lines: Vec<Line<'_>>) -> (Vec<Vec<Line<'_>>>, Option<Line<'_>>) {
    let mut all = [None, None];
    let mut facts =
        lines.chunk_by(|one, other| std::ptr::eq(one.facts, other.facts)).map(|it| it[0].facts);
    if facts.all(|it| agrees(&mut all, &it.labels, str::eq)) {
        return (vec![lines], None);
    }
    let present = |line: &Line| line.facts.labels.each_ref().map(Option::is_some);
    let are_all_labelled = lines.windows(2).all(|two| present(&two[0]) == present(&two[1]));
    if !are_all_labelled {
        order::arrange(&mut lines);
    }
    let mut groups: Vec<Vec<Line>> = Vec::new();
    let mut places = HashMap::default();
    // A line that lacks a label belongs to the latest game, as long as the games come one after another.
    let (mut latest, mut place) = ([None, None], 0);
    let mut do_games_overlap = false;
    for line in &lines {
        if groups.is_empty() || !agrees(&mut latest, &line.facts.labels, str::eq) {
            let has_begun =
                |group: &Vec<Line>| group.iter().any(|it| it.has_move() || it.facts.has_result);
            latest.clone_from(&line.facts.labels);
            let next = *places.entry(&line.facts.labels).or_insert(groups.len());
            do_games_overlap |=
                next < groups.len() || groups.get(place).is_some_and(|it| !has_begun(it));
            groups.resize_with(groups.len().max(next + 1), Vec::new);
            place = next;
        }
        groups[place].push(*line);
    }
    let fewest_labels = lines.iter().min_by_key(|line| line.facts.labels.iter().flatten().count());
    let unplaced = fewest_labels.filter(|_| do_games_overlap && !are_all_labelled).copied();
    groups.iter_mut().for_each(|group| group.sort_by_key(|line| (line.file, line.line)));
    (groups, unplaced)
}

fn with_one_set_of_labels(mut lines: Vec<Line<'_>>) -> Vec<GameLines<'_>> {
    let is_timed = order::arrange(&mut lines);
    if order::reads_by_numbers(&lines) {
        return vec![GameLines::of(lines, true)];
    }
    if is_timed || lines.is_sorted_by(is_one_sequence) {
        return cut(&lines);
    }
    // Nothing puts these files in order, so each must hold whole games.
    let parts: Vec<&[Line]> =
        lines.chunk_by(is_one_sequence).filter(|it| it.iter().any(Line::bears_on_order)).collect();
    let of_a_part = |part: &&[_]| match order::reads_by_numbers(part) {
        true => vec![GameLines::of(part.to_vec(), true)],
        false => cut(part),
    };
    let games: Vec<Vec<GameLines>> = parts.iter().map(of_a_part).collect();
    if let Some(mut both) = goes_on_elsewhere(&parts, &games) {
        both.sort_by_key(|line| line.file);
        let flaw = Some((*both[0], Cause::GameInTwoFiles { other: both[1].spot() }));
        return vec![GameLines { flaw, ..GameLines::of(lines.clone(), false) }];
    }
    // A note that stands alone in its file is about the game, if there is just one.
    let notes =
        lines.chunk_by(is_one_sequence).filter(|it| !it.iter().any(Line::bears_on_order)).flatten();
    let mut games: Vec<GameLines> = games.into_iter().flatten().collect();
    if let [game] = &mut games[..]
        && notes.clone().all(|line| game.learn_names(line))
    {
        game.listings.extend(notes);
    } else {
        games.extend(cut(&notes.copied().collect::<Vec<_>>()));
    }
    games
}

/// A line of a game that may have other lines in another part or a longer copy there, and a line of that part.
fn goes_on_elsewhere<'l, 'a>(
    parts: &[&'l [Line<'a>]],
    games: &[Vec<GameLines<'a>>],
) -> Option<[&'l Line<'a>; 2]> {
    let players = || {
        games
            .iter()
            .flatten()
            .map(|game| game.players.each_ref().map(|it| it.as_deref().map(names::bare)))
    };
    let mut pairings = HashMap::<_, usize>::default();
    players().for_each(|pairing| *pairings.entry(pairing).or_default() += 1);
    let is_whole = |game: &GameLines| {
        let pairing = game.players.each_ref().map(|it| it.as_deref().map(names::bare));
        let turns: BTreeSet<u32> =
            game.lines.iter().filter(|it| it.is_a_move()).filter_map(|it| it.turn()).collect();
        let has_players_of_its_own = pairing != [None, None] && pairings.get(&pairing) == Some(&1);
        match turns.first().zip(turns.last()) {
            Some((&first, &last)) => first <= 1 && (last - first) as usize + 1 == turns.len(),
            None => has_players_of_its_own || game.lines.iter().any(|it| it.role == Role::Start),
        }
    };
    let beside = |at: usize| parts.get(if at == 0 { 1 } else { at - 1 })?.first();
    if let Some(at) = games.iter().position(|of_a_part| !of_a_part.iter().all(is_whole)) {
        return Some([parts[at].first()?, beside(at)?]);
    }
    // Sorted like words, a part comes just before one that it is the start of.
    let content = |part: &'l [Line]| {
        part.iter().map(|it| (it.event.facts, it.turn(), it.cell().map(|it| (it.x, it.y))))
    };
    let mut sorted = parts.to_vec();
    sorted.sort_by(|one, other| content(one).cmp(content(other)));
    let is_cut_copy = |two: &&[&'l [Line]]| {
        two[0].len() < two[1].len() && content(two[0]).eq(content(&two[1][..two[0].len()]))
    };
    sorted.windows(2).find(is_cut_copy).map(|two| [&two[0][0], &two[1][0]])
}

/// Cuts lines that are in order.
fn cut<'a>(lines: &[Line<'a>]) -> Vec<GameLines<'a>> {
    let mut games = Vec::new();
    let mut rest = lines;
    while !rest.is_empty() {
        let (len, resent_start) = first_game(rest);
        let game = games.push_mut(GameLines::of(rest[..len].to_vec(), false));
        resent_start.into_iter().for_each(|line| game.spoil(line, Cause::StartMayBeResent));
        rest = &rest[len..];
    }
    for at in 1..games.len() {
        if let Some(&first) = start_of_a_repeat(&games[at - 1].lines, &games[at].lines) {
            games[at].spoil(&first, Cause::GameMayBeResent);
        }
    }
    // A start or an end that is out of place may belong to the game before or after.
    for at in 0..games.len() {
        let is_a_border = |line: &&Line| {
            matches!(line.role, Role::Start | Role::Result)
                && matches!(line.doubt, Some(Doubt::OutOfStep | Doubt::Tie))
        };
        let Some(&line) = games[at].lines.iter().find(is_a_border) else { continue };
        for neighbour in games.iter_mut().take(at + 2).skip(at.saturating_sub(1)) {
            line.doubt.into_iter().for_each(|doubt| neighbour.spoil(&line, doubt.cause()));
        }
    }
    games
}

/// The first line of a game with no timestamps that repeats the one before it, and so may have been sent twice.
fn start_of_a_repeat<'l, 'a>(earlier: &[Line], later: &'l [Line<'a>]) -> Option<&'l Line<'a>> {
    let content = |line: &Line| (line.event.facts, line.time, line.number, line.play);
    let is_in_doubt = |line: &Line| line.time.nanos().is_none() && line.source.order().is_none();
    let is_a_repeat = earlier.iter().map(content).eq(later.iter().map(content))
        && later.iter().all(is_in_doubt)
        && later.iter().filter(|line| line.is_a_move()).count() >= MIN_DISTINCTIVE_TURNS;
    later.first().filter(|_| is_a_repeat)
}

/// How many of these lines the first game has, and a start among them that may be a resend or a new game.
fn first_game<'l, 'a>(lines: &'l [Line<'a>]) -> (usize, Option<&'l Line<'a>>) {
    let mut players = [None, None];
    let (mut has_start, mut has_move, mut has_result, mut is_after_an_undo) =
        (false, false, false, false);
    let mut played = Played::default();
    let mut resent_start = None;
    for (at, line) in lines.iter().enumerate() {
        let is_another = match line.role {
            _ if !agrees(&mut players, &line.facts.players, names::is_same) => true,
            Role::Start if has_result => true,
            Role::Start if has_move => {
                let is_sure = !has_start
                    || line.time.nanos().is_some()
                    || played.is_contradicted(&lines[at + 1..], &players);
                resent_start =
                    resent_start.or(Some(line).filter(|_| !is_sure || line.doubt.is_some()));
                is_sure && line.doubt != Some(Doubt::MayBeResent)
            }
            Role::Move => !is_after_an_undo && played.is_contradicted(&lines[at..], &players),
            _ => false,
        };
        if is_another {
            return (at, resent_start.filter(|it| !std::ptr::eq(*it, line)));
        }
        has_start |= line.role == Role::Start;
        has_result |= line.role == Role::Result;
        has_move |= line.is_a_move();
        played.add(line, is_after_an_undo);
        is_after_an_undo = line.role == Role::Undo || (is_after_an_undo && !line.is_a_move());
    }
    (lines.len(), resent_start)
}

/// The numbered moves that a game has had so far, also those that were taken back.
#[derive(Default)]
struct Played {
    cells: HashSet<(u32, Option<crate::record::Point>)>,
    /// The first and the last turn that stand.
    turns: Option<(u32, u32)>,
}

impl Played {
    fn add(&mut self, line: &Line, is_after_an_undo: bool) {
        let Some(turn) = line.turn().filter(|_| line.is_a_move()) else { return };
        let (first, last) = self.turns.unwrap_or((turn, turn));
        self.turns = Some((first.min(turn), if is_after_an_undo { turn } else { last.max(turn) }));
        self.cells.insert((turn, line.cell()));
    }

    /// Whether these lines begin with the first turn again, and then give some turn a new cell.
    fn is_contradicted(&self, lines: &[Line], players: &[Text; 2]) -> bool {
        let Some((first, last)) = self.turns else { return false };
        let goes_on = |it: &&Line| {
            !matches!(it.role, Role::Start | Role::Undo)
                && fits(players, &it.facts.players, names::is_same)
        };
        let mut moves = lines.iter().take_while(goes_on).filter(|it| it.is_a_move());
        let Some((opening, again)) = moves.next().and_then(|it| Some((it, it.turn()?))) else {
            return false;
        };
        let is_new = |it: &Line| {
            it.turn().is_some_and(|turn| turn <= last && !self.cells.contains(&(turn, it.cell())))
        };
        again <= first.min(1)
            && (is_new(opening) || moves.take_while(|it| it.turn() > Some(again)).any(is_new))
    }
}
