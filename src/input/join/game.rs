//! What is kept of a joined game until a worker makes a record of it.

use std::sync::Arc;

use foldhash::HashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::details::Marks;
use super::event::{Event, Play};
use super::games::GameLines;
use super::line::{Line, Role};
use super::play::PlayedMoves;
use super::timestamp::Time;
use crate::input::fields::{Field, MoveList, read_moves};
use crate::problem::{Cause, Problem, quoted};
use crate::record::MoveLines;

/// By file and line, why a record or its move could not be read.
pub type Faults = HashMap<(u32, u64), Cause>;

pub struct JoinedGame {
    pub(super) id: Box<str>,
    /// The file and the line of its first record.
    pub(super) file: u32,
    pub line: u64,
    /// The files of its first and its last move. It is read with the options of the first.
    pub move_files: [u32; 2],
    /// The file that gives its result, whose words for results apply.
    pub result_file: u32,
    /// Entries of the table of details, with what is read of each.
    pub(super) details: Box<[(u32, Reads)]>,
    pub(super) moves: Moves,
    pub(super) last_time: Time,
    /// See [`crate::record::Labels::occasion`].
    pub(super) occasion: [u32; 2],
    pub(super) has_start: bool,
    /// It has no start, although other games of its log do.
    pub(super) lacks_its_start: bool,
    /// A record of its own comes before its first move.
    pub(super) is_announced: bool,
    /// The number of its first move: `None` if it has no move, and `Some(None)` if that has no turn number.
    pub(super) first_turn: Option<Option<u32>>,
    pub(super) rare: Option<Box<Rare>>,
}

pub(super) struct Moves {
    pub list: MoveList,
    pub lines: MoveLines,
}

/// The flaws, undos and refused moves of a game. They are kept apart, as few games have any.
#[derive(Default)]
pub(super) struct Rare {
    /// Why the game is invalid or refused.
    pub flaw: Option<Problem>,
    /// The moves that stood before each undo that reached into the turns of the rule.
    pub before_undos: Vec<Moves>,
    /// The moves, once with each refused move that the game ends on.
    pub with_refused: Vec<Moves>,
    /// A resend of lines with no timestamps could look like those undos.
    pub may_have_resends: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Reads {
    /// If not, only the labels, players and size are read, as of a move that was taken back.
    pub claims: bool,
    pub reasons: bool,
    pub scores: bool,
}

impl JoinedGame {
    /// `None` if it has no line.
    pub(super) fn new(
        id: &str,
        game: &GameLines,
        board: &PlayedMoves,
        faults: &Faults,
    ) -> Option<JoinedGame> {
        let all = || game.lines.iter().chain(&game.listings);
        let first = all().min_by_key(|line| (line.source.sequence.1, line.line))?;
        let first = game
            .lines
            .first()
            .filter(|it| {
                it.time.nanos().is_some() && it.file != first.file && game.listings.is_empty()
            })
            .unwrap_or(first);
        let moves = |lines: &[&Line]| moves(lines, first, faults);
        let faulty = all().find(|line| line.facts.has(Marks::FAULTY));
        let flaws = [
            game.flaw.clone().filter(|(_, cause)| cause.severity().is_an_error()),
            faulty.and_then(|line| Some((*line, faults.get(&(line.file, line.line))?.clone()))),
            game.flaw.clone(),
            board.flaw.clone().map(|(line, cause)| (*line, cause)),
            lost_line(game, board),
        ];
        let mut rare = Rare {
            flaw: flaws
                .into_iter()
                .flatten()
                .next()
                .map(|(line, cause)| located(cause.into(), &line, first)),
            before_undos: board.before_undos.iter().map(|lines| moves(lines)).collect(),
            with_refused: board
                .refused_to_try()
                .map(|line| moves(&[&board.moves[..], &[line]].concat()))
                .collect(),
            may_have_resends: game.lines.iter().any(|it| {
                it.role == Role::Undo
                    && it.time.nanos().is_none()
                    && board.moves.first().is_some_and(|it| it.turn().is_some())
            }),
        };
        if let Some(Problem { cause: Cause::TurnRepeat { due }, at }) = &mut rare.flaw
            && game.flaw.is_none()
        {
            let before = board
                .moves
                .partition_point(|it| it.turn().is_some_and(|turn| u64::from(turn) < *due));
            at.turn = Some(before as u32 + 1);
        }
        let is_rare =
            rare.flaw.is_some() || !rare.before_undos.is_empty() || !rare.with_refused.is_empty();
        let played = || game.lines.iter().filter(|line| line.is_a_move());
        let start = played().next().and_then(|line| line.time.nanos());
        let mut own = moves(&board.moves);
        if let Some((line, list)) = all()
            .filter_map(|it| Some((it, it.facts.list?)))
            .next_back()
            .filter(|_| played().next().is_none())
        {
            own.list = read_moves(list, &line.source.origin.options);
        }
        Some(JoinedGame {
            id: id.into(),
            file: first.file,
            line: first.line,
            move_files: [played().next(), played().next_back()]
                .map(|line| line.unwrap_or(first).file),
            result_file: all().rfind(|line| line.facts.has_result).unwrap_or(first).file,
            details: details(game, board),
            moves: own,
            last_time: game.lines.iter().map(|line| line.time).max().unwrap_or_default(),
            occasion: [
                start.map_or(0, |nanos| (xxh3_64(&nanos.to_le_bytes()) as u32).max(1)),
                game.count,
            ],
            has_start: game.lines.iter().any(|line| line.role == Role::Start),
            lacks_its_start: false,
            is_announced: game.lines.first().is_some_and(|line| !line.has_move()),
            first_turn: played().map(|line| line.turn()).min(),
            rare: is_rare.then(|| Box::new(rare)),
        })
    }

    pub(super) fn flaw(&self) -> Option<&Problem> {
        self.rare.as_ref()?.flaw.as_ref()
    }

    pub(super) fn set_flaw(&mut self, flaw: Problem) {
        self.rare.get_or_insert_default().flaw = Some(flaw);
    }
}

/// Points a problem at a line of the game that starts with `first`.
fn located(mut problem: Problem, line: &Line, first: &Line) -> Problem {
    problem.at.row = Some(line.line);
    problem.at.row_file = (line.file != first.file).then(|| line.source.origin.file.clone());
    problem
}

fn moves(lines: &[&Line], first: &Line, faults: &Faults) -> Moves {
    let mut list = MoveList::default();
    list.points.reserve_exact(lines.len());
    let mut other_files: Vec<(usize, Option<Arc<str>>)> = Vec::new();
    let first_turn = lines.first().and_then(|line| line.turn()).map_or(1, |turn| turn.min(1));
    let fault_of = |line: &Line| faults.get(&(line.file, line.line));
    for (place, (line, due)) in lines.iter().zip(first_turn..).enumerate() {
        if line.file != place.checked_sub(1).map_or(first.file, |before| lines[before].file) {
            other_files
                .push((place, (line.file != first.file).then(|| line.source.origin.file.clone())));
        }
        match line.number {
            Some((Field::Turn, turn)) if turn != due => {
                list.fail(Cause::TurnGap { due: due.into() })
            }
            Some((Field::Turn, _)) | None => {}
            Some((field, number)) if !list.fits_number(field, number) => {
                list.fail(Cause::MovesOutOfOrder { field: Some(field.name()) })
            }
            Some(_) => {}
        }
        line.facts.mover.into_iter().for_each(|name| list.name_mover(name));
        line.facts.colour.into_iter().for_each(|colour| list.name_colour(colour));
        match line.play {
            Play::Stone(point, style) => list.push(point, style),
            Play::GivesUp(how) => list.give_up(how),
            _ if place == 0 && only_count(lines.iter().map(|it| fault_of(it))) => {
                list.fail(Cause::MoveIsACount)
            }
            _ => list.fail(fault_of(line).cloned().unwrap_or(Cause::MissingMove)),
        }
    }
    list.movers.shrink_to_fit();
    let lines = lines.iter().map(|line| line.line.try_into().unwrap_or(u32::MAX)).collect();
    Moves { list, lines: MoveLines { lines, other_files: other_files.into() } }
}

/// Whether the moves that have these faults are just 1, 2, 3 and so on.
fn only_count<'f>(faults: impl ExactSizeIterator<Item = Option<&'f Cause>> + Clone) -> bool {
    let is_number = |(fault, due): (Option<&Cause>, u32)| {
        fault == Some(&Cause::BareNumber { written: quoted(&due.to_string()) })
    };
    faults.len() > 1 && [0, 1].into_iter().any(|first| faults.clone().zip(first..).all(is_number))
}

/// What shows that a move may be lost, where no turn numbers would.
fn lost_line<'a>(game: &GameLines<'a>, board: &PlayedMoves) -> Option<(Line<'a>, Cause)> {
    if let Some(line) = game.lines.iter().rfind(|line| line.source.is_cut_short) {
        return Some((*line, Cause::MovesMayBeMissing));
    }
    let last = board.moves.last().filter(|last| last.turn().is_none())?;
    let first = game.lines.first()?;
    game.lines.chunk_by(|one, other| one.file == other.file).find_map(|of_a_file| {
        let (line, strays) = (of_a_file.first()?, &of_a_file.first()?.source.strays);
        // A stray line just before the game's first may be the game's too.
        let [mut from, mut to] =
            [(line.file == first.file, first), (line.file == last.file, *last)]
                .map(|(is_here, it)| is_here.then_some(it.line));
        if line.source.is_newest_first() {
            (from, to) = (to, from.map(|it| it + 2));
        }
        let next = strays.get(strays.partition_point(|&stray| stray + 1 < from.unwrap_or(0)))?;
        to.is_none_or(|to| *next < to).then_some((
            Line { event: Event { line: *next, ..line.event }, ..*line },
            Cause::NearALostMove,
        ))
    })
}

/// A server also gives reasons for a lost connection or a warning, and scores after each move. Only those of the
/// game's end are its claims.
fn details(game: &GameLines, board: &PlayedMoves) -> Box<[(u32, Reads)]> {
    let lines = &game.lines;
    let [first_move, last_move] =
        [lines.iter().position(Line::is_a_move), lines.iter().rposition(Line::is_a_move)];
    let result = lines.iter().rposition(|line| line.facts.has_result);
    let is_after_the_end = |at: usize| result.is_some() && Some(at) > result.max(last_move);
    let is_a_closing_reason = |at: usize| {
        let is_in_mid_game = Some(at) > first_move && Some(at) < last_move;
        lines[at].is_a_move()
            || lines[at].facts.has_result
            || !(is_in_mid_game || is_after_the_end(at))
    };
    let has_a_closing_reason = || {
        (0..lines.len()).any(|at| {
            lines[at].facts.has_reason && lines[at].role != Role::Refused && is_a_closing_reason(at)
        })
    };
    let takes_later_reasons =
        lines.last().is_some_and(|it| it.role != Role::Result && !it.is_a_move())
            && !has_a_closing_reason();
    let after_the_moves = lines.iter().skip(last_move.map_or(usize::MAX, |at| at + 1));
    let results = lines.iter().filter(|line| line.role == Role::Result && first_move.is_some());
    let mut scored =
        board.moves.iter().copied().chain(results).chain(after_the_moves).chain(&game.listings);
    let last_scores = scored.rfind(|line| line.facts.has_scores && line.role != Role::Refused);

    let are_all_standing =
        board.moves.len() == lines.iter().filter(|line| line.is_a_move()).count();
    let standing: foldhash::HashSet<_> =
        board.moves.iter().filter(|_| !are_all_standing).map(|it| (it.file, it.line)).collect();
    let mut details = Vec::new();
    for (at, line) in lines.iter().chain(&game.listings).enumerate() {
        let claims = match line.role {
            Role::Move => are_all_standing || standing.contains(&(line.file, line.line)),
            Role::Undo | Role::Refused => false,
            _ => true,
        };
        let reasons = line.facts.has_reason
            && (at >= lines.len()
                || is_a_closing_reason(at)
                || (takes_later_reasons && is_after_the_end(at)));
        let reads =
            Reads { claims, reasons, scores: last_scores.is_some_and(|it| std::ptr::eq(it, line)) };
        for entry in [(line.event.facts, reads), (line.extras, reads)] {
            // The moves of the two players take turns, so an entry is most often one of the last few.
            if entry.0 != 0 && !details.iter().rev().take(4).any(|known| *known == entry) {
                details.push(entry);
            }
        }
    }
    details.into()
}
