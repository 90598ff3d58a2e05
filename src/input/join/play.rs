//! Plays one game's lines: its moves, its undos and the resends that turn numbers show.

use super::event::Play;
use super::games::GameLines;
use super::line::{Doubt, Line, Role};
use super::timestamp::Time;
use crate::input::fields::{Action, Order, read_moves};
use crate::limits::MAX_CELLS;
use crate::problem::Cause;

/// More than a full board of the largest size, so the game is invalid whatever follows.
const MAX_MOVES: usize = 2 * MAX_CELLS;

type Lines<'l, 'a> = Vec<&'l Line<'a>>;

/// What has become of a game's moves.
#[derive(Default)]
pub struct PlayedMoves<'l, 'a> {
    /// The moves that stand, in order.
    pub moves: Lines<'l, 'a>,
    /// For each undo that reached into the turns of the rule, the moves that stood just before it.
    pub before_undos: Vec<Lines<'l, 'a>>,
    /// The refused moves that the game ends on.
    pub refused_last: Lines<'l, 'a>,
    /// Why the game is invalid, and the line that shows that.
    pub flaw: Option<(&'l Line<'a>, Cause)>,
    /// What the latest undo has taken back, until the next move shows how far it went.
    undone: Option<Lines<'l, 'a>>,
    /// The turn on which the rule trips.
    rule_turn: usize,
}

pub fn play<'l, 'a>(game: &'l GameLines<'a>, rule_turn: usize) -> PlayedMoves<'l, 'a> {
    let mut board = PlayedMoves {
        moves: Vec::with_capacity(game.lines.len()),
        rule_turn,
        ..PlayedMoves::default()
    };
    if game.reads_by_numbers {
        board.play_by_numbers(&game.lines);
    } else {
        board.play_in_order(&game.lines);
    }
    if !game.lines.iter().any(Line::is_a_move)
        && let Some(refused) = board.refused_last.first()
    {
        board.spoil(refused, Cause::AllMovesRefused);
    }
    board
}

/// The lines that might be a refused move, an undo or a restart, as their kinds are not understood.
pub fn of_unknown_kinds<'l, 'a>(game: &'l GameLines<'a>) -> impl Iterator<Item = &'l Line<'a>> {
    let with_role = |role| game.lines.iter().filter(move |line| line.role == role);
    let may_differ = |line: &Line| game.reads_by_numbers && line.facts.kind_is_a_message;
    let are_moves_alike = are_of_one_kind(with_role(Role::Move).filter(|it| !may_differ(it)));
    let are_undos_alike = are_of_one_kind(with_role(Role::Undo).filter(|it| !it.facts.is_declared));
    let first_move = with_role(Role::Move).next();
    game.lines.iter().filter(move |line| match line.role {
        Role::Move => !are_moves_alike && line.action != Some(Action::Move),
        Role::Undo => !are_undos_alike && !line.facts.is_declared,
        Role::Unknown => {
            !game.reads_by_numbers
                && !lacks_its_move(line, first_move)
                && (first_move.is_some() || line.play != Play::Blank)
        }
        _ => false,
    })
}

fn are_of_one_kind<'l, 'a: 'l>(mut lines: impl Iterator<Item = &'l Line<'a>>) -> bool {
    let Some(first) = lines.next() else { return true };
    lines.all(|it| std::ptr::eq(it.facts, first.facts) || it.facts.has_the_kind_of(first.facts))
}

/// Whether a line is written like the game's moves, and has none.
fn lacks_its_move(line: &Line, a_move: Option<&Line>) -> bool {
    let is_like_a_move = line.action == Some(Action::Move)
        || (a_move.is_some_and(|it| line.facts.has_the_kind_of(it.facts))
            && (!line.facts.kind.is_empty() || line.play == Play::Blank));
    is_like_a_move
        && !line.has_move()
        && matches!(line.role, Role::Note | Role::Result | Role::Unknown)
}

impl<'l, 'a> PlayedMoves<'l, 'a> {
    /// The refused moves that would have been played on the turn of the rule.
    pub fn refused_to_try(&self) -> impl Iterator<Item = &'l Line<'a>> {
        self.refused_last.iter().copied().filter(|_| self.moves.len() + 1 == self.rule_turn)
    }

    fn play_by_numbers(&mut self, lines: &'l [Line<'a>]) {
        self.moves.extend(lines.iter().filter(|line| line.is_a_move()));
        self.moves.sort_by_key(|line| line.turn());
        self.moves.dedup_by_key(|line| line.turn());
        let last_turn = self.moves.last().and_then(|line| line.turn());
        let is_refused_last =
            |it: &&Line| it.role == Role::Refused && it.has_move() && it.turn() > last_turn;
        self.refused_last.extend(lines.iter().filter(is_refused_last));
        lines.iter().for_each(|line| self.compare_list(line, line.facts.has_result));
    }

    fn play_in_order(&mut self, lines: &'l [Line<'a>]) {
        let first_move = lines.iter().find(|line| line.is_a_move());
        let (mut has_begun, mut has_ended) = (false, false);
        // The next move with a turn number settles these two: a line that lacks its move, and one that may be resent.
        let (mut gap, mut unsure) = (None, None);
        for line in lines {
            match line.doubt {
                Some(Doubt::MayBeResent) if line.role != Role::Start => unsure = Some(line),
                Some(doubt) => self.spoil(line, doubt.cause()),
                None => {}
            }
            match line.role {
                _ if line.is_a_move() && self.is_resent(line) => {}
                _ if line.is_a_move() => {
                    match (line.turn(), gap.take()) {
                        (Some(_), _) => unsure = unsure.filter(|&it| std::ptr::eq(it, line)),
                        (None, Some(gap)) => self.spoil(gap, Cause::MissingMove),
                        (None, None) => {}
                    }
                    self.push(line, has_ended);
                }
                Role::Undo if line.doubt == Some(Doubt::MayBeResent) => {}
                Role::Undo => {
                    self.undo(line);
                    has_ended = false;
                }
                Role::Refused => self.refused_last.extend(line.has_move().then_some(line)),
                _ if lacks_its_move(line, first_move) => gap = gap.or(Some(line)),
                Role::Result => has_ended |= has_begun,
                _ => {}
            }
            has_begun |= line.is_a_move() || line.role == Role::Start;
            self.compare_list(line, true);
        }
        unsure.into_iter().for_each(|line| self.spoil(line, Cause::MayBeResent));
        self.doubt_a_falling_clock(lines);
    }

    /// Goes back as far as the move after an undo says, and then looks whether the move stands already.
    fn is_resent(&mut self, line: &Line) -> bool {
        let Some(turn) = line.turn() else { return false };
        let place = self.moves.partition_point(|it| it.turn() < Some(turn));
        if let Some(undone) = self.undone.take() {
            self.take_back(place, undone);
        }
        self.moves.get(place).is_some_and(|it| it.turn() == Some(turn) && it.plays_like(line))
    }

    fn push(&mut self, line: &'l Line<'a>, has_ended: bool) {
        if has_ended {
            self.spoil(line, Cause::MovesAfterTheResult);
        }
        match (self.moves.last().map(|last| last.turn()), line.turn()) {
            (Some(Some(last)), Some(turn)) if turn <= last => {
                let is_taken = self.moves.binary_search_by_key(&Some(turn), |it| it.turn()).is_ok();
                self.spoil(
                    line,
                    if is_taken {
                        Cause::TurnRepeat { due: turn.into() }
                    } else {
                        Cause::TurnsFall
                    },
                );
            }
            (Some(last), turn) if last.is_some() != turn.is_some() => {
                self.spoil(line, Cause::NoTurnNumber)
            }
            _ if self.moves.len() == MAX_MOVES => self.spoil(line, Cause::TooManyRows),
            _ => self.moves.push(line),
        }
        self.undone = None;
        self.refused_last.clear();
    }

    /// Takes back the last move, or all from the one on the cell that the line names.
    fn undo(&mut self, line: &'l Line<'a>) {
        let is_meant = |it: &&Line| line.cell().is_none_or(|cell| it.cell() == Some(cell));
        match self.flaw.is_none().then(|| self.moves.iter().rposition(is_meant)).flatten() {
            Some(place) => self.undone = Some(self.take_back(place, Vec::new())),
            None => self.spoil(line, Cause::NothingToUndo),
        }
        self.refused_last.clear();
    }

    /// Leaves this many moves. Returns those that it took, followed by what the same undo has taken `already`.
    fn take_back(&mut self, left: usize, already: Lines<'l, 'a>) -> Lines<'l, 'a> {
        let had_reached_the_rule = self.moves.len() < self.rule_turn;
        let taken = [self.moves.split_off(left), already].concat();
        if !had_reached_the_rule && left < self.rule_turn {
            self.before_undos.push([&self.moves[..], &taken].concat());
        }
        taken
    }

    /// A line that lists the game's moves so far must have those that stand: all of them, or at least the first.
    fn compare_list(&mut self, line: &'l Line<'a>, must_have_all: bool) {
        let Some(written) = line.facts.list.filter(|_| !line.has_move() && !self.moves.is_empty())
        else {
            return;
        };
        let listed = read_moves(written, &line.source.origin.options).points;
        let cells = || self.moves.iter().filter_map(|it| it.cell());
        if !cells().take(if must_have_all { usize::MAX } else { listed.len() }).eq(listed) {
            self.spoil(line, Cause::DisputedMoves);
        }
    }

    /// A time with no date that falls may be a player's clock, or show that the newest line comes first.
    fn doubt_a_falling_clock(&mut self, lines: &'l [Line<'a>]) {
        let shows_its_order = |it: &Line| {
            it.role == Role::Start
                || it.turn().is_some()
                || matches!(it.source.order(), Some(Order::Lines | Order::Reverse))
        };
        let clocks =
            || lines.iter().filter(|it| it.is_a_move() && matches!(it.time, Time::Clock(_)));
        let fall = clocks().zip(clocks().skip(1)).find(|(one, next)| next.time < one.time);
        if let Some((_, line)) = fall.filter(|_| !lines.iter().any(shows_its_order)) {
            self.spoil(line, Cause::ClockFalls);
        }
    }

    fn spoil(&mut self, line: &'l Line<'a>, cause: Cause) {
        self.flaw.get_or_insert((line, cause));
    }
}
