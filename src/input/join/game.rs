//! One game, event by event: its moves, undos and resends.

use super::event::{About, Event, Role};
use super::packed::{self, Item, Unpacker};
use crate::input::fields::Field;
use crate::problem::{Cause, Severity};
use crate::record::{Text, names};

/// More than a full board of the largest size, so the game is invalid whatever follows.
const MAX_MOVES: usize = 2 * crate::limits::MAX_CELLS;

#[derive(Clone, Copy, PartialEq)]
enum Weight {
    Move,
    Remark,
    /// An undo, a resend, or a move that was taken back.
    Struck,
}

pub struct Game<'e, 'a> {
    rows: Vec<(&'e Event<'a>, Weight)>,
    /// The places in `rows` of the moves that stand, and of those taken back since the last move.
    moves: Vec<usize>,
    undone: Vec<usize>,
    /// The lowest and the highest turn number of any move.
    turns: Option<(u32, u32)>,
    /// The first move and the first undo whose kinds no option has settled.
    kinds: [Option<&'e About<'a>>; 2],
    pub first: &'e Event<'a>,
    pub labels: [Text<'a>; 2],
    pub players: [Text<'a>; 2],
    /// The latest log in which a record has named a player.
    pub named_in: Option<usize>,
    pub has_start: bool,
    pub has_ended: bool,
    /// The games of its id that came before it were over when it began.
    pub supersedes_others: bool,
    pub is_followed_by_a_start: bool,
    pub has_moves_after_its_end: bool,
    /// The first fault, or any reason to refuse the game, and the row that shows it.
    pub fault: Option<(&'e Event<'a>, Cause)>,
    /// A row that may have been one of its moves, and whether a move has followed that.
    stray: Option<(&'a Cause, bool)>,
}

impl<'e, 'a> Game<'e, 'a> {
    /// It has `room` for so many events at first.
    pub fn new(first: &'e Event<'a>, supersedes_others: bool, room: usize) -> Self {
        Game {
            rows: Vec::with_capacity(room),
            moves: Vec::with_capacity(room),
            undone: Vec::new(),
            turns: None,
            kinds: [None, None],
            first,
            labels: [None, None],
            players: [None, None],
            named_in: None,
            has_start: false,
            has_ended: false,
            supersedes_others,
            is_followed_by_a_start: false,
            has_moves_after_its_end: false,
            fault: None,
            stray: None,
        }
    }

    pub fn take(&mut self, event: &'e Event<'a>) {
        self.note(event);
        let weight = match event.about.role {
            Role::Undo => self.undo(event),
            Role::Doubtful => {
                self.spoil(event, Cause::DoubtfulKind { kind: event.about.doubtful_kind().into() });
                Weight::Struck
            }
            _ if event.has_move => self.play(event),
            _ => {
                self.has_ended |= event.about.has_result && !self.moves.is_empty();
                Weight::Remark
            }
        };
        self.rows.push((event, weight));
    }

    /// Takes a row of a table of games.
    pub fn take_facts(&mut self, event: &'e Event<'a>) {
        self.note(event);
        self.rows.push((event, Weight::Remark));
    }

    fn note(&mut self, event: &'e Event<'a>) {
        let about = &*event.about;
        if self.is_new(about) {
            let known = self.labels.iter_mut().chain(&mut self.players);
            for (known, given) in known.zip(about.labels.iter().chain(&about.players)) {
                *known = known.take().or_else(|| given.clone());
            }
            self.named_in =
                (about.players != [None, None]).then_some(event.file.log).or(self.named_in);
            self.has_start |= event.is_a_start();
        }
        if event.stands_before(self.first) {
            self.first = event;
        }
        match event.fault {
            Some(stray @ Cause::NearALostMove { .. }) => {
                _ = self.stray.get_or_insert((stray, false))
            }
            Some(fault) => self.spoil(event, fault.clone()),
            None => {}
        }
    }

    pub fn spoil(&mut self, event: &'e Event<'a>, cause: Cause) {
        let is_a_refusal = |cause: &Cause| cause.severity() == Severity::Refusal;
        if self.fault.as_ref().is_none_or(|(_, first)| is_a_refusal(&cause) && !is_a_refusal(first))
        {
            self.fault = Some((event, cause));
        }
    }

    fn play(&mut self, event: &'e Event<'a>) -> Weight {
        self.hold_against_its_like(0, event);
        if !self.undone.is_empty() {
            self.go_back_to(event.turn);
        }
        let may_be_resent =
            event.turn.is_some() && event.turn <= self.turns.map(|(_, highest)| highest);
        if may_be_resent
            && self.move_on(event.turn).is_some_and(|known| known.has_the_cell_of(event))
        {
            return Weight::Struck;
        }
        if self.moves.len() == MAX_MOVES {
            self.spoil(event, Cause::TooManyRows);
            return Weight::Struck;
        }
        if let Some(turn) = event.turn {
            let (lowest, highest) = self.turns.unwrap_or((turn, turn));
            self.turns = Some((lowest.min(turn), highest.max(turn)));
        }
        self.has_moves_after_its_end |= self.has_ended && event.turn.is_none();
        self.stray = self.stray.map(|(stray, _)| (stray, true));
        self.moves.push(self.rows.len());
        Weight::Move
    }

    /// Takes back the last move, or all from the one on the cell that the event names.
    fn undo(&mut self, event: &'e Event<'a>) -> Weight {
        self.hold_against_its_like(1, event);
        let cell = event.cell();
        let is_meant = |&place: &usize| cell.is_none() || self.rows[place].0.cell() == cell;
        match self.fault.is_none().then(|| self.moves.iter().rposition(is_meant)).flatten() {
            Some(first) => (first..self.moves.len()).for_each(|_| self.take_back()),
            None => self.spoil(event, Cause::NothingToUndo),
        }
        self.has_ended = false;
        Weight::Struck
    }

    fn take_back(&mut self) {
        if let Some(place) = self.moves.pop() {
            self.rows[place].1 = Weight::Struck;
            self.undone.push(place);
        }
    }

    /// The number of the move after an undo says how far that went.
    fn go_back_to(&mut self, turn: Option<u32>) {
        while turn.is_some()
            && self.moves.last().is_some_and(|&last| self.rows[last].0.turn >= turn)
        {
            self.take_back();
        }
        while let Some(place) =
            self.undone.pop_if(|&mut it| self.rows[it].0.turn.is_some_and(|it| Some(it) < turn))
        {
            self.rows[place].1 = Weight::Move;
            self.moves.push(place);
        }
        self.undone.clear();
    }

    /// Moves of several kinds, or undos of several, may not all be what they seem.
    fn hold_against_its_like(&mut self, which: usize, event: &'e Event<'a>) {
        let about = &*event.about;
        if about.is_settled || about.kind.is_empty() {
            return;
        }
        let first = *self.kinds[which].get_or_insert(about);
        if !std::ptr::eq(first, about) && !first.has_the_kind_of(about) {
            let [one, other] = [first.kind_beside(about), about.kind_beside(first)].map(Into::into);
            self.spoil(event, Cause::MixedEvents { one, other, are_undos: which == 1 });
        }
    }

    /// False if it is just what the latest event said.
    #[inline]
    pub fn is_new(&self, about: &About) -> bool {
        self.rows.last().is_none_or(|(last, _)| !std::ptr::eq(&*last.about, about))
    }

    pub fn fits(&self, labels: &[Text; 2]) -> bool {
        self.labels
            .iter()
            .zip(labels)
            .all(|(own, given)| own.is_none() || given.is_none() || own == given)
    }

    pub fn has_the_players(&self, players: &[Text; 2]) -> bool {
        self.players.iter().zip(players).all(|pair| match pair {
            (Some(own), Some(given)) => own == given || names::is_same(own, given),
            _ => true,
        })
    }

    pub fn first_move(&self) -> Option<&'e Event<'a>> {
        self.moves.first().map(|&place| self.rows[place].0)
    }

    /// It may have been taken back.
    pub fn last_move(&self) -> Option<&'e Event<'a>> {
        self.moves.last().or(self.undone.last()).map(|&place| self.rows[place].0)
    }

    /// The move that stands on this turn.
    pub fn move_on(&self, turn: Option<u32>) -> Option<&'e Event<'a>> {
        let likely = self.moves.get(turn?.checked_sub(self.first_turn()?)? as usize);
        likely
            .into_iter()
            .chain(&self.moves)
            .map(|&place| self.rows[place].0)
            .find(|it| it.turn == turn)
    }

    pub fn first_turn(&self) -> Option<u32> {
        self.turns.map(|(lowest, _)| lowest)
    }

    pub fn is_first_turn_again(&self, event: &Event) -> bool {
        self.undone.is_empty()
            && event.turn.is_some_and(|turn| turn <= 1 && Some(turn) <= self.first_turn())
    }

    /// What shows that a move may be lost, where no turn numbers would.
    pub fn lost_move(&self) -> Option<Cause> {
        if self.rows.iter().any(|(event, _)| !event.file.is_whole) {
            return Some(Cause::MovesMayBeMissing);
        }
        self.stray
            .filter(|&(_, is_followed)| is_followed && self.turns.is_none())
            .map(|it| it.0.clone())
    }

    /// The rows that count, packed for [`super::record::parse`].
    pub fn packed(&self) -> Vec<u8> {
        let mut text = Vec::with_capacity(1024);
        let mut facts = "";
        let kind_of_moves = self.first_move().map(|event| &*event.about);
        for &(event, weight) in &self.rows {
            if weight == Weight::Struck {
                push_labels(&mut text, event.about.packed, std::mem::take(&mut facts));
                continue;
            }
            if !std::ptr::eq(facts, event.about.packed) && facts != event.about.packed {
                text.extend_from_slice(event.about.packed.as_bytes());
            }
            facts = event.about.packed;
            text.extend_from_slice(event.step.as_bytes());
            // A record that should have had a move leaves a gap, which must not pass unseen.
            let is_meant_as_a_move = || match event.about.kind.is_empty() {
                true => event.lacks_a_move,
                false => kind_of_moves.is_some_and(|it| it.has_the_kind_of(&event.about)),
            };
            let is_a_move =
                weight == Weight::Move || (!event.file.shows_no_move && is_meant_as_a_move());
            packed::end_row(&mut text, is_a_move);
        }
        text.as_slice().to_owned()
    }
}

/// Of a row that counts for nothing, only what names the game is kept.
fn push_labels(text: &mut Vec<u8>, facts: &str, facts_before: &str) {
    const NAMING: [Field; 7] =
        [Field::Id, Field::Event, Field::Round, Field::Size, Field::P1, Field::P2, Field::Players];
    for item in Unpacker::new(if facts == facts_before { "" } else { facts }) {
        if let Item::Value { target, text: value, is_nested } = item
            && target.field().is_some_and(|field| NAMING.contains(&field))
        {
            packed::push_value(text, target, value, is_nested);
        }
    }
}
